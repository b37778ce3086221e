"""The features and classifiers that the rivals on pair vectors are made of."""

from typing import Any

import numpy as np
from sklearn.pipeline import FeatureUnion, Pipeline

from sklnc._training import Autoencoder, on_device
from sklnc._utils import Array, Seed, Side
from sklnc.estimators._pair import PublishedModel
from sklnc.graph import Graph, SideInfo
from sklnc.transformers import (
    FunctionalSimilarity,
    GaussianProfileSimilarity,
    SemanticSimilarity,
    SuppliedSimilarity,
)
from sklnc.transformers.base import Similarity


class Rival(PublishedModel):
    """A published model as a preset of `PairClassifier`, with one negative for each link."""

    holdouts = None

    def __init__(
        self,
        *,
        side_info: SideInfo | None = None,
        features: Any = None,
        classifier: Any = None,
        negatives: float | None = 1.0,
        random_state: Seed = None,
    ) -> None:
        self.side_info = side_info
        self.features = features
        self.classifier = classifier
        self.negatives = negatives
        self.random_state = random_state


class NeuralRival(Rival):
    """A rival that trains a network."""

    def __init__(
        self,
        *,
        side_info: SideInfo | None = None,
        features: Any = None,
        classifier: Any = None,
        negatives: float | None = 1.0,
        device: str = "auto",
        random_state: Seed = None,
    ) -> None:
        super().__init__(
            side_info=side_info,
            features=features,
            classifier=classifier,
            negatives=negatives,
            random_state=random_state,
        )
        self.device = device

    def parts(self) -> tuple[Any, Any]:
        """Return the unfitted features and classifier, with their networks on `device`."""
        features, classifier = (on_device(part, self.device) for part in super().parts())
        return features, classifier


class GapFilledSimilarity(Similarity):
    """The semantic or functional similarity, and the Gaussian kernel where that is 0.

    Only gaps between nodes with links are filled. The kernel takes a node without any for a twin
    of the least studied nodes, and its fillings would drown what the hierarchy says of it.
    """

    _reads_tables = ("disease_similarity",)

    def __init__(self, side: Side = "disease", side_info: SideInfo | None = None) -> None:
        super().__init__(side_info=side_info)
        self.side = side

    def _compute(self, graph: Graph, side: Side) -> Array:
        if side == "disease":
            first = SuppliedSimilarity(SemanticSimilarity()).compute(graph, side)
        else:
            first = FunctionalSimilarity().compute(graph, side)
        linked = graph.degrees(side) > 0
        gaps = (first == 0) & linked & linked[:, None]
        return np.where(gaps, GaussianProfileSimilarity().compute(graph, side), first)


def encoded_similarities(
    encoder: Any, side_info: SideInfo | None, *, functional: bool = False
) -> Pipeline:
    """Describe a pair by the code of its lncRNA's and its disease's row of similarities."""
    lncrna = (
        GapFilledSimilarity("lncrna", side_info)
        if functional
        else GaussianProfileSimilarity(side_info=side_info)
    )
    rows = FeatureUnion(
        [("lncrna", lncrna), ("disease", GapFilledSimilarity("disease", side_info))]
    )
    return Pipeline([("similarities", rows), ("encoder", encoder)])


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
