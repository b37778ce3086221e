"""GraphBoost's default classifier: one model for each kind of query."""

from typing import Any, Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from sklnc._utils import Array
from sklnc.graph.linalg import reciprocal


class MonotoneLogistic(ClassifierMixin, BaseEstimator):
    """Logistic regression whose weights are at least 0, on standardised features.

    A data set has few nodes, so a model for new nodes has few independent examples. Free trees
    memorise those; this model can only decide how far to trust each score.
    """

    def __init__(self, penalty: float = 10.0) -> None:
        self.penalty = penalty

    def fit(self, X: Array, y: Array) -> Self:
        """Minimise the class-balanced log loss."""
        varies = np.ptp(X, axis=0) > 0
        Z = X[:, varies].astype(np.float64)
        mean, scale = Z.mean(axis=0), reciprocal(Z.std(axis=0))
        Z = (Z - mean) * scale
        n_links, n_unknown = max(y.sum(), 0.5), max(len(y) - y.sum(), 0.5)
        weights = np.where(y == 1, 0.5 / n_links, 0.5 / n_unknown)
        ridge = self.penalty / n_links

        def loss(theta: Array) -> tuple[float, Array]:
            margins = Z @ theta[1:] + theta[0]
            softplus = np.maximum(margins, 0) + np.log1p(np.exp(-np.abs(margins)))
            errors = weights * (np.exp(margins - softplus) - y)
            value = weights @ (softplus - y * margins) + ridge / 2 * theta[1:] @ theta[1:]
            return value, np.r_[errors.sum(), errors @ Z + ridge * theta[1:]]

        bounds = [(-30, 30)] + [(0, np.inf)] * Z.shape[1]
        start = np.zeros(len(bounds))
        theta = minimize(loss, start, jac=True, bounds=bounds, method="L-BFGS-B", tol=1e-5).x
        self.coef_ = np.zeros(X.shape[1])
        self.coef_[varies] = theta[1:] * scale
        # Undo the balancing, so that scores compare with those of the model for known nodes.
        self.intercept_ = theta[0] - mean @ self.coef_[varies] + np.log(n_links / n_unknown)
        self.classes_ = np.array([0, 1])
        return self

    def predict_proba(self, X: Array) -> Array:
        """Score rows."""
        scores = expit(np.einsum("ij,j->i", np.ascontiguousarray(X), self.coef_) + self.intercept_)
        return np.column_stack([1 - scores, scores])


class QueryRouter(ClassifierMixin, BaseEstimator):
    """Send each row of `GraphScores` to a model for its kind of query.

    Rows whose two nodes were both in training get the mean log-odds of `trees` and `linear`.
    A new lncRNA, a new disease, and both, each get a `linear` of their own.
    """

    def __init__(self, trees: Any, linear: Any) -> None:
        self.trees = trees
        self.linear = linear

    def fit(self, X: Array, y: Array) -> Self:
        """Fit the models of each kind on its rows."""
        kinds = _kinds(X)
        self.models_ = []
        for kind in range(4):
            rows = kinds == kind
            if len(np.unique(y[rows])) < 2:  # this kind was not held out, or the data is tiny
                rows = np.ones(len(y), dtype=bool)
            models = [self.linear] if kind else [self.trees, self.linear]
            self.models_.append([clone(model).fit(X[rows], y[rows]) for model in models])
        self.classes_ = np.array([0, 1])
        return self

    def predict_proba(self, X: Array) -> Array:
        """Score rows."""
        kinds, scores = _kinds(X), np.empty(len(X))
        for kind in np.flatnonzero(np.bincount(kinds)):
            rows = kinds == kind
            part = X if rows.all() else X[rows]
            votes = [model.predict_proba(part)[:, 1] for model in self.models_[kind]]
            scores[rows] = expit(logit(np.clip(votes, 1e-15, 1 - 1e-15)).mean(axis=0))
        return np.column_stack([1 - scores, scores])


def _kinds(X: Array) -> Array:
    """Read the flags for a new lncRNA and a new disease as a number from 0 to 3."""
    return (X[:, 0] + 2 * X[:, 1]).astype(int)
