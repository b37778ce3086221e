"""A similarity that the user supplies."""

import numpy as np

from sklnc._docs import fill_doc
from sklnc._utils import Array, Side
from sklnc.graph import Graph, SideInfo
from sklnc.transformers.base import Similarity


def supplied_similarity(graph: Graph, side: Side) -> Array:
    """Align the similarity in the side information with the nodes; the rest is the identity."""
    if graph.side_info.has(f"{side}_similarity"):
        return graph.aligned(f"{side}_similarity")
    return np.eye(len(graph.nodes(side)), dtype=np.float32)


@fill_doc
class SuppliedSimilarity(Similarity):
    """The ``disease_similarity`` or ``lncrna_similarity`` of the side information.

    A node that the matrix lacks is 1 to itself and 0 to all others. Only a fallback that reads the
    links has masks; without one, `holdout`, `n_folds` and `mask_seed` must keep their defaults.

    Parameters
    ----------
    fallback : similarity builder, optional
        Used when no matrix was supplied. By default that gives the identity.
    {side}
    {side_info}
    {masks}

    Attributes
    ----------
    {similarity_}
    {fitted_transformer}

    See Also
    --------
    sklnc.SideInfo : Holds the matrices.
    SemanticSimilarity : The usual fallback for diseases.

    Examples
    --------
    >>> import pandas as pd
    >>> matrix = pd.DataFrame([[1, 0.5], [0.5, 1]], ["rot", "wilt"], ["rot", "wilt"])
    >>> builder = SuppliedSimilarity(side_info=SideInfo(disease_similarity=matrix))
    >>> builder.fit([("LNC-A", "scab")]).similarity_
           rot  scab  wilt
    rot    1.0   0.0   0.5
    scab   0.0   1.0   0.0
    wilt   0.5   0.0   1.0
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

    @property
    def _reads_tables(self) -> tuple[str, ...]:  # type: ignore[override]
        return (f"{self.side}_similarity",)

    def _compute(self, graph: Graph, side: Side) -> Array:
        if self.fallback is None or graph.side_info.has(f"{side}_similarity"):
            return supplied_similarity(graph, side)
        return self.fallback.compute(graph, side)
