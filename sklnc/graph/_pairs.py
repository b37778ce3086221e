"""The one gate that `X` and `y` pass, and the indexed pairs that come out of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._utils import SIDES, Array, batches, count, quote


def sort_names(names: Iterable[str]) -> pd.Index:
    """Sort distinct names alphabetically, ignoring case so that retyping one moves nothing."""
    return pd.Index(sorted(sorted(dict.fromkeys(names)), key=str.casefold), dtype=object)


@dataclass(frozen=True)
class Pairs:
    """Pairs of names, as positions in the sorted names of each side, with any sample weights.

    Attributes
    ----------
    lncrnas, diseases : Index
        The sorted names.
    rows, cols : ndarray of int
        Each pair's position in `lncrnas`, and in `diseases`.
    weights : ndarray or None
        Each pair's sample weight.

    See Also
    --------
    check_pairs : Makes them from `X`.
    Graph.locate : Finds them in a graph.

    Examples
    --------
    >>> pairs = check_pairs([("LNC-B", "rot"), ("LNC-A", "rot")])
    >>> pairs
    Pairs(2 pairs of 2 lncRNAs and 1 disease)
    >>> pairs.lncrnas.tolist(), pairs.rows.tolist()
    (['LNC-A', 'LNC-B'], [1, 0])
    """

    lncrnas: pd.Index
    diseases: pd.Index
    rows: Array
    cols: Array
    weights: Array | None = None

    def __len__(self) -> int:
        return len(self.rows)

    def keys(self) -> Array:
        """Give each pair a number, the same for duplicates and in the order of the names."""
        return self.rows.astype(np.int64) * len(self.diseases) + self.cols

    def take(self, index: Array | slice) -> Self:
        """Select some of the pairs."""
        weights = None if self.weights is None else self.weights[index]
        return replace(self, rows=self.rows[index], cols=self.cols[index], weights=weights)

    def distinct(self) -> Array:
        """Index one row of each pair, in an order that does not depend on the rows' order."""
        # With each row's number in its key, a plain sort does it, which is ten times quicker.
        n_bits, packed = len(self).bit_length(), self.keys()
        packed <<= n_bits
        packed |= np.arange(len(self))
        packed.sort()
        return packed[np.diff(packed >> n_bits, prepend=-1) > 0] & (2**n_bits - 1)

    def places(self) -> Array:
        """Give each row the place of its pair among the distinct pairs, in the order of names."""
        if (seen := self._cells()) is None:
            return np.unique(self.keys(), return_inverse=True)[1]
        before, places = np.cumsum(seen, dtype=np.int32), np.empty(len(self), dtype=np.int32)
        for part in batches(len(self)):
            places[part] = before[self.take(part).keys()] - 1
        return places

    def among(self, keys: Array) -> Array:
        """Mark the rows that have one of these `keys`."""
        wanted = pd.Index(keys).unique()
        marks = np.empty(len(self), dtype=bool)
        for part in batches(len(self)):
            marks[part] = wanted.get_indexer(self.take(part).keys()) >= 0
        return marks

    def count_repeats(self) -> int:
        """Count the rows that repeat an earlier pair."""
        seen = self._cells()
        return len(self) - (len(self.distinct()) if seen is None else int(np.count_nonzero(seen)))

    def _cells(self) -> Array | None:
        """Mark the pairs among all possible ones; None if that would take more than sorting."""
        if (n_cells := len(self.lncrnas) * len(self.diseases)) > 5 * len(self):
            return None
        seen = np.zeros(n_cells, dtype=bool)
        for part in batches(len(self)):
            seen[self.take(part).keys()] = True
        return seen

    def to_frame(self) -> pd.DataFrame:
        """Return the pairs as two categorical columns."""
        return pd.DataFrame(
            {
                "lncrna": pd.Categorical.from_codes(self.rows, self.lncrnas, validate=False),
                "disease": pd.Categorical.from_codes(self.cols, self.diseases, validate=False),
            }
        )

    def __repr__(self) -> str:
        return (
            f"Pairs({count(len(self), 'pair(s)')} of {count(len(self.lncrnas), 'lncRNA(s)')} and "
            f"{count(len(self.diseases), 'disease(s)')})"
        )


