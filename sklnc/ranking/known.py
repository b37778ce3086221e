"""What the data already knows of a pair, an lncRNA or a disease."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from sklnc._utils import DETAILS, SIDES, Side, count, other_side
from sklnc.datasets import Dataset
from sklnc.genome import fold_changes_of, tables_of
from sklnc.graph import undated
from sklnc.graph.linalg import cells_at

_REPORT = ["source", "pmid", "year", "year_estimated"]
_MAX_NAMED, _MAX_FEATURES = 5, 3


def known_links(
    data: Dataset,
    *,
    disease: str | Iterable[str] | None = None,
    lncrna: str | Iterable[str] | None = None,
    retracted: bool = False,
) -> pd.DataFrame:
    """List the reports by which pairs count as known, and so are not offered.

    Parameters
    ----------
    data : Dataset
    disease, lncrna : str or list of str, optional
        As `Dataset.read_queries` takes them. With both, only their pairs are listed; with neither,
        every link is.
    retracted : bool, default=False
        List the reports of retracted papers instead, by which no pair is known.

    Returns
    -------
    DataFrame
        One row for each pair and report, the latest first; empty if nothing is known. ``lncrna``
        and ``disease`` are the pair, ``lncrna_reported_as`` and ``disease_reported_as`` the names
        in the report, and then come its ``source, pmid, year, year_estimated``. ``relation`` says
        how the report bears on the pair: "same", or through a "related name" (a subtype, or a twin
        of the disease or the gene), or a "broader disease". Last stand any ``title``, ``direction``
        and ``method``.

    See Also
    --------
    known_facts : What else the data has on a name.
    explain_score : Why a pair that is not known ranks where it does.

    Examples
    --------
    >>> from sklnc.datasets import Dataset
    >>> from sklnc import SideInfo
    >>> data = Dataset([("ZIB1", "root rot")], SideInfo(disease_hierarchy=[("root rot", "rot")]))
    >>> known_links(data, disease="rot")[["lncrna", "disease_reported_as", "relation"]]
      lncrna disease_reported_as      relation
    0   ZIB1            root rot  related name
    """
    asked = {"disease": disease, "lncrna": lncrna}
    reports = _reports(data, retracted).assign(closeness=0)
    for side in SIDES[::-1]:
        if (names := asked[side]) is None:
            continue
        queries, linked = data.find(side, names), reports[side].unique().tolist()
        i, j = data.covers(side, linked, queries).nonzero()
        narrow = cells_at(data.covers(side, linked, queries, broader=False), i, j) > 0
        own, query = np.array(linked, dtype=object)[i], np.array(queries, dtype=object)[j]
        steps = {side: own, "query": query, "step": np.where(narrow, own != query, 2)}
        reports = reports.merge(pd.DataFrame(steps).astype({side: object}))
        reports[side] = reports.pop("query")
        reports["closeness"] = np.maximum(reports["closeness"], reports.pop("step"))
    reports = reports.sort_values(
        ["disease", "lncrna", "closeness", "year", "pmid"], ascending=[True] * 3 + [False] * 2
    )
    relations = np.array(["same", "related name", "broader disease"])
    reports.insert(4, "relation", relations[reports.pop("closeness").to_numpy(dtype=int)])
    return reports.reset_index(drop=True)


def summarise_links(links: pd.DataFrame) -> pd.DataFrame:
    """Join the rows of `known_links` into one a pair: ``lncrna, disease, known_as, papers``."""
    texts: dict[tuple[str, str], tuple[dict[str, None], dict[str, None]]] = {}
    columns = [*SIDES, *(f"{side}_reported_as" for side in SIDES), "pmid"]
    for lncrna, disease, gene, name, pmid in links[columns].to_numpy().tolist():
        names, papers = texts.setdefault((lncrna, disease), ({}, {}))
        names[f"{gene} in {name}"] = None
        if pd.notna(pmid):
            papers[cite(pmid)] = None
    rows = [(*pair, "; ".join(names), "; ".join(papers)) for pair, (names, papers) in texts.items()]
    return pd.DataFrame(rows, columns=[*SIDES, "known_as", "papers"], dtype=object)


def known_facts(
    data: Dataset, *, disease: str | None = None, lncrna: str | None = None
) -> pd.DataFrame:
    """List what the data has on an lncRNA or a disease, besides the links themselves.

    Parameters
    ----------
    data : Dataset
    disease, lncrna : str, optional
        As `Dataset.read_queries` takes them.

    Returns
    -------
    DataFrame
        One row a fact, as ``name, fact, value``: ids, other names, the number of links and, with
        the genome's tables, the locus, expression and fold changes.

    See Also
    --------
    known_links : The reports by which a pair is known.
    explain_score : Why a pair that is not known ranks where it does.
    """
    rows = []
    for side, typed in zip(SIDES, (lncrna, disease), strict=True):
        for name in data.find(side, () if typed is None else typed):
            facts = _gene_facts(data, name) if side == "lncrna" else _disease_facts(data, name)
            rows += [(name, fact, value) for fact, value in facts.items() if value]
    return pd.DataFrame(rows, columns=["name", "fact", "value"])


def cite(pmid: object) -> str:
    """Label a paper's id."""
    text = str(pmid)
    return f"PMID {text}" if text.isdigit() else f"DOI {text}" if text.startswith("10.") else text


