"""Checking candidates against other databases."""

import pandas as pd

from sklnc._utils import SIDES
from sklnc.datasets import Dataset
from sklnc.graph import sort_names


def confirm_candidates(
    candidates: pd.DataFrame, data: Dataset, reports: pd.DataFrame
) -> pd.DataFrame:
    """Mark the candidates that another database reports independently.

    A report on a subtype of the disease counts. One that cites a paper in `data` does not, since
    databases copy the same literature.

    Parameters
    ----------
    candidates : DataFrame
        As `rank_candidates` returns.
    data : Dataset
        The data that the model was trained on.
    reports : DataFrame
        The other databases, as `sklnc.datasets.read_reports` returns.

    Returns
    -------
    DataFrame
        `candidates` with the columns ``confirmed``, ``confirmed_by``, and ``not_independent``
        for the reports that were not counted.
    """
    reports = reports[reports["lncrna"].isin(candidates["lncrna"])]
    if (hierarchy := data.side_info.hierarchy) is not None:
        names = sort_names([*reports["disease"], *candidates["disease"].unique()])
        subtype, ancestor = hierarchy.ancestors(names).nonzero()
        broader = pd.DataFrame({"disease": names[subtype], "broader": names[ancestor]})
        lifted = (
            reports.merge(broader).drop(columns="disease").rename(columns={"broader": "disease"})
        )
        reports = pd.concat([reports, lifted], ignore_index=True)
    trained_on = () if data.evidence is None else data.evidence.get("pmid", pd.Series()).dropna()
    reused = reports["pmid"].astype(str).isin(set(map(str, trained_on)))
    citations = [
        f"{source} ({'no paper cited' if pd.isna(pmid) else f'PMID {pmid}'})"
        for source, pmid in zip(reports["source"], reports["pmid"], strict=True)
    ]
    reports = reports.assign(citation=citations)
    pairs = pd.MultiIndex.from_frame(candidates[list(SIDES)])

    def cite(rows: pd.DataFrame) -> list[str]:
        texts = rows.groupby(list(SIDES))["citation"].agg(lambda c: "; ".join(sorted(set(c))))
        return [text if isinstance(text, str) else "" for text in texts.reindex(pairs)]

    confirmed_by = cite(reports[~reused])
    return candidates.assign(
        confirmed=[bool(text) for text in confirmed_by],
        confirmed_by=confirmed_by,
        not_independent=cite(reports[reused]),
    )
