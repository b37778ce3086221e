"""The networks of the published rivals."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from sklnc.nets._layers import ConvEncoder


class DenseAutoencoder(nn.Module):
    """LDASR's and LDNFSGB's autoencoder: one ReLU layer, a sigmoid output, cross-entropy."""

    def __init__(self, n_features: int, n_components: int) -> None:
        super().__init__()
        self.encoder = nn.Linear(n_features, n_components)
        self.decoder = nn.Linear(n_components, n_features)

    def encode(self, X: Tensor) -> Tensor:
        """Return the code."""
        return self.encoder(X).relu()

    def forward(self, X: Tensor) -> Tensor:
        """Return the logits of the reconstruction."""
        return self.decoder(self.encode(X))

    def loss(self, output: Tensor, X: Tensor, y: Tensor) -> Tensor:
        """Return the cross-entropy against the input."""
        return (softplus(output) - X * output).mean()


class TwoTowers(nn.Module):
    """SDLDA: a tower for each node's links, joined to its SVD vector, then multiplied.

    A row has one half for each node: `n_links` columns of links, then its SVD vector.
    """

    def __init__(self, n_links: int, n_components: int) -> None:
        super().__init__()
        self.n_links = n_links
        self.towers = nn.ModuleList(
            nn.Sequential(
                nn.Linear(n_links, 48), nn.ReLU(), nn.Dropout(0.05), nn.Linear(48, 32), nn.ReLU()
            )
            for _ in range(2)
        )
        self.output = nn.Linear(32 + n_components, 1)

    def forward(self, X: Tensor) -> Tensor:
        """Return one logit a row."""
        lncrna, disease = (
            torch.cat([tower(half[:, : self.n_links]), half[:, self.n_links :]], dim=1)
            for tower, half in zip(self.towers, X.chunk(2, dim=1), strict=True)
        )
        return self.output(lncrna * disease).squeeze(1)

    def loss(self, output: Tensor, X: Tensor, y: Tensor) -> Tensor:
        """Return the cross-entropy."""
        return binary_cross_entropy_with_logits(output, y)


class DualCNN(nn.Module):
    """CNNLDA: two convolutional branches on a flat 2 x N pair, the second behind attention."""

    def __init__(
        self, n_features: int, channels: tuple[int, int], pooling: tuple[int, int]
    ) -> None:
        super().__init__()
        self.feature_attention = nn.Parameter(torch.zeros(2, n_features // 2))
        self.relation_attention = nn.Sequential(
            nn.Linear(n_features // 2, 8), nn.Tanh(), nn.Linear(8, 1)
        )
        self.branches = nn.ModuleList(
            ConvEncoder(n_features, 1, channels, pooling) for _ in range(2)
        )

    def forward(self, X: Tensor) -> Tensor:
        """Return the branches' logits in training, and the logit of their mean score after."""
        pair = X.unflatten(1, (2, -1))
        weights = (
            4 * self.feature_attention.sigmoid() * self.relation_attention(pair).softmax(dim=1)
        )
        plain, attended = self.branches[0](X), self.branches[1]((pair * weights).flatten(1))
        logits = torch.cat([plain, attended], dim=1)
        return logits if self.training else logits.double().sigmoid().mean(dim=1).logit(1e-15)

    def loss(self, output: Tensor, X: Tensor, y: Tensor) -> Tensor:
        """Return the mean cross-entropy of the branches."""
        output = output.reshape(len(y), -1).float()
        return binary_cross_entropy_with_logits(output, y[:, None].expand_as(output))