def papers_on(data: Dataset, lncrnas: Iterable[str]) -> pd.DataFrame:
    """List the papers on some genes, on any disease or none, once each and the latest first."""
    tables = data.evidence, data.literature.mentions
    columns = ["lncrna", "pmid", "year", "year_estimated", *DETAILS]
    names = set(lncrnas)
    papers = pd.concat(
        t[t["lncrna"].isin(names)].reindex(columns=columns).astype(object)
        for t in tables
        if t is not None
    )
    # Of a paper's reports, the fullest is kept.
    papers = papers.dropna(subset="pmid").fillna(dict.fromkeys(DETAILS, ""))
    papers = papers.sort_values(["year", "pmid", *DETAILS[::-1]], ascending=False)
    return papers.drop_duplicates(["lncrna", "pmid"], ignore_index=True)


def describe_paper(report: Mapping[str, Any]) -> str:
    """Give a report's paper, with its year, title, direction and method where known."""
    year = describe_year(report)
    text = report.get("source", "") if pd.isna(report["pmid"]) else cite(report["pmid"])
    text = f"{text} ({year})" if year else text
    title, direction, method = (
        own if isinstance(own, str) else "" for own in map(report.get, DETAILS)
    )
    if title:
        text += f": {title}"
    if found := "; ".join(filter(None, [direction, method])):
        text += f" [{found}]"
    return text


def describe_year(report: Mapping[str, Any]) -> str:
    """Give a report's year. One that is not stated is "about" so, or without a paper "by" then."""
    if pd.isna(year := report["year"]):
        return ""
    if report["year_estimated"] is not True:
        return f"{year:.0f}"
    return f"by {year:.0f}" if pd.isna(report["pmid"]) else f"about {year:.0f}"


def count_studies(links: pd.DataFrame, side: Side) -> str:
    """Say how many partners and papers there are in the `known_links` of one name."""
    links, other = links[links["relation"] != "broader disease"], other_side(side)
    if links.empty:
        return "no known link"
    partners = count(links[other].nunique(), "disease(s)" if side == "lncrna" else "lncRNA(s)")
    if n_papers := links["pmid"].nunique():
        return f"linked to {partners}, by {count(n_papers, 'paper(s)')}"
    return f"linked to {partners}"


