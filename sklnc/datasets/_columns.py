"""Finding the header and the wanted columns in a sheet."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from sklnc._utils import Array, quote
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import clean
from sklnc.datasets._sheets import File, Sheet

# For each role, headers from the surest to the least sure, without case, spaces or punctuation.
_HEADERS = {
    "lncrna": (
        "lncrna lncrnas lncrnaname lncrnasymbol ncrna ncrnasymbol ncrnaname",
        "gene genename genesymbol symbol rnasymbol lncrnaid",
        "name",
    ),
    "disease": ("disease diseases diseasename cancertype", "cancer cancername diseaseid doid"),
    "mirna": ("mirna mirnas mir mirnaname microrna", "mirnaid", "name"),
    "pmid": ("pmid pmids pubmed pubmedid pubmedids",),
    "year": ("year publicationyear pubyear",),
    "species": ("species organism",),
    "label": ("label y",),
    "flag": ("link linked islink association associated known class target value",),
    "child": ("child",),
    "parent": ("parent",),
    "sequence": ("sequence seq",),
    "synonym": ("synonym synonyms alias",),
    "symbol": ("symbol approvedsymbol",),
    "aliases": ("aliassymbol aliassymbols synonyms alias aliases",),
    "previous": ("prevsymbol previoussymbol previoussymbols",),
    "ensembl": ("ensemblgeneid",),
    "hgnc": ("hgncid",),
    "fold": ("fold",),
    "cv": ("cv",),
    "score": ("score",),
}
HEADER_ROWS = 30


def header_key(cell: str) -> str:
    """Return what all spellings of a header share."""
    return re.sub(r"[\W_]", "", clean(cell).casefold())


def names_role(cell: str, role: str) -> bool:
    """Tell whether a cell is one of the surest headers of a role."""
    return header_key(cell) in _HEADERS[role][0].split()


def each_distinct(column: pd.Series, convert: Callable[[Any], Any]) -> pd.Series:
    """Convert a column, calling `convert` once for each distinct value."""
    codes, values = pd.factorize(column)
    converted = pd.Series([convert(value) for value in values.tolist()], dtype=object)
    return converted.take(codes).set_axis(column.index)


def find_table(
    sheet: Sheet,
    required: Sequence[str],
    optional: Sequence[str],
    log: ReadLog,
    chosen: Mapping[str, str] = {},
) -> pd.DataFrame | None:
    """Return the cleaned columns of these roles, or None if no row is a header for them.

    `chosen` names the header of a role, and wins over the known ones where it is present.
    """
    top = sheet.cells.head(HEADER_ROWS).to_numpy().tolist()
    located = [_locate(row, [*required, *optional], chosen) for row in top]
    position = next((i for i, found in enumerate(located) if set(required) <= found.keys()), None)
    if position is None:
        return None
    header, places = top[position], located[position]
    for role, found in places.items():
        if len(found) > 1 and role != "flag":
            raise ValueError(
                f"{sheet.source}: the {role} could be in any of {quote(header[i] for i in found)}. "
                f"{describe_columns(sheet, position)} Rename one, or name the column by an option."
            )
    body = below_header(sheet, position, log)
    table = pd.DataFrame({role: each_distinct(body[i[0]], clean) for role, i in places.items()})
    # Files joined end to end repeat the header. One cell alone may be a disease called "disease".
    if len(required) > 1:
        titles = [clean(header[places[role][0]]) for role in required]
        repeated = (table[list(required)] == titles).all(axis=1)
        entries = ((f"row {row}", "") for row in table.index[repeated])
        log.record(sheet.source, "left out", "repeated headers", entries)
        table = table[~repeated]
    return table


def read_table(
    file: File, required: Sequence[str], log: ReadLog, optional: Sequence[str] = ()
) -> pd.DataFrame:
    """Read the columns of these roles from every sheet that has them."""

    def read(sheet: Sheet) -> pd.DataFrame | None:
        table = find_table(sheet, required, optional, log)
        return None if table is None else require_filled(table, required, sheet.source)

    return from_sheets(file, read, required, log)


def from_sheets(
    file: File, read: Callable[[Sheet], pd.DataFrame | None], wanted: Sequence[str], log: ReadLog
) -> pd.DataFrame:
    """Join what `read` finds in each sheet; note sheets with nothing, and refuse if all are."""
    sheets = file.sheets()
    tables = {sheet.source: read(sheet) for sheet in sheets}
    lacking = [source for source, table in tables.items() if table is None]
    if len(lacking) == len(sheets):
        raise ValueError(
            f"{file.name} needs a header with a column for each of: {', '.join(wanted)}. "
            f"{describe_columns(sheets[0], widest_row(sheets[0]))}"
        )
    log.record(file.name, "left out", "sheets without the columns", ((s, "") for s in lacking))
    return pd.concat([table for table in tables.values() if table is not None])


def require_filled(table: pd.DataFrame, roles: Sequence[str], source: str) -> pd.DataFrame:
    """Refuse a blank cell in these columns, naming its row."""
    for role in roles:
        if (blank := table[role] == "").any():
            raise ValueError(f"{source}, row {blank.idxmax()}: the {role} name is blank.")
    return table


def describe_columns(sheet: Sheet, position: int) -> str:
    """List the cells of a header row for a message."""
    return f"The columns seen are {quote(filter(None, sheet.cells.iloc[position]), 20)}."


def to_numbers(cells: pd.DataFrame, blank: float = np.nan) -> Array:
    """Parse cells, with NaN for what is no number. A decimal comma counts as a point."""
    codes, texts = pd.factorize(cells.to_numpy(dtype=object).ravel())
    texts = pd.Series(texts, dtype=object).str.strip().str.casefold().str.replace(",", ".")
    texts = texts.mask(texts.isin(["true", "yes"]), "1").mask(texts.isin(["false", "no"]), "0")
    numbers = pd.to_numeric(texts, errors="coerce").astype(float).mask(texts == "", blank)
    return numbers.to_numpy()[codes].reshape(cells.shape)


def _locate(header: list[str], roles: list[str], chosen: Mapping[str, str]) -> dict[str, list[int]]:
    keys = [header_key(cell) for cell in header]
    places: dict[str, list[int]] = {}
    for tier in range(-1, 3):
        for role in roles:
            tiers = _HEADERS[role]
            if role in places or tier >= len(tiers) or (tier < 0 and role not in chosen):
                continue
            wanted = tiers[tier].split() if tier >= 0 else [header_key(chosen[role])]
            taken = {i for found in places.values() for i in found}
            if found := [i for i, key in enumerate(keys) if key in wanted and i not in taken]:
                places[role] = found
    return places


def widest_row(sheet: Sheet) -> int:
    """Find the header among the first rows: a title fills fewer cells."""
    filled = (sheet.cells.head(HEADER_ROWS) != "").sum(axis=1).to_numpy()
    return int(np.argmax(filled >= max(filled.max() - 1, min(2, filled.max()))))


def below_header(sheet: Sheet, position: int, log: ReadLog, width: int = 0) -> pd.DataFrame:
    """Return the rows under the header, and note any above it."""
    above, body = sheet.cells.iloc[:position], sheet.cells.iloc[position + 1 :]
    titles = ((" ".join(filter(None, row)), f"row {number}") for number, *row in above.itertuples())
    log.record(sheet.source, "left out", "rows above the header", titles)
    width = width or 1 + max(i for i, cell in enumerate(sheet.cells.iloc[position]) if cell.strip())
    beyond = (body.iloc[:, width:] != "").any(axis=1)
    if sheet.separator and beyond.any():
        raise ValueError(
            f"{sheet.source}, row {beyond.idxmax()}: more cells than the header has. "
            "Put quotes around a name that holds the separator."
        )
    return body
