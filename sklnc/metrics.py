"""Ranking metrics, pooled, per disease and per lncRNA, and scorers for `GridSearchCV`.

No figure depends on the order of the rows: each is its mean over all orders of the tied scores.
The exception is AUPR, which is always average precision, never the trapezoid area, and takes tied
scores as one threshold.

`per_disease_scores` defines the figures of one list, and says which lists count. The functions that
return one number average them, and `PairScorer` makes a `scoring` argument of any.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from sklnc._docs import fill_doc
from sklnc._ranks import score_groups
from sklnc._utils import SIDES, Array, Side, check_choice, check_count
from sklnc.graph import check_pairs

__all__ = [
    "PairScorer",
    "hits_at_k",
    "mrr",
    "ndcg",
    "per_disease_auc",
    "per_disease_auc_scorer",
    "per_disease_aupr",
    "per_disease_aupr_scorer",
    "per_disease_scores",
    "per_lncrna_scores",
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


@fill_doc
def pooled_scores(y_true: Any, y_score: Any) -> dict[str, float]:
    """Return ``auc`` and ``aupr`` over all pairs together; NaN without both labels.

    Parameters
    ----------
    {scored}
    """
    table = score_groups(y_true, y_score, np.zeros(len(y_true), dtype=np.int8))
    return {metric: float(table[metric].mean()) for metric in ("auc", "aupr")}


@fill_doc
def pooled_auc(y_true: Any, y_score: Any) -> float:
    """Area under the ROC curve over all pairs together; NaN without both labels.

    Parameters
    ----------
    {scored}
    """
    return pooled_scores(y_true, y_score)["auc"]


@fill_doc
def pooled_aupr(y_true: Any, y_score: Any) -> float:
    """Average precision over all pairs together; NaN without both labels.

    Parameters
    ----------
    {scored}
    """
    return pooled_scores(y_true, y_score)["aupr"]


@fill_doc
def per_disease_scores(y_true: Any, y_score: Any, X: Any, k: Sequence[int] = ()) -> pd.DataFrame:
    """Score each disease's ranking of its lncRNAs.

    Parameters
    ----------
    {scored}
    {lists}
    {lengths}

    Returns
    -------
    DataFrame
        One row for each disease that has both a link and an unknown pair, with the columns
        ``n_links, n_pairs, auc, aupr`` and these:

        - ``mrr``: one over the rank of its first link.
        - ``recall_at_<k>``: the share of its links in the top `k`.
        - ``hits_at_<k>``: whether any link is in the top `k`.
        - ``ndcg_at_<k>``: the sum of ``1 / log2(1 + rank)`` over the links in the top `k`, as a
          share of the best possible sum.

        Recall and hits are NaN for a list of at most `k` pairs, whose every order finds all links.

    Examples
    --------
    >>> per_disease_scores([1, 0, 0, 0], [0.5, 0.9, 0.1, 0.3], ["rot", "rot", "rot", "wilt"])
             n_links  n_pairs  auc  aupr  mrr
    disease
    rot            1        3  0.5   0.5  0.5
    """
    return _by_node(y_true, y_score, X, k, "disease")


@fill_doc
def per_lncrna_scores(y_true: Any, y_score: Any, X: Any, k: Sequence[int] = ()) -> pd.DataFrame:
    """Score each lncRNA's ranking of its diseases.

    The columns are those of `per_disease_scores`.

    Parameters
    ----------
    {scored}
    {lists}
    {lengths}
    """
    return _by_node(y_true, y_score, X, k, "lncrna")


@fill_doc
def per_disease_auc(y_true: Any, y_score: Any, X: Any) -> float:
    """Mean AUC over the diseases that can be scored.

    Parameters
    ----------
    {scored}
    {lists}
    """
    return float(per_disease_scores(y_true, y_score, X)["auc"].mean())


@fill_doc
def per_disease_aupr(y_true: Any, y_score: Any, X: Any) -> float:
    """Mean average precision over the diseases that can be scored.

    Parameters
    ----------
    {scored}
    {lists}
    """
    return float(per_disease_scores(y_true, y_score, X)["aupr"].mean())


@fill_doc
def recall_at_k(y_true: Any, y_score: Any, X: Any, k: int = 30, *, per: Side = "disease") -> float:
    """Mean share of a list's links in its top `k`, `per` "disease" or "lncrna".

    Parameters
    ----------
    {scored}
    {lists}
    {k}
    {per}
    """
    return float(_by_node(y_true, y_score, X, [k], per)[f"recall_at_{k}"].mean())


@fill_doc
def mrr(y_true: Any, y_score: Any, X: Any, *, per: Side = "disease") -> float:
    """Mean reciprocal rank of a list's first link, `per` "disease" or "lncrna".

    Parameters
    ----------
    {scored}
    {lists}
    {per}

    Examples
    --------
    The link ties for the first place, so it is first or second with equal chances.

    >>> mrr([1, 0, 0], [0.9, 0.9, 0.1], [("A", "rot"), ("B", "rot"), ("C", "rot")])
    0.75
    """
    return float(_by_node(y_true, y_score, X, (), per)["mrr"].mean())


@fill_doc
def hits_at_k(y_true: Any, y_score: Any, X: Any, k: int = 10, *, per: Side = "disease") -> float:
    """Share of the lists with a link in their top `k`, `per` "disease" or "lncrna".

    Parameters
    ----------
    {scored}
    {lists}
    {k}
    {per}
    """
    return float(_by_node(y_true, y_score, X, [k], per)[f"hits_at_{k}"].mean())


@fill_doc
def ndcg(y_true: Any, y_score: Any, X: Any, k: int = 10, *, per: Side = "disease") -> float:
    """Mean normalised discounted cumulative gain of a list's top `k`, `per` "disease" or "lncrna".

    Parameters
    ----------
    {scored}
    {lists}
    {k}
    {per}
    """
    return float(_by_node(y_true, y_score, X, [k], per)[f"ndcg_at_{k}"].mean())


@dataclass(frozen=True)
class PairScorer:
    """A `scoring` argument for a ``metric(y_true, y_score, X)`` that reads diseases from `X`.

    Attributes
    ----------
    metric : callable
        Takes the labels, the scores and the pairs, and returns a figure to maximise.

    See Also
    --------
    recall_at_k : One such metric. For another `k`, give ``partial(recall_at_k, k=10)``.

    Examples
    --------
    >>> from sklnc.estimators import DegreeBaseline
    >>> model = DegreeBaseline().fit([("LNC-A", "rot"), ("LNC-B", "rot")], [1, 0])
    >>> PairScorer(mrr)(model, [("LNC-A", "wilt"), ("LNC-B", "wilt")], [0, 1])
    0.5
    """

    metric: Callable[[Any, Any, Any], float]

    def __call__(self, estimator: Any, X: Any, y: Any) -> float:
        """Score a fitted estimator on pairs."""
        return self.metric(y, positive_scores(estimator, X), X)


def recall_at_k_scorer(k: int = 30) -> PairScorer:
    """Make a `scoring` argument for `recall_at_k`."""
    return PairScorer(partial(recall_at_k, k=check_count("k", k)))


per_disease_auc_scorer = PairScorer(per_disease_auc)
per_disease_aupr_scorer = PairScorer(per_disease_aupr)


def _by_node(y_true: Any, y_score: Any, X: Any, k: Sequence[int], side: Side) -> pd.DataFrame:
    check_choice("per", side, SIDES)
    pairs = check_pairs(pd.DataFrame(dict.fromkeys(SIDES, X)) if np.ndim(X) == 1 else X)
    names, nodes = (pairs.lncrnas, pairs.rows) if side == "lncrna" else (pairs.diseases, pairs.cols)
    table = score_groups(y_true, y_score, nodes, k)
    return table.set_axis(names[table.index].rename(side))
