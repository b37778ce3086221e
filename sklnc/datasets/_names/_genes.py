"""The gene table: the one owner of what a gene's name means, and of what kind of gene it is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property

import pandas as pd

from sklnc._vocabulary.keys import fold, gene_key
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names._catalogue import Catalogue, Gene, GeneSources, Index
from sklnc.datasets._names._kinds import GeneKind, kind_by
from sklnc.datasets._names._resolve import Counts, Resolver

# A prefix, the number of an isoform or of a first antisense gene, or a mark that does not stand
# between two numbers.
_TRIMMINGS = re.compile(r"^li?nc(rna)?|(?<=-as)1$|(?<=\d)_\d$|-2\d\d$|(?<!\d)[-_ .]|[-_ .](?!\d)")
_TRANSCRIPT_ID = re.compile(r"ens[a-z]*t(\d{11})")
_ENTREZ_NAME = re.compile(r"loc(\d+)")
_ACCESSION = re.compile(r"([a-z]{1,2}_?\d{5,9}|uc\d{3}[a-z]{3})\.\d+")
# Ensembl calls a gene's transcripts ZIB1-201 or ZIB1-001, LNCipedia lnc-ZIB-1:2, and papers ZIB1_2.
_TRANSCRIPT_NAME = re.compile(r"(.+)(?:-[02]\d\d|:\d+|(?<=\d)_\d)")
_GENE_ID = re.compile(r"ENS[A-Z]*G\d+")


class GeneTable(Resolver):
    """Reads a gene's name as a paper on lncRNAs means it. For a table's rows, see `identify_rows`.

    Names are merged where that is certain, and taken for twins where it is only likely. With
    `as_typed`, only case folds and only the sources' own names apply.
    """

    def __init__(self, sources: GeneSources | None = None, as_typed: bool = False) -> None:
        super().__init__("lncrna")
        sources = sources or GeneSources()
        self.key, self.as_typed = fold if as_typed else gene_key, as_typed
        self.catalogue = Catalogue(sources, self.key)
        self.genes, self.label = self.catalogue.genes, " and ".join(sources.labels)
        self.mouse_symbols, self._transcripts = sources.mouse_symbols, sources.transcripts
        #: Whether names are brought up to date, and so may tell of later studies.
        self.has_aliases = bool(sources.hgnc)
        self._has_former, self._is_past = sources.former is not None, False
        self._meanings: dict[str, list[str]] = {}
        self._stems: dict[str, set[str]] = {}

    def kind(self, name: str) -> GeneKind:
        """Return the kind of the gene that has this as its name in the data."""
        if (gene := self.genes.get(name)) is None:
            return GeneKind.UNKNOWN
        if self._is_past:
            return kind_by(gene.former_biotype) if gene.former_id else GeneKind.UNKNOWN
        return gene.kind

    def doubt_of_kind(self, name: str) -> str:
        """Say what a gene is, if it is known and is no plain lncRNA."""
        if self.kind(name) is GeneKind.WITHDRAWN:
            return "withdrawn from the annotation"
        if self.kind(name) in (GeneKind.IF_REPORTED, GeneKind.OTHER):
            return f"listed as: {self.genes[name].description}"
        return ""

    def possible_lncrnas(self, names: Iterable[str]) -> list[str]:
        """Keep those of some genes that are lncRNAs today, or of no known kind."""
        return self._of_kind(names, GeneKind.LNCRNA, GeneKind.UNKNOWN)

    def in_the_past(self) -> "GeneTable":
        """Return the table with the kinds of any former annotation, as a backtest must have it."""
        past = copy(self)
        past._is_past = self._has_former
        return past

    def records(self, names: Iterable[str]) -> pd.DataFrame:
        """List the ``hgnc_id``, ``ensembl_id`` and ``locus_type`` of genes; blank if unknown."""
        index, rows = pd.Index(names, dtype=object), []
        for name in index:
            gene = self.genes.get(name) or Gene(name, name if _GENE_ID.fullmatch(name) else "")
            rows.append((gene.hgnc_id, gene.ensembl_id, gene.locus_type))
        return pd.DataFrame(rows, index, ["hgnc_id", "ensembl_id", "locus_type"], dtype=object)

    def by_id(self, key: str) -> list[str]:
        """Find the gene of an id or an accession, of a gene or a transcript, in any version."""
        if (match := _TRANSCRIPT_ID.fullmatch(key)) and self._transcripts is not None:
            key = self._transcripts.get(int(match[1]), "").casefold()
        elif match := _ENTREZ_NAME.fullmatch(key):
            key = f"entrez:{match[1]}"
        elif match := _ACCESSION.fullmatch(key):
            # A clone name such as AC012345.1 is a gene on that clone, not the clone's accession.
            key = key if re.match(r"a[clp]|bx|z", key) else match[1]
        return self.catalogue.ids.get(key, [])

    def transcript_gene(self, key: str) -> str:
        """Cut a transcript's name down to its gene's; empty if it is none."""
        return match[1] if (match := _TRANSCRIPT_NAME.fullmatch(key)) else ""

    def meanings(self, name: str) -> list[str]:
        """List the genes that a name in a paper may mean."""
        if name not in self._meanings:
            key = self.key(name)
            found = self._meanings_of(key) or self._meanings_of(self.transcript_gene(key))
            self._meanings[name] = found
        return self._meanings[name]

    def preferred(self, name: str) -> str:
        """Return today's name of the one gene that a name means, or else the name."""
        found = self.meanings(name) if self.genes else []
        return found[0] if len(found) == 1 else name

    def interpret(self, query: str, nodes: Sequence[str]) -> str | None:
        """Take a query for its twin, if it has just one."""
        twins = {nodes[node] for _, node in self.covers([query], nodes)}
        return twins.pop() if len(twins) == 1 else None

    def covers(
        self, names: Sequence[str], queries: Sequence[str], broader: bool = True
    ) -> Iterator[tuple[int, int]]:
        """Pair up twins: `ZIB-1`, `lnc-ZIB1` and `ZIB1`, or a name and each gene that had it."""
        if self.as_typed:
            return
        by_stem = defaultdict(list)
        for position, query in enumerate(queries):
            for stem in self._stems_of(query):
                by_stem[stem].append(position)
        for position, name in enumerate(names):
            for stem in self._stems_of(name):
                yield from ((position, query) for query in by_stem.get(stem, ()))

    def report(self, spellings: dict[str, str], links: Mapping[str, int], log: ReadLog) -> None:
        """Also list the linked names that mean no gene, several, or one that is no lncRNA."""
        super().report(spellings, links, log)
        if not self.has_aliases and not self.as_typed:
            text = "without --gene-aliases, a gene that is linked under an alias may be offered"
            log.note("lncRNA names", text, sum(links.values()))
        if not self.genes:
            return
        doubtful, lacking, others = [], [], []
        for name in sorted(links):
            if doubt := self._doubt(name):
                doubtful.append((name, doubt))
            elif name not in self.genes:
                lacking.append((name, "kept as typed"))
            elif self.kind(name) is GeneKind.OTHER:
                others.append((name, self.genes[name].description))
        log.record(self.label, "ambiguous", "lncRNA name(s)", doubtful, links)
        log.record(self.label, "unmatched", "lncRNA name(s)", lacking, links)
        log.record(self.label, "not offered", "linked name(s) of other genes", others, links)

    def _meanings_of(self, key: str) -> list[str]:
        """Search the surest names first. An lncRNA's alias comes before a coding gene's symbol."""
        catalogue = self.catalogue
        named = catalogue.names.get(key, [])
        symbols = [*catalogue.previous.get(key, ()), *catalogue.aliases.get(key, ())]
        old = [gene for release in catalogue.old_symbols for gene in release.get(key, ())]
        searches = (
            self._of_kind(named, GeneKind.LNCRNA, GeneKind.UNKNOWN, GeneKind.IF_REPORTED),
            self.possible_lncrnas(symbols),
            named,
            self.by_id(key),
            self._of_kind(symbols, GeneKind.IF_REPORTED),
            # Ensembl named conserved pieces of an lncRNA as papers name its isoforms: NEAT1_2.
            [name for name in old if self.genes[name].former_biotype != "misc_RNA"],
            catalogue.previous.get(key, []),
        )
        return sorted(set(next(filter(None, searches), ())))

    def _of_kind(self, names: Iterable[str], *kinds: GeneKind) -> list[str]:
        return [name for name in names if self.genes[name].kind in kinds]

    def _doubt(self, name: str) -> str:
        """Say why a name is kept as it is, though the table has it under other genes."""
        aliased = self.catalogue.aliases.get(self.key(name), [])
        if name in self.genes:
            lncrnas = self.possible_lncrnas(aliased)
            others = ", ".join(sorted(set(lncrnas) - {name}))
            return others and f"kept as the preferred name it is, though also an alias of {others}"
        if found := self.meanings(name):
            return f"left alone: an alias of {', '.join(found)}"
        return f"left alone: an alias of {aliased[0]}, which is no lncRNA" if aliased else ""

    def _shown(self, identity: str, typed: Counts) -> str:
        """Show a gene under its name today, and any other name in its commonest spelling."""
        return self.preferred(super()._shown(identity, typed))

    def _stems_of(self, name: str) -> set[str]:
        if name not in self._stems:
            # "ZIB1 (ANZIB)" and "ZIB1/ANZIB" give two names for one gene.
            parts = [part.strip() for part in re.split(r"[()/]", name)]
            stems = {_stem(name), *(_stem(p) for p in parts if len(p) > 2 and " " not in p)}
            if (gene := self.genes.get(name)) is None:
                stems = stems.union(*(self._aliased.get(stem, ()) for stem in stems))
            elif gene.namesake:
                stems.add(_stem(gene.namesake))
            self._stems[name] = stems
        return self._stems[name]

    @cached_property
    def _aliased(self) -> dict[str, set[str]]:
        """The stems of the lncRNAs that have had a name of each stem."""
        catalogue, aliased = self.catalogue, defaultdict(set)
        indexes: list[Index] = [catalogue.previous, catalogue.aliases, *catalogue.old_symbols]
        for alias, names in (entry for index in indexes for entry in index.items()):
            for name in self.possible_lncrnas(names):
                aliased[_stem(alias)].add(_stem(name))
        return aliased


def _stem(name: str) -> str:
    return _TRIMMINGS.sub("", key := gene_key(name)) or key
