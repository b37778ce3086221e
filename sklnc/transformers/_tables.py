"""The numbers of a side table, as features."""

from typing import ClassVar

import numpy as np

from sklnc._utils import SIDES, Array
from sklnc.graph import Graph, SideInfo, sides_of
from sklnc.transformers.base import CrossFitTransformer, Featurizer


class TableFeatures(CrossFitTransformer):
    """The columns of one table of numbers, for each pair. A subclass names the table.

    A gap takes its column's mean, and is marked in a further column. The last column flags a pair
    of which the table says nothing; without the table it is the only one.
    """

    _reads_labels = False
    _table: ClassVar[str]

    def __init__(self, *, side_info: SideInfo | None = None) -> None:
        super().__init__(side_info=side_info)

    def _learn(self, graph: Graph) -> None:
        table = getattr(graph.side_info, self._table)
        self.means_, self.gaps_, self.columns_ = np.empty(0), np.empty(0, dtype=bool), []
        if table is not None:
            numbers = table.select_dtypes("number")
            self.means_, self.gaps_ = (
                numbers.mean().fillna(0).to_numpy(),
                numbers.isna().any().to_numpy(),
            )
            self.columns_ = numbers.columns.tolist()

    def _featurizer(self, graph: Graph) -> Featurizer:
        return _Lookup(graph, self._table, self.means_, self.gaps_)

    def _feature_names(self) -> list[str]:
        gaps = [f"{name}_gap" for name, gap in zip(self.columns_, self.gaps_, strict=True) if gap]
        prefix = self._table.removesuffix("_features")
        return [f"{prefix}_{name}" for name in (*self.columns_, *gaps, "without_numbers")]


class _Lookup:
    def __init__(self, graph: Graph, table: str, means: Array, gaps: Array) -> None:
        self.graph, self.table, self.means, self.gaps = graph, table, means, gaps

    def __call__(self, rows: Array, cols: Array) -> Array:
        values, sides = np.empty((len(rows), 0)), sides_of(self.table)
        if len(self.means):
            aligned = self.graph.aligned(self.table)
            values = (
                aligned(rows, cols) if sides[1:] else aligned[(rows, cols)[SIDES.index(sides[0])]]
            )
        missing = np.isnan(values)
        parts = np.where(missing, self.means, values), missing[:, self.gaps], missing.all(axis=1)
        return np.column_stack(parts).astype(np.float32)


class LncRNAFeatures(TableFeatures):
    """The lncRNA's row of ``side_info.lncrna_features``.

    A gap takes its column's mean, and is marked in a further column.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the table.

    Examples
    --------
    >>> import pandas as pd
    >>> side_info = SideInfo(lncrna_features=pd.DataFrame({"length": [200, 400]}, ["A", "B"]))
    >>> LncRNAFeatures(side_info=side_info).fit_transform([("A", "rot"), ("C", "rot")]).tolist()
    [[200.0, 0.0], [300.0, 1.0]]
    """

    _table = "lncrna_features"


class DiseaseFeatures(TableFeatures):
    """The disease's row of ``side_info.disease_features``, as `LncRNAFeatures` gives an lncRNA's.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the table.
    """

    _table = "disease_features"


class PairFeatures(TableFeatures):
    """The pair's row of ``side_info.pair_features``, as `LncRNAFeatures` gives an lncRNA's.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the table.
    """

    _table = "pair_features"
