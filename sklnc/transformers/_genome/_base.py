"""What the three tables of the genome share."""

from abc import abstractmethod
from collections.abc import Iterable

import numpy as np
import pandas as pd

from sklnc._utils import Array, quote
from sklnc.graph import Graph, SideInfo, without_versions
from sklnc.transformers.base import CrossFitTransformer, NodeRows


def rows_of(graph: Graph, table: str, own: pd.Index, names: Iterable[str]) -> Array:
    """Find genes among the `own` names of a table, by name or else by Ensembl id; -1 if absent."""
    genes = pd.Index(names, dtype=object)
    rows = own.get_indexer(genes)
    if graph.side_info.has("genes"):
        ids = graph.side_info.align("genes", genes)["ensembl_id"]
        by_id = pd.Series(np.arange(len(own)), without_versions(own))
        by_id = by_id[~by_id.index.duplicated()].reindex(ids, fill_value=-1)
        rows = np.where(rows < 0, by_id, rows)
    if genes.equals(graph.lncrnas.names) and (rows < 0).all():
        raise ValueError(
            f"{table} matches no gene. It has {quote(own[:3])}; the lncRNAs are {quote(genes[:3])}."
        )
    return rows


def with_gaps_filled(graph: Graph, features: pd.DataFrame) -> pd.DataFrame:
    """Give a gap the median. Some tables lack just the unstudied genes, so it must not show."""
    medians = features.iloc[: graph.lncrnas.n_fitted].median()
    return features.fillna(medians).fillna(0).astype(np.float32)


class GeneFeatures(CrossFitTransformer):
    """A transformer that gives each pair its lncRNA's row of the table that `_table` builds."""

    _reads_labels = False

    def __init__(self, *, side_info: SideInfo | None = None) -> None:
        super().__init__(side_info=side_info)

    @abstractmethod
    def _table(self, graph: Graph) -> pd.DataFrame:
        """Describe each lncRNA of `graph`."""

    def _featurizer(self, graph: Graph) -> NodeRows:
        return NodeRows(self._table(graph).to_numpy(), np.empty((len(graph.diseases), 0)))

    def _feature_names(self) -> list[str]:
        return self._table(self.graph_).columns.tolist()
