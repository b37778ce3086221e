"""Recognising a side table that was computed from the links.

That a table agrees with the links proves nothing, since a good one does. But links are noisy, and
no real fact follows their noise. A table that the usual formulas on the links rebuild almost
exactly has come from them.
"""

import numpy as np
from scipy import sparse

from sklnc._side_tables import SIDE_TABLES
from sklnc._utils import Array, Side
from sklnc.graph import Graph, SideInfo, sides_of
from sklnc.graph.linalg import best_match_similarity, dense, reciprocal
from sklnc.metrics import pooled_auc
from sklnc.transformers import SemanticSimilarity

_MIN_NODES, _MAX_NODES, _MAX_DISEASES = 15, 400, 2_000
# The share of its variance past which the links have rebuilt a similarity, or a column.
_SIMILARITY_SHARE, _COLUMN_SHARE = 0.8, 0.98
# No measurement of a pair tells links from unknown pairs this well.
_MAX_PAIR_AUC, _MIN_LINKS, _N_UNKNOWN = 0.97, 20, 20_000


def tables_from_links(side_info: SideInfo, graph: Graph) -> list[str]:
    """Name the tables of `side_info` that seem to have been computed from the links of `graph`."""
    graph = graph.with_side_info(side_info)
    tests = {"Square": _similarity_leaks, "NodeNumbers": _numbers_leak, "PairNumbers": _pairs_leak}
    kinds = {table: SIDE_TABLES[table].kind for table in side_info.tables}
    return [table for table, kind in kinds.items() if kind in tests and tests[kind](graph, table)]


def _similarity_leaks(graph: Graph, table: str) -> bool:
    side, nodes = _covered(graph, table)
    nodes = nodes[:_MAX_NODES]
    similarity = graph.side_info.align(table, graph.nodes(side).names[nodes])
    return (
        len(nodes) >= _MIN_NODES and _rebuilt([similarity], graph, side, nodes) > _SIMILARITY_SHARE
    )


def _numbers_leak(graph: Graph, table: str) -> bool:
    side, nodes = _covered(graph, table)
    if len(nodes) < _MIN_NODES:
        return False
    values = graph.side_info.align(table, graph.nodes(side).names[nodes])
    values = np.ma.masked_invalid(values)
    values = values.filled(values.mean(axis=0).filled(0))
    profiles, degrees = graph.profiles(side)[nodes].astype(float), graph.degrees(side)[nodes]
    # A count of links.
    if (_explained(values, [degrees, np.log1p(degrees)]) > _COLUMN_SHARE).any():
        return True
    if _stays_within(values, profiles):
        return True
    # The rows of the link matrix or of a kernel on it, or any embedding that keeps all of them.
    some, first = values[:_MAX_NODES], nodes[:_MAX_NODES]
    squares = (some**2).sum(axis=1)
    kernels = [some @ some.T, squares[:, None] + squares - 2 * some @ some.T]
    return _rebuilt(kernels, graph, side, first) > _COLUMN_SHARE


def _pairs_leak(graph: Graph, table: str) -> bool:
    links, random = graph.links.tocoo(), np.random.default_rng(0)
    # Unknown pairs of the same nodes, so that a table about a few of them is judged on those.
    rows = np.r_[links.row, random.choice(links.row, _N_UNKNOWN)]
    cols = np.r_[links.col, random.choice(links.col, _N_UNKNOWN)]
    linked, values = graph.links[rows, cols] > 0, graph.aligned(table)(rows, cols)
    present = ~np.isnan(values)
    columns = [(linked, present.any(axis=1))]
    columns += [
        (linked[kept], column[kept]) for kept, column in zip(present.T, values.T, strict=True)
    ]
    return any(
        abs(pooled_auc(labels, scores) - 0.5) > _MAX_PAIR_AUC - 0.5
        for labels, scores in columns
        if min(labels.sum(), (~labels).sum()) >= _MIN_LINKS
    )


