"""The kinds of side table. Each knows how to validate, rename and align itself."""

from typing import Any

from sklnc._side_tables import SIDE_TABLES
from sklnc._utils import SIDES, Side
from sklnc.graph._kinds import _genome, _plain
from sklnc.graph._kinds._genome import (
    LNCRNA_BIOTYPE,
    biotypes_of,
    called_changes,
    describe_non_logs,
    is_lncrna,
    one_change_each,
    without_later_symbols,
    without_versions,
)
from sklnc.graph._kinds._plain import DATE, undated

__all__ = [
    "DATE",
    "LNCRNA_BIOTYPE",
    "biotypes_of",
    "called_changes",
    "describe_non_logs",
    "is_lncrna",
    "kind_of",
    "one_change_each",
    "sides_of",
    "undated",
    "without_later_symbols",
    "without_versions",
]


def kind_of(name: str) -> Any:
    """Return the `Kind` of a declared table."""
    declared = SIDE_TABLES[name]
    return (vars(_plain) | vars(_genome))[declared.kind](declared)


def sides_of(name: str) -> list[Side]:
    """Return the sides whose names a declared table holds."""
    return [side for side in SIDES if kind_of(name).keys_of(side)]
