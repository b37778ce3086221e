"""VADLP's walks with restart."""

import numpy as np
from scipy.linalg import inv

from sklnc._docs import fill_doc
from sklnc._utils import Array, check_number
from sklnc.graph import Graph, SideInfo
from sklnc.graph.linalg import reciprocal
from sklnc.transformers._three_layers import ThreeLayerTransformer
from sklnc.transformers.base import NodeRows, Similarity


@fill_doc
class RandomWalkTopology(ThreeLayerTransformer):
    """Where walks from a pair's two nodes settle, in the graph of lncRNAs, diseases and miRNAs.

    A pair is the 2 x N stack of its two steady states, flattened. `fit_transform` cross-fits,
    and rebuilds the similarities and all walks from each masked matrix. N may be at most 5,000.
    miRNAs get the functional similarity of their diseases.

    Parameters
    ----------
    restart_probability : float, default=0.8
        The chance at each step that a walk returns to its start.
    normalize : bool, default=True
        Zero each walk's entry for its own start, and scale the rest to a maximum of 1. That
        entry holds nearly all of a walk's norm, so with it an autoencoder learns little but
        which node it is. False gives the steady states as they are.
    {layer_similarities}
    {side_info}
    {masks}

    Attributes
    ----------
    {fitted_transformer}

    See Also
    --------
    NodeAttributeEmbedder : The edges that the walks follow.
    ConvAutoencoder : Compresses these rows.

    Notes
    -----
    The iteration ``p <- (1 - b) T' p + b e`` converges to a row of ``b (D - (1 - b) W)^-1 D``,
    where ``T = D^-1 W`` is the row-normalised graph, so one inverse solves all walks at once.

    Examples
    --------
    Each of the two walks spreads over the five nodes:

    >>> X = [("LNC-A", "rot"), ("LNC-B", "rot"), ("LNC-B", "wilt"), ("LNC-C", "wilt")]
    >>> walks = RandomWalkTopology(normalize=False).fit(X, [1, 1, 1, 1])
    >>> walks.transform([("LNC-A", "wilt")]).reshape(2, 5).sum(axis=1).round(3).tolist()
    [1.0, 1.0]
    """

    _order = ("lncrna", "disease", "mirna")
    _prefix = "walk"

    def __init__(
        self,
        restart_probability: float = 0.8,
        *,
        normalize: bool = True,
        lncrna_similarity: Similarity | None = None,
        disease_similarity: Similarity | None = None,
        side_info: SideInfo | None = None,
        holdout: str = "mixed",
        n_folds: int = 5,
        mask_seed: int = 0,
    ) -> None:
        super().__init__(side_info=side_info, holdout=holdout, n_folds=n_folds, mask_seed=mask_seed)
        self.restart_probability = restart_probability
        self.normalize = normalize
        self.lncrna_similarity = lncrna_similarity
        self.disease_similarity = disease_similarity

    def _featurizer(self, graph: Graph) -> NodeRows:
        restart = check_number("restart_probability", self.restart_probability, 0, 1, above=True)
        lncrnas, diseases = self._edges(graph)
        n_lncrnas, n_diseases = graph.lncrnas.n_fitted, graph.diseases.n_fitted
        n_ends = n_lncrnas + n_diseases
        ends = np.vstack([lncrnas[:n_lncrnas], diseases[:n_diseases]])
        weights = np.vstack([ends, np.hstack([ends[:, n_ends:].T, self._mirna_similarity(graph)])])
        strengths = weights.sum(axis=1)
        system = (restart - 1) * weights
        system[np.diag_indices_from(system)] += strengths
        walks = inv(system, overwrite_a=True, check_finite=False) * (restart * strengths)

        def from_new(edges: Array) -> Array:
            # A new node has a loop of weight 1 and edges to fitted nodes, but none back.
            return (1 - restart) * edges @ walks / (edges.sum(axis=1, keepdims=True) + restart)

        new = from_new(lncrnas[n_lncrnas:]), from_new(diseases[n_diseases:])
        if self.normalize:
            np.fill_diagonal(walks, 0)
        tables = (
            np.vstack([walks[:n_lncrnas], new[0]]),
            np.vstack([walks[n_lncrnas:n_ends], new[1]]),
        )
        if self.normalize:
            for table in tables:
                table *= reciprocal(table.max(axis=1, keepdims=True))
        return NodeRows(*tables)
