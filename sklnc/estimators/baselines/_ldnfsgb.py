"""LDNFSGB."""

from typing import Any

from sklnc._docs import fill_doc
from sklnc.estimators._newton import NewtonBoostingClassifier
from sklnc.estimators.baselines._parts import DenseAutoencoder, NeuralRival, encoded_similarities


@fill_doc
class LDNFSGBClassifier(NeuralRival):
    """An autoencoder on mixed similarities, then gradient boosting, in the style of LDNFSGB.

    The rule that mixes the similarities could not be confirmed; here the Gaussian kernels fill
    the zeros of the functional and the semantic similarity, between nodes that have links. The
    1,200 trees of depth 3 are grown on histograms.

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
    LDASRClassifier : The same autoencoder before a rotation forest.
    NewtonBoostingClassifier : Grows its trees.

    References
    ----------
    Zhang et al., BMC Bioinformatics 21:377, 2020.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> model = LDNFSGBClassifier(random_state=0)
    >>> model = model.set_params(features__encoder__max_epochs=1, classifier__n_estimators=5)
    >>> model.fit(X, y).predict_proba(X).shape
    (96, 2)
    """

    in_the_style_of = True

    def _default_parts(self) -> dict[str, Any]:
        return {
            "features": encoded_similarities(DenseAutoencoder(), self.side_info, functional=True),
            "classifier": NewtonBoostingClassifier(
                1200, learning_rate=0.02, min_depth=3, max_depth=3
            ),
        }
