"""Reading the papers that a row cites, their years, and what they found."""

import re
from datetime import date

import numpy as np
import pandas as pd

from sklnc._utils import DETAILS
from sklnc.datasets._dates import without_slips
from sklnc.datasets._tables._columns import each_distinct
from sklnc.datasets._tables._headers import header_key
from sklnc.datasets._tables._rows import NO_VALUE, is_blank
from sklnc.datasets._tables._sheets import Sheet

# The whole phrase must match: "Regulation [up-regulates EZH2]" is about another gene.
_DIRECTION = re.compile(
    r"(?:regulation|expression)?(?:(?P<up>up|over|high(?:ly|er)?|increased|elevated)|"
    r"(?P<down>down|under|low(?:ly|er)?|decreased|reduced))(?:regulat(?:ed|ion)|express(?:ed|ion))?"
)
_EXPONENT = re.compile(r"(\d)(?:[.,](\d+))?e\+?(\d\d?)")
_GROUPED = re.compile(r"(\d{1,3}(?:[,. ']\d{3}){2})(?:[.,]00?)?")
# A semicolon parts two papers, except in the ending of Wiley's older DOIs.
_DOI = re.compile(r"10\.\d{4,9}/(?:[^\s;|]*co;2-[\w#]|[^\s;|]*[^\s;|,.])")
_AROUND_IDS = re.compile(
    r"(https?://)?[\w.]*(pubmed\.ncbi\.nlm\.nih\.gov|/pubmed|/(abstract|article)/med)/(\?term=)?|"
    r"\?\w+=\S*|(https?://)?(dx\.)?doi\.org/|\bdoi|pmids?|pubmed( id)?|\band\b|[.,]0+\b"
)


def with_details(table: pd.DataFrame) -> pd.DataFrame:
    """Give each of the `DETAILS` that a table has one spelling, and "" for a gap."""
    tidy = {"direction": _direction, "method": _methods}
    for role in table.columns.intersection(DETAILS):
        cells = table[role].mask(each_distinct(table[role], is_blank).astype(bool), "")
        table = table.assign(**{role: each_distinct(cells, tidy.get(role, str))})
    return table


def with_papers(table: pd.DataFrame, sheet: Sheet) -> pd.DataFrame:
    """Give each paper of a row its own row. `has_year` marks a stated year, even a wrong one."""
    cells = table.reindex(columns=["pmid", "year"], fill_value="")
    papers, years = each_distinct(cells["pmid"], _papers), each_distinct(cells["year"], _years)
    damaged = cells["pmid"][papers.isna()].items()
    entries = ((cell, f"row {row}: link kept, paper missing") for row, cell in damaged)
    sheet.record("warning", "PubMed id(s) that a spreadsheet has rounded, not used", entries)
    papers = [own or [None] for own in papers]
    if "title" in table:  # which of several papers has the title is not known
        table = table.assign(title=table["title"].mask([len(own) > 1 for own in papers], ""))
    # As many years as papers go in the same order. Otherwise the first report is what counts.
    years = [
        own if len(own) == len(cited) else [min(own, default=np.nan)] * len(cited)
        for cited, own in zip(papers, years, strict=True)
    ]
    stated = each_distinct(cells["year"], lambda cell: header_key(cell) not in NO_VALUE)
    table = table.assign(pmid=papers, year=years, has_year=stated, typed=cells["year"])
    table = table.explode(["pmid", "year"]).astype({"year": float, "has_year": bool})

    year = table["year"].where(table["year"].between(1900, date.today().year + 1))
    year = without_slips(year, table["pmid"])
    wrong = table["typed"][year.isna() & table["has_year"]].items()
    entries = ((cell, f"row {row}: link kept, year missing") for row, cell in wrong)
    sheet.record("warning", "impossible year(s), not used; the links are kept", entries)
    return table.assign(year=year).drop(columns="typed")


def _papers(cell: str) -> list[str] | None:
    """Split a cell into PubMed ids and DOIs; None if damaged. Any other text is one paper."""
    text = cell.casefold()
    if is_blank(cell):
        return []
    if match := _GROUPED.fullmatch(text):  # a spreadsheet's thousands separators
        return [re.sub(r"\D", "", match[1])]
    if match := _EXPONENT.fullmatch(text):
        first, rest, exponent = match[1], match[2] or "", int(match[3])
        return [first + rest[:exponent]] if len(rest) >= exponent else None
    dois = _DOI.findall(text)
    rest = _AROUND_IDS.sub(" ", _DOI.sub(" ", text))
    # Among words, as in "Smith 2010, PMID 20393566", only a long number is an id.
    ids = re.findall(r"(?<![\w-])\d{7,8}\b" if re.search(r"[^\W\d]", rest) else r"\d+", rest)
    return [id_.lstrip("0") for id_ in ids] or dois or [cell]


def _parts(cell: str) -> list[str]:
    return list(filter(None, (part.strip(" ,") for part in re.split(r"//+|[;|]", cell))))


def _methods(cell: str) -> str:
    return ", ".join(_parts(cell))


def _direction(cell: str) -> str:
    matches = (_DIRECTION.fullmatch(header_key(part)) for part in _parts(cell))
    found = {"up" if match["up"] else "down" for match in matches if match}
    return found.pop() if len(found) == 1 else ""


def _years(cell: str) -> list[float]:
    return [float(a + b) for a, b in re.findall(r"(?<!\d)(\d)[,. ]?(\d{3})(?!\d)", cell)]
