"""Links of the disease's relatives in the hierarchy."""

import numpy as np
from scipy import sparse

from sklnc._utils import Array
from sklnc.graph.linalg import cells_at
from sklnc.transformers._scores._context import Context, Scores, rooted


@rooted
def linked_relatives(context: Context, rows: Array, cols: Array) -> Scores:
    """Count the disease's relatives that are linked to the lncRNA."""
    graph, hierarchy = context.graph, context.graph.side_info.hierarchy
    if hierarchy is None:
        return
    parents = graph.once("parents", lambda: hierarchy.parents(graph.diseases.names))
    ancestors = graph.ancestors()
    for name, matrix in context.keep("relatives", lambda: _count(graph.links, parents, ancestors)):
        values = cells_at(matrix, rows, cols)
        if name == "ancestor_agreement":  # where links pass upward, a gap rules the pair out
            values = values - (ancestors @ graph.diseases.observed.astype(np.float32))[cols]
        yield name, values


def _count(
    links: sparse.csr_array, parents: sparse.csr_array, ancestors: sparse.csr_array
) -> list[tuple[str, sparse.csr_array]]:
    children = links @ parents
    # A link to a general disease that no subtype accounts for hints at one.
    unexplained = links - links.multiply(children > 0)
    return [
        ("linked_children", children),
        ("linked_descendants", links @ ancestors),
        ("linked_parents", links @ parents.T),
        ("unexplained_parents", unexplained @ parents.T),
        ("ancestor_agreement", links @ ancestors.T),
    ]
