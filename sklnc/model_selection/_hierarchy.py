"""Folds in which the ontology gives no test link away."""

import numpy as np

from sklnc._docs import fill_doc
from sklnc._utils import Array, Seed
from sklnc.graph import Pairs, SideInfo
from sklnc.graph.linalg import binary_matrix
from sklnc.model_selection._kfold import RepeatedFolds, Splits, assign_folds


@fill_doc
class HierarchyKFold(RepeatedFolds):
    """Hold out links so that none follows from a training link by the hierarchy.

    Only the most specific links are tested: those with no linked descendant. With a test link
    go the links to its ancestors that no training link implies, since they would point to it;
    these are neither trained nor tested on. Unknown pairs are partitioned as in `PairKFold`,
    and likewise tested only if they have no linked descendant.

    Parameters
    ----------
    {n_splits}
    {seed_of_folds}
    side_info : SideInfo, default=None
        Holds the hierarchy. `split` refuses to run without one.

    Attributes
    ----------
    {splitter_fields}

    See Also
    --------
    PairKFold : Ignores the hierarchy.
    sklnc.estimators.HierarchyBaseline : Shows how much the hierarchy gives away.

    Examples
    --------
    The link of LNC-A to rot follows from that to red rot, so it is never tested:

    >>> X = [("LNC-A", "red rot"), ("LNC-A", "rot"), ("LNC-B", "wilt")]
    >>> X += [("LNC-A", "wilt"), ("LNC-B", "rot")]
    >>> side_info = SideInfo(disease_hierarchy=[("red rot", "rot")])
    >>> folds = HierarchyKFold(2, side_info=side_info, random_state=0).split(X, [1, 1, 1, 0, 0])
    >>> sorted(row for _, test in folds for row in test.tolist())
    [0, 2, 3, 4]
    """

    _needs_labels = True

    def __init__(
        self,
        n_splits: int = 5,
        *,
        side_info: SideInfo | None = None,
        n_repeats: int = 1,
        random_state: Seed = None,
    ) -> None:
        super().__init__(n_splits, n_repeats=n_repeats, random_state=random_state)
        self.side_info = side_info

    def _folds(self, pairs: Pairs, linked: Array, random: np.random.RandomState) -> Splits:
        if self.side_info is None or self.side_info.hierarchy is None:
            raise ValueError("The hierarchy split needs side_info with a disease_hierarchy.")
        ancestors = self.side_info.hierarchy.ancestors(pairs.diseases)

        def implied_by(rows: Array) -> Array:
            shape = len(pairs.lncrnas), len(pairs.diseases)
            links = binary_matrix(pairs.rows[rows], pairs.cols[rows], shape)
            return (links @ ancestors)[pairs.rows, pairs.cols] > 0

        testable = ~implied_by(linked)
        specific, folds = linked & testable, np.full(len(pairs), -1)
        for rows, what in ((specific, "most specific links"), (~linked, "unknown pairs")):
            folds[rows] = assign_folds(pairs.keys()[rows], self.n_splits, random, what)
        for others, test in self._partition(folds):
            train = others & (~linked | specific | implied_by(specific & others))
            yield train, test & testable
