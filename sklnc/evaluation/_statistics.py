"""Intervals, tests and effect sizes for paired scores."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from sklnc._utils import Array


def corrected_t(values: ArrayLike, test_to_train: float) -> tuple[float, float]:
    """Return the 95% half-width of the mean over folds, and the p-value against a mean of 0.

    Folds share most of their training rows, so the variance is widened by `test_to_train`
    (Nadeau and Bengio 2003). Both are NaN for fewer than two folds.
    """
    values = np.asarray(values)
    if len(values) < 2:
        return np.nan, np.nan
    error = np.sqrt(values.var(ddof=1) * (1 / len(values) + test_to_train))
    if error == 0:
        return 0.0, float(values.mean() == 0)
    t = stats.t(len(values) - 1)
    return float(t.ppf(0.975) * error), float(2 * t.sf(abs(values.mean()) / error))


def rank_biserial(differences: Array) -> float:
    """Return how far paired differences lean to one sign, by their ranks, from -1 to 1."""
    nonzero = differences[differences != 0]
    if not len(nonzero):
        return 0.0 if len(differences) else np.nan
    ranks = stats.rankdata(np.abs(nonzero))
    return float(ranks @ np.sign(nonzero) / ranks.sum())


def holm(p_values: Array) -> Array:
    """Adjust p-values for their number by Holm's method. NaN stays NaN, and is not counted."""
    order = np.argsort(p_values)[: np.isfinite(p_values).sum()]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)
