"""GraphBoost, this package's own model."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from threadpoolctl import threadpool_limits

from sklnc._utils import SIDES, Array, Seed, check_count
from sklnc.estimators._pair import PairClassifier
from sklnc.estimators._router import QueryRouter
from sklnc.graph import Graph, Mask, Pairs, PastMask, SideInfo
from sklnc.transformers import GraphScores

# A few dozen scores need no more examples than this; the graph still holds every link.
_MAX_ROWS_PER_MASK = 100_000
# With fewer discoveries than this to learn from, dates only weigh the reports.
_MIN_DISCOVERIES = 200


class GraphBoostClassifier(PairClassifier):
    """Boosted trees and monotone linear models on cross-fitted `GraphScores`.

    The training rows repeat under each kind of mask, so one fit serves known and new nodes.

    Parameters
    ----------
    side_info : SideInfo, optional
        What is known about the nodes besides the links. Every table is used.
    evidence : DataFrame, optional
        The reports behind the links, as in `Dataset.evidence`. See `GraphScores`.
    classifier : classifier, optional
        Replaces the default, which has one model for each kind of query. A grid reaches the
        default's ``classifier__trees`` (LightGBM) and ``classifier__penalties``.
    negatives : float or None, default=10.0
        How many of the rows with ``y == 0`` to keep for each link. None keeps all.
    holdouts : sequence of str, default=("pair", "pair", "lncrna", "disease", "both")
        The masks under which the training rows repeat.
    history : int, default=3
        With enough dated evidence, the model for two linked nodes learns to predict the
        discoveries after each of this many last years from the reports up to then, in place of
        links hidden at random. 0 turns that off. It favours what will be published next,
        fashion included.
    random_state : int, RandomState or None, default=None
        Seeds the negatives, the masks and the classifier.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> data = make_dataset(30, 20, 100, random_state=0)
    >>> model = GraphBoostClassifier(side_info=data.side_info, random_state=0).fit(*data.pairs())
    >>> model.predict_proba([("a new lncRNA", "a new disease")]).shape
    (1, 2)
    """

    def __init__(
        self,
        *,
        side_info: SideInfo | None = None,
        evidence: pd.DataFrame | None = None,
        classifier: Any = None,
        negatives: float | None = 10.0,
        holdouts: Sequence[str] | None = ("pair", "pair", "lncrna", "disease", "both"),
        history: int = 3,
        random_state: Seed = None,
    ) -> None:
        self.side_info = side_info
        self.evidence = evidence
        self.classifier = classifier
        self.negatives = negatives
        self.holdouts = holdouts
        self.history = history
        self.random_state = random_state

    def _default_parts(self) -> dict[str, Any]:
        trees = LGBMClassifier(
            n_estimators=50,
            learning_rate=0.12,
            num_leaves=16,
            min_child_samples=30,
            colsample_bytree=0.5,
            reg_lambda=10,
            max_bin=63,
            deterministic=True,
            force_col_wise=True,
            n_jobs=0,  # OpenMP's own limit, which joblib lowers in its workers
            verbose=-1,
        )
        return {
            "features": GraphScores(side_info=self.side_info, evidence=self.evidence),
            "classifier": QueryRouter(trees),
        }

    def _fit(self, pairs: Pairs, linked: Array) -> None:
        # The steps are too small to gain from threads, which stall each other on a busy machine.
        with threadpool_limits(1 if isinstance(self._part("classifier"), QueryRouter) else None):
            super()._fit(pairs, linked)

    def _rounds(
        self, pairs: Pairs, y: Array, random: np.random.RandomState
    ) -> Iterator[tuple[Array, Mask]]:
        graph, rows, cols = self.features_.graph_.locate(pairs)
        history = list(self._past_years(graph, rows, cols))
        usable = (graph.links[rows, cols] > 0) == y  # not the links that a screen was cut down by
        forecast = sum(int(y[kept] @ usable[kept]) for kept, _ in history) >= _MIN_DISCOVERIES
        if isinstance(self.classifier_, QueryRouter):
            self.classifier_.set_params(forecast=forecast)
        # History speaks for pairs of linked nodes, and the random masks for all the others.
        rounds = [
            (_fair_rows(mask, graph, rows, cols, only_new=forecast), mask)
            for _, mask in super()._rounds(pairs, y, random)
        ]
        rounds = [(kept[usable[kept]], mask) for kept, mask in rounds + history * forecast]
        if len(np.unique(np.concatenate([y[kept] for kept, _ in rounds]))) < 2:  # a few links
            rounds = [(np.arange(len(y)), mask) for _, mask in rounds]
        for kept, mask in rounds:
            if len(kept) > _MAX_ROWS_PER_MASK:
                kept = np.sort(random.choice(kept, _MAX_ROWS_PER_MASK, replace=False))
            if len(kept):
                yield kept, mask

    def _past_years(self, graph: Graph, rows: Array, cols: Array) -> Iterator[tuple[Array, Mask]]:
        """Yield, for each of the last years, the pairs then unknown between nodes then linked."""
        n_years = check_count("history", self.history, 0)
        if graph.reports is None or np.isnan(graph.reports.present):
            return
        for year in range(int(graph.reports.present) - n_years, int(graph.reports.present)):
            past = graph.until(year)
            unknown = _both_linked(past, rows, cols) & (past.links[rows, cols] == 0)
            yield np.flatnonzero(unknown), PastMask(year)


def _both_linked(graph: Graph, rows: Array, cols: Array) -> Array:
    return (graph.degrees("lncrna")[rows] > 0) & (graph.degrees("disease")[cols] > 0)


def _fair_rows(mask: Mask, graph: Graph, rows: Array, cols: Array, only_new: bool) -> Array:
    """Index the pairs each of whose nodes the mask leaves with a link, or hides whole.

    A data set lists a node because it has a link. If a mask happens to take its last one, that
    link is sure to be among the masked rows, which would teach that having no link predicts one.
    """
    kept = []
    for part, masked in mask.split(graph, rows, cols):
        ends = list(zip(SIDES, (rows[part], cols[part]), strict=True))
        new = np.array([~masked.nodes(side).observed[at] for side, at in ends])
        linked = np.array([masked.degrees(side)[at] > 0 for side, at in ends])
        kept.append(part[(new | linked).all(axis=0) & (new.any(axis=0) | (not only_new))])
    return np.concatenate(kept)
