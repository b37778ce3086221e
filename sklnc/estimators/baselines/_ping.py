"""Ping's method."""

import numpy as np

from sklnc._docs import fill_doc
from sklnc._utils import SIDES, Array, Seed, check_number
from sklnc.estimators.base import MatrixEstimator
from sklnc.graph import Graph, Pairs, SideInfo
from sklnc.graph.linalg import dense, reciprocal, scale


@fill_doc
class PingClassifier(MatrixEstimator):
    """Votes through shared neighbours, in the style of Ping et al.

    The score is ``alpha Sl A + (1 - alpha) A Sd``. The paper's similarity could not be confirmed;
    here ``Sl = Dl^-1/2 A Dd^-1 A' Dl^-1/2``, and ``Sd`` likewise. It reads only the links, so
    it gives all pairs of a new node the same score.

    Parameters
    ----------
    alpha : float, default=0.6
        The weight of the lncRNA side.
    side_info : SideInfo, optional
        Only its names are used.
    {unused_seed}

    Attributes
    ----------
    {scores_}
    {classes_}

    See Also
    --------
    DegreeBaseline : Also reads only the links, and only counts them.

    References
    ----------
    Ping et al., IEEE/ACM TCBB 16(2):688-693, 2019.

    Examples
    --------
    LNC-A gets a vote for wilt from LNC-B, with which it shares rot:

    >>> X = [("LNC-A", "rot"), ("LNC-B", "rot"), ("LNC-B", "wilt"), ("LNC-C", "scab")]
    >>> scores = PingClassifier().fit(X, [1, 1, 1, 1]).scores_
    >>> scores.loc["LNC-A", ["wilt", "scab"]].astype(float).round(2).tolist()
    [0.35, 0.0]
    """

    in_the_style_of = True

    def __init__(
        self, *, alpha: float = 0.6, side_info: SideInfo | None = None, random_state: Seed = None
    ) -> None:
        self.alpha = alpha
        self.side_info = side_info
        self.random_state = random_state

    def _score_all(self, graph: Graph, pairs: Pairs, linked: Array) -> Array:
        alpha, links = check_number("alpha", self.alpha, 0, 1), graph.links
        per_lncrna, per_disease = (reciprocal(graph.degrees(side)) for side in SIDES)
        by_lncrna = scale(links, rows=np.sqrt(per_lncrna))
        by_disease = scale(links, cols=np.sqrt(per_disease))
        lncrna_votes = scale(by_lncrna, cols=per_disease) @ dense(by_lncrna.T @ links)
        disease_votes = links @ dense(by_disease.T @ scale(by_disease, rows=per_lncrna))
        return alpha * lncrna_votes + (1 - alpha) * disease_votes
