"""SIMCLDA."""

import numpy as np

from sklnc._docs import fill_doc
from sklnc._utils import SIDES, Array, Seed, check_count, check_number
from sklnc.estimators.base import EmbeddingEstimator
from sklnc.estimators.baselines._kernels import (
    SIMILARITY_TABLES,
    sequence_similarity,
    side_similarity,
)
from sklnc.graph import Graph, Pairs, SideInfo
from sklnc.graph.linalg import dense
from sklnc.transformers import GaussianProfileSimilarity
from sklnc.transformers.base import check_dense


@fill_doc
class SIMCLDAClassifier(EmbeddingEstimator):
    """SIMCLDA: inductive matrix completion on the leading eigenvectors of two similarities.

    It minimises ``|Z|_* + 1/2 sum (P Z Q' - A)^2`` over the links alone, by accelerated proximal
    gradient. The empty row of an lncRNA is first filled with the mean row of those whose sequence
    similarity to it reaches the global mean, or of all if there are none.

    Parameters
    ----------
    lncrna_energy : float, default=0.8
        The share of the sum of singular values that `P` keeps.
    disease_energy : float, default=0.6
        The share that `Q` keeps.
    max_iter : int, default=1000
        The most steps.
    side_info : SideInfo, optional
        The similarities, sequences and hierarchy are read.
    {unused_seed}

    Attributes
    ----------
    embeddings_ : dict of DataFrame
        The vectors of the "lncrna" and the "disease" nodes, by name. They are ``P Z`` and ``Q``.
    {scores_}
    {classes_}

    See Also
    --------
    NRLMFClassifier : Learns free vectors, which the similarities only pull together.

    References
    ----------
    Lu et al., Bioinformatics 34(19):3357-3364, 2018.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> model = SIMCLDAClassifier(max_iter=20).fit(X, y)
    >>> model.predict_proba([("a new lncRNA", X["disease"][0])]).shape
    (1, 2)
    """

    _reads_tables = (*SIMILARITY_TABLES, "lncrna_sequences")

    def __init__(
        self,
        *,
        lncrna_energy: float = 0.8,
        disease_energy: float = 0.6,
        max_iter: int = 1000,
        side_info: SideInfo | None = None,
        random_state: Seed = None,
    ) -> None:
        self.lncrna_energy = lncrna_energy
        self.disease_energy = disease_energy
        self.max_iter = max_iter
        self.side_info = side_info
        self.random_state = random_state

    def _embed(self, graph: Graph, pairs: Pairs, linked: Array) -> tuple[Array, Array]:
        check_dense(graph, *SIDES)
        kernel = GaussianProfileSimilarity().compute(graph, "lncrna")
        P = _leading(kernel, check_number("lncrna_energy", self.lncrna_energy, 0, 1))
        diseases = side_similarity(graph, "disease")
        Q = _leading(diseases, check_number("disease_energy", self.disease_energy, 0, 1))
        links, linked = dense(graph.links), graph.degrees("lncrna") > 0
        similarity = sequence_similarity(graph)
        alike = (similarity[~linked] >= similarity.mean()) & linked
        alike[~alike.any(axis=1)] = linked
        links[~linked] = alike @ links / alike.sum(axis=1, keepdims=True)
        observed = links > 0

        # P and Q are orthonormal, so a step of 1 is always safe.
        Z = ahead = np.zeros((P.shape[1], Q.shape[1]), dtype=np.float32)
        for step in range(check_count("max_iter", self.max_iter)):
            gradient = P.T @ (observed * (P @ ahead @ Q.T - links)) @ Q
            u, s, vt = np.linalg.svd(ahead - gradient, full_matrices=False)
            previous, Z = Z, (u * np.maximum(s - 1, 0)) @ vt
            ahead = Z + step / (step + 3) * (Z - previous)
            if np.linalg.norm(Z - previous) <= 1e-5 * np.linalg.norm(Z):
                break
        return P @ Z, Q


def _leading(similarity: Array, energy: float) -> Array:
    u, s, _ = np.linalg.svd(similarity.astype(np.float64), hermitian=True)
    return u[:, : 1 + np.searchsorted(np.cumsum(s), energy * s.sum())].astype(np.float32)
