"""Which columns of a result hold fold changes and adjusted p, going by their titles."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from sklnc._utils import quote
from sklnc.datasets._tables._columns import Header, text_columns
from sklnc.datasets._tables._headers import header_key, whole_words
from sklnc.datasets._tables._sheets import Sheet

_FOLD = "(?:fc|fold changes?|fold|ratio)"
# Tried in turn. "log" states no base, and is log2 in limma, edgeR and scanpy.
_SCALES = {
    "2": whole_words(rf"(?:avg )?log 2 {_FOLD}|l2fc|{_FOLD} log 2|log 2(?=\W.*(?:/|vs))"),
    "10": whole_words(f"log 10 {_FOLD}|{_FOLD} log 10"),
    "e": whole_words(f"avg log fc|(?:ln|log e) {_FOLD}"),
    "log": whole_words(f"log {_FOLD}|lfc|{_FOLD} log"),
    "linear": whole_words(r"(?:linear )?(?:fc|fold changes?)|^fold$|^ratio(?=$|.*(?:/|vs))"),
    "unknown": whole_words("^avg diff$"),
}
_SIZE = re.compile(whole_words("abs(?:olute)?").pattern + r"|^\|.*\|$", re.IGNORECASE)
_ABOUT = whole_words(r"se|sd|std err(?:or)?|error|ci|rank|cut off|threshold|sign|direction")
_P = "p (?:val(?:ue)?s?)?"
_CORRECTED = "(?:adj(?:ust(?:ed)?)?|corr(?:ected)?|fdr|bh|benjamini(?: hochberg)?|bonferroni)"
_ADJUSTED = whole_words(
    f"(?:{_CORRECTED} )+{_P}|{_P}(?: {_CORRECTED})+|(?:bh )?fdr(?: step up| bh)?|"
    f"step up {_P}|false discovery rate|q val(?:ue)?s?|^q$|^bh$|bonferroni"
)
_LOGGED = whole_words("(?:neg|minus)? log 10")
_OTHER_NUMBERS = re.compile(r"basemean|aveexpr|logcpm|lfcse|stat|[tbf]|lr|scores?|pct\d|entrez\w*")
_RAW_P = whole_words(f"^{_P}$")


@dataclass(frozen=True)
class Change:
    """A column of fold changes.

    Attributes
    ----------
    column : int
    label : str
        The rest of its title, such as "tumour vs normal".
    scale : {"2", "10", "e", "log", "linear", "unknown"}
    is_size : bool
        Whether it is said to have no sign.
    """

    column: int
    label: str
    scale: str
    is_size: bool = False


def is_p(title: str) -> bool:
    """Tell whether a title is that of p-values, adjusted or not."""
    return bool(_RAW_P.search(title) or _ADJUSTED.fullmatch(title))


def is_statistic(title: str) -> bool:
    """Tell whether a title belongs above numbers."""
    return bool(_change(0, title) or is_p(title) or _OTHER_NUMBERS.fullmatch(header_key(title)))


def is_logged(title: str) -> bool:
    """Tell whether p-values are given as their logarithms, as for a volcano plot."""
    return bool(_LOGGED.search(title))


def find_changes(sheet: Sheet, header: Header) -> list[Change]:
    """List the fold changes of a sheet: one column for each comparison."""
    titles, texts = numbered_titles(header), text_columns(sheet, header.row)
    keys = {header_key(title): column for column, title in titles.items()}
    changes = [change for column in titles if (change := _change(column, titles[column]))]
    changes = [change for change in changes if not (change.label and change.column in texts)]
    if "b" in keys and "seb" in keys:  # sleuth's, whose base is a setting
        changes.append(Change(keys["b"], "", "unknown"))
    if keys.keys() & {"pct1", "pctin"}:  # single-cell tools have used either base
        changes = [replace(c, scale="unknown") if c.scale == "log" else c for c in changes]

    def doubt(change: Change) -> tuple[bool, bool, bool]:
        return change.is_size, change.scale == "unknown", change.scale == "linear"

    by_label: dict[str, Change] = {}
    for change in changes:
        if doubt(change) == min(map(doubt, changes)):
            by_label.setdefault(header_key(change.label), change)
    # Without a p of its own, a further column is a variant of the plain one, such as a shrunken.
    tested = _adjusted_columns(sheet, header)
    return [c for key, c in by_label.items() if "" not in by_label or not key or key in tested]


def find_adjusted_p(sheet: Sheet, header: Header, change: Change | None) -> int | None:
    """Find the column of adjusted p that goes with a change, if there is one."""
    columns = _adjusted_columns(sheet, header)
    if own := columns.get(header_key(change.label if change else "")):
        return own
    labels = {header_key(other.label) for other in find_changes(sheet, header)}
    free = [column for label, column in columns.items() if label not in labels]
    if len(labels) > 1 and columns.keys() - labels - {""}:
        raise sheet.error(
            f"the titles do not say which of {quote(header.titles[c] for c in free)} goes with "
            "which fold change. Give each pair the same ending, as in logFC_A and FDR_A."
        )
    return free[0] if free else None


def _change(column: int, title: str) -> Change | None:
    for scale, pattern in _SCALES.items():
        if pattern.search(title):
            rest = pattern.sub(" ", title, count=1)
            if _ABOUT.search(rest) or _ADJUSTED.search(rest):
                return None
            if scale == "linear" and (log := re.search(r"(?i)log(?![iy])\W?(2)?", rest)):
                scale = log[1] or "unknown"  # as in "FC, on a log scale"
            return Change(column, _trimmed(_SIZE.sub("", rest)), scale, bool(_SIZE.search(title)))
    return None


def _adjusted_columns(sheet: Sheet, header: Header) -> dict[str, int]:
    """Return a column of adjusted p for each label. Plain false discovery rates come first."""
    titles, texts = numbered_titles(header), text_columns(sheet, header.row)
    columns: dict[str, int] = {}
    for column in sorted(titles, key=lambda c: (is_logged(titles[c]), "onferroni" in titles[c])):
        title = _trimmed(_LOGGED.sub("", titles[column]))
        label = header_key(_ADJUSTED.sub("", title))
        is_verdict = label and (column in texts or re.search(r"[<>]|(?i:signif)", title))
        if _ADJUSTED.search(title) and not is_verdict:
            columns.setdefault(label, column)
    return columns


def numbered_titles(header: Header) -> dict[int, str]:
    """Add numbers to titles that recur, so that the second logFC goes with the second FDR."""
    totals, seen = Counter(header.titles.values()), Counter[str]()
    titles = {}
    for column, title in header.titles.items():
        seen[title] += 1
        titles[column] = f"{title} {seen[title]}" if totals[title] > 1 else title
    return titles


def _trimmed(text: str) -> str:
    return text.strip(" _.:-()[]|")
