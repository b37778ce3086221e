"""From files to tables. Each reader decides a layout once, says so, and refuses to guess."""

from sklnc.datasets._tables._annotation import gene_lines, read_genes
from sklnc.datasets._tables._columns import read_table, to_numbers
from sklnc.datasets._tables._contrasts import ResultOptions
from sklnc.datasets._tables._expression import read_expression
from sklnc.datasets._tables._files import File, FilePath, InMemory
from sklnc.datasets._tables._gene_list import read_gene_rows
from sklnc.datasets._tables._links import LinkOptions, read_links
from sklnc.datasets._tables._lists import read_names
from sklnc.datasets._tables._matrix import find_matrix
from sklnc.datasets._tables._numbers import read_numbers
from sklnc.datasets._tables._ontology import (
    Ontology,
    find_mesh_trees,
    mesh_edges,
    read_hierarchy,
    read_obo,
)
from sklnc.datasets._tables._others import (
    read_disease_synonyms,
    read_gene_aliases,
    read_mirna_links,
    read_sequences,
    read_similarity,
)
from sklnc.datasets._tables._results import read_fold_changes
from sklnc.datasets._tables._rows import is_date
from sklnc.datasets._tables._sheets import read_sheets

__all__ = [
    "File",
    "FilePath",
    "InMemory",
    "LinkOptions",
    "Ontology",
    "ResultOptions",
    "find_matrix",
    "find_mesh_trees",
    "gene_lines",
    "is_date",
    "mesh_edges",
    "read_disease_synonyms",
    "read_expression",
    "read_fold_changes",
    "read_gene_aliases",
    "read_gene_rows",
    "read_genes",
    "read_hierarchy",
    "read_links",
    "read_mirna_links",
    "read_names",
    "read_numbers",
    "read_obo",
    "read_sequences",
    "read_sheets",
    "read_similarity",
    "read_table",
    "to_numbers",
]
