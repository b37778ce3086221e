"""Files to grids of text: CSV, TSV, Excel and arrays, whatever the file is called."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.lib.format import read_array as read_npy
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum
from scipy import sparse

from sklnc._limits import LIMITS, check_limit
from sklnc._utils import SIDES, Array, count, quote
from sklnc.datasets._tables._files import File, InMemory
from sklnc.datasets._tables._headers import names_role

_SEPARATORS = "\t;,|"
_NUMPY = b"\x93NUMPY"
_SPACED_QUOTES = re.compile(r'"[^"]*"( "[^"]*")+[\r\n]')  # R's write.table
_NUMBER = re.compile(r"[-+]?[\d.]+(e[-+]?\d*)?|nan?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Sheet:
    """Cells as text, without empty rows and columns, labelled by their numbers in the file.

    Only a text file has a `separator`, and `lengths`: how many cells each of its rows has. Only
    one of a workbook's several sheets has a `name`.
    """

    file: File
    cells: pd.DataFrame
    separator: str = ""
    lengths: pd.Series | None = None
    name: str = ""

    @property
    def source(self) -> str:
        """What messages call it."""
        return f"{self.file.name} [{self.name}]" if self.name else self.file.name

    def decide(self, text: str) -> None:
        """State how this sheet was read."""
        self.file.log.decide(self.source, text)

    def leave_out(self, others: Iterable["Sheet"]) -> None:
        """Log the sheets of its file that are not read."""
        entries = ((other.source, count(len(other.cells), "row(s)")) for other in others)
        self.file.log.record(self.file.name, "left out", "further sheet(s)", entries)

    def record(self, event: str, what: str, entries: Iterable[tuple[str, str]]) -> None:
        """Log what was done to parts of this sheet."""
        self.file.log.record(self.source, event, what, entries)

    def error(self, cause: str, row: Any = None) -> ValueError:
        """Make an error that says where its cause lies."""
        return ValueError(f"{self.source}{'' if row is None else f', row {row}'}: {cause}")


def read_sheets(file: File) -> list[Sheet]:
    """Return each visible sheet that holds anything. Any file but a workbook is one sheet."""
    if isinstance(file, InMemory):
        sheets = [Sheet(file, _as_cells(file.table))]
    elif file.is_workbook:
        grids = _read_workbook(file)
        sheets = [
            Sheet(file, grid, name=name if len(grids) > 1 else "") for name, grid in grids.items()
        ]
    elif holds_array(file):
        sheets = [Sheet(file, _as_texts(read_array(file)))]
    else:
        sheets = [_read_delimited(file)]
    if all(sheet.cells.empty for sheet in sheets):
        hidden = ", but for any hidden sheets" if file.is_workbook else ""
        raise ValueError(f"{file.name} is empty{hidden}.")
    return sheets


def _as_cells(table: pd.DataFrame) -> pd.DataFrame:
    """Lay a DataFrame out as its CSV would be. A float's text has all of its digits."""
    texts = table.astype(str).to_numpy(dtype=object)
    titles = np.array([str(title) for title in table.columns], dtype=object)
    grid = np.vstack([titles, np.where(table.isna(), "", texts)])
    return pd.DataFrame(grid, range(1, len(grid) + 1), range(1, len(titles) + 1), dtype=object)


def _read_workbook(file: File) -> dict[str, pd.DataFrame]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
        hidden = [s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible]
        has_merges = not file.content.startswith(b"mimetype", 30)  # OpenDocument's cannot be read
        grids = {
            name: _trim(_grid(book.get_sheet_by_name(name, load_merged_cells=has_merges), file))
            for name in book.sheet_names
            if name not in hidden
        }
    except CalamineError as error:
        raise ValueError(f"{file.name} is not a workbook that can be read: {error}.") from None
    file.log.record(file.name, "left out", "hidden sheet(s)", ((name, "hidden") for name in hidden))
    return {name: grid for name, grid in grids.items() if not grid.empty}


def _grid(sheet: CalamineSheet, file: File) -> Array:
    check_limit(file.name, sheet.total_height * sheet.total_width, "cells")
    rows = sheet.to_python(skip_empty_area=False)
    grid = np.array([[_text(cell) for cell in row] for row in rows], dtype=object, ndmin=2)
    try:
        merges = sheet.merged_cell_ranges or []
    except CalamineError:  # OpenDocument's are not reported
        merges = []
    for (top, left), (bottom, right) in merges:
        if top < len(grid) and left < grid.shape[1]:
            # A text across several columns is a title, which must not look like a header.
            end = right if grid[top, left].isdigit() else left
            grid[top : bottom + 1, left : end + 1] = grid[top, left]
    return grid


def _text(cell: Any) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def holds_array(file: File) -> bool:
    """Tell whether a file is NumPy's or MATLAB's."""
    return file.is_matlab or file.content.startswith(_NUMPY)


