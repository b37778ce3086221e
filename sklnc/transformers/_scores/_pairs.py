"""Scores of a pair."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import inv

from sklnc._utils import SIDES, Array
from sklnc.graph import Graph
from sklnc.graph.linalg import cells_at, dense, product_at, reciprocal, row_of_cells, scale
from sklnc.transformers._scores._neighbours import PRIOR, Scores, disease_kernels, mirna_directions
from sklnc.transformers._scores._nodes import attention, disease_scores, lncrna_scores
from sklnc.transformers._sequence import centred_kmer_profiles
from sklnc.transformers._supplied import SuppliedSimilarity

_EASE_RIDGE = 100


class PairScores:
    """Score pairs in one graph. Only the pairs asked for are scored; what serves all is kept."""

    def __init__(self, graph: Graph, yearly_decay: float) -> None:
        self.graph = graph
        self.yearly_decay = yearly_decay
        self._kept: dict[str, Any] = {}

    def __call__(self, rows: Array, cols: Array) -> Array:
        return np.array(list(self.by_name(rows, cols).values()), dtype=np.float32).T

    def __reduce__(self) -> tuple[Any, ...]:
        return PairScores, (self.graph, self.yearly_decay)

    def by_name(self, rows: Array, cols: Array) -> dict[str, Array]:
        """Compute each score for the pairs at `rows` and `cols`."""
        graph = self.graph
        lncrna_attention, disease_attention = self._keep(
            "attention", lambda: attention(graph, self._recent)
        )
        lncrna = self._keep("lncrna", lambda: dict(lncrna_scores(graph)))
        disease = self._keep(
            "disease", lambda: dict(disease_scores(graph, self._neighbour_weights))
        )
        groups = self._disease_votes, self._relatives, self._lncrna_votes, self._walks, self._ease
        return {
            "lncrna_is_new": ~graph.lncrnas.observed[rows],
            "disease_is_new": ~graph.diseases.observed[cols],
            "lncrna_unlinked": graph.degrees("lncrna")[rows] == 0,
            "disease_unlinked": graph.degrees("disease")[cols] == 0,
            "attention": lncrna_attention[rows] + disease_attention[cols],
            "disease_degree": disease["degree"][cols],
            **{f"lncrna_{name}": values[rows] for name, values in lncrna.items()},
            **{f"disease_{name}": values[cols] for name, values in disease.items()},
            # The root tames the long tails of votes and counts, for the sake of linear models.
            **{
                name: np.copysign(np.sqrt(np.abs(values)), values)
                for group in groups
                for name, values in group(rows, cols)
            },
        }

    def _keep(self, name: str, build: Callable[[], Any]) -> Any:
        if name not in self._kept:
            self._kept[name] = build()
        return self._kept[name]

    @cached_property
    def _recent(self) -> sparse.csr_array:
        """The links, weighted by their recent reports if there is evidence."""
        reports, links = self.graph.reports, self.graph.links
        return links if reports is None else reports.weights(links.shape, self.yearly_decay)

    @cached_property
    def _neighbour_weights(self) -> dict[str, Array]:
        observed = self.graph.diseases.observed.astype(np.float32)
        return {name: observed @ k + PRIOR for name, k in disease_kernels(self.graph).items()}

    def _disease_votes(self, rows: Array, cols: Array) -> Scores:
        """Ask which share of the diseases like this one are linked to the lncRNA."""
        graph = self.graph
        prior = graph.degrees("lncrna")[rows] * (PRIOR / max(int(graph.diseases.observed.sum()), 1))
        for name, kernel in disease_kernels(graph).items():
            votes = product_at(graph.links, kernel, rows, cols) + prior
            yield f"{name}_disease_vote", votes / self._neighbour_weights[name][cols]

    def _relatives(self, rows: Array, cols: Array) -> Scores:
        """Count the disease's relatives in the hierarchy that are linked to the lncRNA."""
        graph, links, hierarchy = self.graph, self.graph.links, self.graph.side_info.hierarchy
        if hierarchy is None:
            return
        parents = graph.once("parents", lambda: hierarchy.parents(graph.diseases.names))
        ancestors = graph.ancestors()
        counts = self._keep("relatives", lambda: _linked_relatives(links, parents, ancestors))
        for name, matrix in counts.items():
            values = cells_at(matrix, rows, cols)
            if name == "ancestor_agreement":  # where links pass upward, a gap rules the pair out
                values = values - (ancestors @ graph.diseases.observed.astype(np.float32))[cols]
            yield name, values

    def _lncrna_votes(self, rows: Array, cols: Array) -> Scores:
        """Ask how strongly the lncRNAs like this one are linked to the disease."""
        graph, side_info = self.graph, self.graph.side_info
        observed = graph.lncrnas.observed.astype(np.float32)
        profiles: dict[str, Any] = {}
        if side_info.has("lncrna_mirna"):
            profiles["mirna"] = mirna_directions(graph, "lncrna")
        if side_info.has("lncrna_sequences"):
            profiles["sequence"] = centred_kmer_profiles(graph)
        for name, profile in profiles.items():
            votes = self._via(name, profile, profile, rows, cols)
            yield f"{name}_lncrna_vote", votes / max(observed.sum(), 1)
        if side_info.has("lncrna_similarity"):
            similarity = SuppliedSimilarity().compute(graph, "lncrna")
            votes = product_at(graph.profiles("disease"), similarity.T, cols, rows)
            yield "supplied_lncrna_vote", votes / (similarity @ observed - observed + PRIOR)[rows]
        if side_info.has("lncrna_mirna") and side_info.has("mirna_disease"):
            targets = graph.once(
                "mirna targets", lambda: dense(mirna_directions(graph, "disease").T.tocsr())
            )
            yield "mirna_paths", product_at(profiles["mirna"], targets, rows, cols)

    def _walks(self, rows: Array, cols: Array) -> Scores:
        """Sum the paths lncRNA - disease - lncRNA - disease, under several weightings."""
        graph, links = self.graph, self.graph.links
        per_lncrna, per_disease = (reciprocal(graph.degrees(side)) for side in SIDES)
        cosine = scale(links, rows=np.sqrt(per_lncrna))
        yield "profile_lncrna_vote", self._via("cosine", cosine, cosine, rows, cols)
        weighted = {"profile": links} | ({"recent": self._recent} if graph.reports else {})
        for name, matrix in weighted.items():
            shared = self._via(
                "shared", scale(matrix, cols=np.sqrt(per_disease)), links, rows, cols
            )
            yield f"{name}_disease_vote", shared * np.sqrt(per_disease)[cols]
        forward = scale(links, rows=per_lncrna)
        spread = self._via("walk", scale(links, cols=per_disease), forward, rows, cols)
        yield "walk_from_lncrna", spread * per_lncrna[rows]
        yield "walk_from_disease", spread * per_disease[cols]

    def _ease(self, rows: Array, cols: Array) -> Scores:
        """Predict each disease's column from the others by ridge regression, and each row."""
        scores = np.zeros((2, len(rows)), dtype=np.float32)
        if self._any_linked(self.graph.links, rows, cols):
            # One inverse, taken on the shorter side, serves both regressions.
            flip = self.graph.lncrnas.n_fitted < self.graph.diseases.n_fitted
            tall = self.graph.profiles("disease" if flip else "lncrna")
            inverse, residual_share = self._keep("ease", lambda: _ease_parts(tall))
            long, short = (cols, rows) if flip else (rows, cols)
            fitted, own = product_at(tall, inverse, long, short), cells_at(tall, long, short)
            scores[int(flip)] = own - fitted / inverse.diagonal()[short]
            scores[int(not flip)] = own - fitted * _EASE_RIDGE / residual_share[long]
        yield from zip(("ease_from_diseases", "ease_from_lncrnas"), scores, strict=True)

    def _via(self, name: str, left: Any, right: Any, rows: Array, cols: Array) -> Array:
        """Return ``(left @ right.T @ links)[rows, cols]``, with no lncRNA x lncRNA matrix."""
        if not self._any_linked(left, rows, cols):
            return np.zeros(len(rows), dtype=np.float32)
        by_disease = self.graph.profiles("disease")
        ends = self._keep(f"via {name}", lambda: np.ascontiguousarray(dense(by_disease @ right).T))
        return product_at(left, ends, rows, cols)

    def _any_linked(self, left: Any, rows: Array, cols: Array) -> bool:
        """Tell whether any path can exist, which spares cold-start masks the products."""
        starts = np.diff(left.indptr)[rows] > 0 if sparse.issparse(left) else True
        return bool((starts & (self.graph.degrees("disease")[cols] > 0)).any())


def _linked_relatives(
    links: sparse.csr_array, parents: sparse.csr_array, ancestors: sparse.csr_array
) -> dict[str, sparse.csr_array]:
    children = links @ parents
    # A link to a general disease that no subtype accounts for hints at one.
    unexplained = links - links.multiply(children > 0)
    return {
        "linked_children": children,
        "linked_descendants": links @ ancestors,
        "linked_parents": links @ parents.T,
        "unexplained_parents": unexplained @ parents.T,
        "ancestor_agreement": links @ ancestors.T,
    }


def _ease_parts(tall: sparse.csr_array) -> tuple[Array, Array]:
    gram = dense(tall.T @ tall)
    gram[np.diag_indices_from(gram)] += _EASE_RIDGE
    inverse = np.ascontiguousarray(inv(gram, overwrite_a=True, check_finite=False))
    rows = row_of_cells(tall)
    leverage = np.bincount(rows, product_at(tall, inverse, rows, tall.indices), tall.shape[0])
    return inverse, 1 - leverage
