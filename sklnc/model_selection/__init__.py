"""Splitters that read their groups from the pairs, and the sampler of negatives."""

from sklnc.model_selection._hierarchy import HierarchyKFold
from sklnc.model_selection._kfold import (
    DiseaseKFold,
    IndependentNodeKFold,
    LinkKFold,
    LncRNAKFold,
    PairKFold,
)
from sklnc.model_selection._sampler import NegativeSampler
from sklnc.model_selection._temporal import TemporalSplit

__all__ = [
    "DiseaseKFold",
    "HierarchyKFold",
    "IndependentNodeKFold",
    "LinkKFold",
    "LncRNAKFold",
    "NegativeSampler",
    "PairKFold",
    "TemporalSplit",
]
