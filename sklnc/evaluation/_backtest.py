"""Measuring how often shortlists would have been right on this very data."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc._utils import Side
from sklnc.datasets import Dataset
from sklnc.evaluation._models import name_models
from sklnc.evaluation._referee import Referee
from sklnc.evaluation._trial import ListCheck, Trial
from sklnc.graph import first_years, is_among
from sklnc.model_selection import HierarchyKFold, PairKFold

_MIN_LATER_LINKS = 30


@fill_doc
def backtest(
    model: Any,
    data: Dataset,
    years: int | Sequence[int],
    *,
    top: int = 20,
    unstudied: bool = False,
    trust_tables: bool = False,
    random_state: int = 0,
) -> pd.DataFrame:
    """Train up to a year, and count the later discoveries in each disease's top candidates.

    The model sees `Dataset.until` that year, and no gene symbol that an alias table or an
    annotation gave later. Links without a date are neither trained on nor counted. A link that was
    known under another name, such as a subtype, is no candidate and no discovery.

    Parameters
    ----------
    {model}
    data : Dataset
        With dated evidence.
    years : int or sequence of int
        The last training year of each run.
    {top}
    {unstudied}
    {trust_tables}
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
        check = _trial_of_year(model, referee, year).check("disease", top, None, unstudied)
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


@fill_doc
def check_lists(
    model: Any,
    data: Dataset,
    *,
    side: Side = "disease",
    top: int = 20,
    include: Iterable[str] = (),
    unstudied: bool = False,
    trust_tables: bool = False,
    random_state: int = 0,
) -> ListCheck | None:
    """Measure, with one more fit, how often lists of this length find links on this data.

    If enough links are dated, the latest are hidden. Otherwise a random fifth is, chosen so that
    the hierarchy gives none away. On large data a sample of the lists is checked.

    Parameters
    ----------
    {model}
    {data}
    {top}
    {unstudied}
    {trust_tables}
    {seed_of_model}
    side : {"disease", "lncrna"}, default="disease"
        What each list is for.
    include : list of str, optional
        Lists to check even if the rest are sampled.

    Returns
    -------
    ListCheck or None
        None if the data has too few links to hide any.
    """
    asked = {(side, unstudied): include}
    return next(iter(check_each(model, data, asked, top, trust_tables, random_state)), None)


@fill_doc
def check_each(
    model: Any,
    data: Dataset,
    asked: Mapping[tuple[Side, bool], Iterable[str]],
    top: int = 20,
    trust_tables: bool = False,
    random_state: int = 0,
    among: Collection[str] | None = None,
) -> list[ListCheck]:
    """Run `check_lists` on several kinds of list, which share a fit.

    Parameters
    ----------
    {model}
    {data}
    {top}
    {trust_tables}
    {seed_of_model}
    asked : dict
        Maps each ``(side, unstudied)`` to its `include`.
    among : list of str, optional
        Let the diseases' lists hold only these lncRNAs. They must not be chosen by their links.

    Returns
    -------
    list of ListCheck
        Those that could be made.
    """
    (model,) = name_models(model, random_state).values()
    checks: dict[tuple[Side, bool], ListCheck] = {}
    for trial in _trials(model, Referee(data, trust_tables), random_state):
        for (side, unstudied), include in asked.items():
            if (side, unstudied) not in checks and (
                check := trial.check(side, top, list(include), unstudied, among)
            ):
                checks[side, unstudied] = check
        if len(checks) == len(asked):
            break
    return [checks[kind] for kind in asked if kind in checks]


def _trials(model: Any, referee: Referee, random_state: int) -> Iterator[Trial]:
    """Yield the trial on the latest links, if dates suffice, and then that on a random fifth."""
    data = referee.data
    if (year := _cut_off(data)) is not None:
        yield _trial_of_year(model, referee, year)
    X, y = data.pairs(negatives=1)
    splitter: Any = PairKFold(random_state=random_state)
    if data.side_info.hierarchy:
        splitter = HierarchyKFold(side_info=data.side_info, random_state=random_state)
    try:
        train, test = next(splitter.split(X, y))
    except ValueError:  # fewer links than folds
        return
    kept, hidden = (is_among(data.associations, X.iloc[rows]) for rows in (train, test))
    yield Trial(model, referee, referee.view(kept), hidden, None)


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


def _trial_of_year(model: Any, referee: Referee, year: int) -> Trial:
    later = _years_found(referee.data).to_numpy() > year
    return Trial(model, referee, referee.view(year=year), later, year)
