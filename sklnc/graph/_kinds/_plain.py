"""Tables about a node, between nodes, and about a pair."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._side_tables import SideTable
from sklnc._utils import Array, Side, batches, quote
from sklnc.graph._hierarchy import Hierarchy, on_cycles
from sklnc.graph._pairs import index_names
from sklnc.graph.linalg import binary_matrix

# The side of each column that is not called by it.
_SIDE_OF = {"child": "disease", "parent": "disease", "gene": "lncrna"}

#: The column that dates the rows of a table. A row without a year counts as always known.
DATE = "known_since"


def undated(table: pd.DataFrame) -> pd.DataFrame:
    """Return a table without its dates, which are no feature."""
    return table.drop(columns=DATE, errors="ignore")


class Kind:
    """A table with its names in the columns that its declaration gives."""

    def __init__(self, declared: SideTable) -> None:
        self.name, self.keys = declared.name, declared.keys

    def check(self, value: Any) -> Any:
        """Return a user's value as a clean table, or raise a `ValueError` that names the cause."""
        return self._distinct_rows(value, self.keys)

    def names(self, table: Any, side: Side) -> list[str]:
        """List the names of one side, as often as they occur."""
        return [name for key in self.keys_of(side) for name in table[key].tolist()]

    def nodes(self, table: Any, side: Side) -> list[str]:
        """List the names that the table makes nodes of, if its declaration says that it does."""
        return self.names(table, side)

    def renamed(self, table: Any, side: Side, spellings: Mapping[str, str]) -> Any:
        """Rename one side, and join what then stands under one name."""
        return table.assign(**{key: table[key].map(spellings) for key in self.keys_of(side)})

    def among(self, table: Any, side: Side, names: Collection[str]) -> Any:
        """Keep what is said of these names."""
        return table[table[self.keys_of(side)].isin(set(names)).all(axis=1)]

    def until(self, table: Any, year: float) -> Any:
        """Keep what was known at the end of `year`. If that is all, return the table itself."""
        is_later = table[DATE] > year if DATE in getattr(table, "columns", ()) else np.array(False)
        return table[~is_later] if is_later.any() else table

    def keys_of(self, side: Side) -> list[str]:
        """List the columns that hold the names of one side."""
        return [key for key in self.keys if _SIDE_OF.get(key, key) == side]

    def _frame(self, value: Any, columns: tuple[str, ...]) -> pd.DataFrame:
        """Return a DataFrame that has these columns, in any case or, if they are all, unnamed."""
        if isinstance(value, Mapping | pd.Series) and not set(columns) <= set(value.keys()):
            value = list(value.items())
        if not isinstance(value, pd.DataFrame | Mapping | list | tuple | np.ndarray):
            raise ValueError(f"{self.name} must be a DataFrame; `read_dataset` reads files.")
        table = pd.DataFrame(value).reset_index(drop=True)
        table = table.rename(columns=lambda c: low if (low := str(c).casefold()) in columns else c)
        if set(columns) <= set(table.columns):
            return table
        if table.shape[1] != len(columns) or set(columns) & set(table.columns):
            raise ValueError(
                f"{self.name} needs the columns {quote(columns, 9)}; got {quote(table)}."
            )
        return table.set_axis(columns, axis=1)

    def _distinct_rows(self, value: Any, columns: tuple[str, ...]) -> pd.DataFrame:
        """Return some columns of text and any dates. Of equal rows, the earliest is kept."""
        given = self._frame(value, columns)
        table = self._texts(given, columns)
        if DATE in given:
            table = table.join(self._numbers(given[[DATE]], table.to_numpy()))
            table = table.sort_values(DATE, na_position="first", kind="stable")
        return table.drop_duplicates(list(columns)).sort_index(ignore_index=True)

    def _texts(self, value: Any, columns: tuple[str, ...]) -> pd.DataFrame:
        table = self._frame(value, columns)
        return pd.DataFrame({column: self._text(table[column]) for column in columns})

    def _text(self, column: Any) -> pd.Series:
        names, positions = index_names(pd.Series(column), self.name)
        return pd.Series(names[positions], dtype=object)

    def _numbers(self, table: pd.DataFrame, labels: Any) -> pd.DataFrame:
        """Return floats with NaN for gaps. `labels` name the rows in a message."""
        table = table.rename(columns=str)
        if not table.shape[1] or not table.columns.is_unique:
            raise ValueError(f"{self.name} needs columns of numbers, each with its own name.")
        numbers = table.apply(pd.to_numeric, errors="coerce").astype(float)
        if len(wrong := np.argwhere(table.notna().to_numpy() & ~np.isfinite(numbers.to_numpy()))):
            i, j = wrong[0]
            raise ValueError(
                f"{self.name} has {table.iat[i, j]!r} under {table.columns[j]!r} for "
                f"{quote(np.ravel(labels[i]))}, which is neither a finite number nor a gap."
            )
        return numbers

    def _once_each(self, names: pd.Index) -> None:
        if len(repeated := names[names.duplicated()].unique()):
            raise ValueError(f"{self.name} names {quote(repeated)} more than once.")


