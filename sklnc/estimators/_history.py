"""Learning from a data set's own history what gets reported next."""

import numpy as np

from sklnc._utils import Array, check_count
from sklnc.graph import Graph, Mask, PastMask

# With fewer discoveries than this to learn from, dates only weigh the reports.
_MIN_DISCOVERIES = 200


def history_rounds(
    graph: Graph, rows: Array, cols: Array, n_years: int
) -> list[tuple[Array, Mask]]:
    """List, for each of the last years, the pairs then unknown between nodes then linked.

    Each comes with the mask that turns the graph back to that year. The list is empty if too few
    of those pairs were reported afterwards, or if most reports have no date.
    """
    n_years, evidence = check_count("history", n_years, 0), graph.evidence
    if evidence is None or np.isnan(evidence.years).mean() > 0.5:
        return []
    rounds: list[tuple[Array, Mask]] = []
    found = graph.until(np.inf).links[rows, cols] > 0
    # A link without a date may have been known all along.
    usable = found | (graph.links[rows, cols] == 0)
    for year in range(int(evidence.present) - n_years, int(evidence.present)):
        past = graph.until(year)
        linked = (past.degrees("lncrna")[rows] > 0) & (past.degrees("disease")[cols] > 0)
        rounds.append(
            (np.flatnonzero(usable & linked & (past.links[rows, cols] == 0)), PastMask(year))
        )
    return rounds if sum(found[kept].sum() for kept, _ in rounds) >= _MIN_DISCOVERIES else []
