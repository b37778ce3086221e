"""From matrices in memory, with or without names, to links and named tables."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._limits import check_limit
from sklnc._side_tables import SIDE_TABLES
from sklnc._utils import SIDES, quote
from sklnc.graph import index_names


def name_matrices(
    matrix: Any,
    lncrnas: Iterable[Any] | None,
    diseases: Iterable[Any] | None,
    tables: Mapping[str, Any],
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Return the links of a matrix, and `tables` and the nodes as `SideInfo` takes them."""
    cells = _binary(matrix, "The matrix")
    names: dict[str, pd.Index] = {
        side: _axis(side, size, given, own)
        for side, size, given, own in zip(
            SIDES, cells.shape, (lncrnas, diseases), _own_names(matrix), strict=True
        )
    }
    named = {f"{side}s": names[side] for side in SIDES}
    for name, table in tables.items():
        is_matrix = name in SIDE_TABLES and table is not None
        named[name] = _named(name, table, names) if is_matrix else table
    return _marked(cells, {side: names[side] for side in SIDES}), named


def _named(name: str, table: Any, names: dict[str, pd.Index]) -> Any:
    """Name a side table's nameless axes by the nodes. A table of any other form stays as it is."""
    kind, keys = SIDE_TABLES[name].kind, SIDE_TABLES[name].keys
    if kind not in ("Square", "NodeNumbers", "Edges") or keys == ("gene",):
        return table
    if not _holds_numbers(table):
        return table
    own = _own_names(table)
    if kind == "Edges":
        cells = _binary(table, name)
        if own[keys.index("mirna")] is None:  # the first such table says how many there are
            names.setdefault("mirna", _numbered("mirna", cells.shape[keys.index("mirna")]))
        axes = zip(keys, cells.shape, own, strict=True)
        return _marked(cells, {key: _aligned(name, key, n, o, names) for key, n, o in axes})
    frame = pd.DataFrame(table.toarray() if sparse.issparse(table) else table)
    if kind == "Square":  # the names along one edge serve both
        rows, columns = (_first_given(*ends) for ends in (own, own[::-1]))
        frame = frame.set_axis(_aligned(name, keys[0], frame.shape[1], columns, names), axis=1)
        own = rows, columns
    return frame.set_axis(_aligned(name, keys[0], len(frame), own[0], names))


def _aligned(
    table: str, key: str, size: int, own: pd.Index | None, names: Mapping[str, pd.Index]
) -> pd.Index:
    if own is None and size != len(names[key]):
        raise ValueError(
            f"{table} has {size:,} nameless rows or columns for {len(names[key]):,} {key} nodes. "
            "Is it the wrong way round?"
        )
    if own is not None and key != "mirna" and not own.astype(str).isin(names[key]).any():
        raise ValueError(
            f"{table} shares no {key} name with the matrix. It has {quote(own[:3])}; the matrix "
            f"has {quote(names[key][:3])}."
        )
    return _first_given(own, names.get(key))


def _axis(side: str, size: int, given: Iterable[Any] | None, own: pd.Index | None) -> pd.Index:
    """Name the rows or the columns of the links."""
    check_limit("The matrix", size, "lncRNAs" if side == "lncrna" else "diseases")
    if (typed := _first_given(given, own)) is None:
        return _numbered(side, size)
    if isinstance(typed, pd.DataFrame | np.ndarray):  # such as a column that was read from a file
        typed = np.ravel(typed)
    distinct, places = index_names(pd.Series(list(typed), dtype=object), f"{side}s")
    if len(names := distinct[places]) != size:
        raise ValueError(
            f"{side}s has {len(names):,} names, but the matrix has {size:,} "
            f"{'rows' if side == 'lncrna' else 'columns'}. Is it the wrong way round?"
        )
    if len(distinct) < size:
        raise ValueError(f"{side}s has {quote(names[names.duplicated()].unique())} more than once.")
    if own is not None and names.isin(own).all() and not names.equals(own):
        raise ValueError(f"{side}s has the matrix's own names in another order. Give only one.")
    return names


def _binary(matrix: Any, what: str) -> sparse.coo_array:
    if not sparse.issparse(matrix):
        try:
            matrix = np.asarray(matrix, dtype=np.float32)
        except (TypeError, ValueError) as error:
            advice = "Names belong in a DataFrame's index, and gaps are 0"
            raise ValueError(f"{what} must hold only 0 and 1: {error}. {advice}.") from None
    if matrix.ndim != 2:
        raise ValueError(f"{what} must have rows and columns; its shape is {matrix.shape}.")
    cells = sparse.coo_array(matrix, copy=True)
    cells.sum_duplicates()
    cells.eliminate_zeros()
    if len(wrong := np.flatnonzero(cells.data != 1)):
        raise ValueError(
            f"{what} must hold only 0 and 1, but has {cells.data[wrong[0]]:g} in row "
            f"{cells.row[wrong[0]]}, column {cells.col[wrong[0]]} (from 0)."
        )
    return cells


def _marked(cells: sparse.coo_array, axes: Mapping[str, pd.Index]) -> pd.DataFrame:
    ends = zip(axes.items(), cells.coords, strict=True)
    return pd.DataFrame({key: names[places] for (key, names), places in ends})


def _own_names(table: Any) -> tuple[pd.Index | None, ...]:
    """Return the names of the rows and the columns. Pandas' default 0, 1, 2 are none."""
    axes = [*table.axes, None][:2] if isinstance(table, pd.DataFrame | pd.Series) else [None] * 2
    return tuple(None if a is None or a.equals(pd.RangeIndex(len(a))) else a for a in axes)


def _holds_numbers(table: Any) -> bool:
    if isinstance(table, pd.DataFrame):
        return all(map(pd.api.types.is_numeric_dtype, table.dtypes))
    return sparse.issparse(table) or np.asarray(table).dtype.kind in "biuf"


def _numbered(key: str, size: int) -> pd.Index:
    return pd.Index([f"{key}_{i:0{len(str(size - 1))}}" for i in range(size)], dtype=object)


def _first_given(first: Any, second: Any) -> Any:
    return second if first is None else first
