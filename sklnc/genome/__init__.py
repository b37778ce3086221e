"""What the genome's tables say of a gene: one module a table, with its features and its words."""

from sklnc.genome._expression import (
    EXPRESSION,
    expression_features,
    expression_of,
    levels_of,
    units_of,
)
from sklnc.genome._fold_changes import CHANGE_FACTOR, FOLD_CHANGES, FoldChanges, fold_changes_of
from sklnc.genome._locus import LOCUS, LOCUS_FACTOR, NAME_FACTOR, family_of, loci_of, locus_features
from sklnc.genome._table import GenomeTable, built_once, is_new, with_gaps_filled
from sklnc.graph import SideInfo

__all__ = [
    "CHANGE_FACTOR",
    "LOCUS_FACTOR",
    "NAME_FACTOR",
    "FoldChanges",
    "built_once",
    "expression_features",
    "expression_of",
    "family_of",
    "fold_changes_of",
    "is_new",
    "levels_of",
    "loci_of",
    "locus_features",
    "tables_of",
    "units_of",
    "with_gaps_filled",
]

#: In the order in which a list shows their reasons.
TABLES = FOLD_CHANGES, EXPRESSION, LOCUS


def tables_of(side_info: SideInfo) -> list[GenomeTable]:
    """List those of the `TABLES` that were given."""
    return [table for table in TABLES if side_info.has(table.name)]
