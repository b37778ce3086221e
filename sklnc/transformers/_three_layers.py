"""VADLP's graph of lncRNAs, diseases and miRNAs."""

from typing import Any

import numpy as np

from sklnc._utils import SIDES, Array
from sklnc.graph import Graph
from sklnc.graph.linalg import best_match_similarity, dense
from sklnc.transformers._functional import FunctionalSimilarity
from sklnc.transformers._semantic import supplied_or_semantic
from sklnc.transformers.base import USE_GRAPHBOOST, CrossFitTransformer, check_feature_bytes

#: The most lncRNAs, diseases and miRNAs together: each pair has two dense rows of that length.
MAX_NODES = 5_000


class ThreeLayerTransformer(CrossFitTransformer):
    """Gives each pair two rows, each with one column for every node of the three layers."""

    _reads_tables = ("lncrna_mirna", "mirna_disease")
    _order: tuple[str, str, str]
    _prefix: str
    disease_similarity: Any

    def _default_parts(self) -> dict[str, Any]:
        lncrnas = FunctionalSimilarity(self.disease_similarity)
        return {"disease_similarity": supplied_or_semantic(), "lncrna_similarity": lncrnas}

    def _check_size(self, graph: Graph, n_pairs: int = 0) -> None:
        n_nodes = len(graph.lncrnas) + len(graph.diseases) + len(graph.side_info.mirnas)
        if n_nodes > MAX_NODES:
            raise ValueError(
                f"The graph has {n_nodes:,} lncRNAs, diseases and miRNAs, over the limit of "
                f"{MAX_NODES:,} for a dense N x N graph. {USE_GRAPHBOOST}"
            )
        check_feature_bytes(n_pairs, 2 * n_nodes)

    def _edges(self, graph: Graph) -> tuple[Array, Array]:
        """Return the weights from each lncRNA, and from each disease, to all fitted nodes."""
        fitted = {side: graph.nodes(side).n_fitted for side in SIDES}

        def rows(side: Any, other: Any) -> Array:
            similarity = self._part(f"{side}_similarity").compute(graph, side)
            blocks = {
                side: similarity[:, : fitted[side]],
                other: dense(graph.profiles(side))[:, : fitted[other]],
                "mirna": dense(graph.mirna_profiles(side)),
            }
            return np.hstack([blocks[layer] for layer in self._order])

        return rows("lncrna", "disease"), rows("disease", "lncrna")

    def _mirna_similarity(self, graph: Graph) -> Array:
        builder = self._part("disease_similarity")

        def build() -> Array:
            diseases = builder.compute(graph, "disease")
            return best_match_similarity(graph.mirna_profiles("disease").T.tocsr(), diseases)

        return builder.derive(graph, "mirna", build)

    def _feature_names(self) -> list[str]:
        graph = self.graph_
        names = {
            "lncrna": graph.lncrnas.names,
            "disease": graph.diseases.names,
            "mirna": graph.side_info.mirnas,
        }
        nodes = [f"{layer}_{name}" for layer in self._order for name in names[layer]]
        return [f"{side}_{self._prefix}_{node}" for side in SIDES for node in nodes]
