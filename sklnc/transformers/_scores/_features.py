"""Scores from any numbers about the nodes: what nodes with such numbers are linked to."""

import numpy as np

from sklnc._utils import SIDES, Array, Side
from sklnc.graph.linalg import product_at
from sklnc.transformers._scores._context import Context, Scores, rooted
from sklnc.transformers._scores._neighbours import ridge_basis


@rooted
def feature_scores(context: Context, rows: Array, cols: Array) -> Scores:
    """Regress the degrees, and the links of each node on the other side, on the features."""
    graph, at = context.graph, dict(zip(SIDES, (rows, cols), strict=True))
    sides = [side for side in SIDES if graph.side_info.has(f"{side}_features")]
    bases = {side: ridge_basis(graph, f"{side}_features") for side in sides}
    for side, basis in bases.items():
        yield f"{side}_feature_degree", _degrees(context, side, basis)[at[side]]
    if "lncrna" in bases:
        basis = bases["lncrna"]
        yield "feature_lncrna_vote", context.via("features", basis, basis, rows, cols)
    if len(bases) == 2:
        left, right = bases.values()
        ends = context.keep("feature paths", lambda: left.T @ (graph.links @ right) @ right.T)
        yield "feature_paths", product_at(left, ends, rows, cols)


def _degrees(context: Context, side: Side, basis: Array) -> Array:
    """Predict how far each node's log degree is from the mean, from the other nodes'."""

    def predict() -> Array:
        degrees, observed = (
            np.log1p(context.graph.degrees(side)),
            context.graph.nodes(side).observed,
        )
        centred = (degrees - degrees.sum() / max(observed.sum(), 1)) * observed
        return basis @ (centred @ basis) - (basis**2).sum(axis=1) * centred

    return context.keep(f"{side} feature degrees", predict)
