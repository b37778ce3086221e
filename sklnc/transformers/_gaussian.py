"""The Gaussian kernel on link profiles."""

import numpy as np

from sklnc._utils import Array, Side, check_number
from sklnc.graph import Graph, SideInfo
from sklnc.graph.linalg import dense
from sklnc.transformers.base import Similarity


class GaussianProfileSimilarity(Similarity):
    """Gaussian kernel on the rows or columns of the link matrix.

    This reads the labels, so `fit_transform` cross-fits.

    Parameters
    ----------
    gamma : float, default=1.0
        The kernel is ``exp(-gamma * |a_i - a_j|^2 / mean |a|^2)``, so a larger value narrows it.
    side : {"lncrna", "disease"}, default="lncrna"
        The nodes to compare. A parent transformer chooses for itself.
    side_info, holdout, n_folds, mask_seed
        See `sklnc.transformers.base.CrossFitTransformer`.
    """

    def __init__(
        self,
        gamma: float = 1.0,
        *,
        side: Side = "lncrna",
        side_info: SideInfo | None = None,
        holdout: str = "mixed",
        n_folds: int = 5,
        mask_seed: int = 0,
    ) -> None:
        super().__init__(side_info=side_info, holdout=holdout, n_folds=n_folds, mask_seed=mask_seed)
        self.gamma = gamma
        self.side = side

    def _compute(self, graph: Graph, side: Side) -> Array:
        gamma = check_number("gamma", self.gamma, above=True)
        profiles, degrees = graph.profiles(side), graph.degrees(side)
        distances = degrees[:, None] + degrees - 2 * dense(profiles @ profiles.T)
        mean_degree = max(profiles.nnz, 1) / graph.nodes(side).n_fitted
        # The floor keeps out subnormal numbers, which slow every later product a hundredfold.
        return np.exp(np.maximum(distances * np.float32(-gamma / mean_degree), -40))
