"""VADLP's convolutional autoencoders."""

import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from sklnc._utils import Array
from sklnc.nets._layers import ConvDecoder, ConvEncoder, divergences, mean_and_log_deviation, sample

# Keeps the bound finite for rows that can be rebuilt exactly.
_MIN_VARIANCE = 1e-12
# The divergence that each dimension has for free, or it is emptied before the decoder can use it.
_FREE_NATS = 1.0


class ConvAutoencoderModule(nn.Module):
    """Reconstructs a 2 x N pair, divided by `scale`, under mean squared error.

    The reconstruction starts at `column_means`. The other arguments are `ConvAutoencoder`'s.
    """

    _n_heads = 1

    def __init__(
        self,
        column_means: Array,
        n_components: int,
        channels: tuple[int, int],
        pooling: tuple[int, int],
        final_relu: bool,
        scale: float,
    ) -> None:
        super().__init__()
        self.n_components, self.scale = n_components, scale
        means = torch.tensor(column_means / scale, dtype=torch.float32)
        self.encoder = ConvEncoder(len(means), self._n_heads * n_components, channels, pooling)
        self.decoder = ConvDecoder(self.encoder, means, n_components, channels, pooling, final_relu)

    def _scaled(self, X: Tensor) -> Tensor:
        return X if self.scale == 1 else X / self.scale

    def encode(self, X: Tensor) -> Tensor:
        """Return the code: for a variational encoder, the mean."""
        return self.encoder(self._scaled(X))[:, : self.n_components]

    def forward(self, X: Tensor) -> Tensor | tuple[Tensor, ...]:
        """Reconstruct a batch."""
        return self.decoder(self.encode(X))

    def loss(self, output: Tensor, X: Tensor, y: Tensor) -> Tensor:
        """Return the mean squared error."""
        return mse_loss(output, self._scaled(X))


class VariationalAutoencoderModule(ConvAutoencoderModule):
    """Reconstructs a 2 x N pair from a sampled code, under the evidence lower bound."""

    _n_heads = 2

    def forward(self, X: Tensor) -> tuple[Tensor, ...]:
        """Reconstruct a batch from a sampled code; also return the code's distribution."""
        mean, log_deviation = mean_and_log_deviation(self.encoder(self._scaled(X)))
        return self.decoder(sample(mean, log_deviation)), mean, log_deviation

    def loss(self, output: Tensor, X: Tensor, y: Tensor) -> Tensor:
        """Return the negative bound for each input value, less a constant.

        The decoder's variance is the one that fits best, its mean squared error. Under a fixed
        one, larger than the data's own, no code would be worth its divergence.
        """
        reconstruction, mean, log_deviation = output
        variance = super().loss(reconstruction, X, y) + _MIN_VARIANCE
        divergence = divergences(mean, log_deviation).clamp(min=_FREE_NATS).sum()
        return variance.log() / 2 + divergence / X.shape[1]
