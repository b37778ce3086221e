"""How a gene changes in a disease."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._utils import Array, count
from sklnc.genome._locus import loci_of, locus_features
from sklnc.genome._table import (
    NOT_MEASURED,
    GenomeTable,
    PairTerms,
    built_once,
    is_new,
    rows_of,
    with_gaps_filled,
)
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
    is_too_new, is_old : ndarray of bool
        The lncRNAs that were annotated after the old studies, and the tables that have such.
    is_listed : sparse array of shape (n_lncrnas, n_measured)
        Where a study that is not old has a row, called or not.
    """

    measured: pd.Index
    own: sparse.csr_array
    neighbours: sparse.csr_array
    lenders: sparse.csr_array
    sources: Array
    is_too_new: Array
    is_old: Array
    is_listed: sparse.csr_array

    def at(self, rows: Array, cols: Array) -> tuple[Array, Array]:
        """Return the change of each pair's lncRNA in its disease, and that of its neighbour."""
        groups, pooled = self._by_lenders
        return cells_at(pooled.own, rows, groups[cols]), cells_at(
            pooled.neighbours, rows, groups[cols]
        )

    def is_measured(self, row: int) -> Array:
        """Mark the tables that have a word on an lncRNA, if only that it did not change."""
        return ~(self.is_too_new[row] & self.is_old) | (self.is_listed[[row]].toarray()[0] > 0)

    def lenders_of(self, col: int) -> list[int]:
        """Index the `measured` diseases whose tables stand for one disease."""
        start, stop = self.lenders.indptr[col : col + 2]
        return self.lenders.indices[start:stop].tolist()

    def pair_features(self, rows: Array, cols: Array) -> dict[str, Array]:
        """Describe pairs. A gene that was not measured gets the average of those that were."""
        own, neighbours = self.at(rows, cols)
        features = _directions(own)
        if self.is_too_new.any():
            groups, pooled = self._by_lenders
            lacks = self.is_too_new[rows] & pooled.is_old[groups[cols]]
            lacks &= cells_at(pooled.is_listed, rows, groups[cols]) == 0
            for name, means in self._mean_directions.items():
                features[name] = np.where(lacks, means[groups[cols]], features[name])
        times_up = self.gene_features["times_up"].to_numpy()[rows]
        return features | {
            "up_only_here": features["up"] / np.sqrt(1 + times_up**2),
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
    def _by_lenders(self) -> tuple[Array, "FoldChanges"]:
        """Group the diseases that borrow alike, as most do, and pool each group's tables."""
        lenders = pd.Series([tuple(self.lenders_of(col)) for col in range(self.lenders.shape[0])])
        shares = self.lenders[np.flatnonzero(~lenders.duplicated())].T
        pooled = {name: getattr(self, name) @ shares for name in ("own", "neighbours", "is_listed")}
        return lenders.factorize()[0], replace(self, **pooled, is_old=self.is_old @ shares > 0)

    @cached_property
    def _mean_directions(self) -> dict[str, Array]:
        """The mean of each of the `_directions` in each group, over the genes that are not new."""
        own = self._by_lenders[1].own[np.flatnonzero(~self.is_too_new)].tocsr()
        return {
            name: np.bincount(own.indices, values, own.shape[1]) / max(own.shape[0], 1)
            for name, values in _directions(own.data).items()
        }


def _directions(changes: Array) -> dict[str, Array]:
    """Split changes by their sign. The roots tame the largest."""
    up, down = np.sqrt(np.maximum(changes, 0)), np.sqrt(np.maximum(-changes, 0))
    return {"up": up, "down": down, "is_up": changes > 0, "is_down": changes < 0}


@built_once
def fold_changes_of(graph: Graph) -> FoldChanges:
    """Align the differential expression, if there is any, with a graph's nodes."""
    table = graph.side_info.differential_expression
    if table is None:
        table = pd.DataFrame(columns=["gene", "disease", "log2_fold_change"])
    rows, genes = table["gene"].factorize()
    cols, measured = table["disease"].factorize(sort=True)
    changes = called_changes(table).to_numpy(dtype=np.float32)
    about = table.reindex(columns=["source", "of_former_genes"])
    is_old = (about["of_former_genes"] == 1).to_numpy()
    # The last row stands for a gene that the table lacks.
    shape = len(genes) + 1, len(measured)

    def numbered(is_kept: Array, places: Array) -> sparse.csr_array:
        """Lay out some rows of the table as genes x diseases, by their numbers from 1."""
        kept = np.flatnonzero(is_kept)
        return sparse.csr_array((kept + 1, (rows[kept], cols[kept])), shape=shape)[places]

    def changes_in(cells: sparse.csr_array) -> sparse.csr_array:
        return sparse.csr_array((changes[cells.data - 1], cells.indices, cells.indptr), cells.shape)

    places = rows_of(graph, "differential_expression", genes, graph.lncrnas.names)
    next_door = np.full(len(places), -1)
    if graph.side_info.has("genes"):
        neighbours = loci_of(graph)["neighbour"].fillna("")
        next_door = rows_of(graph, "differential_expression", genes, neighbours)
    called = numbered(changes != 0, places)
    return FoldChanges(
        measured=measured,
        own=changes_in(called),
        neighbours=changes_in(numbered(changes != 0, next_door)),
        lenders=_lenders(graph, measured),
        sources=about["source"].astype(object).fillna("").to_numpy()[called.data - 1],
        is_too_new=is_new(graph) & is_old.any() & (numbered(is_old, places).sum(axis=1) == 0),
        is_old=np.bincount(cols, is_old, len(measured)) > 0,
        is_listed=numbered(~is_old, places).sign(),
    )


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
    changes = fold_changes_of(graph)
    return {CHANGES_FACTOR: changes.gene_features.mask(pd.Series(changes.is_too_new), axis=0)}


def _pair_terms(graph: Graph) -> PairTerms:
    changes = fold_changes_of(graph)
    unnamed = locus_features(graph).reindex(columns=["name_unnamed"])
    is_named = 1 - with_gaps_filled(graph, unnamed).to_numpy().ravel()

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
    if (
        not texts
        and changes.is_too_new[row]
        and lenders
        and not changes.is_measured(row)[lenders].any()
    ):
        return NOT_MEASURED
    return "; ".join(texts)


def _facts(graph: Graph, row: int) -> dict[str, str]:
    changes = fold_changes_of(graph)
    own = pd.Series(changes.own[[row]].toarray()[0], changes.measured)[changes.is_measured(row)]
    tables = count(len(own), "disease(s)")
    if own.empty:
        return {"fold changes": NOT_MEASURED}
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
