"""LightGCN, the graph neural network among the rivals."""

from math import ceil

import numpy as np
from scipy import sparse
from scipy.linalg import block_diag
from scipy.special import expit

from sklnc._docs import fill_doc
from sklnc._training import NetMixin
from sklnc._utils import SIDES, Array, Seed, Side, check_count, check_number
from sklnc.estimators.base import EmbeddingEstimator, WeightedEstimator
from sklnc.estimators.baselines._kernels import (
    SIMILARITY_TABLES,
    has_sequence_similarity,
    nearest,
    sequence_similarity,
    side_similarity,
)
from sklnc.graph import Graph, Pairs, SideInfo
from sklnc.graph.linalg import reciprocal, scale
from sklnc.transformers.base import check_dense

# One step scores about this many pairs, in whole rows of the link matrix.
_PAIRS_PER_STEP = 2**20
# A pair that `fit` was not given is probably no link, but may be a held-out one.
_UNLISTED_WEIGHT = 0.1


@fill_doc
class LightGCNClassifier(NetMixin, WeightedEstimator, EmbeddingEstimator):
    """A graph neural network: LightGCN on the graph of lncRNAs, diseases and miRNAs.

    Each node has a learnt vector, which linear layers spread along the edges. A pair's log-odds
    are the product of its nodes' mixed vectors. It departs from the paper, which has only links
    and no new nodes, in four ways:

    - Similar nodes, ancestors, subtypes and miRNAs are further kinds of edge. Each kind has a
      learnt weight in each layer, and each layer in the mix.
    - Each step hides some links and some whole nodes, and learns to restore them. So no link is
      learnt while it carries messages, and a new node is scored as those were.
    - A small network adds what a node's degree, its neighbours' degrees and its features say.
    - The loss is the cross-entropy of all pairs, not a sampled ranking loss. A pair of two
      training nodes that is not in `X` counts as a tenth of an unknown pair.

    Parameters
    ----------
    n_components : int, default=32
        The length of a node's vector.
    n_layers : int, default=2
        The rounds of message passing.
    n_neighbors : int, default=10
        How many of its most similar nodes a node hears.
    dropout : float, default=0.3
        The share of the nodes whose own vector a step leaves out.
    hidden_links : float, default=0.3
        The share of the links that a step hides.
    hidden_nodes : float, default=0.1
        The share of the nodes that a step hides.
    max_iter : int, default=200
        The number of steps, rounded up to whole passes over the lncRNAs.
    learning_rate : float, default=0.01
        Adam's at the start; it falls along a cosine.
    weight_decay : float, default=2e-5
        The L2 penalty on all weights.
    {device}
    side_info : SideInfo, optional
        The similarities, sequences, hierarchy, miRNA tables and the nodes' features are read.
    random_state : int, RandomState or None, default=None
        Seeds the weights and what is hidden.

    Attributes
    ----------
    embeddings_ : dict of DataFrame
        The vectors of the "lncrna" and the "disease" nodes, by name.
    intercept_ : float
        What the log-odds add to the product of two vectors.
    history_ : DataFrame
        The ``train_loss`` of each pass.
    {scores_}
    {classes_}

    See Also
    --------
    NRLMFClassifier : Learns such vectors without message passing.

    References
    ----------
    He et al., SIGIR 2020, arXiv:2002.02126.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> data = make_dataset(30, 20, 100, random_state=0)
    >>> model = LightGCNClassifier(max_iter=2, side_info=data.side_info, random_state=0)
    >>> model.fit(*data.pairs()).embeddings_["disease"].shape
    (20, 32)
    """

    in_the_style_of = True
    _reads_tables = (
        *SIMILARITY_TABLES,
        "lncrna_sequences",
        "lncrna_mirna",
        "mirna_disease",
        "lncrna_features",
        "disease_features",
    )

    def __init__(
        self,
        *,
        n_components: int = 32,
        n_layers: int = 2,
        n_neighbors: int = 10,
        dropout: float = 0.3,
        hidden_links: float = 0.3,
        hidden_nodes: float = 0.1,
        max_iter: int = 200,
        learning_rate: float = 0.01,
        weight_decay: float = 2e-5,
        device: str = "auto",
        side_info: SideInfo | None = None,
        random_state: Seed = None,
    ) -> None:
        self.n_components = n_components
        self.n_layers = n_layers
        self.n_neighbors = n_neighbors
        self.dropout = dropout
        self.hidden_links = hidden_links
        self.hidden_nodes = hidden_nodes
        self.max_iter = max_iter
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.device = device
        self.side_info = side_info
        self.random_state = random_state

    def _embed(self, graph: Graph, pairs: Pairs, linked: Array) -> tuple[Array, Array]:
        check_dense(graph, "disease")
        if has_sequence_similarity(graph):
            check_dense(graph, "lncrna")
        rows = np.flatnonzero(graph.lncrnas.observed)
        batch_size = ceil(_PAIRS_PER_STEP / len(graph.diseases))
        hidden_links = check_number("hidden_links", self.hidden_links, 0, 1, above=True)
        unlisted = _UNLISTED_WEIGHT * np.outer(graph.lncrnas.observed, graph.diseases.observed)
        weights = graph.weigh(pairs, unlisted)
        self.intercept_ = float(
            np.log(hidden_links * graph.links.multiply(weights).sum() / weights.sum())
        )
        edges, edge_weights = _side_edges(graph, check_count("n_neighbors", self.n_neighbors))
        module, self.history_ = self._train(
            "LightGCN",
            rows,
            max_epochs=ceil(check_count("max_iter", self.max_iter) / ceil(len(rows) / batch_size)),
            batch_size=batch_size,
            anneal=True,
            n_components=check_count("n_components", self.n_components),
            n_layers=check_count("n_layers", self.n_layers),
            dropout=check_number("dropout", self.dropout, 0, 1),
            hidden_links=hidden_links,
            hidden_nodes=check_number("hidden_nodes", self.hidden_nodes, 0, 1),
            intercept=self.intercept_,
            links=np.add(graph.links.nonzero(), [[0], [len(graph.lncrnas)]], dtype=np.int64),
            edges=edges,
            edge_weights=edge_weights,
            attributes=_attributes(graph),
            pair_weights=weights,
        )
        lncrnas, diseases = module.requires_grad_(False).vectors(module.links)
        return lncrnas.numpy(), diseases.numpy()

    def _squash(self, scores: Array) -> Array:
        return expit(scores + self.intercept_)


