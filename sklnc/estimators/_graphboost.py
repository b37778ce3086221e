"""GraphBoost, this package's own model."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from sklnc._utils import Array, Seed, check_count
from sklnc.estimators._cold_start import MonotoneLogistic, QueryRouter
from sklnc.estimators._pair import PairClassifier
from sklnc.graph import Mask, Pairs, PastMask, SideInfo
from sklnc.transformers import GraphScores

# A few dozen scores need no more examples than this; the graph still holds every link.
_MAX_ROWS_PER_MASK = 100_000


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
        Replaces the default, which has one model for each kind of query. The default's parts
        are ``classifier__trees`` (LightGBM) and ``classifier__linear``.
    negatives : float or None, default=10.0
        How many of the rows with ``y == 0`` to keep for each link. None keeps all.
    holdouts : sequence of str, default=("pair", "lncrna", "disease", "both")
        The masks under which the training rows repeat.
    history : int, default=3
        With dated evidence, also learn to predict each of this many last years from the years
        before it. That favours what will be published next, fashion included.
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
        holdouts: Sequence[str] | None = ("pair", "lncrna", "disease", "both"),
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
        from lightgbm import LGBMClassifier

        trees = LGBMClassifier(
            n_estimators=50,
            learning_rate=0.12,
            num_leaves=8,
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
            "classifier": QueryRouter(trees, MonotoneLogistic()),
        }

    def _rounds(
        self, pairs: Pairs, y: Array, random: np.random.RandomState
    ) -> Iterator[tuple[Array, Mask]]:
        for rows, mask in [*super()._rounds(pairs, y, random), *self._past_years(pairs)]:
            if len(rows) > _MAX_ROWS_PER_MASK:
                rows = np.sort(random.choice(rows, _MAX_ROWS_PER_MASK, replace=False))
            yield rows, mask

    def _past_years(self, pairs: Pairs) -> Iterator[tuple[Array, Mask]]:
        """Yield, for each of the last years, the pairs then unknown between nodes then linked."""
        n_years = check_count("history", self.history, 0)
        graph, rows, cols = self.features_.graph_.locate(pairs)
        if graph.reports is None or np.isnan(graph.reports.present):
            return
        last = int(graph.reports.present)
        for year in range(last - n_years, last):
            past = graph.until(year)
            known = (past.degrees("lncrna")[rows] > 0) & (past.degrees("disease")[cols] > 0)
            unknown = known & (past.links[rows, cols] == 0)
            if graph.links[rows[unknown], cols[unknown]].sum():
                yield np.flatnonzero(unknown), PastMask(year)
