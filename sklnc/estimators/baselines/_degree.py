"""Popularity alone."""

import numpy as np

from sklnc._docs import fill_doc
from sklnc._utils import SIDES, Array, Seed
from sklnc.estimators.base import GraphEstimator
from sklnc.graph import Graph, Pairs, SideInfo


@fill_doc
class DegreeBaseline(GraphEstimator):
    """Score a pair by the product of its two nodes' numbers of links, each plus one.

    A model that does not beat this has learnt only which nodes are well studied.

    Parameters
    ----------
    side_info : SideInfo, optional
        Only its names are used.
    {unused_seed}

    Attributes
    ----------
    graph_ : Graph
        The nodes and the training links.
    {classes_}

    See Also
    --------
    HierarchyBaseline : Adds what follows from the ontology.
    sklnc.evaluation.evaluate : Sets every model against both.

    Examples
    --------
    >>> X, y = [("LNC-A", "rot"), ("LNC-B", "rot"), ("LNC-B", "wilt")], [1, 1, 0]
    >>> model = DegreeBaseline().fit(X, y)
    >>> model.predict_proba([("LNC-C", "rot"), ("LNC-C", "wilt")])[:, 1].round(2).tolist()
    [0.6, 0.33]
    """

    def __init__(self, *, side_info: SideInfo | None = None, random_state: Seed = None) -> None:
        self.side_info = side_info
        self.random_state = random_state

    def _fit_graph(self, graph: Graph, pairs: Pairs, linked: Array) -> None:
        self.graph_ = graph

    def _score(self, pairs: Pairs) -> Array:
        graph, rows, cols = self.graph_.locate(pairs)
        lncrna, disease = (graph.degrees(side).astype(np.float64) + 1 for side in SIDES)
        product = lncrna[rows] * disease[cols]
        return product / (product + graph.links.nnz)
