"""Scores from the links alone: walks, and regressions of one node on the others."""

import numpy as np
from scipy import sparse
from scipy.linalg import inv

from sklnc._utils import SIDES, Array, Side, other_side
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
    weighted = {"profile": links}
    if graph.evidence:
        weighted["recent"] = context.recent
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
    graph = context.graph
    scores = {side: np.zeros(rows.shape, dtype=np.float32) for side in SIDES}
    if context.any_linked(graph.links, rows, cols):
        # One inverse, taken on the side with fewer nodes, serves both regressions.
        fewer: Side = "lncrna" if graph.lncrnas.n_fitted < graph.diseases.n_fitted else "disease"
        more, at = other_side(fewer), {"lncrna": rows, "disease": cols}
        tall = graph.profiles(more)
        fit = context.keep("ease", lambda: _Ease(tall, graph.nodes(fewer).n_fitted))
        own, places = cells_at(tall, at[more], at[fewer]), fit.places[at[fewer]]
        errors = product_at(fit.hubs, fit.weights, at[more], places) + own * fit.outside[places]
        scores[fewer] = own - errors / fit.diagonal[places]
        scores[more] = dense(own - errors * _EASE_RIDGE / fit.residual_share[at[more]])
    yield "ease_from_diseases", scores["disease"]
    yield "ease_from_lncrnas", scores["lncrna"]


class _Ease:
    """Regresses each column of `tall` on the `hubs`: all columns, or those with the most links.

    With the columns in their `places`, the hubs first, ``hubs @ weights + tall * outside`` are
    the errors of that fit, divided by the ridge.
    """

    def __init__(self, tall: sparse.csr_array, n_fitted: int) -> None:
        n_hubs = min(n_fitted, _MAX_HUBS)
        degrees = np.bincount(tall.indices, minlength=tall.shape[1])
        is_other = np.ones(len(degrees), dtype=bool)
        is_other[np.argsort(-degrees[:n_fitted], kind="stable")[:n_hubs]] = False
        order = np.argsort(is_other, kind="stable")
        self.places, self.hubs = np.argsort(order), tall[:, order[:n_hubs]]
        self.weights = dense(self.hubs.T.tocsr() @ tall[:, order])
        gram = self.weights[:, :n_hubs] + _EASE_RIDGE * np.eye(n_hubs, dtype=np.float32)
        self.weights[:, :n_hubs] = inverse = inv(gram, overwrite_a=True, check_finite=False)
        self.weights[:, n_hubs:] = inverse / -_EASE_RIDGE @ self.weights[:, n_hubs:]
        self.outside = (is_other[order] / _EASE_RIDGE).astype(np.float32)
        self.diagonal = np.r_[inverse.diagonal(), self.outside[n_hubs:]]
        rows = row_of_cells(self.hubs)
        leverage = product_at(self.hubs, self.weights, rows, self.hubs.indices)
        self.residual_share = 1 - np.bincount(rows, leverage, tall.shape[0])
