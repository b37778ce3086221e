"""The meta-estimator behind the named models."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from sklnc._base import seeded
from sklnc._docs import fill_doc
from sklnc._utils import SIDES, Array, Seed, Side, check_count
from sklnc.estimators._last_step import as_input, column_names, fit_weighted
from sklnc.estimators._rounds import (
    Rounds,
    cross_fitted,
    history_rounds,
    more_of_linked,
    plan_rounds,
    transform_masked,
    transformers_in,
)
from sklnc.estimators.base import WeightedEstimator
from sklnc.graph import Graph, HashMask, Pairs, PastMask
from sklnc.metrics import positive_scores
from sklnc.model_selection.sampling import require_unknown, sample_rows
from sklnc.transformers.base import NodeEmbedder

_CHUNK_CELLS = 2**24


@fill_doc
class PairClassifier(WeightedEstimator):
    """Features of pairs, then a classifier.

    It does what a `Pipeline` cannot: it draws the negatives, repeats the training rows under
    several masks, and predicts in chunks of bounded size.

    Parameters
    ----------
    features : transformer
        Turns pairs into features: one of `sklnc.transformers`, or a `FeatureUnion` or
        `Pipeline` of them. Sparse features stay sparse for a classifier that takes them so.
    classifier : classifier
        Any scikit-learn classifier, or a skorch net. Given `sample_weight`, one that takes none
        gets each row in proportion to its weight.
    {negatives}
    {holdouts}
    {history}
    {seed_of_parts}

    Attributes
    ----------
    {fitted_parts}
    embeddings_ : dict of DataFrame
        Where the features learn a vector for each node, as `SVDFeatures` and `VGAEFeatures` do:
        those of the "lncrna" and the "disease" nodes, side by side, by name.
    forecasts_ : bool
        Whether it has learnt from history.
    {classes_}

    See Also
    --------
    GraphBoostClassifier : The preset to try first.
    sklnc.model_selection.NegativeSampler : Draws the negatives in a pipeline instead.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> from sklnc.datasets import make_dataset
    >>> from sklnc.transformers import SVDFeatures
    >>> X, y = make_dataset(30, 20, 100, random_state=0).pairs()
    >>> model = PairClassifier(SVDFeatures(4), LogisticRegression(), random_state=0)
    >>> model.fit(X, y).predict_proba(X).shape
    (600, 2)
    """

    history = 3  # for the presets that have no such parameter

    def __init__(
        self,
        features: Any,
        classifier: Any,
        *,
        negatives: float | None = 1.0,
        holdouts: Sequence[str] | None = None,
        history: int = 3,
        random_state: Seed = None,
    ) -> None:
        self.features = features
        self.classifier = classifier
        self.negatives = negatives
        self.holdouts = holdouts
        self.history = history
        self.random_state = random_state

    def parts(self) -> tuple[Any, Any]:
        """Return the unfitted features and classifier, with any defaults filled in.

        A `PairClassifier` of these, with the same other parameters, is the same model.
        """
        return self._part("features"), self._part("classifier")

    @property
    def embeddings_(self) -> dict[Side, pd.DataFrame]:
        """The vectors that the features have learnt for the "lncrna" and the "disease" nodes."""
        check_is_fitted(self)
        found = [p.embeddings_ for p in cross_fitted(self.features_) if isinstance(p, NodeEmbedder)]
        if not found:
            raise AttributeError(f"The features of {type(self).__name__} learn no node vectors.")
        return {
            side: pd.concat([own[side] for own in found], axis=1, ignore_index=True)
            for side in SIDES
        }

    def _fit(self, pairs: Pairs, linked: Array) -> None:
        random = check_random_state(self.random_state)
        require_unknown(linked)
        sample = sample_rows(pairs, linked, self.negatives, random)
        n_drawn = len(sample)
        if self.holdouts is not None:
            sample = np.r_[sample, more_of_linked(pairs, linked, sample, random)]
        is_extra = np.arange(len(sample)) >= n_drawn
        pairs, y = pairs.take(sample), linked[sample].astype(int)
        self.features_, self.classifier_ = (seeded(part, random) for part in self.parts())
        with config_context(transform_output="default"):
            if self.holdouts is None:
                blocks, repeated = [self.features_.fit_transform(pairs.to_frame(), y)], None
                self.forecasts_ = False
            else:
                self.features_.fit(pairs.to_frame(), y)
                rounds = self._rounds(pairs, y, is_extra, random)
                self.forecasts_ = any(isinstance(mask, PastMask) for _, mask in rounds)
                blocks = [
                    transform_masked(self.features_, pairs.take(rows).to_frame(), mask)
                    for rows, mask in rounds
                ]
                repeated = np.concatenate([rows for rows, _ in rounds])
                pairs, y = pairs.take(repeated), y[repeated]
            features = as_input(self.classifier_, blocks)
            blocks.clear()  # the stack is a copy
            self.n_features_out_ = features.shape[1]
            self._describe_features()
            fit_weighted(self.classifier_, features, y, pairs.weights, repeated)

    def _rounds(
        self, pairs: Pairs, y: Array, is_extra: Array, random: np.random.RandomState
    ) -> Rounds:
        """List the rows to repeat, and the mask to repeat them under."""
        holdouts = [self.holdouts] if isinstance(self.holdouts, str) else self.holdouts or []
        check_count("The number of holdouts", len(holdouts))
        graph, own = Graph.from_pairs(pairs, y == 1), HashMask()
        if readers := cross_fitted(self.features_):
            reader = max(readers, key=lambda reader: reader.graph_.evidence is not None)
            graph, own = reader.graph_, reader.mask_
        masks = [HashMask(h, own.n_folds, own.seed + random.randint(2**31 - 1)) for h in holdouts]
        graph, rows, cols = graph.locate(pairs)
        history = history_rounds(graph, rows, cols, self.history)
        if any(reader.graph_.evidence is None for reader in readers):
            history = []  # one without dates cannot be turned back to a past year
        return plan_rounds(graph, rows, cols, y, is_extra, masks, history, random)

    def _describe_features(self) -> None:
        """Set ``column_names`` and ``forecast`` in any classifier that has both parameters."""
        parameters = self.classifier_.get_params()
        for key in parameters:
            prefix = key.removesuffix("column_names")
            if prefix != key and f"{prefix}forecast" in parameters:
                names = column_names(self.features_, self.n_features_out_)
                self.classifier_.set_params(**{key: names, f"{prefix}forecast": self.forecasts_})

    def _parts_in_use(self) -> list[Any]:
        return [self.parts()[0]]

    def _chunk_size(self) -> int:
        return max(256, _CHUNK_CELLS // self.n_features_out_)

    def _features(self, pairs: Pairs) -> Any:
        with config_context(transform_output="default"):
            return as_input(self.classifier_, [self.features_.transform(pairs.to_frame())])

    def _score(self, pairs: Pairs) -> Array:
        return positive_scores(self.classifier_, self._features(pairs))


class PublishedModel(PairClassifier):
    """A preset with dense features. It refuses data too large for any before it fits the first."""

    def _fit(self, pairs: Pairs, linked: Array) -> None:
        for transformer in transformers_in(self.parts()[0]):
            transformer._check_size(transformer._graph(pairs, linked))
        super()._fit(pairs, linked)
