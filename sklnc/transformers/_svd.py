"""LDA-VGHB's linear features."""

import numpy as np
from scipy.linalg import orthogonal_procrustes

from sklnc._docs import fill_doc
from sklnc._utils import SIDES, check_count
from sklnc.graph import Graph, SideInfo
from sklnc.graph.linalg import truncated_svd
from sklnc.transformers.base import NodeEmbedder, NodeRows


@fill_doc
class SVDFeatures(NodeEmbedder):
    """The lncRNA's row of `U` and the disease's row of `V` in an SVD of the link matrix.

    `fit_transform` cross-fits. Each masked matrix has its own SVD, since one of all the links
    would hold each row's label in its axes. Both its sides are then turned alike, as near to the
    unmasked axes as they go. A node without links gets zeros.

    Parameters
    ----------
    n_components : int, default=32
        Columns for each side. Those past the rank of the matrix are zero.
    {side_info}
    {masks}

    Attributes
    ----------
    embeddings_ : dict of DataFrame
        The rows of `U` and of `V` by name, under "lncrna" and "disease".
    singular_values_ : ndarray of shape (n_components,)
        From the largest down.
    {fitted_transformer}

    See Also
    --------
    VGAEFeatures : Nonlinear vectors of the same nodes.
    sklnc.estimators.VGHBClassifier : Uses both.

    Examples
    --------
    >>> X = [("LNC-A", "rot"), ("LNC-B", "rot"), ("LNC-B", "wilt"), ("LNC-C", "wilt")]
    >>> svd = SVDFeatures(2).fit(X, [1, 1, 1, 1])
    >>> svd.singular_values_.astype(float).round(2).tolist()
    [1.73, 1.0]
    >>> svd.get_feature_names_out().tolist()
    ['lncrna_svd0', 'lncrna_svd1', 'disease_svd0', 'disease_svd1']
    """

    def __init__(
        self,
        n_components: int = 32,
        *,
        side_info: SideInfo | None = None,
        holdout: str = "mixed",
        n_folds: int = 5,
        mask_seed: int = 0,
    ) -> None:
        super().__init__(side_info=side_info, holdout=holdout, n_folds=n_folds, mask_seed=mask_seed)
        self.n_components = n_components

    def _learn(self, graph: Graph) -> None:
        u, self.singular_values_, v = truncated_svd(
            graph.links, check_count("n_components", self.n_components)
        )
        self.vectors_, self.n_links_ = (u, v), graph.links.nnz

    def _featurizer(self, graph: Graph) -> NodeRows:
        vectors = self.vectors_
        if graph.links.nnz < self.n_links_:
            links = graph.links[: len(vectors[0]), : len(vectors[1])]
            u, _, v = truncated_svd(links, len(self.singular_values_))
            turn, _ = orthogonal_procrustes(np.vstack([u, v]), np.vstack(vectors))
            vectors = u @ turn, v @ turn
        return NodeRows(
            *(
                np.pad(own, ((0, len(degrees) - len(own)), (0, 0))) * (degrees > 0)[:, None]
                for own, degrees in zip(vectors, map(graph.degrees, SIDES), strict=True)
            )
        )

    def _feature_names(self) -> list[str]:
        return [f"{side}_svd{i}" for side in SIDES for i in range(len(self.singular_values_))]
