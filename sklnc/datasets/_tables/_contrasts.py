"""Which comparison of a result is meant, and which way it points."""

import re
from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from sklnc._utils import check_choice, quote
from sklnc.datasets._names import clean, fold
from sklnc.datasets._tables._columns import Header, each_distinct
from sklnc.datasets._tables._gene_columns import NAMING, find_naming, naming_columns
from sklnc.datasets._tables._headers import header_key, is_title, whole_words
from sklnc.datasets._tables._sheets import Sheet
from sklnc.datasets._tables._statistics import Change, find_changes, is_statistic, numbered_titles

#: A gene's direction in words.
UP_OR_DOWN = r"(?i)(?:sig\w*[ _]?)?(up|down)(?:[\W_]?reg\w*)?"

_GROUP_TITLE = re.compile(
    r"(seurat|leiden)?cluster(s|id|name)?|group|contrast(name)?|comparison|celltype|ident"
)
# A column called "group" may also sort the genes by their result or their kind.
_VERDICT = UP_OR_DOWN + r"(?:[ _]in[ _].*)?|(?:not?|non)?[\W_]?sig(?:nificant)?|li?ncrna"
_CONTROL = whole_words(
    "controls?|ctrl|ctl|con|nc|normals?|healthy|untreated|vehicle|mock|sham|wt|wild type|"
    "adjacent|benign|non (?:tumou?r|cancer(?:ous)?)"
)
_VERSUS = re.compile(r"(?i)vs|versus")
_OVER = re.compile(r"/|[ _]over[ _]")
_SHEETS, _COLUMNS, _SAMPLES = "its sheets", "its columns of fold changes", "sample_2 vs sample_1"
_SAME = "a positive change is taken as higher in the disease"
_REVERSED = "a positive change is taken as higher in the control, so every sign is reversed"


@dataclass(frozen=True)
class ResultOptions:
    """What the user has said about a table of results.

    Attributes
    ----------
    group : str, optional
        The cluster, contrast or sheet to read, of several.
    positive_in : {"disease", "control"}, optional
        Where a gene is higher if the table has a positive change for it.
    log_base : {"2", "e", "10"}, optional
        That the changes are logarithms to this base, whatever their title.
    """

    group: str | None = None
    positive_in: Literal["disease", "control"] | None = None
    log_base: str | int | None = None

    def __post_init__(self) -> None:
        if self.positive_in is not None:
            check_choice("positive_in", self.positive_in, ["disease", "control"])
        if self.log_base is not None:
            check_choice("log_base", str(self.log_base), ["2", "e", "10"])


@dataclass(frozen=True, eq=False)
class Contrast:
    """One comparison: some rows of a sheet, and a column of changes if it has any.

    `names` has what it is called, by where that is written, such as ``{"its sheets": "liver"}``.
    """

    sheet: Sheet
    header: Header
    rows: pd.Index
    change: Change | None
    names: dict[str, str]


def choose_contrast(headers: dict[Sheet, Header], group: str | None) -> Contrast:
    """Return the only comparison of these sheets, or the one that `group` names."""
    contrasts = [own for sheet, header in headers.items() for own in _contrasts(sheet, header)]
    file, names = contrasts[0].sheet.file, pd.DataFrame([own.names for own in contrasts]).fillna("")
    places = [place for place in names if names[place].nunique() > 1]
    if group is None and not places:
        return contrasts[0]
    choices = [" / ".join(filter(None, own)) for own in names[places or list(names)].to_numpy()]
    wanted = fold(str(group))
    found = [i for i, choice in enumerate(choices) if fold(choice) == wanted]
    found = found or [i for i, own in enumerate(contrasts) if wanted in _spellings(own)]
    if group is None or len(found) != 1:
        if not places:
            raise ValueError(f"{file.name} has one comparison, and no group {group!r} to pick.")
        lacking = "" if group is None else f"{group!r} is not one of them. "
        raise ValueError(
            f"{file.name} has several groups or comparisons, in {' and '.join(places)}. "
            f"{lacking}Pick one with --group: {quote(choices, 60)}."
        )
    chosen = contrasts[found[0]]
    if places:
        file.log.decide(file.name, f"only {choices[found[0]]!r} is read, of {' and '.join(places)}")
    others = chosen.sheet.cells.loc[chosen.header.row + 1 :].drop(chosen.rows)
    entries = ((gene, f"row {i}") for i, gene in others[naming_columns(chosen.header)[0]].items())
    chosen.sheet.record("left out", "row(s) of other groups", entries)
    return chosen


