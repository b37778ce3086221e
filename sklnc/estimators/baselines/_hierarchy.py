"""What follows from the hierarchy alone."""

from sklnc._utils import Array, Seed
from sklnc.estimators.base import PairEstimator
from sklnc.graph import Graph, Pairs, SideInfo


class HierarchyBaseline(PairEstimator):
    """Score a pair by how many more specific diseases are already linked to the lncRNA.

    Where a data set passes each link up the ontology, this rule alone finds most held-out
    links, although none of them is a discovery. Without a hierarchy every pair scores 0.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the hierarchy.
    random_state : int, RandomState or None, default=None
        Unused; here so that every model is built alike.
    """

    def __init__(self, *, side_info: SideInfo | None = None, random_state: Seed = None) -> None:
        self.side_info = side_info
        self.random_state = random_state

    def _fit(self, pairs: Pairs, linked: Array) -> None:
        self.graph_ = Graph.from_pairs(pairs, linked, self.side_info)

    def _score(self, pairs: Pairs) -> Array:
        graph, rows, cols = self.graph_.locate(pairs)
        subtypes = (graph.links @ graph.ancestors())[rows, cols]
        return subtypes / (subtypes + 0.5)
