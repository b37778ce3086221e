"""LDASR."""

from typing import Any

import numpy as np
from scipy.linalg import block_diag
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import check_random_state

from sklnc._docs import fill_doc
from sklnc._utils import Array, Seed, check_count
from sklnc.estimators._features import FeatureClassifier
from sklnc.estimators.baselines._parts import DenseAutoencoder, NeuralRival, encoded_similarities


class RotationForest(FeatureClassifier):
    """Unpruned trees, each on z-scores rotated by the PCAs of random subsets of the features."""

    def __init__(
        self, n_estimators: int = 30, subset_size: int = 3, random_state: Seed = None
    ) -> None:
        self.n_estimators = n_estimators
        self.subset_size = subset_size
        self.random_state = random_state

    def _fit(self, X: Array, y: Array) -> None:
        random = check_random_state(self.random_state)
        size = check_count("subset_size", self.subset_size)
        self.scaler_ = StandardScaler().fit(X)
        X = self.scaler_.transform(X)
        self.trees_ = []
        for _ in range(check_count("n_estimators", self.n_estimators)):
            order = random.permutation(X.shape[1])
            sample = X[random.randint(len(X), size=len(X))][:, order]
            subsets = np.split(sample - sample.mean(axis=0), range(size, X.shape[1], size), axis=1)
            rotation = block_diag(*(np.linalg.eigh(s.T @ s)[1] for s in subsets))[np.argsort(order)]
            tree = DecisionTreeClassifier(max_features="sqrt", random_state=random)
            self.trees_.append((rotation, tree.fit(X @ rotation, y)))

    def _score(self, X: Array) -> Array:
        X = self.scaler_.transform(X)
        return np.mean(
            [tree.predict_proba(X @ rotation)[:, 1] for rotation, tree in self.trees_], axis=0
        )


@fill_doc
class LDASRClassifier(NeuralRival):
    """LDASR: an autoencoder on a pair's similarity rows, then a rotation forest.

    It departs from the released script in using the usual Gaussian bandwidth, one MeSH
    similarity, Adam, and 30 trees with sampled features where the script has 10.

    Parameters
    ----------
    side_info : SideInfo, optional
        The disease similarity is read, or else the hierarchy.
    {rival_parts}
    {negatives}
    {device}
    {seed_of_parts}

    Attributes
    ----------
    {fitted_parts}
    {classes_}

    See Also
    --------
    IPCARFClassifier : Encodes the same rows with a PCA.
    LDNFSGBClassifier : Adds the functional similarity, and boosts.

    References
    ----------
    Guo et al., iScience 19:786-795, 2019.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> model = LDASRClassifier(random_state=0)
    >>> model = model.set_params(features__encoder__max_epochs=1, classifier__n_estimators=2)
    >>> model.fit(X, y).predict_proba(X).shape
    (96, 2)
    """

    def _default_parts(self) -> dict[str, Any]:
        features = encoded_similarities(DenseAutoencoder(), self.side_info)
        return {"features": features, "classifier": RotationForest()}