class Names(Kind):
    """About a node: that it is one. A list."""

    def check(self, value: Any) -> list[str]:
        if isinstance(value, str):
            raise ValueError(f"{self.name} must be a list of names, not one string.")
        if isinstance(value, pd.DataFrame):
            value = value[self.keys[0]] if self.keys[0] in value else value.iloc[:, 0]
        return self._text(pd.Series(list(value), dtype=object)).drop_duplicates().tolist()

    def names(self, table: list[str], side: Side) -> list[str]:
        return table if self.keys_of(side) else []

    def renamed(self, table: list[str], side: Side, spellings: Mapping[str, str]) -> list[str]:
        return [spellings[name] for name in table]

    def among(self, table: list[str], side: Side, names: Collection[str]) -> list[str]:
        return sorted(set(table).intersection(names))


class Sequences(Kind):
    """About a node: its sequence. Of several under one name, renaming keeps the longest."""

    def check(self, value: Any) -> pd.DataFrame:
        table = self._distinct_rows(value, (*self.keys, "sequence"))
        if len(repeated := table["lncrna"][table["lncrna"].duplicated()]):
            raise ValueError(f"{self.name} has several sequences for {quote(repeated.unique())}.")
        return table

    def renamed(self, table: pd.DataFrame, side: Side, spellings: Mapping[str, str]) -> Any:
        table = super().renamed(table, side, spellings).assign(length=table["sequence"].str.len())
        return table.sort_values(["length", "sequence"]).drop_duplicates("lncrna", keep="last")


class NodeNumbers(Kind):
    """About a node: any numbers, with gaps, indexed by name. Renaming averages synonyms."""

    def check(self, value: Any) -> pd.DataFrame:
        table = self._indexed(value.to_frame() if isinstance(value, pd.Series) else value)
        self._once_each(table.index)
        numbers = self._numbers(table, table.index)
        numbers.attrs = value.attrs  # which may have the columns' units
        return numbers

    def names(self, table: pd.DataFrame, side: Side) -> list[str]:
        return table.index.tolist() if self.keys_of(side) else []

    def renamed(self, table: pd.DataFrame, side: Side, spellings: Mapping[str, str]) -> Any:
        return _averaged(table.groupby(table.index.map(spellings), sort=False))

    def among(self, table: pd.DataFrame, side: Side, names: Collection[str]) -> Any:
        return table[table.index.isin(names)]

    def align(self, table: pd.DataFrame, names: pd.Index) -> Array:
        """Return the row of each name, with NaN for one that the table lacks."""
        return undated(table).reindex(names).to_numpy(dtype=float)

    def _indexed(self, value: Any) -> pd.DataFrame:
        if not isinstance(value, pd.DataFrame):
            raise ValueError(f"{self.name} must be a DataFrame with names as its index.")
        if isinstance(value.index, pd.RangeIndex) and self._has_names_first(value):
            value = value.set_index(value.columns[0])
        return value.set_axis(pd.Index(self._text(value.index), dtype=object))

    def _has_names_first(self, table: pd.DataFrame) -> bool:
        return bool(table.shape[1]) and not pd.api.types.is_numeric_dtype(table.iloc[:, 0])


