"""The features and classifiers that the rivals on pair vectors are made of."""

from typing import Any

import numpy as np
from sklearn.pipeline import FeatureUnion

from sklnc._utils import Array, Seed, Side
from sklnc.estimators._features import NetClassifier
from sklnc.estimators._pair import PairClassifier
from sklnc.graph import Graph, SideInfo
from sklnc.transformers import (
    FunctionalSimilarity,
    GaussianProfileSimilarity,
)
from sklnc.transformers._autoencoders import Autoencoder
from sklnc.transformers._semantic import supplied_or_semantic
from sklnc.transformers.base import Similarity


class Rival(PairClassifier):
    """A published model as a preset of `PairClassifier`, with one negative for each link."""

    holdouts = None

    def __init__(
        self,
        *,
        side_info: SideInfo | None = None,
        classifier: Any = None,
        negatives: float | None = 1.0,
        random_state: Seed = None,
    ) -> None:
        self.side_info = side_info
        self.classifier = classifier
        self.negatives = negatives
        self.random_state = random_state


class GapFilledSimilarity(Similarity):
    """The semantic or functional similarity, and the Gaussian kernel where that is 0."""

    def __init__(self, side: Side = "disease", side_info: SideInfo | None = None) -> None:
        super().__init__(side_info=side_info)
        self.side = side

    def _compute(self, graph: Graph, side: Side) -> Array:
        builder = supplied_or_semantic() if side == "disease" else FunctionalSimilarity()
        first = builder.compute(graph, side)
        return np.where(first > 0, first, GaussianProfileSimilarity().compute(graph, side))


def similarity_rows(side_info: SideInfo | None, *, functional: bool = False) -> FeatureUnion:
    """Describe a pair by its lncRNA's and its disease's row of similarities."""
    lncrna = (
        GapFilledSimilarity("lncrna", side_info)
        if functional
        else GaussianProfileSimilarity(side_info=side_info)
    )
    return FeatureUnion(
        [("lncrna", lncrna), ("disease", GapFilledSimilarity("disease", side_info))]
    )


class DenseAutoencoder(Autoencoder):
    """The code of an autoencoder with one hidden layer, for features from 0 to 1."""

    _module = "DenseAutoencoder"

    def __init__(
        self,
        n_components: int = 128,
        *,
        max_epochs: int = 30,
        learning_rate: float = 0.001,
        batch_size: int = 128,
        device: str = "auto",
        random_state: Seed = None,
    ) -> None:
        self.n_components = n_components
        self.max_epochs = max_epochs
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.device = device
        self.random_state = random_state


class RivalNet(NetClassifier):
    """The settings of a rival's network. A subclass implements `_fit`."""

    def __init__(
        self,
        *,
        max_epochs: int = 100,
        patience: int | None = 5,
        learning_rate: float = 0.001,
        weight_decay: float = 0.0,
        batch_size: int = 64,
        device: str = "auto",
        random_state: Seed = None,
    ) -> None:
        self.max_epochs = max_epochs
        self.patience = patience
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.batch_size = batch_size
        self.device = device
        self.random_state = random_state
