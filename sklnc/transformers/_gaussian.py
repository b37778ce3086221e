"""The Gaussian kernel on link profiles."""

import numpy as np

from sklnc._docs import fill_doc
from sklnc._utils import Array, Side, check_number
from sklnc.graph import Graph, SideInfo
from sklnc.graph.linalg import dense
from sklnc.transformers.base import Similarity


@fill_doc
class GaussianProfileSimilarity(Similarity):
    """Gaussian kernel on the rows or columns of the link matrix.

    This reads the labels, so `fit_transform` cross-fits.

    Parameters
    ----------
    gamma : float, default=1.0
        The kernel is ``exp(-gamma * |a_i - a_j|^2 / mean |a|^2)``, so a larger value narrows it.
    {side}
    {side_info}
    {masks}

    Attributes
    ----------
    {similarity_}
    {fitted_transformer}

    See Also
    --------
    FunctionalSimilarity : Also counts similar diseases as a match.
    FusedSimilarity : Blends the two.

    Examples
    --------
    >>> X = [("LNC-A", "rot"), ("LNC-B", "rot"), ("LNC-B", "wilt"), ("LNC-C", "wilt")]
    >>> GaussianProfileSimilarity().fit(X, [1, 1, 1, 1]).similarity_.round(2)
           LNC-A  LNC-B  LNC-C
    LNC-A   1.00   0.47   0.22
    LNC-B   0.47   1.00   0.47
    LNC-C   0.22   0.47   1.00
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