def _side_edges(graph: Graph, n_neighbors: int) -> tuple[Array, Array]:
    """List the receiver, sender and relation of each edge that is no link, and its weight."""
    relations: list[tuple[Side, str, Array]] = [
        ("disease", "disease", nearest(side_similarity(graph, "disease"), n_neighbors)),
        ("disease", "disease", graph.ancestors()),
        ("disease", "disease", graph.ancestors().T),
        *((side, "mirna", graph.mirna_profiles(side)) for side in SIDES),
    ]
    # Never the functional similarity, which would pass on the links that a step hides.
    if has_sequence_similarity(graph):
        relations.append(("lncrna", "lncrna", nearest(sequence_similarity(graph), n_neighbors)))
    first = {"lncrna": 0, "disease": len(graph.lncrnas), "mirna": sum(graph.links.shape)}
    edges, weights = [np.empty((3, 0), dtype=np.int64)], [np.empty(0)]
    for receiver, sender, table in relations:
        if (matrix := sparse.csr_array(table)).nnz:
            cells = scale(matrix, rows=reciprocal(np.sqrt(matrix.sum(axis=1)))).tocoo()
            ends = cells.row + first[receiver], cells.col + first[sender]
            edges.append(np.array([*ends, np.full(cells.nnz, 1 + len(edges))]))
            weights.append(cells.data)
    return np.hstack(edges), np.hstack(weights, dtype=np.float32)


def _attributes(graph: Graph) -> Array:
    """Describe each node in columns of its own kind: a 1, then any standardised features."""
    blocks = []
    for side in SIDES:
        columns = [np.ones((len(graph.nodes(side)), 1))]
        if graph.side_info.has(f"{side}_features"):
            features = np.ma.masked_invalid(graph.aligned(f"{side}_features"))
            # Scaled so that a row is about 1 long, however many features there are.
            spread = features.std(axis=0) * np.sqrt(features.shape[1])
            columns.append(((features - features.mean(axis=0)) / spread).filled(0))
        blocks.append(np.hstack(columns))
    return block_diag(*blocks, np.ones((len(graph.side_info.mirnas), 1))).astype(np.float32)
