"""Reading links and their evidence, from a list of pairs or a named matrix."""

import re
from collections.abc import Mapping
from datetime import date

import numpy as np
import pandas as pd

from sklnc._utils import SIDES, quote
from sklnc.datasets._columns import (
    each_distinct,
    find_table,
    from_sheets,
    header_key,
    names_role,
    require_filled,
    to_numbers,
)
from sklnc.datasets._log import ReadLog
from sklnc.datasets._matrix import find_matrix, is_link_matrix
from sklnc.datasets._sheets import File, Sheet

_SPECIES = {
    alias: common
    for common, aliases in {
        "human": "homosapiens hsapiens hsa 9606",
        "mouse": "musmusculus mmusculus mmu 10090",
        "rat": "rattusnorvegicus rnorvegicus rno 10116",
        "chicken": "gallusgallus gga 9031",
    }.items()
    for alias in aliases.split()
}
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE_AS_GENE = re.compile(
    rf"\d\d?-({_MONTH})(-\d+)?|({_MONTH})-\d\d|\d{{4}}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{{2,4}}",
    re.IGNORECASE,
)
_NO_VALUE = {"", "na", "nan", "none", "null", "unknown", "unpublished", "0"}
_COLUMNS = ["lncrna", "disease", "linked", "source", "pmid", "year", "row"]


def read_associations(
    file: File, species: str, chosen: Mapping[str, str], log: ReadLog
) -> pd.DataFrame:
    """Read one row a report. Rows whose `linked` is false only name nodes."""

    def read(sheet: Sheet) -> pd.DataFrame | None:
        if is_link_matrix(sheet):
            table = _matrix_rows(sheet, log)
        else:
            optional = ("pmid", "year", "species", "label", "flag")
            if (table := find_table(sheet, SIDES, optional, log, chosen)) is None:
                return None
            n_rows = len(table)
            table = _list_rows(_of_species(table, species, sheet.source, log), sheet.source, log)
            log.note(sheet.source, f"read {n_rows:,} rows")
        damaged = [name for name in table["lncrna"].unique() if _DATE_AS_GENE.fullmatch(name)]
        what = "gene names that a spreadsheet seems to have turned into dates"
        log.record(sheet.source, "warning", what, ((name, "kept as typed") for name in damaged))
        return table.assign(source=sheet.source).reindex(columns=_COLUMNS)

    return from_sheets(file, read, SIDES, log)


def _matrix_rows(sheet: Sheet, log: ReadLog) -> pd.DataFrame:
    matrix = find_matrix(sheet, log)
    values = to_numbers(matrix, blank=0)
    if len(wrong := np.argwhere((values != 0) & (values != 1))):
        i, j = wrong[0]
        raise ValueError(
            f"{sheet.source} reads as a matrix, whose cells must be 0 or 1, but has "
            f"{matrix.iat[i, j]!r} for {quote([matrix.index[i], matrix.columns[j]])}."
        )
    corner = matrix.index.name
    if names_role(corner, "disease"):
        matrix, values = matrix.T, values.T
    elif (
        not names_role(corner, "lncrna") and _phrases(matrix.index) > _phrases(matrix.columns) + 0.3
    ):
        raise ValueError(
            f"{sheet.source}: the rows ({quote(matrix.index[:3])}) look like diseases. Write "
            "'disease' or 'lncrna' in the corner cell to say what the rows are."
        )
    log.note(
        sheet.source, f"read a matrix of {len(matrix):,} lncRNAs x {matrix.shape[1]:,} diseases"
    )
    # The first row and column are kept whole, so that nodes without a link are named too.
    kept = values == 1
    kept[0] = kept[:, 0] = True
    rows, cols = np.nonzero(kept)
    names = {"lncrna": matrix.index[rows], "disease": matrix.columns[cols]}
    return pd.DataFrame(names, dtype=object).assign(linked=values[rows, cols] == 1)


def _phrases(names: pd.Index) -> float:
    return float(np.mean([" " in name for name in names]))


def _of_species(table: pd.DataFrame, species: str, source: str, log: ReadLog) -> pd.DataFrame:
    def common_name(text: str) -> str:
        key = header_key(re.sub(r"\(.*\)", "", text))
        return _SPECIES.get(key, key)

    wanted = common_name(species)
    if wanted == "all":
        return table
    if "species" not in table:
        if wanted != "human":
            log.note(source, f"no species column, so every row is taken as {species}")
        return table
    other = ~each_distinct(table["species"], common_name).isin({wanted, *_NO_VALUE})
    if other.all() and len(table):
        found = quote(table["species"].unique())
        raise ValueError(f"{source} has no row for the species {species!r}; it has {found}.")
    entries = (
        (row.species, f"row {row.Index}: {row.lncrna}, {row.disease}")
        for row in table[other].itertuples()
    )
    log.record(source, "left out", f"rows whose species is not {species}", entries)
    return table[~other]


def _list_rows(table: pd.DataFrame, source: str, log: ReadLog) -> pd.DataFrame:
    table = require_filled(table, SIDES, source).assign(row=table.index, linked=True)
    if "label" in table:
        labels = to_numbers(table[["label"]])[:, 0]
        if len(wrong := table["label"][(labels != 0) & (labels != 1)]):
            where = f"{source}, row {wrong.index[0]}"
            raise ValueError(f"{where}: a label must be 0 or 1, not {wrong.iloc[0]!r}.")
        table["linked"] = labels == 1
    elif "flag" in table and np.isin(flags := to_numbers(table[["flag"]])[:, 0], (0, 1)).all():
        table["linked"] = flags == 1
    unknown = table[~table["linked"]].itertuples()
    entries = ((row.lncrna, f"row {row.Index}: {row.disease}") for row in unknown)
    log.record(source, "left out", "rows labelled 0, which are unknown pairs, not links", entries)
    if "year" in table:
        table["year"] = _years(table["year"], source, log)
    if "pmid" in table:
        table = table.assign(pmid=each_distinct(table["pmid"], _papers)).explode("pmid")
    return table


def _papers(cell: str) -> list[str]:
    """Split a cell into PubMed ids. Anything else, such as a DOI, stands for one paper."""
    if header_key(cell) in _NO_VALUE:
        return []
    if re.fullmatch(r"\d{1,3}([,. ']\d{3}){2}", cell):  # a spreadsheet's thousands separators
        return [re.sub(r"\D", "", cell)]
    if match := re.fullmatch(r"(\d)[.,](\d{6,})[eE]\+?0?(\d)", cell):  # in exponent notation
        return [match[1] + match[2].ljust(int(match[3]), "0")[: int(match[3])]]
    ids = re.sub(r"(?i)pmid:?|[.,]0+\b", "", cell)
    return re.findall(r"\d+", ids) if re.fullmatch(r"[\d\s,;|]+", ids) else [cell]


def _years(cells: pd.Series, source: str, log: ReadLog) -> pd.Series:
    def parse(cell: str) -> float:
        match = re.search(r"(?<!\d)(\d)[,. ]?(\d{3})(?!\d)", cell)
        return float(match[1] + match[2]) if match else np.nan

    years = each_distinct(cells, parse).astype(float)
    years = years.where(years.between(1900, date.today().year + 1))
    # A year far past all the rest of a large export is a slip, even if it has come by now.
    years = years.mask(years > years.quantile(0.999, interpolation="higher") + 2)
    wrong = cells[years.isna() & ~each_distinct(cells, header_key).isin(_NO_VALUE)]
    entries = ((cell, f"row {row}: link kept, year missing") for row, cell in wrong.items())
    log.record(source, "warning", "impossible years; their links are kept without a year", entries)
    return years
