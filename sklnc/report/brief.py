"""A shortlist in brief, as the terminal and a notebook show it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from sklnc._utils import other_side
from sklnc.report._html import TEMPLATES
from sklnc.report._tables import format_table
from sklnc.report.words import describe_check, describe_literature

if TYPE_CHECKING:
    from sklnc.shortlists import Listing, Shortlist

_COLUMNS = (
    "rank",
    "score",
    "popularity_rank",
    "specificity",
    "n_papers",
    "retracted",
    "check",
    "fold_change",
)
_NOTEBOOK_ROWS = 50


class Section(NamedTuple):
    """A table, with the words that stand above it and under it."""

    title: str
    above: str
    table: pd.DataFrame
    under: list[str]


def sections(result: Shortlist) -> Iterator[Section]:
    """Yield a section for each list that was asked for by name, or else one for all lists."""
    if not result.listings[0].typed:
        table = result.candidates.filter(["disease", "lncrna", *_COLUMNS]).drop(
            columns="retracted", errors="ignore"
        )
        checks = [describe_check(check) for check in result.list_checks.values()]
        advice = "report.html says how far to trust each list."
        yield Section("New candidates", describe_literature(result.data), table, [*checks, advice])
        return
    for listing, note in result.notes.items():
        title = f"{'Unstudied lncRNAs' if note.unstudied else 'New candidates'} for {note.name}"
        if result.genes:
            title += ", among your genes"
        reading = "" if result.is_beside(listing.kind) else note.opening
        yield Section(title, reading, _main_columns(listing, result), note.findings)


def notebook_view(result: Shortlist) -> str:
    """Write the sections as HTML without scripts or styles, which would bear on the notebook."""
    shown = [
        (section, format_table(section.table.head(_NOTEBOOK_ROWS))) for section in sections(result)
    ]
    return TEMPLATES.get_template("notebook.html").render(sections=shown, data=result.data)


def _main_columns(listing: Listing, result: Shortlist) -> pd.DataFrame:
    table = listing.rows.filter([other_side(listing.kind.side), *_COLUMNS])
    if listing.kind.unstudied:
        table = table.drop(columns=["popularity_rank", "n_papers"], errors="ignore")
    if "retracted" in table:
        is_retracted = table.pop("retracted") != ""
        if is_retracted.any():
            table["reported"] = is_retracted.map({True: "only in retracted papers", False: ""})
    if result.genes and "log2_fold_change" in result.genes.genes:
        own = result.genes.candidates.rename(columns={"log2_fold_change": "log2FC"})
        table = table.drop(columns="fold_change", errors="ignore").join(own, on="lncrna")
    return table
