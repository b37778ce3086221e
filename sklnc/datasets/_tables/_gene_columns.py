"""Finding the columns that name a table's genes, and the symbols and ids in them."""

import re
from collections.abc import Sequence

import pandas as pd

from sklnc._utils import quote
from sklnc.datasets._names import clean
from sklnc.datasets._tables import _rows as rows
from sklnc.datasets._tables._columns import (
    Header,
    each_distinct,
    sampled_rows,
    text_columns,
)
from sklnc.datasets._tables._gene_titles import find_titles
from sklnc.datasets._tables._headers import header_key, is_title, locate
from sklnc.datasets._tables._matrix import is_counter
from sklnc.datasets._tables._sheets import Sheet

#: The roles of the columns that name a gene. The first that a row fills is what it is called.
NAMING = ("gene_name", "ensembl_id", "transcript_id", "entrez_id")
NO_NAME = ["", "NA", "N/A", "#N/A", "nan", "None", "-", "--", "---", ".", "?"]
#: A name and an id in one cell, as in ZIB1|9001.
JOINED = r"(?i)[^|]+\|\d+|(?=.*\|).*ENS[A-Z]*[GT]\d{6}.*|MSTRG\.\d+\|[^|]+"

_GENE_ID, _TRANSCRIPT_ID = r"ENS[A-Z]*G\d{6,}", r"ENS[A-Z]*T\d{6,}"
_NO_SYMBOL = re.compile(r"(?i)ENS[A-Z]*[GT]\d{6}.*|\d+|MSTRG\..*|[-?]?")
# No probe, chromosome or direction. A cell that joins a symbol to an id counts.
_SYMBOL = r"(?!MSTRG|TC\d|chr|Up$|UP$|Down$|DOWN$)[A-Z][A-Za-z\d./-]+|.*\|.*|.*ENS[A-Z]*G\d.*"
_GENCODE_SYMBOL_FIELD = 5


def find_genes(sheets: list[Sheet], roles: Sequence[str] = ()) -> tuple[Sheet, Header]:
    """Find the first sheet that has genes and the most of these `roles`, and its header."""
    headers = {sheet: gene_header(sheet, others=roles) for sheet in sheets}
    sheet = max(sheets, key=lambda sheet: (len(headers[sheet].places), sheet.cells.shape[1] > 1))
    sheet.leave_out(other for other in sheets if other is not sheet)
    require_genes(sheet, headers[sheet])
    return sheet, headers[sheet]


def gene_header(sheet: Sheet, texts: Sequence[str] = (), others: Sequence[str] = ()) -> Header:
    """Find the columns that name the genes, those of the roles in `texts`, and of `others`."""
    row, titles = find_titles(sheet)
    of_text = {column: titles[column] for column in text_columns(sheet, row)}
    places = {}
    for role, found in (locate(of_text, [*texts], {}) | locate(titles, [*others], {})).items():
        if len(found) > 1:
            columns = quote(titles[column] for column in found)
            raise sheet.error(f"the {role} could be in any of {columns}. Keep one.")
        places[role] = found[0]
    free = {column: title for column, title in titles.items() if column not in places.values()}
    return Header(row, titles, places | find_naming(sheet, row, free))


def naming_columns(header: Header) -> list[int]:
    """List the columns that name the genes, in the order of `NAMING`."""
    return [header.places[role] for role in NAMING if role in header.places]


def gene_names(body: pd.DataFrame, header: Header) -> pd.DataFrame:
    """Return each row's ``gene`` (its symbol, or else an id), ``ensembl_id`` and ``other_id``."""
    cells = pd.DataFrame("", body.index, NAMING, dtype=object)
    for role in header.places.keys() & NAMING:
        cells[role] = each_distinct(body[header.places[role]], clean).replace(NO_NAME, "")
    cells["entrez_id"] = cells["entrez_id"].str.removesuffix(".0")  # of a column with gaps
    typed = cells["gene_name"]
    for role in NAMING[1:]:
        typed = typed.where(typed != "", cells[role])

    entrez = cells["entrez_id"].str.extract(r"^(\d+)$")[0]
    entrez = entrez.where(entrez.notna(), typed.str.extract(r"^[^|]+\|(\d+)$")[0])
    entrez = entrez.map("Entrez:{}".format, na_action="ignore").astype(object).fillna("")
    ids = cells["ensembl_id"].where(cells["ensembl_id"] != "", typed)
    genes, transcripts = ensembl_ids(ids), ensembl_ids(cells["transcript_id"], _TRANSCRIPT_ID)
    transcripts = transcripts.where(transcripts != "", ensembl_ids(typed, _TRANSCRIPT_ID))
    names = {
        "gene": each_distinct(typed, _symbol_in),
        "ensembl_id": genes.where(genes != "", ensembl_ids(cells["transcript_id"])),
        "other_id": transcripts.where(transcripts != "", entrez),
    }
    return pd.DataFrame(names, dtype=object)


