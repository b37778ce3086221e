"""The base of the binary classifiers that take features, not pairs."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from sklnc._base import all_or_nothing
from sklnc._training import NetMixin
from sklnc._utils import Array, content_order
from sklnc.estimators._weights import check_weights, rows_by_weight
from sklnc.graph.linalg import dense


class FeatureClassifier(ClassifierMixin, BaseEstimator, ABC):
    """Validates before any engine sees the data. A subclass implements `_fit` and `_score`."""

    @all_or_nothing
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from finite features and two classes. The order of the rows does not matter.

        Sparse features are made dense. A model whose loss takes no `sample_weight` is given each
        row in proportion to its weight.
        """
        X, y = validate_data(self, X, y, dtype=np.float32, accept_sparse="csr")
        check_classification_targets(y)
        X, weights = dense(X), None
        if sample_weight is not None:
            weights = check_weights(sample_weight, len(y))
            # Lightest first, which is then the order of equal rows.
            kept = np.argsort(weights)[(weights == 0).sum() :]
            X, y, weights = X[kept], y[kept], weights[kept]
        self.classes_, y = np.unique(y, return_inverse=True)
        if len(self.classes_) == 1:
            raise ValueError("y has one class; links and unknown pairs are both needed.")
        if len(self.classes_) > 2:
            raise ValueError("Only binary classification is supported; y has more classes.")
        order = content_order(X, y)
        X, y = X[order], y[order].astype(np.float32)
        if weights is None:
            self._fit(X, y)
        else:
            self._fit_weighted(X, y, weights[order])
        return self

    def predict_proba(self, X: Any) -> Array:
        """Return a score from 0 to 1 for each class."""
        scores = np.asarray(self._score(self._checked(X)), dtype=float)
        return np.column_stack([1 - scores, scores])

    def predict(self, X: Any) -> Array:
        """Return the class with the higher score."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _checked(self, X: Any) -> Array:
        check_is_fitted(self)
        return dense(validate_data(self, X, dtype=np.float32, accept_sparse="csr", reset=False))

    @abstractmethod
    def _fit(self, X: Array, y: Array) -> None:
        """Learn from float32 features and 0/1 labels."""

    def _fit_weighted(self, X: Array, y: Array, weights: Array) -> None:
        rows = rows_by_weight(weights, y)
        self._fit(X[rows], y[rows])

    @abstractmethod
    def _score(self, X: Array) -> Array:
        """Score the second class."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.multi_class = False
        return tags


class NetClassifier(NetMixin, FeatureClassifier):
    """A classifier whose `_fit` trains a `module_` that returns one logit a row."""

    module_: Any

    def _score(self, X: Array) -> Array:
        return expit(self._apply(self.module_, "forward", X).astype(float))
