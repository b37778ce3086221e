"""The spelling of names, and MONDO. It imports no library, so it can load while those do."""
