"""VADLP's autoencoders, as transformers of 2 x N pairs."""

from typing import Any

import numpy as np

from sklnc._docs import fill_doc
from sklnc._training import Autoencoder, layer_sizes
from sklnc._utils import Array, Seed


@fill_doc
class ConvAutoencoder(Autoencoder):
    """The code of a convolutional autoencoder on 2 x N pairs.

    It takes the 2N columns of `RandomWalkTopology` or `NodeAttributeEmbedder`, and folds them
    back into two rows. An odd number of columns is padded with one of zeros.

    Parameters
    ----------
    {autoencoder}
    {epochs}
    {device}

    Attributes
    ----------
    {fitted_net}

    See Also
    --------
    VariationalAutoencoder : The same with a distribution for its code.
    sklnc.estimators.VADLPClassifier : Uses both.

    Examples
    --------
    >>> X = np.random.default_rng(0).random((20, 64))
    >>> encoder = ConvAutoencoder(4, max_epochs=1, random_state=0).fit(X)
    >>> encoder.transform(X).shape
    (20, 4)
    """

    _module = "ConvAutoencoderModule"

    def __init__(
        self,
        n_components: int = 32,
        *,
        channels: tuple[int, int] = (8, 16),
        pooling: tuple[int, int] = (16, 4),
        final_relu: bool = False,
        max_epochs: int = 10,
        patience: int | None = 2,
        learning_rate: float = 0.01,
        batch_size: int = 128,
        device: str = "auto",
        random_state: Seed = None,
    ) -> None:
        self.n_components = n_components
        self.channels = channels
        self.pooling = pooling
        self.final_relu = final_relu
        self.max_epochs = max_epochs
        self.patience = patience
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.device = device
        self.random_state = random_state

    def _prepare(self, X: Array) -> Array:
        return np.pad(X, ((0, 0), (0, 1))) if X.shape[1] % 2 else X

    def _arguments(self, X: Array) -> dict[str, Any]:
        return {
            "column_means": X.mean(axis=0, dtype=float),
            "n_components": self._n_features_out,
            "final_relu": bool(self.final_relu),
            "scale": float(max(X.max(), -X.min())) or 1.0,
            **layer_sizes(channels=self.channels, pooling=self.pooling),
        }


@fill_doc
class VariationalAutoencoder(ConvAutoencoder):
    """The latent mean of a convolutional variational autoencoder on 2 x N pairs.

    Training samples the latent vector and maximises the evidence lower bound. `transform` does
    not sample.

    Parameters
    ----------
    {autoencoder}
    {epochs}
    {device}

    Attributes
    ----------
    {fitted_net}

    See Also
    --------
    ConvAutoencoder : The same with a plain code.
    sklnc.estimators.VADLPClassifier : Uses both.

    Examples
    --------
    >>> X = np.random.default_rng(0).random((20, 64))
    >>> encoder = VariationalAutoencoder(4, max_epochs=1, random_state=0).fit(X)
    >>> encoder.transform(X).shape
    (20, 4)
    """

    _module = "VariationalAutoencoderModule"
