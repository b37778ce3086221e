"""Diseases: merged cautiously into MONDO's terms, and covered generously by a query."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from sklnc._utils import quote
from sklnc._vocabulary.abbreviations import AMBIGUOUS, USUAL
from sklnc._vocabulary.keys import fold
from sklnc._vocabulary.lexicon import Lexicon, subsets
from sklnc._vocabulary.mondo import mondo
from sklnc._vocabulary.words import (
    TUMOUR,
    Words,
    is_tumour_of_site,
    loose_words,
    with_implied,
)
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names._resolve import Counts, Resolver, Vocabulary, commonest


class DiseaseResolver(Resolver):
    """Reads a name by the user's `synonyms`, then by MONDO, then by the user's `ontology`.

    MONDO comes before another ontology because it keeps apart what those list as synonyms, such
    as the two neurofibromatoses. `lexicon` has the terms of the user's hierarchy.
    """

    def __init__(
        self,
        synonyms: Vocabulary | None = None,
        ontology: Vocabulary | None = None,
        lexicon: Lexicon | None = None,
    ) -> None:
        super().__init__("disease", [v for v in (synonyms, ontology) if v])
        self._synonyms, self._ontology, self._lexicon = synonyms, ontology, lexicon
        self._preferred: dict[str, str] = {}
        self._above: dict[str, set[str]] = {}

    def preferred(self, name: str) -> str:
        """Return MONDO's label for a name, or else the user's ontology's, or else the name."""
        if name not in self._preferred:
            own = (self._synonyms and self._synonyms.lookup(name)) or name
            label = mondo().lookup(own)
            if not label and self._ontology and (term := self._ontology.lookup(own)):
                label = mondo().lookup(term) or term
            self._preferred[name] = label or own
        return self._preferred[name]

    def identifier(self, name: str) -> str | None:
        """Return a disease's MONDO id."""
        return mondo().ids.get(self.preferred(name))

    def interpret(self, query: str, nodes: Sequence[str]) -> str | None:
        """Read any abbreviation, and take the cancer of a site for its carcinoma or neoplasm.

        Returns one of `nodes`, the first that will do, or else a label.
        """
        if self._is_term(self.preferred(query)):
            terms = [self.preferred(query)]
        elif not (terms := sorted(self._meanings(query))):
            own = loose_words(query)
            terms = sorted(mondo().terms(own) or mondo().terms(own | {"disease"}), key=len)[:1]
        if len(terms) > 1:
            raise ValueError(f"{query!r} may be {quote(terms)}. Give the name in full.")
        if terms and (node := self.match(terms, nodes)):
            return node[terms[0]]
        wanted = {loose_words(name) for name in (query, *terms)}
        twins = (node for node in nodes if wanted & self._wordings(node))
        return next(twins, terms[0] if terms else None)

    def suggestions(self, query: str) -> list[str]:
        """Return MONDO's labels that are spelt like the query, or else that it narrows."""
        labels = [label for label in mondo().ids if fold(query)[:2] == label[:2].casefold()]
        return (
            difflib.get_close_matches(fold(query), labels, 2, 0.85) or self._parents_of(query)[:2]
        )

    def covers(
        self, names: Sequence[str], queries: Sequence[str], broader: bool = True
    ) -> Iterator[tuple[int, int]]:
        """Pair each query with its synonyms, subtypes and narrower names, and its site's cancer."""
        by_term, by_words, by_site = defaultdict(list), defaultdict(list), defaultdict(list)
        for position, query in enumerate(queries):
            twins = {self.preferred(query), *self._meanings(query)}
            for wording in self._wordings(query):
                by_words[wording].append(position)
                twins |= mondo().terms(wording)
            for term in twins:
                by_term[term].append(position)
            above = self._terms_above(query) if broader else ()
            for site in filter(is_tumour_of_site, map(loose_words, above)):
                by_site[site].append(position)
        for position, name in enumerate(names):
            found = {query for term in self._terms_above(name) for query in by_term.get(term, ())}
            for wording in self._wordings(name):
                found.update(by_site.get(wording | {TUMOUR}, ()))
                for part in subsets(with_implied(wording)):
                    found.update(by_words.get(part, ()))
            yield from ((position, query) for query in found)

    def edges(self, spellings: Mapping[str, str], unplaced: Iterable[str]) -> list[tuple[str, str]]:
        """Return MONDO's hierarchy under the shown names, if it has a place for any of them.

        Each of the `unplaced` nodes that is no term goes under the terms that it narrows.
        """
        unmatched = [name for name in unplaced if not self.identifier(name)]
        placed = [(name, parent) for name in unmatched for parent in self._parents_of(name)]
        shown = {self.preferred(name): name for name in set(spellings.values())}
        terms = [*shown, *(parent for _, parent in placed)]
        if any(term in mondo().ids for term in terms):
            placed += [(c, parent) for c, parents in mondo().parents.items() for parent in parents]
        return [(shown.get(child, child), shown.get(parent, parent)) for child, parent in placed]

    def report(self, spellings: dict[str, str], links: Mapping[str, int], log: ReadLog) -> None:
        """Also list the diseases that are no term."""
        known = {name for name in links if self.identifier(name)}
        super().report(spellings, {n: links[n] for n in links.keys() - known}, log)
        source = f"MONDO {mondo().release}"
        log.note(source, f"has {len(known):,} of the {len(links):,} diseases of the links")
        parents = {
            n: self._parents_of(n) for n in sorted(links) if not self._is_term(self.preferred(n))
        }
        placed = ((name, f"under {', '.join(own)}") for name, own in parents.items() if own)
        log.record(source, "placed", "disease name(s), each under a term that it narrows", placed)
        lacking = ((name, "kept as typed") for name, own in parents.items() if not own)
        log.record(source, "unmatched", "disease name(s)", lacking, links)

    def _shown(self, identity: str, typed: Counts) -> str:
        """Prefer a typed label, then the user's vocabularies' name, then any typed name."""
        if any(self.key(name) == identity for name, _ in typed):
            return super()._shown(identity, typed)
        name = commonest([entry for entry in typed if "mondo" not in fold(entry[0])] or typed)
        own = super().preferred(name)
        if self.key(own) != self.key(name) and self.identity(own) == identity:
            return own
        return self.preferred(name) if "mondo" in fold(name) else name

    @property
    def _lexicons(self) -> list[Lexicon]:
        return [mondo(), *filter(None, [self._lexicon])]

    @cached_property
    def _parents(self) -> dict[str, list[str]]:
        """The user's hierarchy, under the preferred names."""
        parents: dict[str, list[str]] = defaultdict(list)
        for child, own in self._lexicon.parents.items() if self._lexicon else ():
            parents[self.preferred(child)] += map(self.preferred, own)
        return parents

    def _is_term(self, label: str) -> bool:
        return label in mondo().ids or bool(self._ontology and self._ontology.lookup(label))

    def _wordings(self, name: str) -> set[Words]:
        return {loose_words(name), loose_words(self.preferred(name))} - {frozenset()}

    def _meanings(self, name: str) -> set[str]:
        """Return the terms that an abbreviation which is no term may stand for."""
        if self._is_term(self.preferred(name)):
            return set()
        short = fold(name)
        names = [USUAL[short]] if short in USUAL else AMBIGUOUS.get(short, ())
        listed = (
            term for lexicon in self._lexicons for term in lexicon.abbreviations.get(short, ())
        )
        return {self.preferred(term) for term in names or listed}

    def _within(self, words: Words) -> dict[Words, set[str]]:
        found = mondo().within(words)
        for part, terms in (self._lexicon.within(words) if self._lexicon else {}).items():
            own = set(map(self.preferred, terms))
            found[part] = found[part] | (own - mondo().ids.keys()) if part in found else own
        return found

    def _parents_of(self, name: str) -> list[str]:
        """Return the most specific terms that a name narrows."""
        words = loose_words(name)
        if self._ontology and len(self._ontology.aliases.get(self.key(name), ())) > 1:
            return []
        within = self._within(words) or self._within(with_implied(words))
        longest = (terms for part, terms in within.items() if not any(map(part.__lt__, within)))
        terms = set().union(*longest) - {self.preferred(name)}
        return sorted(terms - self._ancestors(terms) or terms)

    def _terms_above(self, name: str) -> set[str]:
        """Return each term that a name is or may be a case of, by its words and the hierarchies."""
        if name not in self._above:
            terms, is_term = {self.preferred(name), *self._meanings(name)}, self.identifier(name)
            for wording in self._wordings(name):
                terms |= mondo().terms(wording)
                for part, narrowed in self._within(with_implied(wording)).items():
                    # MONDO has placed its own terms, but not always under their site.
                    if not is_term or is_tumour_of_site(part):
                        terms |= narrowed
            self._above[name] = terms | self._ancestors(terms)
        return self._above[name]

    def _ancestors(self, terms: set[str]) -> set[str]:
        found: set[str] = set()
        waiting = list(terms)
        for term in waiting:
            parents = {*mondo().parents.get(term, ()), *self._parents.get(term, ())} - found
            found |= parents
            waiting += parents
        return found
