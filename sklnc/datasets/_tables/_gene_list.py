"""Reading the genes of an experiment: a plain list, or a table of results."""

from dataclasses import replace

import pandas as pd

from sklnc._utils import count
from sklnc.datasets._names import clean
from sklnc.datasets._tables._columns import GAPS, SAMPLED_ROWS, Header
from sklnc.datasets._tables._contrasts import ResultOptions
from sklnc.datasets._tables._files import File, InMemory
from sklnc.datasets._tables._gene_columns import JOINED, are_entrez_ids, gene_names, naming_columns
from sklnc.datasets._tables._lists import find_names, with_whole_lines
from sklnc.datasets._tables._results import Results, distinct_titles, read_results, result_header
from sklnc.datasets._tables._rows import one_name_a_row
from sklnc.datasets._tables._sheets import Sheet, read_sheets

_BIOTYPE = "(?i)coding|rna$|antisense|pseudogene"
# Not a code with a leading zero, nor one too long for a spreadsheet's numbers.
_PLAIN_NUMBER = r"[+-]?(?:0|[1-9]\d{0,14}|(?=\.\d))(?:\.\d*)?(?:[eE][+-]?\d+)?"


def read_gene_rows(
    file: File, options: ResultOptions | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return every row of one comparison under its own titles, and what each says of its gene.

    That is ``as_typed, ensembl_id, other_id``, and any of ``log2_fold_change, adjusted_p,
    biotype``. Its ``attrs["direction"]`` says what a positive change was taken to mean.
    """
    sheets = [with_whole_lines(_with_joined_ids(sheet), "lncrna") for sheet in read_sheets(file)]
    results = read_results({sheet: _header(sheet) for sheet in sheets}, options or ResultOptions())
    if results.sheet.cells.shape[1] == 1:
        genes = _one_gene_a_row(results)
        rows = pd.DataFrame(index=genes.index)
    else:
        genes, rows = results.genes, _own_columns(results)
    genes = genes.rename(columns={"gene": "as_typed"}).reset_index(drop=True)
    genes.attrs["direction"] = results.direction
    return rows.reset_index(drop=True), genes


def _with_joined_ids(sheet: Sheet) -> Sheet:
    """Undo the cutting of a list whose lines join a name to an id, as in ZIB1|9001."""
    if sheet.separator != "|" or sheet.cells.shape[1] != 2:
        return sheet
    lines = (sheet.cells.iloc[:, 0] + "|" + sheet.cells.iloc[:, 1]).str.strip("|")
    if not lines.iloc[1:].str.fullmatch(JOINED).all():
        return sheet
    return replace(sheet, cells=lines.to_frame(1), separator="")


def _header(sheet: Sheet) -> Header:
    first, width = sheet.cells.iloc[:, 0], sheet.cells.shape[1]
    is_numbered = width == 2 and not first.iloc[0] and first.iloc[1:].str.isdigit().all()
    if (width == 1 or is_numbered) and (header := find_names(sheet, "lncrna")):
        column = header.places["lncrna"]
        if isinstance(sheet.file, InMemory):  # whose first row is its header, whatever that says
            header = replace(header, row=1, titles={column: sheet.cells.loc[1, column]})
        are_ids = are_entrez_ids(sheet.cells.loc[header.row + 1 :, column], header.titles[column])
        return replace(header, places={"entrez_id" if are_ids else "gene_name": column})
    header = result_header(sheet, ["biotype"])
    if "biotype" in header.places:
        kinds = sheet.cells.loc[header.row + 1 :, header.places["biotype"]].head(SAMPLED_ROWS)
        if not kinds.str.contains(_BIOTYPE).any():  # a "type" may also be up or down
            del header.places["biotype"]
    return header


def _one_gene_a_row(results: Results) -> pd.DataFrame:
    """Read a plain list, whose lines may have several genes each."""
    sheet, header = results.sheet, results.header
    names = sheet.cells.loc[results.genes.index].set_axis(["lncrna"], axis=1).map(clean)
    if len(names) == 1:  # all on one line, perhaps with nothing but spaces between them
        names = names.replace(r"[\s,;]+", ", ", regex=True)
    is_joined = names["lncrna"].str.fullmatch(JOINED).astype(bool)
    names = pd.concat([names[is_joined], one_name_a_row(names[~is_joined], "lncrna", sheet)])
    body = names.sort_index(kind="stable").set_axis(sheet.cells.columns, axis=1)
    layout = f"under {header.titles[body.columns[0]]!r}" if header.row else "as a list"
    sheet.decide(f"{count(len(body), 'gene(s)')}, {layout}")
    return gene_names(body.reset_index(drop=True), header)


def _own_columns(results: Results) -> pd.DataFrame:
    """Return the rows as the user has them: a DataFrame's with its dtypes, a file's as numbers."""
    sheet, header = results.sheet, results.header
    titles, naming = distinct_titles(header), naming_columns(header)
    body = sheet.cells.loc[results.genes.index]
    if isinstance(sheet.file, InMemory):
        table = sheet.file.table.set_axis(sheet.cells.index[1:]).set_axis(body.columns, axis=1)
        if not header.titles.get(1) and 1 not in naming and table[1].dtype.kind == "i":
            table = table.drop(columns=1)  # an index that only numbers the rows
        return table.loc[body.index].rename(columns=titles)
    numbers = {c: _as_numbers(body[c], sheet.separator) for c in body if c not in naming}
    return pd.DataFrame({title: numbers.get(c, body[c]) for c, title in titles.items()})


def _as_numbers(cells: pd.Series, separator: str) -> pd.Series:
    """Make numbers of a column that is plainly numbers and gaps. Any other stays as typed."""
    texts = (cells.str.replace(",", ".") if separator == ";" else cells).str.strip()
    is_number = texts.str.fullmatch(_PLAIN_NUMBER).astype(bool)
    if not is_number.any() or not texts[~is_number].str.casefold().isin(GAPS).all():
        return cells
    numbers = texts.where(is_number).astype(float)
    return numbers.astype("Int64") if texts[is_number].str.isdigit().all() else numbers
