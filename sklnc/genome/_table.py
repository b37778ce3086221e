"""What the tables of the genome share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import TypeAlias, TypeVar

import numpy as np
import pandas as pd

from sklnc._side_tables import GENOME_TABLES
from sklnc._utils import Array, quote
from sklnc.graph import Graph, without_versions

T = TypeVar("T")

NOT_MEASURED = "not measured"

#: Maps the rows and columns of some pairs, which may broadcast, to features with their factors.
PairTerms: TypeAlias = Callable[[Array, Array], list[tuple[str, Array]]]


@dataclass(frozen=True)
class GenomeTable:
    """All that GraphBoost, a list and `sklnc explain` make of one table.

    A factor is a kind of evidence in a biologist's words, such as "its level of expression".

    Attributes
    ----------
    name : str
        Its keyword in `SideInfo`.
    features : callable
        Maps a graph to a row of numbers for each lncRNA, in a table for each factor. The row
        of a gene that was not measured is NaN.
    reason : str
        The column of a list that `reasons` fills.
    reasons : callable
        Writes a short text, which may be empty, for the pairs at some rows and columns.
    facts : callable
        Says what the table has on the lncRNA at a row, by heading.
    explain : callable
        Says what lies behind each factor, for the pair at a row and a column.
    pair_terms : callable, optional
        Maps a graph to the features that depend on the disease too.
    nonlinear : tuple of str
        The `features` that count for little until they are high.
    """

    name: str
    features: Callable[[Graph], dict[str, pd.DataFrame]]
    reason: str
    reasons: Callable[[Graph, Array, Array], list[str]]
    facts: Callable[[Graph, int], dict[str, str]]
    explain: Callable[[Graph, int, int], dict[str, str]]
    pair_terms: Callable[[Graph], PairTerms] | None = None
    nonlinear: tuple[str, ...] = ()


def built_once(build: Callable[[Graph], T]) -> Callable[[Graph], T]:
    """Keep what a function makes of a graph's genome, for all its masks. It must read no link."""
    tables = *GENOME_TABLES, "disease_hierarchy", "lncrna_features"
    return wraps(build)(lambda graph: graph.once(build, lambda: build(graph), tables))


def rows_of(graph: Graph, table: str, own: pd.Index, names: Iterable[str]) -> Array:
    """Find genes among the `own` names of a table, by name or else by Ensembl id; -1 if absent."""
    genes = pd.Index(names, dtype=object)
    rows = own.get_indexer(genes)
    if graph.side_info.has("genes"):
        ids = graph.side_info.align("genes", genes)["ensembl_id"]
        by_id = pd.Series(np.arange(len(own)), without_versions(own))
        by_id = by_id[~by_id.index.duplicated()].reindex(ids, fill_value=-1)
        rows = np.where(rows < 0, by_id, rows)
    if len(own) and genes.equals(graph.lncrnas.names) and (rows < 0).all():
        raise ValueError(
            f"{table} matches no gene. It has {quote(own[:3])}; the lncRNAs are {quote(genes[:3])}."
        )
    return rows


def is_new(graph: Graph) -> Array:
    """Mark the lncRNAs that the former annotation, if there is one, lacks."""
    if not (graph.side_info.has("genes") and graph.side_info.has("former_genes")):
        return np.zeros(len(graph.lncrnas), dtype=bool)
    return ~graph.lncrnas.names.isin(graph.side_info.names_in("former_genes", "lncrna"))


def with_gaps_filled(graph: Graph, features: pd.DataFrame) -> pd.DataFrame:
    """Give a gap the median. Some tables lack just the unstudied genes, so it must not show."""
    medians = features.iloc[: graph.lncrnas.n_fitted].median()
    return features.fillna(medians).fillna(0).astype(np.float32)
