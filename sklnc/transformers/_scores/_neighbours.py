"""Who is whose neighbour, from side information alone. All of it is shared between masks."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._utils import Array, Side
from sklnc.genome import loci_of
from sklnc.graph import Graph, sides_of
from sklnc.graph.linalg import (
    Columns,
    cosines,
    reciprocal,
    scale,
    truncated_svd,
    unit_rows,
    with_diagonal,
)
from sklnc.graph.profiles import semantic_columns
from sklnc.transformers._name import NameSimilarity
from sklnc.transformers._scores._context import Context

#: The weight of the mean over all nodes, in a mean over a node's neighbours.
PRIOR = 0.05
_MAX_DENSE, _NEIGHBOURS = 2_000, 200
_NARROW, _BINS, _MAX_RANK = 20, 5, 64


def disease_kernels(graph: Graph) -> dict[str, Any]:
    """Weigh each disease (row) as a neighbour of each other disease (column), in several ways.

    Among very many diseases, each keeps only its nearest neighbours, in a sparse matrix.
    """

    def build() -> dict[str, Any]:
        n_fitted = graph.diseases.n_fitted
        return {name: _nearest(kernel, n_fitted) for name, kernel in _similarities(graph)}

    return graph.once("disease kernels", build)


def _similarities(graph: Graph) -> Iterator[tuple[str, Columns]]:
    side_info, diseases = graph.side_info, graph.diseases
    yield "name", NameSimilarity().columns(diseases)
    if side_info.hierarchy is not None:
        yield "semantic", semantic_columns(graph)
        terms = side_info.hierarchy.ancestry(diseases.names)
        counts = np.maximum(terms[: diseases.n_fitted].sum(axis=0), 1)
        yield "lineage", _cubed_cosines(scale(terms, cols=np.log(diseases.n_fitted / counts)))
    if side_info.has("disease_similarity"):
        supplied = graph.aligned("disease_similarity")
        yield "supplied", Columns(supplied.shape, lambda at: supplied[at].T.copy())
    if side_info.has("mirna_disease"):
        yield "mirna", _cubed_cosines(graph.mirna_profiles("disease"))
    if side_info.has("disease_features"):
        profiles = sparse.csr_array(standard_profiles(graph, "disease_features"))
        yield "feature", _cubed_cosines(profiles)


def _cubed_cosines(profiles: sparse.csr_array) -> Columns:
    """Leave only the close neighbours with a say."""
    plain = cosines(profiles)
    return Columns(plain.shape, lambda at: np.maximum(plain.build(at), 0) ** 3)


def _nearest(similarity: Columns, n_fitted: int) -> Any:
    if n_fitted <= _MAX_DENSE:
        return with_diagonal(similarity.whole(), np.arange(similarity.shape[0]), 0)
    blocks = []
    for at in similarity.blocks():
        block = np.ascontiguousarray(with_diagonal(similarity.build(at), at, 0).T)
        fitted = block[:, :n_fitted]
        bar = np.sort(fitted)[:, [-_NEIGHBOURS]]
        # Of those that tie for the last places, the first by name stay.
        above, tied = fitted > bar, (fitted == bar) & (bar > 0)
        tied &= tied.cumsum(axis=1, dtype=np.int32) <= _NEIGHBOURS - above.sum(axis=1)[:, None]
        cells = np.divmod(np.flatnonzero(above | tied).astype(np.int32), n_fitted)
        blocks.append(sparse.csr_array((block[cells], cells), shape=block.shape))
    return sparse.vstack(blocks).T


def neighbour_weights(context: Context) -> dict[str, Array]:
    """Sum the weights of each disease's neighbours, in each of the `disease_kernels`."""
    graph = context.graph
    observed = graph.diseases.observed.astype(np.float32)
    return context.keep(
        "neighbour weights",
        lambda: {name: observed @ k + PRIOR for name, k in disease_kernels(graph).items()},
    )


def standard_profiles(graph: Graph, table: str) -> Array:
    """Return a table of numbers as z-scores, with 0 for gaps.

    The columns of a narrow table are also cut into bins, so that their effect need not be linear.
    """

    def build() -> Array:
        values = pd.DataFrame(graph.aligned(table))
        if values.shape[1] <= _NARROW:
            bins = np.ceil(values.loc[:, values.nunique() > 2].rank(pct=True) * _BINS)
            marks = [(bins == i + 1).astype(float).mask(bins.isna()) for i in range(_BINS)]
            values = pd.concat([values, *marks], axis=1, ignore_index=True)
        scores = (values - values.mean()) * reciprocal(values.std(ddof=0).fillna(0).to_numpy())
        return scores.fillna(0).clip(-5, 5).to_numpy(dtype=np.float32)

    return graph.once(("profiles", table), build, [table])


def ridge_basis(graph: Graph, table: str) -> Array:
    """Return `B` such that ``B @ B.T @ y`` is a ridge regression of `y` on a table of numbers."""

    def build() -> Array:
        profiles, (side,) = standard_profiles(graph, table), sides_of(table)
        fitted = profiles[: graph.nodes(side).n_fitted]
        _, sizes, axes = truncated_svd(fitted, min(_MAX_RANK, fitted.shape[1]))
        return (profiles @ axes / np.sqrt(sizes**2 + len(fitted))).astype(np.float32)

    return graph.once(("ridge basis", table), build, [table])


def mirna_directions(graph: Graph, side: Side) -> sparse.csr_array:
    """Return each node's miRNAs as a vector of length 1."""
    return graph.once(("mirna directions", side), lambda: unit_rows(graph.mirna_profiles(side)))


def spelt(graph: Graph) -> pd.Index:
    """Return the lncRNAs' names: the annotation's if there is one, since those have a date."""
    if graph.side_info.has("genes"):
        return pd.Index(loci_of(graph)["symbol"].fillna(""), dtype=object)
    return graph.lncrnas.names


def name_families(graph: Graph) -> sparse.csr_array:
    """Mark each lncRNA's family: names that differ only in digits, or that share a suffix."""

    def build() -> sparse.csr_array:
        stems = spelt(graph).str.casefold().str.replace(r"^.*-(?=[a-z])|\d+", "", regex=True)
        families, _ = stems.factorize()
        cells = np.arange(len(families)), families
        return sparse.csr_array((np.ones(len(families), dtype=np.float32), cells))

    return graph.once("name families", build, ["genes", "former_genes"])
