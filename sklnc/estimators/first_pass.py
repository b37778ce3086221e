"""Finding the head of each disease's list without giving every pair GraphBoost's full score."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sklnc._utils import Array
from sklnc.estimators._graphboost import GraphBoostClassifier
from sklnc.estimators._pair import PairClassifier
from sklnc.estimators._router import QueryRouter
from sklnc.graph import Pairs
from sklnc.transformers import GraphScores

# A list's contenders, for each of its places.
_DEPTH = 8
# If more of the winners than this come from the worse half of the contenders, some may lie beyond.
_MAX_LATE_SHARE = 0.025


def has_first_pass(model: Any) -> bool:
    """Tell whether a fitted model is GraphBoost with its own features and classifier alone."""
    return (
        type(model) in (GraphBoostClassifier, PairClassifier)
        and type(getattr(model, "features_", None)) is GraphScores
        and type(model.classifier_) is QueryRouter
    )


def score_contenders(model: PairClassifier, grid: Pairs, pools: Sequence[Array], top: int) -> Array:
    """Score the pairs that may be in their disease's `top` in some pool; the others get -inf.

    The router's linear models choose the contenders, which spares most pairs the trees.

    Parameters
    ----------
    model : PairClassifier
        A fitted one that `has_first_pass`.
    grid : Pairs
        Its `rows` have the shape (1, n_lncrnas), and its `cols` (n_diseases, 1).
    pools : list of ndarray of bool, each of shape (n_diseases, n_lncrnas)
        Each marks the candidates of one kind of list.
    top : int
        The length of a list.

    Returns
    -------
    ndarray of shape (n_diseases, n_lncrnas)
    """
    router, columns = model.classifier_, model.features_.transform_grid(grid)
    groups = [(genes, np.ascontiguousarray(r.T)) for genes, r in router.rough_log_odds(columns)]
    scores: Array = np.full(pools[0].shape, -np.inf)

    def score(chosen: Array) -> None:
        diseases, genes = np.divmod(np.flatnonzero(chosen & (scores < 0)), scores.shape[1])
        if len(genes):
            X = np.array([np.broadcast_to(c, scores.T.shape)[genes, diseases] for c in columns]).T
            scores[diseases, genes] = router.predict_proba(X)[:, 1]

    for pool in pools:
        order, depth = _RoughOrder(pool, groups), _DEPTH * top
        while True:
            score(order.best(depth))
            own = np.where(pool, scores, -np.inf)
            winners = own >= np.maximum(_lowest_of_top(np.sort(own), top), 0)
            late = winners & ~order.best(depth // 2)
            if late.sum() <= _MAX_LATE_SHARE * winners.sum():
                break
            depth *= 2
    return scores


class _RoughOrder:
    """One pool's candidates by their rough scores, which compare only within a group of lncRNAs."""

    def __init__(self, pool: Array, groups: list[tuple[Array, Array]]) -> None:
        self.pool, self.groups = pool, []
        for genes, rough in groups:
            if (offered := pool[:, genes]).any():
                rough = np.where(offered, rough, -np.inf)
                self.groups.append((genes, rough, np.sort(rough)))

    def best(self, depth: int) -> Array:
        """Mark, for each disease, the `depth` best candidates of each group."""
        chosen = np.zeros_like(self.pool)
        for genes, rough, ordered in self.groups:
            chosen[:, genes] = rough >= _lowest_of_top(ordered, depth)
        return chosen & self.pool


def _lowest_of_top(ordered: Array, top: int) -> Array:
    """Return the lowest value in the `top` of each sorted row. All that tie with it count."""
    return ordered[:, -top:][:, :1]
