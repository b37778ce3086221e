"""What the genome's tables say of a candidate, in words."""

from typing import Any

import numpy as np
import pandas as pd

from sklnc._utils import Array, count
from sklnc.datasets import Dataset
from sklnc.graph import Graph, Pairs
from sklnc.graph.linalg import expand_rows
from sklnc.transformers._genome import (
    expression_of,
    fold_changes_of,
    levels_of,
    loci_of,
    studies_of,
)

# A coding gene further off than this is nobody's neighbour.
_NEXT_DOOR = 100_000
_MAX_SOURCES = 3


def fold_change_sizes(data: Dataset, pairs: Pairs) -> Array:
    """Score pairs as a biologist would sort them: by the size of the fold change, if any."""
    graph, rows, cols = data.graph.locate(pairs)
    return np.abs(fold_changes_of(graph).at(rows, cols)[0])


def fold_change_lenders(data: Dataset, diseases: list[str]) -> dict[str, list[str]]:
    """Name the diseases whose fold changes stand for each one's; empty if the data has none."""
    if not data.side_info.has("differential_expression"):
        return {}
    graph = data.graph.including(diseases=diseases)
    changes = fold_changes_of(graph)
    shares = changes.lenders[graph.diseases.names.get_indexer(diseases)].toarray()
    return {d: changes.measured[row > 0].tolist() for d, row in zip(diseases, shares, strict=True)}


def describe_biology(graph: Graph, rows: Array, cols: Array) -> dict[str, list[str]]:
    """Write a text, which may be empty, for each pair and each table that the graph has."""
    return {
        kind: describe(graph, rows, cols)
        for kind, (table, describe) in BIOLOGY.items()
        if graph.side_info.has(table)
    }


def describe_gene(graph: Graph, row: int) -> dict[str, str]:
    """Give an lncRNA's locus, its expression and its first features, as far as they are known."""
    facts, rows = {}, np.array([row])
    if graph.side_info.has("genes") and pd.notna((locus := loci_of(graph).iloc[row])["start"]):
        span = f"{locus['chromosome']}:{locus['start']:,.0f}-{locus['end']:,.0f}"
        facts["locus"] = f"{span} ({locus['strand']})" if locus["strand"] else span
        facts["annotated as"] = locus["symbol"]
        facts["coding neighbour"] = _neighbours(graph, rows, rows)[0]
    if graph.side_info.has("expression"):
        levels = levels_of(graph).iloc[row].dropna()
        highest = "; ".join(
            f"{t} {level:.3g}" for t, level in levels.nlargest(_MAX_SOURCES).items()
        )
        facts["expression"] = (
            f"{highest}; median {levels.median():.3g}" if highest else "not measured"
        )
    if (numbers := graph.side_info.lncrna_features) is not None:
        own = numbers.reindex(graph.lncrnas.names[rows]).iloc[0, :_MAX_SOURCES].dropna()
        facts["features"] = "; ".join(f"{name} {value:.3g}" for name, value in own.items())
    return facts


def describe_changes(graph: Graph, row: int) -> str:
    """Say in how many diseases an lncRNA is up and down, and where most."""
    changes = fold_changes_of(graph)
    own = pd.Series(changes.own[row], changes.measured)
    if not own.any():
        return f"not called in any of {count(len(own), 'disease(s)')}" if len(own) else ""
    most = own.abs().idxmax()
    return (
        f"up in {(own > 0).sum()} and down in {(own < 0).sum()} of "
        f"{count(len(own), 'disease(s)')}; most in {most} ({_size(own[most])})"
    )


def describe_neighbour_change(graph: Graph, row: int, col: int) -> str:
    """Say how the coding gene nearest to an lncRNA changes in a disease."""
    if not graph.side_info.has("genes") or pd.isna(name := loci_of(graph)["neighbour"].iloc[row]):
        return ""
    (change,) = fold_changes_of(graph).at(np.array([row]), np.array([col]))[1]
    return f"{name}: {_size(change) if change else 'not called'}"


def _size(change: float) -> str:
    return f"{'up' if change > 0 else 'down'} {2 ** abs(change):,.1f}-fold"


def _fold_changes(graph: Graph, rows: Array, cols: Array) -> list[str]:
    changes = fold_changes_of(graph)
    pair, cells = expand_rows(changes.lenders, cols)
    lender = changes.lenders.indices[cells]
    sizes = changes.own[rows[pair], lender]
    order = np.lexsort((-np.abs(sizes), pair))
    pair, lender, sizes = (values[order][sizes[order] != 0] for values in (pair, lender, sizes))
    diseases, own = changes.measured[lender], graph.diseases.names[cols[pair]]
    parts: list[list[str]] = [[] for _ in rows]
    for i, size, disease, is_own, source in zip(
        pair, sizes, diseases, diseases == own, studies_of(graph, rows[pair], lender), strict=True
    ):
        about = ", ".join(filter(None, [f"borrowed from {disease}" * (not is_own), source]))
        parts[i].append(f"{_size(size)} ({about})" if about else _size(size))
    return ["; ".join(texts[:_MAX_SOURCES]) for texts in parts]


def _tissues(graph: Graph, rows: Array, cols: Array) -> list[str]:
    levels = expression_of(graph).iloc[rows]
    highest = levels.fillna(-np.inf).idxmax(axis=1)
    return highest.where(levels.max(axis=1) > levels.min(axis=1), "").tolist()


def _neighbours(graph: Graph, rows: Array, cols: Array) -> list[str]:
    def words(locus: Any) -> str:
        strand = "opposite" if locus.opposite else "same"
        stranded = f", {strand} strand" * (locus.strand in ("+", "-"))
        return f"{locus.neighbour} (starts {locus.distance / 1000:,.1f} kb away{stranded})"

    distinct, places = np.unique(rows, return_inverse=True)
    loci = loci_of(graph).iloc[distinct]
    texts = [words(locus) if locus.distance <= _NEXT_DOOR else "" for locus in loci.itertuples()]
    return [texts[place] for place in places]


#: Each kind of reason, with the table that it needs.
BIOLOGY = {
    "fold_change": ("differential_expression", _fold_changes),
    "highest_in": ("expression", _tissues),
    "coding_neighbour": ("genes", _neighbours),
}
