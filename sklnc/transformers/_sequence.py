"""Similarity of lncRNAs by their k-mers."""

import numpy as np

from sklnc._docs import fill_doc
from sklnc._utils import Array, Side, check_count, check_number
from sklnc.graph import Graph, SideInfo
from sklnc.graph.linalg import reciprocal
from sklnc.transformers.base import Similarity

_BASES = np.full(256, -1)
_BASES[list(b"ACGTUacgtu")] = [0, 1, 2, 3, 3] * 2


def _count_kmers(sequence: str, k: int) -> Array:
    bases = _BASES[np.frombuffer(sequence.encode("ascii", "replace"), dtype=np.uint8)]
    if len(bases) < k:
        return np.zeros(4**k)
    # An ambiguous base, such as N, makes the code of each k-mer that holds it negative.
    codes = np.convolve(np.where(bases < 0, -(4**k), bases), 4 ** np.arange(k), mode="valid")
    return np.bincount(codes[codes >= 0], minlength=4**k)


def kmer_profiles(graph: Graph, k: int) -> Array:
    """Count each lncRNA's k-mers, scaled to length 1; zeros for one without a sequence."""

    def count() -> Array:
        profiles = np.zeros((len(graph.lncrnas), 4**k), dtype=np.float32)
        if (table := graph.side_info.lncrna_sequences) is not None:
            rows = graph.lncrnas.names.get_indexer(table["lncrna"])
            for row, sequence in zip(rows[rows >= 0], table["sequence"][rows >= 0], strict=True):
                profiles[row] = _count_kmers(sequence, k)
        return profiles * reciprocal(np.linalg.norm(profiles, axis=1, keepdims=True))

    return graph.once(("kmers", k), count)


def centred_kmer_profiles(graph: Graph) -> Array:
    """Return 4-mer profiles without the composition that all share, which swamps the rest."""

    def centre() -> Array:
        profiles = kmer_profiles(graph, k=4)
        sequenced = profiles.any(axis=1, keepdims=True)
        centred = (profiles - profiles.sum(axis=0) / max(int(sequenced.sum()), 1)) * sequenced
        return centred * reciprocal(np.linalg.norm(centred, axis=1, keepdims=True))

    return graph.once("centred kmers", centre)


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
    {no_masks}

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

    def __init__(
        self,
        k: int = 4,
        *,
        side_info: SideInfo | None = None,
        holdout: str = "mixed",
        n_folds: int = 5,
        mask_seed: int = 0,
    ) -> None:
        super().__init__(side_info=side_info, holdout=holdout, n_folds=n_folds, mask_seed=mask_seed)
        self.k = k

    def _compute(self, graph: Graph, side: Side) -> Array:
        check_number("k", self.k, 1, 7)
        profiles = kmer_profiles(graph, check_count("k", self.k))
        similarity = np.minimum(profiles @ profiles.T, 1)
        np.fill_diagonal(similarity, 1)
        return similarity
