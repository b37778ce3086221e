"""Checking candidates against other databases."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc._utils import SIDES
from sklnc.datasets import Dataset
from sklnc.estimators import DegreeBaseline
from sklnc.ranking._rank import rank_candidates
from sklnc.ranking.known import cite
from sklnc.ranking.lists import query_of


@fill_doc
def confirm_candidates(
    candidates: pd.DataFrame, data: Dataset, reports: pd.DataFrame
) -> pd.DataFrame:
    """Mark the candidates that another database reports independently.

    A report counts if it would have made the candidate known (see `Dataset.covers`), as one on a
    subtype does. One that cites a paper in `data` does not, since databases copy the same
    literature.

    Parameters
    ----------
    {confirmation}

    Returns
    -------
    DataFrame
        `candidates` with the columns ``confirmed``, ``confirmed_by``, ``not_independent`` for the
        reports that were not counted, ``confirmed_as`` for the diseases that the others name, and
        ``check``: "confirmed", "not independent", "not reported" or, if the other databases have
        nothing on the disease, "not covered".
    """
    covered = {}
    reports = reports.rename(columns={side: f"reported_{side}" for side in SIDES})
    for side in SIDES[::-1]:
        own, asked = (
            np.asarray(c.unique()) for c in (reports[f"reported_{side}"], candidates[side])
        )
        i, j = data.covers(side, own.tolist(), asked.tolist()).nonzero()
        covered[side] = candidates[side].isin(asked[j])
        reports = reports.merge(pd.DataFrame({f"reported_{side}": own[i], side: asked[j]}))
    trained_on = () if data.evidence is None else data.evidence.get("pmid", pd.Series()).dropna()
    reused = reports["pmid"].astype(str).isin(set(map(str, trained_on))) & reports["pmid"].notna()
    reports["citation"] = [
        f"{source} ({'no paper cited' if pd.isna(pmid) else cite(pmid)})"
        for source, pmid in zip(reports["source"], reports["pmid"], strict=True)
    ]
    pairs = pd.MultiIndex.from_frame(candidates[list(SIDES)])

    def join(rows: pd.DataFrame, column: str) -> pd.Series:
        rows = rows.merge(candidates[list(SIDES)].astype(object))
        texts = rows.groupby(list(SIDES))[column].agg(lambda c: "; ".join(sorted(set(c))))
        return pd.Series(
            texts.astype(object).reindex(pairs, fill_value="").tolist(), candidates.index, dtype=str
        )

    new, old = join(reports[~reused], "citation"), join(reports[reused], "citation")
    outcomes = {
        "confirmed": new != "",
        "not independent": old != "",
        "not reported": covered["disease"],
    }
    return candidates.assign(
        confirmed=new != "",
        confirmed_by=new,
        not_independent=old,
        confirmed_as=join(reports[~reused], "reported_disease"),
        check=np.select(list(outcomes.values()), list(outcomes), "not covered"),
    )


@fill_doc
def count_confirmed(
    candidates: pd.DataFrame,
    data: Dataset,
    reports: pd.DataFrame,
    among: Iterable[str] | None = None,
) -> pd.DataFrame:
    """Count each list's confirmed candidates, beside those of a list by popularity alone.

    Parameters
    ----------
    {confirmation}
    among : list of str, optional
        As it was given to `rank_candidates`.

    Returns
    -------
    DataFrame
        One row a list, indexed by its side and its query, with the columns ``length, covered,
        confirmed, not_independent, popularity_confirmed``.
    """
    queries = {s: candidates[s][candidates["ranked_for"] == s].unique().tolist() for s in SIDES}
    degree = DegreeBaseline().fit(data.associations, np.ones(len(data.associations)))
    top = int(candidates["rank"].max())
    popular = rank_candidates(
        degree,
        data,
        disease=queries["disease"],
        lncrna=queries["lncrna"],
        top=top,
        among=among,
        reasons=False,
    )

    def tally(table: pd.DataFrame) -> pd.DataFrame:
        if "check" not in table:
            table = confirm_candidates(table, data, reports)
        counts = pd.crosstab([table["ranked_for"], query_of(table)], table["check"])
        outcomes = ["confirmed", "not independent", "not reported", "not covered"]
        return counts.reindex(columns=outcomes, fill_value=0)

    ours, theirs = tally(candidates), tally(popular)
    return pd.DataFrame(
        {
            "length": ours.sum(axis=1),
            "covered": ours.sum(axis=1) - ours["not covered"],
            "confirmed": ours["confirmed"],
            "not_independent": ours["not independent"],
            "popularity_confirmed": theirs["confirmed"],
        }
    )
