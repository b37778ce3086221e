"""LDA-VGHB's nonlinear features."""

from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from sklnc._training import NetMixin
from sklnc._utils import SIDES, Array, Seed, Side, check_count
from sklnc.graph import Graph, SideInfo
from sklnc.graph.linalg import dense
from sklnc.transformers._fused import FusedSimilarity
from sklnc.transformers.base import NodeEmbedder, NodeRows, Similarity


class VGAEFeatures(NetMixin, NodeEmbedder):
    """The latent means of two variational graph autoencoders, one for each side.

    Each one encodes the nodes' link profiles over the graph of their similarity.
    `fit_transform` cross-fits. The weights are fitted once, since a refit would rotate the axes;
    the profiles and the similarity are rebuilt from each masked matrix and passed through them.

    Parameters
    ----------
    n_components : int, default=32
        Columns for each side.
    lncrna_similarity, disease_similarity : similarity builder, optional
        By default `FusedSimilarity`.
    hidden_size : int, default=100
        The width of the first graph convolution.
    max_epochs : int, default=50
        The authors ran 250.
    learning_rate : float, default=0.005
        Adam's; the authors used 0.001.
    device : str, default="auto"
        "cpu", "cuda", or "auto" for a GPU if there is one.
    random_state : int, RandomState or None, default=None
        Seeds the weights and the sampling in training.
    side_info, holdout, n_folds, mask_seed
        See `sklnc.transformers.base.CrossFitTransformer`.

    Attributes
    ----------
    embeddings_ : dict of DataFrame
        The latent means by name, under "lncrna" and "disease".
    history_ : dict of DataFrame
        The loss in each epoch, for "lncrna" and for "disease".
    """

    def __init__(
        self,
        n_components: int = 32,
        *,
        lncrna_similarity: Similarity | None = None,
        disease_similarity: Similarity | None = None,
        hidden_size: int = 100,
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
        self.hidden_size = hidden_size
        self.max_epochs = max_epochs
        self.learning_rate = learning_rate
        self.device = device
        self.random_state = random_state

    def _default_parts(self) -> dict[str, Any]:
        return {f"{side}_similarity": FusedSimilarity(side=side) for side in SIDES}

    def _learn(self, graph: Graph) -> None:
        random = check_random_state(self.random_state)
        n_components = check_count("n_components", self.n_components)
        self.weights_, self.history_ = {}, {}
        for side in SIDES:
            similarity = self._part(f"{side}_similarity").compute(graph, side)
            adjacency, _ = _normalise(similarity, len(similarity))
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
            )
            hidden, heads = (
                layer.weight.detach().numpy() for layer in (module.hidden, module.heads)
            )
            self.weights_[side] = hidden.T.copy(), heads[:n_components].T.copy()

    def _featurizer(self, graph: Graph) -> NodeRows:
        return NodeRows(*(self._encode(graph, side) for side in SIDES))

    def _encode(self, graph: Graph, side: Side) -> Array:
        """Run the encoder's mean, in which a new node hears the fitted ones but is not heard."""
        first, second = self.weights_[side]
        n_fitted = graph.nodes(side).n_fitted
        similarity = self._part(f"{side}_similarity").compute(graph, side)
        adjacency, own_weight = _normalise(similarity, n_fitted)
        profiles = graph.profiles(side)[:n_fitted, : len(first)]
        messages = np.maximum(adjacency @ (profiles @ first), 0) @ second
        return adjacency @ messages[:n_fitted] + own_weight[:, None] * messages

    def _feature_names(self) -> list[str]:
        return [f"{side}_vgae{i}" for side in SIDES for i in range(self.weights_[side][1].shape[1])]


def _normalise(similarity: Array, n_fitted: int) -> tuple[Array, Array]:
    """Return ``D^-1/2 (S + I) D^-1/2`` for the fitted columns, and the new nodes' own loops."""
    loops = np.where(np.arange(len(similarity)) < n_fitted, 0, similarity.diagonal() + 1)
    adjacency = similarity[:, :n_fitted] + np.eye(len(similarity), n_fitted, dtype=np.float32)
    scale = (adjacency.sum(axis=1) + loops) ** -0.5
    return scale[:, None] * adjacency * scale[:n_fitted], loops * scale**2
