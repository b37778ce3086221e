"""A blend of two similarities."""

from typing import Any

from sklnc._docs import fill_doc
from sklnc._utils import Array, Side, check_number
from sklnc.graph import Graph, SideInfo
from sklnc.transformers._functional import FunctionalSimilarity
from sklnc.transformers._gaussian import GaussianProfileSimilarity
from sklnc.transformers._semantic import supplied_or_semantic
from sklnc.transformers.base import Similarity


@fill_doc
class FusedSimilarity(Similarity):
    """LDA-VGHB's blend, ``alpha * base + (1 - alpha) * profile``.

    This reads the labels, so `fit_transform` cross-fits.

    Parameters
    ----------
    alpha : float, default=0.5
        The weight of `base`.
    base : similarity builder, optional
        By default, for diseases the supplied matrix or else IDSSIM, and for lncRNAs the
        functional similarity on that.
    profile : similarity builder, optional
        By default `GaussianProfileSimilarity`.
    {side}
    {side_info}
    {masks}

    Attributes
    ----------
    {similarity_}
    {fitted_transformer}

    See Also
    --------
    FunctionalSimilarity : The default `base` for lncRNAs.
    GaussianProfileSimilarity : The default `profile`.
    VGAEFeatures : Encodes the nodes over this similarity.

    Examples
    --------
    >>> X = [("LNC-A", "rot"), ("LNC-B", "rot"), ("LNC-B", "wilt"), ("LNC-C", "wilt")]
    >>> FusedSimilarity(0.5).fit(X, [1, 1, 1, 1]).similarity_.round(2)
           LNC-A  LNC-B  LNC-C
    LNC-A   1.00   0.57   0.11
    LNC-B   0.57   1.00   0.57
    LNC-C   0.11   0.57   1.00
    """

    def __init__(
        self,
        alpha: float = 0.5,
        *,
        base: Similarity | None = None,
        profile: Similarity | None = None,
        side: Side = "lncrna",
        side_info: SideInfo | None = None,
        holdout: str = "mixed",
        n_folds: int = 5,
        mask_seed: int = 0,
    ) -> None:
        super().__init__(side_info=side_info, holdout=holdout, n_folds=n_folds, mask_seed=mask_seed)
        self.alpha = alpha
        self.base = base
        self.profile = profile
        self.side = side

    def _default_parts(self) -> dict[str, Any]:
        semantic = supplied_or_semantic("idssim")
        base = semantic if self.side == "disease" else FunctionalSimilarity(semantic)
        return {"base": base, "profile": GaussianProfileSimilarity()}

    def _compute(self, graph: Graph, side: Side) -> Array:
        alpha = check_number("alpha", self.alpha, 0, 1)
        on_side = self._on_side(side)
        base, profile = (on_side._part(name).compute(graph, side) for name in ("base", "profile"))
        return alpha * base + (1 - alpha) * profile
