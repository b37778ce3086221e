"""SelMFDF."""

from sklnc.estimators.baselines._mflda import MFLDAClassifier


class SelMFDFClassifier(MFLDAClassifier):
    """Selective data fusion, in the style of SelMFDF.

    As `MFLDAClassifier`, whose parameters it takes, but the factors also approximate each
    similarity as ``G_i H_i G_i'``, under a second set of learnt weights. The paper's details
    could not be confirmed.

    References
    ----------
    Wang et al., DASFAA 2019, 313-329.
    """

    _factorises_similarities = True