def index_names(column: pd.Series, what: str) -> tuple[pd.Index, Array]:
    """Return the sorted names in a column, and each row's position among them."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        # Unused categories are left out: they would tell a model the names in the test fold.
        codes, values = column.array.codes, column.array.categories
    else:
        codes, values = pd.factorize(column)
    used = np.zeros(len(values) + 1, dtype=bool)  # the last slot takes missing values, coded -1
    used[codes] = True
    present = np.flatnonzero(used[:-1])
    found = values[present].tolist()
    if set(map(type, found)) != {str}:
        if wrong := [name for name in found if not isinstance(name, str | Integral)]:
            raise ValueError(f"{what} must hold names, but holds {quote(wrong)}.")
        found = list(map(str, found))
    names = sort_names(filter(str.strip, found))
    position = np.full(len(used), -1, dtype=np.int32)
    position[present] = names.get_indexer(pd.Index(found, dtype=object))
    positions = position[codes]
    if (position[used] < 0).any():
        raise ValueError(f"{what} has a blank name in row {np.argmax(positions < 0)} (from 0).")
    return names, positions


def check_pairs(X: Any) -> Pairs:
    """Validate pairs of names and index them.

    Parameters
    ----------
    X : DataFrame, array or list of tuples of shape (n_pairs, 2)
        The lncRNA, then the disease. Columns that carry those two names may come in any order.

    Returns
    -------
    Pairs

    Raises
    ------
    ValueError
        If `X` is empty, has other than two columns, or has a blank name.
    """
    if sparse.issparse(X):
        raise ValueError("X must hold pairs of names; sparse input is not supported.")
    table = X if isinstance(X, pd.DataFrame) else np.asarray(X, dtype=object)
    if table.ndim and not len(table):
        raise ValueError("X has no rows.")
    if table.ndim != 2 or table.shape[1] != 2:
        got = f"columns {quote(X.columns)}" if table is X and hasattr(X, "columns") else table.shape
        raise ValueError(f"X must have two columns, lncRNA then disease; got {got}.")
    frame = table if isinstance(table, pd.DataFrame) else pd.DataFrame(table, dtype=object)
    swapped = tuple(str(column).casefold() for column in frame.columns) == SIDES[::-1]
    lncrnas, rows = index_names(frame.iloc[:, int(swapped)], "The lncRNA column")
    diseases, cols = index_names(frame.iloc[:, int(not swapped)], "The disease column")
    return Pairs(lncrnas, diseases, rows, cols)


def check_labelled(X: Any, y: Any) -> tuple[Pairs, Array]:
    """Validate pairs and their 0/1 labels.

    Returns
    -------
    pairs : Pairs
    linked : ndarray of bool

    Raises
    ------
    ValueError
        As `check_pairs`, and if a label is not 0 or 1, a pair has both, or no label is 1.
    """
    pairs = check_pairs(X)
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    labels = np.asarray(y)
    if labels.shape not in ((len(pairs),), (len(pairs), 1)):
        raise ValueError(f"y must have one label for each of {len(pairs)} pairs: {labels.shape}.")
    labels = labels.ravel()
    if pd.isna(labels).any():
        raise ValueError("y must hold 1 (known link) or 0 (unknown), but has a missing label.")
    linked = labels == 1
    if (wrong := ~linked & (labels != 0)).any():
        found = quote(pd.unique(labels[wrong]))
        raise ValueError(f"y must hold the numbers 1 (known link) or 0 (unknown); got {found}.")
    if not linked.any():
        raise ValueError("y has no links: it has one class, and no label is 1.")
    if (conflict := pairs.among(pairs.take(linked).keys()) > linked).any():
        row = int(np.argmax(conflict))
        pair = quote([pairs.lncrnas[pairs.rows[row]], pairs.diseases[pairs.cols[row]]])
        raise ValueError(f"The pair {pair} in row {row} (from 0) is labelled both 0 and 1.")
    return pairs, linked


def is_among(table: pd.DataFrame, links: pd.DataFrame) -> Array:
    """Mark the rows of `table` whose ``lncrna`` and ``disease`` are a row of `links`."""
    if table.empty or links.empty:
        return np.zeros(len(table), dtype=bool)
    pairs, wanted = (check_pairs(frame[list(SIDES)]) for frame in (table, links))
    rows = pairs.lncrnas.get_indexer(wanted.lncrnas)[wanted.rows]
    cols = pairs.diseases.get_indexer(wanted.diseases)[wanted.cols]
    return pairs.among((rows * len(pairs.diseases) + cols)[(rows >= 0) & (cols >= 0)])
