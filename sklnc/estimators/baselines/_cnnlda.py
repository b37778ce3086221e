"""CNNLDA."""

from typing import Any

from sklnc._docs import fill_doc
from sklnc._training import layer_sizes
from sklnc._utils import Array, Seed
from sklnc.estimators._features import NetClassifier
from sklnc.estimators.baselines._parts import NeuralRival
from sklnc.transformers import NodeAttributeEmbedder


class _TwoBranches(NetClassifier):
    def __init__(
        self,
        *,
        channels: tuple[int, int] = (8, 16),
        pooling: tuple[int, int] = (16, 4),
        max_epochs: int = 20,
        patience: int | None = 4,
        learning_rate: float = 0.005,
        weight_decay: float = 0.0,
        batch_size: int = 64,
        device: str = "auto",
        random_state: Seed = None,
    ) -> None:
        self.channels = channels
        self.pooling = pooling
        self.max_epochs = max_epochs
        self.patience = patience
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.batch_size = batch_size
        self.device = device
        self.random_state = random_state

    def _fit(self, X: Array, y: Array) -> None:
        sizes = layer_sizes(channels=self.channels, pooling=self.pooling)
        self.module_, self.history_ = self._train("DualCNN", X, y, n_features=X.shape[1], **sizes)


@fill_doc
class CNNLDAClassifier(NeuralRival):
    """Two convolutional branches on a pair's attributes, in the style of CNNLDA.

    One branch first applies attention to the features and to the two rows, and the score is the
    mean of both. The paper's sizes could not be confirmed, so it has those of VADLP's encoders.

    Parameters
    ----------
    side_info : SideInfo, optional
        The miRNA tables are read, and the disease similarity or else the hierarchy.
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
    sklnc.transformers.NodeAttributeEmbedder : Its features.
    VADLPClassifier : Adds walks and autoencoders.

    References
    ----------
    Xuan et al., Frontiers in Genetics 10:416, 2019.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> model = CNNLDAClassifier(random_state=0)
    >>> model = model.set_params(classifier__max_epochs=1)
    >>> model.fit(X, y).predict_proba(X).shape
    (96, 2)
    """

    in_the_style_of = True

    def _default_parts(self) -> dict[str, Any]:
        return {
            "features": NodeAttributeEmbedder(side_info=self.side_info),
            "classifier": _TwoBranches(),
        }
