"""Reading the other side tables: similarities, sequences, aliases and miRNAs."""

import io
import re
from collections.abc import Sequence

import pandas as pd

from sklnc.datasets._names import HGNC_COLUMNS, Vocabulary, clean, disease_key, mirna_key
from sklnc.datasets._tables._columns import read_table
from sklnc.datasets._tables._files import File
from sklnc.datasets._tables._links import LinkOptions, read_links
from sklnc.datasets._tables._matrix import Matrix, find_matrix
from sklnc.datasets._tables._sheets import Sheet, holds_array, read_array, read_sheets

_GENCODE_GENE_FIELD = 5
_ACCESSIONS = ["refseq", "genbank", "ucsc", "lncipedia"]
_LONG_NAMES = ["long_name", "previous_names", "alias_names"]


def read_similarity(file: File, keys: Sequence[str], options: LinkOptions) -> pd.DataFrame:
    """Read a square matrix. The lists name a nameless one, and `SideInfo` checks the values."""
    (side,), lists = keys, options.lists
    if holds_array(file):
        matrix = Matrix(Sheet(file, pd.DataFrame()), read_array(file), [], [])
    else:
        first, *others = read_sheets(file)
        first.leave_out(others)
        matrix = find_matrix(first)
    if matrix.cells.shape[0] == matrix.cells.shape[1]:  # the names along one edge serve both
        lists = {**lists, side: names} if (names := matrix.rows or matrix.columns) else lists
    table = matrix.named([side, side], lists).to_frame()
    file.log.decide(file.name, f"a similarity of {len(table):,} names")
    return table


def read_sequences(file: File, keys: Sequence[str], options: LinkOptions) -> pd.DataFrame:
    """Read FASTA, or a table of ``lncrna, sequence``."""
    if file.is_workbook or not re.search(r"(?m)^>", file.text):
        table = read_table(file, ["lncrna", "sequence"])
    else:
        from Bio.SeqIO.FastaIO import SimpleFastaParser

        records = SimpleFastaParser(io.StringIO(file.text, newline=None))
        named = [(_gene_of(title), sequence) for title, sequence in records]
        table = pd.DataFrame(named, range(1, len(named) + 1), ["lncrna", "sequence"], dtype=object)
        if (blank := (table == "").any(axis=1)).any():
            raise ValueError(f"{file.name}: record {blank.idxmax()} lacks a name or a sequence.")
        file.check_spelling(table["lncrna"])
    further = (
        (gene, "the longest is kept") for gene in table["lncrna"][table["lncrna"].duplicated()]
    )
    file.log.record(file.name, "left out", "further sequence(s) of an lncRNA", further)
    return table.assign(sequence=table["sequence"].str.upper())


def _gene_of(title: str) -> str:
    fields = clean(title).partition(" ")[0].split("|")
    return fields[_GENCODE_GENE_FIELD if len(fields) > _GENCODE_GENE_FIELD + 1 else 0]


def read_mirna_links(file: File, roles: Sequence[str], options: LinkOptions) -> pd.DataFrame:
    """Read which miRNAs go with each lncRNA or disease, under the miRNAs' keys."""
    table = read_links(file, roles, options)
    table = table.loc[table["linked"], [*roles, "pmid", "year"]].dropna(axis=1, how="all")
    if table.empty:
        raise ValueError(f"There are no links in {file.name}.")
    keys = {name: mirna_key(name) for name in sorted(table["mirna"].unique())}
    merged = ((name, f"read as {key}") for name, key in keys.items() if name != key)
    what = "miRNA name(s), read without species, copy or arm"
    file.log.record(file.name, "merged", what, merged)
    return table.assign(mirna=table["mirna"].map(keys))


def read_gene_aliases(file: File) -> pd.DataFrame:
    """Read the live genes of an HGNC table, with the `HGNC_COLUMNS`."""
    naming = ["aliases", "previous", "ensembl", "hgnc", "entrez"]
    table = read_table(file, ["symbol"], [*naming, *_ACCESSIONS, *_LONG_NAMES, "locus", "status"])
    if table.columns.intersection(naming).empty:
        raise ValueError(f"{file.name} needs a column 'alias_symbol' or 'prev_symbol'.")
    columns = [*HGNC_COLUMNS, *_ACCESSIONS, *_LONG_NAMES, "status"]
    table = table.reindex(columns=columns).astype(object).fillna("")
    table["ucsc"] = table["ucsc"].str.replace(r"\.\d+", "", regex=True)
    table["accessions"] = list(map("|".join, table[_ACCESSIONS].to_numpy().tolist()))
    table["long_names"] = list(map("|".join, table[_LONG_NAMES].to_numpy().tolist()))
    is_withdrawn = (table["status"] + table["symbol"]).str.contains("(?i)withdrawn|merged")
    return table.loc[~is_withdrawn, HGNC_COLUMNS]


def read_disease_synonyms(file: File) -> Vocabulary:
    """Read the user's own table of ``synonym, disease``."""
    table = read_table(file, ["synonym", "disease"])
    aliases = zip(table["synonym"], table["disease"], strict=True)
    return Vocabulary(file.name, disease_key, table["disease"], aliases)
