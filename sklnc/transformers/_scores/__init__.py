"""The arithmetic behind `GraphScores`: small families of scores, and their union."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np

from sklnc._utils import Array
from sklnc.graph import Graph
from sklnc.transformers._scores._context import Context, Scores
from sklnc.transformers._scores._features import feature_scores
from sklnc.transformers._scores._genome import genome_scores, genome_terms
from sklnc.transformers._scores._nodes import node_scores
from sklnc.transformers._scores._relatives import linked_relatives
from sklnc.transformers._scores._votes import disease_votes, lncrna_votes
from sklnc.transformers._scores._walks import ease, walks
from sklnc.transformers.factors import factor_of

__all__ = ["FAMILIES", "PairScores"]

#: Each yields named scores of some pairs that grow with the support for a link, and yields none
#: if it lacks its table. The positions of the pairs may be a column and a row, which broadcast.
FAMILIES: tuple[Callable[[Context, Array, Array], Scores], ...] = (
    node_scores,
    disease_votes,
    linked_relatives,
    lncrna_votes,
    walks,
    ease,
    feature_scores,
    genome_scores,
)


class PairScores:
    """Score pairs in one graph. Only the pairs asked for are scored; what serves all is kept."""

    def __init__(self, graph: Graph, yearly_decay: float, read_names: bool) -> None:
        self.context = Context(graph, yearly_decay, read_names)

    def __call__(self, rows: Array, cols: Array) -> Array:
        return np.array(list(self.by_name(rows, cols).values()), dtype=np.float32).T

    def __reduce__(self) -> tuple[Any, ...]:
        context = self.context
        return PairScores, (context.graph, context.yearly_decay, context.read_names)

    def by_name(self, rows: Array, cols: Array) -> dict[str, Array]:
        """Compute each score for the pairs at `rows` and `cols`."""
        return dict(score for family in FAMILIES for score in family(self.context, rows, cols))

    def by_factor(self, rows: Array, cols: Array) -> dict[str, Array]:
        """Split the matrix of scores into one for each `Factor`. They add up to it."""
        scores = self.by_name(rows, cols)
        columns = {name: column for column, name in enumerate(scores)}
        parts: dict[str, Array] = defaultdict(lambda: np.zeros((len(rows), len(scores))))
        for name, values in scores.items():
            parts[factor_of(name)][:, columns[name]] = values.astype(np.float32)
        for name, factor, values in genome_terms(self.context, rows, cols):
            parts[factor_of(name)][:, columns[name]] -= values
            parts[factor][:, columns[name]] += values
        return dict(parts)
