"""Finding a matrix in a sheet, and the names of its rows and columns."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Self

import numpy as np
import pandas as pd

from sklnc._limits import check_limit
from sklnc._utils import Array, quote
from sklnc.datasets._names import clean
from sklnc.datasets._tables._columns import (
    SAMPLED_ROWS,
    below_header,
    text_columns,
    titles_in,
    to_numbers,
    widest_row,
)
from sklnc.datasets._tables._headers import WORDS, header_key, is_title, names_role, share_like
from sklnc.datasets._tables._rows import is_placeholder, is_total
from sklnc.datasets._tables._sheets import Sheet, split_rows

_NODES = "lncrna", "disease", "mirna"


@dataclass(frozen=True)
class Matrix:
    """Cells, as text or as numbers, and the names along each axis, if it has any."""

    sheet: Sheet
    cells: Array
    rows: list[str]
    columns: list[str]
    corner: str = ""

    def transposed(self) -> Self:
        """Swap the rows and the columns."""
        return replace(self, cells=self.cells.T, rows=self.columns, columns=self.rows)

    def named(self, roles: Sequence[str], lists: Mapping[str, Sequence[str]]) -> Self:
        """Name each nameless axis by the list of its role, in the list's order."""
        axes = []
        for own, role, size in zip((self.rows, self.columns), roles, self.cells.shape, strict=True):
            if not own and len(lists.get(role, ())) != size:
                shape = " x ".join(map(str, self.cells.shape))
                given = f"--{role}s has {len(lists[role]):,} names" if role in lists else ""
                options = " and ".join(f"--{r}s" for r in dict.fromkeys(roles) if r != "mirna")
                raise self.sheet.error(
                    f"this {shape} matrix has no {WORDS.get(role, role)} names"
                    + (f", and {given}." if given else f". Add them, or list them in {options}.")
                )
            axes.append(own or list(lists[role]))
        return replace(self, rows=axes[0], columns=axes[1])

    def to_frame(self, blank: float = np.nan) -> pd.DataFrame:
        """Return the numbers under their names, with NaN for what is no number."""
        axes = (pd.Index(names, dtype=object) for names in (self.rows, self.columns))
        numbers = to_numbers(self.cells, blank) if self.cells.dtype == object else self.cells
        return pd.DataFrame(numbers, *axes, copy=False)


def count_matrix_columns(sheet: Sheet, chosen: Collection[str] = ()) -> int:
    """Count the columns of a 0/1 matrix; 0 if the sheet shows no sign of being one.

    `chosen` are the titles that the user has given for columns of names.
    """
    row, titles = matrix_header(sheet)
    sample = sheet.cells.loc[row + 1 :].head(SAMPLED_ROWS)
    texts = text_columns(sheet, row)
    numbers = [title for column, title in titles.items() if column not in texts]
    if sample.empty or any(names_role(t, r) for t in numbers for r in ("label", "pmid", "year")):
        return 0
    # Beside further columns of text, a heading must say which one names the rows.
    titled = _titled(texts, titles, chosen)
    if len(texts) > 1 and not (titled and len(numbers) >= len(texts)):
        return 0
    binary = np.isin(to_numbers(sample.drop(columns=texts), blank=0), (0, 1))
    is_tally = len(numbers) == 1 and is_title(numbers[0])
    return len(numbers) if binary.size and binary.mean() >= 0.5 and not is_tally else 0


def find_matrix(sheet: Sheet, chosen: Collection[str] = ()) -> Matrix:
    """Cut a sheet into names and cells. Further columns of text and totals are left out."""
    row, titles = matrix_header(sheet)
    body = below_header(sheet, row)
    if body.empty:
        raise sheet.error("there are no rows under the header.")
    last = max((column for column, title in titles.items() if title), default=0)
    if sheet.lengths is not None and (longest := sheet.lengths[body.index].max()) < last:
        raise sheet.error(
            f"the header has {last} cells, but no row has more than {longest}. Put quotes around "
            "a name that holds the separator."
        )
    texts = text_columns(sheet, row)
    titled = _titled(texts, titles, chosen)
    first = body.columns[0]
    key = next(iter([*titled, *texts]), None)
    if key is None and ((row and not titles[first]) or not _are_values(body[first])):
        key = first
    extra = [c for c in titles if c != key and (c in texts or is_total(titles[c]))]
    if first != key and first not in extra and row and not titles[first]:  # the rows' numbers
        extra.append(first)
    entries = ((titles[c] or f"column {c}", "") for c in extra)
    sheet.record("left out", "column(s) beside the matrix", entries)
    kept = [column for column in titles if column != key and column not in extra]
    if row and (blank := [column for column in kept if not titles[column]]):
        raise sheet.error(f"column {blank[0]} has numbers, but a blank name. Name it or delete it.")
    if sheet.file.is_whole:
        typed, cells = body[key or first], body[kept].to_numpy()
    else:
        typed, cells = _stream(sheet, body.index[0], key or first, kept)
    names = pd.Series([] if key is None else typed.map(clean), dtype=object)
    totals = names[names.map(is_total).astype(bool)]
    sheet.record("left out", "row(s) of totals", ((n, f"row {i}") for i, n in totals.items()))
    if len(totals):
        cells, names = cells[~names.index.isin(totals.index)], names.drop(totals.index)
    if (names == "").any():
        raise sheet.error("the row's name is blank.", (names == "").idxmax())
    rows, columns = names.tolist(), [titles[column] for column in kept] if row else []
    if missing := [name for name in [*rows, *columns] if is_placeholder(name)]:
        raise sheet.error(f"{missing[0]!r} stands for a missing name. Fill it in, or delete it.")
    sheet.file.check_spelling([*rows, *columns])
    rows, columns = ([] if is_counter(axis) else axis for axis in (rows, columns))
    return Matrix(sheet, cells, rows, columns, titles.get(key or 0, ""))


