"""Linear algebra on link matrices, with no knowledge of names."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd, svd_flip

from sklnc._utils import Array, batches

_BLOCK_CELLS = 2**22


@dataclass(frozen=True)
class Columns:
    """A matrix that need not be held whole, since `build` gives any of its columns, dense."""

    shape: tuple[int, int]
    build: Callable[[Array], Array]

    def whole(self) -> Array:
        """Build all of it."""
        if len(blocks := list(self.blocks())) == 1:
            return self.build(blocks[0])
        matrix = np.empty(self.shape, dtype=np.float32)
        for at in blocks:
            matrix[:, at[0] : at[-1] + 1] = self.build(at)
        return matrix

    def whole_if_small(self) -> "Array | Columns":
        """Build all of it if that is a single block."""
        return self.whole() if np.prod(self.shape) <= _BLOCK_CELLS else self

    def blocks(self, at: Array | None = None) -> Iterator[Array]:
        """Cut some columns, by default all, into blocks of bounded size."""
        at = np.arange(self.shape[1]) if at is None else at
        step = max(1, _BLOCK_CELLS // max(self.shape[0], 1))
        return (at[part] for part in batches(len(at), step))

    def at(self, rows: Array, cols: Array, left: Any = None) -> Array:
        """Return ``matrix[rows, cols]``, or ``(left @ matrix)[rows, cols]``."""
        values = np.empty(len(rows), dtype=np.float32)
        needed, places = _distinct(cols, self.shape[1])
        for at in self.blocks(needed):
            own = np.flatnonzero((cols >= at[0]) & (cols <= at[-1]))
            block, cells = self.build(at), (rows[own], places[own] - np.searchsorted(needed, at[0]))
            values[own] = block[cells] if left is None else product_at(left, block, *cells)
        return values


def products(left: Any, right: Any) -> Columns:
    """Return ``left @ right.T`` for a sparse `right`, whose rows give the columns."""
    left = left.tocsr() if sparse.issparse(left) else left
    shape = left.shape[0], right.shape[0]
    return Columns(shape, lambda at: np.ascontiguousarray(dense(left @ right[at].T)))


def dense_products(left: sparse.csr_array, right: sparse.csr_array) -> Columns:
    """Do what `products` does, ten times faster if few of the products are 0."""

    def build(at: Array) -> Array:
        own = right[at]
        used, places = _distinct(own.indices, own.shape[1])
        own = sparse.csr_array((own.data, places, own.indptr), shape=(len(at), len(used)))
        return left[:, used] @ dense(own.T.tocsr())

    return Columns((left.shape[0], right.shape[0]), build)


def binary_matrix(rows: Array, cols: Array, shape: tuple[int, ...]) -> sparse.csr_array:
    """Mark the given cells with 1, once each, skipping those with a position of -1."""
    found = (rows >= 0) & (cols >= 0)
    cells = rows[found].astype(np.int32), cols[found].astype(np.int32)
    matrix = sparse.csr_array((np.ones(found.sum(), dtype=np.float32), cells), shape=shape)
    matrix.data[:] = 1
    return matrix


def expand_rows(matrix: sparse.csr_array, rows: Array) -> tuple[Array, Array]:
    """List the stored cells of some rows: which of `rows` each is in, and its place in `data`."""
    starts = matrix.indptr[rows]
    counts = matrix.indptr[rows + 1] - starts
    origin = np.repeat(np.arange(len(rows)), counts)
    return origin, np.arange(len(origin)) + (starts - np.cumsum(counts) + counts)[origin]


def row_of_cells(matrix: sparse.csr_array) -> Array:
    """Return the row of each stored cell."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def reciprocal(values: Array) -> Array:
    """Return 1 / values, and 0 where a value is 0."""
    values = np.asarray(values, dtype=np.float32)
    return np.divide(1, values, out=np.zeros_like(values), where=values != 0)


