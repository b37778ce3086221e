"""From the reports of databases and of titles to the evidence of the links."""

import hashlib

import pandas as pd

from sklnc._cache import kept
from sklnc._utils import DETAILS, SIDES, count, quote
from sklnc.datasets._dates import fill_years
from sklnc.datasets._literature import Papers
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import GeneTable, Resolver
from sklnc.datasets._titles import TitleReader
from sklnc.graph import is_among

#: The source of a report that only a title gives.
TITLES = "titles"
#: What a title weighs in training beside a curated report. It may be a review's, or deny the link.
TITLE_WEIGHT = 0.5
# So many titles take long enough to mine that the result is kept.
_MANY_TITLES = 5_000
_PAIR = list(SIDES)


def read_titles(
    papers: Papers, reports: pd.DataFrame, genes: GeneTable, diseases: Resolver, log: ReadLog
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return `reports` with the pairs that the titles name, and the genes that they name alone."""
    table = papers.table[papers.table["kind"] != "notice"]
    linked = [sorted(reports[side].unique()) for side in SIDES]
    # The files' checksums stand for all that reads the names. The titles may be in no file.
    content = hashlib.sha256(pd.util.hash_pandas_object(table).to_numpy()).digest()
    key = ("titles", content, list(log.checksums.values()), linked, genes.as_typed)
    mined = kept(
        key if len(table) >= _MANY_TITLES else None,
        lambda: TitleReader(genes, diseases, *linked).read(table),
    )
    titles = table.set_index("pmid")["title"].astype(object)
    mined = mined.assign(title=mined["pmid"].map(titles), year=mined["year"].astype(float))
    pairs, mentions = mined[mined["disease"] != ""], mined[mined["disease"] == ""]
    found = count(len(pairs.drop_duplicates(_PAIR)), "pair(s)")
    log.note(papers.name, f"{count(pairs['pmid'].nunique(), 'title(s)')} name {found}")
    pairs = pairs.assign(
        source=TITLES, linked=True, has_year=pairs["year"].notna(), weight=TITLE_WEIGHT
    )
    given = reports.reindex(columns=["title"])["title"].astype(object).fillna("")
    reports = reports.assign(title=given.where(given != "", reports["pmid"].map(titles)))
    return pd.concat([reports, pairs], ignore_index=True), mentions.drop(columns="disease")


def is_curated(reports: pd.DataFrame) -> pd.Series:
    """Mark the reports that are neither a title's nor a database's that only gives a deadline."""
    table = reports.reindex(columns=["source", "reported_by"])
    return (table["source"] != TITLES) & table["reported_by"].isna()


def to_evidence(
    reports: pd.DataFrame, retracted_papers: frozenset[str], log: ReadLog
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return one row for each distinct report that stands, and for each that was retracted."""
    _refuse_contradictions(reports)
    links = reports[reports["linked"]]
    # The titles come last. One adds nothing to a curator's report of its link in the same paper.
    is_title = links["source"] == TITLES
    links = links[~(is_title & links.duplicated([*_PAIR, "pmid"]))]
    facts = links[[*_PAIR, "source", "pmid"]].join(fill_years(links, log))
    evidence = facts.join(links.filter(like="_reported_as"))
    details = links.filter(DETAILS).astype(object).fillna("")
    evidence = evidence.join(details.loc[:, (details != "").any()])
    is_retracted = evidence["pmid"].isin(retracted_papers)
    if "weight" in links:
        evidence["weight"] = links["weight"].fillna(1)
    if "reported_by" in links:
        is_retracted |= _date_by_deadline(evidence, links["reported_by"], is_retracted)
    stands, retracted = (
        own.sort_values(list(own)).drop_duplicates(list(facts), ignore_index=True)
        for own in (evidence[~is_retracted], evidence[is_retracted])
    )
    if stands.empty:
        raise ValueError("Every link rests on a retracted paper.")
    text = (
        f"{len(links):,} reports merge into {len(stands.drop_duplicates(_PAIR)):,} distinct links"
    )
    n_papers = stands["pmid"].nunique()
    log.note("links", f"{text}, from {n_papers:,} papers" if n_papers else text)
    if len(retracted):
        pairs = retracted.drop_duplicates(_PAIR)
        papers, alone = retracted["pmid"].nunique(), (~is_among(pairs, stands)).sum()
        text = f"{count(papers, 'retracted paper(s)')} set aside, and {count(alone, 'link(s)')}"
        log.decide("links", f"{text} with nothing else")
    return stands, retracted


def _date_by_deadline(
    evidence: pd.DataFrame, deadlines: pd.Series, is_retracted: pd.Series
) -> pd.Series:
    """Date the rows that cite no paper, but say by which year their link had been reported.

    Where another source has a paper of that time, such a row most likely stands for it. So it
    weighs nothing, and falls with that paper. Those that fall are marked in the result.
    """
    is_bound = deadlines.notna()
    cited = evidence[~is_bound & (evidence["year"].astype(float) <= deadlines.max())]
    is_repeat = is_bound & is_among(evidence, cited)
    evidence.loc[is_bound, "year"], evidence.loc[is_bound, "year_estimated"] = (
        deadlines[is_bound],
        True,
    )
    evidence["weight"] = evidence.get("weight", pd.Series(1.0, evidence.index)).mask(is_repeat, 0)
    return is_repeat & ~is_among(evidence, cited[~is_retracted[cited.index]])


def _refuse_contradictions(reports: pd.DataFrame) -> None:
    listed = reports[reports["row"].notna()]  # a 0 in a matrix only says "not known here"
    clash = listed[~listed["linked"]].merge(listed[listed["linked"]], on=[*_PAIR, "source"])
    if len(clash):
        first = clash.iloc[0]
        raise ValueError(
            f"{first['source']}: the pair {quote(first[_PAIR])} is labelled 0 in row "
            f"{first['row_x']:.0f} and 1 in row {first['row_y']:.0f}."
        )
