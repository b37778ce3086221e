"""Finding a matrix with named rows and columns in a sheet."""

import numpy as np
import pandas as pd

from sklnc._utils import SIDES, Array
from sklnc.datasets._columns import (
    below_header,
    each_distinct,
    names_role,
    require_filled,
    to_numbers,
    widest_row,
)
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import clean
from sklnc.datasets._sheets import Sheet

_SAMPLED_ROWS = 200


def is_link_matrix(sheet: Sheet) -> bool:
    """Tell a named matrix from a list of pairs."""
    header, sample = _header_and_sample(sheet)

    def titled(*roles: str) -> Array:
        return np.array([any(names_role(title, role) for role in roles) for title in header])

    is_text, is_binary = _is_text(sample), np.isin(to_numbers(sample, blank=0), (0, 1)).all(axis=0)
    # A matrix may have a disease called "disease", but only 0 and 1 under it.
    names_both = all((titled(side) & ~is_binary).any() for side in SIDES)
    if sample.empty or len(header) < 2 or names_both or titled("label", "pmid", "year").any():
        return False
    # Beside further columns of text, a heading must say which one names the rows.
    is_titled = (titled(*SIDES) & is_text).any() and is_binary.sum() >= is_text.sum()
    return bool(is_text.sum() <= 1 or is_titled)


def find_matrix(sheet: Sheet, log: ReadLog) -> pd.DataFrame:
    """Return a sheet's cells, labelled by its column of names and its header.

    The name of the index is the corner cell. Other columns of text are left out.
    """
    header, sample = _header_and_sample(sheet)
    body = below_header(sheet, widest_row(sheet), log, width=len(header))
    if body.empty:
        raise ValueError(f"{sheet.source} has no rows under its header.")
    texts = np.flatnonzero(_is_text(sample)).tolist()
    titled = [i for i in texts if any(names_role(header[i], side) for side in SIDES)]
    first = [*titled, *texts, 0][0]
    extra = ((header[i], "") for i in texts if i != first)
    log.record(sheet.source, "left out", "columns of text beside the matrix", extra)
    kept = [i for i in range(len(header)) if i != first and i not in texts]
    if blank := [i + 1 for i in kept if not header[i]]:
        raise ValueError(f"{sheet.source}: column {blank[0]} has a blank name.")
    names = each_distinct(body[first], clean).to_frame("row's")
    index = pd.Index(require_filled(names, ["row's"], sheet.source)["row's"], name=header[first])
    columns = pd.Index([header[i] for i in kept], dtype=object)
    return pd.DataFrame(body.to_numpy()[:, kept], index, columns, dtype=object)


def _header_and_sample(sheet: Sheet) -> tuple[list[str], pd.DataFrame]:
    position = widest_row(sheet)
    header = [clean(cell) for cell in sheet.cells.iloc[position]]
    if header[0] and not header[-1]:  # R writes no corner cell
        header = ["", *header[:-1]]
    return header, sheet.cells.iloc[position + 1 : position + 1 + _SAMPLED_ROWS]


def _is_text(sample: pd.DataFrame) -> Array:
    """Mark the columns that hold more text than numbers."""
    texts, numbers = np.isnan(to_numbers(sample, blank=0)), ~np.isnan(to_numbers(sample))
    return texts.sum(axis=0) > numbers.sum(axis=0)
