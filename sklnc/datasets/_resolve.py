"""Deciding which names mean the same node. Nothing here guesses."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import pandas as pd

from sklnc._utils import Side
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import disease_key, gene_key

_KEYS: dict[str, Callable[[str], str]] = {"lncrna": gene_key, "disease": disease_key}


class Vocabulary:
    """The preferred names of an authority, and the other names that lead to them.

    A preferred name always wins over an alias. An alias of several names leads nowhere.
    """

    def __init__(
        self, source: str, side: Side, preferred: Iterable[str], aliases: Iterable[tuple[str, str]]
    ) -> None:
        key = _KEYS[side]
        self.source = source
        self.preferred = {key(name): name for name in sorted(set(preferred))}
        targets = defaultdict(set)
        for alias, name in aliases:
            if (alias_key := key(alias)) != (target := key(name)):
                targets[alias_key].add(self.preferred.get(target, name))
        self.aliases = {alias: sorted(names) for alias, names in targets.items()}

    def lookup(self, key: str) -> str | None:
        """Return the preferred name for a key, if there is exactly one."""
        targets = self.aliases.get(key, ())
        return self.preferred.get(key) or (targets[0] if len(targets) == 1 else None)

    def doubt(self, key: str) -> str | None:
        """Say why a key has several meanings, if it has."""
        targets = self.aliases.get(key, ())
        if targets and key in self.preferred:
            return f"kept as the preferred name it is, though also an alias of {', '.join(targets)}"
        return f"left alone: an alias of {', '.join(targets)}" if len(targets) > 1 else None


@dataclass
class Resolver:
    """Maps any spelling, alias or identifier on one side to its node."""

    side: Side
    vocabularies: list[Vocabulary] = field(default_factory=list)

    def preferred(self, name: str) -> str:
        """Pass a name through each vocabulary in turn."""
        for vocabulary in self.vocabularies:
            name = vocabulary.lookup(_KEYS[self.side](name)) or name
        return name

    def identity(self, name: str) -> str:
        """Return a key that all the names of one node share."""
        return _KEYS[self.side](self.preferred(name))

    def match(self, names: Iterable[str], nodes: Iterable[str]) -> dict[str, str]:
        """Find the node of each name that has one. Of equal nodes the first is taken."""
        names, nodes = set(names), list(nodes)
        found = {name: name for name in names.intersection(nodes)}
        if rest := names - found.keys():
            by_identity = {self.identity(node): node for node in reversed(nodes)}
            identities = {name: self.identity(name) for name in rest}
            found |= {name: by_identity[i] for name, i in identities.items() if i in by_identity}
        return found

    def spellings(self, columns: Iterable[pd.Series]) -> dict[str, str]:
        """Map each typed name to the one in which its node is shown.

        That is the commonest spelling in the first column that names the node, or the preferred
        name if it is a gene's or if only aliases were typed.
        """
        key = _KEYS[self.side]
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
                direct = [
                    (name, count) for name, count in groups[identity] if key(name) == identity
                ]
                name = _commonest(direct) if direct else self.preferred(groups[identity][0][0])
                shown[identity] = self.preferred(name) if self.side == "lncrna" else name
        return {name: shown[identity] for name, identity in typed.items()}

    def report(self, spellings: dict[str, str], nodes: Iterable[str], log: ReadLog) -> None:
        """Record what was merged, and which of `nodes` a vocabulary doubts or lacks."""
        key = _KEYS[self.side]
        merged = sorted((name, shown) for name, shown in spellings.items() if name != shown)
        source = "lncRNA names" if self.side == "lncrna" else "disease names"
        log.record(
            source, "merged", "spellings and aliases", ((a, f"read as {b}") for a, b in merged)
        )
        keys = {name: key(name) for name in sorted(nodes)}
        for vocabulary in self.vocabularies:
            doubts = [(name, doubt) for name, k in keys.items() if (doubt := vocabulary.doubt(k))]
            log.record(vocabulary.source, "ambiguous", source, doubts)
        if self.side == "lncrna":  # for diseases, the hierarchy's overlap says the same
            for vocabulary in self.vocabularies:
                known = vocabulary.preferred.keys() | vocabulary.aliases.keys()
                lacking = [(name, "kept as typed") for name, k in keys.items() if k not in known]
                log.record(vocabulary.source, "unmatched", f"of {len(keys):,} {source}", lacking)


def _commonest(spellings: list[tuple[str, int]]) -> str:
    """Choose the wording first and the case second, so that case never decides the wording."""
    wordings: dict[str, int] = defaultdict(int)
    for name, count in spellings:
        wordings[name.casefold()] += count
    ranked = sorted((-wordings[n.casefold()], n.casefold(), -count, n) for n, count in spellings)
    return ranked[0][-1]
