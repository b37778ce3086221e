"""The similarities that several rivals start from."""

import numpy as np

from sklnc._utils import Array, Side
from sklnc.graph import Graph
from sklnc.transformers import (
    FunctionalSimilarity,
    NameSimilarity,
    SemanticSimilarity,
    SequenceSimilarity,
    SuppliedSimilarity,
)
from sklnc.transformers.base import Similarity

#: The tables that `side_similarity` reads.
SIMILARITY_TABLES = "lncrna_similarity", "disease_similarity"


def side_similarity(graph: Graph, side: Side) -> Array:
    """Return the best similarity on offer: supplied, else semantic, by name or functional."""
    fallback: Similarity
    if side == "lncrna":
        fallback = FunctionalSimilarity()
    elif graph.side_info.hierarchy:
        fallback = SemanticSimilarity()
    else:
        fallback = NameSimilarity()
    return SuppliedSimilarity(fallback).compute(graph, side)


def has_sequence_similarity(graph: Graph) -> bool:
    """Tell whether `sequence_similarity` is more than the identity."""
    return graph.side_info.has("lncrna_similarity") or graph.side_info.has("lncrna_sequences")


def sequence_similarity(graph: Graph) -> Array:
    """Return the supplied lncRNA similarity, else that of the sequences, else the identity."""
    return SuppliedSimilarity(SequenceSimilarity()).compute(graph, "lncrna")


def nearest(similarity: Array, n_neighbors: int, allowed: Array | bool = True) -> Array:
    """Keep, in each row, only the most similar other nodes among the `allowed`."""
    others = np.where(allowed, similarity, np.float32(0))
    np.fill_diagonal(others, 0)
    columns = np.argsort(-others, axis=1, kind="stable")[:, :n_neighbors]
    kept = np.zeros_like(others)
    np.put_along_axis(kept, columns, np.take_along_axis(others, columns, axis=1), axis=1)
    return kept


def fill_unlinked(vectors: Array, similarity: Array, linked: Array, n_neighbors: int = 5) -> Array:
    """Give each node without links the weighted mean vector of its nearest linked nodes.

    One that resembles none gets the mean of them all.
    """
    weights = nearest(similarity, n_neighbors, linked)[~linked]
    weights[~weights.any(axis=1)] = linked
    vectors = vectors.copy()
    vectors[~linked] = weights @ vectors / weights.sum(axis=1, keepdims=True)
    return vectors
