"""The one owner of what a model may see, in a fold or at a date."""

import warnings
from dataclasses import replace
from functools import cached_property
from typing import Any

import pandas as pd

from sklnc._base import with_each_parameter
from sklnc._docs import fill_doc
from sklnc._utils import SIDES, Array, Seed, quote
from sklnc.datasets import Dataset
from sklnc.estimators import GraphBoostClassifier
from sklnc.evaluation._leaks import tables_from_links
from sklnc.evaluation._models import Recipe
from sklnc.graph import SideInfo, evidence_for, first_years, is_among

_MIN_LATER_LINKS = 30


class LeakWarning(UserWarning):
    """A side table seems to have been computed from the links."""


@fill_doc
class Referee:
    """Cuts a data set down to what was known, and hands a model that and nothing else.

    Parameters
    ----------
    {data}
    {trust_tables}

    Attributes
    ----------
    suspects : list of str
        The tables that seem so, among those of the data and of each model so far.

    See Also
    --------
    evaluate : Gets the model of each fold from it.
    backtest : Gets the model of each year from it.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> referee = Referee(make_dataset(12, 8, 30))
    >>> model = referee.model_for(Recipe("graphboost"), referee.view(year=2015), 2015)
    >>> int(model.evidence["year"].max())
    2015
    """

    def __init__(self, data: Dataset, trust_tables: bool = False) -> None:
        self.data, self.trust_tables = data, trust_tables
        self.suspects: list[str] = []
        self._screened: dict[SideInfo, list[str]] = {}

    @property
    def note(self) -> str:
        """What became of the `suspects`; empty if there are none."""
        if not self.suspects:
            return ""
        fate = "trusted, so the figures may leak" if self.trust_tables else "withheld"
        return f"seemingly computed from the links, and {fate}: {quote(self.suspects)}"

    @cached_property
    def years_found(self) -> pd.Series:
        """The year of each link's first report; NaN if it has no date.

        A link that is only dated by a deadline may have come at any time since the first of the
        other sources ended. It gets the earliest such year, so it is never a hit of a later cut.
        """
        data, links = self.data, self.data.associations
        reports = links if data.evidence is None else data.evidence
        if data.partial_sources:
            is_deadline = reports["source"].isin(data.partial_sources)
            earliest = reports["year"].clip(upper=min(data.last_years.values()) + 1)
            reports = reports.assign(year=reports["year"].mask(is_deadline, earliest))
        return first_years(reports).reindex(pd.MultiIndex.from_frame(links))

    @cached_property
    def check_year(self) -> int | None:
        """The year that leaves a check about a quarter of the dated links, if dates suffice."""
        found = self.years_found.dropna()
        if len(found) < len(self.years_found) / 3:
            return None
        year = int(found.quantile(0.75, interpolation="lower"))
        if (found > year).mean() < 0.15:
            year -= 1
        enough = (found > year).sum() >= _MIN_LATER_LINKS and (found <= year).mean() > 0.4
        return year if enough else None

    def view(self, links: Array | None = None, year: int | None = None) -> Dataset:
        """Return the data with only the marked rows of its `associations`, and as of `year`."""
        data = self.data.without(self.withheld(self.data.side_info))
        if links is None and year is not None:
            return data.until(year)
        if (side_info := self._dated(data.side_info, year)) is not data.side_info:
            data = replace(data, side_info=side_info)
        return data if links is None else data.with_links(links)

    def model_for(self, model: Any, view: Dataset, year: int | None = None) -> Any:
        """Return an unfitted model that knows no more than a `view`, of any `year`.

        A `Recipe` is built from the view. In an estimator, each `SideInfo`, `Dataset` and table
        of links is cut down to it, at any depth.
        """

        def cut(name: str, value: Any) -> Any:
            if isinstance(value, Dataset):
                return view
            if isinstance(value, SideInfo):
                return self._cut_side_info(value, view, year)
            if isinstance(value, pd.DataFrame) and self._holds_links(name, value):
                return evidence_for(value, view.associations)
            return value

        if not isinstance(model, Recipe):
            return with_each_parameter(model, cut)
        built = model.build(view)
        # An alias table has brought the names up to date. As a backtest hides them, so do all.
        if isinstance(built, GraphBoostClassifier) and self.data.gene_table.has_aliases:
            built.set_params(graph_scores__read_names=False)
        return built

    def _cut_side_info(self, side_info: SideInfo, view: Dataset, year: int | None) -> SideInfo:
        if year is not None and side_info is self.data.side_info:
            return view.side_info
        # A name that the data lacks altogether tells nothing of its links.
        nodes = {
            s: side_info.names(s).difference(self.data.nodes(s)).union(view.nodes(s)) for s in SIDES
        }
        usable = side_info.replace(**dict.fromkeys(self.withheld(side_info)))
        return self._dated(usable, year).among(nodes)

    def _dated(self, side_info: SideInfo, year: int | None) -> SideInfo:
        """Cut the tables to a `year`. Without one, hide the symbols that a check would hide."""
        if year is not None:
            return side_info.until(year)
        if side_info.has("genes") and self.check_year is not None:
            return side_info.with_symbols_until(self.check_year)
        return side_info

    def _holds_links(self, name: str, table: pd.DataFrame) -> bool:
        if not set(SIDES) <= set(table.columns) or table.empty:
            return False
        return name == "evidence" or is_among(table, self.data.associations).mean() > 0.5

    def withheld(self, side_info: SideInfo) -> list[str]:
        """Name the tables of some side information that no model may see."""
        if side_info not in self._screened:
            found = tables_from_links(side_info, self.data.graph)
            if new := [table for table in found if table not in self.suspects]:
                self.suspects += new
                advice = "" if self.trust_tables else " --trust-tables keeps it."
                warnings.warn(f"A table is {self.note}.{advice}", LeakWarning, stacklevel=2)
            self._screened[side_info] = [] if self.trust_tables else found
        return self._screened[side_info]


@fill_doc
def make_model(
    name: str,
    data: Dataset,
    random_state: Seed = 0,
    *,
    use_evidence: bool = True,
    trust_tables: bool = False,
) -> Any:
    """Build an unfitted model for a data set, as the commands do.

    A side table that seems to have been computed from the links is withheld, with a `LeakWarning`.

    Parameters
    ----------
    {recipe}
    data : Dataset
        Gives `side_info` and `evidence` to a model that has such a parameter.
    {trust_tables}

    Returns
    -------
    estimator
    """
    referee = Referee(data, trust_tables)
    return referee.model_for(Recipe(name, random_state, use_evidence), referee.view())
