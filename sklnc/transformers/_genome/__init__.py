"""What a gene's locus, expression and fold changes say of it. None of it reads a link."""

from sklnc.transformers._genome._expression import (
    ExpressionFeatures,
    expression_features,
    expression_of,
    expression_shapes,
    levels_of,
)
from sklnc.transformers._genome._fold_changes import FoldChangeFeatures, fold_changes_of, studies_of
from sklnc.transformers._genome._locus import LocusFeatures, family_of, loci_of, locus_features

__all__ = [
    "ExpressionFeatures",
    "FoldChangeFeatures",
    "LocusFeatures",
    "expression_features",
    "expression_of",
    "expression_shapes",
    "family_of",
    "fold_changes_of",
    "levels_of",
    "loci_of",
    "locus_features",
    "studies_of",
]
