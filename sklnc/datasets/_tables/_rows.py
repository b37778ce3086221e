"""Which rows of a list of pairs are links, and which names each holds."""

import re
from collections.abc import Sequence

import pandas as pd

from sklnc._utils import quote
from sklnc.datasets._names import clean
from sklnc.datasets._tables._columns import Header, each_distinct, require_filled
from sklnc.datasets._tables._headers import WORDS, header_key
from sklnc.datasets._tables._sheets import Sheet

#: How an empty cell is written, as a `header_key`.
NO_VALUE = {"", "na", "nan", "none", "null", "unknown", "unpublished", "0"}

_MAX_CATEGORIES = 12
_SPECIES = {
    alias: common
    for common, aliases in {
        "human": "homosapiens hsapiens hsa hs 9606",
        "mouse": "mice murine musmusculus mmusculus mmu 10090",
        "rat": "rattusnorvegicus rnorvegicus rno 10116",
        "chicken": "gallusgallus gga 9031",
    }.items()
    for alias in (common, f"{common}s", *aliases.split())
}
_OTHER_RNA = re.compile(r"(circ|circular|mi|micro|pi|sno|sn|si|t|ts|r|m)rnas?|proteincoding(gene)?")
_OTHER_RNA_NAME = re.compile(r"(?:hsa[-_])?(circ)\S+|hsa-(mi)r-\S+")
_ANSWERS = dict.fromkeys(["1", "y", "yes", "t", "true", "positive"], True)
_ANSWERS |= dict.fromkeys(["0", "n", "no", "f", "false", "negative"], False)
# These are answers only in a column that is known to be the label: "+" and "-" may be strands.
_MARKS = {"+": True, "x": True, "\u2713": True, "-": False, "-1": False, "": False}
_VERDICT = re.compile(r"(not?|non|un)?[ -]?(associat|link|relat|confirm|validat|significan)\w*")
_LABEL = re.compile(r"(is|has)?(link(ed)?|associat(ed|ion)|known|related)|class|target|value")
# A yes or no under these says what a paper found or used. Its row is a report either way.
_FINDING = re.compile(r"causality|mutation|organoid|drugresistance.*")
_PLACEHOLDER = re.compile(r"(?i)#[A-Z/0]+[!?]?|n/a|<na>|\(?(blank|null)\)?|[-?.*]+")
_TOTAL = re.compile(r"(?i)(grand |sub-?)?(totals?|sum)( ?[:(=].*)?")
_SYMBOL = re.compile(r"(?=.*[^\W\d])\w[\w.\-/]*")
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(
    rf"\d\d?-({_MONTH})(-\d+)?|({_MONTH})-\d\d|\d{{4}}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{{2,4}}",
    re.IGNORECASE,
)


def is_total(name: str) -> bool:
    """Tell whether a name heads a spreadsheet's row or column of totals."""
    return bool(_TOTAL.fullmatch(name))


def is_placeholder(name: str) -> bool:
    """Tell whether a name is a spreadsheet's error, or a mark for "none"."""
    return bool(_PLACEHOLDER.fullmatch(name))


def is_blank(cell: str) -> bool:
    """Tell whether a cell is empty, or says that it is."""
    return header_key(cell) in NO_VALUE or is_placeholder(cell)


def is_date(name: str) -> bool:
    """Tell whether a name is what a spreadsheet makes of a symbol such as MARCH1."""
    return bool(_DATE.fullmatch(name))


def roles_by_content(sheet: Sheet, header: Header, find_label: bool) -> dict[str, int]:
    """Find the species, kind and label under titles that do not settle it, by what they hold."""
    places, doubtful = {}, []
    for column, title in header.titles.items():
        if column in header.places.values() or not title or _FINDING.fullmatch(header_key(title)):
            continue
        cells = sheet.cells.loc[header.row + 1 :, column].unique()
        if len(cells) > _MAX_CATEGORIES and not _LABEL.fullmatch(header_key(title)):
            continue
        values = {clean(cell) for cell in cells} - {title}
        filled, key = values - {""}, header_key(title)
        # "No (one study)" is an answer too.
        answers = [_answer(re.split(r" ?[(,:]", value)[0], _ANSWERS) for value in filled]
        if 2 * sum(_species_in(value) <= _SPECIES.keys() for value in filled) > len(filled):
            places["species"] = column
        elif key in ("category", "type", "class", "kind") and any(map(_other_kind, filled)):
            places["kind"] = column
        elif _LABEL.fullmatch(key) and (False in answers or any(map(_answer, filled))):
            if "label" in places:
                doubtful.append(column)
            places.setdefault("label", column)
        elif True in answers and (False in answers or "" in values):
            counts = any(value[0].isdigit() and _answer(value) is None for value in filled)
            if not counts and answers.count(None) <= len(answers) / 2:
                doubtful.append(column)
    if not find_label:
        places.pop("label", None)
    elif doubtful and "label" not in header.places:
        title = header.titles[doubtful[0]]
        raise sheet.error(
            f"the column {title!r} holds yes and no. If it says which rows are links, give "
            f"--label-column {title!r}; if every row is a link, give --label-column none."
        )
    return {role: column for role, column in places.items() if role not in header.places}


