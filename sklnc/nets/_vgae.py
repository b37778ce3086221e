"""LDA-VGHB's variational graph autoencoder."""

from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from sklnc.nets._layers import divergence, sample


class VGAE(nn.Module):
    """Two graph convolutions to a latent vector a node, whose products rebuild the similarity.

    The input is the whole graph as one batch: `adjacency` is the normalised graph, and
    `smoothed` its product with the node features, which no weight changes.
    """

    def __init__(self, n_features: int, hidden_size: int, n_components: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(n_features, hidden_size, bias=False)
        self.heads = nn.Linear(hidden_size, 2 * n_components, bias=False)

    def forward(self, adjacency: Tensor, smoothed: Tensor) -> tuple[Tensor, ...]:
        """Return the mean and the log deviation of each node."""
        return (adjacency @ self.heads(self.hidden(smoothed).relu())).chunk(2, dim=1)

    def loss(self, output: tuple[Tensor, Tensor], X: dict[str, Tensor], y: Tensor) -> Tensor:
        """Return the cross-entropy against the similarity `y`, plus the KL divergence."""
        latent = sample(*output)
        return binary_cross_entropy_with_logits(latent @ latent.T, y) + divergence(*output) / len(y)
