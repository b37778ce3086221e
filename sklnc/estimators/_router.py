"""GraphBoost's default classifier: one model for each kind of query."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import expit, logit
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from sklnc._utils import Array
from sklnc.estimators._logistic import MonotoneLogistic
from sklnc.metrics import positive_scores

# The leading columns of GraphScores.
_UNLINKED, _ATTENTION, _DISEASE_DEGREE = 2, 4, 5
_LINKED, _NEW_LNCRNA, _NEW_DISEASE, _BOTH_NEW = range(4)
# The share of linked pairs that lie under the floor, and of the others that press against it.
_UNDER, _PRESSING = 0.1, 0.05
_MAX_ATTENTION_SHARE = 0.8


@dataclass
class _Blend:
    """A linear model, averaged with any trees, then drawn towards attention alone."""

    linear: MonotoneLogistic
    trees: Any = None
    attention: MonotoneLogistic | None = None

    def log_odds(self, X: Array) -> Array:
        log_odds = self.linear.decision_function(X)
        if self.trees is not None:
            log_odds += logit(np.clip(positive_scores(self.trees, X), 1e-15, 1 - 1e-15))
            log_odds /= 2
        if self.attention is not None:
            explained = self.attention.explained_ / max(self.linear.explained_, 1e-9)
            share = np.clip(explained, 0, _MAX_ATTENTION_SHARE)
            log_odds += share * (self.attention.decision_function(X[:, [_ATTENTION]]) - log_odds)
        return log_odds


class QueryRouter(ClassifierMixin, BaseEstimator):
    """Send each row of `GraphScores` to a model for its kind of query.

    An lncRNA without links, a disease without links, and both, each get a `MonotoneLogistic`. Two
    linked nodes get the mean log-odds of one more and of `trees`.

    The first three learn from nodes that are hidden whole, which are as well studied as any. They
    can order the nodes without links, but not say how these compare with the rest. So a disease
    without links gets the level to which the linked model extrapolates. And each disease has a
    floor, near its lowest scores: linked lncRNAs lie above it, and all others below.

    Parameters
    ----------
    trees : classifier
        For pairs of linked nodes.
    penalties : four floats
        The linear models' penalties: for linked nodes, a new lncRNA, a new disease, and both. The
        fewer independent examples a kind has, the larger.
    forecast : bool
        Whether the rows of two linked nodes look from one year to the next. Their model then
        gives ``attention`` alone the share of the log-odds (up to 0.8) that it explains of the
        deviance. Whatever else fits past years is a poor guide to the next.
    """

    def __init__(
        self, trees: Any, penalties: Sequence[float] = (1, 3, 10, 500), forecast: bool = False
    ) -> None:
        self.trees = trees
        self.penalties = penalties
        self.forecast = forecast

    def fit(self, X: Array, y: Array) -> Self:
        """Fit the model of each kind on its rows."""
        kinds, self.models_, self.offsets_ = _kinds(X), [], np.zeros(4)
        for kind, penalty in enumerate(self.penalties):
            rows = kinds == kind
            if len(np.unique(y[rows])) < 2:  # this kind was not held out, or the data is tiny
                rows = np.ones(len(y), dtype=bool)
            features, labels = X[rows], y[rows]
            model = _Blend(MonotoneLogistic(penalty).fit(features, labels))
            self.models_.append(model)
            if kind == _LINKED:
                model.trees = clone(self.trees).fit(features, labels)
                if self.forecast:
                    attention = features[:, [_ATTENTION]]
                    model.attention = MonotoneLogistic(penalty).fit(attention, labels)
                log_odds = model.log_odds(features)
                self.floor_ = _lower_edge(features[:, _DISEASE_DEGREE], log_odds)
            elif kind == _NEW_DISEASE:
                gaps = self.models_[_LINKED].log_odds(features) - model.log_odds(features)
                self.offsets_[kind] = gaps.mean()
            else:
                gaps = self._floor(features) - model.log_odds(features)
                self.offsets_[kind] = np.quantile(gaps, _PRESSING)
        self.classes_ = np.array([0, 1])
        return self

    def predict_proba(self, X: Array) -> Array:
        """Score rows."""
        kinds, log_odds = _kinds(X), np.empty(len(X))
        for kind in np.flatnonzero(np.bincount(kinds)).tolist():
            rows = kinds == kind
            own = X if rows.all() else X.T.compress(rows, axis=1).T
            log_odds[rows] = self.models_[kind].log_odds(own) + self.offsets_[kind]
        # A smooth maximum or minimum with the floor, which keeps the order on either side of it.
        sign = 1 - 2 * X[:, _UNLINKED]
        log_odds = sign * np.logaddexp(sign * log_odds, sign * self._floor(X))
        return np.column_stack([expit(-log_odds), expit(log_odds)])

    def _floor(self, X: Array) -> Array:
        slope, intercept = self.floor_
        return slope * X[:, _DISEASE_DEGREE].astype(float) + intercept


def _kinds(X: Array) -> Array:
    return (X[:, _UNLINKED] + 2 * X[:, _UNLINKED + 1]).astype(int)


def _lower_edge(x: Array, y: Array) -> tuple[float, float]:
    """Return the slope and intercept of a line that does not fall, and has few points under it."""
    slope = max(float((x - x.mean()) @ y / max(len(x) * x.var(), 1e-6)), 0)
    return slope, float(np.quantile(y - slope * x, _UNDER))
