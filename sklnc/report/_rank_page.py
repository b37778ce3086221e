"""The page of a ranking."""

import base64
import gzip
import textwrap
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd

from sklnc._utils import SIDES, Side, other_side
from sklnc.datasets import Dataset, GeneList
from sklnc.evaluation import ListCheck
from sklnc.ranking import cite, find_reasons, known_links, query_of, summarise_links
from sklnc.ranking._reasons import MAX_DRAWN, find_bridges
from sklnc.report._html import TEMPLATES, drawing, render
from sklnc.report._links import disease_links, gene_links
from sklnc.report._pictures import Pictures
from sklnc.report._tables import heads_of_lists
from sklnc.report._trust import ListNote, describe_check, describe_lists, general_caveats

# With more queries than this, each list is packed, and the browser lays it out once it is opened.
_MAX_OPEN = 5
_MAX_ROWS, _MAX_LENGTH = 50_000, 1_000


def rank_page(
    candidates: pd.DataFrame,
    data: Dataset,
    *,
    model: str,
    checks: Sequence[ListCheck] = (),
    notes: Sequence[ListNote] | None = None,
    unstudied: pd.DataFrame | None = None,
    among: GeneList | None = None,
    methods: str = "",
) -> str:
    """Write the report on a ranking, as one page that opens offline and has every list.

    Parameters
    ----------
    candidates : DataFrame
        As `rank_candidates` or `confirm_candidates` returns.
    data : Dataset
    model : str
        The model's name.
    checks : sequence of ListCheck, optional
        As `check_lists` returns.
    notes : sequence of ListNote, optional
        As `describe_lists` returns; by default for these `candidates` and `checks`.
    unstudied : DataFrame, optional
        Lists of unstudied lncRNAs, to show beside those of `candidates`.
    among : GeneList, optional
        The experiment that the candidates were chosen from.
    methods : str, optional
        As `write_methods` returns.

    Returns
    -------
    str
    """
    tables = {False: candidates} if unstudied is None else {False: candidates, True: unstudied}
    if notes is None:
        notes = [
            note
            for kind, table in tables.items()
            for note in describe_lists(table, data, checks=checks, unstudied=kind, among=among)
        ]
    shown = heads_of_lists(pd.concat(tables, names=["beside"]), _MAX_ROWS, _MAX_LENGTH)
    shown = shown.reset_index("beside").reset_index(drop=True)
    by_query = defaultdict(list)
    for note in notes:
        by_query[note.side, note.name].append(note)
    lists = _Lists(shown, data, among, is_packed=len(by_query) > _MAX_OPEN)
    return render(
        "rank.html",
        data,
        model=model,
        queries=[lists.of_query(own) for own in by_query.values()],
        longest=shown["rank"].max() if len(shown) < sum(map(len, tables.values())) else None,
        index={"labels": lists.pictures.labels, "aliases": lists.aliases()},
        checks=[(describe_check(c), c, _bars(c)) for c in checks],
        caveats=general_caveats(data),
        methods=methods,
    )


class _Lists:
    """Lays out the candidates of each query, with their reasons, links and pictures."""

    def __init__(
        self, shown: pd.DataFrame, data: Dataset, among: GeneList | None, is_packed: bool
    ) -> None:
        self.shown, self.data, self.is_packed = shown, data, is_packed
        self.rows = shown.to_dict("records")
        self.groups = shown.groupby([shown["ranked_for"], query_of(shown), "beside"]).indices
        self.pictures = Pictures(data, shown["disease"].unique().tolist())
        for row in self.rows:
            row |= {"reasons": {}, "pictures": self.pictures.of(row["lncrna"], row["disease"])}
        self.reasons = find_reasons(shown, data)
        for index, kind, name, _, pmids in self.reasons.itertuples():
            papers = ", ".join(map(cite, pmids))
            self.rows[index]["reasons"].setdefault(kind, []).append((name, papers))
        names = {side: [*shown[side], *data.associations[side].unique()] for side in SIDES}
        self.ids = {
            "lncrna": gene_links(data, names["lncrna"]),
            "disease": disease_links(data, names["disease"]),
        }
        self.shared = {
            "urls": {side: table["url"].to_dict() for side, table in self.ids.items()},
            "other_loci": {
                name: kind
                for name, kind in self.ids["lncrna"]["locus_type"].items()
                if data.resolver("lncrna").is_other_locus(name)
            },
            "columns": shown.columns,
            "own": {} if among is None else among.candidates.to_dict("index"),
            "known": [] if among is None else _known_among(among),
        }

    def of_query(self, notes: list[ListNote]) -> dict[str, Any]:
        """Render a query's main list, and any list of unstudied lncRNAs after it."""
        side, name = notes[0].side, notes[0].name
        lists: list[dict[str, Any]] = []
        for beside, note in enumerate(notes):
            places = self.groups.get((side, name, bool(beside)), [])
            network = (
                None if self.is_packed or note.unstudied else self._network(side, name, places)
            )
            lists.append({"note": note, "rows": [self.rows[i] for i in places], "network": network})
        offers = other_side(side)
        body = TEMPLATES.get_template("lists.html").render(
            lists=lists, offers=offers, **self.shared
        )
        if self.is_packed:
            body = base64.b64encode(gzip.compress(body.encode(), 6, mtime=0)).decode()
        return {
            "note": notes[0],
            "offers": [[row[offers] for row in own["rows"]] for own in lists],
            "packed" if self.is_packed else "body": body,
        }

    def aliases(self) -> dict[str, list[str]]:
        """List what else the search finds each name by: its ids, and its spellings in the links."""
        found: dict[str, set[str]] = defaultdict(set)
        reports = self.data.associations if self.data.evidence is None else self.data.evidence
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

    def _network(self, side: Side, name: str, places: Sequence[int]) -> str | None:
        rows = self.shown.iloc[places[:MAX_DRAWN]]
        if not (bridges := find_bridges(self.reasons, side, rows.index)):
            return None
        offers = rows["rank"].astype(str) + ". " + rows[other_side(side)]
        wrap = partial(textwrap.wrap, width=18, max_lines=3, placeholder="\u2026")
        return drawing(
            "network.svg", side=side, query=name, offers=offers.tolist(), bridges=bridges, wrap=wrap
        )


def _bars(check: ListCheck) -> str:
    hits = check.lists[["model_hits", "popularity_hits"]].sum()
    names = "This model", check.baseline.capitalize()
    return drawing("check.svg", check=check, hits=dict(zip(names, hits, strict=True)))


def _known_among(among: GeneList) -> list[dict[str, Any]]:
    known = among.genes[among.genes["status"] == "known"].drop_duplicates("gene")
    links = summarise_links(known_links(among.data, disease=among.disease))
    return known.merge(links, left_on="gene", right_on="lncrna").to_dict("records")
