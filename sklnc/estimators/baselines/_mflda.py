"""MFLDA, and the data fusion that it shares with SelMFDF."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from sklearn.utils import check_random_state

from sklnc._docs import fill_doc
from sklnc._utils import SIDES, Array, Seed, check_count, check_number
from sklnc.estimators.base import EmbeddingEstimator
from sklnc.estimators.baselines._kernels import (
    SIMILARITY_TABLES,
    fill_unlinked,
    nearest,
    side_similarity,
)
from sklnc.graph import Graph, HashMask, Pairs, SideInfo
from sklnc.graph.linalg import dense
from sklnc.metrics import pooled_auc
from sklnc.transformers.base import check_dense

Relations = dict[tuple[str, str], Array]


@fill_doc
class MFLDAClassifier(EmbeddingEstimator):
    """Data fusion by weighted tri-factorisation, in the style of MFLDA.

    Each relation between lncRNAs, diseases and miRNAs is fitted as ``G_i S_ij G_j'`` with shared
    ``G >= 0``. The relations' weights are learnt on the simplex, and the Laplacians of the
    similarities constrain the factors. The paper's details could not be confirmed. A node
    without links takes the mean vector of its nearest linked nodes.

    Parameters
    ----------
    {data_fusion}

    Attributes
    ----------
    embeddings_ : dict of DataFrame
        The vectors of the "lncrna" and the "disease" nodes, by name. They are ``G S`` and ``G``.
    n_components_ : int
        The rank that was taken.
    {scores_}
    {classes_}

    See Also
    --------
    SelMFDFClassifier : Also factorises the similarities.

    References
    ----------
    Fu et al., Bioinformatics 34(9):1529-1537, 2018.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> model = MFLDAClassifier(n_components=3, max_iter=5, random_state=0).fit(X, y)
    >>> model.embeddings_["lncrna"].shape
    (12, 3)
    """

    in_the_style_of = True
    _reads_tables = (*SIMILARITY_TABLES, "lncrna_mirna", "mirna_disease")
    _factorises_similarities: ClassVar[bool] = False

    def __init__(
        self,
        *,
        n_components: int | Sequence[int] = (3, 10, 50),
        weight_penalty: float = 1e5,
        similarity_weight: float = 1.0,
        max_iter: int = 100,
        side_info: SideInfo | None = None,
        random_state: Seed = None,
    ) -> None:
        self.n_components = n_components
        self.weight_penalty = weight_penalty
        self.similarity_weight = similarity_weight
        self.max_iter = max_iter
        self.side_info = side_info
        self.random_state = random_state

    def _embed(self, graph: Graph, pairs: Pairs, linked: Array) -> tuple[Array, Array]:
        check_dense(graph, *SIDES)
        ranks = [check_count("n_components", rank) for rank in np.atleast_1d(self.n_components)]
        if len(ranks) > 1:
            _, rows, cols = graph.locate(pairs)
            _, masked = next(HashMask("pair").split(graph, rows, cols))
            candidates = dense(masked.links) == 0
            hidden = dense(graph.links)[candidates]

            def auc(rank: int) -> float:
                lncrnas, diseases = self._fuse(masked, rank)
                return pooled_auc(hidden, (lncrnas @ diseases.T)[candidates])

            if masked.links.nnz and hidden.any():
                ranks.sort(key=auc, reverse=True)
        self.n_components_ = ranks[0]
        return self._fuse(graph, ranks[0])

    def _fuse(self, graph: Graph, rank: int) -> tuple[Array, Array]:
        random = check_random_state(self.random_state)
        strength = check_number("similarity_weight", self.similarity_weight)
        links = dense(graph.links)
        between: Relations = {SIDES: links}
        for side in SIDES:
            if (mirnas := graph.mirna_profiles(side)).nnz:
                between[side, "mirna"] = dense(mirnas)
        similarities: dict[str, Array] = {side: side_similarity(graph, side) for side in SIDES}
        groups = [(between, 1.0)]
        neighbours: dict[str, Array] = {}
        if self._factorises_similarities:
            groups.append(({(side, side): s for side, s in similarities.items()}, strength))
        else:
            near = {side: nearest(s, 5) for side, s in similarities.items()}
            neighbours = {side: strength * (n + n.T) / 2 for side, n in near.items()}
        sizes = {
            kind: n for ends, r in between.items() for kind, n in zip(ends, r.shape, strict=True)
        }
        factors = {kind: random.uniform(0.01, 1, (n, min(rank, n))) for kind, n in sizes.items()}
        for _ in range(check_count("max_iter", self.max_iter)):
            factors = self._update(factors, groups, neighbours)

        core = np.linalg.pinv(factors["lncrna"]) @ links @ np.linalg.pinv(factors["disease"]).T
        lncrnas, diseases = (
            fill_unlinked(factors[s], similarities[s], graph.degrees(s) > 0) for s in SIDES
        )
        return lncrnas @ core, diseases

    def _update(
        self,
        factors: dict[str, Array],
        groups: list[tuple[Relations, float]],
        neighbours: dict[str, Array],
    ) -> dict[str, Array]:
        """Solve the cores and the weights, then take one multiplicative step on each factor."""
        penalty = check_number("weight_penalty", self.weight_penalty, above=True)
        grams = {kind: G.T @ G for kind, G in factors.items()}
        inverses = {kind: np.linalg.pinv(gram, hermitian=True) for kind, gram in grams.items()}
        grow = {kind: np.full_like(G, 1e-12) for kind, G in factors.items()}
        shrink = {kind: np.full_like(G, 1e-12) for kind, G in factors.items()}
        for kind, weights in neighbours.items():
            grow[kind] += weights @ factors[kind].astype(np.float32)
            shrink[kind] += weights.sum(axis=1, keepdims=True) * factors[kind]
        for relations, strength in groups:
            pulls, errors = [], []
            for (i, j), R in relations.items():
                right, left = R @ factors[j].astype(np.float32), R.T @ factors[i].astype(np.float32)
                projected = factors[i].T @ right
                core = inverses[i] @ projected @ inverses[j]
                errors.append(np.vdot(R, R) - np.vdot(core, projected))
                pulls.append(
                    [
                        (i, right @ core.T, core @ grams[j] @ core.T),
                        (j, left @ core, core.T @ grams[i] @ core),
                    ]
                )
            weights = strength * _onto_simplex(-np.array(errors) / (2 * penalty))
            for weight, ends in zip(weights, pulls, strict=True):
                for kind, fit, spread in ends:
                    grow[kind] += weight * (
                        np.maximum(fit, 0) + factors[kind] @ np.maximum(-spread, 0)
                    )
                    shrink[kind] += weight * (
                        np.maximum(-fit, 0) + factors[kind] @ np.maximum(spread, 0)
                    )
        return {
            kind: np.maximum(G * np.sqrt(grow[kind] / shrink[kind]), 1e-9)
            for kind, G in factors.items()
        }


def _onto_simplex(values: Array) -> Array:
    shifts = (np.cumsum(np.sort(values)[::-1]) - 1) / np.arange(1, len(values) + 1)
    return np.maximum(values - shifts.max(), 0)
