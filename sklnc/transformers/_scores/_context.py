"""What the families of scores share on one graph."""

from collections.abc import Callable, Iterator
from functools import cached_property, wraps
from typing import Any, TypeAlias, TypeVar

import numpy as np
from scipy import sparse

from sklnc._utils import Array
from sklnc.graph import Graph
from sklnc.graph.linalg import product_at, products

Scores: TypeAlias = Iterator[tuple[str, Array]]
T = TypeVar("T")


class Context:
    """One graph, masked or not, and what has been computed from its links so far."""

    def __init__(self, graph: Graph, yearly_decay: float, read_names: bool) -> None:
        self.graph, self.yearly_decay, self.read_names = graph, yearly_decay, read_names
        self._kept: dict[str, Any] = {}

    def keep(self, name: str, build: Callable[[], T]) -> T:
        """Build something once. What reads no link belongs in `Graph.once`, for all masks."""
        if name not in self._kept:
            self._kept[name] = build()
        return self._kept[name]

    @cached_property
    def recent(self) -> sparse.csr_array:
        """The links, weighted by their recent reports if there is evidence."""
        evidence, links = self.graph.evidence, self.graph.links
        return links if evidence is None else evidence.weights(links.shape, self.yearly_decay)

    def via(self, name: str, left: Any, right: Any, rows: Array, cols: Array) -> Array:
        """Return ``(left @ right.T @ links)[rows, cols]``, with no lncRNA x lncRNA matrix."""
        if not self.any_linked(left, rows, cols):
            return np.zeros(rows.shape, dtype=np.float32)
        by_disease = self.graph.profiles("disease")
        ends = self.keep(f"via {name}", lambda: products(right.T, by_disease).whole_if_small())
        return product_at(left, ends, rows, cols)

    def any_linked(self, left: Any, rows: Array, cols: Array) -> bool:
        """Tell whether any path can exist, which spares cold-start masks the products."""
        starts = np.diff(left.indptr)[rows] > 0 if sparse.issparse(left) else True
        return bool((starts & (self.graph.degrees("disease")[cols] > 0)).any())


def rooted(family: Callable[..., Scores]) -> Callable[..., Scores]:
    """Tame the long tails of votes and counts by their square root, for the linear models."""

    @wraps(family)
    def tamed(context: Context, rows: Array, cols: Array) -> Scores:
        for name, values in family(context, rows, cols):
            roots = np.abs(values)
            yield name, np.copysign(np.sqrt(roots, out=roots), values, out=roots)

    return tamed
