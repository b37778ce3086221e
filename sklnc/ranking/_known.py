"""What a data set already knows."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc.datasets import Dataset
from sklnc.graph import Graph, check_pairs


def graph_of(data: Dataset, diseases: Iterable[str] = ()) -> Graph:
    """Build the graph of all the links, with any further `diseases` as nodes."""
    links = check_pairs(data.associations)
    graph = Graph.from_pairs(links, np.ones(len(links), dtype=bool), data.side_info)
    return graph.including(
        pd.Index([], dtype=object), pd.Index(list(set(diseases)), dtype=object).sort_values()
    )


def known_links(graph: Graph) -> sparse.csr_array:
    """Mark the links, and the pairs that are known through a link to a subtype."""
    return (graph.links + graph.links @ graph.ancestors()).astype(bool)
