"""Disease similarity from the hierarchy."""

import numpy as np

from sklnc._docs import fill_doc
from sklnc._utils import Array, Side, check_choice, check_number
from sklnc.graph import Graph, Hierarchy, SideInfo
from sklnc.transformers._supplied import SuppliedSimilarity, supplied_similarity
from sklnc.transformers.base import Similarity


@fill_doc
class SemanticSimilarity(Similarity):
    """Similarity of diseases by the ancestors that they share.

    A disease outside the hierarchy is 1 to itself and 0 to all others. Without any hierarchy
    the result is ``side_info.disease_similarity`` if there is one, and else the identity.

    Parameters
    ----------
    method : {"wang", "idssim"}, default="wang"
        IDSSIM lets a rare ancestor decay less than a common one.
    decay : float, default=0.5
        The share of a term's value that passes to its parent.
    census : (int, int), optional
        IDSSIM's ``max n`` and ``D``, if the given hierarchy is only part of the whole. For MeSH
        its authors used ``(3852, 29579)``.
    {side_info}

    Attributes
    ----------
    {similarity_}
    {fitted_transformer}

    See Also
    --------
    NameSimilarity : Needs no hierarchy.
    FunctionalSimilarity : Carries this over to lncRNAs.

    Notes
    -----
    A disease gives itself 1, and each ancestor `decay` times the largest value among its
    children on the way up. The similarity is the sum of both diseases' values over their shared
    terms, divided by the sum of all their values (Wang et al. 2007). IDSSIM (Fan et al. 2020)
    adds ``(max n - n(t)) / D`` to the decay of term ``t``, up to 1. By default ``D`` counts the
    terms of the given hierarchy, and ``n(t)`` those at or below ``t``.

    Examples
    --------
    >>> side_info = SideInfo(disease_hierarchy=[("red rot", "rot"), ("dry rot", "rot")])
    >>> X = [("LNC-A", "red rot"), ("LNC-A", "dry rot")]
    >>> SemanticSimilarity(side_info=side_info).fit(X).similarity_.round(2)
             dry rot  red rot
    dry rot     1.00     0.33
    red rot     0.33     1.00
    """

    side = "disease"
    _sides = ("disease",)
    _reads_labels = False
    _reads_tables = ("disease_similarity",)

    def __init__(
        self,
        method: str = "wang",
        *,
        decay: float = 0.5,
        census: tuple[int, int] | None = None,
        side_info: SideInfo | None = None,
    ) -> None:
        super().__init__(side_info=side_info)
        self.method = method
        self.decay = decay
        self.census = census

    def _compute(self, graph: Graph, side: Side) -> Array:
        check_choice("method", self.method, ("wang", "idssim"))
        check_number("decay", self.decay, 0, 1, above=True)
        if (hierarchy := graph.side_info.hierarchy) is None:
            return supplied_similarity(graph, side)
        return hierarchy.similarity(graph.diseases.names, self._decays(hierarchy))

    def _decays(self, hierarchy: Hierarchy) -> float | Array:
        if self.method == "wang":
            return self.decay
        counts = hierarchy.ancestry(hierarchy.terms).sum(axis=0)
        commonest, n_terms = self.census or (counts.max(), len(counts))
        return np.minimum(self.decay + np.maximum(commonest - counts, 0) / n_terms, 1)


def supplied_or_semantic(method: str = "wang") -> Similarity:
    """Return every model's default for diseases: the supplied matrix, or else the hierarchy's."""
    return SuppliedSimilarity(SemanticSimilarity(method))
