"""Finding the header of a table of genes, and which column each of its titles belongs to."""

import re

import numpy as np

from sklnc.datasets._tables._columns import (
    GAPS,
    sampled_rows,
    text_columns,
    titles_in,
    to_numbers,
    widest_row,
)
from sklnc.datasets._tables._files import InMemory
from sklnc.datasets._tables._headers import is_title, names_role
from sklnc.datasets._tables._matrix import is_counter
from sklnc.datasets._tables._sheets import Sheet
from sklnc.datasets._tables._statistics import is_p, is_statistic


def find_titles(sheet: Sheet) -> tuple[int, dict[int, str]]:
    """Return the number of the header's row, or 0 if there is none, and each column's title."""
    row = _header_row(sheet)
    return row, _aligned_titles(sheet, row) if row else dict.fromkeys(sheet.cells.columns, "")


def _header_row(sheet: Sheet) -> int:
    row = widest_row(sheet)
    if isinstance(sheet.file, InMemory) or _is_header(sheet, row):
        return row
    # With several untitled columns, the header is narrower than the rows.
    above = sheet.cells.loc[: row - 1].tail(1)
    is_wide = (above != "").to_numpy().sum() >= min(2, above.shape[1] - 1)
    if len(above) and is_wide and _is_header(sheet, above.index[0]):
        return above.index[0]
    return 0


def _is_header(sheet: Sheet, row: int) -> bool:
    """Look for a sign of a header. Without one, the row is a gene like the others."""
    titles, texts = titles_in(sheet, row), text_columns(sheet, row)
    corner, *others = titles.values()
    if re.match(r"ENS[A-Z]*[GT]\d", corner):
        return False
    if not corner or is_counter(others):
        return True
    is_number = dict(zip(titles, ~np.isnan(to_numbers([*titles.values()])), strict=True))
    words = {c: t for c, t in titles.items() if not is_number[c] and t.casefold() not in GAPS}
    if any(is_title(word) or is_statistic(word) for word in words.values()):
        return True
    if row < sheet.cells.index[-1] and any(column not in texts for column in words):
        return True  # a word above numbers
    first = sheet.cells.columns[0]
    return first in texts and bool(is_number[first])  # a sample's number, in R's short header


def _aligned_titles(sheet: Sheet, row: int) -> dict[int, str]:
    """Put each title above its column. R writes no corner cell, so its header is one short."""
    titles, body = titles_in(sheet, row), sheet.cells.loc[row + 1 :]
    corner, last = titles[sheet.cells.columns[0]], sheet.cells.columns[-1]
    if titles[last] or body.empty:
        return titles
    has_cell = sheet.lengths is None or sheet.lengths[row] >= last
    # A last column may just as well lack a title, and a spreadsheet pads a short header.
    as_typed = titles | {last: f"column {last}"} if has_cell else titles
    shifted = dict(zip(titles, ["", *titles.values()], strict=False))
    if not corner or isinstance(sheet.file, InMemory):
        return as_typed
    if lead := _count_misfits(sheet, row, titles) - _count_misfits(sheet, row, shifted):
        return shifted if lead > 0 else as_typed
    if sheet.lengths is not None and (sheet.lengths[body.index] > sheet.lengths[row]).all():
        return shifted
    if is_title(corner) or (body[last] == "").any() or last in text_columns(sheet, row):
        return as_typed
    if any(map(is_statistic, titles.values())):
        raise sheet.error(
            "the last column has no title, so every title may belong one column further right. "
            "Give the first and the last column a title each."
        )
    return shifted


def _count_misfits(sheet: Sheet, row: int, titles: dict[int, str]) -> int:
    """Count the titles that cannot be those of the columns under them."""
    sample, texts = sampled_rows(sheet, row), text_columns(sheet, row)
    misfits = 0
    for column, title in titles.items():
        if column in texts:
            misfits += is_statistic(title)
        elif is_p(title):
            numbers = to_numbers(sample[column])
            misfits += int(((numbers < 0) | (numbers > 1)).any())
        elif names_role(title, "gene_name"):
            misfits += int(np.isfinite(to_numbers(sample[column])).any())
        elif is_title(title):  # of ids, which may be whole numbers
            misfits += sample[column].str.contains(r"\d[.,]\d*[1-9]").any()
    return misfits
