"""Baselines and published rivals, one to a file."""