def _titled(texts: list[int], titles: dict[int, str], chosen: Collection[str]) -> list[int]:
    """List the columns whose titles say that they name the rows. The user's choice comes first."""
    own = [column for column in texts if header_key(titles[column]) in map(header_key, chosen)]
    return own or [c for c in texts if any(names_role(titles[c], role) for role in _NODES)]


def _stream(sheet: Sheet, start: int, key: int, kept: list[int]) -> tuple[pd.Series, Array]:
    """Read the names and the numbers of a large file row by row, laid out as its start is."""
    width, pick = sheet.cells.columns[-1], itemgetter(*(column - 1 for column in kept))
    unused = sorted(set(range(width)) - set(sheet.cells.columns - 1))
    names: dict[int, str] = {}
    rows: list[Array] = []
    for number, cells in enumerate(split_rows(sheet.file.lines(), sheet.separator, sheet.file), 1):
        if number < start or not any(map(str.strip, cells)):
            continue
        cells += [""] * (width - len(cells))
        if any(map(str.strip, [*cells[width:], *(cells[column] for column in unused)])):
            raise sheet.error("it fills more cells than the rows above it do.", number)
        check_limit(sheet.source, max(len(rows) + 1, len(kept)) * len(kept), "cells")
        names[number] = cells[key - 1]
        try:
            rows.append(np.array(pick(cells), dtype=np.float32, ndmin=1))
        except ValueError:  # such as a decimal comma
            rows.append(to_numbers(pick(cells)).astype(np.float32))
    return pd.Series(names, dtype=object), np.array(rows)


def is_turned(matrix: Matrix, roles: Sequence[str], lists: Mapping[str, Sequence[str]]) -> bool:
    """Tell whether the rows are the second of `roles`, by the corner, the names or the shape."""
    first, second = roles
    # From -2, where the names say that the rows are the first role, to 2.
    lean = sum(
        sign * (share_like(names, second) - share_like(names, first))
        for names, sign in ((matrix.rows[:SAMPLED_ROWS], 1), (matrix.columns[:SAMPLED_ROWS], -1))
    )
    parts = re.split(r"[/\\]| (?:x|vs\.?|by) ", matrix.corner)
    said = [role for part in parts for role in roles if names_role(part, role)]
    if len(said) == 1 and (lean >= -1 if said == [second] else lean <= 1):
        return said == [second]
    if not (matrix.rows and matrix.columns):
        sizes = [len(lists.get(role, ())) for role in roles]
        fits, fits_turned = (np.equal(matrix.cells.shape, s).sum() for s in (sizes, sizes[::-1]))
        if fits != fits_turned:
            return fits_turned > fits
    if len(said) != 1 and lean > 1:
        return True
    if len(said) != 1 and lean <= (-0.3 if said[:1] == [second] else 0.3):
        return False
    looks = WORDS.get(role := roles[lean > 0], role)
    doubt = f"may be {WORDS.get(second, second)}s" if abs(lean) <= 0.3 else f"look like {looks}s"
    raise matrix.sheet.error(
        f"the rows ({quote(matrix.rows[:3])}) {doubt}. Write {first!r} or {second!r} in the "
        "corner cell to say what the rows are."
    )


def matrix_header(sheet: Sheet) -> tuple[int, dict[int, str]]:
    """Return the number of the header's row, or 0 if the first row holds values, and its titles."""
    row = widest_row(sheet)
    titles = titles_in(sheet, row)
    cells = list(titles.values())
    if _are_values(cells[1:] or cells) and not is_counter(cells if cells[0] else cells[1:]):
        return 0, dict.fromkeys(titles, "")
    # R writes no corner cell, so each row is one longer than its header.
    is_short = not cells[-1] and (sheet.cells.loc[row + 1 :].iloc[:, -1] != "").all()
    if is_short and cells[0] not in ("", "0") and not is_title(cells[0]):
        return row, dict(zip(titles, ["", *cells[:-1]], strict=True))
    return row, titles


def _are_values(cells: Sequence[str] | pd.Series) -> bool:
    numbers = to_numbers(cells, blank=0)
    return bool(np.mean((numbers >= 0) & (numbers <= 1)) > 0.5) and not is_counter(list(cells))


def is_counter(names: Sequence[str]) -> bool:
    """Recognise the 0, 1, 2 of pandas and the V1, V2, V3 of R, which name nothing."""
    counts = [name.removeprefix("V") for name in names]
    return len(names) > 2 and any(counts == [str(i + s) for i in range(len(names))] for s in (0, 1))
