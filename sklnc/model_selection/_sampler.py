"""The sampler of negatives for imbalanced-learn's Pipeline."""

from typing import Any, Self

import numpy as np
import pandas as pd
from imblearn.base import BaseSampler

from sklnc._utils import Array, Seed
from sklnc.graph import check_labelled
from sklnc.model_selection.sampling import link_degrees, sample_rows


class NegativeSampler(BaseSampler):
    """Keep every link, and a sample of the unknown pairs.

    Unlike a general under-sampler it never drops a link, even where links outnumber unknown
    pairs. Repeated rows are kept once. It runs in imbalanced-learn's `Pipeline`, not in
    scikit-learn's.

    Parameters
    ----------
    ratio : float, default=1.0
        Unknown pairs for each link. If there are too few, all are kept.
    match_degrees : bool, default=False
        Draw unknown pairs whose two nodes have about as many links as a link's nodes do, so
        that popularity says little about the label.
    random_state : int, RandomState or None, default=None
        Seeds the draw.

    Attributes
    ----------
    sample_indices_ : ndarray
        The positions of the kept rows.

    See Also
    --------
    sklnc.estimators.PairClassifier : Draws its own negatives.

    Examples
    --------
    >>> X = [("A", "rot"), ("A", "wilt"), ("B", "rot"), ("B", "wilt")]
    >>> sorted(NegativeSampler(random_state=0).fit_resample(X, [1, 0, 0, 0])[1].tolist())
    [0, 1]
    """

    _sampling_type = "bypass"

    def __init__(
        self, ratio: float = 1.0, *, match_degrees: bool = False, random_state: Seed = None
    ) -> None:
        self.ratio = ratio
        self.match_degrees = match_degrees
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Draw the sample."""
        pairs, linked = check_labelled(X, y)
        degrees = link_degrees(pairs, linked) if self.match_degrees else None
        self.sample_indices_ = sample_rows(pairs, linked, self.ratio, self.random_state, degrees)
        self.n_features_in_ = 2
        return self

    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """Return the kept rows of `X` and `y`."""
        return self._fit_resample(X, y)

    def _fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        kept = self.fit(X, y).sample_indices_
        return _take(X, kept), _take(y, kept)


def _take(values: Any, rows: Array) -> Any:
    if isinstance(values, pd.DataFrame | pd.Series):
        return values.iloc[rows]
    return np.asarray(values)[rows]
