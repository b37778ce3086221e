"""A ranking as an Excel workbook, in which every name is text and nothing is a formula."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any

import pandas as pd
import xlsxwriter

from sklnc._utils import SIDES
from sklnc.datasets import Dataset, list_sources
from sklnc.ranking.known import cite
from sklnc.report._links import disease_links, gene_links, id_url
from sklnc.report._tables import heads_of_lists
from sklnc.report.words import describe_check, general_caveats

if TYPE_CHECKING:
    from sklnc.shortlists import Shortlist

_MAX_ROWS, _MAX_PAPERS = 50_000, 10
# Excel takes 65,530 links on a sheet, and 32,767 characters in a cell.
_MAX_LINKS, _MAX_TEXT = 65_000, 32_000
_LINKED = "hgnc_id", "ensembl_id", "disease_id", "paper"
_DIGITS = {"score": 4, "specificity": 2}
_PROSE = "caveat", "reference"


def rank_workbook(result: Shortlist) -> bytes:
    """Write a shortlist as the content of an .xlsx file, with ids, links and rounded scores.

    Its sheets are Candidates; Unstudied and Your genes, if there are any; Known; any Retracted;
    Papers, if there are titles; Caveats; and Sources. A sheet has at most 50,000 rows, and Caveats
    says so if one was cut or left out.
    """
    data, whole = result.data, {"Candidates": result.candidates}
    if any(map(result.is_beside, result.tables)):
        whole["Unstudied"] = result.unstudied
    sheets = {name: _with_ids(heads_of_lists(t, _MAX_ROWS), data) for name, t in whole.items()}
    if result.genes:
        whole["Your genes"], sheets["Your genes"] = result.among, result.among.head(_MAX_ROWS)
    caveats = [
        (name, f"This sheet has {len(sheets[name]):,} of {len(table):,} rows.")
        for name, table in whole.items()
        if len(sheets[name]) < len(table)
    ]
    reports = {"Known": result.known}
    if len(result.retracted):
        reports["Retracted"] = result.retracted
    for name, table in reports.items():
        if len(table) <= _MAX_ROWS:
            sheets[name] = _with_ids(_cited(table), data)
        else:  # the first so many in the alphabet would pass for all
            advice = "`sklnc explain` lists those of a name."
            caveats.append((name, f"The {len(table):,} reports are too many for a sheet. {advice}"))
    if (papers := result.reasons.papers)["title"].any():
        sheets["Papers"] = _cited(_latest(papers))
    sheets["Caveats"] = pd.DataFrame([*caveats, *_caveats(result)], columns=["about", "caveat"])
    paragraph = {"used_for": "methods paragraph", "reference": result.methods.partition("\n")[0]}
    sheets["Sources"] = pd.concat([list_sources(data), pd.DataFrame([paragraph])])

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        # A fixed date, so that the same ranking gives the same file.
        book.set_properties({"title": data.name, "created": datetime(2000, 1, 1)})
        styles = {
            "header": book.add_format({"bold": True, "bottom": 1}),
            # Excel's format for text, which a name keeps even when its cell is edited.
            "text": book.add_format({"num_format": "@", "valign": "top"}),
            "prose": book.add_format({"num_format": "@", "valign": "top", "text_wrap": True}),
        }
        for name, table in sheets.items():
            _write(book.add_worksheet(name), table, styles)
    return content.getvalue()


def _cited(reports: pd.DataFrame) -> pd.DataFrame:
    labels = reports["pmid"].map(cite, na_action="ignore")
    return reports.assign(pmid=labels).rename(columns={"pmid": "paper"})


def _latest(papers: pd.DataFrame) -> pd.DataFrame:
    """Keep as many of each gene's latest papers as there is room for, gene by gene."""
    each = min(_MAX_PAPERS, _MAX_ROWS // papers["lncrna"].nunique())
    latest = papers.groupby("lncrna").head(each).sort_values("lncrna", kind="stable")
    return latest.assign(year_estimated=latest["year_estimated"].eq(True))


def _with_ids(table: pd.DataFrame, data: Dataset) -> pd.DataFrame:
    genes, diseases = gene_links(data, table["lncrna"]), disease_links(data, table["disease"])
    ids = table[list(SIDES)].join(genes.drop(columns="url"), on="lncrna")
    ids = ids.join(diseases["disease_id"], on="disease").drop(columns=list(SIDES))
    at = table.columns.get_loc("score") + 1 if "score" in table else len(SIDES)
    return pd.concat(
        [table.iloc[:, :at], ids.loc[:, (ids != "").any()], table.iloc[:, at:]], axis=1
    )


def _caveats(result: Shortlist) -> Iterator[tuple[str, str]]:
    """Yield what each caveat is about, and its text."""
    data = result.data
    if data.synthetic:
        yield data.name, "Every name, link and paper is invented."
    for text in [*general_caveats(data), *map(describe_check, result.list_checks.values())]:
        yield "all lists", text
    for note in result.notes.values():
        about = f"{note.name} (unstudied)" if note.unstudied else note.name
        yield from ((about, text) for text in [note.opening, *note.findings] if text)
    yield from (("the data", " ".join(text.split())) for text in data.DESCR.split("\n\n") if text)
    yield from (("reading", line) for line in data.log.headlines())


def _write(sheet: Any, table: pd.DataFrame, styles: Mapping[str, Any]) -> None:
    n_links = 0
    for col, (title, column) in enumerate(table.items()):
        sheet.write_string(0, col, title, styles["header"])
        style = styles["prose" if title in _PROSE else "text"]
        cells = column.reset_index(drop=True).dropna()
        for row, value in zip((cells.index + 1).tolist(), cells.tolist(), strict=True):
            if isinstance(value, bool):
                sheet.write_boolean(row, col, value)
            elif isinstance(value, int | float) and math.isfinite(value):
                rounded = float(f"{value:.{_DIGITS[title]}g}") if title in _DIGITS else value
                sheet.write_number(row, col, rounded)
            elif title in _LINKED and n_links < _MAX_LINKS and (url := id_url(value)):
                sheet.write_url(row, col, url, string=value)
                n_links += 1
            elif text := str(value):
                cut = text if len(text) <= _MAX_TEXT else f"{text[:_MAX_TEXT]} [cut short]"
                sheet.write_string(row, col, cut, style)
        longest = max((len(v) for v in cells.head(200).tolist() if isinstance(v, str)), default=8)
        sheet.set_column(
            col, col, 110 if title in _PROSE else min(max(longest, len(title) + 2), 45) + 2
        )
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table), table.shape[1] - 1)