def fold_change_lenders(data: Dataset, diseases: list[str]) -> dict[str, list[str]]:
    """Name the diseases whose fold changes stand for each one's; empty if the data has none."""
    if not data.side_info.has("differential_expression"):
        return {}
    graph = data.graph.including(diseases=diseases)
    changes, cols = fold_changes_of(graph), graph.diseases.names.get_indexer(diseases)
    lenders = (changes.measured[changes.lenders_of(col)].tolist() for col in cols)
    return dict(zip(diseases, lenders, strict=True))


def describe_features(data: Dataset, lncrna: str) -> str:
    """Give the first few of an lncRNA's supplied features."""
    if (table := data.side_info.lncrna_features) is None:
        return ""
    own = undated(table).reindex([lncrna]).iloc[0, :_MAX_FEATURES].dropna()
    return "; ".join(f"{name} {value:.3g}" for name, value in own.items())


def _reports(data: Dataset, retracted: bool) -> pd.DataFrame:
    """List the evidence of the links, with a bare row for a link that has none."""
    links, spelt = data.associations.astype(object), [f"{side}_reported_as" for side in SIDES]
    evidence = links if data.evidence is None else data.evidence
    if retracted:
        evidence = data.literature.retracted
        links = evidence[list(SIDES)].drop_duplicates().astype(object)
    details = evidence.columns.intersection(DETAILS)
    evidence = evidence.reindex(columns=[*SIDES, *spelt, *_REPORT, *details])
    reports = links.merge(evidence.astype(dict.fromkeys([*SIDES, *spelt], object)), how="left")
    return reports.fillna(dict(zip(spelt, (reports[side] for side in SIDES), strict=True))).assign(
        year=pd.to_numeric(reports["year"]).astype("Int64"),
        year_estimated=reports["year_estimated"].eq(True),
    )


def _other_names(links: pd.DataFrame, side: Side, name: str) -> str:
    spellings = links.loc[links["relation"] == "same", f"{side}_reported_as"].value_counts().index
    distinct = {spelling.casefold(): spelling for spelling in spellings[::-1]}
    return "; ".join(s for key, s in reversed(distinct.items()) if key != name.casefold())


def _gene_facts(data: Dataset, name: str) -> dict[str, str]:
    record, links = data.gene_table.records([name]).iloc[0], known_links(data, lncrna=name)
    graph = data.graph
    row = graph.lncrnas.names.get_loc(name)
    mirnas = data.side_info.mirnas[graph.mirna_profiles("lncrna")[[row]].indices]
    facts = {
        "ids": "; ".join(filter(None, record[["hgnc_id", "ensembl_id"]])),
        "kind": gene.description if (gene := data.gene_table.genes.get(name)) else "",
        "reported as": _other_names(links, "lncrna", name),
        "links": count_studies(links, "lncrna"),
        "papers": _count_papers(data, name),
    }
    for table in reversed(tables_of(data.side_info)):
        facts |= table.facts(graph, row)
    return facts | {"features": describe_features(data, name), "miRNAs": _some(mirnas.tolist())}


def _count_papers(data: Dataset, name: str) -> str:
    n_papers = len(papers_on(data, [name]))
    return f"{count(n_papers, 'paper(s)')}, on any disease or none" if n_papers else ""


def _disease_facts(data: Dataset, name: str) -> dict[str, str]:
    edges, lenders = data.side_info.disease_hierarchy, fold_change_lenders(data, [name]).get(name)
    links = known_links(data, disease=name)
    parents = [] if edges is None else edges["parent"][edges["child"] == name].tolist()
    borrowed = f"borrowed from {_some(lenders)}" if lenders else "none"
    return {
        "ids": data.identifier("disease", name) or "",
        "a kind of": _some(parents),
        "reported as": _other_names(links, "disease", name),
        "links": count_studies(links, "disease"),
        "fold changes": "" if lenders is None else "its own" if name in lenders else borrowed,
    }


def _some(names: list[str]) -> str:
    if len(names) > _MAX_NAMED:
        names = [*names[:_MAX_NAMED], f"and {len(names) - _MAX_NAMED:,} more"]
    return "; ".join(names)
