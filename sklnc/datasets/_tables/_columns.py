"""Finding the header and the wanted columns in a sheet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from sklnc._utils import Array, quote
from sklnc.datasets._names import clean
from sklnc.datasets._tables._files import File, InMemory
from sklnc.datasets._tables._headers import WORDS, locate
from sklnc.datasets._tables._sheets import Sheet, read_sheets

T = TypeVar("T")

#: How many rows are looked at to decide a layout.
SAMPLED_ROWS = 200
#: How a missing number is written.
GAPS = {"", "na", "n/a", "#n/a", "nan", "-nan", "<na>", "null", "none", "-", "--", "."}
HEADER_ROWS = 30
_SIGNS = str.maketrans(",\u2212", ".-")
_HAVE_OPTIONS = "lncrna", "disease", "label"


@dataclass(frozen=True)
class Header:
    """The number of a header's row (0 for none), its titles, and the column of each role."""

    row: int
    titles: dict[int, str]
    places: dict[str, int]


def find_header(
    sheet: Sheet, required: Sequence[str], optional: Sequence[str] = (), chosen: Any = None
) -> Header | None:
    """Find the first row that has a title for each `required` role. See `locate` for `chosen`."""
    for row in sheet.cells.index[:HEADER_ROWS]:
        titles = titles_in(sheet, row)
        places = locate(titles, [*required, *optional], chosen or {})
        if not set(required) <= places.keys():
            continue
        for role, found in places.items():
            if len(found) > 1:
                option = f", or give --{role}-column" if role in _HAVE_OPTIONS else ""
                raise sheet.error(
                    f"the {WORDS.get(role, role)} could be in any of "
                    f"{quote(titles[column] for column in found)}. {describe_columns(sheet, row)} "
                    f"Rename one{option}."
                )
        return Header(row, titles, {role: found[0] for role, found in places.items()})
    return None


def read_columns(sheet: Sheet, header: Header, required: Sequence[str]) -> pd.DataFrame:
    """Return the cleaned column of each role, by row number."""
    body = below_header(sheet, header.row, header.titles)
    table = pd.DataFrame({r: each_distinct(body[c], clean) for r, c in header.places.items()})
    sheet.file.check_spelling(name for role in required for name in table[role].unique())
    # Files joined end to end repeat the header. One cell alone may be a disease called "disease".
    if header.row and len(required) > 1:
        titles = [header.titles[header.places[role]] for role in required]
        repeated = (table[list(required)] == titles).all(axis=1)
        entries = ((f"row {row}", "") for row in table.index[repeated])
        sheet.record("left out", "repeated header(s)", entries)
        table = table[~repeated]
    return table


def below_header(sheet: Sheet, row: int, titles: dict[int, str] | None = None) -> pd.DataFrame:
    """Return the rows under a header, and note any above it. None may run past its `titles`."""
    above, body = sheet.cells.loc[: row - 1], sheet.cells.loc[row + 1 :]
    entries = ((" ".join(filter(None, cells)), f"row {n}") for n, *cells in above.itertuples())
    sheet.record("left out", "row(s) above the header", entries)
    if sheet.separator and row and titles:
        last = max(column for column, title in titles.items() if title)
        if (beyond := (body.loc[:, last + 1 :] != "").any(axis=1)).any():
            raise sheet.error(
                "more cells than the header has. Put quotes around a name that holds the "
                "separator.",
                beyond.idxmax(),
            )
    return body


def find_table(
    sheet: Sheet, required: Sequence[str], optional: Sequence[str] = ()
) -> pd.DataFrame | None:
    """Return the columns of these roles, or None if no row is a header for them."""
    header = find_header(sheet, required, optional)
    return header and read_columns(sheet, header, required)


def read_table(file: File, required: Sequence[str], optional: Sequence[str] = ()) -> pd.DataFrame:
    """Read the columns of these roles from every sheet that has them."""

    def read(sheet: Sheet) -> pd.DataFrame | None:
        table = find_table(sheet, required, optional)
        return None if table is None else require_filled(table, required, sheet)

    return pd.concat(usable({sheet: read(sheet) for sheet in read_sheets(file)}, required))


