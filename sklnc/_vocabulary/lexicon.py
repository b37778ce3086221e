"""The terms of an ontology, indexed by their words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from sklnc._vocabulary.words import Words, is_abbreviation, is_vague, loose_words, sites

# The subsets of a name's words are tried one by one, so a sentence is cut short.
_MAX_WORDS = 12


def subsets(words: Words) -> Iterator[Words]:
    """Yield each way to leave some words out of a name, and the name itself."""
    yield words
    kept = sorted(words, key=lambda word: (-len(word), word))[:_MAX_WORDS]
    for size in range(1, len(kept) + 1):
        yield from map(frozenset, combinations(kept, size))


class Lexicon:
    """Finds the terms that a name holds within it.

    Parameters
    ----------
    edges : iterable of (child, parent)
    names : iterable of (name, term)
        Each term's own label, and its synonyms.
    """

    def __init__(self, edges: Iterable[tuple[str, str]], names: Iterable[tuple[str, str]]) -> None:
        self.parents: dict[str, list[str]] = defaultdict(list)
        self.abbreviations: dict[str, set[str]] = defaultdict(set)
        self._names: dict[Words, list[tuple[str, str]]] = defaultdict(list)
        for child, parent in edges:
            self.parents[child].append(parent)
        for name, term in names:
            if name != term and is_abbreviation(name):
                self.abbreviations[name.casefold()].add(term)
            else:
                self._names[loose_words(name)].append((name, term))

    def wordings(self) -> list[Words]:
        """Return the loose words of every name."""
        return list(self._names)

    def entries(self, words: Words) -> list[tuple[str, str]]:
        """Return each name that has just these loose words, with its term."""
        return self._names.get(words, [])

    def terms(self, words: Words) -> set[str]:
        """Return the terms whose label has just these loose words or, if none has, a synonym."""
        entries = self.entries(words)
        return {term for name, term in entries if name == term} or {term for _, term in entries}

    def within(self, words: Words) -> dict[Words, set[str]]:
        """Return the terms that a name with these loose words narrows, by their own words."""
        # A term's synonym may drop its site, as "ductal carcinoma" does the breast.
        found = {
            part: {term for term in self.terms(part) if sites(loose_words(term)) <= words}
            for part in subsets(words)
            if part in self._names and not is_vague(part)
        }
        return {part: terms for part, terms in found.items() if terms}