def of_species(table: pd.DataFrame, species: str, sheet: Sheet) -> pd.DataFrame:
    """Keep the rows of one species, and those that state none."""
    wanted = _species_in(species)
    if wanted == {"all"} or "species" not in table:
        if wanted not in ({"all"}, {"human"}):
            sheet.file.log.note(sheet.source, f"no species, so every row is taken as {species}")
        return table
    kept = each_distinct(
        table["species"], lambda cell: bool(_species_in(cell) & (wanted | NO_VALUE))
    )
    if len(table) and not kept.any():
        found = quote(table["species"].unique())
        raise sheet.error(f"there is no row for the species {species!r}, only {found}.")
    what = f"row(s) whose species is not {species}"
    return _leave_out(table, ~kept.astype(bool), table["species"], what, sheet)


def of_lncrnas(table: pd.DataFrame, sheet: Sheet, is_download: bool = False) -> pd.DataFrame:
    """Leave out circRNAs, miRNAs and the like, unless the table is about one such kind alone."""
    if "kind" in table and is_download:  # which has one word for lncRNAs, and many for the rest
        kinds = each_distinct(table["kind"], header_key).replace("lncrna", "")
    elif "kind" in table:
        kinds = each_distinct(table["kind"], _other_kind)
    elif "mirna" in table:
        return table
    else:
        kinds = each_distinct(table["lncrna"], _other_kind_by_name)
    if len(table) and (kinds != "").all():
        if kinds.nunique() > 1:
            raise sheet.error(f"there is no lncRNA, but a mixture of {quote(kinds.unique())}.")
        sheet.file.log.note(sheet.source, f"every row is of the kind {kinds.iloc[0]}", len(table))
        return table
    return _leave_out(table, kinds != "", table["lncrna"], "row(s) on another kind of RNA", sheet)


def are_links(table: pd.DataFrame, roles: Sequence[str], sheet: Sheet) -> pd.Series:
    """Read the labels. A row that is not labelled as a link only names its nodes."""
    answers = each_distinct(table["label"], _answer)
    if len(wrong := table["label"][answers.isna()]):
        raise sheet.error(
            f"a label must be 0 or 1, or yes or no, not {wrong.iloc[0]!r}. If that column is no "
            "label, give --label-column none.",
            wrong.index[0],
        )
    unknown = table.loc[~answers.astype(bool), list(roles)].itertuples()
    entries = ((first, f"row {row}: {second}") for row, first, second in unknown)
    sheet.record("left out", "row(s) not labelled 1 or yes", entries)
    return answers.astype(bool)


def with_both_names(table: pd.DataFrame, roles: Sequence[str], sheet: Sheet) -> pd.DataFrame:
    """Leave out the rows that lack one of their two names."""
    for role, other in zip(roles, reversed(roles), strict=True):
        blank = each_distinct(table[role], is_blank).astype(bool)
        what = f"row(s) with no {WORDS.get(role, role)}"
        table = _leave_out(table, blank, table[other], what, sheet)
    return table


def with_real_names(table: pd.DataFrame, roles: Sequence[str], sheet: Sheet) -> pd.DataFrame:
    """Leave out rows of totals, and refuse a blank or what stands for one."""
    for role in roles:
        table = without_totals(table, role, sheet)
    for role in roles:
        names = require_filled(table, [role], sheet)[role].drop_duplicates()
        if len(missing := names[names.map(is_placeholder).astype(bool)]):
            cause = f"{missing.iloc[0]!r} stands for a missing {WORDS.get(role, role)} name."
            raise sheet.error(f"{cause} Fill it in, or delete the row.", missing.index[0])
        entries = ((name, f"row {row}: kept") for row, name in names[names == "NA"].items())
        sheet.record("warning", "name(s) that may stand for a missing value, kept", entries)
    return table


