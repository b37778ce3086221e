"""Reading the other side tables: name lists, similarities, sequences, aliases and miRNAs."""

import io
import re
from dataclasses import replace

import pandas as pd

from sklnc._utils import Side
from sklnc.datasets._columns import (
    each_distinct,
    find_table,
    from_sheets,
    names_role,
    read_table,
    require_filled,
    to_numbers,
)
from sklnc.datasets._log import ReadLog
from sklnc.datasets._matrix import find_matrix
from sklnc.datasets._names import clean, mirna_key
from sklnc.datasets._resolve import Vocabulary
from sklnc.datasets._sheets import File, Sheet

_GENCODE_GENE_FIELD = 5


def read_names(file: File, side: Side, log: ReadLog) -> pd.DataFrame:
    """Read a column of names, or a bare list with one name a line."""

    def read(sheet: Sheet) -> pd.DataFrame | None:
        cells = sheet.cells
        if sheet.separator == "," and (cells.iloc[:, 1:] == "").all(axis=1).mean() >= 0.5:
            # Mostly one cell a line: this is a list, whose commas belong to the names.
            cells = cells.apply(lambda row: ", ".join(filter(None, row)), axis=1).to_frame(0)
            sheet = replace(sheet, cells=cells)
        if cells.shape[1] == 1 and not any(names_role(cell, side) for cell in cells[0].head(4)):
            return each_distinct(cells[0], clean).to_frame(side)
        table = find_table(sheet, [side], (), log)
        return None if table is None else require_filled(table, [side], sheet.source)

    return from_sheets(file, read, [side], log)


def read_similarity(file: File, log: ReadLog) -> pd.DataFrame:
    """Read a matrix with names on its rows and columns. `SideInfo` checks the values."""
    first, *others = file.sheets()
    log.record(file.name, "left out", "sheets after the first", ((s.source, "") for s in others))
    matrix = find_matrix(first, log)
    return pd.DataFrame(to_numbers(matrix), matrix.index.rename(None), matrix.columns)


def read_sequences(file: File, log: ReadLog) -> pd.DataFrame:
    """Read FASTA, or a table of ``lncrna, sequence``."""
    if file.is_workbook or not re.search(r"(?m)^>", text := file.text()):
        table = read_table(file, ["lncrna", "sequence"], log)
    else:
        from Bio.SeqIO.FastaIO import SimpleFastaParser

        records = SimpleFastaParser(io.StringIO(text, newline=None))
        named = [(_gene_of(title), sequence) for title, sequence in records]
        table = pd.DataFrame(named, range(1, len(named) + 1), ["lncrna", "sequence"], dtype=object)
        if (blank := (table == "").any(axis=1)).any():
            raise ValueError(f"{file.name}: record {blank.idxmax()} lacks a name or a sequence.")
    return table.assign(sequence=table["sequence"].str.upper())


def _gene_of(title: str) -> str:
    fields = clean(title).partition(" ")[0].split("|")
    return fields[_GENCODE_GENE_FIELD if len(fields) > _GENCODE_GENE_FIELD + 1 else 0]


def read_mirna_links(file: File, side: Side, log: ReadLog) -> pd.DataFrame:
    """Read which miRNAs go with each lncRNA or disease, under the miRNAs' keys."""
    table = read_table(file, [side, "mirna"], log, ["pmid"])
    keys = {name: mirna_key(name) for name in sorted(table["mirna"].unique())}
    merged = ((name, f"read as {key}") for name, key in keys.items() if name != key)
    log.record(file.name, "merged", "miRNA names into keys without species, copy or arm", merged)
    return table.assign(mirna=table["mirna"].map(keys))


def read_gene_aliases(file: File, log: ReadLog) -> Vocabulary:
    """Read an HGNC table: approved symbols, with their aliases, former symbols and ids."""
    table = read_table(file, ["symbol"], log, ["aliases", "previous", "ensembl", "hgnc"])
    if table.shape[1] == 1:
        raise ValueError(f"{file.name} needs a column 'alias_symbol' or 'prev_symbol'.")
    others = table.melt("symbol").dropna()
    aliases = (
        (alias, symbol)
        for symbol, cell in zip(others["symbol"], others["value"], strict=True)
        for alias in re.split(r"\s*\|\s*|,\s+", cell)
        if alias
    )
    return Vocabulary(file.name, "lncrna", table["symbol"], aliases)


def read_disease_synonyms(file: File, log: ReadLog) -> Vocabulary:
    """Read the user's own table of ``synonym, disease``."""
    table = read_table(file, ["synonym", "disease"], log)
    aliases = zip(table["synonym"], table["disease"], strict=True)
    return Vocabulary(file.name, "disease", table["disease"], aliases)
