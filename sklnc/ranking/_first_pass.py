"""Finding the head of each disease's list without giving every pair the full score."""

from typing import Any

import numpy as np

from sklnc._utils import Array
from sklnc.estimators import GraphBoostClassifier, PairClassifier
from sklnc.estimators._router import QueryRouter
from sklnc.graph import Pairs
from sklnc.transformers import GraphScores
from sklnc.transformers._scores import PairScores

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


def score_contenders(model: PairClassifier, grid: Pairs, offered: Array, top: int) -> Array:
    """Score those `offered` pairs that may be in their disease's `top`; the others get -inf.

    `grid` has a row of lncRNAs and a column of diseases, and `offered` a row for each disease. The
    router's linear models choose the contenders, which spares most pairs the trees.
    """
    router, (scores, rows, cols) = model.classifier_, model.features_.locate(grid)
    assert isinstance(scores, PairScores)
    # The products come out with a row for each lncRNA.
    columns = [np.asarray(c, dtype=np.float32) for c in scores.by_name(rows.T, cols.T).values()]
    groups = []
    for genes, rough in router.rough_log_odds(columns):
        rough = np.where(offered[:, genes], np.ascontiguousarray(rough.T), -np.inf)
        groups.append((genes, rough, np.sort(rough)))

    def contenders(depth: int) -> Array:
        chosen = np.zeros_like(offered)
        for genes, rough, ordered in groups:
            chosen[:, genes] = rough >= _bar(ordered, depth)
        return chosen & offered

    depth, found = _DEPTH * top, np.full(offered.shape, -np.inf)
    while True:
        disease, gene = np.divmod(np.flatnonzero(contenders(depth) & (found < 0)), offered.shape[1])
        if len(gene):
            X = np.array([np.broadcast_to(c, offered.T.shape)[gene, disease] for c in columns]).T
            found[disease, gene] = router.predict_proba(X)[:, 1]
        winners = found >= np.maximum(_bar(np.sort(found), top), 0)
        if (winners > contenders(depth // 2)).sum() <= _MAX_LATE_SHARE * winners.sum():
            return found
        depth *= 2


def _bar(ordered: Array, top: int) -> Array:
    """Return the lowest value in the `top` of each sorted row. All that tie with it count."""
    return ordered[:, -top:][:, :1]