def find_direction(contrast: Contrast, positive_in: str | None) -> tuple[int, str]:
    """Return the sign by which a positive change comes to mean "up in the disease", and why."""
    if positive_in:
        sign, words = (1, _SAME) if positive_in == "disease" else (-1, _REVERSED)
        return sign, f"{words}, as you said"
    sheet, names = contrast.sheet, contrast.names
    if samples := names.get(_SAMPLES):  # Cuffdiff always divides the second by the first
        sign, words = (-1, _REVERSED) if _is_control_first(samples, _VERSUS) else (1, _SAME)
        return sign, f"{words} (Cuffdiff compares {samples})"
    if _is_control_first(label := names.get(_COLUMNS, ""), _OVER) and not _VERSUS.search(label):
        return -1, f"{_REVERSED} (the title has {label!r})"
    # Most tools mean A / B by "A vs B", but some mean B / A.
    above = sheet.cells.loc[: contrast.header.row - 1].to_numpy().ravel()
    doubts = [text for text in [*names.values(), *above] if _is_control_first(text, _VERSUS)]
    doubts += [name for name in names.values() if _CONTROL.match(name) and not _VERSUS.search(name)]
    if doubts:
        raise sheet.error(
            f"{doubts[0]!r} has the control first, so a positive change may mean higher in the "
            "control. If it does, give --positive-in control; if not, --positive-in disease."
        )
    if _is_control_first(sheet.file.name, _VERSUS):
        what = "name(s) with the control first; if the changes are too, give --positive-in control"
        sheet.record("warning", what, [(sheet.file.name, "signs kept")])
    return 1, _SAME


def _is_control_first(text: str, divider: re.Pattern[str]) -> bool:
    sides = divider.split(text, maxsplit=1)
    return [bool(_CONTROL.search(side)) for side in sides] == [True, False]


def _contrasts(sheet: Sheet, header: Header) -> list[Contrast]:
    body, contrasts = sheet.cells.loc[header.row + 1 :], []
    groups = _groups(body, header)
    parts: list[tuple[dict[str, str], pd.Index]] = [({}, body.index)]
    if len(groups.columns):
        parts = [(own.iloc[0].to_dict(), own.index) for _, own in groups.groupby(list(groups))]
        parts.sort(key=lambda part: part[1][0])
    # Clusters of genes, as from a heat map, are one comparison.
    if len(parts) > 1 and not body.duplicated(naming_columns(header)).any():
        parts.append(({groups.columns[0]: "all"}, body.index))
    changes: list[Change | None] = [*find_changes(sheet, header)]
    for change in changes or [None]:
        names, layout = {_SHEETS: sheet.name}, header
        if change:
            names[_COLUMNS] = change.label or header.titles[change.column]
            layout = _with_own_genes(sheet, header, header_key(change.label))
        contrasts += [Contrast(sheet, layout, rows, change, names | own) for own, rows in parts]
    return contrasts


def _with_own_genes(sheet: Sheet, header: Header, label: str) -> Header:
    """Take a comparison's own column of genes, where several stand side by side in their orders."""
    keys = {column: header_key(title) for column, title in numbered_titles(header).items()}
    rests = {column: key.removeprefix(label).removesuffix(label) for column, key in keys.items()}
    own = {c: rest for c, rest in rests.items() if rest != keys[c] and is_title(rest)}
    if not (naming := find_naming(sheet, header.row, own)):
        return header
    others = {role: column for role, column in header.places.items() if role not in NAMING}
    return replace(header, places=others | naming)


def _groups(body: pd.DataFrame, header: Header) -> pd.DataFrame:
    """Return the columns that sort the rows into comparisons, each under its description."""
    columns = {header_key(title): column for column, title in header.titles.items()}
    if {"sample1", "sample2", "value1", "value2"} <= columns.keys():
        pairs = body[columns["sample2"]] + " vs " + body[columns["sample1"]]
        return pairs.to_frame(_SAMPLES)
    keys, groups = list(header.places.values()), {}
    others = [c for c, title in header.titles.items() if c not in keys and not is_statistic(title)]
    titled = [c for c in others if _GROUP_TITLE.fullmatch(header_key(header.titles[c]))]
    if disease := header.places.get("disease"):  # each may have its own comparison
        titled = [c for c in titled if body.groupby(disease)[c].nunique().max() > 1]
    for column in [*titled, *(c for c in others if c not in titled)]:
        if column in titled or _parts_repeats(body, keys, column):
            cells = each_distinct(body[column], clean).replace("", "(blank)")
            if not cells.drop_duplicates().str.fullmatch(_VERDICT).any():
                groups[f"the column {header.titles[column] or column!r}"] = cells
                keys.append(column)
    return pd.DataFrame(groups)


def _parts_repeats(body: pd.DataFrame, keys: list[int], column: int) -> bool:
    """Tell whether the genes recur, and about once for each of a column's few values."""
    if not 1 < body[column].nunique() <= min(len(body) / 2, 100):
        return False
    repeats, remaining = body.duplicated(keys).sum(), body.duplicated([*keys, column]).sum()
    return repeats >= max(2, len(body) / 5) and 10 * remaining <= repeats


def _spellings(contrast: Contrast) -> set[str]:
    titles = [contrast.header.titles[contrast.change.column]] if contrast.change else []
    return {fold(name) for name in [*contrast.names.values(), *titles] if name}
