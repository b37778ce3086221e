"""Tables of titles: sklnc's own, PubMed's CSV, and any other with a PubMed id and a title."""

import html
import re
from dataclasses import dataclass
from datetime import date
from unicodedata import normalize

import pandas as pd

from sklnc._utils import count, quote
from sklnc.datasets._dates import without_slips
from sklnc.datasets._log import ReadLog
from sklnc.datasets._tables import File, FilePath, InMemory, read_sheets
from sklnc.datasets._tables._columns import (
    HEADER_ROWS,
    below_header,
    each_distinct,
    titles_in,
    usable,
)
from sklnc.datasets._tables._headers import header_key
from sklnc.datasets._tables._sheets import Sheet

#: In every row of sklnc's table. It is text, as a spreadsheet would respell a bare date.
STAMP = re.compile(r"Europe PMC (\d{4}-\d\d-\d\d) \((\d+) titles\)")

_COLUMNS = {
    "pmid": "pmids?|pubmed(ids?)?",
    "title": "(article|paper)?titles?",
    "year": "(pub|publication)?years?",
    "indexed": "createdate|firstindexdate",
    "kind": "kind|pubtype|publicationtypes?",
    "journal": "journal(book|title)?",
    "download": "download",
}
_PMID = re.compile(r"(?i)(?:pmid:?|https?://\S+/)?0*([1-9]\d{0,8})(?:[.,]0{1,2}|/)?")
_EXPONENT = re.compile(r"([1-9])[.,](\d+)[eE]\+?0?([1-8])")
_GROUP_MARK = re.compile(r"\s|(?<=\d)[,.'\u2019](?=\d{3})")
_YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")
_TAG = re.compile(r"(?i)</?(?:[biup]|su[bp]|em|strong|italic|bold|scp?|span|mml:\w+)(?: \w+=.*?)?>")
_FORMULA_START = r"(?=[=+\-@'])"
_PREPRINT = re.compile(r"(?i)\bpreprint\b|(bio|med|a)rxiv|res sq\b")
# The first that matches decides. A notice may bear the title "Retracted: ...", so types go first.
_KIND_BY_TYPE = {
    "retracted": r"retracted|withdrawn",
    "notice": r"retraction|erratum|correction|expression.of.concern|\bcomment\b|notice",
    "review": r"review\b",
}
_NOTICE = r"retraction|erratum|corrigendum|correction|expression of concern|addendum"
_KIND_BY_TITLE = re.compile(
    r"(?i)\W*(?:(?P<retracted>(?-i:RETRACTED|WITHDRAWN) (?-i:[A-Z][a-z]|ARTICLE)|"
    r"(?:retracted|withdrawn)(?: article| manuscript)?\s*(?:[:.\]\u2013\u2014]|- |$))|"
    rf"(?:(?:author|publisher|editorial|notice of|statement of) )?(?:{_NOTICE})(?: not\w+)?"
    r"(?:\s*[:.\]\u2013\u2014]|$| (?:to|for)\b)|erratum|corrigendum|expression of concern|"
    r"retraction not(?:e|ice)|comments? on\b|reply to\b|re:)"
)
_NOTICE_AT_END = re.compile(rf"(?i)[:\[] ?(?:{_NOTICE})\]?\.?$")


@dataclass(frozen=True, eq=False)
class Papers:
    """Titles, with the name of their file and the day up to which they are complete, if known.

    `table` has ``pmid`` (digits, as text), ``year`` (Int64), ``title`` and ``kind``: "article",
    "review", "retracted" or "notice".
    """

    table: pd.DataFrame
    as_of: date | None
    name: str


def read_papers(
    papers: FilePath | pd.DataFrame, log: ReadLog, encoding: str | None = None
) -> Papers:
    """Read a table of titles, and say in the `log` how, and what was left out."""
    if isinstance(papers, pd.DataFrame):
        file: File = InMemory(papers, log)
    else:
        file = File(papers, log, encoding, role="papers")
    found = {sheet: _find_columns(sheet) for sheet in read_sheets(file)}
    cells = pd.concat(usable(found, ["pmid", "title"]))
    table = tidy(cells, file.name, log)
    if table.empty:
        losses = " ".join(line for line in log.headlines() if line.startswith(file.name))
        raise ValueError(f"{file.name} has no paper with both a PubMed id and a title. {losses}")
    file.check_spelling(table["title"])
    stamps = [stamp for text in cells["download"].unique() if (stamp := STAMP.search(text))]
    try:
        as_of = min((date.fromisoformat(stamp[1]) for stamp in stamps), default=None)
    except ValueError as error:
        raise ValueError(f"{file.name} has an impossible date of download: {error}.") from None
    short = [(stamp[0], "") for stamp in stamps if int(stamp[2]) > len(table)]
    log.record(file.name, "warning", f"download(s) cut short to {len(table):,} titles", short)
    until = f"complete up to {as_of}" if as_of else "with no date up to which they are complete"
    log.decide(file.name, f"{count(len(table), 'title(s)')}, {until}")
    return Papers(table, as_of, file.name)


def to_csv(table: pd.DataFrame, as_of: date) -> str:
    """Write sklnc's table. An apostrophe keeps a spreadsheet from running a title as a formula."""
    titles = table["title"].astype(object).str.replace(f"^{_FORMULA_START}", "'", regex=True)
    stamp = f"Europe PMC {as_of} ({len(table)} titles)"
    return table.assign(title=titles, download=stamp).to_csv(index=False, lineterminator="\n")


