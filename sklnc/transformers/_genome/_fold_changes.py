"""How a gene changes in a disease."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._docs import fill_doc
from sklnc._utils import Array
from sklnc.graph import Graph, SideInfo, called_changes
from sklnc.graph.linalg import dense, reciprocal
from sklnc.transformers._genome._base import rows_of
from sklnc.transformers._genome._locus import loci_of
from sklnc.transformers.base import CrossFitTransformer, Featurizer

# A relative further off than this is another disease.
_MAX_STEPS = 4


@dataclass(frozen=True, eq=False)
class FoldChanges:
    """The log2 fold changes of a graph's lncRNAs, with 0 for a gene that was not called.

    Attributes
    ----------
    measured : Index
        The diseases that have a table.
    own, neighbours : ndarray of shape (n_lncrnas, n_measured)
        The changes of each lncRNA, and of the coding gene next to it.
    lenders : sparse array of shape (n_diseases, n_measured)
        Each disease's own table, or equal shares of those of its nearest relatives, or none.
    """

    measured: pd.Index
    own: Array
    neighbours: Array
    lenders: sparse.csr_array

    def at(self, rows: Array, cols: Array) -> tuple[Array, Array]:
        """Return the change of each pair's lncRNA in its disease, and that of its neighbour."""
        asked, places = np.unique(cols, return_inverse=True)
        # Many diseases borrow alike, and most have nothing.
        shares, alike = np.unique(dense(self.lenders[asked]), axis=0, return_inverse=True)
        own, neighbours = ((t @ shares.T)[rows, alike[places]] for t in (self.own, self.neighbours))
        return own, neighbours

    def pair_features(self, rows: Array, cols: Array) -> dict[str, Array]:
        """Describe pairs. The roots tame the largest changes."""
        own, neighbours = self.at(rows, cols)
        up, down = (np.sqrt(np.maximum(sign * own, 0)) for sign in (1, -1))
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
        # A call says more in a table that has few.
        calls = (self.own != 0).sum(axis=0)
        rarity = reciprocal(calls) * (np.median(calls) if len(calls) else 0)
        features = {"mean": self.own.sum(axis=1) / max(len(calls), 1), "ever": self.own.any(axis=1)}
        for name, sign in (("up", 1), ("down", -1)):
            features[f"times_{name}"] = np.sqrt((sign * self.own > 0).sum(axis=1))
            features[f"rarely_{name}"] = np.sqrt((sign * self.own > 0) @ rarity)
            features[f"neighbour_times_{name}"] = np.sqrt((sign * self.neighbours > 0).sum(axis=1))
            features[f"most_{name}"] = np.sqrt((sign * self.own).max(axis=1, initial=0))
        return pd.DataFrame(features, dtype=np.float32)


def fold_changes_of(graph: Graph) -> FoldChanges:
    """Align the differential expression, if there is any, with a graph's nodes."""

    def build() -> FoldChanges:
        table = graph.side_info.differential_expression
        if table is None:
            nothing = np.empty((len(graph.lncrnas), 0), dtype=np.float32)
            return FoldChanges(
                pd.Index([]), nothing, nothing, sparse.csr_array((len(graph.diseases), 0))
            )
        rows, genes = table["gene"].factorize()
        cols, measured = table["disease"].factorize(sort=True)
        changes = np.zeros((len(genes) + 1, len(measured)), dtype=np.float32)  # the last is no gene
        changes[rows, cols] = called_changes(table)
        neighbours = loci_of(graph)["neighbour"].fillna("") if graph.side_info.has("genes") else []
        own, near = (
            changes[rows_of(graph, "differential_expression", genes, names)]
            for names in (graph.lncrnas.names, neighbours)
        )
        return FoldChanges(measured, own, near if len(near) else 0 * own, _lenders(graph, measured))

    return graph.once("fold changes", build)


def studies_of(graph: Graph, rows: Array, measured: Array) -> list[str]:
    """Name the source of each of these lncRNAs' changes in a measured disease; empty if none."""
    table = graph.side_info.differential_expression.reindex(columns=["gene", "disease", "source"])
    genes = pd.Index(table["gene"].unique())
    own = genes[rows_of(graph, "differential_expression", genes, graph.lncrnas.names)[rows]]
    pairs = pd.DataFrame({"gene": own, "disease": fold_changes_of(graph).measured[measured]})
    return pairs.merge(table, how="left")["source"].astype(object).fillna("").tolist()


def _lenders(graph: Graph, measured: pd.Index) -> sparse.csr_array:
    names, hierarchy = graph.diseases.names, graph.side_info.hierarchy
    own = (names.to_numpy()[:, None] == measured.to_numpy()).astype(float)
    up = down = 0 * own
    if hierarchy is not None:
        up = dense(hierarchy.ancestors(names, measured, 0.5))
        down = dense(hierarchy.ancestors(measured, names, 0.5)).T
    nearness = own + up + down
    nearest = (nearness == nearness.max(axis=1, keepdims=True)) & (nearness >= 0.5**_MAX_STEPS)
    # No one subtype stands for a whole class, however few steps an ontology puts between them.
    nearest |= (down > 0) & (nearest & (down > 0)).any(axis=1, keepdims=True)
    return sparse.csr_array(nearest * reciprocal(nearest.sum(axis=1, keepdims=True)))


@fill_doc
class FoldChangeFeatures(CrossFitTransformer):
    """How the lncRNA, and the coding gene next to it, change in the disease and in all diseases.

    A disease without a table in ``side_info.differential_expression`` borrows from its nearest
    relative that has one, up to four steps away; if that is a subtype, from all its subtypes. The
    last column is 0 for a disease with nothing to borrow. Where a table has ``adjusted_p``, only
    changes under 0.05 count.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the table, and any `genes` and `disease_hierarchy`.

    Attributes
    ----------
    {fitted_transformer}

    See Also
    --------
    LocusFeatures : Where the gene lies.
    ExpressionFeatures : How much the gene is expressed, and where.

    Examples
    --------
    >>> changes = pd.DataFrame({"gene": ["LNC-A"], "disease": "rot", "log2_fold_change": 4.0})
    >>> features = FoldChangeFeatures(side_info=SideInfo(differential_expression=changes))
    >>> X = [("LNC-A", "rot"), ("LNC-A", "wilt")]
    >>> features.set_output(transform="pandas").fit_transform(X)[["fold_up", "fold_known"]]
       fold_up  fold_known
    0      2.0         1.0
    1      0.0         0.0
    """

    _reads_labels = False
    _reads_tables = ("differential_expression", "genes")

    def __init__(self, *, side_info: SideInfo | None = None) -> None:
        super().__init__(side_info=side_info)

    def _featurizer(self, graph: Graph) -> Featurizer:
        return _Columns(fold_changes_of(graph))

    def _feature_names(self) -> list[str]:
        first = np.zeros(1, dtype=int)
        return [
            f"fold_{name}" for name in _Columns(fold_changes_of(self.graph_)).named(first, first)
        ]


@dataclass(frozen=True)
class _Columns:
    changes: FoldChanges

    def __call__(self, rows: Array, cols: Array) -> Array:
        return np.column_stack(list(self.named(rows, cols).values())).astype(np.float32)

    def named(self, rows: Array, cols: Array) -> dict[str, Array]:
        genes = {
            name: column.to_numpy()[rows] for name, column in self.changes.gene_features.items()
        }
        known = np.diff(self.changes.lenders.indptr)[cols] > 0
        return self.changes.pair_features(rows, cols) | genes | {"known": known}
