"""LDA-VGHB as one estimator."""

from collections.abc import Sequence
from typing import Any

from sklearn.pipeline import FeatureUnion

from sklnc._utils import Seed, check_choice
from sklnc.estimators._newton import NewtonBoostingClassifier
from sklnc.estimators._pair import PairClassifier
from sklnc.graph import SideInfo
from sklnc.transformers import FusedSimilarity, SVDFeatures, VGAEFeatures

_HOLDOUTS = ("pair",) * 4 + ("lncrna",) + ("mixed",) * 3


class VGHBClassifier(PairClassifier):
    """LDA-VGHB: `SVDFeatures` and `VGAEFeatures`, cross-fitted, then Newton boosting.

    Parameters
    ----------
    side_info : SideInfo, optional
        The disease similarity is read, or else the hierarchy.
    n_components : int, default=10
        The width of each of a pair's four vectors.
    alpha : float, default=0.5
        The weight of the semantic and functional similarity against the Gaussian kernel.
    feature_set : {"both", "linear", "nonlinear"}, default="both"
        Use both transformers, only the SVD, or only the VGAE.
    classifier : classifier, optional
        By default `NewtonBoostingClassifier` at a rate of 0.1, with depths of 1 to 4 and a penalty
        of 10.
    negatives, holdouts, random_state
        See `PairClassifier`.
    device : str, default="auto"
        Where the VGAE trains.

    References
    ----------
    Peng et al., Briefings in Bioinformatics 25(1):bbad466, 2024.
    """

    def __init__(
        self,
        *,
        side_info: SideInfo | None = None,
        n_components: int = 10,
        alpha: float = 0.5,
        feature_set: str = "both",
        classifier: Any = None,
        negatives: float | None = 3.0,
        holdouts: Sequence[str] | None = _HOLDOUTS,
        device: str = "auto",
        random_state: Seed = None,
    ) -> None:
        self.side_info = side_info
        self.n_components = n_components
        self.alpha = alpha
        self.feature_set = feature_set
        self.classifier = classifier
        self.negatives = negatives
        self.holdouts = holdouts
        self.device = device
        self.random_state = random_state

    def _default_parts(self) -> dict[str, Any]:
        check_choice("feature_set", self.feature_set, ("both", "linear", "nonlinear"))
        svd = SVDFeatures(self.n_components, side_info=self.side_info)
        vgae = VGAEFeatures(
            self.n_components,
            lncrna_similarity=FusedSimilarity(self.alpha),
            disease_similarity=FusedSimilarity(self.alpha),
            device=self.device,
            side_info=self.side_info,
        )
        parts = [("svd", svd)] * (self.feature_set != "nonlinear")
        parts += [("vgae", vgae)] * (self.feature_set != "linear")
        return {
            "features": FeatureUnion(parts),
            "classifier": NewtonBoostingClassifier(
                learning_rate=0.1, max_depth=4, l2_regularization=10.0
            ),
        }
