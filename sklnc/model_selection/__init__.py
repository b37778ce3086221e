"""Splitters that read their groups from the pairs, and the sampler of negatives."""

from typing import TYPE_CHECKING, Any

from sklnc.model_selection._hierarchy import HierarchyKFold
from sklnc.model_selection._kfold import (
    DiseaseKFold,
    IndependentNodeKFold,
    LinkKFold,
    LncRNAKFold,
    PairKFold,
)
from sklnc.model_selection._temporal import TemporalSplit

if TYPE_CHECKING:
    from sklnc.model_selection._sampler import NegativeSampler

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


def __getattr__(name: str) -> Any:
    # Imported on first use, since imbalanced-learn is slow to load and no model needs it.
    if name == "NegativeSampler":
        from sklnc.model_selection._sampler import NegativeSampler

        return NegativeSampler
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
