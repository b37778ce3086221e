"""Reading a genome's annotation: GTF, GFF3, or a table of genes."""

import re
from collections.abc import Sequence
from typing import IO

import pandas as pd

from sklnc._utils import count, quote
from sklnc.datasets._names import gene_key
from sklnc.datasets._tables._files import File
from sklnc.datasets._tables._links import LinkOptions
from sklnc.datasets._tables._measurements import ENSEMBL_ID, find_genes, read_gene_names
from sklnc.datasets._tables._numbers import numbers_in
from sklnc.graph import biotypes_of, is_lncrna

_FEATURE = re.compile(rb"(?m)^[^#\t\n]+\t[^\t\n]*\t\w+\t\d+\t\d+\t\S+\t[-+.?]\t[.012]\t")
_HEAD_BYTES = 200_000
_FIELDS = "chromosome", "origin", "feature", "start", "end", "score", "strand", "phase", "about"
_ATTRIBUTES = {
    "ensembl_id": "gene_id",
    "gene": "gene_name|Name",
    "biotype": "gene_type|gene_biotype|biotype",
}


def gene_lines(stream: IO[bytes]) -> bytes:
    """Keep a GTF's comments, genes and first feature: a hundredth of it. Leave other files be."""
    head = stream.read(_HEAD_BYTES)
    stream.seek(0)
    if not (first := _FEATURE.search(head)):
        return b""
    lines = (line for line in stream if b"gene\t" in line or line.startswith(b"##date"))
    return b"".join([first[0], b"\n", *lines])


def read_genes(file: File, keys: Sequence[str], options: LinkOptions) -> pd.DataFrame:
    """Read one row a gene, with the columns of ``SideInfo.genes``."""
    genes = _read_gtf(file) if _FEATURE.match(file.content) else _read_table(file)
    identity = genes["ensembl_id"].where(genes["ensembl_id"] != "", genes["gene"]).map(gene_key)
    repeats = ((gene, "its first locus is kept") for gene in genes["gene"][identity.duplicated()])
    file.log.record(file.name, "left out", "further row(s) of a gene", repeats)
    genes = genes[~identity.duplicated()]
    biotypes = biotypes_of(genes)
    if not (n_lncrnas := is_lncrna(biotypes).sum()):
        raise ValueError(f"{file.name} has no lncRNA, only {quote(biotypes.unique())}.")
    text = f"{count(n_lncrnas, 'lncRNA(s)')} among {count(len(genes), 'gene(s)')}"
    file.log.decide(file.name, text + ", as it gives no biotypes" * ("biotype" not in genes))
    return genes


def _read_gtf(file: File) -> pd.DataFrame:
    lines = [line.split("\t", len(_FIELDS) - 1) for line in file.text.splitlines()[1:]]
    table = pd.DataFrame(
        [f for f in lines if len(f) == len(_FIELDS)], columns=_FIELDS, dtype=object
    )
    table = table[table["feature"].str.endswith("gene") & ~table["chromosome"].str.startswith("#")]
    if table.empty:
        raise ValueError(f"{file.name} has no lines for genes. Take GENCODE's or Ensembl's GTF.")
    for column, keys in _ATTRIBUTES.items():
        table[column] = table["about"].str.extract(rf'(?:^|;)\s*(?:{keys})[ =]"?([^";]+)')[0]
    table["gene"] = table["gene"].fillna(table["ensembl_id"])
    if table["gene"].isna().any() or table["biotype"].isna().all():
        raise ValueError(f"{file.name} must give each gene a gene_id and a gene_type or biotype.")
    ids = table["ensembl_id"].fillna("")
    table["ensembl_id"] = ids.where(ids.str.fullmatch(ENSEMBL_ID), "")
    dated = re.search(r"(?m)^##date:? (\d{4})", file.text)
    table = table[["chromosome", "start", "end", "strand", *_ATTRIBUTES]]
    return table.fillna({"biotype": "unknown"}).assign(named_in=int(dated[1]) if dated else None)


def _read_table(file: File) -> pd.DataFrame:
    numeric = ["start", "end", "named_in"]
    sheet, header = find_genes(file, ["chromosome", "strand", "biotype", *numeric])
    table = read_gene_names(sheet, header)
    for role in header.places.keys() & numeric:
        # A position is whole, so a mark in it can only part the thousands.
        cells = sheet.cells[header.places[role]]
        sheet.cells[cells.name] = cells.str.replace(r"(?<=\d)[,.\s](?=\d{3}\b)", "", regex=True)
        numbers = numbers_in(sheet, header, table.index, [header.places[role]], strict=True)
        table[role] = numbers.iloc[:, 0]
    return table
