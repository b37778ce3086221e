"""Popularity alone."""

import numpy as np

from sklnc._utils import SIDES, Array, Seed
from sklnc.estimators.base import GraphEstimator
from sklnc.graph import Graph, Pairs, SideInfo


class DegreeBaseline(GraphEstimator):
    """Score a pair by the product of its two nodes' numbers of links, each plus one.

    A model that does not beat this has learnt only which nodes are well studied.

    Parameters
    ----------
    side_info : SideInfo, optional
        Only its names are used.
    random_state : int, RandomState or None, default=None
        Unused; here so that every model is built alike.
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
