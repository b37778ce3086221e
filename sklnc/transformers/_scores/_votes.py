"""Votes of similar diseases, and of similar lncRNAs."""

from typing import Any

import numpy as np

from sklnc._utils import Array
from sklnc.graph.linalg import dense, product_at
from sklnc.graph.profiles import centred_kmer_profiles
from sklnc.transformers._scores._context import Context, Scores, rooted
from sklnc.transformers._scores._neighbours import (
    PRIOR,
    disease_kernels,
    mirna_directions,
    neighbour_weights,
)


@rooted
def disease_votes(context: Context, rows: Array, cols: Array) -> Scores:
    """Ask which share of the diseases like this one are linked to the lncRNA."""
    graph = context.graph
    prior = graph.degrees("lncrna")[rows] * (PRIOR / max(int(graph.diseases.observed.sum()), 1))
    for name, kernel in disease_kernels(graph).items():
        votes = product_at(graph.links, kernel, rows, cols) + prior
        yield f"{name}_disease_vote", votes / neighbour_weights(context)[name][cols]


@rooted
def lncrna_votes(context: Context, rows: Array, cols: Array) -> Scores:
    """Ask how strongly the lncRNAs like this one are linked to the disease."""
    graph, side_info = context.graph, context.graph.side_info
    observed = graph.lncrnas.observed.astype(np.float32)
    profiles: dict[str, Any] = {}
    if side_info.has("lncrna_mirna"):
        profiles["mirna"] = mirna_directions(graph, "lncrna")
    if side_info.has("lncrna_sequences"):
        profiles["sequence"] = centred_kmer_profiles(graph)
    for name, profile in profiles.items():
        votes = context.via(name, profile, profile, rows, cols)
        yield f"{name}_lncrna_vote", votes / max(observed.sum(), 1)
    if side_info.has("lncrna_similarity"):
        similarity = graph.aligned("lncrna_similarity")
        votes = product_at(graph.profiles("disease"), similarity.T, cols, rows)
        yield "supplied_lncrna_vote", votes / (similarity @ observed - observed + PRIOR)[rows]
    if side_info.has("lncrna_mirna") and side_info.has("mirna_disease"):
        targets = graph.once(
            "mirna targets", lambda: dense(mirna_directions(graph, "disease").T.tocsr())
        )
        yield "mirna_paths", product_at(profiles["mirna"], targets, rows, cols)
