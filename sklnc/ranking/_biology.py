"""What the genome's tables say of a candidate, in words."""

import numpy as np
import pandas as pd

from sklnc._utils import Array
from sklnc.datasets import Dataset
from sklnc.graph import Graph, Pairs
from sklnc.transformers._genome import expression_of, fold_changes_of, loci_of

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


def _fold_changes(graph: Graph, rows: Array, cols: Array) -> list[str]:
    changes, table = fold_changes_of(graph), graph.side_info.differential_expression
    studies = table.reindex(columns=["disease", "source"]).drop_duplicates().dropna()
    sources = studies["source"].astype(str).groupby(studies["disease"]).agg(" and ".join)
    lenders, texts = changes.lenders, []
    for row, col in zip(rows.tolist(), cols.tolist(), strict=True):
        lent, parts = lenders.indices[lenders.indptr[col] : lenders.indptr[col + 1]], []
        for i in sorted(lent, key=lambda i: -abs(changes.own[row, i]))[:_MAX_SOURCES]:
            if change := changes.own[row, i]:
                disease = changes.measured[i]
                borrowed = f"borrowed from {disease}" * (disease != graph.diseases.names[col])
                about = ", ".join(filter(None, [borrowed, sources.get(disease)]))
                size = f"{'up' if change > 0 else 'down'} {2 ** abs(change):,.1f}-fold"
                parts.append(f"{size} ({about})" if about else size)
        texts.append("; ".join(parts))
    return texts


def _tissues(graph: Graph, rows: Array, cols: Array) -> list[str]:
    levels = expression_of(graph).iloc[rows]
    highest = levels.fillna(-np.inf).idxmax(axis=1)
    return highest.where(levels.max(axis=1) > levels.min(axis=1), "").tolist()


def _neighbours(graph: Graph, rows: Array, cols: Array) -> list[str]:
    def words(locus: pd.Series) -> str:
        strand = "opposite" if locus["opposite"] else "same"
        stranded = f", {strand} strand" * (locus["strand"] in ("+", "-"))
        return f"{locus['neighbour']} (starts {locus['distance'] / 1000:,.1f} kb away{stranded})"

    distinct, places = np.unique(rows, return_inverse=True)
    loci = loci_of(graph).iloc[distinct]
    texts = [
        words(locus) if locus["distance"] <= _NEXT_DOOR else "" for _, locus in loci.iterrows()
    ]
    return [texts[place] for place in places]


#: Each kind of reason, with the table that it needs.
BIOLOGY = {
    "fold_change": ("differential_expression", _fold_changes),
    "highest_in": ("expression", _tissues),
    "coding_neighbour": ("genes", _neighbours),
}
