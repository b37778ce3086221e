"""How a gene changes in a disease."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._utils import Array, count
from sklnc.genome._locus import loci_of, locus_features
from sklnc.genome._table import GenomeTable, PairTerms, built_once, rows_of
from sklnc.graph import Graph, called_changes
from sklnc.graph.linalg import binary_matrix, cells_at, reciprocal, row_of_cells, scale

CHANGE_FACTOR = "its fold change in this disease"
CHANGES_FACTOR = "its fold changes across diseases"
NEIGHBOUR_FACTOR = "its coding neighbour's fold change"

# A relative further off than this is another disease.
_MAX_STEPS = 4
_MAX_SOURCES = 3


@dataclass(frozen=True, eq=False)
class FoldChanges:
    """The log2 fold changes of a graph's lncRNAs, with 0 for a gene that was not called.

    Attributes
    ----------
    measured : Index
        The diseases that have a table.
    own, neighbours : sparse array of shape (n_lncrnas, n_measured)
        The changes of each lncRNA, and of the coding gene next to it.
    lenders : sparse array of shape (n_diseases, n_measured)
        Each disease's own table, or equal shares of those of its nearest relatives, or none.
    sources : ndarray of str
        The study behind each stored cell of `own`.
    """

    measured: pd.Index
    own: sparse.csr_array
    neighbours: sparse.csr_array
    lenders: sparse.csr_array
    sources: Array

    def at(self, rows: Array, cols: Array) -> tuple[Array, Array]:
        """Return the change of each pair's lncRNA in its disease, and that of its neighbour."""
        groups, own, neighbours = self._by_lenders
        return cells_at(own, rows, groups[cols]), cells_at(neighbours, rows, groups[cols])

    def lenders_of(self, col: int) -> list[int]:
        """Index the `measured` diseases whose tables stand for one disease."""
        start, stop = self.lenders.indptr[col : col + 2]
        return self.lenders.indices[start:stop].tolist()

    def pair_features(self, rows: Array, cols: Array) -> dict[str, Array]:
        """Describe pairs. The roots tame the largest changes."""
        own, neighbours = self.at(rows, cols)
        up, down = np.sqrt(np.maximum(own, 0)), np.sqrt(np.maximum(-own, 0))
        return {
            "up": up,
            "down": down,
            "is_up": own > 0,
            "is_down": own < 0,
            "up_only_here": up / np.sqrt(1 + self.gene_features["times_up"].to_numpy()[rows] ** 2),
            "neighbour_up": np.sqrt(np.maximum(neighbours, 0)),
            "neighbour_down": np.sqrt(np.maximum(-neighbours, 0)),
        }

    @cached_property
    def gene_features(self) -> pd.DataFrame:
        """Each lncRNA's changes over all the tables."""
        is_called = self.own != 0
        # A call says more in a table that has few.
        calls = is_called.sum(axis=0)
        rarity = reciprocal(calls) * (np.median(calls) if len(calls) else 0)
        features = {
            "mean": self.own.sum(axis=1) / max(len(calls), 1),
            "ever": is_called.sum(axis=1) > 0,
        }
        for name, sign in (("up", 1), ("down", -1)):
            sizes = sign * self.own
            features[f"times_{name}"] = np.sqrt((sizes > 0).sum(axis=1))
            features[f"rarely_{name}"] = np.sqrt((sizes > 0) @ rarity)
            features[f"neighbour_times_{name}"] = np.sqrt((sign * self.neighbours > 0).sum(axis=1))
            features[f"most_{name}"] = np.sqrt(_row_maxima(sizes))
        return pd.DataFrame(features, dtype=np.float32)

    @cached_property
    def _by_lenders(self) -> tuple[Array, sparse.csr_array, sparse.csr_array]:
        """Group the diseases that borrow alike, as most do, and average each group's tables."""
        lenders = pd.Series([tuple(self.lenders_of(col)) for col in range(self.lenders.shape[0])])
        shares = self.lenders[np.flatnonzero(~lenders.duplicated())].T
        return lenders.factorize()[0], self.own @ shares, self.neighbours @ shares


@built_once
def fold_changes_of(graph: Graph) -> FoldChanges:
    """Align the differential expression, if there is any, with a graph's nodes."""
    table = graph.side_info.differential_expression
    if table is None:
        table = pd.DataFrame(columns=["gene", "disease", "log2_fold_change"])
    rows, genes = table["gene"].factorize()
    cols, measured = table["disease"].factorize(sort=True)
    changes = called_changes(table).to_numpy(dtype=np.float32)
    called = np.flatnonzero(changes)
    # Each cell has its row's number in the table, from 1. The last row, for no gene, is empty.
    shape = len(genes) + 1, len(measured)
    numbers = sparse.csr_array((called + 1, (rows[called], cols[called])), shape=shape)

    def look_up(names: pd.Index) -> tuple[sparse.csr_array, Array]:
        cells = numbers[rows_of(graph, "differential_expression", genes, names)]
        at = cells.data - 1
        return sparse.csr_array((changes[at], cells.indices, cells.indptr), cells.shape), at

    own, own_rows = look_up(graph.lncrnas.names)
    neighbours = sparse.csr_array(own.shape, dtype=np.float32)
    if graph.side_info.has("genes"):
        neighbours, _ = look_up(loci_of(graph)["neighbour"].fillna(""))
    sources = table.reindex(columns=["source"])["source"].astype(object).fillna("").to_numpy()
    return FoldChanges(measured, own, neighbours, _lenders(graph, measured), sources[own_rows])


