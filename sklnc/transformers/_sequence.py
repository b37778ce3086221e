"""Similarity of lncRNAs by their k-mers."""

import numpy as np

from sklnc._docs import fill_doc
from sklnc._utils import Array, Side, check_count, check_number
from sklnc.graph import Graph, SideInfo
from sklnc.graph.profiles import kmer_profiles
from sklnc.transformers.base import Similarity


@fill_doc
class SequenceSimilarity(Similarity):
    """Cosine of the k-mer counts of two lncRNAs.

    U counts as T, and k-mers with any other letter are skipped. An lncRNA without a sequence is
    1 to itself and 0 to all others.

    Parameters
    ----------
    k : int, default=4
        The length of a k-mer, at most 7.
    {side_info}

    Attributes
    ----------
    {similarity_}
    {fitted_transformer}

    See Also
    --------
    FunctionalSimilarity : Compares lncRNAs by their links.
    SuppliedSimilarity : Takes a matrix of your own, such as alignment scores.

    Examples
    --------
    >>> side_info = SideInfo(lncrna_sequences={"LNC-A": "ACGU", "LNC-B": "ACGA"})
    >>> X = [("LNC-A", "rot"), ("LNC-B", "rot")]
    >>> SequenceSimilarity(2, side_info=side_info).fit(X).similarity_.round(2)
           LNC-A  LNC-B
    LNC-A   1.00   0.67
    LNC-B   0.67   1.00
    """

    side = "lncrna"
    _sides = ("lncrna",)
    _reads_labels = False
    _reads_tables = ("lncrna_sequences",)

    def __init__(self, k: int = 4, *, side_info: SideInfo | None = None) -> None:
        super().__init__(side_info=side_info)
        self.k = k

    def _compute(self, graph: Graph, side: Side) -> Array:
        check_number("k", self.k, 1, 7)
        profiles = kmer_profiles(graph, check_count("k", self.k))
        similarity = np.minimum(profiles @ profiles.T, 1)
        np.fill_diagonal(similarity, 1)
        return similarity
