"""SDLDA."""

from typing import Any

import numpy as np

from sklnc._utils import Array
from sklnc.estimators.baselines._parts import Rival, RivalNet
from sklnc.graph import Graph
from sklnc.graph.linalg import dense
from sklnc.transformers import SVDFeatures
from sklnc.transformers.base import NodeRows

_RANK = 64


class _ProfilesAndSVD(SVDFeatures):
    """Each node's links and then its SVD vector, as two halves of equal width."""

    def _featurizer(self, graph: Graph) -> NodeRows:
        svd, width = super()._featurizer(graph), max(self.graph_.links.shape)

        def half(profiles: Array, vectors: Array) -> Array:
            gap = max(width - profiles.shape[1], 0)
            return np.hstack([np.pad(profiles[:, :width], ((0, 0), (0, gap))), vectors])

        links = dense(graph.links)
        return NodeRows(half(links, svd.lncrnas), half(links.T, svd.diseases))

    def _feature_names(self) -> list[str]:
        return [f"x{i}" for i in range(2 * (max(self.graph_.links.shape) + self.n_components))]


class _Towers(RivalNet):
    def _fit(self, X: Array, y: Array) -> None:
        sizes = {"n_links": X.shape[1] // 2 - _RANK, "n_components": _RANK}
        self.module_, self.history_ = self._train("TwoTowers", X, y, **sizes)


class SDLDAClassifier(Rival):
    """SDLDA: two small networks on the link profiles, joined to a rank-64 SVD and multiplied.

    The released code takes the SVD of all labels, and trains for 200 epochs; this stops early.

    Parameters
    ----------
    side_info, classifier, negatives, random_state
        See `VGHBClassifier`. The features are cross-fitted here.

    References
    ----------
    Zeng et al., Methods 179:73-80, 2020.
    """

    def _default_parts(self) -> dict[str, Any]:
        return {
            "features": _ProfilesAndSVD(_RANK, side_info=self.side_info),
            "classifier": _Towers(max_epochs=200, weight_decay=0.001, batch_size=32),
        }
