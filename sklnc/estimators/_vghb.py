"""LDA-VGHB as one estimator."""

from collections.abc import Sequence
from typing import Any, Self

from sklearn.pipeline import FeatureUnion

from sklnc._docs import fill_doc
from sklnc._training import on_device
from sklnc._utils import Seed, check_choice
from sklnc.estimators._newton import NewtonBoostingClassifier
from sklnc.estimators._pair import PublishedModel
from sklnc.graph import SideInfo
from sklnc.transformers import FusedSimilarity, SVDFeatures, VGAEFeatures

_HOLDOUTS = ("pair",) * 4 + ("lncrna",) + ("mixed",) * 3
_DROPPED = {"both": {}, "linear": {"vgae": "drop"}, "nonlinear": {"svd": "drop"}}
_PUBLISHED = {
    "n_components": 32,
    "negatives": 1.0,
    "holdouts": None,
    "features__vgae__n_neighbors": None,
    "features__vgae__max_epochs": 250,
    "features__vgae__learning_rate": 0.001,
    "classifier__n_estimators": 1000,
    "classifier__learning_rate": 0.001,
    "classifier__max_depth": 25,
    "classifier__colsample": 1.0,
    "classifier__l2_regularization": 0.0,
}


@fill_doc
class VGHBClassifier(PublishedModel):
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
    features : transformer, optional
        By default a `FeatureUnion` of "svd" and "vgae", built from the parameters above. A grid
        reaches into it, as in ``features__vgae__hidden_size``, and that overrides them.
    classifier : classifier, optional
        By default `NewtonBoostingClassifier` at a rate of 0.1, with depths of 1 to 4 and a penalty
        of 10.
    {negatives}
    {holdouts}
    {seed_of_parts}
    {device}

    Attributes
    ----------
    {fitted_parts}
    {embeddings_}
    {classes_}

    See Also
    --------
    sklnc.transformers.SVDFeatures : Its linear features.
    sklnc.transformers.VGAEFeatures : Its nonlinear features.
    NewtonBoostingClassifier : Its last step.

    References
    ----------
    Peng et al., Briefings in Bioinformatics 25(1):bbad466, 2024.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> model = VGHBClassifier(n_components=3, holdouts=["pair"], random_state=0)
    >>> model = model.set_params(features__vgae__max_epochs=2, classifier__n_estimators=5)
    >>> model.fit(X, y).embeddings_["disease"].shape
    (8, 6)
    """

    def __init__(
        self,
        *,
        side_info: SideInfo | None = None,
        n_components: int = 10,
        alpha: float = 0.5,
        feature_set: str = "both",
        features: Any = None,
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
        self.features = features
        self.classifier = classifier
        self.negatives = negatives
        self.holdouts = holdouts
        self.device = device
        self.random_state = random_state

    @classmethod
    @fill_doc
    def as_published(
        cls, side_info: SideInfo | None = None, *, random_state: Seed = None, **params: Any
    ) -> Self:
        """Return the model with the settings of the paper and its scripts, but leak-free.

        That is vectors of 32, a VGAE on the whole similarity graph for 250 epochs at 0.001, and
        1,000 trees of depth 1 to 25 at a rate of 0.001, on one negative a link. Each training row
        appears once, cross-fitted. A fit takes far longer than the default's.

        Parameters
        ----------
        {side_info}
        {seed_of_parts}
        **params
            Further parameters, as for `set_params`.

        Returns
        -------
        VGHBClassifier

        Examples
        --------
        >>> VGHBClassifier.as_published().get_params()["classifier__n_estimators"]
        1000
        """
        model = cls(side_info=side_info, random_state=random_state)
        return model.set_params(**_PUBLISHED).set_params(**params)

    def parts(self) -> tuple[Any, Any]:
        """Return the unfitted features and classifier, assembled from the public parts."""
        check_choice("feature_set", self.feature_set, _DROPPED)
        features, classifier = (on_device(part, self.device) for part in super().parts())
        return features.set_params(**_DROPPED[self.feature_set]), classifier

    def _default_parts(self) -> dict[str, Any]:
        svd = SVDFeatures(self.n_components, side_info=self.side_info)
        vgae = VGAEFeatures(
            self.n_components,
            lncrna_similarity=FusedSimilarity(self.alpha),
            disease_similarity=FusedSimilarity(self.alpha, side="disease"),
            side_info=self.side_info,
        )
        return {
            "features": FeatureUnion([("svd", svd), ("vgae", vgae)]),
            "classifier": NewtonBoostingClassifier(
                learning_rate=0.1, max_depth=4, l2_regularization=10.0
            ),
        }
