"""The base of the published models that are presets of `PairClassifier`."""

from collections.abc import Iterator
from typing import Any

from sklnc._base import parts_of
from sklnc._utils import Array
from sklnc.estimators._pair import PairClassifier
from sklnc.graph import Pairs
from sklnc.transformers.base import CrossFitTransformer


class PublishedModel(PairClassifier):
    """A preset with dense features. It refuses data too large for any before it fits the first."""

    def _fit(self, pairs: Pairs, linked: Array) -> None:
        for transformer in _transformers_in(self.parts()[0]):
            transformer._check_size(transformer._graph(pairs, linked))
        super()._fit(pairs, linked)


def _transformers_in(features: Any) -> Iterator[CrossFitTransformer]:
    if isinstance(features, CrossFitTransformer):
        yield features
    else:
        for part in parts_of(features):
            yield from _transformers_in(part)
