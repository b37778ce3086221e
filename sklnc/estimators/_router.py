"""GraphBoost's default classifier: one model for each kind of query."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import expit, logit, logsumexp
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from sklnc._utils import Array
from sklnc.estimators._logistic import MonotoneLogistic
from sklnc.metrics import positive_scores

# The leading columns of GraphScores.
_NEW, _UNLINKED, _ATTENTION = 0, 2, 4
# Kinds 1 to 3 are a new lncRNA, a new disease, and both.
_KNOWN, _BOTH, _FORECAST = 0, 3, 4
# The say that the model for new nodes has on a pair with one known node without links.
_COLD_SHARE = 0.4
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

    A new lncRNA, a new disease, and both, each get a `MonotoneLogistic`. Two known nodes get the
    mean log-odds of one more and of `trees`. A known node without links may be either rarely
    linked or merely unstudied, so for its pairs the model for new nodes has a say too.

    Parameters
    ----------
    trees : classifier
        For pairs of known nodes.
    penalties : four floats
        The linear models' penalties: for known nodes, a new lncRNA, a new disease, and both. The
        fewer independent examples a kind has, the larger.
    forecast : bool
        Whether the rows of two linked nodes look from one year to the next. They then get their
        own model, which gives ``attention`` alone the share of the log-odds (up to 0.8) that it
        explains of the deviance. Whatever else fits past years is a poor guide to the next.
    """

    def __init__(
        self, trees: Any, penalties: Sequence[float] = (1, 3, 10, 500), forecast: bool = False
    ) -> None:
        self.trees = trees
        self.penalties = penalties
        self.forecast = forecast

    def fit(self, X: Array, y: Array) -> Self:
        """Fit the model of each kind on its rows."""
        kinds, self.models_ = self._kinds(X), []
        for kind in range(4 + self.forecast):
            rows = kinds == kind
            if len(np.unique(y[rows])) < 2:  # this kind was not held out, or the data is tiny
                rows = np.ones(len(y), dtype=bool)
            features, labels, penalty = X[rows], y[rows], self.penalties[kind % 4]
            model = _Blend(MonotoneLogistic(penalty).fit(features, labels))
            if kind in (_KNOWN, _FORECAST):
                model.trees = clone(self.trees).fit(features, labels)
            if kind == _FORECAST:
                model.attention = MonotoneLogistic(penalty).fit(features[:, [_ATTENTION]], labels)
            self.models_.append(model)
        # How much likelier a link is for a known node without links than for a new node.
        self.offsets_ = np.zeros(4)
        for kind, rows in self._unlinked(X, kinds):
            known, new = (self.models_[k].log_odds(X[rows]) for k in (_KNOWN, kind))
            self.offsets_[kind] = logsumexp(known) - logsumexp(new)
        self.classes_ = np.array([0, 1])
        return self

    def predict_proba(self, X: Array) -> Array:
        """Score rows."""
        kinds, log_odds = self._kinds(X), np.empty(len(X))
        for kind in np.flatnonzero(np.bincount(kinds)).tolist():
            rows = kinds == kind
            own = X if rows.all() else X.T.compress(rows, axis=1).T
            log_odds[rows] = self.models_[kind].log_odds(own)
        for kind, rows in self._unlinked(X, kinds):
            as_new = self.models_[kind].log_odds(X[rows]) + self.offsets_[kind]
            log_odds[rows] += (1 if kind == _BOTH else _COLD_SHARE) * (as_new - log_odds[rows])
        return np.column_stack([expit(-log_odds), expit(log_odds)])

    def _kinds(self, X: Array) -> Array:
        return np.where(self.forecast & (_flags(X, _UNLINKED) == 0), _FORECAST, _flags(X, _NEW))

    def _unlinked(self, X: Array, kinds: Array) -> Iterator[tuple[int, Array]]:
        """Group the rows of known nodes without links by the kind of new node they resemble."""
        resembles = _flags(X, _UNLINKED) * (kinds == _KNOWN)
        return ((kind, rows) for kind in (1, 2, 3) if (rows := resembles == kind).any())


def _flags(X: Array, column: int) -> Array:
    """Read the lncRNA's flag and the disease's as one number from 0 to 3."""
    return (X[:, column] + 2 * X[:, column + 1]).astype(int)
