"""The page of a shortlist."""

from __future__ import annotations

import base64
import gzip
import textwrap
from collections import defaultdict
from functools import cache, partial
from itertools import groupby
from statistics import mean
from typing import TYPE_CHECKING, Any

import pandas as pd

from sklnc._utils import SIDES, Side, other_side
from sklnc.evaluation import ListCheck
from sklnc.ranking.known import cite, describe_paper, summarise_links
from sklnc.report._html import TEMPLATES, drawing, render
from sklnc.report._links import disease_links, gene_links, with_paper_links
from sklnc.report._pictures import Pictures
from sklnc.report._tables import heads_of_lists
from sklnc.report.words import describe_check, general_caveats

if TYPE_CHECKING:
    from sklnc.shortlists import Listing, Shortlist

# With more queries than this, each list is packed, and the browser lays it out once it is opened.
_MAX_OPEN = 5
_MAX_ROWS, _MAX_LENGTH = 50_000, 1_000
# The figure of a list has so many candidates, and so many nodes that connect them to the query.
_MAX_DRAWN, _MAX_BRIDGES = 20, 6
_MAX_PAPERS = 3

Row = dict[str, Any]


def rank_page(result: Shortlist) -> str:
    """Write the report on a shortlist, as one page that opens offline and has every list."""
    whole = pd.concat(result.tables.values())
    shown = heads_of_lists(whole, _MAX_ROWS, _MAX_LENGTH)
    by_query = groupby(result.listings, lambda listing: (listing.kind.side, listing.name))
    queries = [list(listings) for _, listings in by_query]
    lists = _Lists(result, shown, is_packed=len(queries) > _MAX_OPEN)
    return render(
        "rank.html",
        result.data,
        model=result.question.model_name,
        queries=[lists.of_query(listings) for listings in queries],
        longest=lists.longest if len(shown) < len(whole) else None,
        index={"labels": lists.pictures.labels, "aliases": lists.aliases()},
        checks=[(describe_check(c), c, _bars(c)) for c in result.list_checks.values()],
        caveats=general_caveats(result.data),
        methods=result.methods,
    )


class _Lists:
    """Lays out the candidates of each query, with their reasons, links and pictures."""

    def __init__(self, result: Shortlist, shown: pd.DataFrame, is_packed: bool) -> None:
        data, genes = result.data, result.genes
        self.result, self.shown, self.is_packed = result, shown, is_packed
        self.longest = max(shown["rank"], default=0)
        self.records = {
            kind: table[table["rank"] <= self.longest].to_dict("index")
            for kind, table in result.tables.items()
        }
        self.pictures = Pictures(data, shown["disease"].unique().tolist())
        names = {side: [*shown[side], *data.associations[side].unique()] for side in SIDES}
        self.ids = {
            "lncrna": gene_links(data, names["lncrna"]),
            "disease": disease_links(data, names["disease"]),
        }
        self.shared = {
            "urls": {side: table["url"].to_dict() for side, table in self.ids.items()},
            "doubts": {name: data.gene_table.doubt_of_kind(name) for name in shown["lncrna"]},
            "columns": shown.columns,
            "own": genes.candidates.to_dict("index") if genes else {},
            "known": _known_among(result),
            # With very many lists, the titles would be most of the page.
            "latest": {} if is_packed else _latest_papers(result.reasons.papers),
            "link_papers": cache(partial(with_paper_links, {} if is_packed else _titles(result))),
        }

    def of_query(self, listings: list[Listing]) -> dict[str, Any]:
        """Render a query's main list, and any list of unstudied lncRNAs after it."""
        side, name = listings[0].kind.side, listings[0].name
        offers = other_side(side)
        lists: list[dict[str, Any]] = []
        for listing in listings:
            rows, is_drawn = self._rows(listing), not (self.is_packed or listing.kind.unstudied)
            network = _network(side, name, rows[:_MAX_DRAWN]) if is_drawn else None
            lists.append({"note": self.result.notes[listing], "rows": rows, "network": network})
        body = TEMPLATES.get_template("lists.html").render(
            lists=lists, offers=offers, **self.shared
        )
        if self.is_packed:
            body = base64.b64encode(gzip.compress(body.encode(), 6, mtime=0)).decode()
        return {
            "note": lists[0]["note"],
            "offers": [[row[offers] for row in own["rows"]] for own in lists],
            "packed" if self.is_packed else "body": body,
        }

    def aliases(self) -> dict[str, list[str]]:
        """List what else the search finds each name by: its ids, and its spellings in the links."""
        found: dict[str, set[str]] = defaultdict(set)
        data = self.result.data
        reports = data.associations if data.evidence is None else data.evidence
        for side in SIDES:
            listed = self.shown[side].unique()
            spelt = reports[reports[side].isin(listed)].reindex(
                columns=[side, f"{side}_reported_as"]
            )
            ids = self.ids[side].loc[listed].filter(like="_id").stack().droplevel(1).items()
            for name, alias in [*spelt.dropna().drop_duplicates().to_numpy().tolist(), *ids]:
                if alias and alias.casefold() != name.casefold():
                    found[name].add(alias)
        return {name: sorted(aliases) for name, aliases in found.items()}

    def _rows(self, listing: Listing) -> list[Row]:
        rows = [self.records[listing.kind][i] for i in listing.places[: self.longest].tolist()]
        for row in rows:
            row["reasons"] = self.result.reasons.of(row["lncrna"], row["disease"])
            row["pictures"] = self.pictures.of(row["lncrna"], row["disease"])
        return rows


