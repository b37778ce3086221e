"""The meta-estimator behind the named models."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.utils import check_random_state

from sklnc._base import seeded
from sklnc._utils import Array, Seed, check_count
from sklnc.estimators.base import PairEstimator
from sklnc.graph import HashMask, Mask, Pairs, with_mask
from sklnc.metrics import positive_scores
from sklnc.model_selection.sampling import require_unknown, sample_rows

_CHUNK_CELLS = 2**24


class PairClassifier(PairEstimator):
    """Features of pairs, then a classifier.

    It does what a `Pipeline` cannot: it draws the negatives, repeats the training rows under
    several masks, and predicts in chunks of bounded size.

    Parameters
    ----------
    features : transformer
        Turns pairs into features: one of `sklnc.transformers`, or a `FeatureUnion` or
        `Pipeline` of them.
    classifier : classifier
        Any scikit-learn classifier.
    negatives : float or None, default=1.0
        How many of the rows with ``y == 0`` to keep for each link. None keeps all.
    holdouts : sequence of str, optional
        The training rows are repeated once for each entry, under a new mask of that kind
        ("pair", "lncrna", "disease", "both" or "mixed"). By default they appear once, masked as
        the transformers themselves say.
    random_state : int, RandomState or None, default=None
        Draws the negatives and the masks, and seeds each part that has no seed.

    Attributes
    ----------
    features_, classifier_ : estimator
        The fitted parts.
    n_features_out_ : int
        The number of features that the classifier sees.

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

    def __init__(
        self,
        features: Any,
        classifier: Any,
        *,
        negatives: float | None = 1.0,
        holdouts: Sequence[str] | None = None,
        random_state: Seed = None,
    ) -> None:
        self.features = features
        self.classifier = classifier
        self.negatives = negatives
        self.holdouts = holdouts
        self.random_state = random_state

    def parts(self) -> tuple[Any, Any]:
        """Return the unfitted features and classifier, with any defaults filled in."""
        return self._part("features"), self._part("classifier")

    def _fit(self, pairs: Pairs, linked: Array) -> None:
        random = check_random_state(self.random_state)
        require_unknown(linked)
        sample = sample_rows(pairs, linked, self.negatives, random)
        pairs, y = pairs.take(sample), linked[sample].astype(int)
        self.features_, self.classifier_ = (seeded(part, random) for part in self.parts())
        with config_context(transform_output="default"):
            if self.holdouts is None:
                features = np.asarray(self.features_.fit_transform(pairs.to_frame(), y))
            else:
                self.features_.fit(pairs.to_frame(), y)
                rounds = list(self._rounds(pairs, y, random))
                masked = (with_mask(pairs.take(rows).to_frame(), mask) for rows, mask in rounds)
                features = np.vstack([self.features_.transform(X) for X in masked])
                y = np.concatenate([y[rows] for rows, _ in rounds])
            self.n_features_out_ = features.shape[1]
            self.classifier_.fit(features, y)

    def _rounds(
        self, pairs: Pairs, y: Array, random: np.random.RandomState
    ) -> Iterator[tuple[Array, Mask]]:
        """Yield the rows to repeat, and the mask to repeat them under."""
        holdouts = [self.holdouts] if isinstance(self.holdouts, str) else self.holdouts or []
        check_count("The number of holdouts", len(holdouts))
        n_folds = getattr(self.features_, "n_folds", HashMask.n_folds)
        for holdout in holdouts:
            yield np.arange(len(pairs)), HashMask(holdout, n_folds, random.randint(2**31 - 1))

    def _chunk_size(self) -> int:
        return max(256, _CHUNK_CELLS // self.n_features_out_)

    def _features(self, pairs: Pairs) -> Array:
        with config_context(transform_output="default"):
            return np.asarray(self.features_.transform(pairs.to_frame()))

    def _score(self, pairs: Pairs) -> Array:
        return positive_scores(self.classifier_, self._features(pairs))
