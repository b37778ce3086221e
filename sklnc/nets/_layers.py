"""Layers that several networks share."""

import math

import torch
from torch import Tensor, nn
from torch.nn.functional import max_pool2d

# Noise of deviation 1 drowns an untrained mean, and the decoder then learns to ignore the code.
_FIRST_LOG_DEVIATION = -2.0


class PooledConv(nn.Conv2d):
    """A 2 x 1 convolution of a pair's two rows, then max-pooling along them."""

    def __init__(self, channels: int, pooling: int) -> None:
        super().__init__(1, channels, (2, 1))
        self.pooling = pooling
        # Half the channels start out firing only where both rows are set. Few random ones do.
        with torch.no_grad():
            both = self.weight[: channels // 2].uniform_(0.5, 1).flatten(1)
            assert self.bias is not None
            self.bias[: channels // 2] = -both.amax(dim=1)

    def forward(self, input: Tensor) -> Tensor:
        """Find the maxima without a gradient, and take the gradient at those columns alone."""
        with torch.no_grad():
            wide = super().forward(input)
            pooled, columns = max_pool2d(
                wide, (1, self.pooling), ceil_mode=True, return_indices=True
            )
        if not torch.is_grad_enabled():
            return pooled
        columns = columns.permute(0, 2, 3, 1)  # as they lie in memory: the channels come last
        top, bottom = (
            row.gather(1, columns.flatten(1)).view_as(columns) for row in input[:, 0].unbind(1)
        )
        upper, lower = self.weight.flatten(1).T.contiguous()
        return (top * upper + bottom * lower + self.bias).permute(0, 3, 1, 2)


class Upsampling(nn.ConvTranspose2d):
    """A transposed convolution of one row whose patches do not overlap: one matrix product."""

    def __init__(self, in_channels: int, out_channels: int, height: int, width: int) -> None:
        super().__init__(in_channels, out_channels, (height, width), stride=(1, width))

    def forward(self, input: Tensor, output_size: list[int] | None = None) -> Tensor:
        """Spread each column into a patch."""
        patches = torch.einsum("biw,iohk->bhwko", input.squeeze(2), self.weight)
        assert self.bias is not None
        return (patches.flatten(2, 3) + self.bias).permute(0, 3, 1, 2)


class ConvEncoder(nn.Module):
    """Two rounds of zero-padded convolution, ReLU and max-pooling, then one linear layer.

    The input is a flat 2 x N pair. The first kernel spans both rows, so that it can see whether
    the lncRNA and the disease touch the same node.
    """

    def __init__(
        self, n_features: int, n_outputs: int, channels: tuple[int, int], pooling: tuple[int, int]
    ) -> None:
        super().__init__()
        self.width = math.ceil(math.ceil(n_features / 2 / pooling[0]) / pooling[1])
        # Pooling before the ReLU gives the same values, and leaves it far fewer to work on.
        self.convolutions = nn.Sequential(
            PooledConv(channels[0], pooling[0]),
            nn.ReLU(),
            nn.Conv2d(channels[0], channels[1], (1, 3), padding=(0, 1)),
            nn.MaxPool2d((1, pooling[1]), ceil_mode=True),
            nn.ReLU(),
        ).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.linear = nn.Linear(channels[1] * self.width, n_outputs)

    def forward(self, X: Tensor) -> Tensor:
        """Encode a batch of pairs."""
        return self.linear(self.convolutions(X.reshape(len(X), 1, 2, -1)).flatten(1))


class ConvDecoder(nn.Module):
    """A linear layer and three transposed convolutions, from a code back to a flat pair.

    A convolution treats all columns alike, though each is another node. So a linear shortcut from
    the code to each column is added, which starts out as `column_means`.
    """

    def __init__(
        self,
        encoder: ConvEncoder,
        column_means: Tensor,
        n_inputs: int,
        channels: tuple[int, int],
        pooling: tuple[int, int],
        final_relu: bool,
    ) -> None:
        super().__init__()
        self.shortcut = nn.Linear(n_inputs, len(column_means))
        nn.init.zeros_(self.shortcut.weight)
        self.shortcut.bias = nn.Parameter(column_means)
        self.activation = nn.ReLU() if final_relu else nn.Identity()
        self.layers = nn.Sequential(
            nn.Linear(n_inputs, channels[1] * encoder.width),
            nn.ReLU(),
            nn.Unflatten(1, (channels[1], 1, encoder.width)),
            nn.ConvTranspose2d(channels[1], channels[1], (1, 3), padding=(0, 1)),
            nn.ReLU(),
            Upsampling(channels[1], channels[0], 1, pooling[1]),
            nn.ReLU(),
            Upsampling(channels[0], 1, 2, pooling[0]),
        )

    def forward(self, code: Tensor) -> Tensor:
        """Decode a batch of codes."""
        convolved = self.layers(code)[..., : self.shortcut.out_features // 2].flatten(1)
        return self.activation(convolved + self.shortcut(code))


def mean_and_log_deviation(heads: Tensor) -> tuple[Tensor, Tensor]:
    """Read a variational encoder's output as a diagonal normal, which is narrow at first."""
    mean, log_deviation = heads.chunk(2, dim=1)
    return mean, log_deviation + _FIRST_LOG_DEVIATION


def sample(mean: Tensor, log_deviation: Tensor) -> Tensor:
    """Draw from a diagonal normal, keeping the gradient."""
    return mean + torch.randn_like(mean) * log_deviation.exp()


def divergences(mean: Tensor, log_deviation: Tensor) -> Tensor:
    """Return each dimension's KL divergence from a standard normal, averaged over the rows."""
    return (0.5 * (mean**2 + (2 * log_deviation).exp() - 1) - log_deviation).mean(dim=0)
