"""VADLP's last step."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from sklnc._base import seeded
from sklnc._docs import fill_doc
from sklnc._utils import Array, Seed, check_count, check_number
from sklnc.estimators._features import NetClassifier


@fill_doc
class AttentionFusionClassifier(NetClassifier):
    """Attention over several views of a row, then one linear layer.

    Parameters
    ----------
    n_views : int, default=3
        `X` is this many blocks of equal width, side by side.
    encoders : sequence of (autoencoder, int), optional
        Each autoencoder is fitted on the block with that number, and its code is a view. The
        encoders then go on learning under the classifier's loss. By default each block is a view.
    attention : bool, default=True
        False gives all views the same weight.
    normalize : bool, default=True
        Batch-normalise the views.
    hidden_size : int, default=16
        The width of the attention's hidden layer.
    dropout : float, default=0.5
        Before the linear layer.
    {epochs}
    learning_rate : float, default=0.003
        Adam's.
    anneal : bool, default=True
        Let the learning rate fall along a cosine.
    weight_decay : float, default=1e-4
        The L2 penalty on all weights.
    batch_size : int, default=128
        Rows for each step.
    {device}
    random_state : int, RandomState or None, default=None
        Seeds the weights, the batches and the dropout.

    Attributes
    ----------
    {fitted_net}
    encoders_ : list of autoencoder
        The fitted `encoders`, with the weights that they ended on.
    {classes_}

    See Also
    --------
    VADLPClassifier : Ends in this classifier.
    sklnc.transformers.ConvAutoencoder : One of the `encoders` that it takes.

    Notes
    -----
    For the views ``F_i``, ``s_i = tanh(W F_i + b)`` and
    ``a = softmax_i(s_i . context)``. The linear layer reads all ``a_i F_i``.

    Examples
    --------
    >>> X, y = np.random.default_rng(0).normal(size=(20, 6)), [0, 1] * 10
    >>> model = AttentionFusionClassifier(3, max_epochs=2, random_state=0).fit(X, y)
    >>> weights = model.attention_weights(X)
    >>> weights.shape, np.allclose(weights.sum(axis=1), 1)
    ((20, 3), True)
    """

    def __init__(
        self,
        n_views: int = 3,
        *,
        encoders: Sequence[tuple[Any, int]] | None = None,
        attention: bool = True,
        normalize: bool = True,
        hidden_size: int = 16,
        dropout: float = 0.5,
        max_epochs: int = 30,
        patience: int | None = 5,
        learning_rate: float = 0.003,
        anneal: bool = True,
        weight_decay: float = 1e-4,
        batch_size: int = 128,
        device: str = "auto",
        random_state: Seed = None,
    ) -> None:
        self.n_views = n_views
        self.encoders = encoders
        self.attention = attention
        self.normalize = normalize
        self.hidden_size = hidden_size
        self.dropout = dropout
        self.max_epochs = max_epochs
        self.patience = patience
        self.learning_rate = learning_rate
        self.anneal = anneal
        self.weight_decay = weight_decay
        self.batch_size = batch_size
        self.device = device
        self.random_state = random_state

    def attention_weights(self, X: Any) -> Array:
        """Return the weight of each view in the prediction for each row. They sum to 1."""
        X = self._checked(X)
        return self._apply(self.module_, "attention_weights", X)

    def _fit(self, X: Array, y: Array) -> None:
        n_views = check_count("n_views", self.n_views)
        random = check_random_state(self.random_state)
        if X.shape[1] % n_views:
            raise ValueError(
                f"X has {X.shape[1]} feature(s), which do not make n_views={n_views} equal blocks."
            )
        blocks, encoders = np.hsplit(X, n_views), self.encoders or []
        widths = {encoder.n_components for encoder, _ in encoders} or {blocks[0].shape[1]}
        if len(widths) > 1 or any(block not in range(n_views) for _, block in encoders):
            raise ValueError(f"The encoders need equal n_components, and blocks below {n_views}.")
        self.encoders_ = [seeded(encoder, random).fit(blocks[block]) for encoder, block in encoders]
        self.module_, self.history_ = self._train(
            "AttentionFusion",
            X,
            y,
            random_state=random,
            n_blocks=n_views,
            width=int(widths.pop()),
            hidden_size=check_count("hidden_size", self.hidden_size),
            dropout=check_number("dropout", self.dropout, 0, 1),
            attention=bool(self.attention),
            normalize=bool(self.normalize),
            encoders=[
                (fitted.module_, block)
                for fitted, (_, block) in zip(self.encoders_, encoders, strict=True)
            ],
        )
