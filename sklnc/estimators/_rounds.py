"""Which training rows `PairClassifier` repeats under which mask, and how a mask gets there."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.preprocessing import TargetEncoder
from sklearn.utils.metadata_routing import get_routing_for_object

from sklnc._base import parts_of
from sklnc._utils import SIDES, Array
from sklnc.graph import Graph, HashMask, Mask, Pairs
from sklnc.transformers.base import CrossFitTransformer

# A classifier of a few dozen scores needs no more; the graph still holds every link.
MAX_ROWS_PER_MASK = 100_000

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
    among = graph, rows[pool], cols[pool], is_extra[pool], bool(history)
    rounds: Rounds = [(pool[_fair_rows(mask, *among)], mask) for mask in masks]
    usable = y == 0
    usable[y == 1] = graph.links[rows[y == 1], cols[y == 1]] > 0  # a screen may have been cut down
    rounds = [(kept[usable[kept]], mask) for kept, mask in rounds + history]
    if len(np.unique(np.concatenate([y[kept] for kept, _ in rounds]))) < 2:  # a few links
        return [(np.arange(len(y)), mask) for mask in masks]
    return [(_at_most(kept, MAX_ROWS_PER_MASK, random), mask) for kept, mask in rounds if len(kept)]


def cross_fitted(features: Any) -> list[CrossFitTransformer]:
    """List the fitted transformers, anywhere inside `features`, that read the links."""
    if isinstance(features, CrossFitTransformer):
        return [features] if hasattr(features, "graph_") and features.reads_labels else []
    return [found for part in parts_of(features) for found in cross_fitted(part)]


def transform_masked(features: Any, X: pd.DataFrame, mask: Mask) -> Any:
    """Route `mask` to every transformer that reads the links, or refuse one that it misses."""
    with config_context(enable_metadata_routing=True):
        _check_reach(features)
        return features.transform(X, **({"mask": mask} if _takes_mask(features) else {}))


def _at_most(rows: Array, size: int, random: np.random.RandomState) -> Array:
    return rows if len(rows) <= size else np.sort(random.choice(rows, size, replace=False))


def _fair_rows(
    mask: HashMask, graph: Graph, rows: Array, cols: Array, is_extra: Array, only_new: bool
) -> Array:
    """Index the pairs each of whose nodes the mask leaves with a link, or hides whole.

    A data set lists a node because it has a link. If a mask happens to take its last one, that
    link is sure to be among the masked rows, which would teach that having no link predicts one.
    """
    kept = []
    for part, masked in mask.split(graph, rows, cols):
        ends = list(zip(SIDES, (rows[part], cols[part]), strict=True))
        new = np.array([~masked.nodes(side).observed[at] for side, at in ends])
        linked = np.array([masked.degrees(side)[at] > 0 for side, at in ends])
        fair = (new | linked).all(axis=0) & (linked[0] | ~is_extra[part])
        kept.append(part[fair & (new.any(axis=0) | (not only_new))])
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