def without_totals(table: pd.DataFrame, role: str, sheet: Sheet) -> pd.DataFrame:
    """Leave out a spreadsheet's rows of totals, with a warning."""
    totals = each_distinct(table[role], is_total).astype(bool)
    entries = ((name, f"row {row}: left out") for row, name in table[role][totals].items())
    sheet.record("warning", "row(s) of totals, left out", entries)
    return table[~totals]


def warn_of_dates(genes: Sequence[str], sheet: Sheet) -> None:
    """Point out the genes that a spreadsheet has damaged."""
    entries = ((name, "kept as typed") for name in genes if is_date(name))
    sheet.record("warning", "gene name(s) that a spreadsheet seems to have made a date", entries)


def one_name_a_row(
    table: pd.DataFrame, role: str, sheet: Sheet, is_download: bool = False
) -> pd.DataFrame:
    """Repeat a row for each name that its cell lists. Only a download's may stay in doubt."""
    cells = table[role].drop_duplicates()
    found = {cell: _split(cell, role) for cell in cells}
    listed = {cell: names or [cell] for cell, names in found.items()}
    alone = {name.casefold() for names in listed.values() for name in names}
    doubts = {
        row: "one name or several. Give one symbol a row."
        for row, cell in cells.items()
        if not found[cell]
    }
    # These marks also stand inside names, so they divide only names that the table has alone.
    marks = r"\s*(?:[,/&]| and )\s*" if role == "disease" else r"\s*[/&+ ]\s*"
    for row, cell in cells.items():
        parts = re.split(marks, cell)
        if len(listed[cell]) == 1 < len(parts) and all(part.casefold() in alone for part in parts):
            # A download's commas list diseases, but "ischemia/reperfusion injury" is one.
            if role != "disease" or (is_download and parts == re.split(r"\s*,\s*", cell)):
                listed[cell] = parts
            else:
                advice = "Put ';' between diseases, or reword the name."
                doubts[row] = f"one disease or {len(parts)}. {advice}"
    if doubts and not is_download:
        row = min(doubts)
        raise sheet.error(f"{cells[row]!r} may be {doubts[row]}", row)
    entries = ((cells[row], f"row {row}: kept whole") for row in doubts)
    sheet.record("warning", "cell(s) that may hold several names, read as one", entries)
    several = {cell: names for cell, names in listed.items() if names != [cell]}
    if not several:
        return table
    entries = ((cell, f"read as {', '.join(names)}") for cell, names in several.items())
    sheet.record("split", f"cell(s) with several {WORDS.get(role, role)}s", entries)
    return table.assign(**{role: table[role].map(listed)}).explode(role)


def _split(cell: str, role: str) -> list[str]:
    """List the names in a cell, or none if it could be one name or several."""
    marks = "[;|]" if role == "disease" else "[;|,\u3001]| and "
    parts = [part.strip() for part in re.split(rf"(?:{marks})(?![^(]*\))", cell) if part.strip()]
    if role == "disease" or all(map(_SYMBOL.fullmatch, parts)):
        return parts or [cell]
    return [] if len(parts) > 1 and _SYMBOL.fullmatch(parts[0]) else [cell]


def _answer(cell: str, answers: dict[str, bool] = _ANSWERS | _MARKS) -> bool | None:
    cell = re.sub(r"[.,]0+$", "", cell.casefold())
    verdict = _VERDICT.fullmatch(cell)
    return not verdict[1] if verdict else answers.get(cell)


def _species_in(cell: str) -> set[str]:
    parts = re.split(r"(?i)[,;/|&+()]| and | cell| tissue| patient", cell)
    return {_SPECIES.get(key, key) for key in map(header_key, parts) if key} or {""}


def _other_kind(cell: str) -> str:
    return key if _OTHER_RNA.fullmatch(key := header_key(cell)) else ""


def _other_kind_by_name(name: str) -> str:
    match = _OTHER_RNA_NAME.fullmatch(name.casefold())
    return f"{match[1] or match[2]}rna" if match else ""


def _leave_out(
    table: pd.DataFrame, marked: pd.Series, names: pd.Series, what: str, sheet: Sheet
) -> pd.DataFrame:
    rows = table[marked].iloc[:, :2].itertuples()
    entries = (
        (name, f"row {row}: {', '.join(pair)}")
        for name, (row, *pair) in zip(names[marked], rows, strict=True)
    )
    sheet.record("left out", what, entries)
    return table[~marked]
