"""Measuring how often shortlists would have been right on this very data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sklnc._utils import Array, Side, check_count, other_side
from sklnc.datasets import Dataset
from sklnc.estimators import DegreeBaseline
from sklnc.evaluation._models import name_models
from sklnc.evaluation._referee import Referee
from sklnc.graph import Pairs, first_years, is_among, sort_names
from sklnc.metrics import per_disease_scores, pooled_aupr
from sklnc.model_selection import HierarchyKFold, PairKFold
from sklnc.ranking import score_pairs

_CHECKED_PAIRS = 2_000_000
_MIN_LATER_LINKS = 30
_OWN_SHARE = 1 / 3


@dataclass(frozen=True)
class ListCheck:
    """How many hidden links the lists of a model, and of popularity alone, found.

    Attributes
    ----------
    side : {"disease", "lncrna"}
        What each list was for.
    top : int
        The length of a list.
    year : int or None
        The last training year. None if links were hidden at random.
    lists : DataFrame
        One row a list, with the columns ``known`` (its links when it was made), ``length, hidden,
        model_hits, popularity_hits, model_aupr, popularity_aupr``. Tied scores share a hit. What
        is known and what is a hit follow `Dataset.covers`.
    model_aupr, popularity_aupr : float
        Average precision, pooled over the candidates of the lists with a link to find.
    """

    side: Side
    top: int
    year: int | None
    lists: pd.DataFrame
    model_aupr: float
    popularity_aupr: float


def backtest(
    model: Any,
    data: Dataset,
    years: int | Sequence[int],
    *,
    top: int = 20,
    trust_tables: bool = False,
    random_state: int = 0,
) -> pd.DataFrame:
    """Train up to a year, and count the later discoveries in each disease's top candidates.

    The model sees the reports up to that year, and the nodes that had a link by then. Links
    without a date are neither trained on nor counted. Side tables are used as they are today,
    but bring no further nodes.
    A link that was known under another name, such as a subtype, is no candidate and no discovery.

    Parameters
    ----------
    model : estimator or str
        An unfitted estimator on pairs, or a name for `make_model`.
    data : Dataset
        With dated evidence.
    years : int or sequence of int
        The last training year of each run.
    top : int, default=20
        The length of each list.
    trust_tables : bool, default=False
        See `evaluate`.
    random_state : int, default=0
        Seeds a model that has no seed.

    Returns
    -------
    DataFrame
        One row a year: the ``diseases`` with a later link, those ``later_links``, the ``hits`` of
        the model's lists and of popularity's, and average precision, pooled and per disease.
    """
    (model,) = name_models(model, random_state).values()
    referee = Referee(data, trust_tables)
    rows = []
    for year in np.atleast_1d(years).tolist():
        check = _check_year(model, referee, year, "disease", top, None)
        if check is None:
            raise ValueError(f"No link between nodes known in {year} was first reported later.")
        totals, means = check.lists.sum(), check.lists.mean()
        rows.append(
            {
                "year": year,
                "diseases": int((check.lists["hidden"] > 0).sum()),
                "later_links": int(totals["hidden"]),
                "hits": totals["model_hits"],
                "popularity_hits": totals["popularity_hits"],
                "aupr": check.model_aupr,
                "popularity_aupr": check.popularity_aupr,
                "disease_aupr": means["model_aupr"],
                "popularity_disease_aupr": means["popularity_aupr"],
            }
        )
    return pd.DataFrame(rows).assign(**({"note": referee.note} if referee.note else {}))


def check_lists(
    model: Any,
    data: Dataset,
    *,
    side: Side = "disease",
    top: int = 20,
    include: Iterable[str] = (),
    trust_tables: bool = False,
    random_state: int = 0,
) -> ListCheck | None:
    """Measure, with one more fit, how often lists of this length find links on this data.

    If enough links are dated, the latest are hidden. Otherwise a random fifth is, chosen so that
    the hierarchy gives none away. On large data a sample of the lists is checked.

    Parameters
    ----------
    model, data, top, trust_tables, random_state
        See `backtest`.
    side : {"disease", "lncrna"}, default="disease"
        What each list is for.
    include : list of str, optional
        Lists to check even if the rest are sampled.

    Returns
    -------
    ListCheck or None
        None if the data has too few links to hide any.
    """
    (model,) = name_models(model, random_state).values()
    referee = Referee(data, trust_tables)
    year = _cut_off(data)
    if year is not None and (check := _check_year(model, referee, year, side, top, list(include))):
        return check
    X, y = data.pairs(negatives=1)
    splitter: Any = PairKFold(random_state=random_state)
    if data.side_info.hierarchy:
        splitter = HierarchyKFold(side_info=data.side_info, random_state=random_state)
    try:
        train, test = next(splitter.split(X, y))
    except ValueError:  # fewer links than folds
        return None
    kept, hidden = (is_among(data.associations, X.iloc[rows]) for rows in (train, test))
    return _check(model, referee, referee.view(kept), hidden, None, side, top, list(include))


def _cut_off(data: Dataset) -> int | None:
    """Choose a year that leaves about a quarter of the dated links to find, if dates suffice."""
    found = _years_found(data).dropna()
    if len(found) < len(data.associations) / 3:
        return None
    year = int(found.quantile(0.75, interpolation="lower"))
    year -= int((found > year).mean() < 0.15)
    enough = (found > year).sum() >= _MIN_LATER_LINKS and (found <= year).mean() > 0.4
    return year if enough else None


def _years_found(data: Dataset) -> pd.Series:
    evidence = data.associations if data.evidence is None else data.evidence
    return first_years(evidence).reindex(pd.MultiIndex.from_frame(data.associations))


def _check_year(
    model: Any, referee: Referee, year: int, side: Side, top: int, include: list[str] | None
) -> ListCheck | None:
    later = _years_found(referee.data).to_numpy() > year
    return _check(model, referee, referee.view(year=year), later, year, side, top, include)


def _check(
    model: Any,
    referee: Referee,
    past: Dataset,
    hidden: Array,
    year: int | None,
    side: Side,
    top: int,
    include: list[str] | None,
) -> ListCheck | None:
    """Fit on `past`, and look for the `hidden` links of `data`. `include` None checks all lists."""
    data, top, other = referee.data, check_count("top", top), other_side(side)
    if not hidden.any():
        return None
    queries = sort_names([*past.associations[side], *past.match(side, include or ()).values()])
    # A node without a link in the past is in the data because of one to come, so it is no test.
    linked, choices = past.associations[other].unique(), past.nodes(other)
    offered = choices.isin(linked) | ~choices.isin(data.associations[other])
    names = queries.tolist()
    known, ever = (past.known_for(side, names, d.associations)[:, offered] for d in (past, data))
    found = past.known_for(side, names, data.associations[hidden], broader=False)[:, offered]
    found = (found > known).multiply(choices[offered].isin(linked)).tocsr()
    found.eliminate_zeros()
    # What is reported without a date, or only for a broader disease, is no hit and no miss.
    gone = ever > found
    lists = pd.DataFrame({"known": past.count_links(side, names)}, queries)
    lists["length"] = np.minimum(offered.sum() - gone.sum(axis=1), top)
    lists["hidden"] = found.sum(axis=1)
    # A name whose links are mostly those of its subtypes or twins would repeat their lists.
    own = past.associations[side].value_counts().reindex(queries, fill_value=0)
    wanted = (own >= _OWN_SHARE * lists["known"]) | queries.isin(include or ())
    lists = lists[wanted & (lists["known"] > 0) & (lists["length"] > 0)]
    if include is not None:
        lists = _sample(lists, include, max(20, _CHECKED_PAIRS // len(choices)))
    if not len(scored := lists.index[lists["hidden"] > 0]):
        return None

    model = referee.model_for(model, past)
    X, y = past.training_pairs()
    models = {"model": model.fit(X, y), "popularity": DegreeBaseline().fit(X, y)}
    at = queries.get_indexer(scored)
    query, choice = np.nonzero(~gone[at].toarray())
    ends = {side: (scored, query), other: (choices[offered], choice)}
    pairs = Pairs(ends["lncrna"][0], ends["disease"][0], ends["lncrna"][1], ends["disease"][1])
    labels, pooled = found[at].toarray()[query, choice], {}
    if labels.all():
        return None
    for name, fitted in models.items():
        scores = score_pairs(fitted, pairs)
        table = per_disease_scores(labels, scores, pairs.to_frame()[side], [top])
        table = table.reindex(lists.index)
        # The recall is blank where the list holds every candidate, or has nothing to find.
        lists[f"{name}_hits"] = table[f"recall_at_{top}"].fillna(1) * lists["hidden"]
        lists[f"{name}_aupr"] = table["aupr"]
        pooled[name] = pooled_aupr(labels, scores)
    return ListCheck(side, top, year, lists.rename_axis(side), *pooled.values())


def _sample(lists: pd.DataFrame, include: list[str], n_scored: int) -> pd.DataFrame:
    """Draw lists, those of `include` first, until so many have a link to find."""
    drawn = lists.sample(frac=1, random_state=0)
    drawn = drawn.iloc[np.argsort(~drawn.index.isin(include), kind="stable")]
    return lists[lists.index.isin(drawn.index[(drawn["hidden"] > 0).cumsum() <= n_scored])]
