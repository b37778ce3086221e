"""Reading a list of names."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from sklnc._utils import count
from sklnc.datasets._names import clean
from sklnc.datasets._tables import _rows as rows
from sklnc.datasets._tables._columns import Header, find_header, read_columns, to_numbers, usable
from sklnc.datasets._tables._files import File
from sklnc.datasets._tables._headers import WORDS, is_title
from sklnc.datasets._tables._links import LinkOptions
from sklnc.datasets._tables._sheets import Sheet, read_sheets
from sklnc.datasets._tables._statistics import is_statistic

_TITLE_ROWS = 4


def read_names(file: File, keys: Sequence[str], options: LinkOptions) -> list[str]:
    """Read one name a line, with or without a header, or the column of names in a table."""
    (side,) = keys
    sheets = [with_whole_lines(sheet, side) for sheet in read_sheets(file)]
    headers = {sheet: find_names(sheet, side) for sheet in sheets}
    found = usable({s: h and _read(s, h, side) for s, h in headers.items()}, [side])
    return pd.concat(found)[side].tolist()


def with_whole_lines(sheet: Sheet, side: str) -> Sheet:
    """Undo the cutting of lines that are names with commas, or genes set side by side."""
    if not sheet.separator or sheet.cells.shape[1] == 1 or _has_titles(sheet, side):
        return sheet
    in_prose = sheet.separator == "," and not re.search(r",\S", sheet.file.text)
    in_one_line = side == "lncrna" and len(sheet.cells) == 1
    if in_prose or in_one_line or (sheet.cells.iloc[:, 1:] == "").all(axis=1).mean() >= 0.5:
        joint = f"{sheet.separator} "
        lines = [joint.join(filter(None, row)) for row in sheet.cells.to_numpy()]
        return replace(sheet, cells=pd.DataFrame({1: lines}, sheet.cells.index, dtype=object))
    return sheet


def _has_titles(sheet: Sheet, side: str) -> bool:
    """Tell whether a header of several cells leads the sheet."""
    top = sheet.cells.head(_TITLE_ROWS).to_numpy().tolist()
    if side == "lncrna" and any(is_statistic(cell) for cells in top[:-1] for cell in cells[1:]):
        return True
    return any(any(cells[1:]) and any(map(is_title, cells)) for cells in top)


def find_names(sheet: Sheet, side: str) -> Header | None:
    """Find the column of names, and any header above it."""
    cells = sheet.cells
    if cells.shape[1] > 1 and (header := find_header(sheet, [side])):
        return header
    # Beside row numbers, as R and pandas write them, the names are still the only text.
    texts = cells.columns[np.isnan(to_numbers(cells.iloc[1:], blank=0)).any(axis=0)]
    if cells.shape[1] > 1 and len(texts) != 1:
        return None
    column = texts[0] if len(texts) else cells.columns[0]
    names = cells[column].map(clean)
    titles = [row for row, name in names.head(_TITLE_ROWS).items() if is_title(name)]
    # No symbol has a space, and no disease an underscore.
    odd = names.str.contains(" " if side == "lncrna" else r"^\D*_\D*$")
    if not titles and len(names) > 1 and odd.iloc[0] and odd.sum() == 1:
        titles = [names.index[0]]
    if not titles and cells.shape[1] > 1 and not re.fullmatch("0?", names.iloc[0]):
        return Header(0, {}, {side: column}) if cells.iloc[0, 0].isdigit() else None
    if not titles and cells.shape[1] > 1:
        titles = [names.index[0]]
    row = titles[0] if titles else 0
    return Header(row, {column: names.get(row, "")}, {side: column})


def _read(sheet: Sheet, header: Header, side: str) -> pd.DataFrame:
    table = rows.with_real_names(read_columns(sheet, header, [side]), [side], sheet)
    if side == "lncrna":
        table = rows.one_name_a_row(table, side, sheet)
    title = f"under {header.titles[header.places[side]]!r}" if header.row else "without a header"
    sheet.decide(count(len(table), f"{WORDS.get(side, side)}(s), ") + title)
    return table
