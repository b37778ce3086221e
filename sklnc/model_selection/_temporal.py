"""Splits that go forward in time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import BaseCrossValidator
from sklearn.utils import check_random_state

from sklnc._utils import Seed
from sklnc.graph import check_labelled, first_years, is_past
from sklnc.model_selection._kfold import Splits, split_unknown


class TemporalSplit(BaseCrossValidator):
    """Train on the links reported up to a year, and test on those first reported later.

    Only nodes with a link by that year take part: the others are in the table only because of
    the future. Links without a date are in neither set. The unknown pairs are shared out as in
    `LinkKFold`. To count later discoveries in real shortlists, use `sklnc.evaluation.backtest`.

    Parameters
    ----------
    evidence : DataFrame
        One row a report, with ``lncrna``, ``disease`` and ``year``, as in `Dataset.evidence`.
    years : int or sequence of int
        The last training year of each split.
    negatives : float, default=1.0
        Unknown pairs to train on, for each training link.
    random_state : int, RandomState or None, default=None
        Seeds the sample of unknown pairs.

    Attributes
    ----------
    evidence : DataFrame
        As given. A splitter learns nothing.
    years : int or sequence of int
        As given.

    See Also
    --------
    LinkKFold : Holds out links at random.
    sklnc.evaluation.backtest : Counts later discoveries in real shortlists.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> data = make_dataset(30, 20, 100)
    >>> X, y = data.pairs()
    >>> train, test = next(TemporalSplit(data.evidence, 2016, random_state=0).split(X, y))
    >>> trained_on = X.iloc[train[y[train] == 1]].merge(data.evidence)
    >>> int(trained_on.groupby(["lncrna", "disease"])["year"].min().max())
    2016
    """

    def __init__(
        self,
        evidence: pd.DataFrame,
        years: int | Sequence[int],
        *,
        negatives: float = 1.0,
        random_state: Seed = None,
    ) -> None:
        self.evidence = evidence
        self.years = years
        self.negatives = negatives
        self.random_state = random_state

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Splits:
        """Yield the positions of the training rows and of the test rows for each year."""
        pairs, linked = check_labelled(X, y)
        random = check_random_state(self.random_state)
        found = np.full(len(pairs), np.nan)
        links = pd.MultiIndex.from_frame(pairs.take(linked).to_frame().astype(object))
        found[linked] = first_years(self.evidence).reindex(links)
        for year in np.atleast_1d(self.years):
            past = is_past(found, year)
            present = np.isin(pairs.rows, pairs.rows[past]) & np.isin(pairs.cols, pairs.cols[past])
            later = present & (found > year)
            if not later.any():
                raise ValueError(f"A split at {year} needs dated links both up to it and after.")
            train, rest = split_unknown(pairs, past, present & ~linked, self.negatives, random)
            yield np.flatnonzero(train), np.flatnonzero(later | rest)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Count the years."""
        return np.size(self.years)

    def __repr__(self) -> str:
        return f"TemporalSplit(years={self.years}, negatives={self.negatives})"
