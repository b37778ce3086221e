"""What follows from the hierarchy."""

from sklnc._utils import Array
from sklnc.estimators.baselines._degree import DegreeBaseline
from sklnc.graph import Pairs


class HierarchyBaseline(DegreeBaseline):
    """Score a pair by how many more specific diseases are already linked to the lncRNA.

    Where a data set passes each link up the ontology, this rule alone finds most held-out
    links, although none of them is a discovery. Ties go to the more popular pair, so without a
    hierarchy it ranks as `DegreeBaseline` does.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the hierarchy.
    random_state : int, RandomState or None, default=None
        Unused; here so that every model is built alike.
    """

    def _score(self, pairs: Pairs) -> Array:
        graph, rows, cols = self.graph_.locate(pairs)
        support = (graph.links @ graph.ancestors()).sorted_indices()[rows, cols] + super()._score(
            pairs
        )
        return support / (support + 1)
