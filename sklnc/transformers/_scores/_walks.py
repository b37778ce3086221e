"""Scores from the links alone: walks, and regressions of one node on the others."""

import numpy as np
from scipy import sparse
from scipy.linalg import inv

from sklnc._utils import SIDES, Array
from sklnc.graph.linalg import cells_at, dense, product_at, reciprocal, row_of_cells, scale
from sklnc.transformers._scores._context import Context, Scores, rooted

_EASE_RIDGE = 100


@rooted
def walks(context: Context, rows: Array, cols: Array) -> Scores:
    """Sum the paths lncRNA - disease - lncRNA - disease, under several weightings."""
    graph, links = context.graph, context.graph.links
    per_lncrna, per_disease = (reciprocal(graph.degrees(side)) for side in SIDES)
    cosine = scale(links, rows=np.sqrt(per_lncrna))
    yield "profile_lncrna_vote", context.via("cosine", cosine, cosine, rows, cols)
    weighted = {"profile": links} | ({"recent": context.recent} if graph.evidence else {})
    for name, matrix in weighted.items():
        shared = context.via("shared", scale(matrix, cols=np.sqrt(per_disease)), links, rows, cols)
        yield f"{name}_disease_vote", shared * np.sqrt(per_disease)[cols]
    forward = scale(links, rows=per_lncrna)
    spread = context.via("walk", scale(links, cols=per_disease), forward, rows, cols)
    yield "walk_from_lncrna", spread * per_lncrna[rows]
    yield "walk_from_disease", spread * per_disease[cols]


@rooted
def ease(context: Context, rows: Array, cols: Array) -> Scores:
    """Predict each disease's column from the others by ridge regression, and each row."""
    scores = np.zeros((2, len(rows)), dtype=np.float32)
    if context.any_linked(context.graph.links, rows, cols):
        # One inverse, taken on the shorter side, serves both regressions.
        flip = context.graph.lncrnas.n_fitted < context.graph.diseases.n_fitted
        tall = context.graph.profiles("disease" if flip else "lncrna")
        inverse, residual_share = context.keep("ease", lambda: _ease_parts(tall))
        long, short = (cols, rows) if flip else (rows, cols)
        fitted, own = product_at(tall, inverse, long, short), cells_at(tall, long, short)
        scores[int(flip)] = own - fitted / inverse.diagonal()[short]
        scores[int(not flip)] = own - fitted * _EASE_RIDGE / residual_share[long]
    yield from zip(("ease_from_diseases", "ease_from_lncrnas"), scores, strict=True)


def _ease_parts(tall: sparse.csr_array) -> tuple[Array, Array]:
    gram = dense(tall.T @ tall)
    gram[np.diag_indices_from(gram)] += _EASE_RIDGE
    inverse = np.ascontiguousarray(inv(gram, overwrite_a=True, check_finite=False))
    rows = row_of_cells(tall)
    leverage = np.bincount(rows, product_at(tall, inverse, rows, tall.indices), tall.shape[0])
    return inverse, 1 - leverage