def _lenders(graph: Graph, measured: pd.Index) -> sparse.csr_array:
    names, hierarchy = graph.diseases.names, graph.side_info.hierarchy
    shape = len(names), len(measured)
    own = binary_matrix(np.arange(len(names)), measured.get_indexer(names), shape)
    if hierarchy is None:
        return own
    # Nearness halves with each step up or down the hierarchy.
    subtypes = hierarchy.ancestors(measured, names, 0.5).T.tocsr()
    nearness = own + hierarchy.ancestors(names, measured, 0.5) + subtypes
    bar = np.maximum(_row_maxima(nearness), 0.5**_MAX_STEPS)
    nearest = nearness.copy()
    nearest.data = (nearness.data >= bar[row_of_cells(nearness)]).astype(np.float32)
    # No one subtype stands for a whole class, however few steps an ontology puts between them.
    is_class = nearest.multiply(subtypes).sum(axis=1) > 0
    lenders = ((nearest + scale(subtypes, rows=is_class)) > 0).astype(np.float32).sorted_indices()
    return scale(lenders, rows=reciprocal(lenders.sum(axis=1)))


def _row_maxima(matrix: sparse.csr_array) -> Array:
    """Return the largest value of each row, or 0 if none is above that."""
    maxima = np.zeros(matrix.shape[0], dtype=matrix.dtype)
    np.maximum.at(maxima, row_of_cells(matrix), matrix.data)
    return maxima


def _features(graph: Graph) -> dict[str, pd.DataFrame]:
    return {CHANGES_FACTOR: fold_changes_of(graph).gene_features}


def _pair_terms(graph: Graph) -> PairTerms:
    changes = fold_changes_of(graph)
    unnamed = locus_features(graph).get("name_unnamed", np.zeros(len(graph.lncrnas)))
    is_named = 1 - np.asarray(unnamed)

    def describe(rows: Array, cols: Array) -> list[tuple[str, Array]]:
        features = changes.pair_features(rows, cols)
        features["up_and_named"] = features["up"] * is_named[rows]
        return [
            (NEIGHBOUR_FACTOR if name.startswith("neighbour") else CHANGE_FACTOR, values)
            for name, values in features.items()
        ]

    return describe


def _reasons(graph: Graph, rows: Array, cols: Array) -> list[str]:
    changes = fold_changes_of(graph)
    diseases = graph.diseases.names[cols]
    return [
        _describe_pair(changes, row, changes.lenders_of(col), disease)
        for row, col, disease in zip(rows.tolist(), cols.tolist(), diseases, strict=True)
    ]


def _describe_pair(changes: FoldChanges, row: int, lenders: list[int], disease: str) -> str:
    own = changes.own
    cells = [cell for cell in range(*own.indptr[row : row + 2]) if own.indices[cell] in lenders]
    texts = []
    for cell in sorted(cells, key=lambda cell: -abs(own.data[cell]))[:_MAX_SOURCES]:
        lender, size = changes.measured[own.indices[cell]], _size(own.data[cell])
        origin = [] if lender == disease else [f"borrowed from {lender}"]
        if source := changes.sources[cell]:
            origin.append(source)
        texts.append(f"{size} ({', '.join(origin)})" if origin else size)
    return "; ".join(texts)


def _facts(graph: Graph, row: int) -> dict[str, str]:
    changes = fold_changes_of(graph)
    own = pd.Series(changes.own[[row]].toarray()[0], changes.measured)
    tables = count(len(own), "disease(s)")
    if not own.any():
        return {"fold changes": f"not called in any of {tables}"}
    most = own.abs().idxmax()
    tally = f"up in {(own > 0).sum()} and down in {(own < 0).sum()} of {tables}"
    return {"fold changes": f"{tally}; most in {most} ({_size(own[most])})"}


def _explain(graph: Graph, row: int, col: int) -> dict[str, str]:
    pair = np.array([row]), np.array([col])
    texts = {
        CHANGE_FACTOR: _reasons(graph, *pair)[0] or "not called",
        CHANGES_FACTOR: _facts(graph, row)["fold changes"],
    }
    if graph.side_info.has("genes") and pd.notna(name := loci_of(graph)["neighbour"].iloc[row]):
        _, (change,) = fold_changes_of(graph).at(*pair)
        texts[NEIGHBOUR_FACTOR] = f"{name}: {_size(change) if change else 'not called'}"
    return texts


def _size(change: float) -> str:
    return f"{'up' if change > 0 else 'down'} {2 ** abs(change):,.1f}-fold"


FOLD_CHANGES = GenomeTable(
    "differential_expression", _features, "fold_change", _reasons, _facts, _explain, _pair_terms
)
