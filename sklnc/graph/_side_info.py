"""Everything about the nodes that does not depend on the labels."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, Self

import pandas as pd

from sklnc._side_tables import SIDE_TABLES
from sklnc._utils import Side, check_choice
from sklnc.graph._hierarchy import Hierarchy
from sklnc.graph._kinds import kind_of, sides_of, without_later_symbols
from sklnc.graph._pairs import sort_names


class SideInfo:
    """Immutable knowledge about lncRNAs and diseases that does not depend on the labels.

    Never pass a table that was computed from the links, such as a published lncRNA functional
    similarity: it would carry test labels into every model.

    Each table is also an attribute, which is a copy, or None if it was not given.

    Any table but a list of names or a similarity may have a column ``known_since``, with the year
    in which each row became known. Wherever the past is replayed, `until` leaves out later rows.

    Parameters
    ----------
    lncrnas, diseases : list of str, optional
        Names that are nodes even if they have no link.
    disease_hierarchy : DataFrame, optional
        Columns ``child`` and ``parent``. Terms that are named nowhere else connect the
        diseases, but are not nodes.
    disease_similarity, lncrna_similarity : DataFrame, optional
        Square, from 0 to 1, with the names as index and columns.
    lncrna_sequences : DataFrame or dict, optional
        Columns ``lncrna`` and ``sequence``.
    lncrna_mirna : DataFrame, optional
        Columns ``lncrna`` and ``mirna``.
    mirna_disease : DataFrame, optional
        Columns ``mirna`` and ``disease``.
    genes : DataFrame, optional
        Columns ``gene``, and any of ``ensembl_id, chromosome, start, end, strand, assembly,
        biotype, length``. Each lncRNA is a node, and the coding genes are its neighbours. The past
        has the kind of a gene's name only if ``named_in`` gives a year that is not later.
    former_genes : DataFrame, optional
        An older annotation, with the same columns, and each gene under its name in `genes`. Its
        name of that time is in ``symbol``. It is the past's `genes`, and a model learns from its
        genes and reads only its names.
    expression : DataFrame, optional
        Genes x samples, indexed by name or, with `genes`, by Ensembl id. ``attrs["units"]`` may
        give each sample's unit.
    differential_expression : DataFrame, optional
        Columns ``gene, disease, log2_fold_change``, and optionally ``adjusted_p`` and ``source``.
        A gene without a row was not called, or was not measured if the study is marked in
        ``of_former_genes`` and the gene is newer than those. A disease without a row has no table.
    lncrna_features, disease_features : DataFrame, optional
        Any numbers, indexed by name, with NaN for gaps.
    pair_features : DataFrame, optional
        Columns ``lncrna`` and ``disease``, and any numbers. A pair without a row is a gap.

    Attributes
    ----------
    tables : list of str
        The names of the tables that were given.
    hierarchy : Hierarchy or None
        The disease hierarchy as a graph.
    mirnas : Index
        The sorted names of the miRNAs.

    See Also
    --------
    sklnc.datasets.read_dataset : Reads these tables from files.
    sklnc.datasets.Dataset : Holds them beside the links.

    Examples
    --------
    >>> SideInfo(diseases=["sprout blight"], disease_hierarchy=[("sprout blight", "blight")])
    SideInfo(diseases: 1, disease_hierarchy: 1)
    """

    _tables: dict[str, Any]

    def __init__(
        self,
        lncrnas: Any = None,
        diseases: Any = None,
        disease_hierarchy: Any = None,
        disease_similarity: Any = None,
        lncrna_similarity: Any = None,
        lncrna_sequences: Any = None,
        lncrna_mirna: Any = None,
        mirna_disease: Any = None,
        *,
        genes: Any = None,
        former_genes: Any = None,
        expression: Any = None,
        differential_expression: Any = None,
        lncrna_features: Any = None,
        disease_features: Any = None,
        pair_features: Any = None,
    ) -> None:
        given = locals()
        vars(self)["_tables"] = _checked({name: given[name] for name in SIDE_TABLES})
        self.hierarchy  # noqa: B018  (refuses a cycle now, not in the middle of a fit)

    @property
    def tables(self) -> list[str]:
        """The names of the tables that were given."""
        return list(self._tables)

    @cached_property
    def hierarchy(self) -> Hierarchy | None:
        """The disease hierarchy as a graph, if there is one."""
        return Hierarchy(self.disease_hierarchy) if self.has("disease_hierarchy") else None

    @cached_property
    def mirnas(self) -> pd.Index:
        """The sorted names of the miRNAs."""
        tables = [t for name, t in self._tables.items() if "mirna" in SIDE_TABLES[name].keys]
        return sort_names(name for table in tables for name in table["mirna"].unique())

    def has(self, table: str) -> bool:
        """Tell whether the table of this name was given."""
        return table in self._tables

    def identify(self, tables: Iterable[str]) -> tuple[int, ...]:
        """Return a key that copies share for as long as they have these very tables."""
        return tuple(id(self._tables.get(name)) for name in tables)

    def names(self, side: Side, *, via_mirnas: bool = True) -> pd.Index:
        """Return the sorted nodes of one side, with or without those that are only context."""
        roles = ["candidates"] + ["context"] * via_mirnas
        tables = [name for name in self._tables if SIDE_TABLES[name].role in roles]
        return sort_names(n for t in tables for n in kind_of(t).nodes(self._tables[t], side))

    def names_in(self, table: str, side: Side) -> list[str]:
        """List the names of one side that a table has."""
        return kind_of(table).names(self._tables[table], side)

    def genome_wide(self, side: Side) -> list[str]:
        """List the nodes of one side that come from a table of the whole genome."""
        tables = [name for name in self._tables if SIDE_TABLES[name].genome_wide]
        return [node for t in tables for node in kind_of(t).nodes(self._tables[t], side)]

    def align(self, table: str, *names: pd.Index, **named: pd.Index) -> Any:
        """Return a table's numbers in the order of some names, as its kind lays them out."""
        return kind_of(table).align(self._tables[table], *names, **named)

    def replace(self, **tables: Any) -> "SideInfo":
        """Return a copy with some tables replaced, or removed by passing None."""
        for name in tables:
            check_choice("A table", name, SIDE_TABLES)
        kept = {name: table for name, table in self._tables.items() if name not in tables}
        return self._with(kept | _checked(tables), same_hierarchy="disease_hierarchy" in kept)

    def among(self, nodes: Mapping[Side, Collection[str]]) -> "SideInfo":
        """Return a copy whose candidates are among `nodes`, or in a table of the whole genome."""
        tables = dict(self._tables)
        for side, names in nodes.items():
            kept = {*names, *self.genome_wide(side)}
            for name, declared in SIDE_TABLES.items():
                is_cut = declared.role == "candidates" and not declared.genome_wide
                if name in tables and is_cut and side in sides_of(name):
                    tables[name] = kind_of(name).among(tables[name], side, kept)
        tables = {name: table for name, table in tables.items() if len(table)}
        return self._with(tables, same_hierarchy="disease_hierarchy" in tables)

    def until(self, year: float) -> "SideInfo":
        """Return the tables as they stood at the end of `year`.

        A table stays even if it is left empty, so that a model gets the same features from it.
        """
        tables = {name: kind_of(name).until(table, year) for name, table in self._tables.items()}
        # Which genes a later annotation has, and of what kind, depends on later studies.
        if "genes" in tables and "former_genes" in tables:
            tables["genes"] = tables.pop("former_genes")
        edges = tables.get("disease_hierarchy")
        return self._with(tables, same_hierarchy=edges is self._tables.get("disease_hierarchy"))

    def with_symbols_until(self, year: float) -> "SideInfo":
        """Return today's tables, but with only those symbols for a model that the past has too."""
        name = "former_genes" if self.has("former_genes") else "genes"
        if not self.has(name):
            return self
        table = without_later_symbols(self._tables[name], year)
        if table is self._tables[name]:
            return self
        return self._with(self._tables | {name: table}, same_hierarchy=True)

    def renamed(self, side: Side, names: Mapping[str, str]) -> "SideInfo":
        """Return a copy with some names of one side replaced."""
        tables = dict(self._tables)
        for name in (name for name in tables if side in sides_of(name)):
            own = {old: names.get(old, old) for old in kind_of(name).names(tables[name], side)}
            tables[name] = kind_of(name).check(kind_of(name).renamed(tables[name], side, own))
        return self._with(tables, same_hierarchy=side != "disease")

    def _with(self, tables: dict[str, Any], same_hierarchy: bool) -> "SideInfo":
        """Make a copy of tables that have been checked."""
        copy = object.__new__(SideInfo)
        vars(copy)["_tables"] = {name: tables[name] for name in SIDE_TABLES if name in tables}
        vars(copy)["hierarchy"] = self.hierarchy if same_hierarchy else copy.hierarchy
        return copy

    def __getattr__(self, name: str) -> Any:
        if name not in SIDE_TABLES:
            raise AttributeError(f"'SideInfo' object has no attribute {name!r}")
        # A copy, since every clone of a model shares one SideInfo.
        return self._tables[name].copy() if self.has(name) else None

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("SideInfo is immutable; use `replace` for a changed copy.")

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {"_tables": self._tables, "hierarchy": self.hierarchy}

    def __repr__(self) -> str:
        sizes = ", ".join(f"{name}: {len(table)}" for name, table in self._tables.items())
        return f"SideInfo({sizes})"


def _checked(values: Mapping[str, Any]) -> dict[str, Any]:
    return {n: kind_of(n).check(v) for n, v in values.items() if v is not None and len(v)}
