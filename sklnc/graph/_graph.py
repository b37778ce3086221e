"""The nodes and links that a model was fitted on."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._side_tables import SIDE_TABLES
from sklnc._utils import SIDES, Array, Side, count, quote
from sklnc.graph._evidence import Evidence, is_past
from sklnc.graph._kinds import sides_of
from sklnc.graph._pairs import Pairs, sort_names
from sklnc.graph._side_info import SideInfo
from sklnc.graph.linalg import binary_matrix, row_of_cells

T = TypeVar("T")


@dataclass(frozen=True)
class Nodes:
    """One side of the graph.

    Attributes
    ----------
    names : Index
        The names frozen by `fit`, then any that were first met afterwards.
    n_fitted : int
        How many were frozen. Only these may shape another node's features, so that a pair's
        features do not depend on the pairs that come with it.
    observed : ndarray of bool
        Whether a node is in a training row that no mask hides.

    See Also
    --------
    Graph : Has one for each side.

    Examples
    --------
    >>> nodes = Nodes(pd.Index(["rot"]), 1, np.array([True])).including(["rot", "wilt"])
    >>> nodes.names.tolist(), nodes.fitted.tolist()
    (['rot', 'wilt'], ['rot'])
    """

    names: pd.Index
    n_fitted: int
    observed: Array

    def __len__(self) -> int:
        return len(self.names)

    @property
    def fitted(self) -> pd.Index:
        """The names frozen by `fit`."""
        return self.names[: self.n_fitted]

    def including(self, names: Iterable[str]) -> "Nodes":
        """Append those of the distinct `names` that are not nodes yet."""
        given = pd.Index(names, dtype=object)
        new = given[self.names.get_indexer(given) < 0]
        return Nodes(self.names.append(new), self.n_fitted, np.pad(self.observed, (0, len(new))))

    def __repr__(self) -> str:
        return f"Nodes({count(len(self), 'name(s)')}: {quote(self.names, 3)})"


@dataclass(frozen=True, eq=False)
class Graph:
    """A sparse lncRNA x disease link matrix, with its names and side information.

    Attributes
    ----------
    lncrnas, diseases : Nodes
        The rows and the columns.
    links : sparse array of shape (n_lncrnas, n_diseases)
        1 for each link that no mask hides.
    side_info : SideInfo
        What is known besides the links.
    evidence : Evidence or None
        The reports of those links.

    See Also
    --------
    HashMask : Hides some of its links.
    Pairs : What it is built from.

    Examples
    --------
    >>> from sklnc.graph import check_labelled
    >>> pairs, linked = check_labelled([("LNC-A", "rot"), ("LNC-B", "wilt")], [1, 0])
    >>> graph = Graph.from_pairs(pairs, linked)
    >>> graph
    Graph(2 lncRNAs, 2 diseases, 1 link)
    >>> graph.degrees("disease").tolist()
    [1.0, 0.0]
    """

    lncrnas: Nodes
    diseases: Nodes
    links: sparse.csr_array
    side_info: SideInfo
    evidence: Evidence | None = None
    _memo: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def from_pairs(
        cls,
        pairs: Pairs,
        linked: Array,
        side_info: SideInfo | None = None,
        evidence: pd.DataFrame | None = None,
    ) -> "Graph":
        """Freeze the names in `pairs` and `side_info`, and link the pairs marked `linked`."""
        side_info = SideInfo() if side_info is None else side_info
        if not isinstance(side_info, SideInfo):
            raise ValueError(f"side_info must be a SideInfo; got {type(side_info).__name__}.")

        def freeze(side: Side, given: pd.Index, codes: Array) -> tuple[Nodes, Array]:
            names = sort_names([*given, *side_info.names(side)])
            positions = names.get_indexer(given)
            observed = np.zeros(len(names), dtype=bool)
            observed[positions] = True
            return Nodes(names, len(names), observed), positions[codes[linked]]

        lncrnas, rows = freeze("lncrna", pairs.lncrnas, pairs.rows)
        diseases, cols = freeze("disease", pairs.diseases, pairs.cols)
        links = binary_matrix(rows, cols, (len(lncrnas), len(diseases)))
        if evidence is None:
            return cls(lncrnas, diseases, links, side_info)
        reports = Evidence.of_links(evidence, lncrnas.names, diseases.names, links)
        return cls(lncrnas, diseases, links, side_info, reports)

    def nodes(self, side: Side) -> Nodes:
        """Return the lncRNAs or the diseases."""
        return self.lncrnas if side == "lncrna" else self.diseases

    def profiles(self, side: Side) -> sparse.csr_array:
        """Return the links with one row for each node of `side`."""
        return self.links if side == "lncrna" else self._transposed

    def degrees(self, side: Side) -> Array:
        """Count each node's links."""
        return np.diff(self.profiles(side).indptr).astype(np.float32)

    def mirna_profiles(self, side: Side) -> sparse.csr_array:
        """Mark the miRNAs of each node of `side`."""

        def build() -> sparse.csr_array:
            names, mirnas = self.nodes(side).names, self.side_info.mirnas
            table = "lncrna_mirna" if side == "lncrna" else "mirna_disease"
            if not self.side_info.has(table):
                return sparse.csr_array((len(names), len(mirnas)), dtype=np.float32)
            return self.side_info.align(table, **{side: names, "mirna": mirnas})

        return self.once(("mirnas", side), build)

    def ancestors(self) -> sparse.csr_array:
        """Mark each disease's ancestors among the diseases; empty without a hierarchy."""
        names, hierarchy = self.diseases.names, self.side_info.hierarchy
        if hierarchy is None:
            return sparse.csr_array((len(names),) * 2, dtype=np.float32)
        return self.once("ancestors", lambda: hierarchy.ancestors(names))

    def aligned(self, table: str) -> Any:
        """Return a side table's numbers in the order of the nodes. Do not write to them."""
        names = [self.nodes(side).names for side in sides_of(table)]
        return self.once(("aligned", table), lambda: self.side_info.align(table, *names), [table])

    def with_side_info(self, side_info: SideInfo) -> "Graph":
        """Return the same nodes and links with other side information."""
        return replace(self, side_info=side_info)

    def once(self, key: Hashable, build: Callable[[], T], tables: Iterable[str] = SIDE_TABLES) -> T:
        """Build something once for this graph and all its masks. It must not read the links.

        It also serves any other side information, such as the past's, that has the same `tables`.
        """
        key = key, self.side_info.identify(tables)
        if key not in self._memo:
            # The tables are held on to, so that no others can take their identity.
            self._memo[key] = build(), self.side_info
        return self._memo[key][0]

    def including(self, lncrnas: Iterable[str] = (), diseases: Iterable[str] = ()) -> "Graph":
        """Add the names that are not nodes yet, without links. If there are none, return self."""
        rows, cols = self.lncrnas.including(lncrnas), self.diseases.including(diseases)
        if (len(rows), len(cols)) == self.links.shape:
            return self
        links = self.links.copy()
        links.resize(len(rows), len(cols))
        return Graph(rows, cols, links, self.side_info, self.evidence)

    def locate(self, pairs: Pairs) -> tuple["Graph", Array, Array]:
        """Return a graph that includes the names of `pairs`, and each pair's row and column."""
        graph = self.including(pairs.lncrnas, pairs.diseases)
        rows = graph.lncrnas.names.get_indexer(pairs.lncrnas)[pairs.rows]
        return graph, rows, graph.diseases.names.get_indexer(pairs.diseases)[pairs.cols]

    def weigh(self, pairs: Pairs, others: Array | float) -> Array:
        """Lay out the weights of `pairs`, by default 1, in a matrix that is else `others`."""
        _, rows, cols = self.locate(pairs)
        weights = np.full(self.links.shape, others, dtype=np.float32)
        weights[rows, cols] = 1 if pairs.weights is None else pairs.weights
        return weights

    def label(self, lncrnas: Array, diseases: Array) -> dict[Side, pd.DataFrame]:
        """Return copies of two tables that have a row for each node, indexed by name."""
        return {
            side: pd.DataFrame(rows, self.nodes(side).names.rename(side), copy=True)
            for side, rows in zip(SIDES, (lncrnas, diseases), strict=True)
        }

    def without(self, hidden: Callable[[Array, Array], Array]) -> "Graph":
        """Remove the links, and their reports, for whose rows and columns `hidden` is true."""
        links = self.links.copy()
        links.data[hidden(row_of_cells(links), links.indices)] = 0
        links.eliminate_zeros()
        reports = self.evidence and self.evidence.take(
            ~hidden(self.evidence.rows, self.evidence.cols)
        )
        return replace(self, links=links, evidence=reports)

    def without_nodes(self, lncrnas: Array, diseases: Array) -> "Graph":
        """Make the marked nodes look as if no training row had named them."""
        return replace(
            self.without(lambda rows, cols: lncrnas[rows] | diseases[cols]),
            lncrnas=replace(self.lncrnas, observed=self.lncrnas.observed & ~lncrnas),
            diseases=replace(self.diseases, observed=self.diseases.observed & ~diseases),
        )

    def without_screens(self) -> "Graph":
        """Cut down a paper that lists far more links than others do, to its best-studied genes.

        The rest of such a screen says which paper was curated, not which disease is involved.
        """
        if self.evidence is None:
            return self
        surplus = self.evidence.surplus(self.degrees("lncrna")[self.evidence.rows])
        return self._of_reports(self.evidence.take(~surplus)) if surplus.any() else self

    def until(self, year: float) -> "Graph":
        """Return the graph as it stood at the end of `year`. Undated reports go."""
        graph = self.with_side_info(self.once(("until", year), lambda: self.side_info.until(year)))
        if self.evidence is None:
            return graph
        return graph._of_reports(self.evidence.take(is_past(self.evidence.years, year)))

    def _of_reports(self, reports: Evidence) -> "Graph":
        links = binary_matrix(reports.rows, reports.cols, self.links.shape)
        return replace(self, links=links, evidence=reports)

    @cached_property
    def _transposed(self) -> sparse.csr_array:
        return self.links.T.tocsr()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_memo": {}}

    def __repr__(self) -> str:
        sizes = zip((*self.links.shape, self.links.nnz), ("lncRNA", "disease", "link"), strict=True)
        return f"Graph({', '.join(count(n, what + '(s)') for n, what in sizes)})"
