"""Years for the reports that state none."""

from datetime import date

import numpy as np
import pandas as pd

from sklnc.datasets._log import ReadLog
from sklnc.graph import DATE

# The median PubMed id of a year's papers, in millions. To 2019 these are Lnc2Cancer's papers';
# after it the ids are taken to grow by 1.5 million a year.
_YEARS = 1995, 1998, 2000, 2003, 2004, 2006, 2008, 2010, 2012, 2014, 2016, 2018, 2019, 2059
_MEDIAN_IDS = 7.8, 9.8, 11.0, 12.8, 15.2, 16.8, 18.5, 20.3, 22.6, 25.0, 27.4, 30.0, 31.3, 91.3
# Smaller ids were not given out in order of time.
_FIRST_DATED_ID = 7e6


def estimate_years(pmids: pd.Series) -> pd.Series:
    """Estimate the year of each paper from its PubMed id; NaN for any other text.

    >>> estimate_years(pd.Series(["20393566", "11", "a thesis"])).tolist()
    [2010.0, nan, nan]
    """
    ids = pd.to_numeric(pmids, errors="coerce").astype(float)
    years = np.interp(ids / 1e6, _MEDIAN_IDS, _YEARS).round()
    dated = (ids >= _FIRST_DATED_ID) & (years <= date.today().year + 1)
    return pd.Series(np.minimum(years, date.today().year), pmids.index).where(dated)


def without_slips(years: pd.Series, pmids: pd.Series) -> pd.Series:
    """Blank a year far past all the rest of a large table, unless its PubMed id is as late."""
    dates = years.astype(float)
    is_late = dates > dates.quantile(0.999, interpolation="higher") + 2
    return years.mask(is_late & ~(dates <= estimate_years(pmids) + 2))


def with_dates(table: pd.DataFrame) -> pd.DataFrame:
    """Date each row of a side table by its ``year``, or else by its ``pmid``, if it has either."""
    cited = table.reindex(columns=["year", "pmid"])
    years = cited["year"].astype(float).fillna(estimate_years(cited["pmid"]))
    return table.assign(**{DATE: years}) if years.notna().any() else table


def fill_years(reports: pd.DataFrame, log: ReadLog) -> pd.DataFrame:
    """Return ``year`` and ``year_estimated``. A year stated for the paper wins over its id."""
    stated = reports["year"].astype(float)
    lacking = reports["pmid"][~reports["has_year"]].dropna()
    elsewhere = lacking.map(stated.groupby(reports["pmid"]).min()).astype(float)
    estimates = estimate_years(lacking[elsewhere.isna()]).dropna()
    papers = estimates.groupby(lacking).first().items()
    entries = ((pmid, f"about {year:.0f}") for pmid, year in papers)
    log.record("links", "estimated", "year(s) of papers, from the PubMed id", entries)
    years = stated.fillna(elsewhere).fillna(estimates).astype("Int64")
    return pd.DataFrame({"year": years, "year_estimated": reports.index.isin(estimates.index)})
