"""Reading a table of any numbers, about nodes or about pairs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from sklnc._utils import count, quote
from sklnc.datasets._tables import _rows as rows
from sklnc.datasets._tables._columns import (
    GAPS,
    SAMPLED_ROWS,
    Header,
    find_header,
    read_columns,
    text_columns,
    to_numbers,
    usable,
)
from sklnc.datasets._tables._files import File
from sklnc.datasets._tables._links import LinkOptions
from sklnc.datasets._tables._matrix import is_counter, matrix_header
from sklnc.datasets._tables._sheets import Sheet, read_sheets


def read_numbers(file: File, keys: Sequence[str], options: LinkOptions) -> pd.DataFrame:
    """Read the numbers of each node, indexed by name, or of each pair. Text is left out."""
    sheets = read_sheets(file)
    if len(sheets) == len(keys) == 1 and _is_bare(sheets[0], options.lists.get(keys[0], ())):
        return _named_by_list(sheets[0], keys[0], options.lists[keys[0]])
    headers = {sheet: find_keys(sheet, keys) for sheet in sheets}
    (sheet, header), *others = usable({s: (s, h) if h else None for s, h in headers.items()}, keys)
    sheet.leave_out(other for other, _ in others)
    names = rows.with_real_names(read_columns(sheet, header, keys), keys, sheet)
    columns = [column for column in header.titles if column not in header.places.values()]
    if not header.titles[columns[0]] and columns[0] < min(header.places.values()):
        columns.pop(0)  # the rows' numbers
    numbers = numbers_in(sheet, header, names.index, columns)
    if (
        repeated := names.duplicated()
        & ~pd.concat([names, numbers], axis=1, ignore_index=True).duplicated()
    ).any():
        cause = f"{quote(names.loc[repeated.idxmax()])} has a second row, with other numbers."
        raise sheet.error(cause, repeated.idxmax())
    titles = quote(header.titles[header.places[key]] or "its first column" for key in keys)
    shape = f"{count(len(names), 'row(s)')} of {count(numbers.shape[1], 'number(s)')}"
    sheet.decide(f"{shape}; names from {titles}")
    return names.join(numbers) if keys[1:] else numbers.set_axis(pd.Index(names[keys[0]]))


def _is_bare(sheet: Sheet, names: Sequence[str]) -> bool:
    """Recognise an array with neither a header nor a column of names, which `names` must name."""
    top = sheet.cells.head(SAMPLED_ROWS)
    texts = np.isnan(to_numbers(top)) & ~top.map(str.casefold).isin(GAPS).to_numpy()
    has_names = (texts.mean(axis=0) > 0.5).any() or top.iloc[:, 0].isin(names).all()
    return bool(names) and not has_names and not texts[0].any()


def _named_by_list(sheet: Sheet, side: str, names: Sequence[str]) -> pd.DataFrame:
    if len(sheet.cells) != len(names):
        raise sheet.error(
            f"its {len(sheet.cells):,} rows have no names, and --{side}s has {len(names):,} names."
        )
    columns = list(sheet.cells.columns)
    if columns[1:] and is_counter(sheet.cells[columns[0]].tolist()):
        sheet.record("left out", "column(s) of row numbers", [(f"column {columns.pop(0)}", "")])
    header = Header(0, dict.fromkeys(columns, ""), {})
    numbers = numbers_in(sheet, header, sheet.cells.index, columns, strict=True)
    shape = f"{count(len(names), 'row(s)')} of {count(numbers.shape[1], 'number(s)')}"
    sheet.decide(f"{shape}, named by the list in its order")
    return numbers.set_axis(pd.Index(names, dtype=object))


def find_keys(sheet: Sheet, keys: Sequence[str]) -> Header | None:
    """Find the columns of names: by their titles or, for nodes, as the first column of text."""
    if sheet.cells.shape[1] <= len(keys):
        return None
    if len(keys) > 1:
        return find_header(sheet, keys)
    row, titles = matrix_header(sheet)
    numbers = to_numbers(sheet.cells.loc[row + 1 :].head(SAMPLED_ROWS), blank=0)
    texts = sheet.cells.columns[np.isnan(numbers).mean(axis=0) > 0.9] if len(numbers) else []
    if (
        row
        and len(texts) > 1
        and (titled := find_header(replace(sheet, cells=sheet.cells[texts]), keys))
    ):
        return Header(row, titles, titled.places)
    return Header(row, titles, {keys[0]: next(iter(texts), sheet.cells.columns[0])})


def numbers_in(
    sheet: Sheet, header: Header, index: pd.Index, columns: list[int], strict: bool = False
) -> pd.DataFrame:
    """Parse some columns. One of text is left out, unless `strict`; any other text is an error."""
    found, texts = {}, []
    of_text = [] if strict else text_columns(sheet, header.row)
    for column in columns:
        cells, title = sheet.cells.loc[index, column], header.titles[column] or f"column {column}"
        if column in of_text:
            texts.append((title, ""))
            continue
        if title in found:
            raise sheet.error(f"two columns are called {title!r}.")
        found[title] = column_numbers(sheet, cells, title)
        if len(wrong := cells[np.isinf(found[title])]):
            raise sheet.error(f"{wrong.iloc[0]!r} under {title!r} is not a number.", wrong.index[0])
    if not found:
        raise sheet.error("no column holds numbers.")
    sheet.record("left out", "column(s) of text", texts)
    return pd.DataFrame(found, index)


def column_numbers(sheet: Sheet, cells: pd.Series, title: str) -> pd.Series:
    """Parse cells that must be numbers or gaps."""
    try:
        return cells.astype(float)
    except ValueError:  # such as a gap, or a decimal comma
        numbers = pd.Series(to_numbers(cells), cells.index)
    has_comma = cells.str.contains(",")
    if sheet.separator != ";" and has_comma.any() and (numbers[~has_comma] > 9).any():
        grouped = cells[has_comma]
        if grouped.str.fullmatch(r"[1-9]\d{0,2},\d{3}").all():
            raise sheet.error(
                f"the comma in {grouped.iloc[0]!r} under {title!r} may part thousands or "
                "decimals. Save the numbers without thousands separators.",
                grouped.index[0],
            )
    wrong = cells[numbers.isna()].str.strip()
    if len(wrong := wrong[~wrong.str.casefold().isin(GAPS)]):
        raise sheet.error(f"{wrong.iloc[0]!r} under {title!r} is not a number.", wrong.index[0])
    return numbers
