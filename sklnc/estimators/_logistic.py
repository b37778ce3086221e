"""GraphBoost's linear model."""

from typing import Self

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import nnls
from scipy.special import expit

from sklnc._utils import Array, batches
from sklnc.graph.linalg import reciprocal

_MAX_STEPS = 50
_ROUNDING = 1e-5
_ROWS_IN_CACHE = 1024
# The solver needs a bound for every weight. On standardised columns this one is never reached.
_LOWEST_FREE_WEIGHT = -30.0


class MonotoneLogistic:
    """Class-balanced logistic regression whose weights are at least 0.

    A data set has few nodes, so a model for new nodes has few independent examples. Free trees
    memorise those; this model can only decide how far to trust each score.

    Attributes
    ----------
    explained_ : float
        The share of the training deviance that the model explains.
    """

    def __init__(self, penalty: float) -> None:
        self.penalty = penalty

    def fit(
        self, X: Array, y: Array, free: Array | bool = False, weights: Array | None = None
    ) -> Self:
        """Take Newton steps, each a bounded least-squares problem. `free` columns have no sign."""
        # Scaled up, mere rounding error would get a weight that swamps the rest on new rows.
        low, high = X.min(axis=0), X.max(axis=0)
        varies = high - low > _ROUNDING * np.maximum(high, -low)
        Z = np.ones((len(X), varies.sum() + 1))
        standard = Z[:, :-1]
        standard[:] = X[:, varies]
        mean = standard.mean(axis=0)
        standard -= mean
        scale = reciprocal(np.sqrt(np.einsum("ij,ij->j", standard, standard) / len(X)))
        standard *= scale
        weights = np.ones(len(y)) if weights is None else weights / weights.mean()
        n_links, n_unknown = (weights[y == label].sum() or 0.5 for label in (1, 0))
        weights = weights * np.where(y == 1, 0.5 / n_links, 0.5 / n_unknown)
        ridge = np.r_[np.full(len(mean), self.penalty / n_links), 0] + 1e-8
        is_free = np.r_[np.broadcast_to(free, varies.shape)[varies], True]  # last, the intercept
        lowest = np.where(is_free, _LOWEST_FREE_WEIGHT, 0.0)

        theta = np.zeros(Z.shape[1])
        for _ in range(_MAX_STEPS):
            scores = expit(Z @ theta)
            gradient = (weights * (scores - y)) @ Z + ridge * theta
            roots = np.sqrt(weights * np.maximum(scores * (1 - scores), 1e-4))[:, None]
            blocks = (Z[part] * roots[part] for part in batches(len(Z), _ROWS_IN_CACHE))
            factor = cholesky(sum(block.T @ block for block in blocks) + np.diag(ridge))
            target = factor @ (theta - lowest) - solve_triangular(factor, gradient, trans="T")
            step = nnls(factor, target, maxiter=100 * len(theta))[0] + lowest - theta
            theta += step / max(1, np.abs(step).max() / 2)
            if -gradient @ step < 1e-4:
                break

        margins = Z @ theta
        self.explained_ = 1 - weights @ (np.logaddexp(0, margins) - y * margins) / np.log(2)
        self.coef_ = np.zeros(X.shape[1])
        self.coef_[varies] = theta[:-1] * scale
        # Undo the balancing, so that the scores compare with those of the trees.
        self.intercept_ = theta[-1] - mean @ self.coef_[varies] + np.log(n_links / n_unknown)
        return self

    def decision_function(self, X: Array) -> Array:
        """Return the log-odds. Summing column by column makes equal rows tie exactly."""
        log_odds = np.full(len(X), self.intercept_)
        for column in np.flatnonzero(self.coef_):
            log_odds += self.coef_[column] * X[:, column]
        return log_odds