def ensembl_ids(cells: pd.Series, pattern: str = _GENE_ID) -> pd.Series:
    """Return the id in each cell without its version; nothing if it has none, or several."""
    find = re.compile(pattern).findall
    return each_distinct(cells, lambda cell: ids[0] if len(ids := find(cell.upper())) == 1 else "")


def with_genes(table: pd.DataFrame, sheet: Sheet) -> pd.DataFrame:
    """Leave out the rows that name no ``gene``, and those of totals."""
    genes = table["gene"]
    nameless = ((f"row {row}", "") for row in table.index[genes == ""])
    sheet.record("left out", "row(s) without a gene", nameless)
    rows.warn_of_dates(genes.unique().tolist(), sheet)
    return rows.without_totals(table[genes != ""], "gene", sheet)


def require_genes(sheet: Sheet, header: Header) -> None:
    """Refuse a table without rows, or without a column that names them."""
    if header.row == sheet.cells.index[-1]:
        raise sheet.error("there are no rows under the header.")
    if not naming_columns(header):
        raise sheet.error("no column holds gene symbols, or Ensembl or Entrez ids.")


def are_entrez_ids(cells: pd.Series, title: str, is_alone: bool = True) -> bool:
    """Tell Entrez ids from row and probe numbers. `is_alone` if nothing else names the genes."""
    cells = cells[~cells.isin(NO_NAME)].str.strip()
    numbers = cells[cells.str.fullmatch(r"\d+(\.0)?").astype(bool)].astype(float)
    if 2 * len(numbers) <= len(cells):
        return False
    if _is_entrez_title(title):
        return not is_counter(cells.tolist())
    if title and not is_title(title):
        return False
    # Row numbers stay near the number of rows, unless most were filtered out. None has nine digits.
    return numbers.max() > (1000 + 2 * len(cells) if is_alone else 1e8)


def find_naming(sheet: Sheet, row: int, titles: dict[int, str]) -> dict[str, int]:
    """Find Ensembl ids by their spelling, symbols by title or else by spelling, and Entrez ids."""
    sample, of_text = sampled_rows(sheet, row), text_columns(sheet, row)
    of_genes = [c for c in titles if locate({c: titles[c]}, ["gene_name"], {})]
    # A spreadsheet may have made numbers of some symbols.
    of_text += [c for c in of_genes if sample[c].str.contains("[A-Z]{3}").any()]
    texts = {c: sample[c][~sample[c].isin(NO_NAME)].str.strip() for c in titles if c in of_text}
    places = _find_ensembl(texts, titles)
    # A column of descriptions may have the title "name".
    words = [c for c in texts if c not in places.values() and not _are_sentences(texts[c])]
    titled = locate({c: titles[c] for c in words}, ["gene_name"], {}).get("gene_name", [])
    spelt = [column for column in words if _are_symbols(texts[column])]
    is_alone = not (places or titled or spelt)
    for column, title in titles.items():
        is_likely = column in (sample.columns[0], *of_genes) or not title or _is_entrez_title(title)
        if is_likely and are_entrez_ids(sheet.cells.loc[row + 1 :, column], title, is_alone):
            places["entrez_id"] = column
    if places:  # beside ids, text under a title of its own may be anything
        names = [*titled, *(c for c in spelt if not titles[c] or is_title(titles[c]))]
    else:
        names = [*titled, *spelt, *words]
    return places | {"gene_name": names[0]} if names else places


def _find_ensembl(texts: dict[int, pd.Series], titles: dict[int, str]) -> dict[str, int]:
    places = {}
    for role, pattern in (("ensembl_id", _GENE_ID), ("transcript_id", _TRANSCRIPT_ID)):
        shares = {c: cells.str.upper().str.match(pattern).mean() for c, cells in texts.items()}
        # StringTie's own ids may outnumber Ensembl's.
        found = [c for c in texts if shares[c] > (0 if header_key(titles[c]) == "geneid" else 0.5)]
        if found:
            places[role] = max(found, key=shares.__getitem__)
    return places


def _is_entrez_title(title: str) -> bool:
    return bool(re.fullmatch(r".*entrez.*|(ncbi)?geneid|ncbi(gene|id)", header_key(title)))


def _are_sentences(cells: pd.Series) -> bool:
    return cells.str.replace(" /// ", "").str.contains(" ").mean() > 0.5


def _are_symbols(cells: pd.Series) -> bool:
    return cells.str.fullmatch(_SYMBOL).mean() > 0.5 and 2 * cells.nunique() > min(len(cells), 50)


def _symbol_in(cell: str) -> str:
    """Take the symbol out of a cell that joins it to an id, or else the id."""
    if not re.fullmatch(JOINED, cell):
        return cell
    parts = cell.split("|")
    if len(parts) > _GENCODE_SYMBOL_FIELD + 1:
        return parts[_GENCODE_SYMBOL_FIELD]
    symbols = [part for part in parts if not _NO_SYMBOL.fullmatch(part)]
    return next((part for part in [*symbols, *parts] if part not in NO_NAME), "")
