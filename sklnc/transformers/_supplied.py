"""A similarity that the user supplies."""

import numpy as np

from sklnc._utils import Array, Side
from sklnc.graph import Graph, SideInfo
from sklnc.transformers.base import Similarity


def supplied_similarity(graph: Graph, side: Side) -> Array:
    """Align the similarity in the side information with the nodes; the rest is the identity."""
    if graph.side_info.has(f"{side}_similarity"):
        return graph.aligned(f"{side}_similarity")
    return np.eye(len(graph.nodes(side)), dtype=np.float32)


class SuppliedSimilarity(Similarity):
    """The ``disease_similarity`` or ``lncrna_similarity`` of the side information.

    A node that the matrix lacks is 1 to itself and 0 to all others.

    Parameters
    ----------
    fallback : similarity builder, optional
        Used when no matrix was supplied. By default that gives the identity.
    side : {"disease", "lncrna"}, default="disease"
        The nodes to compare. A parent transformer chooses for itself.
    side_info, holdout, n_folds, mask_seed
        See `sklnc.transformers.base.CrossFitTransformer`.
    """

    def __init__(
        self,
        fallback: Similarity | None = None,
        *,
        side: Side = "disease",
        side_info: SideInfo | None = None,
        holdout: str = "mixed",
        n_folds: int = 5,
        mask_seed: int = 0,
    ) -> None:
        super().__init__(side_info=side_info, holdout=holdout, n_folds=n_folds, mask_seed=mask_seed)
        self.fallback = fallback
        self.side = side

    @property
    def reads_labels(self) -> bool:
        """Whether the fallback reads the links."""
        return self.fallback is not None and self.fallback.reads_labels

    def _compute(self, graph: Graph, side: Side) -> Array:
        if self.fallback is None or graph.side_info.has(f"{side}_similarity"):
            return supplied_similarity(graph, side)
        return self.fallback.compute(graph, side)