def _find_columns(sheet: Sheet) -> pd.DataFrame | None:
    for row in sheet.cells.index[:HEADER_ROWS]:
        titles = titles_in(sheet, row)
        places = {
            role: [column for column in titles if re.fullmatch(words, header_key(titles[column]))]
            for role, words in _COLUMNS.items()
        }
        if not (places["pmid"] and places["title"]):
            continue
        for role in "pmid", "title", "year":
            if len(places[role]) > 1:
                rivals = quote(titles[column] for column in places[role])
                raise sheet.error(f"the {role} could be in any of {rivals}. Rename one.")
        body = below_header(sheet, row, titles)
        columns = {role: body[found[0]] if found else "" for role, found in places.items()}
        used = quote((titles[found[0]] for found in places.values() if found), len(places))
        sheet.file.log.note(sheet.source, f"read the columns {used}")
        return pd.DataFrame(columns, dtype=object)
    return None


def tidy(cells: pd.DataFrame, source: str, log: ReadLog) -> pd.DataFrame:
    """Turn columns of text into the table of `Papers`. The index has the numbers of the rows."""
    cells = cells.reindex(columns=list(_COLUMNS), fill_value="")
    rows, cells = cells.index, cells.reset_index(drop=True)
    is_own = each_distinct(cells["download"], STAMP.search).notna()
    titles = [_title(text, own) for text, own in zip(cells["title"], is_own, strict=True)]
    pmids = [_pmid(text) for text in cells["pmid"]]
    by_type = each_distinct(cells["kind"], _kind_by_type)
    kinds = [_kind(title, kind) for title, kind in zip(titles, by_type, strict=True)]
    table = pd.DataFrame({"pmid": pmids, "year": _years(cells), "title": titles, "kind": kinds})
    table["year"] = without_slips(table["year"], table["pmid"])

    def record(event: str, what: str, marked: pd.Series) -> None:
        found = cells.loc[marked.index[marked], ["pmid", "title"]].itertuples()
        entries = ((pmid or title[:60], f"row {rows[n]}") for n, pmid, title in found)
        log.record(source, event, what, entries)

    is_preprint = each_distinct(cells["kind"] + ";" + cells["journal"], _PREPRINT.search).notna()
    for what, marked in {
        "preprint(s)": is_preprint,
        "row(s) without a usable PubMed id": table["pmid"] == "",
        "row(s) without a title": table["title"] == "",
    }.items():
        marked = marked[table.index]
        record("left out", what, marked)
        table = table[~marked]
    record("merged", "repeated paper(s)", table["pmid"].duplicated())
    record("undated", "paper(s) without a possible year, kept", table["year"].isna())
    return one_row_each(table)


def one_row_each(table: pd.DataFrame) -> pd.DataFrame:
    """Keep the last row of each paper, in the order of their ids. A retraction is never undone."""
    retracted = table["pmid"].isin(table["pmid"][table["kind"] == "retracted"])
    table = table.assign(kind=table["kind"].mask(retracted, "retracted"))
    table = table.drop_duplicates("pmid", keep="last")
    return table.sort_values("pmid", key=lambda pmids: pmids.astype(int), ignore_index=True)


def _pmid(text: str) -> str:
    if text.isascii() and text.isdigit() and len(text) < 10:
        return text.lstrip("0")
    text = normalize("NFKC", text)
    if match := _EXPONENT.fullmatch(text):  # of use only if no digit was rounded away
        n_more = int(match[3])
        return match[1] + match[2][:n_more] if len(match[2]) >= n_more else ""
    match = _PMID.fullmatch(_GROUP_MARK.sub("", text))
    return match[1] if match else ""


def _title(text: str, is_own: bool) -> str:
    """Strip markup, which Europe PMC also sends escaped. sklnc's own titles have none."""
    if is_own and text.startswith("'"):
        text = re.sub(f"^'{_FORMULA_START}", "", text)
    elif not is_own and ("&" in text or "<" in text):
        text = _TAG.sub("", html.unescape(text))
    return " ".join(text.replace("\0", "").split())


def _kind_by_type(types: str) -> str:
    kinds = (kind for kind, words in _KIND_BY_TYPE.items() if re.search(words, types.casefold()))
    return next(kinds, "article")


def _kind(title: str, by_type: str) -> str:
    if by_type in ("retracted", "notice"):
        return by_type
    if match := _KIND_BY_TITLE.match(title):
        return "retracted" if match["retracted"] else "notice"
    return "notice" if _NOTICE_AT_END.search(title[-26:]) else by_type


def _years(cells: pd.DataFrame) -> pd.Series:
    """Date a paper of next year's issue, or of none, by its first indexing."""

    def year_in(text: str) -> int | None:
        text = re.sub(r"^\s*([12])\W(?=\d{3}(?!\d))", r"\1", normalize("NFKC", text))  # "2,019"
        match = _YEAR.search(text)
        return int(match[0]) if match else None

    stated, indexed = (
        each_distinct(cells[role], year_in).astype("Int64") for role in ("year", "indexed")
    )
    now = date.today().year
    years = stated.where(stated <= now).fillna(indexed).fillna(stated)
    return years.where(years <= now + 1).clip(upper=now)
