"""The genome's tables, as features. None of them reads a link."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc._utils import Array
from sklnc.genome import (
    FoldChanges,
    expression_features,
    fold_changes_of,
    locus_features,
    with_gaps_filled,
)
from sklnc.graph import Graph, SideInfo
from sklnc.transformers.base import CrossFitTransformer, Featurizer, NodeRows


class GeneFeatures(CrossFitTransformer):
    """A transformer that gives each pair its lncRNA's row of `_features_of`."""

    _reads_labels = False
    _known_column: str

    def __init__(self, *, side_info: SideInfo | None = None) -> None:
        super().__init__(side_info=side_info)

    @abstractmethod
    def _features_of(self, graph: Graph) -> pd.DataFrame:
        """Describe each lncRNA of `graph`, with NaN for what is unknown."""

    def _table(self, graph: Graph) -> pd.DataFrame:
        features = self._features_of(graph)
        is_known = features.notna().any(axis=1).astype(np.float32)
        return with_gaps_filled(graph, features).assign(**{self._known_column: is_known})

    def _featurizer(self, graph: Graph) -> NodeRows:
        return NodeRows(self._table(graph).to_numpy(), np.empty((len(graph.diseases), 0)))

    def _feature_names(self) -> list[str]:
        return self._table(self.graph_).columns.tolist()


@fill_doc
class LocusFeatures(GeneFeatures):
    """The lncRNA's locus in ``side_info.genes``: biotype, length, neighbours and kind of name.

    A gene that the table lacks gets the medians, and 0 in the last column.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the table.

    Attributes
    ----------
    {fitted_transformer}

    See Also
    --------
    ExpressionFeatures : How much the gene is expressed, and where.
    FoldChangeFeatures : How the gene changes in a disease.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> data = make_dataset(n_unstudied=50)
    >>> LocusFeatures(side_info=data.side_info).fit(data.associations).get_feature_names_out()[5]
    'log_length'
    """

    _reads_tables = ("genes", "former_genes")
    _known_column = "locus_known"

    def _features_of(self, graph: Graph) -> pd.DataFrame:
        return locus_features(graph)


@fill_doc
class ExpressionFeatures(GeneFeatures):
    """The lncRNA's row of ``side_info.expression``: its level, spread and leading patterns.

    Values are taken as TPM or counts, unless all are small or some negative, as logarithms are. A
    gene that the table lacks gets the medians, and 0 in the last column.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the table. With its `genes`, the table may name them by Ensembl id.

    Attributes
    ----------
    {fitted_transformer}

    See Also
    --------
    LocusFeatures : Where the gene lies.
    FoldChangeFeatures : How the gene changes in a disease.

    Examples
    --------
    >>> from sklnc import SideInfo
    >>> logs = pd.DataFrame({"leaf": [1.0, 4.0], "root": [3.0, 8.0]}, ["LNC-A", "LNC-B"])
    >>> features = ExpressionFeatures(side_info=SideInfo(expression=logs))
    >>> table = features.set_output(transform="pandas").fit_transform([("LNC-B", "rot")])
    >>> table[["expression_mean", "expression_highest"]]
       expression_mean  expression_highest
    0              6.0                 8.0
    """

    _reads_tables = ("expression", "genes")
    _known_column = "expression_known"

    def _features_of(self, graph: Graph) -> pd.DataFrame:
        return expression_features(graph)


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
    _reads_tables = ("differential_expression", "genes", "former_genes")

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
