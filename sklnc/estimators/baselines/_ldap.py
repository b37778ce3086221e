"""LDAP."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.svm import SVC
from sklearn.utils import check_random_state

from sklnc._docs import fill_doc
from sklnc._utils import SIDES, Array, Seed, batches, check_count, check_number
from sklnc.estimators.base import MatrixEstimator, WeightedEstimator
from sklnc.estimators.baselines._kernels import (
    SIMILARITY_TABLES,
    fill_unlinked,
    has_sequence_similarity,
    sequence_similarity,
    side_similarity,
)
from sklnc.graph import Graph, Pairs, SideInfo
from sklnc.model_selection.sampling import require_unknown, sample_rows
from sklnc.transformers import GaussianProfileSimilarity
from sklnc.transformers.base import USE_GRAPHBOOST, check_dense

#: Each bag holds a dense kernel over twice this many pairs.
MAX_LINKS = 10_000


@fill_doc
class LDAPClassifier(WeightedEstimator, MatrixEstimator):
    """Bagged SVMs on fused kernels, in the style of LDAP.

    On each side the Gaussian profile kernel is fused with the sequence or the semantic similarity
    by their Karcher mean. Each bag sets all links against as many unknown pairs, under the
    product of the two kernels. The pair kernel, `C` and the bags could not be confirmed. A new
    node takes the scores of its nearest linked nodes, since its empty profile would mislead. It
    takes at most 10,000 links.

    Parameters
    ----------
    C : float, default=1.0
        The SVMs' penalty on errors.
    n_bags : int, default=10
        The number of SVMs.
    side_info : SideInfo, optional
        The similarities, sequences and hierarchy are read.
    random_state : int, RandomState or None, default=None
        Seeds the bags.

    Attributes
    ----------
    {scores_}
    {classes_}

    See Also
    --------
    sklnc.transformers.GaussianProfileSimilarity : The kernel that it starts from.
    NRLMFClassifier : Uses similarities too, and takes more links.

    References
    ----------
    Lan et al., Bioinformatics 33(3):458-460, 2017.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> model = LDAPClassifier(n_bags=2, random_state=0).fit(X, y)
    >>> scores = model.predict_proba(X)[:, 1]
    >>> bool(scores[y == 1].mean() > scores[y == 0].mean())
    True
    """

    in_the_style_of = True
    _reads_tables = (*SIMILARITY_TABLES, "lncrna_sequences")

    def __init__(
        self,
        *,
        C: float = 1.0,
        n_bags: int = 10,
        side_info: SideInfo | None = None,
        random_state: Seed = None,
    ) -> None:
        self.C = C
        self.n_bags = n_bags
        self.side_info = side_info
        self.random_state = random_state

    def _score_all(self, graph: Graph, pairs: Pairs, linked: Array) -> Array:
        require_unknown(linked)
        if graph.links.nnz > MAX_LINKS:
            raise ValueError(
                f"{graph.links.nnz:,} links are over the limit of {MAX_LINKS:,} for LDAP. "
                + USE_GRAPHBOOST
            )
        check_dense(graph, *SIDES)
        random, n_bags = check_random_state(self.random_state), check_count("n_bags", self.n_bags)
        profile = GaussianProfileSimilarity()
        lncrnas = profile.compute(graph, "lncrna")
        if has_sequence_similarity(graph):
            lncrnas = _karcher_mean(lncrnas, sequence_similarity(graph))
        diseases = _karcher_mean(
            profile.compute(graph, "disease"), side_similarity(graph, "disease")
        )

        distinct = pairs.distinct()
        pairs, linked = pairs.take(distinct), linked[distinct]
        _, rows, cols = graph.locate(pairs)
        duals, intercept = np.zeros(graph.links.shape), 0.0
        size = linked.sum() + min(linked.sum(), (~linked).sum())
        kernel = np.empty((size, size))
        for _ in range(n_bags):
            bag = sample_rows(pairs, linked, 1, random)
            _fill_pair_kernel(kernel, lncrnas, rows[bag], diseases, cols[bag])
            svm = SVC(C=check_number("C", self.C, above=True), kernel="precomputed").fit(
                kernel, linked[bag], pairs.take(bag).weights
            )
            support = bag[svm.support_]
            duals[rows[support], cols[support]] += svm.dual_coef_[0]
            intercept += svm.intercept_[0]
        # Under a product kernel, the decision values of all pairs are two matrix products.
        scores = (lncrnas @ duals @ diseases + intercept) / n_bags
        for side in SIDES:
            filled = fill_unlinked(scores, side_similarity(graph, side), graph.degrees(side) > 0)
            scores = np.where(graph.nodes(side).observed[:, None], scores, filled).T
        return scores

    def _squash(self, scores: Array) -> Array:
        return expit(scores)


def _fill_pair_kernel(
    out: Array, lncrnas: Array, rows: Array, diseases: Array, cols: Array
) -> None:
    """Write the product kernel a few rows at a time, which stay in the cache, into one buffer."""
    left, right = lncrnas.take(rows, axis=1), diseases.take(cols, axis=1)
    for block in batches(len(rows), 32):
        out[block] = left[rows[block]] * right[cols[block]]


def _karcher_mean(first: Array, second: Array) -> Array:
    """Return the Karcher mean, for two kernels their geometric mean, with unit diagonal."""
    # The floor makes a similarity positive definite, as the mean requires.
    first, second = (_spectral(kernel, lambda w: np.maximum(w, 0.01)) for kernel in (first, second))
    root, inverse_root = _spectral(first, np.sqrt), _spectral(first, lambda w: w**-0.5)
    mean = root @ _spectral(inverse_root @ second @ inverse_root, np.sqrt) @ root
    return (mean / np.sqrt(np.outer(mean.diagonal(), mean.diagonal()))).astype(np.float32)


def _spectral(matrix: Array, function: Callable[[Any], Array]) -> Array:
    values, vectors = np.linalg.eigh(matrix.astype(np.float64))
    return (vectors * function(values)) @ vectors.T
