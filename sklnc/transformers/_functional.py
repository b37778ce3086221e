"""Similarity of lncRNAs by the diseases that they are linked to."""

from typing import Any

from sklnc._docs import fill_doc
from sklnc._utils import Array, Side
from sklnc.graph import Graph, SideInfo
from sklnc.graph.linalg import best_match_similarity
from sklnc.transformers._semantic import supplied_or_semantic
from sklnc.transformers.base import Similarity


@fill_doc
class FunctionalSimilarity(Similarity):
    """Best-match average of the diseases of two lncRNAs.

    Each disease of one lncRNA takes its best match among the other's. The matches of both
    directions are added and divided by the two counts. An lncRNA without links is 1 to itself
    and 0 to all others. This reads the labels, so `fit_transform` cross-fits.

    Parameters
    ----------
    disease_similarity : similarity builder, optional
        By default the supplied matrix, or else Wang's semantic similarity.
    {side_info}
    {masks}

    Attributes
    ----------
    {similarity_}
    {fitted_transformer}

    See Also
    --------
    SemanticSimilarity : The default for the diseases that it matches.
    GaussianProfileSimilarity : Compares links without relating the diseases.

    Examples
    --------
    >>> X = [("LNC-A", "rot"), ("LNC-B", "rot"), ("LNC-B", "wilt"), ("LNC-C", "wilt")]
    >>> FunctionalSimilarity().fit(X, [1, 1, 1, 1]).similarity_.round(2)
           LNC-A  LNC-B  LNC-C
    LNC-A   1.00   0.67   0.00
    LNC-B   0.67   1.00   0.67
    LNC-C   0.00   0.67   1.00
    """

    side = "lncrna"
    _sides = ("lncrna",)

    def __init__(
        self,
        disease_similarity: Similarity | None = None,
        *,
        side_info: SideInfo | None = None,
        holdout: str = "mixed",
        n_folds: int = 5,
        mask_seed: int = 0,
    ) -> None:
        super().__init__(side_info=side_info, holdout=holdout, n_folds=n_folds, mask_seed=mask_seed)
        self.disease_similarity = disease_similarity

    def _default_parts(self) -> dict[str, Any]:
        return {"disease_similarity": supplied_or_semantic()}

    def _compute(self, graph: Graph, side: Side) -> Array:
        diseases = self._part("disease_similarity").compute(graph, "disease")
        return best_match_similarity(graph.links, diseases)
