"""Ranking the pairs that are not yet known."""

import warnings
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from sklnc._docs import fill_doc
from sklnc._utils import quote
from sklnc.datasets import Dataset
from sklnc.ranking.lists import ListKind, Ranker, query_of
from sklnc.ranking.queries import Queries
from sklnc.ranking.reasons import Reasons


@fill_doc
def rank_candidates(
    model: Any,
    data: Dataset,
    *,
    disease: str | Iterable[str] | None = None,
    lncrna: str | Iterable[str] | None = None,
    top: int = 20,
    unstudied: bool = False,
    among: Iterable[str] | None = None,
    reasons: bool = True,
    exhaustive: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> pd.DataFrame:
    """List the best-scoring new lncRNAs for a disease, or new diseases for an lncRNA.

    A link that is known under any name is never offered: see `Dataset.covers`. Only the pairs of
    the queries are scored. Equal scores are ordered by name.

    Parameters
    ----------
    {fitted_model}
    data : Dataset
        The known links, and the nodes to choose from.
    disease, lncrna : str or list of str, optional
        The queries, as `Dataset.read_queries` takes them. Each gets its own list, or a warning
        if it has no candidate left. With neither, every disease does.
    top : int, default=20
        The length of each list, unless there are fewer candidates.
    unstudied : bool, default=False
        List only lncRNAs that have no link to any disease.
    among : list of str, optional
        List only these lncRNAs, with equal scores in this order. That adds ``overall_rank``, the
        place that each would have without `among`. For an experiment's table, see `rank_among`.
    reasons : bool, default=True
        Add a column for each kind of `find_reasons`. With the genome's tables, also add
        ``specificity``: of the 20 best studied diseases, less this one's relatives, the share that
        neither have the lncRNA nor would be offered it in their top 20, or as high as here.
    exhaustive : bool, default=False
        Give every pair the full score. Otherwise, for lists of more than two million pairs in all,
        GraphBoost's linear models choose the contenders first, which may miss a rare candidate.
    progress : callable, optional
        Called with the numbers of finished and of all queries.

    Returns
    -------
    DataFrame
        The columns ``disease, lncrna, rank, score, popularity_rank, ranked_for``, the reasons, and
        ``asked_as``. `popularity_rank` is the place among the same candidates by number of links
        alone; equal numbers share the best place. `ranked_for` says which of the two names is the
        query, and `asked_as` how that was typed. The score orders candidates; it is not a
        probability that the link is true.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> from sklnc.estimators import DegreeBaseline
    >>> data = make_dataset(30, 20, 100, random_state=0)
    >>> model = DegreeBaseline().fit(*data.pairs())
    >>> rank_candidates(model, data, disease=data.diseases[0], top=3)["rank"].tolist()
    [1, 2, 3]
    """
    queries = Queries.read(data, disease, lncrna)
    genes = None if among is None else tuple(data.find("lncrna", among))
    kinds = [ListKind(side, top, unstudied, genes) for side in queries.names]
    ranker = Ranker(model, data, exhaustive, progress)
    lists = ranker.rank(kinds, queries.names)
    if reasons:
        lists = {kind: ranker.with_specificity(kind, table) for kind, table in lists.items()}
    candidates = pd.concat(lists.values(), ignore_index=True)
    if reasons:
        candidates = Reasons(candidates, data).added_to(candidates)
    for side, own in queries.spellings.items():
        listed = set(query_of(candidates[candidates["ranked_for"] == side]).unique())
        empty = [typed for name in own if name not in listed for typed in own[name]]
        if empty and genes != ():
            warnings.warn(f"No candidate for {quote(empty, 50)}: all are known.", stacklevel=2)
    return queries.with_spellings(candidates)