def scale(matrix: sparse.csr_array, rows: Any = None, cols: Any = None) -> sparse.csr_array:
    """Multiply each row and each column of a sparse matrix by its own factor."""
    data = matrix.data
    if rows is not None:
        data = data * np.repeat(rows, np.diff(matrix.indptr))
    if cols is not None:
        data = data * cols[matrix.indices]
    return sparse.csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Scale each row to length 1, so that products of rows are cosines."""
    lengths = np.sqrt(np.bincount(row_of_cells(matrix), matrix.data**2, matrix.shape[0]))
    return scale(matrix.astype(np.float32), rows=reciprocal(lengths))


def dense(matrix: Any) -> Array:
    """Return a sparse or dense matrix as a float32 array."""
    return np.asarray(matrix.toarray() if sparse.issparse(matrix) else matrix, dtype=np.float32)


def cosines(profiles: sparse.csr_array) -> Columns:
    """Return the cosines of all rows, with 1 on the diagonal even for an empty row."""
    directions = unit_rows(profiles)
    inner = dense_products(directions, directions)
    return Columns(inner.shape, lambda at: with_diagonal(np.minimum(inner.build(at), 1), at, 1))


def with_diagonal(block: Array, at: Array, value: float) -> Array:
    """Set the cells of the columns `at` of a square matrix that lie on its diagonal."""
    block[at, np.arange(len(at))] = value
    return block


def truncated_svd(matrix: Any, n_components: int) -> tuple[Array, Array, Array]:
    """Return `U, s, V` of the leading singular triples, padded with zeros past the rank."""
    if matrix.shape[0] < matrix.shape[1]:
        v, s, u = truncated_svd(matrix.T, n_components)
        return u, s, v
    matrix = matrix.astype(np.float64)
    if matrix.shape[1] <= max(500, 2 * n_components):
        gram = matrix.T @ matrix
        squares, v = np.linalg.eigh(gram.toarray() if sparse.issparse(gram) else gram)
        s, v = np.sqrt(np.maximum(squares[::-1][:n_components], 0)), v[:, ::-1][:, :n_components]
        u, vt = svd_flip(matrix @ v / np.maximum(s, 1e-12), v.T)
    else:
        u, s, vt = randomized_svd(matrix, n_components, random_state=0)
    rank = int((s > 1e-6 * s[0]).sum())
    pad = (0, n_components - rank)
    return (
        np.pad(u[:, :rank], ((0, 0), pad)),
        np.pad(s[:rank], pad),
        np.pad(vt[:rank].T, ((0, 0), pad)),
    )


def best_match_similarity(profiles: sparse.csr_array, similarity: Array) -> Array:
    """Compare sets of diseases by each member's best match in the other set."""
    n_sets = profiles.shape[0]
    sizes = np.diff(profiles.indptr)
    best = np.zeros((n_sets, len(similarity)), dtype=np.float32)
    # Sets of one size form a regular block, which one vectorised maximum reduces.
    for size in np.unique(sizes[sizes > 0]):
        sets = np.flatnonzero(sizes == size)
        for part in np.array_split(sets, 1 + len(sets) * size * len(similarity) // _BLOCK_CELLS):
            members = profiles.indices[profiles.indptr[part, None] + np.arange(size)]
            best[part] = similarity[members].max(axis=1)
    matched = profiles @ best.T
    result = (matched + matched.T) * reciprocal(sizes[:, None] + sizes)
    np.fill_diagonal(result, 1)
    return result


def product_at(left: Any, right: Any, rows: Array, cols: Array) -> Array:
    """Return ``(left @ right)[rows, cols]`` without computing the whole product.

    As in NumPy, a column of positions and a row of positions stand for all their combinations.
    """
    if sparse.issparse(right):
        right = Columns(right.shape, partial(_dense_columns, right))
    if rows.ndim == 2:
        block = right.build(cols.ravel()) if isinstance(right, Columns) else right[:, cols.ravel()]
        return _as_grid(left[rows.ravel()] @ block, rows, cols)
    if isinstance(right, Columns):
        return right.at(rows, cols, left)
    if not sparse.issparse(left):
        parts = batches(len(rows), max(1, _BLOCK_CELLS // left.shape[1]))
        return np.hstack([np.einsum("ij,ji->i", left[rows[p]], right[:, cols[p]]) for p in parts])
    counts = np.diff(left.indptr)
    needed_rows, row_places = _distinct(rows, left.shape[0])
    needed_cols, col_places = _distinct(cols, right.shape[1])
    if len(needed_rows) * len(needed_cols) > 4 * _BLOCK_CELLS and len(needed_rows) > 1:
        sums, lower = np.empty(len(rows), dtype=np.float32), row_places < len(needed_rows) // 2
        for half in (lower, ~lower):
            sums[half] = product_at(left, right, rows[half], cols[half])
        return sums
    # Fetching a term on its own costs about as much as thirty in a block product. Both routes
    # add float32 terms in the same order, so the route does not change a score.
    block_cost = (counts[needed_rows].sum() + len(needed_rows)) * len(needed_cols)
    if block_cost < 30 * (counts[rows].sum() + len(rows)):
        block = right if len(needed_cols) == right.shape[1] else right[:, needed_cols]
        return (left[needed_rows] @ block)[row_places, col_places]
    origin, cells = expand_rows(left, rows)
    terms = left.data[cells] * right[left.indices[cells], cols[origin]]
    sums = np.zeros(len(rows), dtype=np.float32)
    np.add.at(sums, origin, terms)
    return sums


def cells_at(matrix: sparse.csr_array, rows: Array, cols: Array) -> Array:
    """Return ``matrix[rows, cols]``, through a dense block where that is quicker."""
    if rows.ndim == 2:
        return _as_grid(matrix[rows.ravel()][:, cols.ravel()].toarray(), rows, cols)
    needed_cols, col_places = _distinct(cols, matrix.shape[1])
    if matrix.shape[0] * len(needed_cols) <= 50 * len(rows):
        return matrix[:, needed_cols].toarray()[rows, col_places]
    return matrix[rows, cols]


def _dense_columns(matrix: Any, at: Array) -> Array:
    return dense(matrix[:, at].tocsr())


def _as_grid(block: Array, rows: Array, cols: Array) -> Array:
    return block if rows.shape[1] == cols.shape[0] == 1 else block.T


def _distinct(positions: Array, size: int) -> tuple[Array, Array]:
    """Do what `np.unique` with `return_inverse` does, without sorting."""
    used = np.zeros(size, dtype=bool)
    used[positions] = True
    return np.flatnonzero(used), (np.cumsum(used) - 1)[positions]
