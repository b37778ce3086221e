"""LDNFSGB."""

from typing import Any

from sklnc.estimators._newton import NewtonBoostingClassifier
from sklnc.estimators.baselines._parts import DenseAutoencoder, NeuralRival, encoded_similarities


class LDNFSGBClassifier(NeuralRival):
    """An autoencoder on mixed similarities, then gradient boosting, in the style of LDNFSGB.

    The rule that mixes the similarities could not be confirmed; here the Gaussian kernels fill
    the zeros of the functional and the semantic similarity, between nodes that have links. The
    1,200 trees of depth 3 are grown on histograms.

    Parameters
    ----------
    side_info, features, classifier, negatives, device, random_state
        See `VGHBClassifier`. The features are cross-fitted here.

    References
    ----------
    Zhang et al., BMC Bioinformatics 21:377, 2020.
    """

    in_the_style_of = True

    def _default_parts(self) -> dict[str, Any]:
        return {
            "features": encoded_similarities(DenseAutoencoder(), self.side_info, functional=True),
            "classifier": NewtonBoostingClassifier(
                1200, learning_rate=0.02, min_depth=3, max_depth=3
            ),
        }
