"""SelMFDF."""

from sklnc._docs import fill_doc
from sklnc.estimators.baselines._mflda import MFLDAClassifier


@fill_doc
class SelMFDFClassifier(MFLDAClassifier):
    """Selective data fusion, in the style of SelMFDF.

    As `MFLDAClassifier`, but the factors also approximate each similarity as ``G_i H_i G_i'``,
    under a second set of learnt weights. The paper's details could not be confirmed.

    Parameters
    ----------
    {data_fusion}

    Attributes
    ----------
    embeddings_ : dict of DataFrame
        The vectors of the "lncrna" and the "disease" nodes, by name. They are ``G S`` and ``G``.
    n_components_ : int
        The rank that was taken.
    {scores_}
    {classes_}

    See Also
    --------
    MFLDAClassifier : Only constrains the factors by the similarities.

    References
    ----------
    Wang et al., DASFAA 2019, 313-329.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> model = SelMFDFClassifier(n_components=3, max_iter=5, random_state=0).fit(X, y)
    >>> model.embeddings_["lncrna"].shape
    (12, 3)
    """

    _factorises_similarities = True
