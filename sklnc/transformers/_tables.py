"""The numbers of a side table, as features."""

from typing import ClassVar

import numpy as np

from sklnc._docs import fill_doc
from sklnc._utils import SIDES, Array
from sklnc.graph import Graph, SideInfo, sides_of, undated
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
            numbers = undated(table).select_dtypes("number")
            self.means_ = numbers.mean().fillna(0).to_numpy()
            self.gaps_ = numbers.isna().any().to_numpy()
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


@fill_doc
class LncRNAFeatures(TableFeatures):
    """The lncRNA's row of ``side_info.lncrna_features``.

    A gap takes its column's mean, and is marked in a further column.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the table.

    Attributes
    ----------
    {fitted_table}
    {fitted_transformer}

    See Also
    --------
    DiseaseFeatures : The same for a table about diseases.
    PairFeatures : The same for a table about pairs.

    Examples
    --------
    >>> import pandas as pd
    >>> side_info = SideInfo(lncrna_features=pd.DataFrame({"length": [200, 400]}, ["A", "B"]))
    >>> LncRNAFeatures(side_info=side_info).fit_transform([("A", "rot"), ("C", "rot")]).tolist()
    [[200.0, 0.0], [300.0, 1.0]]
    """

    _table = "lncrna_features"
    _reads_tables = ("lncrna_features",)


@fill_doc
class DiseaseFeatures(TableFeatures):
    """The disease's row of ``side_info.disease_features``, as `LncRNAFeatures` gives an lncRNA's.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the table.

    Attributes
    ----------
    {fitted_table}
    {fitted_transformer}

    See Also
    --------
    LncRNAFeatures : The same for a table about lncRNAs.
    PairFeatures : The same for a table about pairs.

    Examples
    --------
    >>> import pandas as pd
    >>> side_info = SideInfo(disease_features=pd.DataFrame({"onset": [20, 60]}, ["rot", "wilt"]))
    >>> X = [("LNC-A", "rot"), ("LNC-A", "scab")]
    >>> DiseaseFeatures(side_info=side_info).fit_transform(X).tolist()
    [[20.0, 0.0], [40.0, 1.0]]
    """

    _table = "disease_features"
    _reads_tables = ("disease_features",)


@fill_doc
class PairFeatures(TableFeatures):
    """The pair's row of ``side_info.pair_features``, as `LncRNAFeatures` gives an lncRNA's.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the table.

    Attributes
    ----------
    {fitted_table}
    {fitted_transformer}

    See Also
    --------
    LncRNAFeatures : The same for a table about lncRNAs.
    DiseaseFeatures : The same for a table about diseases.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"lncrna": "LNC-A", "disease": ["rot", "wilt"], "peaks": [1, 3]})
    >>> X = [("LNC-A", "rot"), ("LNC-B", "rot")]
    >>> PairFeatures(side_info=SideInfo(pair_features=table)).fit_transform(X).tolist()
    [[1.0, 0.0], [2.0, 1.0]]
    """

    _table = "pair_features"
    _reads_tables = ("pair_features",)
