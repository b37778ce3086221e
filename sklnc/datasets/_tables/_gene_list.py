"""Reading the genes of an experiment: a plain list, or a table of results. No row is left out."""

import numpy as np
import pandas as pd

from sklnc._utils import count, quote
from sklnc.datasets._names import clean
from sklnc.datasets._tables._columns import Header, below_header, each_distinct, to_numbers
from sklnc.datasets._tables._files import File, InMemory
from sklnc.datasets._tables._headers import is_title, locate
from sklnc.datasets._tables._lists import find_names, with_whole_lines
from sklnc.datasets._tables._measurements import NO_NAME, gene_header, read_statistics
from sklnc.datasets._tables._numbers import GAPS
from sklnc.datasets._tables._rows import one_name_a_row
from sklnc.datasets._tables._sheets import Sheet, read_sheets

_NAMING = ["gene_name", "ensembl_id"]
_ROLES = ["log2_fold_change", "adjusted_p", "biotype"]
_BIOTYPE = "(?i)coding|rna$|antisense|pseudogene"
# Also inside a longer name, such as RSEM's "ENSG00000999901.4_ZIB1".
_ID_WITHIN = r"(?i)(ENS[A-Z]*G\d{11})"
# Not a code with a leading zero, nor one too long for a spreadsheet's numbers.
_PLAIN_NUMBER = r"[+-]?(?:0|[1-9]\d{0,14}|(?=\.\d))(?:\.\d*)?(?:[eE][+-]?\d+)?"


