"""A ranking as an Excel workbook, in which every name is text and nothing is a formula."""

import io
import math
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import pandas as pd
import xlsxwriter

from sklnc._docs import fill_doc
from sklnc._utils import SIDES
from sklnc.datasets import Dataset, list_sources
from sklnc.evaluation import ListCheck
from sklnc.ranking import cite, known_links
from sklnc.report._links import disease_links, gene_links, id_url
from sklnc.report._tables import heads_of_lists
from sklnc.report._trust import ListNote, describe_check, general_caveats

_MAX_ROWS = 50_000
_TOO_MANY_KNOWN = (
    "The {:,} reports are too many for a sheet. `sklnc explain` lists those of a name."
)
# Excel takes 65,530 links on a sheet, and 32,767 characters in a cell.
_MAX_LINKS, _MAX_TEXT = 65_000, 32_000
_LINKED = "hgnc_id", "ensembl_id", "disease_id", "paper"
_DIGITS = {"score": 4, "specificity": 2}
_PROSE = "caveat", "reference"


@fill_doc
def rank_workbook(
    candidates: pd.DataFrame,
    data: Dataset,
    *,
    checks: Sequence[ListCheck] = (),
    notes: Sequence[ListNote] = (),
    unstudied: pd.DataFrame | None = None,
    among: pd.DataFrame | None = None,
    methods: str = "",
) -> bytes:
    """Write a ranking as the content of an .xlsx file, with ids, links and rounded scores.

    Its sheets are Candidates; Unstudied and Your genes, if given; Known; Caveats; and Sources. A
    sheet has at most 50,000 rows, and Caveats says so if one was cut or left out.

    Parameters
    ----------
    candidates : DataFrame
        As `rank_candidates` or `confirm_candidates` returns.
    {data}
    checks : sequence of ListCheck, optional
        As `check_lists` returns.
    notes : sequence of ListNote, optional
        As `describe_lists` returns.
    unstudied : DataFrame, optional
        Lists of unstudied lncRNAs, for a sheet of their own.
    methods : str, optional
        As `write_methods` returns.
    among : DataFrame, optional
        As `rank_among` returns.

    Returns
    -------
    bytes
    """
    lists = {"Candidates": candidates, "Unstudied": unstudied}
    whole = {name: table for name, table in lists.items() if table is not None}
    sheets = {name: _with_ids(heads_of_lists(t, _MAX_ROWS), data) for name, t in whole.items()}
    known = _known(candidates, notes, data)
    # The first so many in the alphabet would pass for all.
    others = {
        "Your genes": among,
        "Known": _with_ids(known, data) if len(known) <= _MAX_ROWS else None,
    }
    whole |= {name: table for name, table in others.items() if table is not None}
    sheets |= {name: whole[name].head(_MAX_ROWS) for name in whole if name not in sheets}
    caveats = [
        *(
            (name, f"This sheet has {len(sheets[name]):,} of {len(table):,} rows.")
            for name, table in whole.items()
            if len(sheets[name]) < len(table)
        ),
        *[("Known", _TOO_MANY_KNOWN.format(len(known)))] * (len(known) > _MAX_ROWS),
        *[(data.name, "Every name, link and paper is invented.")] * data.synthetic,
        *(("all lists", text) for text in [*general_caveats(data), *map(describe_check, checks)]),
        *((n.name + " (unstudied)" * n.unstudied, text) for n in notes for text in n.texts),
        *(("the data", " ".join(text.split())) for text in data.DESCR.split("\n\n") if text),
        *(("reading", line) for line in data.log.headlines()),
    ]
    sheets["Caveats"] = pd.DataFrame(caveats, columns=["about", "caveat"])
    paragraph = {"used_for": "methods paragraph", "reference": methods.partition("\n")[0]}
    sheets["Sources"] = pd.concat([list_sources(data), pd.DataFrame([paragraph] * bool(methods))])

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


def _with_ids(table: pd.DataFrame, data: Dataset) -> pd.DataFrame:
    genes, diseases = gene_links(data, table["lncrna"]), disease_links(data, table["disease"])
    ids = table[list(SIDES)].join(genes.drop(columns="url"), on="lncrna")
    ids = ids.join(diseases["disease_id"], on="disease").drop(columns=list(SIDES))
    at = table.columns.get_loc("score") + 1 if "score" in table else len(SIDES)
    return pd.concat(
        [table.iloc[:, :at], ids.loc[:, (ids != "").any()], table.iloc[:, at:]], axis=1
    )


def _known(candidates: pd.DataFrame, notes: Sequence[ListNote], data: Dataset) -> pd.DataFrame:
    """List the reports on the queries. If every disease is one, each report stands once."""
    listed = {side: candidates[side][candidates["ranked_for"] == side].tolist() for side in SIDES}
    asked = {side: {*listed[side], *(n.name for n in notes if n.side == side)} for side in SIDES}
    if asked["disease"] >= set(data.associations["disease"]) and len(asked["disease"]) > 1:
        links = known_links(data)
    else:
        links = pd.concat(known_links(data, **{side: sorted(own)}) for side, own in asked.items())
    links = links.drop_duplicates(ignore_index=True).rename(columns={"pmid": "paper"})
    return links.assign(paper=links["paper"].map(cite, na_action="ignore"))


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
