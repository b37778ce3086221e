"""VADLP's convolutional autoencoders."""

from torch import Tensor, nn
from torch.nn.functional import mse_loss

from sklnc.nets._layers import ConvDecoder, ConvEncoder, divergence, sample


class ConvAutoencoderModule(nn.Module):
    """Reconstructs a 2 x N pair, divided by `scale`, under mean squared error."""

    _n_heads = 1

    def __init__(
        self,
        n_features: int,
        n_components: int,
        channels: tuple[int, int],
        pooling: tuple[int, int],
        scale: float,
    ) -> None:
        super().__init__()
        self.n_components, self.scale = n_components, scale
        self.encoder = ConvEncoder(n_features, self._n_heads * n_components, channels, pooling)
        self.decoder = ConvDecoder(self.encoder, n_features, n_components, channels, pooling)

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
    """The same with heads for the mean and the log deviation, under the evidence lower bound."""

    _n_heads = 2

    def forward(self, X: Tensor) -> tuple[Tensor, ...]:
        """Reconstruct a batch from a sampled code; also return the code's distribution."""
        mean, log_deviation = self.encoder(self._scaled(X)).chunk(2, dim=1)
        return self.decoder(sample(mean, log_deviation)), mean, log_deviation

    def loss(self, output: Tensor, X: Tensor, y: Tensor) -> Tensor:
        """Return the negative bound for each input value, with a decoder variance of 1/2."""
        reconstruction, mean, log_deviation = output
        return super().loss(reconstruction, X, y) + divergence(mean, log_deviation) / X.shape[1]
