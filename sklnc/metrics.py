"""Ranking metrics, pooled and per disease, and scorers for `GridSearchCV`.

AUPR is always average precision, never the trapezoid area. Tied scores share their ranks, so no
figure depends on the order of the rows.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from sklnc._utils import Array, check_count
from sklnc.graph import check_pairs

__all__ = [
    "PairScorer",
    "per_disease_auc",
    "per_disease_auc_scorer",
    "per_disease_aupr",
    "per_disease_aupr_scorer",
    "per_disease_scores",
    "pooled_auc",
    "pooled_aupr",
    "pooled_scores",
    "positive_scores",
    "recall_at_k",
    "recall_at_k_scorer",
]


def positive_scores(classifier: Any, X: Any) -> Array:
    """Score rows from 0 to 1 with any fitted binary classifier."""
    if hasattr(classifier, "predict_proba"):
        scores = np.asarray(classifier.predict_proba(X))[:, 1]
    else:
        scores = expit(classifier.decision_function(X))
    if not np.isfinite(scores).all():
        raise ValueError(f"{type(classifier).__name__} returned scores that are NaN or infinite.")
    return scores


def pooled_scores(y_true: Any, y_score: Any) -> dict[str, float]:
    """Return ``auc`` and ``aupr`` over all pairs together; NaN without both labels."""
    table = _by_group(y_true, y_score, np.zeros(len(y_true), dtype=int))
    return {metric: float(table[metric].mean()) for metric in ("auc", "aupr")}


def pooled_auc(y_true: Any, y_score: Any) -> float:
    """Area under the ROC curve over all pairs together. See `pooled_scores`."""
    return pooled_scores(y_true, y_score)["auc"]


def pooled_aupr(y_true: Any, y_score: Any) -> float:
    """Average precision over all pairs together. See `pooled_scores`."""
    return pooled_scores(y_true, y_score)["aupr"]


def per_disease_scores(y_true: Any, y_score: Any, X: Any, k: Sequence[int] = ()) -> pd.DataFrame:
    """Score each disease's ranking of its lncRNAs.

    Parameters
    ----------
    y_true, y_score : array-like of shape (n_pairs,)
        The 0/1 labels and the scores.
    X : pairs of names, or array-like of shape (n_pairs,)
        The pairs, or only their diseases.
    k : sequence of int, optional
        List lengths at which to take the recall.

    Returns
    -------
    DataFrame
        One row for each disease that has both a link and an unknown pair, with the columns
        ``n_links, n_pairs, auc, aupr`` and ``recall_at_<k>``. The recall is NaN for a list of at
        most `k` pairs, whose every order finds all its links.

    Examples
    --------
    >>> per_disease_scores([1, 0, 0, 0], [0.5, 0.9, 0.1, 0.3], ["rot", "rot", "rot", "wilt"])
             n_links  n_pairs  auc  aupr
    disease
    rot            1        3  0.5   0.5
    """
    pairs = check_pairs(pd.DataFrame({"lncrna": "any", "disease": X}) if np.ndim(X) == 1 else X)
    table = _by_group(y_true, y_score, pairs.cols, k)
    return table.set_axis(pairs.diseases[table.index].rename("disease"))


def per_disease_auc(y_true: Any, y_score: Any, X: Any) -> float:
    """Mean AUC over the diseases that can be scored. See `per_disease_scores`."""
    return float(per_disease_scores(y_true, y_score, X)["auc"].mean())


def per_disease_aupr(y_true: Any, y_score: Any, X: Any) -> float:
    """Mean average precision over the diseases that can be scored. See `per_disease_scores`."""
    return float(per_disease_scores(y_true, y_score, X)["aupr"].mean())


def recall_at_k(y_true: Any, y_score: Any, X: Any, k: int = 30) -> float:
    """Mean share of a disease's links in its top `k`. See `per_disease_scores`."""
    return float(per_disease_scores(y_true, y_score, X, [k])[f"recall_at_{k}"].mean())


@dataclass(frozen=True)
class PairScorer:
    """A `scoring` argument for a ``metric(y_true, y_score, X)`` that reads diseases from `X`."""

    metric: Callable[[Any, Any, Any], float]

    def __call__(self, estimator: Any, X: Any, y: Any) -> float:
        """Score a fitted estimator on pairs."""
        return self.metric(y, positive_scores(estimator, X), X)


per_disease_auc_scorer = PairScorer(per_disease_auc)
per_disease_aupr_scorer = PairScorer(per_disease_aupr)


def recall_at_k_scorer(k: int = 30) -> PairScorer:
    """Make a `scoring` argument for `recall_at_k`."""
    return PairScorer(partial(recall_at_k, k=check_count("k", k)))


def _by_group(y_true: Any, y_score: Any, groups: Array, k: Sequence[int] = ()) -> pd.DataFrame:
    """Score all groups in one sort, through their blocks of tied scores."""
    labels, scores = np.asarray(y_true), np.asarray(y_score, dtype=float)
    if not labels.shape == scores.shape == groups.shape or not len(labels):
        raise ValueError("y_true and y_score must each have one value for every pair.")
    if not np.isin(labels, (0, 1)).all():
        raise ValueError("y_true must hold 0 or 1.")
    if np.isnan(scores).any():
        raise ValueError("y_score has NaN.")
    order = np.lexsort((-scores, groups))
    groups, scores = groups[order], scores[order]
    starts = np.flatnonzero(np.r_[True, (groups[1:] != groups[:-1]) | (scores[1:] != scores[:-1])])
    group, size = groups[starts], np.diff(starts, append=len(order))
    hits = np.add.reduceat(labels[order].astype(int), starts)

    def total(values: Array) -> Array:
        return np.bincount(group, values)

    def above(values: Array) -> Array:
        running = np.cumsum(values) - values
        return running - running[np.searchsorted(group, group)]

    n_links, n_pairs = total(hits), total(size)
    rows_above, hits_above = above(size), above(hits)
    misses_above = rows_above - hits_above + (size - hits) / 2
    sums = {
        "auc": total(hits * (1 - misses_above / np.maximum(n_pairs - n_links, 1)[group])),
        "aupr": total(hits * (hits_above + hits) / (rows_above + size)),
    }
    for length in k:
        inside = np.clip((check_count("k", length) - rows_above) / size, 0, 1)
        sums[f"recall_at_{length}"] = np.where(n_pairs > length, total(hits * inside), np.nan)
    means = {name: values / np.maximum(n_links, 1) for name, values in sums.items()}
    table = pd.DataFrame({"n_links": n_links.astype(int), "n_pairs": n_pairs.astype(int), **means})
    return table[(n_links > 0) & (n_links < n_pairs)]
