"""How much input is accepted."""

LIMITS = {
    "bytes": 1_000_000_000,
    "rows": 5_000_000,
    "cells": 100_000_000,
    "lncRNAs": 200_000,
    "diseases": 10_000,
    "pairs": 100_000_000,
}


def check_limit(where: str, count: int, unit: str, advice: str = "") -> None:
    """Refuse more of `unit` than the limit allows."""
    if count > LIMITS[unit]:
        message = f"{where} has {count:,} {unit}, over the limit of {LIMITS[unit]:,}. {advice}"
        raise ValueError(message.strip())
