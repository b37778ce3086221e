"""Joining HGNC and the releases of an annotation into one list of genes, with all their names."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from sklnc.datasets._names._kinds import GeneKind, decide_kind, kind_by
from sklnc.graph import biotypes_of

#: The columns of an HGNC table. Those from ``accessions`` on may hold several, between bars.
HGNC_COLUMNS = ["symbol", "locus", "hgnc", "ensembl", "entrez", "accessions", "previous", "aliases"]
HGNC_COLUMNS += ["long_names"]

#: The genes that each name's key leads to.
Index = dict[str, list[str]]


@dataclass
class GeneSources:
    """All that says which genes there are.

    Attributes
    ----------
    labels : list of str
        What the log calls the sources.
    hgnc : list of DataFrame
        With the `HGNC_COLUMNS`. The first that has a symbol decides.
    annotation, former : DataFrame or None
        Today's genes, and those of the annotation that stands for the past.
    releases : list of DataFrame
        Further annotations, the latest first, which only give names and ids.
    transcripts : Series or None
        The gene id of each Ensembl transcript, by the number in its id.
    mouse_symbols : frozenset of str
    """

    labels: list[str] = field(default_factory=list)
    hgnc: list[pd.DataFrame] = field(default_factory=list)
    annotation: pd.DataFrame | None = None
    former: pd.DataFrame | None = None
    releases: list[pd.DataFrame] = field(default_factory=list)
    transcripts: pd.Series | None = None
    mouse_symbols: frozenset[str] = frozenset()


@dataclass(slots=True)
class Gene:
    """One gene, under its name today: HGNC's symbol, else the annotation's, else its id.

    `namesake` joins a pseudogene and the lncRNA that the annotation has for its transcripts.
    """

    name: str
    ensembl_id: str = ""
    hgnc_id: str = ""
    locus_type: str = ""
    biotype: str = ""
    former_id: str = ""
    former_biotype: str = ""
    namesake: str = ""
    kind: GeneKind = GeneKind.UNKNOWN

    @property
    def description(self) -> str:
        """Its kind, in HGNC's words or the annotation's."""
        words = [self.locus_type, self.biotype, self.former_biotype]
        is_lncrna = self.kind in (GeneKind.LNCRNA, GeneKind.WITHDRAWN)
        kinds = [GeneKind.LNCRNA] if is_lncrna else [GeneKind.OTHER, GeneKind.IF_REPORTED]
        return next((word.replace("_", " ") for word in words if kind_by(word) in kinds), "")


class _Row(NamedTuple):
    symbol: str
    ensembl_id: str
    entrez: str
    biotype: str


class Catalogue:
    """The genes of some sources, and indexes from the keys of their names to them.

    Attributes
    ----------
    genes : dict of Gene
        By name.
    ids, names, previous, aliases : Index
        Ids and accessions of any age; today's names; HGNC's former symbols; and its aliases.
    old_symbols : list of Index
        The symbols of each earlier release that are not today's, such as clone names.
    long_names : dict
        HGNC's names in words, of any age and between bars, for each gene that may be an lncRNA.
    annotation, former : list of str
        The gene of each row of these sources.
    """

    def __init__(self, sources: GeneSources, key: Callable[[str], str]) -> None:
        self.key = key
        self.genes: dict[str, Gene] = {}
        self.ids: Index = {}
        self.names: Index = {}
        self.previous: Index = defaultdict(list)
        self.aliases: Index = defaultdict(list)
        self.old_symbols: list[Index] = []
        self.long_names: dict[str, str] = {}
        earlier_names = self._add_hgnc(sources.hgnc)
        self.annotation = self._add_annotation(_rows(sources.annotation))
        for release in sources.releases:
            self._add_release(_rows(release))
        self.former = self._add_former(_rows(sources.former))
        for gene in self.genes.values():
            words = gene.locus_type, gene.biotype, gene.former_biotype
            gene.kind = decide_kind(*words, earlier_names.get(gene.name, ""))
            if gene.kind is GeneKind.OTHER or "pseudogene" in gene.locus_type:
                self.long_names.pop(gene.name, None)

    def _add_hgnc(self, tables: list[pd.DataFrame]) -> dict[str, str]:
        """Add the named genes, and return the text of each one's other symbols."""
        earlier_names = {}
        for row in (row for table in tables for row in table[HGNC_COLUMNS].itertuples()):
            if not (gene := self._by_name(row.symbol)):
                gene = self._add(row.symbol)
                gene.ensembl_id, gene.hgnc_id, gene.locus_type = row.ensembl, row.hgnc, row.locus
            entrez = f"Entrez:{row.entrez}" if row.entrez else ""
            self._add_ids(gene, [row.ensembl, row.hgnc, entrez, *_split(row.accessions)])
            for index, cell in ((self.previous, row.previous), (self.aliases, row.aliases)):
                for alias in _split(cell):
                    _note(index, self.key(alias), gene.name)
            earlier_names[gene.name] = f"{row.previous} {row.aliases}"
            self.long_names[gene.name] = f"{self.long_names.get(gene.name, '')}|{row.long_names}"
        return earlier_names

    def _add_annotation(self, rows: list[_Row]) -> list[str]:
        """Join each row to HGNC's gene of its id or else of its symbol, or make it a gene."""
        listed = [self._by_id(row.ensembl_id) for row in rows]
        placed = {gene.name for gene in listed if gene}
        n_with = pd.Series([self.key(row.symbol) for row in rows]).value_counts().to_dict()
        names = []
        for row, gene in zip(rows, listed, strict=True):
            is_lncrna = kind_by(row.biotype) is GeneKind.LNCRNA
            named = None if gene else self._by_symbol(row)
            if named and named.name not in placed:
                gene = named
            elif named and is_lncrna and kind_by(named.locus_type) is GeneKind.LNCRNA:
                gene = named  # one lncRNA that the annotation has in two parts
            elif not gene:
                is_own = n_with[self.key(row.symbol)] == 1 and not named
                gene = self._add(row.symbol if is_own else row.ensembl_id or row.symbol)
                gene.biotype, gene.ensembl_id = row.biotype, row.ensembl_id
                if named:
                    _pair_with_pseudogene(gene, named)
                elif not is_own:
                    _note(self.names, self.key(row.symbol), gene.name)
            if not gene.biotype or (is_lncrna and kind_by(gene.biotype) is not GeneKind.LNCRNA):
                gene.biotype, gene.ensembl_id = row.biotype, row.ensembl_id or gene.ensembl_id
            if self.key(row.symbol) not in self.names:
                _note(self.previous, self.key(row.symbol), gene.name)
            self._add_ids(gene, [row.ensembl_id])
            placed.add(gene.name)
            names.append(gene.name)
        return names

    def _add_release(self, rows: list[_Row]) -> list[Gene]:
        """Follow the genes of an earlier annotation to today's, and keep their old names."""
        by_id = [self._by_id(row.ensembl_id) for row in rows]
        placed = {gene.name for gene in by_id if gene}
        symbols: Index = defaultdict(list)
        genes = []
        for row, gene in zip(rows, by_id, strict=True):
            if not (gene and gene.hgnc_id):
                # A symbol may have moved to a new id, even if the old one is still in use.
                named = self._by_symbol(row)
                if named and (not gene or (named.hgnc_id and named.name not in placed)):
                    gene = named
            by_entrez = self._by_id(row.entrez)
            if not gene and by_entrez and by_entrez.name not in placed:
                gene = by_entrez
            if not gene:
                gene = self._add(row.ensembl_id or row.symbol)
                gene.ensembl_id = row.ensembl_id
            gene.former_biotype = row.biotype
            self._add_ids(gene, [row.ensembl_id, row.entrez])
            if by_entrez:
                _pair_with_pseudogene(gene, by_entrez)
            if row.symbol and row.symbol != gene.name:
                _note(symbols, self.key(row.symbol), gene.name)
            genes.append(gene)
        self.old_symbols.append(symbols)
        return genes

    def _add_former(self, rows: list[_Row]) -> list[str]:
        genes = self._add_release(rows)
        for row, gene in zip(rows, genes, strict=True):
            # Of several old genes that are one today, that with today's id stands for it.
            if not gene.former_id or row.ensembl_id == gene.ensembl_id:
                gene.former_id, gene.former_biotype = row.ensembl_id, row.biotype
        return [gene.name for gene in genes]

    def _add(self, name: str) -> Gene:
        if name not in self.genes:
            self.genes[name] = Gene(name)
            self.names.setdefault(self.key(name), [name])
        return self.genes[name]

    def _add_ids(self, gene: Gene, ids: Iterable[str]) -> None:
        for id_ in filter(None, ids):
            self.ids.setdefault(id_.casefold(), [gene.name])

    def _by_id(self, id_: str) -> Gene | None:
        return self._only(self.ids.get(id_.casefold()))

    def _by_name(self, name: str) -> Gene | None:
        return self._only(self.names.get(self.key(name)))

    def _by_symbol(self, row: _Row) -> Gene | None:
        """Find the gene of an annotation's symbol. A coding gene's may be an lncRNA's alias."""
        key = self.key(row.symbol)
        if gene := self._only(self.names.get(key) or self.previous.get(key)):
            return gene
        gene = self._only(self.aliases.get(key))
        may_be_lncrna = gene and kind_by(gene.locus_type) in (GeneKind.LNCRNA, GeneKind.UNKNOWN)
        return gene if may_be_lncrna and kind_by(row.biotype) is GeneKind.LNCRNA else None

    def _only(self, names: list[str] | None) -> Gene | None:
        return self.genes[names[0]] if names and len(names) == 1 else None


def _pair_with_pseudogene(gene: Gene, listed: Gene) -> None:
    """Note that an unnamed lncRNA has the symbol or the Entrez id of a listed pseudogene."""
    is_unnamed_lncrna = kind_by(gene.biotype) is GeneKind.LNCRNA and not gene.locus_type
    if is_unnamed_lncrna and "pseudogene" in listed.locus_type and not listed.namesake:
        gene.namesake, listed.namesake = listed.name, gene.name


def _rows(annotation: pd.DataFrame | None) -> list[_Row]:
    if annotation is None:
        return []
    table = annotation.reindex(columns=["gene", "ensembl_id", "other_id"]).astype(object).fillna("")
    return list(map(_Row._make, table.assign(biotype=biotypes_of(annotation)).to_numpy().tolist()))


def _split(cell: str) -> list[str]:
    return [name for name in re.split(r"\s*\|\s*|,\s+", cell) if name] if cell else []


def _note(index: Index, key: str, name: str) -> None:
    if name not in (names := index.setdefault(key, [])):
        names.append(name)
