"""Ranking metrics, pooled, per disease and per lncRNA, and scorers for `GridSearchCV`.

No figure depends on the order of the rows: each is its mean over all orders of the tied scores.
The exception is AUPR, which is always average precision, never the trapezoid area, and takes tied
scores as one threshold.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, gammaln

from sklnc._docs import fill_doc
from sklnc._utils import SIDES, Array, Side, batches, check_choice, check_count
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
    table = _by_group(y_true, y_score, np.zeros(len(y_true), dtype=np.int8))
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

    See Also
    --------
    per_disease_scores : The figure of each list, and which lists count.
    """
    return float(per_disease_scores(y_true, y_score, X)["auc"].mean())


@fill_doc
def per_disease_aupr(y_true: Any, y_score: Any, X: Any) -> float:
    """Mean average precision over the diseases that can be scored.

    Parameters
    ----------
    {scored}
    {lists}

    See Also
    --------
    per_disease_scores : The figure of each list, and which lists count.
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

    See Also
    --------
    per_disease_scores : The figure of each list, and which lists count.
    """
    return float(_by_node(y_true, y_score, X, [k], per)[f"recall_at_{k}"].mean())


@fill_doc
def mrr(y_true: Any, y_score: Any, X: Any, *, per: Side = "disease") -> float:
    """Mean reciprocal rank of a list's first link, `per` "disease" or "lncrna".

    ``PairScorer(mrr)`` is its `scoring` argument.

    Parameters
    ----------
    {scored}
    {lists}
    {per}

    See Also
    --------
    per_disease_scores : The figure of each list, and which lists count.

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

    See Also
    --------
    per_disease_scores : The figure of each list, and which lists count.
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

    See Also
    --------
    per_disease_scores : The figure of each list, and which lists count.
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
    recall_at_k_scorer : Makes one for a length of list.
    per_disease_auc : One such metric.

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


per_disease_auc_scorer = PairScorer(per_disease_auc)
per_disease_aupr_scorer = PairScorer(per_disease_aupr)


def recall_at_k_scorer(k: int = 30) -> PairScorer:
    """Make a `scoring` argument for `recall_at_k`."""
    return PairScorer(partial(recall_at_k, k=check_count("k", k)))


def _by_node(y_true: Any, y_score: Any, X: Any, k: Sequence[int], side: Side) -> pd.DataFrame:
    check_choice("per", side, SIDES)
    pairs = check_pairs(pd.DataFrame(dict.fromkeys(SIDES, X)) if np.ndim(X) == 1 else X)
    names, nodes = (pairs.lncrnas, pairs.rows) if side == "lncrna" else (pairs.diseases, pairs.cols)
    table = _by_group(y_true, y_score, nodes, k)
    return table.set_axis(names[table.index].rename(side))


def _by_group(
    y_true: Any, y_score: Any, groups: Array, k: Sequence[int] | None = None
) -> pd.DataFrame:
    """Score all groups at once, through those of their blocks of tied scores that hold a link.

    Without `k`, only by AUC and AUPR.
    """
    labels, scores = np.asarray(y_true), np.asarray(y_score, dtype=float)
    if not labels.shape == scores.shape == groups.shape or not len(labels):
        raise ValueError("y_true and y_score must each have one value for every pair.")
    if ((labels != 0) & (labels != 1)).any():
        raise ValueError("y_true must hold 0 or 1.")
    if np.isnan(scores).any():
        raise ValueError("y_score has NaN.")
    n_pairs, group, rows_above, size, hits = tied_blocks(labels == 1, scores, groups)

    def total(values: Array) -> Array:
        return np.bincount(group, values, len(n_pairs))

    running = np.cumsum(hits) - hits
    n_links, hits_above = total(hits), running - running[np.searchsorted(group, group)]
    misses_above = rows_above - hits_above + (size - hits) / 2

    def mean(values: Array) -> Array:
        return total(hits * values) / np.maximum(n_links, 1)

    means = {
        "auc": mean(1 - misses_above / np.maximum(n_pairs - n_links, 1)[group]),
        "aupr": mean((hits_above + hits) / (rows_above + size)),
    }
    if k is not None:
        for length in k:
            inside = np.clip((check_count("k", length) - rows_above) / size, 0, 1)
            means[f"recall_at_{length}"] = np.where(n_pairs > length, mean(inside), np.nan)
        first, found = hits_above == 0, np.zeros((1 + len(k), len(n_pairs)))
        found[:, group[first]] = _first_link(rows_above[first], size[first], hits[first], k)
        means["mrr"] = found[0]
        for length, chance in zip(k, found[1:], strict=True):
            means[f"hits_at_{length}"] = np.where(n_pairs > length, np.minimum(chance, 1), np.nan)
            # The gain of a list that starts with so many links.
            gains = np.r_[0, np.cumsum(1 / np.log2(np.arange(min(length, len(labels))) + 2))]
            start, end = (gains.take(rows, mode="clip") for rows in (rows_above, rows_above + size))
            best = gains.take(np.maximum(n_links, 1).astype(int), mode="clip")
            means[f"ndcg_at_{length}"] = total(hits / size * (end - start)) / best
    table = pd.DataFrame({"n_links": n_links.astype(int), "n_pairs": n_pairs, **means})
    return table[(n_links > 0) & (n_links < n_pairs)]


def tied_blocks(linked: Array, scores: Array, groups: Array) -> tuple[Array, ...]:
    """Count each group's rows, and list its blocks of tied scores that hold a link, best first.

    For each block, that gives its group, the rows above it, its size and its links.
    """
    levels = np.r_[np.unique(-scores[linked]), np.nan]
    # Only how a score compares with the links' matters. So a row fits one number, with its group.
    span, keys = 2 * len(levels), np.empty(len(scores), dtype=np.int64)

    def keys_of(rows: Array) -> Array:
        place = np.searchsorted(levels, own := -scores[rows])
        return groups[rows].astype(np.int64) * span + 2 * place + (levels[place] == own)

    for part in batches(len(scores), 2**16):
        # In order, they are found several times faster.
        keys[part] = keys_of(part.start + np.argsort(-scores[part]))
    blocks, hits = np.unique(keys_of(np.flatnonzero(linked)), return_counts=True)
    keys.sort()
    edges = np.searchsorted(keys, span * np.arange(keys[-1] // span + 2))
    start, stop = (np.searchsorted(keys, blocks, side) for side in ("left", "right"))
    return np.diff(edges), blocks // span, start - edges[blocks // span], stop - start, hits


def _first_link(above: Array, size: Array, hits: Array, k: Sequence[int]) -> Array:
    """For the first link of each tied block, expect its 1 / rank, and its being in each top `k`."""
    counts, means = size - hits + 1, np.empty((1 + len(k), len(size)))
    for part in batches(len(size), max(1, 2**20 // counts.max(initial=1))):
        block = np.repeat(np.arange(len(counts[part])), counts[part])
        place = np.arange(len(block)) - (np.cumsum(counts[part]) - counts[part])[block] + 1
        # The other links lie among the places after it.
        after, others = size[part][block] - place, hits[part][block] - 1
        log_ways = gammaln(after + 1) - gammaln(after - others + 1)
        ways, rank = np.exp(log_ways - log_ways[place == 1][block]), above[part][block] + place
        sums = [np.bincount(block, ways * gain) for gain in (1 / rank, *(rank <= n for n in k))]
        means[:, part] = sums / np.bincount(block, ways)
    return means
