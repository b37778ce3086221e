"""Everything about the nodes that does not depend on the labels."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from sklnc._utils import Side, quote
from sklnc.graph._hierarchy import Hierarchy
from sklnc.graph._pairs import index_names, sort_names


def _text(column: pd.Series, what: str) -> pd.Series:
    names, positions = index_names(column, what)
    return pd.Series(names[positions], dtype=object)


def _names(value: Any, what: str, column: str) -> list[str]:
    if isinstance(value, str):
        raise ValueError(f"{what} must be a list of names, not one string.")
    if isinstance(value, pd.DataFrame):
        value = value[column] if column in value else value.iloc[:, 0]
    return _text(pd.Series(list(value), dtype=object), what).drop_duplicates().tolist()


def _table(value: Any, what: str, *columns: str) -> pd.DataFrame:
    if isinstance(value, Mapping | pd.Series) and not set(columns) <= set(value.keys()):
        value = list(value.items())
    if not isinstance(value, pd.DataFrame | Mapping | list | tuple | np.ndarray):
        raise ValueError(f"{what} must be a DataFrame; `read_dataset` reads files.")
    table = pd.DataFrame(value) if len(value) else pd.DataFrame(columns=columns)
    table = table.rename(columns=lambda column: str(column).casefold())
    if not set(columns) <= set(table.columns):
        if table.shape[1] != 2 or set(columns) & set(table.columns):
            raise ValueError(f"{what} needs the columns {quote(columns)}; got {quote(table)}.")
        table = table.set_axis(columns, axis=1)
    table = pd.DataFrame({column: _text(table[column], what) for column in columns})
    return table.drop_duplicates(ignore_index=True)


def _sequences(value: Any, what: str) -> pd.DataFrame:
    table = _table(value, what, "lncrna", "sequence")
    if len(repeated := table["lncrna"][table["lncrna"].duplicated()]):
        raise ValueError(f"{what} has several sequences for {quote(repeated.unique())}.")
    return table


def _similarity(value: Any, what: str) -> pd.DataFrame:
    if not isinstance(value, pd.DataFrame):
        raise ValueError(f"{what} must be a DataFrame with names as its index and its columns.")
    if isinstance(value.index, pd.RangeIndex) and value.shape[1] == len(value) + 1:
        value = value.set_index(value.columns[0])
    rows, columns = (pd.Index(_text(pd.Series(axis), what)) for axis in value.axes)
    if len(repeated := rows[rows.duplicated()].union(columns[columns.duplicated()])):
        raise ValueError(f"{what} names {quote(repeated)} more than once.")
    if len(unmatched := rows.symmetric_difference(columns)):
        raise ValueError(
            f"{what} must be square, with the same names on its rows and columns; "
            f"only one of them has {quote(unmatched)}."
        )
    numbers = value.apply(pd.to_numeric, errors="coerce").to_numpy(dtype=np.float64)
    matrix = pd.DataFrame(numbers, rows, columns)[rows]
    for faulty, fault in (
        (~np.isfinite(matrix), "NaN, blank or non-numeric values"),
        ((matrix < 0) | (matrix > 1 + 1e-6), "values outside 0 to 1"),
    ):
        if faulty.any(axis=None):
            raise ValueError(f"{what} has {fault} for {quote(rows[faulty.any(axis=1)])}.")
    if not matrix.to_numpy().diagonal().any() and 2 * (numbers > 0).sum() >= numbers.size > 1:
        raise ValueError(
            f"{what} is 0 from each name to itself, so it seems to hold distances. Give 1 minus "
            "the distance or, if these are similarities, put 1 on the diagonal."
        )
    return matrix


class _Table:
    """A read-only attribute that hands out copies, since every clone shares one SideInfo."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, side_info: Any, owner: type | None = None) -> Any:
        if side_info is None:
            return self
        table = side_info._tables.get(self.name)
        return None if table is None else table.copy()