class Square(NodeNumbers):
    """Between nodes of one side: a similarity from 0 to 1, with names as index and columns."""

    def check(self, value: Any) -> pd.DataFrame:
        table = self._indexed(value)
        rows, columns = table.index, pd.Index(self._text(table.columns), dtype=object)
        self._once_each(rows)
        self._once_each(columns)
        if len(unmatched := rows.symmetric_difference(columns)):
            raise ValueError(
                f"{self.name} must be square, with the same names on its rows and columns; "
                f"only one of them has {quote(unmatched)}."
            )
        if (numbers := table.to_numpy()).dtype not in (np.float32, np.float64):
            numbers = table.apply(pd.to_numeric, errors="coerce").to_numpy(dtype=np.float64)
        low, high = numbers.min(axis=1), numbers.max(axis=1)
        for faulty, fault in (
            (~np.isfinite(low + high), "NaN, blank or non-numeric values"),
            ((low < 0) | (high > 1 + 1e-6), "values outside 0 to 1"),
        ):
            if faulty.any():
                raise ValueError(f"{self.name} has {fault} for {quote(rows[faulty])}.")
        numbers = numbers[:, columns.get_indexer(rows)]  # also the one copy
        if not numbers.diagonal().any() and 2 * np.count_nonzero(numbers) >= numbers.size > 1:
            raise ValueError(
                f"{self.name} is 0 from each name to itself, so it seems to hold distances. Give 1 "
                "minus the distance or, if these are similarities, put 1 on the diagonal."
            )
        return pd.DataFrame(numbers, rows, rows, copy=False)

    def names(self, table: pd.DataFrame, side: Side) -> list[str]:
        return [*table.index, *table.columns] if self.keys_of(side) else []

    def renamed(self, table: pd.DataFrame, side: Side, spellings: Mapping[str, str]) -> Any:
        if table.index.map(spellings).is_unique or table.isna().any(axis=None):
            return table.rename(index=spellings, columns=spellings)
        self._once_each(table.index)
        return super().renamed(super().renamed(table, side, spellings).T, side, spellings).T

    def among(self, table: pd.DataFrame, side: Side, names: Collection[str]) -> Any:
        return table if (kept := table.index.isin(names)).all() else table.loc[kept, kept]

    def align(self, table: pd.DataFrame, names: pd.Index) -> Array:
        """Return the matrix of these names. One that the table lacks is like itself alone."""
        places, numbers = table.index.get_indexer(names), table.to_numpy()
        matrix = np.empty((len(names),) * 2, dtype=np.float32)
        for part in batches(len(names), 256):
            matrix[part] = numbers[places[part]][:, places]
        matrix[places < 0] = matrix[:, places < 0] = 0
        np.fill_diagonal(matrix, 1)
        return matrix

    def _has_names_first(self, table: pd.DataFrame) -> bool:
        return table.shape[1] == len(table) + 1


class Edges(Kind):
    """Between nodes: a list of pairs."""

    def align(self, table: pd.DataFrame, **names: pd.Index) -> sparse.csr_array:
        """Mark the pairs in a matrix whose rows and columns are the `names` of the two keys."""
        rows, cols = (own.get_indexer(table[key]) for key, own in names.items())
        return binary_matrix(rows, cols, tuple(map(len, names.values())))


class Tree(Edges):
    """Between diseases: each child's parents."""

    def renamed(self, table: pd.DataFrame, side: Side, spellings: Mapping[str, str]) -> Any:
        # A typed cycle is refused. One that comes of joining synonyms only loses its edges.
        typed = {name.casefold(): name for name in reversed(self.names(table, side))}
        Hierarchy(table.map(lambda name: typed[name.casefold()]))
        edges = super().renamed(table, side, spellings)
        return edges[~on_cycles(edges)]


class PairNumbers(Kind):
    """About a pair: any numbers, with gaps. Renaming averages synonyms."""

    def check(self, value: Any) -> pd.DataFrame:
        table = self._frame(value, self.keys)
        pairs = self._texts(table, self.keys)
        table = pairs.join(self._numbers(table.drop(columns=list(self.keys)), pairs.to_numpy()))
        table = table.drop_duplicates(ignore_index=True)
        self._once_each(pd.MultiIndex.from_frame(table[list(self.keys)]))
        return table

    def renamed(self, table: pd.DataFrame, side: Side, spellings: Mapping[str, str]) -> Any:
        table = super().renamed(table, side, spellings)
        return _averaged(table.groupby(list(self.keys), sort=False)).reset_index()

    def align(self, table: pd.DataFrame, lncrnas: pd.Index, diseases: pd.Index) -> "PairValues":
        """Return a function from the positions of pairs among these names to their numbers."""
        rows, cols = (
            n.get_indexer(table[k]) for n, k in zip((lncrnas, diseases), self.keys, strict=True)
        )
        found = (rows >= 0) & (cols >= 0)
        values = undated(table).drop(columns=list(self.keys)).to_numpy(dtype=float)
        return PairValues(rows[found] * len(diseases) + cols[found], values[found], len(diseases))


class PairValues:
    """Looks up the numbers of pairs by their rows and columns; NaN for a pair without any."""

    def __init__(self, cells: Array, values: Array, n_diseases: int) -> None:
        self._cells, self._n_diseases = pd.Index(cells), n_diseases
        self._values = np.vstack([values, np.full(values.shape[1], np.nan)])

    def __call__(self, rows: Array, cols: Array) -> Array:
        """Return one row of numbers for each pair."""
        return self._values[
            self._cells.get_indexer(rows.astype(np.int64) * self._n_diseases + cols)
        ]


def _averaged(groups: Any) -> pd.DataFrame:
    """Average each group of rows. A mean is known only once all its rows are."""
    means = groups.mean()
    return means.assign(**{DATE: groups[DATE].max()}) if DATE in means else means
