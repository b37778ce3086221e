"""Every side table, declared once. This imports no library, to keep `--help` quick."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class SideTable:
    """A keyword of `SideInfo` and of `read_dataset`, and an option of the command.

    Attributes
    ----------
    name : str
    kind : str
        The class in `sklnc.graph._kinds` that validates, renames and aligns it.
    keys : tuple of str
        What its names are: "lncrna", "disease", "mirna", or a column that holds one of those.
    reader : str
        The function in `sklnc.datasets._tables` that reads its file.
    help : str
    role : {"candidates", "context", "lookup"}
        A name that only this table has is offered; or is a node, but not offered; or is no node.
    genome_wide : bool
        Whether it covers its genes whether or not they are studied, so that it stays whole in a
        backtest.
    """

    name: str
    kind: str
    keys: tuple[str, ...]
    reader: str
    help: str
    role: Literal["candidates", "context", "lookup"] = "candidates"
    genome_wide: bool = False


_SQUARE = "A square matrix, not computed from the links."
_DECLARED = (
    # About a node.
    SideTable(
        "lncrnas", "Names", ("lncrna",), "read_names", "More candidates, or a matrix's rows."
    ),
    SideTable(
        "diseases", "Names", ("disease",), "read_names", "More diseases, or a matrix's columns."
    ),
    SideTable(
        "lncrna_sequences",
        "Sequences",
        ("lncrna",),
        "read_sequences",
        "FASTA, with the gene's name first in each header.",
    ),
    SideTable(
        "lncrna_features",
        "NodeNumbers",
        ("lncrna",),
        "read_numbers",
        "Any numbers, one row an lncRNA.",
    ),
    SideTable(
        "disease_features",
        "NodeNumbers",
        ("disease",),
        "read_numbers",
        "Any numbers, one row a disease.",
    ),
    SideTable(
        "genes",
        "Annotation",
        ("gene",),
        "read_genes",
        "A GENCODE or Ensembl GTF, or a gene table. Each lncRNA becomes a candidate.",
        genome_wide=True,
    ),
    SideTable(
        "former_genes",
        "Annotation",
        ("gene",),
        "read_genes",
        "An older annotation, which stands in for --genes wherever the past is replayed.",
        "lookup",
    ),
    SideTable(
        "expression",
        "NodeNumbers",
        ("gene",),
        "read_expression",
        "GTEx's GCT, or genes x samples.",
        "lookup",
    ),
    # Between nodes.
    SideTable(
        "disease_hierarchy",
        "Tree",
        ("child", "parent"),
        "read_hierarchy",
        "An OBO file, MeSH tree numbers, or a table of child and parent.",
        "lookup",
    ),
    SideTable("disease_similarity", "Square", ("disease",), "read_similarity", _SQUARE),
    SideTable("lncrna_similarity", "Square", ("lncrna",), "read_similarity", _SQUARE),
    SideTable(
        "lncrna_mirna",
        "Edges",
        ("lncrna", "mirna"),
        "read_mirna_links",
        "lncRNA-miRNA pairs, such as starBase's export.",
        "context",
    ),
    SideTable(
        "mirna_disease",
        "Edges",
        ("mirna", "disease"),
        "read_mirna_links",
        "miRNA-disease pairs, such as HMDD's export.",
        "context",
    ),
    # About a pair.
    SideTable(
        "differential_expression",
        "FoldChanges",
        ("gene", "disease"),
        "read_fold_changes",
        "DESeq2, limma or edgeR results, or a table of gene, disease and log2_fold_change.",
        genome_wide=True,
    ),
    SideTable(
        "pair_features",
        "PairNumbers",
        ("lncrna", "disease"),
        "read_numbers",
        "Any numbers, one row a pair of lncrna and disease.",
        "lookup",
    ),
)

SIDE_TABLES = {table.name: table for table in _DECLARED}
#: Those that speak of a gene whether or not it is studied.
GENOME_TABLES = tuple(table.name for table in _DECLARED if "gene" in table.keys)
