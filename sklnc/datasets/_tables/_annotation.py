"""Reading a genome's annotation: GTF, GFF3, or a table of genes."""

import re
from collections.abc import Sequence
from typing import IO
from urllib.parse import unquote

import pandas as pd

from sklnc._utils import count, quote
from sklnc.datasets._names import gene_key
from sklnc.datasets._tables._columns import read_columns
from sklnc.datasets._tables._files import File
from sklnc.datasets._tables._gene_columns import (
    NAMING,
    ensembl_ids,
    find_genes,
    gene_names,
    with_genes,
)
from sklnc.datasets._tables._links import LinkOptions
from sklnc.datasets._tables._numbers import numbers_in
from sklnc.datasets._tables._sheets import read_sheets
from sklnc.graph import biotypes_of, is_lncrna

_FEATURE = re.compile(rb"(?m)^[^#\t\n]+\t[^\t\n]*\t\w+\t\d+\t\d+\t\S+\t[-+.?]\t[.012]\t")
_GENE_ID = re.compile(rb'gene_id[ =]"?([^";\r\n]+)')
_HEAD_BYTES = 200_000
_FIELDS = "chromosome", "origin", "feature", "start", "end", "score", "strand", "phase", "about"
_ATTRIBUTES = {
    "id": "gene_id|geneID",
    "gene": "gene_name|Name",
    "biotype": "gene_type|gene_biotype|biotype",
}
_ASSEMBLY = re.compile(r"GRC[a-z]\d+|hg19|hg38|NCBI36|T2T-CHM13")
_UCSC_NAMES = {"hg19": "GRCh37", "hg38": "GRCh38"}


def gene_lines(stream: IO[bytes]) -> bytes:
    """Keep a GTF's first feature, its header, and what places its genes. Leave other files be."""
    head = stream.read(_HEAD_BYTES)
    stream.seek(0)
    if not (first := _FEATURE.search(head)):
        return b""
    # Exons are most of a file, so they are kept only where nothing else gives a gene's span.
    if b"gene\t" in head:
        parts = re.compile(rb"\ttranscript\t")
    elif b"\ttranscript\t" in head:
        parts = re.compile(rb"\t(transcript|CDS)\t")
    else:
        parts = re.compile(rb"\t(exon|CDS)\t")
    lines, placed = [first[0], b"\n", head[: first.start()]], set()
    for line in stream:
        if b"gene\t" in line:
            placed.update(_GENE_ID.findall(line))
            lines.append(line)
        elif parts.search(line) and placed.isdisjoint(_GENE_ID.findall(line)):
            lines.append(line)
    return b"".join(lines)


def read_genes(file: File, keys: Sequence[str], options: LinkOptions) -> pd.DataFrame:
    """Read one row a gene, with the columns of ``SideInfo.genes``, and any stated ``assembly``."""
    genes = _read_gtf(file) if _FEATURE.match(file.content) else _read_table(file)
    identity = genes["ensembl_id"].where(genes["ensembl_id"] != "", genes["gene"]).map(gene_key)
    repeats = ((gene, "its first locus is kept") for gene in genes["gene"][identity.duplicated()])
    file.log.record(file.name, "left out", "further row(s) of a gene", repeats)
    genes = genes[~identity.duplicated()]
    biotypes = biotypes_of(genes)
    if not (n_lncrnas := is_lncrna(biotypes).sum()):
        raise ValueError(f"{file.name} has no lncRNA, only {quote(biotypes.unique())}.")
    text = f"{count(n_lncrnas, 'lncRNA(s)')} among {count(len(genes), 'gene(s)')}"
    if "biotype" not in genes or genes["biotype"].isna().any():
        text += ", as it gives no biotypes"
    file.log.decide(file.name, text)
    return genes


def _read_gtf(file: File) -> pd.DataFrame:
    lines = file.text.splitlines()[1:]
    header = "\n".join(line for line in lines if line.startswith("#"))
    fields = (line.split("\t", len(_FIELDS) - 1) for line in lines if not line.startswith("#"))
    table = pd.DataFrame([f for f in fields if len(f) == len(_FIELDS)], None, _FIELDS, object)
    for column, keys in _ATTRIBUTES.items():
        found = table["about"].str.extract(rf'(?:^|;)\s*(?:{keys})([ =])"?([^";]+)')
        # Only GFF3, which writes key=value, has escapes.
        table[column] = found[1].mask(found[0] == "=", found[1].map(unquote, na_action="ignore"))
    is_gene = table["feature"].str.endswith("gene").astype(bool)
    parts = table[~is_gene & table["id"].notna() & ~table["id"].isin(table["id"][is_gene])]
    genes = pd.concat([table[is_gene], _spans(parts, file)], ignore_index=True)
    genes["gene"] = genes["gene"].where(genes["gene"].notna(), genes["id"])
    if genes.empty or genes["gene"].isna().any():
        raise ValueError(f"{file.name} must give each gene a gene_id or a name.")
    if genes["biotype"].notna().any():
        genes["biotype"] = genes["biotype"].fillna("unknown")
    elif is_gene.any():
        raise ValueError(f"{file.name} must give each gene a gene_type or biotype.")
    else:
        is_coding = genes["id"].isin(table["id"][table["feature"] == "CDS"].dropna())
        genes["biotype"] = genes["biotype"].astype(object).mask(is_coding, "protein_coding")
    dated = re.search(r"(?m)^##date:? (\d{4})", header)
    return genes[["chromosome", "start", "end", "strand", "gene", "biotype"]].assign(
        ensembl_id=ensembl_ids(genes["id"].fillna("")),
        named_in=int(dated[1]) if dated else None,
        assembly=_assembly(header),
    )


def _spans(parts: pd.DataFrame, file: File) -> pd.DataFrame:
    """Make genes that reach from the first of their transcripts or exons to the last."""
    firsts = dict.fromkeys(["strand", "gene", "biotype"], "first")
    loci = parts.astype({"start": int, "end": int}).groupby(["id", "chromosome"], sort=False)
    genes = loci.agg({"start": "min", "end": "max", **firsts}).reset_index().astype(object)
    if len(genes):
        text = f"{count(len(genes), 'gene(s)')} without a line, each placed by its transcripts"
        file.log.decide(file.name, text)
    return genes


def _assembly(header: str) -> str:
    # GENCODE's lift37 files also name the assembly that they were mapped from.
    if mapped := re.search(r"mapped to (GRC[a-z]\d+)", header):
        return mapped[1]
    names = {_UCSC_NAMES.get(name, name) for name in _ASSEMBLY.findall(header)}
    return names.pop() if len(names) == 1 else ""


def _read_table(file: File) -> pd.DataFrame:
    numeric = ["start", "end", "named_in"]
    sheet, header = find_genes(read_sheets(file), ["chromosome", "strand", "biotype", *numeric])
    table = read_columns(sheet, header, []).drop(columns=list(NAMING), errors="ignore")
    table = with_genes(table.join(gene_names(sheet.cells.loc[table.index], header)), sheet)
    for role in header.places.keys() & numeric:
        # A position is whole, so a mark in it can only part the thousands.
        cells = sheet.cells[header.places[role]]
        sheet.cells[cells.name] = cells.str.replace(r"(?<=\d)[,.\s](?=\d{3}\b)", "", regex=True)
        numbers = numbers_in(sheet, header, table.index, [header.places[role]], strict=True)
        table[role] = numbers.iloc[:, 0]
    return table.assign(assembly="")
