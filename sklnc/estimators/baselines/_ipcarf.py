"""IPCARF."""

from typing import Any, Self

from sklearn.decomposition import IncrementalPCA
from sklearn.ensemble import RandomForestClassifier

from sklnc._docs import fill_doc
from sklnc.estimators.baselines._parts import Rival, encoded_similarities


class _CappedPCA(IncrementalPCA):
    """Keeps fewer components where the data is too small for all of them."""

    def fit(self, X: Any, y: Any = None) -> Self:
        self.n_components: int = min(self.n_components, *X.shape)
        return super().fit(X, y)


@fill_doc
class IPCARFClassifier(Rival):
    """Incremental PCA of a pair's similarity rows, then a random forest, in the style of IPCARF.

    The pair vector and the forest's size could not be confirmed; this uses LDASR's vector, and
    the released script's default forest.

    Parameters
    ----------
    side_info : SideInfo, optional
        The disease similarity is read, or else the hierarchy.
    {rival_parts}
    {negatives}
    {seed_of_parts}

    Attributes
    ----------
    {fitted_parts}
    {classes_}

    See Also
    --------
    LDASRClassifier : Encodes the same rows with an autoencoder.

    References
    ----------
    Zhu et al., BMC Bioinformatics 22:175, 2021.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> model = IPCARFClassifier(random_state=0)
    >>> model = model.set_params(features__encoder__n_components=4, classifier__n_estimators=5)
    >>> model.fit(X, y).n_features_out_
    4
    """

    in_the_style_of = True

    def _default_parts(self) -> dict[str, Any]:
        features = encoded_similarities(_CappedPCA(n_components=128), self.side_info)
        return {"features": features, "classifier": RandomForestClassifier()}
