"""Deciding which names mean the same node. Nothing here guesses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import pandas as pd

from sklnc._utils import Side
from sklnc._vocabulary.keys import disease_key, fold
from sklnc._vocabulary.words import is_true_synonym
from sklnc.datasets._log import ReadLog

Counts = list[tuple[str, int]]


class Vocabulary:
    """The preferred names of an authority, and the other names that lead to them.

    A preferred name always wins over an alias. An alias of several names leads nowhere, and
    neither does one of the `synonyms` that is plainly broader or narrower than its term.

    Attributes
    ----------
    doubts : dict
        Why a key that leads nowhere is kept as typed.
    """

    def __init__(
        self,
        source: str,
        key: Callable[[str], str],
        preferred: Iterable[str],
        aliases: Iterable[tuple[str, str]],
        synonyms: Iterable[tuple[str, str]] = (),
    ) -> None:
        self.source, self.key = source, key
        self.preferred = {key(name): name for name in sorted(set(preferred))}
        self.doubts: dict[str, str] = {}
        aliases = list(aliases)
        for synonym, name in synonyms:
            if is_true_synonym(synonym, name):
                aliases.append((synonym, name))
            else:
                self.doubts[key(synonym)] = f"broader or narrower than {name}"
        targets = defaultdict(set)
        for alias, name in aliases:
            if (alias_key := key(alias)) != (target := key(name)):
                targets[alias_key].add(self.preferred.get(target, name))
        self.aliases = {alias: sorted(names) for alias, names in targets.items()}

    def lookup(self, name: str) -> str | None:
        """Return the preferred name for a name, if there is exactly one."""
        targets = self.aliases.get(key := self.key(name), ())
        return self.preferred.get(key) or (targets[0] if len(targets) == 1 else None)

    def doubt(self, name: str) -> str | None:
        """Say why a name is kept as typed though the vocabulary has it, or has it twice."""
        targets = self.aliases.get(key := self.key(name), ())
        if targets and key in self.preferred:
            return f"kept as the preferred name it is, though also an alias of {', '.join(targets)}"
        if len(targets) > 1:
            return f"left alone: an alias of {', '.join(targets)}"
        if targets or key in self.preferred:
            return None
        return f"left alone: {self.doubts[key]}" if key in self.doubts else None


class Resolver:
    """Maps any spelling, alias or identifier on one side to its node.

    This base reads names as typed: only case and punctuation fold, and only the given
    `vocabularies` apply.
    """

    def __init__(self, side: Side, vocabularies: Sequence[Vocabulary] = ()) -> None:
        self.side, self.vocabularies = side, list(vocabularies)
        self.key: Callable[[str], str] = fold if side == "lncrna" else disease_key

    def preferred(self, name: str) -> str:
        """Pass a name through each vocabulary in turn."""
        for vocabulary in self.vocabularies:
            name = vocabulary.lookup(name) or name
        return name

    def identity(self, name: str) -> str:
        """Return a key that all the names of one node share."""
        return self.key(self.preferred(name))

    def identifier(self, name: str) -> str | None:
        """Return a node's id in the built-in vocabulary."""
        return None

    def match(self, names: Iterable[str], nodes: Iterable[str]) -> dict[str, str]:
        """Find the node of each name that has one. Of equal nodes the first is taken."""
        names, nodes = set(names), list(nodes)
        found = {name: name for name in names.intersection(nodes)}
        for key in (self.key, self.identity):
            if rest := names - found.keys():
                by_key = {key(node): node for node in reversed(nodes)}
                found |= {name: by_key[k] for name in rest if (k := key(name)) in by_key}
        return found

    def interpret(self, query: str, nodes: Sequence[str]) -> str | None:
        """Read a query that `match` finds no node for, more freely than a name in a file."""
        return None

    def suggestions(self, query: str) -> list[str]:
        """Return names that a query which cannot be read may have meant."""
        return []

    def covers(
        self, names: Sequence[str], queries: Sequence[str], broader: bool = True
    ) -> Iterator[tuple[int, int]]:
        """Yield the positions of each name and query such that a link of the name is not new.

        It need not yield a name with itself, nor with its ancestors in the data's hierarchy.
        Without `broader`, a name that is broader than the query never counts.
        """
        return iter(())

    def edges(self, spellings: Mapping[str, str], unplaced: Iterable[str]) -> list[tuple[str, str]]:
        """Return the ``child, parent`` edges of the built-in hierarchy."""
        return []

    def spellings(self, columns: Iterable[pd.Series]) -> dict[str, str]:
        """Map each typed name to the one in which its node is shown.

        That is chosen among the spellings in the first column that names the node.
        """
        shown: dict[str, str] = {}
        typed: dict[str, str] = {}
        for column in columns:
            counts = column.value_counts(sort=False)
            groups = defaultdict(list)
            for name, count in zip(counts.index.tolist(), counts.tolist(), strict=True):
                if name not in typed:
                    typed[name] = self.identity(name)
                    groups[typed[name]].append((name, count))
            for identity in groups.keys() - shown.keys():
                shown[identity] = self._shown(identity, groups[identity])
        return {name: shown[identity] for name, identity in typed.items()}

    def report(self, spellings: dict[str, str], links: Mapping[str, int], log: ReadLog) -> None:
        """Record what was merged, and which nodes are in doubt. `links` counts each node's."""
        merged = sorted((name, shown) for name, shown in spellings.items() if name != shown)
        source = "lncRNA names" if self.side == "lncrna" else "disease names"
        what = source.replace("names", "name(s)")
        entries = ((name, f"read as {shown}") for name, shown in merged)
        log.record(source, "merged", "other spelling(s)", entries)
        for vocabulary in self.vocabularies:
            doubts = [(name, doubt) for name in sorted(links) if (doubt := vocabulary.doubt(name))]
            log.record(vocabulary.source, "ambiguous", what, doubts, links)

    def _shown(self, identity: str, typed: Counts) -> str:
        """Choose the commonest spelling or, if only aliases were typed, the preferred name."""
        direct = [(name, count) for name, count in typed if self.key(name) == identity]
        name = commonest(direct or typed)
        return name if direct else self.preferred(name)


def commonest(spellings: Counts) -> str:
    """Choose the wording first and the case second, so that case never decides the wording."""
    wordings: dict[str, int] = defaultdict(int)
    for name, count in spellings:
        wordings[name.casefold()] += count
    ranked = sorted((-wordings[n.casefold()], n.casefold(), -count, n) for n, count in spellings)
    return ranked[0][-1]
