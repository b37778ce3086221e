"""GraphBoost, this package's own model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.pipeline import FeatureUnion
from threadpoolctl import threadpool_limits

from sklnc._docs import fill_doc
from sklnc._utils import Array, Seed
from sklnc.estimators._engines import small_trees
from sklnc.estimators._last_step import column_names
from sklnc.estimators._pair import PairClassifier
from sklnc.estimators._router import QueryRouter
from sklnc.graph import Pairs, SideInfo
from sklnc.transformers import GraphScores, PairFeatures


class NamedUnion(FeatureUnion):
    """A union that returns a DataFrame, even of members that are sparse or name no features."""

    def fit_transform(self, X: Any, y: Any = None, **params: Any) -> pd.DataFrame:
        """Fit the members, and join their training features."""
        return self._named(super().fit_transform(X, y, **params))

    def transform(self, X: Any, **params: Any) -> pd.DataFrame:
        """Join the members' features."""
        return self._named(super().transform(X, **params))

    def _named(self, features: Any) -> pd.DataFrame:
        values = features.toarray() if sparse.issparse(features) else np.asarray(features)
        index = getattr(features, "index", None)
        return pd.DataFrame(values, index, column_names(self, values.shape[1]), copy=False)


@fill_doc
class GraphBoostClassifier(PairClassifier):
    """Boosted trees and monotone linear models on cross-fitted `GraphScores`.

    The training rows repeat under each kind of mask, so one fit serves known and new nodes.

    Parameters
    ----------
    side_info : SideInfo, optional
        What is known about the nodes besides the links. Every table is used.
    {evidence}
    graph_scores : GraphScores, optional
        By default built from `side_info` and `evidence`. A grid reaches into it, as in
        ``graph_scores__yearly_decay``.
    features : transformer, optional
        More features of pairs, to stand beside the `GraphScores`. They may speak for a link or
        against one, and may have NaN.
    classifier : classifier, optional
        Replaces the default, which has one model for each kind of query. A grid reaches the
        default's ``classifier__trees`` (LightGBM; on macOS, scikit-learn's
        `HistGradientBoostingClassifier`) and ``classifier__penalties``.
    {negatives}
    {holdouts}
    {history}
    {seed_of_parts}

    Attributes
    ----------
    {fitted_parts}
    forecasts_ : bool
        Whether it has learnt from history.
    {classes_}

    See Also
    --------
    sklnc.transformers.GraphScores : Its features.
    DegreeBaseline : What popularity alone achieves.
    sklnc.ranking.rank_candidates : Turns the fitted model into lists.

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
        graph_scores: Any = None,
        features: Any = None,
        classifier: Any = None,
        negatives: float | None = 10.0,
        holdouts: Sequence[str] | None = ("pair", "pair", "lncrna", "disease", "both"),
        history: int = 3,
        random_state: Seed = None,
    ) -> None:
        self.side_info = side_info
        self.evidence = evidence
        self.graph_scores = graph_scores
        self.features = features
        self.classifier = classifier
        self.negatives = negatives
        self.holdouts = holdouts
        self.history = history
        self.random_state = random_state

    def parts(self) -> tuple[Any, Any]:
        """Return the unfitted features and classifier. See `PairClassifier.parts`.

        They also fit in a `Pipeline`. The default classifier finds its columns by name, so the
        features then come as a DataFrame.
        """
        scores, classifier = self._part("graph_scores"), self._part("classifier")
        others = []
        if isinstance(self.side_info, SideInfo) and self.side_info.has("pair_features"):
            others.append(("pairs", PairFeatures(side_info=self.side_info)))
        if self.features is not None:
            others.append(("more", self.features))
        needs_names = isinstance(classifier, QueryRouter)
        if others:
            union = NamedUnion if needs_names else FeatureUnion
            return union([("scores", scores), *others]), classifier
        if needs_names:
            scores = clone(scores).set_output(transform="pandas")
        return scores, classifier

    def _default_parts(self) -> dict[str, Any]:
        return {
            "graph_scores": GraphScores(side_info=self.side_info, evidence=self.evidence),
            "classifier": QueryRouter(small_trees()),
        }

    def _fit(self, pairs: Pairs, linked: Array) -> None:
        # The steps are too small to gain from threads, which stall each other on a busy machine.
        with threadpool_limits(1 if isinstance(self._part("classifier"), QueryRouter) else None):
            super()._fit(pairs, linked)
