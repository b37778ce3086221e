"""CNNLDA."""

from typing import Any

from sklnc._utils import Array
from sklnc.estimators.baselines._parts import Rival, RivalNet
from sklnc.transformers import NodeAttributeEmbedder


class _TwoBranches(RivalNet):
    def _fit(self, X: Array, y: Array) -> None:
        sizes = {"n_features": X.shape[1], "channels": (8, 16), "pooling": (16, 4)}
        self.module_, self.history_ = self._train("DualCNN", X, y, **sizes)


class CNNLDAClassifier(Rival):
    """Two convolutional branches on a pair's attributes, in the style of CNNLDA.

    One branch first applies attention to the features and to the two rows, and the score is the
    mean of both. The paper's sizes could not be confirmed, so it has those of VADLP's encoders.

    Parameters
    ----------
    side_info, classifier, negatives, random_state
        See `VGHBClassifier`. The features are cross-fitted here.

    References
    ----------
    Xuan et al., Frontiers in Genetics 10:416, 2019.
    """

    in_the_style_of = True

    def _default_parts(self) -> dict[str, Any]:
        return {
            "features": NodeAttributeEmbedder(side_info=self.side_info),
            "classifier": _TwoBranches(max_epochs=20, patience=4, learning_rate=0.005),
        }
