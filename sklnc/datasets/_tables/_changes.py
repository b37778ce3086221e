"""From a result's numbers to signed, finite log2 fold changes, and adjusted p."""

import re

import numpy as np
import pandas as pd

from sklnc._utils import count
from sklnc.datasets._tables._columns import each_distinct, text_columns
from sklnc.datasets._tables._contrasts import UP_OR_DOWN, Contrast
from sklnc.datasets._tables._headers import header_key
from sklnc.datasets._tables._numbers import column_numbers
from sklnc.datasets._tables._statistics import Change, is_logged
from sklnc.graph import describe_non_logs

_BASES = {"2": 2, "log": 2, "e": np.e, "10": 10}
# Older versions of Cuffdiff write the largest float for infinity.
_INFINITE = 1e300
_MARKS = dict.fromkeys(["+", "1", "+1", "higher", "increased", "positive"], "up")
_MARKS |= dict.fromkeys(["-", "-1", "lower", "decreased", "negative"], "down")


def read_changes(contrast: Contrast, change: Change, log_base: str | int | None) -> pd.Series:
    """Return the changes as log2, and say what that took."""
    sheet, title = contrast.sheet, contrast.header.titles[change.column]
    values = column_numbers(sheet, sheet.cells.loc[contrast.rows, change.column], title)
    values = values.mask(values.abs() > _INFINITE, values * np.inf)
    if values.isna().all():
        raise sheet.error(f"the column {title!r} is empty.")
    scale = change.scale if log_base is None else str(log_base)
    if scale == "unknown":
        raise sheet.error(
            f"the base of the logarithms under {title!r} depends on the tool and its settings. "
            "Give --log-base e (the default of sleuth, and of Seurat before 4) or --log-base 2."
        )
    if scale == "linear":
        values = _log2_of_ratios(values, contrast, title)
    else:
        values = values * np.log2(_BASES[scale])
    if scale in ("e", "10"):
        kind = "natural logarithms" if scale == "e" else "logarithms to base 10"
        sheet.decide(f"{title!r} is read as {kind}, and converted to log2")
    elif scale != change.scale:
        sheet.decide(f"{title!r} is read as log2, as you said")
    finite = values[np.isfinite(values)]
    if fault := describe_non_logs(finite.to_numpy()):
        raise sheet.error(f"the column {title!r} {fault}.")
    if n_infinite := np.isinf(values).sum():
        largest = max([1, *finite.abs()])
        values = values.clip(-largest, largest)
        sheet.decide(
            f"{count(n_infinite, 'infinite change(s)')} (no reads in one group), read as "
            f"{largest:.3g} up or down, which no other change exceeds"
        )
    return values if (values < 0).any() else _with_signs(values, contrast, change)


def read_adjusted_p(contrast: Contrast, column: int) -> pd.Series:
    """Return the adjusted p, from 0 to 1."""
    sheet, title = contrast.sheet, contrast.header.titles[column]
    cells = sheet.cells.loc[contrast.rows, column].str.strip()
    values = column_numbers(sheet, cells.str.removeprefix("<"), title)
    values = values.mask(cells.str.startswith("<"), np.nextafter(values, 0))
    if is_logged(title):
        return 10 ** -values.abs()
    if len(wrong := cells[(values < 0) | (values > 1)]):
        raise sheet.error(f"{wrong.iloc[0]!r} under {title!r} is no p-value.", wrong.index[0])
    return values


def _log2_of_ratios(values: pd.Series, contrast: Contrast, title: str) -> pd.Series:
    """Convert plain changes, where a halving is either 0.5 or -2."""
    if (values < 0).any() and (values.abs() < 1).any():
        raise contrast.sheet.error(
            f"{title!r} is the title of plain fold changes, but it has both negative numbers and "
            "ones between -1 and 1, as logarithms do. If they are log2, give --log-base 2."
        )
    halving = "-2" if (values < 0).any() else "0.5"
    contrast.sheet.decide(
        f"{title!r} is read as plain fold changes ({halving} is a halving), and converted to "
        "log2; if it holds log2 already, give --log-base 2"
    )
    with np.errstate(divide="ignore"):
        sizes = values.abs().transform(np.log2)
    return sizes.mask(values < 0, -sizes)


def _with_signs(sizes: pd.Series, contrast: Contrast, change: Change) -> pd.Series:
    """Take the signs of changes that have none from a column of "up" and "down"."""
    sheet, titles = contrast.sheet, contrast.header.titles
    texts = text_columns(sheet, contrast.header.row)
    for column, title in titles.items():
        cells = sheet.cells.loc[contrast.rows, column]
        if header_key(title) in ("regulation", "direction", "sign"):
            cells = cells.str.strip().str.casefold().replace(_MARKS)
        elif column not in texts:
            continue
        signs = each_distinct(cells, _sign).astype(float)
        if (signs < 0).any() or (change.is_size and signs.notna().any()):
            sheet.decide(f"the changes have no sign, so it is taken from {title!r}")
            unsigned = ((f"row {row}", "") for row in sizes.index[signs.isna() & (sizes > 0)])
            sheet.record("left out", "change(s) that are neither up nor down", unsigned)
            return sizes * signs
    if change.is_size:
        raise sheet.error(
            f"{titles[change.column]!r} holds only the sizes of the changes, and no column says "
            "up or down. Give the table with the signed changes."
        )
    sheet.decide("no change is negative, so all are taken to go one way")
    return sizes


def _sign(cell: str) -> float:
    if not (match := re.fullmatch(UP_OR_DOWN, cell.strip())):
        return np.nan
    return 1 if match[1].lower() == "up" else -1
