"""LDA-VGHB's variational graph autoencoder."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from sklnc.nets._layers import divergences, mean_and_log_deviation, sample


class VGAE(nn.Module):
    """Two graph convolutions to a latent vector a node, whose products rebuild the similarity.

    The input is the whole graph as one batch: `adjacency` is the normalised graph, and
    `smoothed` its product with the node features, which no weight changes.

    The products of a set of vectors cannot be negative on average, so their sigmoid alone cannot
    fit similarities that lie mostly below 1/2. The decoder adds an intercept, which starts where
    it predicts `mean_similarity`.
    """

    def __init__(
        self,
        n_features: int,
        hidden_size: int,
        n_components: int,
        mean_similarity: float,
        kl_weight: float,
    ) -> None:
        super().__init__()
        self.kl_weight = kl_weight
        self.hidden = nn.Linear(n_features, hidden_size, bias=False)
        self.heads = nn.Linear(hidden_size, 2 * n_components, bias=False)
        self.intercept = nn.Parameter(torch.tensor(mean_similarity).logit(1e-6))

    def forward(self, adjacency: Tensor, smoothed: Tensor) -> tuple[Tensor, ...]:
        """Return the mean and the log deviation of each node."""
        return mean_and_log_deviation(adjacency @ self.heads(self.hidden(smoothed).relu()))

    def loss(self, output: tuple[Tensor, Tensor], X: dict[str, Tensor], y: Tensor) -> Tensor:
        """Return the cross-entropy against the similarity `y`, plus the weighted divergence."""
        latent = sample(*output)
        logits = latent @ latent.T + self.intercept
        divergence = divergences(*output).sum() / len(y)
        return binary_cross_entropy_with_logits(logits, y) + self.kl_weight * divergence
