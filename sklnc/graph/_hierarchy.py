"""The disease hierarchy as a directed acyclic graph."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from sklnc._utils import Array, count, quote
from sklnc.graph._pairs import sort_names
from sklnc.graph.linalg import (
    Columns,
    binary_matrix,
    dense_products,
    expand_rows,
    reciprocal,
    with_diagonal,
)


def on_cycles(edges: pd.DataFrame) -> Array:
    """Mark the rows of ``child, parent`` that lie on a cycle."""
    codes, terms = pd.factorize(edges[["child", "parent"]].to_numpy().ravel())
    children, parents = codes.reshape(-1, 2).T
    matrix = binary_matrix(children, parents, (len(terms),) * 2)
    _, component = connected_components(matrix, connection="strong")
    return component[children] == component[parents]


class Hierarchy:
    """Terms and their parents. Terms need not be diseases of the data set.

    Parameters
    ----------
    edges : DataFrame
        Columns ``child`` and ``parent``.

    Raises
    ------
    ValueError
        If the edges form a cycle.

    Attributes
    ----------
    terms : Index
        The sorted names of all children and parents.

    See Also
    --------
    SideInfo : Builds one from its `disease_hierarchy`.
    sklnc.transformers.SemanticSimilarity : Compares diseases by it.

    Examples
    --------
    >>> edges = pd.DataFrame({"child": ["red rot", "rot"], "parent": ["rot", "decay"]})
    >>> Hierarchy(edges).ancestors(pd.Index(["red rot", "decay"])).toarray().tolist()
    [[0.0, 1.0], [0.0, 0.0]]
    """

    def __init__(self, edges: pd.DataFrame) -> None:
        self.terms = sort_names([*edges["child"], *edges["parent"]])
        children, parents = (self.terms.get_indexer(edges[end]) for end in ("child", "parent"))
        self._parents = binary_matrix(children, parents, (len(self.terms),) * 2)
        if (cyclic := on_cycles(edges)).any():
            names = quote(self.terms[np.unique(children[cyclic])])
            raise ValueError(f"The disease hierarchy has a cycle through {names}.")

    def ancestry(self, names: pd.Index, decay: float | Array = 1.0) -> sparse.csr_array:
        """Weigh, for each name, itself (1) and each of its ancestors.

        An ancestor gets its `decay` (one number, or one a term) times the largest weight among
        its children on the way up. The result is names x terms.
        """
        n_terms = len(self.terms)
        decay = np.broadcast_to(decay, n_terms)
        terms = self.terms.get_indexer(names)
        sources = np.flatnonzero(terms >= 0)
        terms, weights = terms[sources], np.ones(len(sources))
        ancestry = sparse.csr_array((len(names), n_terms))
        while len(sources):
            best = pd.Series(weights).groupby(sources * n_terms + terms).max()
            (sources, terms), weights = np.divmod(best.index.to_numpy(), n_terms), best.to_numpy()
            level = sparse.csr_array((weights, (sources, terms)), shape=ancestry.shape)
            ancestry = ancestry.maximum(level)
            origin, edges = expand_rows(self._parents, terms)
            sources, terms = sources[origin], self._parents.indices[edges]
            weights = weights[origin] * decay[terms]
        return ancestry

    def similarity(self, names: pd.Index, decay: float | Array) -> Array:
        """Return the share of two names' `ancestry` that lies on shared terms (Wang's measure)."""
        return self.similarity_columns(names, decay).whole()

    def similarity_columns(self, names: pd.Index, decay: float | Array) -> Columns:
        """Return the `similarity` of any number of names, to be built a few columns at a time."""
        values = self.ancestry(names, decay).astype(np.float32)
        marks, totals = values.sign(), values.sum(axis=1)
        own, other = dense_products(values, marks), dense_products(marks, values)

        def build(at: Array) -> Array:
            shared = own.build(at) + other.build(at)
            return with_diagonal(shared * reciprocal(totals[:, None] + totals[at]), at, 1)

        return Columns(own.shape, build)

    def parents(self, names: pd.Index) -> sparse.csr_array:
        """Mark, among `names`, each row's direct parents."""
        select = self._selector(names)
        return (select @ self._parents @ select.T).tocsr()

    def ancestors(
        self, names: pd.Index, among: pd.Index | None = None, decay: float = 1.0
    ) -> sparse.csr_array:
        """Mark each name's ancestors at any distance, without itself, `among` some or the same."""
        above = self.ancestry(names, decay) - self._selector(names)
        return (above @ self._selector(names if among is None else among).T).astype(np.float32)

    def _selector(self, names: pd.Index) -> sparse.csr_array:
        terms = self.terms.get_indexer(names)
        return binary_matrix(np.arange(len(names)), terms, (len(names), len(self.terms)))

    def __repr__(self) -> str:
        return f"Hierarchy({count(len(self.terms), 'term(s)')})"
