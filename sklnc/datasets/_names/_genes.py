"""Genes: merged where that is certain, and taken for twins where it is only likely."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from sklnc._vocabulary.keys import gene_key
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names._resolve import Resolver, Vocabulary

# A prefix, an isoform's number, or a mark that does not stand between two numbers.
_TRIMMINGS = re.compile(r"^li?nc(rna)?|(?<=\d)_\d$|-2\d\d$|(?<!\d)[-_ .]|[-_ .](?!\d)")


class GeneResolver(Resolver):
    """Also reads `lncRNA-ATB` as `ATB`, and an Ensembl id without its version."""

    def __init__(
        self, aliases: Sequence[Vocabulary] = (), annotation: Sequence[Vocabulary] = ()
    ) -> None:
        super().__init__("lncrna", [*aliases, *annotation])
        self._has_aliases = bool(aliases)
        self.key = gene_key
        self._known_stems: dict[str, set[str]] = {}

    def interpret(self, query: str, nodes: Sequence[str]) -> str | None:
        """Take a query for its twin, if it has just one."""
        twins = {nodes[node] for _, node in self.covers([query], nodes)}
        return twins.pop() if len(twins) == 1 else None

    def covers(
        self, names: Sequence[str], queries: Sequence[str], broader: bool = True
    ) -> Iterator[tuple[int, int]]:
        """Pair up twins: `ZIB-1`, `lnc-ZIB1` and `ZIB1`, or an alias and each gene that has it."""
        by_stem = defaultdict(list)
        for position, query in enumerate(queries):
            for stem in self._stems(query):
                by_stem[stem].append(position)
        for position, name in enumerate(names):
            for stem in self._stems(name):
                yield from ((position, query) for query in by_stem.get(stem, ()))

    def report(self, spellings: dict[str, str], links: Mapping[str, int], log: ReadLog) -> None:
        """Also say that aliases are unknown, if they are."""
        super().report(spellings, links, log)
        if not self._has_aliases:
            text = "without --gene-aliases, a gene that is linked under an alias may be offered"
            log.note("lncRNA names", text, sum(links.values()))

    def _stems(self, name: str) -> set[str]:
        if name not in self._known_stems:
            self._known_stems[name] = self._find_stems(name)
        return self._known_stems[name]

    def _find_stems(self, name: str) -> set[str]:
        # "ZIB1 (ANZIB)" and "ZIB1/ANZIB" give two names for one gene.
        parts = [part.strip() for part in re.split(r"[()/]", name)]
        stems = {_stem(name), *(_stem(p) for p in parts if len(p) > 2 and " " not in p)}
        if any(self.key(name) in vocabulary.preferred for vocabulary in self.vocabularies):
            return stems
        return stems.union(*(self._aliased.get(stem, ()) for stem in stems))

    @cached_property
    def _aliased(self) -> dict[str, set[str]]:
        aliased: dict[str, set[str]] = defaultdict(set)
        for vocabulary in self.vocabularies:
            for alias, symbols in vocabulary.aliases.items():
                aliased[_stem(alias)].update(map(_stem, symbols))
        return aliased


def _stem(name: str) -> str:
    return _TRIMMINGS.sub("", key := gene_key(name)) or key