class SideInfo:
    """Immutable knowledge about lncRNAs and diseases that does not depend on the labels.

    Never pass a similarity that was computed from the links, such as a published lncRNA
    functional similarity: it would carry test labels into every model.

    Parameters
    ----------
    lncrnas, diseases : list of str, optional
        Names that are nodes even if they have no link.
    disease_hierarchy : DataFrame, optional
        Columns ``child`` and ``parent``. Terms that are named nowhere else connect the
        diseases, but are not nodes.
    disease_similarity, lncrna_similarity : DataFrame, optional
        Square, from 0 to 1, with the names as index and columns.
    lncrna_sequences : DataFrame or dict, optional
        Columns ``lncrna`` and ``sequence``.
    lncrna_mirna : DataFrame, optional
        Columns ``lncrna`` and ``mirna``.
    mirna_disease : DataFrame, optional
        Columns ``mirna`` and ``disease``.

    Examples
    --------
    >>> SideInfo(diseases=["sprout blight"], disease_hierarchy=[("sprout blight", "blight")])
    SideInfo(diseases: 1, disease_hierarchy: 1)
    """

    lncrnas = _Table()
    diseases = _Table()
    disease_hierarchy = _Table()
    disease_similarity = _Table()
    lncrna_similarity = _Table()
    lncrna_sequences = _Table()
    lncrna_mirna = _Table()
    mirna_disease = _Table()

    _tables: dict[str, Any]

    def __init__(
        self,
        lncrnas: Any = None,
        diseases: Any = None,
        disease_hierarchy: Any = None,
        disease_similarity: Any = None,
        lncrna_similarity: Any = None,
        lncrna_sequences: Any = None,
        lncrna_mirna: Any = None,
        mirna_disease: Any = None,
    ) -> None:
        given: dict[str, tuple[Any, ...]] = {
            "lncrnas": (lncrnas, _names, "lncrna"),
            "diseases": (diseases, _names, "disease"),
            "disease_hierarchy": (disease_hierarchy, _table, "child", "parent"),
            "disease_similarity": (disease_similarity, _similarity),
            "lncrna_similarity": (lncrna_similarity, _similarity),
            "lncrna_sequences": (lncrna_sequences, _sequences),
            "lncrna_mirna": (lncrna_mirna, _table, "lncrna", "mirna"),
            "mirna_disease": (mirna_disease, _table, "mirna", "disease"),
        }
        self.__dict__["_tables"] = {
            name: check(value, name, *columns)
            for name, (value, check, *columns) in given.items()
            if value is not None and len(value)
        }
        self.hierarchy  # noqa: B018  (refuses a cycle now, not in the middle of a fit)

    @cached_property
    def hierarchy(self) -> Hierarchy | None:
        """The disease hierarchy as a graph, if there is one."""
        return Hierarchy(self.disease_hierarchy) if self.has("disease_hierarchy") else None

    @cached_property
    def mirnas(self) -> pd.Index:
        """The sorted names of the miRNAs."""
        tables = [self._tables.get(name) for name in ("lncrna_mirna", "mirna_disease")]
        return sort_names(name for t in tables if t is not None for name in t["mirna"].unique())

    def has(self, table: str) -> bool:
        """Tell whether the table of this name was given."""
        return table in self._tables

    def names(self, side: Side, *, via_mirnas: bool = True) -> pd.Index:
        """Return the sorted names of one side, with or without those only in a miRNA table."""
        names = list(self._tables.get(f"{side}s", []))
        if self.has(f"{side}_similarity"):
            names += self._tables[f"{side}_similarity"].index.tolist()
        tables = ["lncrna_sequences", *(["lncrna_mirna", "mirna_disease"] if via_mirnas else [])]
        for table in tables:
            if side in self._tables.get(table, ()):
                names += self._tables[table][side].unique().tolist()
        return sort_names(names)

    def replace(self, **tables: Any) -> "SideInfo":
        """Return a copy with some tables replaced, or removed by passing None."""
        return SideInfo(**(self._tables | tables))

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("SideInfo is immutable; use `replace` for a changed copy.")

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {"_tables": self._tables}

    def __repr__(self) -> str:
        sizes = ", ".join(f"{name}: {len(table)}" for name, table in self._tables.items())
        return f"SideInfo({sizes})"
