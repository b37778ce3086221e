"""Measuring how often shortlists would have been right on this very data."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc._utils import Side, check_count
from sklnc.datasets import Dataset
from sklnc.evaluation._models import name_models
from sklnc.evaluation._referee import Referee
from sklnc.evaluation._trial import Kind, ListCheck, Trial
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
    kind, rows = Kind("disease", check_count("top", top), unstudied), []
    for year in np.atleast_1d(years).tolist():
        check = _trial_of_year(model, referee, year).check_all(kind)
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
    among: Iterable[str] | None = None,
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
    among : list of str, optional
        Let the diseases' lists hold only these lncRNAs. They must not be chosen by their links.

    Returns
    -------
    ListCheck or None
        None if the data has too few links to hide any.
    """
    chosen = None if among is None else frozenset(among)
    kind = Kind(side, check_count("top", top), unstudied, chosen)
    return Checker(model, data, trust_tables, random_state).check(kind, include)


class Checker:
    """Does `check_lists` for any number of kinds of list, which share their fits."""

    def __init__(self, model: Any, data: Dataset, trust_tables: bool, random_state: int) -> None:
        (self.model,) = name_models(model, random_state).values()
        self.referee, self.random_state = Referee(data, trust_tables), random_state
        #: The kinds whose sample has been checked, and so costs nothing again.
        self.kinds: set[Kind] = set()

    def check(self, kind: Kind, include: Iterable[str]) -> ListCheck | None:
        """Try the latest links, if dates suffice, and else a random fifth."""
        self.kinds.add(kind)
        include = list(include)
        if self._by_year and (check := self._by_year.check_sample(kind, include)):
            return check
        return self._by_chance.check_sample(kind, include) if self._by_chance else None

    @cached_property
    def _by_year(self) -> Trial | None:
        year = _cut_off(self.referee.data)
        return None if year is None else _trial_of_year(self.model, self.referee, year)

    @cached_property
    def _by_chance(self) -> Trial | None:
        data = self.referee.data
        X, y = data.pairs(negatives=1)
        splitter: Any = PairKFold(random_state=self.random_state)
        if data.side_info.hierarchy:
            splitter = HierarchyKFold(side_info=data.side_info, random_state=self.random_state)
        try:
            train, test = next(splitter.split(X, y))
        except ValueError:  # fewer links than folds
            return None
        kept, hidden = (is_among(data.associations, X.iloc[rows]) for rows in (train, test))
        return Trial(self.model, self.referee, self.referee.view(kept), hidden, None)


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
