"""Who is whose neighbour, from side information alone. All of it is shared between masks."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from scipy import sparse

from sklnc._utils import Array, Side
from sklnc.graph import Graph
from sklnc.graph.linalg import cosine_similarity, scale, unit_rows
from sklnc.transformers._name import NameSimilarity
from sklnc.transformers._semantic import SemanticSimilarity
from sklnc.transformers._supplied import SuppliedSimilarity

Scores: TypeAlias = Iterator[tuple[str, Array]]

#: The weight of the mean over all nodes, in a mean over a node's neighbours.
PRIOR = 0.05


def disease_kernels(graph: Graph) -> dict[str, Array]:
    """Weigh each disease (row) as a neighbour of each other disease (column), in several ways."""

    def build() -> dict[str, Array]:
        side_info, diseases = graph.side_info, graph.diseases
        kernels = {"name": NameSimilarity().compute(graph, "disease").copy()}
        # Cubing a cosine leaves only the close neighbours with a say.
        if side_info.hierarchy is not None:
            kernels["semantic"] = SemanticSimilarity().compute(graph, "disease").copy()
            terms = side_info.hierarchy.ancestry(diseases.names)
            counts = np.maximum(terms[: diseases.n_fitted].sum(axis=0), 1)
            rare_terms = scale(terms, cols=np.log(diseases.n_fitted / counts))
            kernels["lineage"] = cosine_similarity(rare_terms) ** 3
        if side_info.has("disease_similarity"):
            kernels["supplied"] = SuppliedSimilarity().compute(graph, "disease").T.copy()
        if side_info.has("mirna_disease"):
            kernels["mirna"] = cosine_similarity(graph.mirna_profiles("disease")) ** 3
        for kernel in kernels.values():
            np.fill_diagonal(kernel, 0)
        return kernels

    return graph.once("disease kernels", build)


def mirna_directions(graph: Graph, side: Side) -> sparse.csr_array:
    """Return each node's miRNAs as a vector of length 1."""
    return graph.once(("mirna directions", side), lambda: unit_rows(graph.mirna_profiles(side)))


def name_families(graph: Graph) -> sparse.csr_array:
    """Mark each lncRNA's family: names that differ only in digits, or that share a suffix."""

    def build() -> sparse.csr_array:
        stems = graph.lncrnas.names.str.casefold().str.replace(r"^.*-(?=[a-z])|\d+", "", regex=True)
        families, _ = stems.factorize()
        cells = np.arange(len(families)), families
        return sparse.csr_array((np.ones(len(families), dtype=np.float32), cells))

    return graph.once("name families", build)
