"""The literature behind the links, as a model may see it."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._utils import SIDES, Array, count, quote
from sklnc.graph._pairs import is_among

_MAX_PAPER_SIZE = 30


def _check_evidence(evidence: Any) -> pd.DataFrame:
    if not isinstance(evidence, pd.DataFrame) or not set(SIDES) <= set(evidence):
        got = quote(evidence) if isinstance(evidence, pd.DataFrame) else type(evidence).__name__
        raise ValueError(f"evidence must be a DataFrame with 'lncrna' and 'disease'; got {got}.")
    table = evidence.reindex(columns=[*SIDES, "pmid", "year", "weight"])
    years = pd.to_numeric(table["year"]).astype(float)
    return table.assign(year=years, weight=table["weight"].astype(float).fillna(1))


def is_past(years: Any, year: float) -> Array:
    """Mark what had been reported by the end of `year`. What has no date could be from any time."""
    return np.asarray(pd.to_numeric(years), dtype=float) <= year


def first_years(evidence: pd.DataFrame) -> pd.Series:
    """Return the year of each link's first dated report (NaN if none), indexed by the pair."""
    return _check_evidence(evidence).groupby(list(SIDES), observed=True)["year"].min()


def evidence_for(evidence: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
    """Keep the reports of some distinct `links` alone, as they stood when the last was found.

    A split in time leaves later reports of old links in the table. Ending at the latest first
    report of a kept link keeps them out, whichever splitter made the fold.
    """
    table = _check_evidence(evidence)
    kept = is_among(table, links)
    first = first_years(table[kept])
    # An undated report can only stay where undated links show that this is no split in time.
    undated = table["year"].isna().to_numpy() & (first.count() < len(links))
    return evidence[kept & (is_past(table["year"], first.max()) | undated)]


@dataclass(frozen=True)
class Evidence:
    """One entry for each paper that reports a link.

    Attributes
    ----------
    rows, cols : ndarray of int
        The link's place in the graph.
    papers : ndarray of int
        A number for each paper.
    years : ndarray of float
        NaN for an undated report.
    trust : ndarray of float
        What each weighs beside a curated report.

    See Also
    --------
    Graph : Holds the evidence of its links, and hides it with them.

    Examples
    --------
    A paper that reports two links gives each half its weight:

    >>> rows, cols, papers = np.array([[0, 0], [0, 1], [0, 0]])
    >>> reports = Evidence(rows, cols, papers, years=np.full(2, 2020.0), trust=np.ones(2))
    >>> reports.weights((1, 2), decay=0.5).toarray().tolist()
    [[0.5, 0.5]]
    """

    rows: Array
    cols: Array
    papers: Array
    years: Array
    trust: Array

    @classmethod
    def of_links(
        cls, evidence: pd.DataFrame, lncrnas: pd.Index, diseases: pd.Index, links: sparse.csr_array
    ) -> Self | None:
        """Index what `evidence_for` keeps for `links`; None if that has no paper and no year."""
        cells = links.tocoo()
        names = {"lncrna": lncrnas[cells.row], "disease": diseases[cells.col]}
        table = pd.DataFrame(names, dtype=object).assign(row=cells.row, col=cells.col)
        reports = _check_evidence(evidence_for(evidence, table))
        reports = reports[reports["weight"] > 0]
        table = table.merge(
            reports.astype(dict.fromkeys(SIDES, str)).astype(dict.fromkeys(SIDES, object)),
            how="left",
        )
        if table[["pmid", "year"]].isna().all(axis=None):
            return None
        table = table.sort_values(["row", "col", "year", "pmid"])
        trust = table.groupby(["row", "col", "pmid"])["weight"].transform("max")
        table["trust"] = trust.fillna(table["weight"]).fillna(1)
        papers = pd.factorize(table["pmid"])[0]
        papers = np.where(papers < 0, len(table) + np.arange(len(table)), papers)
        # Two databases that cite one paper are one report; so are rows that cite nothing.
        table = table.assign(paper=papers, undocumented=table["year"].where(table["pmid"].isna()))
        table = table.drop_duplicates(["row", "col", "pmid", "undocumented"])
        return cls(
            *(table[column].to_numpy() for column in ("row", "col", "paper", "year", "trust"))
        )

    @property
    def present(self) -> float:
        """The year that the literature has reached, but for a few outliers; NaN if undated."""
        years = self.years[np.unique(self.papers, return_index=True)[1]]
        years = years[~np.isnan(years)]
        return float(np.quantile(years, 0.95, method="higher")) if len(years) else np.nan

    def take(self, keep: Array) -> "Evidence":
        """Select some of the reports."""
        return Evidence(*(column[keep] for column in vars(self).values()))

    def surplus(self, priority: Array) -> Array:
        """Mark the reports by which a paper exceeds thirty times the size of a typical paper.

        Those of the highest `priority` stay.
        """
        sizes = np.bincount(self.papers)
        order = np.lexsort((-priority, self.papers))
        place = np.empty(len(order), dtype=int)
        place[order] = np.arange(len(order)) - (np.cumsum(sizes) - sizes)[self.papers[order]]
        return place >= _MAX_PAPER_SIZE * np.quantile(sizes[sizes > 0], 0.5, method="lower")

    def weights(self, shape: tuple[int, int], decay: float) -> sparse.csr_array:
        """Sum ``trust * decay ** age / reports in its paper`` over the reports of each link.

        One screen that lists thousands of links thus counts as one paper. An undated report
        has the median age.
        """
        dated = ~np.isnan(self.years)
        age = np.zeros(len(dated))
        if dated.any():
            age[dated] = np.maximum(self.present - self.years[dated], 0)
            age[~dated] = np.median(age[dated])
        weights = self.trust * decay**age / np.bincount(self.papers)[self.papers]
        return sparse.csr_array((weights.astype(np.float32), (self.rows, self.cols)), shape=shape)

    def __repr__(self) -> str:
        return f"Evidence({count(len(self.rows), 'report(s)')})"
