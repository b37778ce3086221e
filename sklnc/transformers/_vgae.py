"""LDA-VGHB's nonlinear features."""

from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from sklnc._docs import fill_doc
from sklnc._training import NetMixin
from sklnc._utils import SIDES, Array, Seed, Side, check_count, check_number
from sklnc.graph import Graph, SideInfo
from sklnc.graph.linalg import dense
from sklnc.transformers._fused import FusedSimilarity
from sklnc.transformers.base import NodeEmbedder, NodeRows, Similarity, check_dense


@fill_doc
class VGAEFeatures(NetMixin, NodeEmbedder):
    """The latent means of two variational graph autoencoders, one for each side.

    Each one encodes the nodes' link profiles over the graph of their similarity.
    `fit_transform` cross-fits. The weights are fitted once, since a refit would rotate the axes;
    the profiles and the similarity are rebuilt from each masked matrix and passed through them.

    Parameters
    ----------
    n_components : int, default=32
        Columns for each side.
    lncrna_similarity : similarity builder, optional
        The graph of the lncRNAs. By default `FusedSimilarity`.
    disease_similarity : similarity builder, optional
        The graph of the diseases. By default `FusedSimilarity`.
    n_neighbors : int or None, default=10
        A node hears this many of the most similar nodes that have links, and any that tie with the
        last. None hears them all, as in the paper, which averages most differences away.
    hidden_size : int, default=100
        The width of the first graph convolution.
    kl_weight : float, default=0.02
        The weight of the KL divergence. At 1, the plain evidence lower bound, a small graph has too
        few similarities to pay for its vectors.
    max_epochs : int, default=50
        The authors ran 250.
    learning_rate : float, default=0.005
        Adam's; the authors used 0.001.
    {device}
    random_state : int, RandomState or None, default=None
        Seeds the weights and the sampling in training.
    {side_info}
    {masks}

    Attributes
    ----------
    embeddings_ : dict of DataFrame
        The latent means by name, under "lncrna" and "disease".
    history_ : dict of DataFrame
        The loss in each epoch, for "lncrna" and for "disease".
    intercept_ : dict of float
        For each side, ``sigmoid(Z Z' + intercept)`` is the similarity that its vectors rebuild.
    {fitted_transformer}

    See Also
    --------
    SVDFeatures : Linear vectors of the same nodes.
    sklnc.estimators.VGHBClassifier : Uses both.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> vgae = VGAEFeatures(4, max_epochs=2, random_state=0).fit(X, y)
    >>> vgae.embeddings_["disease"].shape
    (8, 4)
    """

    def __init__(
        self,
        n_components: int = 32,
        *,
        lncrna_similarity: Similarity | None = None,
        disease_similarity: Similarity | None = None,
        n_neighbors: int | None = 10,
        hidden_size: int = 100,
        kl_weight: float = 0.02,
        max_epochs: int = 50,
        learning_rate: float = 0.005,
        device: str = "auto",
        random_state: Seed = None,
        side_info: SideInfo | None = None,
        holdout: str = "mixed",
        n_folds: int = 5,
        mask_seed: int = 0,
    ) -> None:
        super().__init__(side_info=side_info, holdout=holdout, n_folds=n_folds, mask_seed=mask_seed)
        self.n_components = n_components
        self.lncrna_similarity = lncrna_similarity
        self.disease_similarity = disease_similarity
        self.n_neighbors = n_neighbors
        self.hidden_size = hidden_size
        self.kl_weight = kl_weight
        self.max_epochs = max_epochs
        self.learning_rate = learning_rate
        self.device = device
        self.random_state = random_state

    def _default_parts(self) -> dict[str, Any]:
        return {f"{side}_similarity": FusedSimilarity(side=side) for side in SIDES}

    def _check_size(self, graph: Graph, n_pairs: int = 0) -> None:
        check_dense(graph, *SIDES)

    def _learn(self, graph: Graph) -> None:
        random = check_random_state(self.random_state)
        n_components = check_count("n_components", self.n_components)
        self.weights_, self.intercept_, self.history_ = {}, {}, {}
        for side in SIDES:
            similarity = self._part(f"{side}_similarity").compute(graph, side)
            adjacency = self._adjacency(similarity, graph.degrees(side) > 0)
            smoothed = dense(adjacency @ graph.profiles(side))
            module, self.history_[side] = self._train(
                "VGAE",
                {"adjacency": adjacency, "smoothed": smoothed},
                similarity,
                batch_size=len(similarity),
                shuffle=False,
                random_state=random,
                n_features=smoothed.shape[1],
                hidden_size=check_count("hidden_size", self.hidden_size),
                n_components=n_components,
                mean_similarity=float(similarity.mean()),
                kl_weight=check_number("kl_weight", self.kl_weight),
            )
            hidden, heads = (
                layer.weight.detach().numpy() for layer in (module.hidden, module.heads)
            )
            self.weights_[side] = hidden.T.copy(), heads[:n_components].T.copy()
            self.intercept_[side] = module.intercept.item()

    def _featurizer(self, graph: Graph) -> NodeRows:
        return NodeRows(*(self._encode(graph, side) for side in SIDES))

    def _encode(self, graph: Graph, side: Side) -> Array:
        """Run the encoder's mean."""
        first, second = self.weights_[side]
        similarity = self._part(f"{side}_similarity").compute(graph, side)
        adjacency = self._adjacency(similarity, graph.degrees(side) > 0)
        profiles = graph.profiles(side)[:, : len(first)]
        return adjacency @ (np.maximum(adjacency @ (profiles @ first), 0) @ second)

    def _adjacency(self, similarity: Array, linked: Array) -> Array:
        """Return ``D^-1/2 (S + I) D^-1/2``, where `S` keeps each node's neighbours.

        A node without links is nobody's neighbour, so a masked node is treated as a new one is.
        """
        edges = similarity * linked
        np.fill_diagonal(edges, 0)
        if self.n_neighbors is not None:
            last = -min(check_count("n_neighbors", self.n_neighbors), len(edges))
            edges *= edges >= np.partition(edges, last, axis=1)[:, [last]]
        np.fill_diagonal(edges, similarity.diagonal() + 1)
        scale = edges.sum(axis=1) ** -0.5
        return scale[:, None] * edges * scale

    def _feature_names(self) -> list[str]:
        return [f"{side}_vgae{i}" for side in SIDES for i in range(self.weights_[side][1].shape[1])]
