"""Reading links between two kinds of node, from a list of pairs or a matrix."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pandas as pd

from sklnc._utils import DETAILS, SIDES, count, quote
from sklnc.datasets._tables import _rows as rows
from sklnc.datasets._tables._columns import (
    SAMPLED_ROWS,
    Header,
    find_header,
    read_columns,
    to_numbers,
    usable,
    widest_row,
)
from sklnc.datasets._tables._files import File
from sklnc.datasets._tables._headers import WORDS, header_key, is_title, locate, share_like
from sklnc.datasets._tables._matrix import count_matrix_columns, find_matrix, is_turned
from sklnc.datasets._tables._papers import with_details, with_papers
from sklnc.datasets._tables._sheets import Sheet, read_sheets

_EVIDENCE = ["linked", "source", "pmid", "year", "has_year", "row"]
# How sure the signs of a layout are. A summary beside the real table shows weaker ones.
_NONE, _WEAK, _MATRIX, _PAIRS = range(4)
# Headers that mark the downloads of LncRNADisease 3.0 (full and simple), RNADisease and EVLncRNAs.
_DOWNLOADS = (
    {"ncrnasymbol", "causality"},
    {"ncrnasymbol", "databaseid"},
    {"rnasymbol", "rdid"},
    {"lncrnaname", "species", "diseasecategory", "pmid"},
)

Reader = Callable[[], pd.DataFrame]


@dataclass
class LinkOptions:
    """What the user has said about the tables of links.

    Attributes
    ----------
    species : str
        The rows to keep.
    columns : dict
        The header of a role or, for a table without a header, its column's number.
    lists : dict
        The names of each role, in order, for a matrix that has none.
    found : set
        The roles in `columns` that some table has had.
    """

    species: str = "human"
    columns: Mapping[str, str] = field(default_factory=dict)
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    found: set[str] = field(default_factory=set)

    @property
    def may_have_labels(self) -> bool:
        """Whether a column may say which rows are links."""
        return self.columns.get("label", "").casefold() != "none"

    def titles(self, roles: Sequence[str]) -> dict[str, str]:
        """Return the headers that were given for any of these roles."""
        return {role: title for role, title in self.columns.items() if role in roles}


def read_links(file: File, roles: Sequence[str], options: LinkOptions) -> pd.DataFrame:
    """Read one row a report. Rows whose `linked` is false only name nodes.

    Links of lncRNAs to diseases also have the `DETAILS`, with "" where the file does not say.
    """
    layouts = {sheet: _layout(sheet, roles, options) for sheet in read_sheets(file)}
    surest = max(sureness for sureness, _ in layouts.values())
    readers = {s: read if sureness == surest else None for s, (sureness, read) in layouts.items()}
    advice = (
        "Name yours with --lncrna-column and --disease-column or, if there is no header, give "
        "their numbers, such as --lncrna-column 1 --disease-column 2."
    )
    if asked := options.titles(roles).values():
        advice = f"The options name {quote(asked)}."
    tables = [read() for read in usable(readers, roles, "" if "mirna" in roles else advice)]
    details = _details(roles)
    table = pd.concat(tables, ignore_index=True).reindex(columns=[*roles, *_EVIDENCE, *details])
    table[details] = table[details].astype(object).fillna("")
    return table.assign(has_year=table["has_year"].eq(True)).astype({"pmid": object})


def _details(roles: Sequence[str]) -> list[str]:
    return DETAILS if set(roles) == set(SIDES) else []


def _layout(sheet: Sheet, roles: Sequence[str], options: LinkOptions) -> tuple[int, Reader | None]:
    """Decide what a sheet is, from positive signs alone."""
    optional = ["pmid", "year", "species"]
    if "lncrna" in roles:
        optional.append("kind")
    if options.may_have_labels:
        optional.append("label")
    if n_columns := count_matrix_columns(sheet, options.titles(roles).values()):
        # A matrix may have a disease called "cancer", but only 0 and 1 under it.
        top = sheet.cells.loc[widest_row(sheet) + 1 :].head(SAMPLED_ROWS)
        is_binary = np.isin(to_numbers(top, blank=0), (0, 1)).all(axis=0)
        rest = replace(sheet, cells=sheet.cells.loc[:, ~is_binary])
        if find_header(rest, roles, (), options.columns) is None:
            return _MATRIX if n_columns > 1 else _WEAK, partial(_read_matrix, sheet, roles, options)
    header = find_header(sheet, roles, optional, options.columns) or _numbered(
        sheet, roles, options
    )
    if header is None:
        return _NONE, None
    names = sheet.cells.loc[header.row + 1 :, [header.places[role] for role in roles]]
    are_texts = np.isnan(to_numbers(names.head(SAMPLED_ROWS), blank=0)).any(axis=0).all()
    return _PAIRS if are_texts else _WEAK, partial(_read_pairs, sheet, header, roles, options)


def _numbered(sheet: Sheet, roles: Sequence[str], options: LinkOptions) -> Header | None:
    """Take the columns that the user has numbered, of a sheet without a known header."""
    places = {role: int(n) for role, n in options.columns.items() if n.isdecimal()}
    if not set(roles) <= places.keys() or not set(places.values()) <= set(sheet.cells.columns):
        return None
    first = sheet.cells.iloc[0]
    row = sheet.cells.index[0] if any(is_title(first[places[role]]) for role in roles) else 0
    titles = {column: first[column] if row else str(column) for column in sheet.cells.columns}
    return Header(row, titles, places)


def _read_pairs(
    sheet: Sheet, header: Header, roles: Sequence[str], options: LinkOptions
) -> pd.DataFrame:
    keys = set(map(header_key, header.titles.values()))
    if "rdid" in keys and "pmid" not in header.places:
        raise sheet.error(
            "with 'RDID' and no 'PMID', this seems to be RNADisease's table of predictions, which "
            "are no reports. Give its experimental data or, to use these as links, delete 'RDID'."
        )
    # Nobody can be asked to mend a database's rows, so their flaws are counted, not refused.
    is_download = any(marks <= keys for marks in _DOWNLOADS)
    places = {role: header.places[role] for role in roles} | header.places
    by_content = rows.roles_by_content(sheet, header, options.may_have_labels)
    # The details take only spare columns, and none in doubt, so they cannot change the links.
    taken = (places | by_content).values()
    spare = {column: title for column, title in header.titles.items() if column not in taken}
    details = {r: c[0] for r, c in locate(spare, _details(roles), {}).items() if len(c) == 1}
    header = replace(header, places=places | by_content | details)
    options.found |= {
        role
        for role, column in places.items()
        if header_key(options.columns.get(role, ""))
        in (header_key(header.titles[column]), str(column))
    }
    table = read_columns(sheet, header, roles)
    if is_download:
        table = rows.with_both_names(table, roles, sheet)
    table = rows.with_real_names(table, roles, sheet)
    sheet.decide(f"pairs, {count(len(table), 'row(s)')}; {_describe(header)}")
    first, second = (table[role].unique()[:SAMPLED_ROWS] for role in roles)
    for role, names in zip(roles, (first, second), strict=True):
        if header.row and set(names) == {"0", "1"}:
            raise sheet.error(
                f"the column {header.titles[places[role]]!r} has only 0 and 1, so this seems to be "
                "a matrix. Keep one column of names beside its numbers."
            )
    if min(share_like(first, roles[1]), share_like(second, roles[0])) > 0.6:
        raise sheet.error(
            f"the columns seem swapped: the {WORDS.get(roles[0], roles[0])}s are "
            f"{quote(first[:3])}, and the {WORDS.get(roles[1], roles[1])}s {quote(second[:3])}."
        )
    table = rows.of_species(table, options.species, sheet)
    table["linked"] = rows.are_links(table, roles, sheet) if "label" in table else True
    if is_download and "lncrna" in roles:  # first, to raise no doubts about rows that will go
        table = rows.of_lncrnas(table, sheet, is_download)
    for role in roles:
        table = rows.one_name_a_row(table, role, sheet, is_download)
    if "lncrna" in roles:
        table = table if is_download else rows.of_lncrnas(table, sheet)
        rows.warn_of_dates(table["lncrna"].unique(), sheet)
    if "pmid" in table or "year" in table:
        table = with_papers(table, sheet)
    return with_details(table).assign(source=sheet.source, row=table.index)


def _describe(header: Header) -> str:
    kind = "" if header.row else "column "
    used = [
        f"{WORDS.get(role, role)} from {kind}{header.titles[column]!r}"
        for role, column in header.places.items()
    ]
    others = [t for c, t in header.titles.items() if t and c not in header.places.values()]
    return ", ".join(used) + (f"; not used: {quote(others)}" if others else "")


def _read_matrix(sheet: Sheet, roles: Sequence[str], options: LinkOptions) -> pd.DataFrame:
    chosen = options.titles(roles)
    found = find_matrix(sheet, chosen.values())
    for role, title in chosen.items():
        if header_key(title) == header_key(found.corner):
            options.found.add(role)
            found = replace(found, corner=role)
    turned = is_turned(found, roles, options.lists)
    matrix = (found.transposed() if turned else found).named(roles, options.lists)
    values = to_numbers(matrix.cells, blank=0)
    if len(wrong := np.argwhere((values != 0) & (values != 1))):
        i, j = wrong[0]
        raise sheet.error(
            f"this reads as a matrix, whose cells must be 0 or 1, but has "
            f"{matrix.cells[i, j]!r} for {quote([matrix.rows[i], matrix.columns[j]])}."
        )
    down, across = (WORDS.get(role, role) for role in (roles[::-1] if turned else roles))
    text = f"a matrix of {len(found.cells):,} {down}s (rows) x {found.cells.shape[1]:,} {across}s"
    if not (found.rows and found.columns):
        text += ", named by the lists in their order"
    sheet.decide(text)
    if "lncrna" in roles:
        genes = rows.of_lncrnas(
            pd.DataFrame({"lncrna": matrix.rows}, range(1, len(values) + 1)), sheet
        )
        matrix, values = replace(matrix, rows=genes["lncrna"].tolist()), values[genes.index - 1]
        rows.warn_of_dates(matrix.rows, sheet)
    # The first row and column are kept whole, so that nodes without a link are named too.
    kept = values == 1
    kept[0] = kept[:, 0] = True
    cells = np.nonzero(kept)
    axes = (np.array(names, dtype=object) for names in (matrix.rows, matrix.columns))
    names = {role: axis[places] for role, axis, places in zip(roles, axes, cells, strict=True)}
    return pd.DataFrame(names, dtype=object).assign(linked=values[cells] == 1, source=sheet.source)
