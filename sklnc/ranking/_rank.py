"""Ranking the pairs that are not yet known."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from sklnc._docs import fill_doc
from sklnc._side_tables import GENOME_TABLES
from sklnc._utils import SIDES, Array, Side, batches, check_count, other_side, quote
from sklnc.datasets import Dataset
from sklnc.estimators.base import PairEstimator
from sklnc.estimators.first_pass import has_first_pass, score_contenders
from sklnc.graph import Graph, Pairs
from sklnc.metrics import positive_scores
from sklnc.ranking._reasons import summarise_reasons

_PANEL_DISEASES, _PANEL_TOP = 20, 20
_PAIRS_PER_CHUNK, _MAX_LISTS = 2**20, 500
_EXHAUSTIVE_PAIRS = 2_000_000
# A plain Pipeline builds the features of all the rows that it is given, however wide they are.
_PAIRS_PER_PIPELINE_CALL = 2**14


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
        ``specificity``: of the 20 best studied diseases, less this one and its kin, the share that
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
    top = check_count("top", top)
    asked: dict[Side, dict[str, str]] = {
        "disease": data.read_queries("disease", () if disease is None else disease),
        "lncrna": data.read_queries("lncrna", () if lncrna is None else lncrna),
    }
    queries = {side: list(dict.fromkeys(read.values())) for side, read in asked.items()}
    if not any(queries.values()):
        queries["disease"] = data.diseases.tolist()
    if (unstudied or among is not None) and queries["lncrna"]:
        kind = "unstudied" if unstudied else "chosen"
        raise ValueError(f"A list of {kind} lncRNAs is for a disease, not for an lncRNA.")
    if unstudied and not len(data.unstudied):
        raise ValueError("Every lncRNA of the data has a link. Give an annotation, as --genes.")
    graph = data.graph.including(diseases=queries["disease"])
    chosen = None if among is None else graph.lncrnas.names.get_indexer(data.find("lncrna", among))
    lists, total = [], sum(map(len, queries.values()))
    for side, names in queries.items():
        degrees = graph.degrees(other_side(side)).astype(int)
        is_large = side == "disease" and len(names) * len(data.lncrnas) > _EXHAUSTIVE_PAIRS
        is_quick = is_large and not exhaustive and among is None and has_first_pass(model)
        for pairs, scores in _lists(model, graph, data, side, names, unstudied, top * is_quick):
            offered = np.arange(len(pairs))
            if chosen is not None:
                offered = (found := pd.Index(pairs.rows).get_indexer(chosen))[found >= 0]
            best = offered[_best(scores[offered], top)]
            popularity = degrees[pairs.rows if side == "disease" else pairs.cols]
            places = np.arange(1, len(best) + 1)
            at_most = np.bincount(popularity[offered]).cumsum()
            by_popularity = 1 + len(offered) - at_most[popularity[best]]
            overall = places if chosen is None else _places(scores[best], scores)
            ends, kinds = (pairs.rows[best], pairs.cols[best]), np.full(len(best), side)
            lists.append((*ends, places, scores[best], by_popularity, overall, kinds))
            if progress:
                progress(len(lists), total)
    columns = map(np.concatenate, zip(*lists, strict=True))
    rows, cols, ranks, scores, popularity, overall, sides = columns
    candidates = pd.DataFrame(
        {
            "disease": graph.diseases.names[cols].astype(str),
            "lncrna": graph.lncrnas.names[rows].astype(str),
            "rank": ranks,
            "score": scores,
            "popularity_rank": popularity,
            "overall_rank": overall,
            "ranked_for": sides,
        }
    )
    if reasons:
        if has_genome(data):
            candidates["specificity"] = _specificity(model, data, candidates, unstudied)
        candidates = candidates.join(summarise_reasons(candidates, data))
    candidates = candidates.drop(columns=["overall_rank"] * (among is None))
    return candidates.assign(asked_as=_asked_as(candidates, asked))


def query_of(candidates: pd.DataFrame) -> pd.Series:
    """Return the name that each candidate was listed for."""
    return candidates["disease"].where(candidates["ranked_for"] == "disease", candidates["lncrna"])


def has_genome(data: Dataset) -> bool:
    """Tell whether the data has a table that speaks of lncRNAs whether or not they are studied."""
    return any(map(data.side_info.has, GENOME_TABLES))


def _specificity(model: Any, data: Dataset, candidates: pd.DataFrame, unstudied: bool) -> Array:
    links = data.associations["disease"].value_counts().sort_index()
    panel = links.sort_values(ascending=False, kind="stable").index[:_PANEL_DISEASES].tolist()
    places = np.zeros((len(data.graph.lncrnas), len(panel)))  # 0 for a known link
    for i, (pairs, scores) in enumerate(
        _lists(model, data.graph, data, "disease", panel, unstudied)
    ):
        places[pairs.rows, i] = rankdata(-scores)
    own = candidates["overall_rank"].where(candidates["ranked_for"] == "disease", 0)
    own = own.clip(lower=_PANEL_TOP)
    rows = data.graph.lncrnas.names.get_indexer(candidates["lncrna"])
    cols, diseases = candidates["disease"].factorize()
    names = diseases.tolist()
    kin = data.covers("disease", names, panel) + data.covers("disease", panel, names).T
    others = (kin.toarray() == 0)[cols]
    absent = (places[rows] > own.to_numpy()[:, None]) & others
    return absent.sum(axis=1) / np.where(others.any(axis=1), others.sum(axis=1), np.nan)


def _asked_as(candidates: pd.DataFrame, asked: dict[Side, dict[str, str]]) -> pd.Series:
    """Say how each row's query was typed, and warn of a query without rows."""
    typed = pd.Series("", candidates.index, dtype=str)
    for side, read in asked.items():
        own = candidates[side][candidates["ranked_for"] == side]
        spellings = pd.Series(list(read), list(read.values()), dtype=str).groupby(level=0)
        typed.update(own.map(spellings.agg("; ".join)))
        if empty := [query for query, name in read.items() if name not in own.unique()]:
            warnings.warn(f"No candidate for {quote(empty, 50)}: all are known.", stacklevel=3)
    return typed


