"""LDA-VGHB's linear features."""

from sklnc._utils import SIDES, Array, Side, check_count
from sklnc.graph import Graph, SideInfo
from sklnc.graph.linalg import reciprocal, truncated_svd
from sklnc.transformers.base import CrossFitTransformer, NodeRows


class SVDFeatures(CrossFitTransformer):
    """The lncRNA's row of `U` and the disease's row of `V` in an SVD of the link matrix.

    `fit_transform` cross-fits. The basis is fitted once and each masked matrix is folded into
    it, since a refit would rotate the axes. A node without links gets zeros.

    Parameters
    ----------
    n_components : int, default=32
        Columns for each side. Those past the rank of the matrix are zero.
    side_info, holdout, n_folds, mask_seed
        See `sklnc.transformers.base.CrossFitTransformer`.

    Attributes
    ----------
    singular_values_ : ndarray of shape (n_components,)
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
        u, s, v = truncated_svd(graph.links, check_count("n_components", self.n_components))
        self.singular_values_ = s
        self.projections_: dict[Side, Array] = {
            "lncrna": v * reciprocal(s),
            "disease": u * reciprocal(s),
        }

    def _featurizer(self, graph: Graph) -> NodeRows:
        return NodeRows(
            *(graph.profiles(side)[:, : len(p)] @ p for side, p in self.projections_.items())
        )

    def _feature_names(self) -> list[str]:
        return [f"{side}_svd{i}" for side in SIDES for i in range(len(self.singular_values_))]
