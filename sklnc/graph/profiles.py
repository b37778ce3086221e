"""What nodes are compared by, in the models and in the reasons for a candidate alike."""

import numpy as np

from sklnc._utils import Array
from sklnc.graph._graph import Graph
from sklnc.graph.linalg import Columns, reciprocal

# The share of a term's value that passes to its parent, as in Wang et al. 2007.
_WANG_DECAY = 0.5
_BASES = np.full(256, -1)
_BASES[list(b"ACGTUacgtu")] = [0, 1, 2, 3, 3] * 2


def semantic_columns(graph: Graph) -> Columns:
    """Return Wang's similarity of any number of diseases. The graph must have a hierarchy."""
    hierarchy, names = graph.side_info.hierarchy, graph.diseases.names
    assert hierarchy is not None
    return graph.once("semantic", lambda: hierarchy.similarity_columns(names, _WANG_DECAY))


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
