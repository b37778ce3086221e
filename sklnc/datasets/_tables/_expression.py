"""Reading expression: a GCT file, or genes x samples."""

import re
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from sklnc._utils import count
from sklnc.datasets._tables._columns import Header, below_header
from sklnc.datasets._tables._files import File
from sklnc.datasets._tables._gene_columns import find_genes, gene_names, naming_columns, with_genes
from sklnc.datasets._tables._headers import header_key, whole_words
from sklnc.datasets._tables._links import LinkOptions
from sklnc.datasets._tables._matrix import is_counter
from sklnc.datasets._tables._numbers import numbers_in
from sklnc.datasets._tables._sheets import Sheet, read_sheets

_NO_SAMPLE = re.compile(
    r"(gene|exonic|effective)?(length|width|start|end|strand)|chr(om(osome)?)?(name)?|entrez\w*|"
    r"(gene|hgnc)?id|index|unnamed\d+"
)
# Of a table with several, the first of these is read.
_UNITS = {
    "nTPM": "ntpm",
    "TPM": "tpm",
    "FPKM": "fpkm",
    "RPKM": "rpkm",
    "CPM": "cpm",
    "counts": "(?:read|raw)?counts?|reads",
}


def read_expression(file: File, keys: Sequence[str], options: LinkOptions) -> pd.DataFrame:
    """Read ``gene, ensembl_id, other_id``, and a column for each sample.

    ``attrs["unit"]`` is what the titles or the file's name state, such as "TPM", or else empty.
    """
    sheets, n_samples = read_sheets(file), 0
    if sheets[0].cells.iloc[0, 0].strip() in ("#1.2", "#1.3"):
        sheets[0], n_samples = _inside_gct(sheets[0])
    sheet, header = find_genes(sheets)
    body = below_header(sheet, header.row, header.titles)
    genes = with_genes(gene_names(body, header), sheet)
    others = [column for column in header.titles if column not in header.places.values()]
    if n_samples:
        columns = others[-n_samples:]
    else:
        columns = [column for column in others if _may_be_sample(body, header, column)]
    columns, unit = _of_one_unit(columns, header, file.name)
    about = ((header.titles[c] or f"column {c}", "") for c in others if c not in columns)
    sheet.record("left out", "column(s) other than samples", about)
    levels = numbers_in(sheet, header, genes.index, columns, strict=n_samples > 0)

    # Reads on both X and Y are counted for X, and an average with Y's zeros would halve them.
    ids = body.loc[genes.index, header.places.get("ensembl_id", naming_columns(header)[0])]
    is_copy = ids.str.contains("_PAR_Y|^ENSGR0") & (levels.fillna(0) == 0).all(axis=1)
    copies = ((name, f"row {row}") for row, name in ids[is_copy].items())
    sheet.record("left out", "empty row(s) for a gene's copy on Y", copies)
    table = genes.join(levels)[~is_copy]
    shape = f"{count(len(table), 'gene(s)')} in {count(levels.shape[1], 'sample(s)')}"
    sheet.decide(f"expression of {shape}, in {unit or 'a unit that it does not state'}")
    table.attrs["unit"] = unit
    return table


def _inside_gct(sheet: Sheet) -> tuple[Sheet, int]:
    """Return a GCT's header and genes, and its number of samples. They must fit its size line."""
    sizes = " ".join(sheet.cells.iloc[1:2].to_numpy().ravel()).split()
    if len(sizes) not in (2, 4) or not all(map(str.isdecimal, sizes)) or len(sheet.cells) < 3:
        raise sheet.error("a GCT file has its size in the second line, and then a header.")
    # Version 1.2 has one description of each gene, and none of the samples.
    n_genes, n_samples, of_genes, of_samples = [*map(int, sizes), 1, 0][:4]
    titles, body = sheet.cells.iloc[2:3], sheet.cells.iloc[3 + of_samples :]
    width = titles.columns[-1]
    n_columns = width - 1 - of_genes
    if (len(body), n_columns) != (n_genes, n_samples):
        raise sheet.error(
            f"its second line promises {n_genes:,} genes x {n_samples:,} samples, but it has "
            f"{len(body):,} x {n_columns:,}. If it is cut short, download it again; if you took "
            "some out, correct that line."
        )
    if sheet.lengths is not None and (is_short := sheet.lengths[body.index] < width).any():
        raise sheet.error("the row breaks off. Download the file again.", is_short.idxmax())
    about = ((name, f"row {i}") for i, name in sheet.cells.iloc[3 : 3 + of_samples, 0].items())
    sheet.record("left out", "row(s) about the samples", about)
    return replace(sheet, cells=pd.concat([titles, body])), n_samples


def _may_be_sample(body: pd.DataFrame, header: Header, column: int) -> bool:
    title = header.titles[column]
    # A column before the names may only number the rows.
    if column < min(header.places.values()) and (not title or is_counter(body[column].tolist())):
        return False
    return not _NO_SAMPLE.fullmatch(header_key(title))


def _of_one_unit(columns: list[int], header: Header, name: str) -> tuple[list[int], str]:
    """Return the columns to read, and their unit. RSEM gives one sample in three units."""
    units = {column: _unit_in(header.titles[column]) for column in columns}
    stated = [unit for unit in units.values() if unit]
    if 2 * len(stated) <= len(columns):
        return columns, _unit_in(name)
    unit = min(stated, key=lambda unit: list(_UNITS).index(unit.split()[-1]))
    return [column for column in columns if units[column] in (unit, "")], unit


def _unit_in(text: str) -> str:
    """Return the unit that a title or a file's name states. "counts_TPM" means TPM."""
    units = (unit for unit, words in _UNITS.items() if whole_words(words).search(text))
    unit = next(units, "")
    if not unit or whole_words("vst|rlog|z scores?").search(text):
        return ""
    if logarithm := whole_words("log(?:2|10|1p)?").search(text):
        return f"{logarithm[0].lower()} {unit}"
    if unit == "counts" and whole_words("norm(?:ali[sz]ed)?").search(text):
        return "normalised counts"
    return unit
