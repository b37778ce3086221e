"""Scores from the links alone: walks, and regressions of one node on the others."""

import numpy as np
from scipy import sparse
from scipy.linalg import inv

from sklnc._utils import SIDES, Array
from sklnc.graph.linalg import cells_at, dense, product_at, reciprocal, row_of_cells, scale
from sklnc.transformers._scores._context import Context, Scores, rooted

_EASE_RIDGE = 100
# The inverse takes time with the cube of this.
_MAX_HUBS = 1_000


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
    scores = [np.zeros(rows.shape, dtype=np.float32)] * 2
    if context.any_linked(context.graph.links, rows, cols):
        # One inverse, taken on the shorter side, serves both regressions.
        flip = context.graph.lncrnas.n_fitted < context.graph.diseases.n_fitted
        tall = context.graph.profiles("disease" if flip else "lncrna")
        n_fitted = context.graph.nodes("lncrna" if flip else "disease").n_fitted
        fit = context.keep("ease", lambda: _Ease(tall, n_fitted))
        long, short = (cols, rows) if flip else (rows, cols)
        own = cells_at(tall, long, short)
        errors = product_at(fit.hubs, fit.weights, long, short) + own * fit.outside[short]
        scores[int(flip)] = own - errors / fit.diagonal[short]
        scores[int(not flip)] = dense(own - errors * _EASE_RIDGE / fit.residual_share[long])
    yield from zip(("ease_from_diseases", "ease_from_lncrnas"), scores, strict=True)


class _Ease:
    """Regresses each column of `tall` on the `hubs`: all columns, or those with the most links.

    ``hubs @ weights + tall * outside`` are the errors of that fit, divided by the ridge.
    """

    def __init__(self, tall: sparse.csr_array, n_fitted: int) -> None:
        degrees = np.bincount(tall.indices, minlength=tall.shape[1])
        is_hub = np.zeros(len(degrees), dtype=bool)
        is_hub[np.argsort(-degrees[:n_fitted], kind="stable")[:_MAX_HUBS]] = True
        self.hubs = tall[:, np.flatnonzero(is_hub)]
        shared = dense(self.hubs.T.tocsr() @ tall)
        gram = shared[:, is_hub]
        gram[np.diag_indices_from(gram)] += _EASE_RIDGE
        inverse = np.ascontiguousarray(inv(gram, overwrite_a=True, check_finite=False))
        self.weights = np.empty_like(shared)
        self.weights[:, is_hub] = inverse
        self.weights[:, ~is_hub] = inverse @ shared[:, ~is_hub] / -_EASE_RIDGE
        self.outside = (~is_hub / _EASE_RIDGE).astype(np.float32)
        self.diagonal = self.outside.copy()
        self.diagonal[is_hub] = inverse.diagonal()
        rows = row_of_cells(self.hubs)
        leverage = product_at(self.hubs, inverse, rows, self.hubs.indices)
        self.residual_share = 1 - np.bincount(rows, leverage, tall.shape[0])
