"""Finding diseases in a title."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from sklnc._vocabulary.abbreviations import CERTAIN, USUAL
from sklnc._vocabulary.words import TUMOUR, is_true_synonym, is_vague, loose_words, words
from sklnc.datasets._names import Resolver, mondo

_MAX_WORDS = 8
# Some of the certain ones are also genes or words, and a few of the others are certain in a title.
_ABBREVIATIONS = {
    short: USUAL[short]
    for short in CERTAIN.keys() - {"brca", "nf1", "nf2", "read"} | {"oscc", "aki", "pca"}
}
_TOKEN = re.compile(r"(?i)(?:\bnon[- ])?[^\W_]+(?:'s\b)?|[^\w\s/'-]")
_JOINERS = {"of", "the", "and", "with", "in", "to"}
# What follows a disease inside the name of a gene or a virus.
_NAME_GOES_ON = re.compile(
    r"(?:(?:associated|related|susceptibility|overexpressed|upregulated|expressed|variant) )"
    r"(?:\w+ ){0,4}?(?:transcript|translocation|candidate|antigen|lncrna|rna|gene|protein) \d+\b"
    r"|(?:associated )?(?:\d\b|transcript\b|protein\b|oncogene|mutated|\w*virus|viral)"
)
_ORDINARY = {"infection", "injury"}


class DiseaseFinder:
    """Takes the longest runs of words that are a name in MONDO or in the links, in any order."""

    def __init__(self, resolver: Resolver, linked: Iterable[str]) -> None:
        self._resolver = resolver
        self._linked = {words(name): name for name in sorted(set(linked), reverse=True)}
        self._vocabulary = set().union(*mondo()._names, *self._linked, _JOINERS)
        self._spell, self._names_in = cache(self._spell_out), cache(self._find_names)
        self._disease = cache(self._look_up)

    def find(self, title: str) -> list[str]:
        """Return MONDO's label for each disease, or else its name in the links."""
        is_shouted = title.isupper()
        spelt = [self._spell(token, is_shouted) for token in _TOKEN.findall(title)]
        tokens = [word for own in spelt for word in own]
        diseases: list[str] = []
        start = 0
        for end, word in enumerate([*tokens, "."]):
            if not self._is_known(word):
                for disease, first, last in self._names_in(tuple(tokens[start:end])):
                    if not _NAME_GOES_ON.match(" ".join(tokens[start + last :])):
                        diseases += self._sharing(
                            tokens[: start + first], tokens[start + first : start + last]
                        )
                        diseases.append(disease)
                start = end + 1
        return list(dict.fromkeys(diseases))

    @cache
    def _is_known(self, word: str) -> bool:
        return word[0].isalnum() and loose_words(word) <= self._vocabulary

    def _spell_out(self, token: str, is_shouted: bool) -> list[str]:
        word = token.lower()
        if (
            word in _ABBREVIATIONS
            and token[:3] != token[:3].capitalize()
            and token != word
            and not (is_shouted and word == "all")
        ):
            return _TOKEN.findall(_ABBREVIATIONS[word].lower())
        return ["#" if word in CERTAIN else word]

    def _find_names(self, run: tuple[str, ...]) -> list[tuple[str, int, int]]:
        found: list[tuple[str, int, int]] = []
        for size in range(min(len(run), _MAX_WORDS), 0, -1):
            for first in range(len(run) - size + 1):
                last = first + size
                if run[first] in _JOINERS or run[last - 1] in _JOINERS:
                    continue
                disease = self._disease(" ".join(run[first:last]))
                if disease and all(last <= start or end <= first for _, start, end in found):
                    found.append((disease, first, last))
        return sorted(found, key=lambda name: name[1])

    def _sharing(self, before: list[str], name: list[str]) -> Iterator[str]:
        """Yield the diseases that borrow the end of a name, as in "lung, colon and oral cancer"."""
        listed = (
            re.search(r"(?:[\w']+ , )*[\w']+(?: ,)? (?:and|or)$", " ".join(before))
            if before[-1:] in (["and"], ["or"])
            else None
        )
        for word in listed[0].split()[:-1] if listed else ():
            endings = (" ".join([word, *name[n:]]) for n in range(1, len(name)))
            if word != "," and (disease := next(filter(None, map(self._disease, endings)), "")):
                yield disease

    def _look_up(self, name: str) -> str:
        loose, own = loose_words(name), name.split()
        linked = self._linked.get(words(name))
        if not (linked or mondo().entries(loose)) or name in _ORDINARY or is_vague(loose):
            return ""
        if own[-1] in ("cell", "cells") or (loose_words(own[0]) == {TUMOUR} and "of" not in own):
            return ""
        if linked:
            return self._resolver.preferred(linked)
        terms = {term for synonym, term in mondo().entries(loose) if is_true_synonym(name, term)}
        return mondo().lookup(name) or min(terms, key=lambda term: (len(term), term), default="")