def _network(side: Side, query: str, rows: list[Row]) -> str | None:
    """Draw the few nodes like a list's query that connect most of its candidates to it."""
    ends = defaultdict(list)
    for place, row in enumerate(rows):
        for reason in row["reasons"].get(f"similar_{side}s", ()):
            ends[reason.name].append(place)
    if not ends:
        return None
    commonest = sorted(ends, key=lambda name: -len(ends[name]))[:_MAX_BRIDGES]
    bridges = {name: ends[name] for name in sorted(commonest, key=lambda name: mean(ends[name]))}
    offers = [f"{row['rank']}. {row[other_side(side)]}" for row in rows]
    wrap = partial(textwrap.wrap, width=18, max_lines=3, placeholder="\u2026")
    return drawing("network.svg", side=side, query=query, offers=offers, bridges=bridges, wrap=wrap)


def _bars(check: ListCheck) -> str:
    total = check.overall
    hits = {"This model": total.model_hits, check.baseline.capitalize(): total.baseline_hits}
    return drawing("check.svg", check=check, hits=hits)


def _known_among(result: Shortlist) -> list[Row]:
    if not result.genes:
        return []
    known = result.genes.genes.query("status == 'known'").drop_duplicates("gene")
    links = summarise_links(result.known).drop(columns="papers")
    known = known.merge(links, left_on="gene", right_on="lncrna")
    papers = _latest_papers(result.known.sort_values("year", ascending=False, kind="stable"))
    return known.assign(papers=known["gene"].map(papers)).to_dict("records")


def _latest_papers(reports: pd.DataFrame) -> dict[str, list[str]]:
    """Describe the first few distinct papers of each gene."""
    first = reports.drop_duplicates(["lncrna", "pmid"]).groupby("lncrna").head(_MAX_PAPERS)
    texts = defaultdict(list)
    for report in first.to_dict("records"):
        texts[report["lncrna"]].append(describe_paper(report))
    return texts


def _titles(result: Shortlist) -> dict[str, str]:
    """Map the label of each paper that may be cited to its year and title."""
    evidence = result.data.evidence
    if evidence is None or "title" not in evidence:
        return {}
    papers = evidence[evidence["title"] != ""].drop_duplicates("pmid")
    columns = (papers[column].tolist() for column in ("pmid", "title", "year"))
    return {
        cite(pmid): title if pd.isna(year) else f"{title} ({year})"
        for pmid, title, year in zip(*columns, strict=True)
    }