def _covered(graph: Graph, table: str) -> tuple[Side, Array]:
    """Return a table's side, and its nodes that have links, those with the most first."""
    (side,) = sides_of(table)
    covered = graph.nodes(side).names.isin(graph.side_info.names_in(table, side))
    degrees = graph.degrees(side) * covered
    return side, np.argsort(-degrees, kind="stable")[: (degrees > 0).sum()]


def _stays_within(values: Array, profiles: sparse.csr_array) -> bool:
    """Recognise an SVD or a PCA, however scaled or turned: two steps along the links keep it."""

    def lost(columns: Array) -> Array:
        walked, constant = (profiles @ (profiles.T @ v) for v in (columns, np.ones(len(columns))))
        kept = [_explained(walked[:, [i]], [c], [constant])[0] for i, c in enumerate(columns.T)]
        if 3 * columns.shape[1] < len(columns):
            kept.append(_explained(walked, list(columns.T), [constant]).mean())
        return 1 - np.array(kept)

    values = values[:, [len(np.unique(column)) > 3 for column in values.T]]
    if not values.size:
        return False
    # Where nodes share few links, two steps keep any column. A shuffled one shows how far.
    shuffled = np.random.default_rng(0).permutation(centred := values - values.mean(axis=0))
    return bool((lost(centred) < (1 - _COLUMN_SHARE) * lost(shuffled) - 1e-6).any())


def _rebuilt(tables: list[Array], graph: Graph, side: Side, nodes: Array) -> float:
    """Return the largest share of a square table that the usual formulas on the links rebuild."""
    profiles: sparse.csr_array = graph.profiles(side)[nodes]
    shared, sizes = dense(profiles @ profiles.T), profiles.sum(axis=1)
    totals = sizes[:, None] + sizes
    distances = totals - 2 * shared
    gaussian = np.exp(-distances * len(graph.nodes(side)) / graph.links.nnz)
    cosine, jaccard = shared / np.sqrt(np.outer(sizes, sizes)), shared / (totals - shared)
    measures = [shared, distances, np.sqrt(distances), cosine, jaccard]
    measures += [gaussian**power for power in (0.1, 0.3, 1, 3)]
    # Papers blend a kernel with the ontology's similarity, or fill in the gaps of that.
    facts = []
    if len(graph.diseases) <= _MAX_DISEASES:
        ontology = SemanticSimilarity(side_info=graph.side_info.replace(disease_similarity=None))
        semantic = [ontology.compute(graph, "disease")]
        if side == "disease":
            facts = [semantic[0][np.ix_(nodes, nodes)]]
            measures.append(gaussian * (facts[0] == 0))
        else:
            if graph.side_info.has("disease_similarity"):
                semantic.append(graph.aligned("disease_similarity"))
            measures += [best_match_similarity(profiles, diseases) for diseases in semantic]
    upper = np.triu_indices(len(nodes), 1)
    targets = np.column_stack([table[upper] for table in tables])
    shares = _explained(targets, [m[upper] for m in measures], [fact[upper] for fact in facts])
    # A table of two or three values sorts the nodes into groups, which no formula does.
    is_graded = [len(np.unique(target.round(6))) > 3 for target in targets.T]
    return float(np.where(is_graded, shares, 0).max())


def _explained(targets: Array, causes: list[Array], besides: list[Array] | None = None) -> Array:
    """Return the share of each column's variance, beyond `besides`, that the `causes` explain."""

    def unexplained(columns: list[Array]) -> Array:
        design = np.column_stack([np.ones(len(targets)), *columns]).astype(float)
        design *= reciprocal(np.abs(design).max(axis=0))
        return (targets - design @ np.linalg.lstsq(design, targets, rcond=None)[0]).var(axis=0)

    before, after = unexplained(besides or []), unexplained([*causes, *(besides or [])])
    varies = before > 1e-4 * targets.var(axis=0) + 1e-20
    return np.where(varies, 1 - after / np.maximum(before, 1e-30), 0)
