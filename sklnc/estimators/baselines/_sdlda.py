"""SDLDA."""

from typing import Any

import numpy as np

from sklnc._docs import fill_doc
from sklnc._utils import SIDES, Array, Seed, check_count
from sklnc.estimators._features import NetClassifier
from sklnc.estimators.baselines._parts import NeuralRival
from sklnc.graph import Graph
from sklnc.graph.linalg import dense
from sklnc.transformers import SVDFeatures
from sklnc.transformers.base import NodeRows, check_dense, check_feature_bytes


class _ProfilesAndSVD(SVDFeatures):
    """Each node's links and then its SVD vector, as two halves of equal width."""

    def _check_size(self, graph: Graph, n_pairs: int = 0) -> None:
        check_dense(graph, *SIDES)  # each node's links are padded to the longer side
        rank = check_count("n_components", self.n_components)
        check_feature_bytes(n_pairs, 2 * (max(graph.links.shape) + rank))

    def _featurizer(self, graph: Graph) -> NodeRows:
        svd, width = super()._featurizer(graph), max(self.graph_.links.shape)

        def half(profiles: Array, vectors: Array) -> Array:
            gap = max(width - profiles.shape[1], 0)
            return np.hstack([np.pad(profiles[:, :width], ((0, 0), (0, gap))), vectors])

        links = dense(graph.links)
        return NodeRows(half(links, svd.lncrnas), half(links.T, svd.diseases))

    def _feature_names(self) -> list[str]:
        return [f"x{i}" for i in range(2 * (max(self.graph_.links.shape) + self.n_components))]


class _Towers(NetClassifier):
    """The last `n_components` columns of each half of a row are its SVD vector."""

    def __init__(
        self,
        n_components: int = 0,
        *,
        max_epochs: int = 200,
        patience: int | None = 5,
        learning_rate: float = 0.001,
        weight_decay: float = 0.001,
        batch_size: int = 32,
        device: str = "auto",
        random_state: Seed = None,
    ) -> None:
        self.n_components = n_components
        self.max_epochs = max_epochs
        self.patience = patience
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.batch_size = batch_size
        self.device = device
        self.random_state = random_state

    def _fit(self, X: Array, y: Array) -> None:
        sizes = {"n_links": X.shape[1] // 2 - self.n_components, "n_components": self.n_components}
        self.module_, self.history_ = self._train("TwoTowers", X, y, **sizes)


@fill_doc
class SDLDAClassifier(NeuralRival):
    """SDLDA: two small networks on the link profiles, joined to a rank-64 SVD and multiplied.

    The released code takes the SVD of all labels, and trains for 200 epochs; this stops early.

    Parameters
    ----------
    side_info : SideInfo, optional
        Only its names are used.
    {rival_parts}
    {negatives}
    {device}
    {seed_of_parts}

    Attributes
    ----------
    {fitted_parts}
    {classes_}

    See Also
    --------
    sklnc.transformers.SVDFeatures : The linear half of its features.
    VGHBClassifier : Also joins an SVD to a network.

    References
    ----------
    Zeng et al., Methods 179:73-80, 2020.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> model = SDLDAClassifier(random_state=0)
    >>> model = model.set_params(features__n_components=4, classifier__max_epochs=1)
    >>> model.fit(X, y).embeddings_["lncrna"].shape
    (12, 4)
    """

    def parts(self) -> tuple[Any, Any]:
        """Return the unfitted features and classifier, which is told the rank of the SVD."""
        features, classifier = super().parts()
        if isinstance(features, _ProfilesAndSVD) and isinstance(classifier, _Towers):
            classifier.set_params(n_components=features.n_components)
        return features, classifier

    def _default_parts(self) -> dict[str, Any]:
        return {"features": _ProfilesAndSVD(64, side_info=self.side_info), "classifier": _Towers()}
