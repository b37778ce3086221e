"""Which training rows `PairClassifier` repeats under which mask, and how a mask gets there."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.preprocessing import TargetEncoder
from sklearn.utils.metadata_routing import get_routing_for_object

from sklnc._base import parts_of
from sklnc._utils import Array, check_count
from sklnc.graph import Graph, HashMask, Mask, Pairs, PastMask
from sklnc.transformers.base import CrossFitTransformer

# A classifier of a few dozen scores needs no more; the graph still holds every link.
MAX_ROWS_PER_MASK = 100_000
# With fewer discoveries than this to learn from, dates only weigh the reports.
_MIN_DISCOVERIES = 200

#: Each round is some training rows, by number, and the mask under which they get their features.
Rounds = list[tuple[Array, Mask]]


def more_of_linked(
    pairs: Pairs, linked: Array, sample: Array, random: np.random.RandomState
) -> Array:
    """Index more unknown pairs of linked lncRNAs, where a whole genome has crowded them out.

    They were chosen by the labels, so they serve only where a mask leaves their lncRNA linked.
    """
    of_linked = np.isin(pairs.rows, pairs.rows[linked]) & ~linked
    n_unknown, n_of_linked = (~linked[sample]).sum(), of_linked[sample].sum()
    if 2 * n_of_linked >= n_unknown:
        return np.empty(0, dtype=int)
    keys = pairs.keys()
    pool = np.flatnonzero(of_linked & ~np.isin(keys, keys[sample]))
    pool = pool[pairs.take(pool).distinct()]
    return pool[np.sort(random.permutation(len(pool))[: n_unknown - n_of_linked])]


def history_rounds(graph: Graph, rows: Array, cols: Array, n_years: int) -> Rounds:
    """List, for each of the last years, the pairs then unknown between nodes then linked.

    Each comes with the mask that turns the graph back to that year. The list is empty if too few
    of those pairs were reported afterwards, or if most reports have no date.
    """
    n_years, evidence = check_count("history", n_years, 0), graph.evidence
    if evidence is None or np.isnan(evidence.years).mean() > 0.5:
        return []
    rounds: Rounds = []
    found = graph.until(np.inf).links[rows, cols] > 0
    # A link without a date may have been known all along.
    usable = found | (graph.links[rows, cols] == 0)
    for year in range(int(evidence.present) - n_years, int(evidence.present)):
        past = graph.until(year)
        linked = (past.degrees("lncrna")[rows] > 0) & (past.degrees("disease")[cols] > 0)
        unknown = past.links[rows, cols] == 0
        rounds.append((np.flatnonzero(usable & linked & unknown), PastMask(year)))
    return rounds if sum(found[kept].sum() for kept, _ in rounds) >= _MIN_DISCOVERIES else []


def plan_rounds(
    graph: Graph,
    rows: Array,
    cols: Array,
    y: Array,
    is_extra: Array,
    masks: Sequence[HashMask],
    history: Rounds,
    random: np.random.RandomState,
) -> Rounds:
    """Choose the rows for each mask. Any `history` speaks for linked nodes in their place."""
    pool = _at_most(np.arange(len(y)), 6 * MAX_ROWS_PER_MASK, random)
    rounds: Rounds = []
    for mask in masks:
        kept = _unbiased_rows(mask, graph, rows[pool], cols[pool], is_extra[pool], bool(history))
        rounds.append((pool[kept], mask))
    usable = y == 0
    usable[y == 1] = graph.links[rows[y == 1], cols[y == 1]] > 0  # a screen may have been cut down
    rounds = [(kept[usable[kept]], mask) for kept, mask in rounds + history]
    if len(np.unique(np.concatenate([y[kept] for kept, _ in rounds]))) < 2:  # a few links
        return [(np.arange(len(y)), mask) for mask in masks]
    return [(_at_most(kept, MAX_ROWS_PER_MASK, random), mask) for kept, mask in rounds if len(kept)]


def transformers_in(features: Any) -> list[CrossFitTransformer]:
    """List the transformers of pairs anywhere inside `features`."""
    if isinstance(features, CrossFitTransformer):
        return [features]
    return [found for part in parts_of(features) for found in transformers_in(part)]


def cross_fitted(features: Any) -> list[CrossFitTransformer]:
    """List those of them that are fitted, and that read the links."""
    return [t for t in transformers_in(features) if hasattr(t, "graph_") and t.reads_labels]


def transform_masked(features: Any, X: pd.DataFrame, mask: Mask) -> Any:
    """Route `mask` to every transformer that reads the links, or refuse one that it misses."""
    with config_context(enable_metadata_routing=True):
        _check_reach(features)
        if _takes_mask(features):
            return features.transform(X, mask=mask)
        return features.transform(X)


def _at_most(rows: Array, size: int, random: np.random.RandomState) -> Array:
    return rows if len(rows) <= size else np.sort(random.choice(rows, size, replace=False))


def _unbiased_rows(
    mask: HashMask, graph: Graph, rows: Array, cols: Array, is_extra: Array, only_new: bool
) -> Array:
    """Index the pairs each of whose nodes the mask leaves with a link, or hides whole.

    A data set lists a node because it has a link. If a mask happens to take its last one, that
    link is sure to be among the masked rows, which would teach that having no link predicts one.
    """
    kept = []
    for part, masked in mask.split(graph, rows, cols):
        lncrna_is_new = ~masked.lncrnas.observed[rows[part]]
        disease_is_new = ~masked.diseases.observed[cols[part]]
        lncrna_is_linked = masked.degrees("lncrna")[rows[part]] > 0
        disease_is_linked = masked.degrees("disease")[cols[part]] > 0
        usable = (lncrna_is_new | lncrna_is_linked) & (disease_is_new | disease_is_linked)
        usable &= lncrna_is_linked | ~is_extra[part]
        if only_new:
            usable &= lncrna_is_new | disease_is_new
        kept.append(part[usable])
        if mask.holdout == "pair" and len(kept[-1]) >= MAX_ROWS_PER_MASK:
            return kept[-1]  # one fold of pairs is like another, and each costs a graph's scores
    return np.concatenate(kept)


def _takes_mask(part: Any) -> bool:
    return bool(get_routing_for_object(part).consumes("transform", ["mask"]))


def _check_reach(part: Any, reached: bool = True) -> None:
    if isinstance(part, TargetEncoder) or (not reached and cross_fitted(part) == [part]):
        raise ValueError(
            f"holdouts needs to mask {type(part).__name__}, which would otherwise see each "
            "row's own label. Nest transformers only in Pipeline, FeatureUnion and "
            "ColumnTransformer, or set holdouts=None."
        )
    if not isinstance(part, CrossFitTransformer):
        for inner in parts_of(part):
            _check_reach(inner, reached and _takes_mask(part))