def read_gene_rows(file: File) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the rows under their own titles, and what each says of its gene.

    That is ``as_typed, ensembl_id``, and any of ``log2_fold_change, adjusted_p, biotype``.
    """
    sheet, header = _find(file)
    body = below_header(sheet, header.row, header.titles)
    if body.empty:
        raise sheet.error("there are no rows under the header.")
    naming = [header.places[role] for role in _NAMING if role in header.places]
    if is_list := body.shape[1] == 1:
        names = body.set_axis(["lncrna"], axis=1).map(clean)
        if len(names) == 1:  # all on one line, perhaps with nothing but spaces between them
            names = names.replace(r"[\s,;]+", ", ", regex=True)
        body = one_name_a_row(names, "lncrna", sheet).set_axis(body.columns, axis=1)
    cells = body[naming].apply(each_distinct, convert=clean).replace(NO_NAME, "").to_numpy()
    # The symbol if there is one, else the id.
    first, last = (pd.Series(cells[:, i], body.index, dtype=object) for i in (0, -1))
    typed = first.where(first != "", last)
    file.check_spelling(typed)
    ids = (last + " " + first).str.extract(_ID_WITHIN)[0].str.upper().fillna("")
    genes = pd.DataFrame({"as_typed": typed, "ensembl_id": ids}, dtype=object)
    genes = genes.assign(**read_statistics(sheet, header, body.index))
    if "biotype" in header.places:
        genes["biotype"] = each_distinct(body[header.places["biotype"]], clean).replace(NO_NAME, "")
    file.log.decide(sheet.source, f"{count(len(genes), 'gene(s)')}{_layout(header, is_list)}")
    rows = pd.DataFrame(index=body.index) if is_list else _own_columns(sheet, header, body, naming)
    return rows.reset_index(drop=True), genes.reset_index(drop=True)


def _own_columns(
    sheet: Sheet, header: Header, body: pd.DataFrame, naming: list[int]
) -> pd.DataFrame:
    """Return the rows as the user has them: a DataFrame's with its dtypes, a file's as numbers."""
    titles = _distinct_titles(header)
    if isinstance(sheet.file, InMemory):
        table = sheet.file.table.set_axis(sheet.cells.index[1:]).set_axis(body.columns, axis=1)
        if not header.titles[1] and 1 not in naming and table[1].dtype.kind == "i":
            table = table.drop(columns=1)  # an index that only numbers the rows
        return table.loc[body.index].rename(columns=titles)
    numbers = {c: _as_numbers(body[c], sheet.separator) for c in body if c not in naming}
    return pd.DataFrame({title: numbers.get(c, body[c]) for c, title in titles.items()})


def _find(file: File) -> tuple[Sheet, Header]:
    sheets = [with_whole_lines(sheet, "lncrna") for sheet in read_sheets(file)]
    headers = {sheet: _header(sheet) for sheet in sheets if not sheet.cells.empty}
    named = {s: h for s, h in headers.items() if h.places.keys() & _NAMING}
    if not named:
        raise sheets[0].error("no column holds gene symbols or Ensembl ids.")
    # A sheet of notes has sentences, where one of genes has single words.
    merits = {
        sheet: ("log2_fold_change" in header.places, _is_of_words(sheet, header))
        for sheet, header in named.items()
    }
    sheet, *rivals = (sheet for sheet in named if merits[sheet] == max(merits.values()))
    if rivals:
        sources = quote(s.source for s in (sheet, *rivals))
        raise ValueError(f"Each of {sources} has genes. Save those that you mean as one sheet.")
    others = ((other.source, "") for other in headers if other is not sheet)
    file.log.record(file.name, "left out", "further sheet(s)", others)
    return sheet, named[sheet]


def _header(sheet: Sheet) -> Header:
    first, width = sheet.cells.iloc[:, 0], sheet.cells.shape[1]
    is_numbered = width == 2 and not first.iloc[0] and first.iloc[1:].str.isdigit().all()
    if (width == 1 or is_numbered) and (header := find_names(sheet, "lncrna")):
        return Header(header.row, header.titles, {"gene_name": header.places["lncrna"]})
    header = gene_header(sheet, _ROLES)
    titles, body = header.titles, sheet.cells.loc[header.row + 1 :].head(200)
    if (
        "biotype" in header.places
        and not body[header.places["biotype"]].str.contains(_BIOTYPE).any()
    ):
        del header.places["biotype"]  # a "type" may also be up or down
    is_text, has_numbers = np.isnan(to_numbers([*titles.values()])), np.isfinite(to_numbers(body))
    # Without such a sign of a header, the first row is a gene like the others.
    if (
        locate(titles, ["gene_name", *_ROLES], {})
        or not next(iter(titles.values()))  # the corner above the rows' names
        or any(map(is_title, titles.values()))
        or (is_text & (2 * has_numbers.sum(axis=0) > len(body))).any()
    ):
        return header
    return Header(0, dict.fromkeys(titles, ""), header.places)


def _is_of_words(sheet: Sheet, header: Header) -> bool:
    column = next(header.places[role] for role in _NAMING[::-1] if role in header.places)
    names = sheet.cells.loc[header.row + 1 :, column].head(200)
    return bool(names.str.strip().str.contains(" ").mean() < 0.5)


def _layout(header: Header, is_list: bool) -> str:
    """Say which column was read as what."""
    if is_list:
        return f", under {next(iter(header.titles.values()))!r}" if header.row else ", as a list"
    words = {
        "gene_name": "names",
        "ensembl_id": "ids",
        "log2_fold_change": "fold changes",
        "adjusted_p": "adjusted p",
        "biotype": "biotypes",
    }
    titles, places = _distinct_titles(header), header.places
    found = [f"{word} from {titles[places[r]]!r}" for r, word in words.items() if r in places]
    lacking = ["no column of log2 fold changes"] * ("log2_fold_change" not in places)
    return "; " + "; ".join(found + lacking)


def _distinct_titles(header: Header) -> dict[int, str]:
    titles = pd.Series(header.titles, dtype=object)
    numbered = (titles + " column " + titles.index.astype(str)).str.strip()
    return titles.mask((titles == "") | titles.duplicated(), numbered).to_dict()


def _as_numbers(cells: pd.Series, separator: str) -> pd.Series:
    """Make numbers of a column that is plainly numbers and gaps. Any other stays as typed."""
    texts = (cells.str.replace(",", ".") if separator == ";" else cells).str.strip()
    is_number = texts.str.fullmatch(_PLAIN_NUMBER).astype(bool)
    if not is_number.any() or not texts[~is_number].str.casefold().isin(GAPS).all():
        return cells
    numbers = texts.where(is_number).astype(float)
    return numbers.astype("Int64") if texts[is_number].str.isdigit().all() else numbers
