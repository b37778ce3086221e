"""Sample weights: their check, and a stand-in for a classifier that takes none."""

from typing import Any

import numpy as np
from sklearn.utils import check_array

from sklnc._utils import Array

# Whole weights are taken as counts, unless that would make more rows than this for each row.
_MAX_MEAN_COUNT = 10


def check_weights(sample_weight: Any, n_rows: int) -> Array:
    """Return one finite weight of at least 0 for each row."""
    weights = check_array(sample_weight, ensure_2d=False, dtype=float, input_name="sample_weight")
    if weights.shape != (n_rows,):
        raise ValueError(
            f"sample_weight needs one weight for each of {n_rows} rows: {weights.shape}."
        )
    if (weights < 0).any():
        raise ValueError("sample_weight must not be negative.")
    if not weights.any():
        raise ValueError("sample_weight is zero for every row.")
    return weights


def rows_by_weight(weights: Array, y: Array) -> Array:
    """Index each row in proportion to its weight: small whole weights exactly, others to a row."""
    if (weights % 1).any() or weights.mean() > _MAX_MEAN_COUNT:
        weights = weights / weights.mean()
    counts = np.diff(np.round(np.cumsum(weights)), prepend=0).astype(int)
    if len(np.unique(y[counts > 0])) < len(np.unique(y)):
        raise ValueError("sample_weight leaves one class less weight than a single row has.")
    return np.repeat(np.arange(len(weights)), counts)
