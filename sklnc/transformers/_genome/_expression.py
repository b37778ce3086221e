"""How much a gene is expressed, and where."""

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc.graph import Graph
from sklnc.graph.linalg import truncated_svd
from sklnc.transformers._genome._base import GeneFeatures, rows_of, with_gaps_filled

_N_PATTERNS = 12
# No table of TPM or counts stays under this, and none of logarithms passes it.
_MAX_LOG = 25
_MANY_GENES = 1_000


def expression_of(graph: Graph) -> pd.DataFrame:
    """Return the log2 expression of the lncRNAs; NaN where it is unknown."""

    def logarithms() -> pd.DataFrame:
        table = graph.side_info.expression
        is_log = (table.min() < 0) | (table.max() < _MAX_LOG)
        # Only many genes tell a column of logarithms from one of low counts.
        is_log &= is_log.all() or len(table) >= _MANY_GENES
        return table.mask(np.broadcast_to(~is_log, table.shape), np.log2(table.clip(lower=0) + 0.1))

    return _rows(graph, graph.once("log expression", logarithms))


def levels_of(graph: Graph) -> pd.DataFrame:
    """Return the lncRNAs' expression in the table's own units; NaN where it is unknown."""
    return graph.once("levels", lambda: _rows(graph, graph.side_info.expression))


def _rows(graph: Graph, table: pd.DataFrame) -> pd.DataFrame:
    rows = rows_of(graph, "expression", table.index, graph.lncrnas.names)
    return table.reset_index(drop=True).reindex(rows).reset_index(drop=True)


def expression_features(graph: Graph) -> pd.DataFrame:
    """Describe each lncRNA's level, its spread over the samples, and its pattern among them."""

    def build() -> pd.DataFrame:
        if not graph.side_info.has("expression"):
            return pd.DataFrame(
                {"expression_known": np.zeros(len(graph.lncrnas), dtype=np.float32)}
            )
        levels = expression_of(graph)
        means = levels.mean(axis=1)
        ranked = np.sort(levels.mask(levels.isna(), means, axis=0).to_numpy(), axis=1)
        n_samples = ranked.shape[1]
        features = {"mean": means, "spread": ranked.std(axis=1), "lowest": ranked[:, 0]}
        # The second highest leaves out the testis, where nearly any locus is transcribed.
        places = {"highest": 1, "second": min(2, n_samples), "top_tenth": n_samples // 10 + 1}
        features |= {name: ranked[:, -place] for name, place in places.items()}
        shapes = expression_shapes(graph)
        _, _, axes = truncated_svd(shapes[: graph.lncrnas.n_fitted], min(_N_PATTERNS, n_samples))
        features |= {f"pattern{i}": scores for i, scores in enumerate((shapes @ axes).T)}
        table = with_gaps_filled(graph, pd.DataFrame(features).where(means.notna(), axis=0))
        return table.assign(known=means.notna().astype(np.float32)).add_prefix("expression_")

    return graph.once("expression features", build)


def expression_shapes(graph: Graph) -> np.ndarray:
    """Return each lncRNA's log expression less its own mean and each sample's; 0 where unknown."""

    def build() -> np.ndarray:
        levels = expression_of(graph)
        shapes = levels.sub(levels.mean(axis=1), axis=0)
        shapes -= shapes.iloc[: graph.lncrnas.n_fitted].mean()
        return shapes.fillna(0).to_numpy(dtype=np.float32)

    return graph.once("expression shapes", build)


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

    def _table(self, graph: Graph) -> pd.DataFrame:
        return expression_features(graph)
