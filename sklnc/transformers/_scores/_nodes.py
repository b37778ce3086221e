"""Scores of one node."""

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._utils import SIDES, Array, Side, other_side
from sklnc.graph import Graph, Nodes
from sklnc.graph.linalg import reciprocal, row_of_cells
from sklnc.transformers._scores._context import Context, Scores
from sklnc.transformers._scores._neighbours import (
    PRIOR,
    disease_kernels,
    mirna_directions,
    name_families,
    neighbour_weights,
)


def node_scores(context: Context, rows: Array, cols: Array) -> Scores:
    """Give each pair the scores of its two nodes."""
    graph, at = context.graph, dict(zip(SIDES, (rows, cols), strict=True))
    yield from ((f"{side}_is_new", ~graph.nodes(side).observed[at[side]]) for side in SIDES)
    yield from ((f"{side}_unlinked", graph.degrees(side)[at[side]] == 0) for side in SIDES)
    lncrna_fame, disease_fame = context.keep("fame", lambda: _fame(context))
    yield "attention", lncrna_fame[rows] + disease_fame[cols]
    for name, values in context.keep("lncrna", lambda: list(_lncrna_scores(context))):
        yield f"lncrna_{name}", values[rows]
    for name, values in context.keep("disease", lambda: list(_disease_scores(context))):
        yield f"disease_{name}", values[cols]


def _fame(context: Context) -> tuple[Array, Array]:
    """Measure, on a log scale, how much each lncRNA and each disease is being studied.

    An lncRNA counts for more if its `recent` reports are spread over many diseases, and if its
    family (SNHG, -AS) is in fashion.
    """
    graph, recent = context.graph, context.recent
    spread = recent.log1p().sum(axis=1)
    fashion = _mean_of_others(
        name_families(graph), np.log1p(spread), graph.degrees("lncrna") > 0, 2
    )
    if graph.side_info.has("genes"):  # whose own scores weigh an unstudied gene's name
        fashion = np.where(graph.degrees("lncrna") > 0, fashion, 0)
    elif not context.read_names:
        fashion = np.zeros_like(fashion)
    return np.log(0.1 + spread) + fashion, np.log(0.1 + recent.sum(axis=0))


def _lncrna_scores(context: Context) -> Scores:
    """Score each lncRNA."""
    graph = context.graph
    yield from _either_side(graph, "lncrna")
    # A gene gets a short name, in place of a catalogue number, once it is studied.
    # An annotation's own scores read the kind of name instead.
    if context.read_names and not graph.side_info.has("genes"):
        yield "name_brevity", graph.once("brevity", lambda: _brevity(graph.lncrnas))
    if graph.side_info.has("lncrna_mirna"):
        degrees, profiles = np.log1p(graph.degrees("lncrna")), mirna_directions(graph, "lncrna")
        yield "neighbour_degree", _mean_of_others(profiles, degrees, graph.lncrnas.observed, 0.5)


def _disease_scores(context: Context) -> Scores:
    """Score each disease."""
    graph, weights = context.graph, neighbour_weights(context)
    yield from _either_side(graph, "disease")
    degrees = np.log1p(graph.degrees("disease"))
    prior = PRIOR * degrees.sum() / max(graph.diseases.observed.sum(), 1)
    for name, kernel in disease_kernels(graph).items():
        yield f"{name}_neighbour_degree", (degrees @ kernel + prior) / weights[name]
    yield from graph.once("disease positions", lambda: list(_positions(graph)))
    if graph.side_info.hierarchy is not None:
        largest, above = np.zeros_like(degrees), graph.ancestors()
        np.maximum.at(largest, above.indices, degrees[row_of_cells(above)])
        yield "descendant_degree", largest


def _brevity(lncrnas: Nodes) -> Array:
    """Names that differ only in digits share one length, or row numbers would tell their order."""
    lengths = pd.Series(
        lncrnas.names.str.len(), lncrnas.names.str.replace(r"\d+", "0", regex=True).str.casefold()
    )
    shared = lengths[: lncrnas.n_fitted].groupby(level=0).median().reindex(lengths.index)
    return -np.log(np.where(shared.isna(), lengths, shared))


def _either_side(graph: Graph, side: Side) -> Scores:
    degrees, partners = graph.degrees(side), graph.degrees(other_side(side))
    yield "degree", np.log1p(degrees)
    yield "partner_degree", graph.profiles(side) @ np.log1p(partners) * reciprocal(degrees)
    yield "rare_partners", np.log1p(graph.profiles(side) @ reciprocal(partners))
    if graph.side_info.has("lncrna_mirna") or graph.side_info.has("mirna_disease"):
        yield "mirnas", np.log1p(np.diff(graph.mirna_profiles(side).indptr))
    if graph.evidence is not None:
        papers = graph.evidence.weights(graph.links.shape, decay=1)
        yield "papers", np.log1p(papers.sum(axis=1 - SIDES.index(side)))


def _positions(graph: Graph) -> Scores:
    """Say how central each disease is. Those in crowded areas, like cancer, are studied more."""
    n_fitted = graph.diseases.n_fitted
    for name, kernel in disease_kernels(graph).items():
        centrality = kernel[:n_fitted].sum(axis=0)
        if name in ("name", "semantic", "supplied"):
            yield f"{name}_centrality", np.log1p(centrality)
        if name == "name":
            yield "name_hub", np.log1p(centrality[:n_fitted] @ kernel[:n_fitted])
    if (hierarchy := graph.side_info.hierarchy) is not None:
        yield "ancestors", np.log1p(hierarchy.ancestry(graph.diseases.names).sum(axis=1))
        yield "descendants", np.log1p(graph.ancestors()[:n_fitted].sum(axis=0))


def _mean_of_others(
    profiles: sparse.csr_array, values: Array, counted: Array, prior: float
) -> Array:
    """Average `values` over the other `counted` nodes, by the cosines of unit `profiles`."""
    own, counted = np.diff(profiles.indptr) > 0, counted.astype(float)
    total, weight = (profiles @ (v @ profiles) - own * v for v in (values * counted, counted))
    return (total + prior * (values @ counted) / max(counted.sum(), 1)) / (weight + prior)