def usable(found: dict[Sheet, T | None], wanted: Sequence[str], advice: str = "") -> list[T]:
    """Return what was found in a file's sheets; note those with nothing, and refuse if all are."""
    first = next(iter(found))
    lacking = [sheet for sheet, content in found.items() if content is None]
    if len(lacking) == len(found):
        raise ValueError(
            f"{first.file.name} needs a header with a column for each of: {', '.join(wanted)}. "
            f"{describe_columns(first, widest_row(first))} {advice}".strip()
        )
    entries = ((sheet.source, f"{len(sheet.cells):,} rows") for sheet in lacking)
    first.file.log.record(first.file.name, "left out", "sheet(s) with something else", entries)
    return [content for content in found.values() if content is not None]


def require_filled(table: pd.DataFrame, roles: Sequence[str], sheet: Sheet) -> pd.DataFrame:
    """Refuse a blank cell in these columns, naming its row."""
    for role in roles:
        if (blank := table[role] == "").any():
            raise sheet.error(f"the {role} name is blank.", blank.idxmax())
    return table


def titles_in(sheet: Sheet, row: int) -> dict[int, str]:
    """Return the cleaned cells of a row, by column."""
    return {column: clean(cell) for column, cell in sheet.cells.loc[row].items()}


def describe_columns(sheet: Sheet, row: int) -> str:
    """List the cells of a header row for a message."""
    titles = (title[:60] for title in titles_in(sheet, row).values() if title)
    return f"The columns seen are {quote(titles, 20)}."


def widest_row(sheet: Sheet) -> int:
    """Find the header among the first rows: a title fills fewer cells."""
    if isinstance(sheet.file, InMemory):
        return 1
    filled = (sheet.cells.head(HEADER_ROWS) != "").sum(axis=1)
    return int((filled >= max(filled.max() - 1, min(2, filled.max()))).idxmax())


def sampled_rows(sheet: Sheet, row: int) -> pd.DataFrame:
    """Return rows from all over the table under a header, as its top may be unlike the rest."""
    body = sheet.cells.loc[row + 1 :]
    return body.iloc[:: len(body) // SAMPLED_ROWS + 1]


def text_columns(sheet: Sheet, row: int) -> list[int]:
    """List the columns that hold more text than numbers under a header. A gap is neither."""
    sample = sampled_rows(sheet, row)
    codes, cells = pd.factorize(sample.to_numpy().ravel())
    votes = np.where(np.isnan(to_numbers(cells)), 1, -1)
    votes[[cell.strip().casefold() in GAPS for cell in cells]] = 0
    return sample.columns[votes[codes].reshape(sample.shape).sum(axis=0) > 0].tolist()


def each_distinct(column: pd.Series, convert: Callable[[Any], Any]) -> pd.Series:
    """Convert a column, calling `convert` once for each distinct value."""
    codes, values = pd.factorize(column)
    converted = pd.Series([convert(value) for value in values.tolist()], dtype=object)
    return converted.take(codes).set_axis(column.index)


def to_numbers(cells: Any, blank: float = np.nan) -> Array:
    """Parse cells, with NaN for what is no number. A decimal comma counts as a point."""
    cells = np.asarray(cells, dtype=object)
    codes, texts = pd.factorize(cells.ravel())
    texts = pd.Series(texts, dtype=object).str.strip().str.casefold().str.translate(_SIGNS)
    texts = texts.mask(texts.isin(["true", "yes"]), "1").mask(texts.isin(["false", "no"]), "0")
    # `to_numeric` tells what is a number, but loses its last digits.
    is_number = pd.to_numeric(texts, errors="coerce").notna()
    numbers = texts.where(is_number).astype(float).mask(texts == "", blank)
    return numbers.to_numpy()[codes].reshape(cells.shape)