@fill_doc
def score_candidates(model: Any, data: Dataset, side: Side, names: Iterable[str]) -> pd.DataFrame:
    """Score every candidate of some diseases or lncRNAs, as ``lncrna, disease, score``.

    Parameters
    ----------
    {fitted_model}
    {data}
    side : {"disease", "lncrna"}
        What `names` are.
    names : list of str
        The queries.
    """
    names = data.find(side, names)
    graph = data.graph.including(diseases=names if side == "disease" else ())
    lists = [(p.rows, p.cols, scores) for p, scores in _lists(model, graph, data, side, names)]
    rows, cols, scores = map(np.concatenate, zip(*lists, strict=True))
    return (
        Pairs(graph.lncrnas.names, graph.diseases.names, rows, cols).to_frame().assign(score=scores)
    )


def _lists(
    model: Any,
    graph: Graph,
    data: Dataset,
    side: Side,
    names: list[str],
    unstudied: bool = False,
    top: int = 0,
) -> Iterator[tuple[Pairs, Array]]:
    """Yield each query's candidates, in the order of their names, with their scores.

    With a `top`, the lists are for diseases, and only the contenders for it have a finite score.
    """
    if not names:
        return
    known, choices = data.known_for(side, names), data.nodes(other_side(side))
    wanted = np.ones(len(choices), dtype=bool)
    if side == "disease" and (unstudied or has_genome(data)):
        wanted = choices.isin(data.unstudied if unstudied else choices)
        wanted &= ~choices.isin(data.reclassified)
    queries = graph.nodes(side).names.get_indexer(names)
    offered = graph.nodes(other_side(side)).names.get_indexer(choices)

    def pairs_of(own: Array, others: Array) -> Pairs:
        ends = (others, own) if side == "disease" else (own, others)
        return Pairs(graph.lncrnas.names, graph.diseases.names, *ends)

    for chunk in batches(len(queries), np.clip(_PAIRS_PER_CHUNK // len(offered), 1, _MAX_LISTS)):
        is_new = ~known[chunk].toarray() & wanted
        counts = is_new.sum(axis=1)
        pairs = pairs_of(
            np.repeat(queries[chunk], counts), np.broadcast_to(offered, is_new.shape)[is_new]
        )
        if top:
            grid = pairs_of(queries[chunk, None], offered[None])
            scores = score_contenders(model, grid, [is_new], top)[is_new]
        else:
            scores = score_pairs(model, pairs)
        for start, stop in pairwise([0, *np.cumsum(counts)]):
            yield pairs.take(slice(start, stop)), scores[start:stop]


def _best(scores: Array, top: int) -> Array:
    """Index the highest scores in order; of equal ones, the first come first."""
    # Not `np.partition`, which is many times slower where most values tie.
    threshold = np.sort(scores)[-top] if len(scores) > top else -np.inf
    contenders = np.flatnonzero(scores >= threshold)
    return contenders[np.argsort(-scores[contenders], kind="stable")[:top]]


def _places(values: Array, everyone: Array) -> Array:
    """Place some values among everyone's, the highest first. Equal ones share the best place."""
    return 1 + np.searchsorted(np.sort(-everyone), -values)


def score_pairs(model: Any, pairs: Pairs) -> Array:
    """Score pairs with any fitted classifier, in chunks of bounded size."""
    if not len(pairs):
        return np.empty(0)
    size = len(pairs) if isinstance(model, PairEstimator) else _PAIRS_PER_PIPELINE_CALL
    chunks = batches(len(pairs), size)
    # The model may have been fitted on columns of other names, or with the disease first.
    titles = list(getattr(model, "feature_names_in_", SIDES))
    order = list(SIDES[::-1] if titles[0].casefold() == "disease" else SIDES)
    frames = (pairs.take(chunk).to_frame()[order].set_axis(titles, axis=1) for chunk in chunks)
    return np.concatenate([positive_scores(model, frame) for frame in frames])
