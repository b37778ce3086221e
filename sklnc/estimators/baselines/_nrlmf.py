"""Neighbourhood-regularised logistic matrix factorisation."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import laplacian
from scipy.special import expit
from sklearn.utils import check_random_state

from sklnc._docs import fill_doc
from sklnc._utils import SIDES, Array, Seed, check_count, check_number
from sklnc.estimators.base import EmbeddingEstimator, WeightedEstimator
from sklnc.estimators.baselines._kernels import (
    SIMILARITY_TABLES,
    fill_unlinked,
    nearest,
    side_similarity,
)
from sklnc.graph import Graph, Pairs, SideInfo
from sklnc.graph.linalg import row_of_cells
from sklnc.transformers.base import check_dense


@fill_doc
class NRLMFClassifier(WeightedEstimator, EmbeddingEstimator):
    """NRLMF: logistic matrix factorisation that keeps similar nodes close.

    A node without links takes the similarity-weighted mean vector of its nearest linked nodes.
    The defaults are those of the authors' PyDTI runner.

    Parameters
    ----------
    n_components : int, default=50
        The length of a node's vector (``r``).
    positive_importance : float, default=5.0
        How many unknown pairs a link outweighs (``c``).
    l2_penalty : float, default=0.125
        The penalty on all vectors (``lambda``).
    lncrna_smoothing : float, default=0.25
        The pull between neighbouring lncRNAs (``alpha``).
    disease_smoothing : float, default=0.125
        The pull between neighbouring diseases (``beta``).
    n_neighbors : int, default=5
        The neighbours of a node.
    learning_rate : float, default=0.5
        AdaGrad's.
    max_iter : int, default=100
        The number of alternating steps.
    side_info : SideInfo, optional
        The similarities are read, or else the hierarchy.
    random_state : int, RandomState or None, default=None
        Seeds the starting vectors.

    Attributes
    ----------
    {embeddings_}
    {scores_}
    {classes_}

    See Also
    --------
    LightGCNClassifier : Passes such vectors along the edges.
    MFLDAClassifier : Factorises the miRNA tables too.

    References
    ----------
    Liu et al., PLoS Computational Biology, doi:10.1371/journal.pcbi.1004760.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> model = NRLMFClassifier(n_components=3, max_iter=5, random_state=0).fit(X, y)
    >>> model.embeddings_["lncrna"].shape
    (12, 3)
    """

    _reads_tables = SIMILARITY_TABLES

    def __init__(
        self,
        *,
        n_components: int = 50,
        positive_importance: float = 5.0,
        l2_penalty: float = 0.125,
        lncrna_smoothing: float = 0.25,
        disease_smoothing: float = 0.125,
        n_neighbors: int = 5,
        learning_rate: float = 0.5,
        max_iter: int = 100,
        side_info: SideInfo | None = None,
        random_state: Seed = None,
    ) -> None:
        self.n_components = n_components
        self.positive_importance = positive_importance
        self.l2_penalty = l2_penalty
        self.lncrna_smoothing = lncrna_smoothing
        self.disease_smoothing = disease_smoothing
        self.n_neighbors = n_neighbors
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.side_info = side_info
        self.random_state = random_state

    def _embed(self, graph: Graph, pairs: Pairs, linked: Array) -> tuple[Array, Array]:
        check_dense(graph, *SIDES)
        random = check_random_state(self.random_state)
        rank = check_count("n_components", self.n_components)
        n_neighbors = check_count("n_neighbors", self.n_neighbors)
        importance = check_number("positive_importance", self.positive_importance, above=True)
        rate = check_number("learning_rate", self.learning_rate, above=True)
        similarities = [side_similarity(graph, side) for side in SIDES]
        penalties = [
            self._penalty(nearest(similarity, n_neighbors), f"{side}_smoothing")
            for side, similarity in zip(SIDES, similarities, strict=True)
        ]
        vectors = [
            random.normal(0, rank**-0.5, (len(s), rank)).astype(np.float32) for s in similarities
        ]
        squares = [np.full_like(v, 1e-20) for v in vectors]
        links = row_of_cells(graph.links) * graph.links.shape[1] + graph.links.indices
        errors = np.empty(graph.links.shape, dtype=np.float32)
        weights = None if pairs.weights is None else graph.weigh(pairs, 1)
        for _ in range(check_count("max_iter", self.max_iter)):
            for own in (0, 1):
                # Twice the sigmoid, through tanh and in place: NumPy vectorises that best.
                np.tanh(np.matmul(vectors[0] / 2, vectors[1].T, out=errors), out=errors)
                errors += 1
                errors.ravel()[links] = importance * (errors.ravel()[links] - 2)
                if weights is not None:
                    errors *= weights
                gradient = (errors.T if own else errors) @ vectors[1 - own] / 2
                gradient += penalties[own] @ vectors[own]
                squares[own] += gradient**2
                vectors[own] -= rate * gradient / np.sqrt(squares[own])
        lncrnas, diseases = (
            fill_unlinked(v, similarity, graph.degrees(side) > 0, n_neighbors)
            for v, similarity, side in zip(vectors, similarities, SIDES, strict=True)
        )
        return lncrnas, diseases

    def _penalty(self, neighbours: Array, smoothing: str) -> sparse.csr_array:
        graph = sparse.csr_array(neighbours)
        smooth = check_number(smoothing, getattr(self, smoothing)) * laplacian(
            (graph + graph.T) / 2
        )
        ridge = check_number("l2_penalty", self.l2_penalty) * sparse.eye_array(len(neighbours))
        return sparse.csr_array(smooth + ridge, dtype=np.float32)

    def _squash(self, scores: Array) -> Array:
        return expit(scores)