def read_array(file: File) -> Array:
    """Return the one matrix of numbers that such a file has, or that its `variable` names."""
    from scipy.io import loadmat

    try:
        with file.open() as stream:
            arrays = loadmat(stream) if file.is_matlab else {"array": read_npy(stream)}
    except NotImplementedError:
        raise ValueError(f"{file.name} is of MATLAB's format 7.3. Save it with -v7.") from None
    except Exception as error:  # both raise many kinds on a damaged file
        raise ValueError(f"{file.name} is not an array that can be read: {error}.") from None
    matrices = {
        name: array
        for name, array in arrays.items()
        if getattr(array, "ndim", 0) == 2 and array.dtype.kind in "biuf" and array.shape != (1, 1)
    }
    chosen = [matrix for name, matrix in matrices.items() if file.variable in ("", name)]
    if len(chosen) != 1:
        found = quote(matrices, 20) or "none"
        advice = f" Name one, as in FILE.mat:{next(iter(matrices))}." if matrices else ""
        raise ValueError(
            f"{file.name} must be one matrix of numbers; the file has {found}.{advice}"
        )
    matrix: Any = chosen[0]
    check_limit(file.name, matrix.shape[0] * matrix.shape[1], "cells")
    return matrix.toarray() if sparse.issparse(matrix) else matrix


def _as_texts(matrix: Array) -> pd.DataFrame:
    codes, values = pd.factorize(np.ravel(matrix), use_na_sentinel=False)
    texts = np.array([_text(float(value)) for value in values], dtype=object)
    return _trim(texts[codes].reshape(matrix.shape))


def _read_delimited(file: File) -> Sheet:
    check_limit(file.name, file.content.count(b"\n"), "rows")
    text = re.sub(r"(?m)^```\w*", "", file.text) if "```" in file.text else file.text
    csv.field_size_limit(LIMITS["bytes"])  # a cell may hold a whole sequence
    separator = max(_SEPARATORS, key=lambda separator: _regularity(text[:200_000], separator))
    if hint := re.match(r"sep=(.)\r?\n", text):  # the line by which Excel names its separator
        separator, text = hint[1], "\n" + text[hint.end() :]
    elif _SPACED_QUOTES.match(text) or _is_spaced(text[:200_000], separator):
        separator = " "
    if separator != " ":  # a first count, before the cells take gigabytes
        check_limit(file.name, text.count(separator), "cells")
    rows = list(split_rows(io.StringIO(text, newline=""), separator, file))
    lengths = pd.Series(list(map(len, rows)), range(1, len(rows) + 1), dtype=int)
    width = max(lengths, default=0)
    check_limit(file.name, width * len(rows), "cells")
    grid = np.array([row + [""] * (width - len(row)) for row in rows], dtype=object, ndmin=2)
    return Sheet(file, _trim(grid), separator, lengths)


def split_rows(lines: Iterable[str], separator: str, file: File) -> Iterator[list[str]]:
    """Cut the lines of a text file into cells."""
    n_rows = 0
    try:
        # Strict, or an unclosed quote would swallow the rows after it without a word.
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            n_rows += 1
            yield row
    except csv.Error as error:
        where = f"{file.name}, row {n_rows + 1}"
        raise ValueError(f"{where}: a quote is misplaced ({error}).") from None


def _is_spaced(sample: str, separator: str) -> bool:
    """Recognise cells between spaces: rows of numbers after any name, or a header of both sides."""
    head, *body = [line.split() for line in sample.splitlines()[:20] if line.strip()] or [[]]
    if _regularity(sample, separator):
        return False
    if all(any(names_role(cell, side) for cell in head) for side in SIDES):
        return all(len(row) >= len(head) for row in body[:-1])  # or it is the title of a list
    # One number after a word is still a name, such as "trisomy 21". The last row may be cut.
    numbers = [row[len(row) > 2 :] for row in body[:-1] or body or [head]]
    return len(head) > 1 and all(
        len(row) > 1 and all(map(_NUMBER.fullmatch, row)) for row in numbers
    )


def _regularity(sample: str, separator: str) -> int:
    """Count the first rows that `separator` cuts into the commonest number of several cells."""
    rows = islice(csv.reader(io.StringIO(sample, newline=""), delimiter=separator), 200)
    return int(np.bincount([len(row) for row in rows], minlength=3)[2:].max())


def _trim(grid: Array) -> pd.DataFrame:
    codes, texts = pd.factorize(grid.ravel())
    filled = np.array([bool(text.strip()) for text in texts], dtype=bool)[codes].reshape(grid.shape)
    rows, columns = np.flatnonzero(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0))
    return pd.DataFrame(grid[np.ix_(rows, columns)], rows + 1, columns + 1, dtype=object)
