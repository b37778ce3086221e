"""The arithmetic behind `GraphScores`."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy import sparse

from sklnc._utils import SIDES, Array, Side
from sklnc.graph import Graph
from sklnc.graph.linalg import (
    cosine_similarity,
    dense,
    product_at,
    reciprocal,
    scale,
    unit_rows,
)
from sklnc.transformers._name import NameSimilarity
from sklnc.transformers._semantic import SemanticSimilarity
from sklnc.transformers._sequence import kmer_profiles
from sklnc.transformers._supplied import SuppliedSimilarity

Scores = Iterator[tuple[str, Array]]

# How much weight the mean over all nodes has in a mean over a node's neighbours.
_PRIOR = 0.05


def _disease_kernels(graph: Graph) -> dict[str, Array]:
    """Weigh each disease (row) as a neighbour of each other disease (column)."""
    side_info = graph.side_info
    kernels = {"name": NameSimilarity().compute(graph, "disease").copy()}
    if side_info.hierarchy is not None:
        kernels["semantic"] = SemanticSimilarity().compute(graph, "disease").copy()
        terms = side_info.hierarchy.ancestry(graph.diseases.names)
        counts = np.maximum(terms[: graph.diseases.n_fitted].sum(axis=0), 1)
        rare_terms = scale(terms, cols=np.log(graph.diseases.n_fitted / counts))
        kernels["lineage"] = cosine_similarity(rare_terms) ** 3
    if side_info.has("disease_similarity"):
        kernels["supplied"] = SuppliedSimilarity().compute(graph, "disease").T.copy()
    if side_info.has("mirna_disease"):
        kernels["mirna"] = cosine_similarity(graph.mirna_profiles("disease")) ** 3
    for kernel in kernels.values():
        np.fill_diagonal(kernel, 0)
    return kernels


def _centred_kmers(graph: Graph) -> Array:
    """Take out the composition that all sequences share, which would swamp the differences."""
    profiles = kmer_profiles(graph, k=4)
    sequenced = profiles.any(axis=1, keepdims=True)
    centred = (profiles - profiles.sum(axis=0) / max(int(sequenced.sum()), 1)) * sequenced
    return centred * reciprocal(np.linalg.norm(centred, axis=1, keepdims=True))


def _root(values: Array) -> Array:
    """Tame the long tail of a vote or count, for the sake of linear models."""
    return np.sign(values) * np.sqrt(np.abs(values))


class PairScores:
    """Score pairs in one graph, keeping what serves the next pairs too."""

    def __init__(self, graph: Graph, yearly_decay: float) -> None:
        self.graph = graph
        self.yearly_decay = yearly_decay
        self._kept: dict[str, Any] = {}

    def __call__(self, rows: Array, cols: Array) -> Array:
        return np.array(list(self.by_name(rows, cols).values()), dtype=np.float32).T

    def by_name(self, rows: Array, cols: Array) -> dict[str, Array]:
        """Compute each score for the pairs at `rows` and `cols`."""
        lncrna = self._keep("lncrna", lambda: dict(self._lncrna_scores()))
        disease = self._keep("disease", lambda: dict(self._disease_scores()))
        return {
            "lncrna_is_new": ~self.graph.lncrnas.observed[rows],
            "disease_is_new": ~self.graph.diseases.observed[cols],
            **{f"lncrna_{name}": values[rows] for name, values in lncrna.items()},
            **{f"disease_{name}": values[cols] for name, values in disease.items()},
            **{
                name: _root(values)
                for group in (self._disease_votes, self._relatives, self._lncrna_votes, self._walks)
                for name, values in group(rows, cols)
            },
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return PairScores, (self.graph, self.yearly_decay)

    def _keep(self, name: str, build: Callable[[], Any]) -> Any:
        if name not in self._kept:
            self._kept[name] = build()
        return self._kept[name]

    @property
    def _kernels(self) -> dict[str, Array]:
        return self.graph.once("disease kernels", lambda: _disease_kernels(self.graph))

    def _neighbour_weight(self, kernel: str) -> Array:
        observed = self.graph.diseases.observed.astype(np.float32)
        return self._keep(f"{kernel} weight", lambda: observed @ self._kernels[kernel] + _PRIOR)

    def _literature(self, decay: float) -> sparse.csr_array:
        reports, shape = self.graph.reports, self.graph.links.shape
        assert reports is not None
        return self._keep(f"literature {decay}", lambda: reports.weights(shape, decay))

    def _mirna_directions(self, side: Side) -> sparse.csr_array:
        graph = self.graph
        return graph.once(("unit mirnas", side), lambda: unit_rows(graph.mirna_profiles(side)))

    def _node_scores(self, side: Side) -> Scores:
        graph, axis = self.graph, 1 - SIDES.index(side)
        degrees = graph.degrees(side)
        yield "degree", np.log1p(degrees)
        yield "unlinked", degrees == 0
        if len(graph.side_info.mirnas):
            yield "mirnas", np.log1p(np.diff(graph.mirna_profiles(side).indptr))
        if graph.reports is not None:
            yield "papers", np.log1p(self._literature(1).sum(axis=axis))
            yield "recent_papers", np.log1p(self._literature(self.yearly_decay).sum(axis=axis))

    def _lncrna_scores(self) -> Scores:
        graph = self.graph
        yield from self._node_scores("lncrna")
        # Genes get a short name, in place of a catalogue number, once they are studied.
        yield (
            "name_brevity",
            graph.once("brevity", lambda: -np.log(graph.lncrnas.names.str.len().to_numpy())),
        )
        if graph.side_info.has("lncrna_mirna"):
            profiles, degrees = self._mirna_directions("lncrna"), np.log1p(graph.degrees("lncrna"))
            observed = graph.lncrnas.observed.astype(np.float32)
            own = np.diff(profiles.indptr) > 0
            total, weight = (profiles @ (v @ profiles) - own * v for v in (degrees, observed))
            prior = degrees.sum() / max(observed.sum(), 1)
            yield "neighbour_degree", (total + 0.5 * prior) / (weight + 0.5)

    def _disease_scores(self) -> Scores:
        graph = self.graph
        yield from self._node_scores("disease")
        degrees = np.log1p(graph.degrees("disease"))
        prior = degrees.sum() / max(graph.diseases.observed.sum(), 1)
        for name, kernel in self._kernels.items():
            total = degrees @ kernel + _PRIOR * prior
            yield f"{name}_neighbour_degree", total / self._neighbour_weight(name)
        n_fitted = graph.diseases.n_fitted
        yield from graph.once(
            "centrality",
            lambda: [
                (f"{name}_centrality", np.log1p(kernel[:n_fitted].sum(axis=0)))
                for name, kernel in self._kernels.items()
                if name in ("name", "semantic", "supplied")
            ],
        )
        if graph.side_info.hierarchy is not None:
            below = graph.ancestors()[:n_fitted]
            yield "descendants", np.log1p(below.sum(axis=0))
            largest = np.zeros_like(degrees)
            np.maximum.at(
                largest, below.indices, np.repeat(degrees[:n_fitted], np.diff(below.indptr))
            )
            yield "descendant_degree", largest

    def _disease_votes(self, rows: Array, cols: Array) -> Scores:
        """Ask which share of the diseases like this one are linked to the lncRNA."""
        graph = self.graph
        prior = _PRIOR * graph.degrees("lncrna")[rows] / max(graph.diseases.observed.sum(), 1)
        for name, kernel in self._kernels.items():
            votes = product_at(graph.links, kernel, rows, cols) + prior
            yield f"{name}_disease_vote", votes / self._neighbour_weight(name)[cols]

    def _relatives(self, rows: Array, cols: Array) -> Scores:
        """Count the disease's relatives that are linked to the lncRNA."""
        graph, hierarchy = self.graph, self.graph.side_info.hierarchy
        if hierarchy is None:
            return

        def relations() -> dict[str, Array]:
            children, descendants = hierarchy.parents(graph.diseases.names), graph.ancestors()
            return {
                "children": dense(children),
                "parents": dense(children.T.tocsr()),
                "descendants": dense(descendants),
                "ancestors": dense(descendants.T.tocsr()),
            }

        for name, relation in graph.once("relations", relations).items():
            linked = product_at(graph.links, relation, rows, cols)
            if name == "ancestors":  # where links pass upward, a missing one rules the pair out
                known = graph.ancestors() @ graph.diseases.observed.astype(np.float32)
                yield "ancestor_agreement", linked - known[cols]
            else:
                yield f"linked_{name}", linked

    def _lncrna_votes(self, rows: Array, cols: Array) -> Scores:
        """Ask how strongly the lncRNAs like this one are linked to the disease."""
        graph, side_info = self.graph, self.graph.side_info
        profiles: dict[str, Any] = {}
        if side_info.has("lncrna_mirna"):
            profiles["mirna"] = self._mirna_directions("lncrna")
        if side_info.has("lncrna_sequences"):
            profiles["sequence"] = graph.once("centred kmers", lambda: _centred_kmers(graph))
        n_observed = max(graph.lncrnas.observed.sum(), 1)
        for name, profile in profiles.items():
            yield f"{name}_lncrna_vote", self._via(name, profile, profile, rows, cols) / n_observed
        if side_info.has("lncrna_similarity"):
            similarity = SuppliedSimilarity().compute(graph, "lncrna")
            votes = product_at(graph.profiles("disease"), similarity.T, cols, rows)
            weight = self._keep(
                "supplied lncrna weight",
                lambda: similarity @ graph.lncrnas.observed - graph.lncrnas.observed + _PRIOR,
            )
            yield "supplied_lncrna_vote", votes / weight[rows]
        if side_info.has("lncrna_mirna") and side_info.has("mirna_disease"):
            targets = graph.once(
                "mirna targets", lambda: dense(self._mirna_directions("disease").T.tocsr())
            )
            yield "mirna_paths", product_at(profiles["mirna"], targets, rows, cols)

    def _walks(self, rows: Array, cols: Array) -> Scores:
        """Sum the paths lncRNA - disease - lncRNA - disease, under several weightings."""
        graph, links = self.graph, self.graph.links
        per_lncrna, per_disease = (reciprocal(graph.degrees(side)) for side in SIDES)
        cosine = scale(links, rows=np.sqrt(per_lncrna))
        yield "profile_lncrna_vote", self._via("cosine", cosine, cosine, rows, cols)
        near = scale(links, cols=np.sqrt(per_disease))
        shared = self._via("shared", near, links, rows, cols)
        yield "profile_disease_vote", shared * np.sqrt(per_disease)[cols]
        forward = scale(links, rows=per_lncrna)
        spread = self._via("walk", scale(links, cols=per_disease), forward, rows, cols)
        yield "walk_from_lncrna", spread * per_lncrna[rows]
        yield "walk_from_disease", spread * per_disease[cols]
        if graph.reports is not None:
            recent = scale(self._literature(self.yearly_decay), cols=np.sqrt(per_disease))
            shared = self._via("shared", recent, links, rows, cols)
            yield "recent_disease_vote", shared * np.sqrt(per_disease)[cols]

    def _via(self, name: str, left: Any, right: Any, rows: Array, cols: Array) -> Array:
        """Return ``(left @ right.T @ links)[rows, cols]``, with no lncRNA x lncRNA matrix."""
        graph = self.graph
        starts = np.diff(left.indptr)[rows] > 0 if sparse.issparse(left) else True
        if not (starts & (graph.degrees("disease")[cols] > 0)).any():
            return np.zeros(len(rows), dtype=np.float32)  # spares cold-start masks the product
        ends = self._keep(
            f"via {name}", lambda: np.ascontiguousarray(dense(graph.profiles("disease") @ right).T)
        )
        return product_at(left, ends, rows, cols)
