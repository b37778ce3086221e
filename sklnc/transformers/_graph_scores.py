"""GraphBoost's features."""

from typing import Any

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc._side_tables import SIDE_TABLES
from sklnc._utils import Array, check_number
from sklnc.graph import Graph, Pairs, SideInfo
from sklnc.transformers._scores import PairScores
from sklnc.transformers.base import CrossFitTransformer


@fill_doc
class GraphScores(CrossFitTransformer):
    """A few dozen scores of a pair in the graph of links and side information.

    The scores are degrees, votes of similar diseases and lncRNAs, three-step walks, EASE from each
    side, miRNA paths, counts of linked relatives in the hierarchy, regressions on the nodes'
    features, and priors from each gene's locus, expression and fold changes. Each grows with the
    support for a link, and those that need a missing table are left out.
    `fit_transform` cross-fits.

    Five columns always lead. Two flag a new lncRNA and a new disease (one that no training row
    names), two flag a node without links, and ``attention`` is how much the nodes are studied.

    No lncRNA x lncRNA matrix is built, so time and memory grow with the links.

    Parameters
    ----------
    {evidence}
    yearly_decay : float, default=0.3
        The weight that a report keeps with each year of age.
    read_names : bool, default=True
        Without an annotation, let the length and the family of an lncRNA's name count. Turn it off
        for today's symbols, which a gene gets only once it is studied.
    {side_info}
    {masks}

    Attributes
    ----------
    score_names_ : list of str
        The name of each column.
    {fitted_transformer}

    See Also
    --------
    sklnc.estimators.GraphBoostClassifier : Learns from these scores.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> scores = GraphScores().set_output(transform="pandas").fit(X, y)
    >>> row = scores.transform([("a new lncRNA", X["disease"][0])]).iloc[0]
    >>> row[["lncrna_unlinked", "disease_unlinked"]].tolist()
    [1.0, 0.0]
    """

    _reads_tables = tuple(table for table in SIDE_TABLES if table != "pair_features")

    def __init__(
        self,
        *,
        evidence: pd.DataFrame | None = None,
        yearly_decay: float = 0.3,
        read_names: bool = True,
        side_info: SideInfo | None = None,
        holdout: str = "mixed",
        n_folds: int = 5,
        mask_seed: int = 0,
    ) -> None:
        super().__init__(side_info=side_info, holdout=holdout, n_folds=n_folds, mask_seed=mask_seed)
        self.evidence = evidence
        self.yearly_decay = yearly_decay
        self.read_names = read_names

    def transform_by_factor(self, X: Any) -> dict[str, Array]:
        """Split ``transform(X)`` into one matrix for each kind of evidence. They add up to it."""
        scores, rows, cols = self.locate(self._check_input(X))
        assert isinstance(scores, PairScores)
        return scores.by_factor(rows, cols)

    def transform_grid(self, grid: Pairs) -> list[Array]:
        """Return the columns for all pairs of some lncRNAs and diseases, without listing them.

        `grid` has a row of lncRNAs and a column of diseases. Each result broadcasts to lncRNAs x
        diseases, which is how the products behind it come out.
        """
        scores, rows, cols = self.locate(grid)
        assert isinstance(scores, PairScores)
        return [np.asarray(c, dtype=np.float32) for c in scores.by_name(rows.T, cols.T).values()]

    def _graph(self, pairs: Pairs, linked: Array) -> Graph:
        return Graph.from_pairs(pairs, linked, self.side_info, self.evidence).without_screens()

    def _learn(self, graph: Graph) -> None:
        check_number("yearly_decay", self.yearly_decay, 0, 1, above=True)
        first = np.zeros(1, dtype=int)
        self.score_names_ = list(self._featurizer(graph).by_name(first, first))

    def _featurizer(self, graph: Graph) -> PairScores:
        return PairScores(graph, self.yearly_decay, self.read_names)

    def _feature_names(self) -> list[str]:
        return self.score_names_
