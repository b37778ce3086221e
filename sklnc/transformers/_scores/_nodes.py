"""Scores of one node."""

import numpy as np
from scipy import sparse

from sklnc._utils import SIDES, Array, Side, other_side
from sklnc.graph import Graph
from sklnc.graph.linalg import reciprocal, row_of_cells
from sklnc.transformers._scores._neighbours import (
    PRIOR,
    Scores,
    disease_kernels,
    mirna_directions,
    name_families,
)


def attention(graph: Graph, recent: sparse.csr_array) -> tuple[Array, Array]:
    """Measure, on a log scale, how much each lncRNA and each disease is being studied.

    An lncRNA counts for more if its `recent` reports are spread over many diseases, and if its
    family (SNHG, -AS) is in fashion.
    """
    spread = recent.log1p().sum(axis=1)
    fashion = _mean_of_others(
        name_families(graph), np.log1p(spread), graph.degrees("lncrna") > 0, 2
    )
    return np.log(0.1 + spread) + fashion, np.log(0.1 + recent.sum(axis=0))


def lncrna_scores(graph: Graph) -> Scores:
    """Score each lncRNA."""
    yield from _either_side(graph, "lncrna")
    # A gene gets a short name, in place of a catalogue number, once it is studied.
    yield (
        "name_brevity",
        graph.once("brevity", lambda: -np.log(graph.lncrnas.names.str.len().to_numpy())),
    )
    if graph.side_info.has("lncrna_mirna"):
        degrees, profiles = np.log1p(graph.degrees("lncrna")), mirna_directions(graph, "lncrna")
        yield "neighbour_degree", _mean_of_others(profiles, degrees, graph.lncrnas.observed, 0.5)


def disease_scores(graph: Graph, neighbour_weights: dict[str, Array]) -> Scores:
    """Score each disease."""
    yield from _either_side(graph, "disease")
    degrees = np.log1p(graph.degrees("disease"))
    prior = PRIOR * degrees.sum() / max(graph.diseases.observed.sum(), 1)
    for name, kernel in disease_kernels(graph).items():
        yield f"{name}_neighbour_degree", (degrees @ kernel + prior) / neighbour_weights[name]
    yield from graph.once("disease positions", lambda: list(_positions(graph)))
    if graph.side_info.hierarchy is not None:
        largest, above = np.zeros_like(degrees), graph.ancestors()
        np.maximum.at(largest, above.indices, degrees[row_of_cells(above)])
        yield "descendant_degree", largest


def _either_side(graph: Graph, side: Side) -> Scores:
    degrees, partners = graph.degrees(side), graph.degrees(other_side(side))
    yield "degree", np.log1p(degrees)
    yield "partner_degree", graph.profiles(side) @ np.log1p(partners) * reciprocal(degrees)
    yield "rare_partners", np.log1p(graph.profiles(side) @ reciprocal(partners))
    if len(graph.side_info.mirnas):
        yield "mirnas", np.log1p(np.diff(graph.mirna_profiles(side).indptr))
    if graph.reports is not None:
        papers = graph.reports.weights(graph.links.shape, decay=1)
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
