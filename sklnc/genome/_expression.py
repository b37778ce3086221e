"""How much a gene is expressed, and where."""

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._utils import Array
from sklnc.genome._table import NOT_MEASURED, GenomeTable, PairTerms, built_once, rows_of
from sklnc.graph import Graph, undated
from sklnc.graph.linalg import cells_at, dense, product_at, reciprocal, scale, truncated_svd

LEVEL_FACTOR = "its level of expression"
COEXPRESSION_FACTOR = "expression like this disease's lncRNAs"

_N_PATTERNS = 12
# No table of TPM or counts stays under this, and none of logarithms passes it.
_MAX_LOG = 25
_MANY_GENES = 1_000
_NAMED_SAMPLES = 3
# What the links of a disease's ancestors and subtypes weigh beside its own.
_RELATIVES_WEIGHT = 0.25
# A disease with this many links gets half of the pattern that they show.
_PRIOR_LINKS = 5


@built_once
def expression_of(graph: Graph) -> pd.DataFrame:
    """Return the log2 expression of the lncRNAs; NaN where it is unknown."""
    table, levels = undated(graph.side_info.expression), levels_of(graph)
    is_log = (table.min() < 0) | (table.max() < _MAX_LOG)
    # Only many genes tell a column of logarithms from one of low counts.
    is_log &= is_log.all() or len(table) >= _MANY_GENES
    return levels.where(np.broadcast_to(is_log, levels.shape), np.log2(levels.clip(lower=0) + 0.1))


@built_once
def levels_of(graph: Graph) -> pd.DataFrame:
    """Return the lncRNAs' expression in the table's own units; NaN where it is unknown."""
    table = undated(graph.side_info.expression)
    table.attrs = {}  # which pandas would copy at every step
    rows = rows_of(graph, "expression", table.index, graph.lncrnas.names)
    return table.reset_index(drop=True).reindex(rows).reset_index(drop=True)


@built_once
def units_of(graph: Graph) -> dict[str, str]:
    """Return the words that follow a level of each sample."""
    table = graph.side_info.expression
    stated = table.attrs.get("units", {})
    return {sample: stated.get(sample) or "(unit not stated)" for sample in table.columns}


@built_once
def expression_features(graph: Graph) -> pd.DataFrame:
    """Describe each lncRNA's level, its spread over the samples, and its pattern among them."""
    if not graph.side_info.has("expression"):
        return pd.DataFrame(index=range(len(graph.lncrnas)))
    levels = expression_of(graph)
    means = levels.mean(axis=1)
    ranked = np.sort(levels.mask(levels.isna(), means, axis=0).to_numpy(), axis=1)
    n_samples = ranked.shape[1]
    features = {"mean": means, "spread": ranked.std(axis=1), "lowest": ranked[:, 0]}
    # The second highest leaves out the testis, where nearly any locus is transcribed.
    places = {"highest": 1, "second": min(2, n_samples), "top_tenth": n_samples // 10 + 1}
    features |= {name: ranked[:, -place] for name, place in places.items()}
    shapes = _shapes(graph)
    _, _, axes = truncated_svd(shapes[: graph.lncrnas.n_fitted], min(_N_PATTERNS, n_samples))
    features |= {f"pattern{i}": scores for i, scores in enumerate((shapes @ axes).T)}
    return pd.DataFrame(features).where(means.notna(), axis=0).add_prefix("expression_")


@built_once
def _shapes(graph: Graph) -> np.ndarray:
    """Return each lncRNA's log expression less its own mean and each sample's; 0 where unknown."""
    levels = expression_of(graph)
    shapes = levels.sub(levels.mean(axis=1), axis=0)
    shapes -= shapes.iloc[: graph.lncrnas.n_fitted].mean()
    return shapes.fillna(0).to_numpy(dtype=np.float32)


@built_once
def _directions(graph: Graph) -> np.ndarray:
    """Scale the shapes towards a length of 1, but for those too flat to have a direction."""
    shapes = _shapes(graph)
    return shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1)


def _features(graph: Graph) -> dict[str, pd.DataFrame]:
    return {LEVEL_FACTOR: expression_features(graph)}


def _coexpression(graph: Graph) -> PairTerms:
    """Measure how much more a gene is expressed like a disease's other genes than like any's."""
    shapes = _directions(graph)
    # A gene that is linked to everything says little of any one disease.
    gene_weights = reciprocal(np.sqrt(graph.degrees("lncrna"))) * shapes.any(axis=1)
    links, ancestors = scale(graph.links, rows=gene_weights), graph.ancestors()
    links = sparse.csr_array(links + links @ (ancestors + ancestors.T) * _RELATIVES_WEIGHT)
    sizes, sums = links.sum(axis=0), dense(links.T @ shapes)
    expected = sizes[:, None] * sums.sum(axis=0) / max(sizes.sum(), 1)
    shrinkage = _PRIOR_LINKS / (sizes + _PRIOR_LINKS)
    patterns = ((sums - expected) * shrinkage[:, None]).T.astype(np.float32)
    squares = (shapes**2).sum(axis=1)

    def measure(rows: Array, cols: Array) -> list[tuple[str, Array]]:
        likeness = product_at(shapes, patterns, rows, cols)
        to_itself = cells_at(links, rows, cols) * squares[rows] * shrinkage[cols]
        return [(COEXPRESSION_FACTOR, likeness - to_itself)]

    return measure


def _reasons(graph: Graph, rows: Array, cols: Array) -> list[str]:
    levels = expression_of(graph).iloc[rows]
    highest = levels.fillna(-np.inf).idxmax(axis=1)
    highest = highest.where(levels.max(axis=1) > levels.min(axis=1), "")
    return highest.mask(levels.isna().all(axis=1), NOT_MEASURED).tolist()


def _facts(graph: Graph, row: int) -> dict[str, str]:
    levels = levels_of(graph).iloc[row].dropna()
    if levels.empty:
        return {"expression": NOT_MEASURED}
    units, highest = units_of(graph), levels.nlargest(_NAMED_SAMPLES)
    texts = [f"{name} {level:.3g} {units[name]}" for name, level in highest.items()]
    unit = units[highest.index[0]]
    alike = levels[[name for name in levels.index if units[name] == unit]]
    return {"expression": "; ".join([*texts, f"median {alike.median():.3g} {unit}"])}


def _explain(graph: Graph, row: int, col: int) -> dict[str, str]:
    return {LEVEL_FACTOR: _facts(graph, row)["expression"]}


# Expression counts for little until it is high enough to be measured at the bench.
_LEVELS = "mean", "highest", "second", "top_tenth", "spread", "lowest"

EXPRESSION = GenomeTable(
    "expression",
    _features,
    "highest_in",
    _reasons,
    _facts,
    _explain,
    _coexpression,
    nonlinear=tuple(f"expression_{level}" for level in _LEVELS),
)
