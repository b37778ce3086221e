"""LightGCN on a graph of several relations, trained to restore hidden links."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout

from sklnc._utils import Array

_HIDDEN_SIZE = 16


class LightGCN(nn.Module):
    """Linear message passing over typed edges, then the product of two nodes' vectors.

    The nodes are numbered through: lncRNAs, diseases, then any others. The graph is part of the
    module, so a batch is only the lncRNAs whose rows of the link matrix are to be scored.

    `intercept` is added to each product. The arrays of the `graph` become the attributes below, and
    the other arguments are those of `LightGCNClassifier`.

    Attributes
    ----------
    links : Tensor of shape (2, n_links)
        Each link's lncRNA and disease. The links are the relations 0 and 1.
    edges : Tensor of shape (3, n_edges)
        Each other edge's receiver, sender and relation.
    edge_weights : Tensor of shape (n_edges,)
        What each of those weighs.
    attributes : Tensor of shape (n_nodes, n_attributes)
        The nodes' own numbers.
    pair_weights : Tensor of shape (n_lncrnas, n_diseases)
        What each cell of the link matrix weighs in the loss.
    """

    links: Tensor
    edges: Tensor
    edge_weights: Tensor
    attributes: Tensor
    pair_weights: Tensor

    def __init__(
        self,
        *,
        n_components: int,
        n_layers: int,
        dropout: float,
        hidden_links: float,
        hidden_nodes: float,
        intercept: float,
        **graph: Array,
    ) -> None:
        super().__init__()
        for name, array in graph.items():
            self.register_buffer(name, torch.as_tensor(array))
        self.dropout, self.intercept = dropout, intercept
        self.hidden_links, self.hidden_nodes = hidden_links, hidden_nodes
        n_nodes, n_attributes = self.attributes.shape
        self.n_lncrnas, n_diseases = self.pair_weights.shape
        self.n_linkable = self.n_lncrnas + n_diseases
        self.n_relations = int(graph["edges"][2].max(initial=1)) + 1
        self.identities = nn.Parameter(0.1 * torch.randn(n_nodes, n_components))
        self.projection = nn.Parameter(torch.zeros(n_attributes, n_components))
        self.relation_weights = nn.Parameter(torch.full((n_layers, self.n_relations, 1), 0.3))
        self.layer_weights = nn.Parameter(torch.ones(2, n_layers + 1))
        self.popularity = nn.Sequential(
            nn.Linear(n_attributes + self.n_relations + 2, _HIDDEN_SIZE),
            nn.GELU(),
            nn.Linear(_HIDDEN_SIZE, n_components),
        )

    def vectors(self, links: Tensor) -> tuple[Tensor, Tensor]:
        """Return the vectors of the lncRNAs and of the diseases, given only these `links`."""
        degrees = torch.bincount(links.ravel(), minlength=len(self.attributes)).float()[:, None]
        adjacency = self._adjacency(links, degrees[:, 0])

        def spread(values: Tensor, by_relation: Tensor) -> Tensor:
            return torch.sparse.mm(adjacency, (values[:, None] * by_relation).flatten(0, 1))

        # A node without links is known by its neighbours and attributes alone, as a new one is.
        is_known = degrees.sign()
        is_known[self.n_linkable :] = 1
        own = dropout(is_known, self.dropout, self.training) * self.identities
        states = [own + self.attributes @ self.projection]
        for weights in self.relation_weights:
            states.append(spread(states[-1], weights))
        around = spread(degrees.log1p(), torch.eye(self.n_relations, device=links.device))
        facts = torch.hstack([self.attributes, is_known, degrees.log1p(), around.log1p()])
        mixed = torch.tensordot(self.layer_weights, torch.stack(states), 1) + self.popularity(facts)
        return mixed[0, : self.n_lncrnas], mixed[1, self.n_lncrnas : self.n_linkable]

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Hide some links and nodes. Return the logits, the labels and the weights of the rows.

        A link that carries messages weighs nothing, or the network would learn to read it off.
        """
        new = torch.rand(self.n_linkable, device=rows.device) < self.hidden_nodes
        shown = torch.rand(self.links.shape[1], device=rows.device) >= self.hidden_links
        shown &= ~new[self.links].any(dim=0)
        lncrnas, diseases = self.vectors(self.links[:, shown])
        # A node that lost its last link by chance would teach that having none predicts one.
        fair = new.index_fill(0, self.links[:, shown].ravel(), True)
        counts = fair[rows, None] & fair[self.n_lncrnas :] & ~self._matrix(rows, shown)
        logits = lncrnas[rows] @ diseases.T + self.intercept
        return logits, self._matrix(rows, ~shown).float(), counts * self.pair_weights[rows]

    def loss(self, output: tuple[Tensor, Tensor, Tensor], X: Tensor, y: Tensor) -> Tensor:
        """Return the weighted mean of the cross-entropy."""
        total = binary_cross_entropy_with_logits(*output, reduction="sum")
        return total / output[2].sum().clamp(min=1)

    def _adjacency(self, links: Tensor, degrees: Tensor) -> Tensor:
        """Lay out all relations in one matrix, with a column for each sender and relation."""
        receivers, senders = links.ravel(), links.flip(0).ravel()
        both_ways = torch.stack([receivers, senders, (senders < self.n_lncrnas).long()])
        edges = torch.hstack([both_ways, self.edges])
        return torch.sparse_coo_tensor(
            torch.stack([edges[0], edges[1] * self.n_relations + edges[2]]),
            torch.cat([(degrees[receivers] * degrees[senders]).rsqrt(), self.edge_weights]),
            (len(degrees), len(degrees) * self.n_relations),
            check_invariants=False,
        )

    def _matrix(self, rows: Tensor, chosen: Tensor) -> Tensor:
        """Mark the `chosen` links in these rows of the link matrix."""
        places = rows.new_full([self.n_lncrnas], len(rows))  # a spare row takes all the others
        places[rows] = torch.arange(len(rows), device=rows.device)
        matrix = chosen.new_zeros(len(rows) + 1, self.pair_weights.shape[1])
        matrix[places[self.links[0]], self.links[1] - self.n_lncrnas] = chosen
        return matrix[:-1]
