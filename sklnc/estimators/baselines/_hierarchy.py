"""What follows from the hierarchy."""

from sklnc._docs import fill_doc
from sklnc._utils import Array
from sklnc.estimators.baselines._degree import DegreeBaseline
from sklnc.graph import Pairs


@fill_doc
class HierarchyBaseline(DegreeBaseline):
    """Score a pair by how many more specific diseases are already linked to the lncRNA.

    Where a data set passes each link up the ontology, this rule alone finds most held-out
    links, although none of them is a discovery. Ties go to the more popular pair, so without a
    hierarchy it ranks as `DegreeBaseline` does.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the hierarchy.
    {unused_seed}

    Attributes
    ----------
    graph_ : Graph
        The nodes and the training links.
    {classes_}

    See Also
    --------
    DegreeBaseline : Popularity alone.
    sklnc.model_selection.HierarchyKFold : Folds in which this rule finds nothing.

    Examples
    --------
    >>> from sklnc import SideInfo
    >>> model = HierarchyBaseline(side_info=SideInfo(disease_hierarchy=[("red rot", "rot")]))
    >>> model = model.fit([("LNC-A", "red rot"), ("LNC-B", "rot")], [1, 1])
    >>> model.predict([("LNC-A", "rot"), ("LNC-B", "red rot")]).tolist()
    [1, 0]
    """

    def _score(self, pairs: Pairs) -> Array:
        graph, rows, cols = self.graph_.locate(pairs)
        linked_subtypes = (graph.links @ graph.ancestors()).sorted_indices()[rows, cols]
        support = linked_subtypes + super()._score(pairs)
        return support / (support + 1)
