"""Finding diseases in a title."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from sklnc._vocabulary.abbreviations import CERTAIN, USUAL
from sklnc._vocabulary.words import TUMOUR, is_true_synonym, loose_words, sites, words
from sklnc.datasets._names import Resolver, mondo

_MAX_WORDS = 8
# In a title, some of the certain ones are genes or words, and a few of the others are certain.
_ABBREVIATIONS = {
    short: USUAL[short]
    for short in CERTAIN.keys() - {"brca", "nf1", "nf2", "read"} | {"aki", "oscc", "pca"}
} | {
    "aids": "acquired immunodeficiency syndrome",
    "ards": "acute respiratory distress syndrome",
    "nash": "nonalcoholic steatohepatitis",
}
# How titles put it, and how MONDO does.
_PARAPHRASES = {
    r"sars-cov-?2(?: infection)?|covid[- ]?19|coronavirus disease[- ]2019": "covid 19",
    r"hiv(?:-1)? infection": "hiv infectious disease",
    r"i/r|ischa?emi[ac](?: and |[-/ ]+)reperfusion": "ischemia reperfusion",
    r"hepatocarcino(?:ma|genesis)": "hepatocellular carcinoma",
    r"laryngocarcinoma": "laryngeal carcinoma",
    r"(?:carcino|tumou?ri)genesis": "cancer",
    r"gliomagenesis": "glioma",
    r"pre-eclampsia": "preeclampsia",
}
_PARAPHRASED = re.compile(rf"(?i)\b(?=[cghilpst])(?:({')|('.join(_PARAPHRASES)}))\b")
# Common names that lead to no single term. The links' own come first.
_USUAL_TERMS = {
    "hypertension": "hypertensive disorder",
    "sepsis": "infectious disease with sepsis",
    "recurrent miscarriage": "habitual spontaneous abortion",
    "recurrent spontaneous abortion": "habitual spontaneous abortion",
}
# "Non-small", "T-ALL", "in situ" and a cell line such as "AML-12" are one word each.
_TOKEN = re.compile(
    r"(?:[Nn](?:on|ON)[- ]|[BT]-(?=ALL))?\w+(?:'[sS]\b| [Ss]itu\b|(?<=[A-Z])-\d+)?|[^\w\s'-]"
)
_JOINERS = {"of", "the", "and", "with"}
# What follows a disease within the name of a gene or a virus.
_NAME_GOES_ON = re.compile(
    r"(?:associated|related|susceptibility|overexpressed|up ?regulated|expressed|variant) "
    r"(?:(?:\w+ ){0,4}?(?:transcript|translocation|candidate|antigen|\w*rna|gene) )?\d"
    r"|(?:associated )?(?:[12]\b(?! \. \d)|transcript\b|protein\b|oncogene\b|mutated|\w*virus)"
    r"|barrier|derived growth"
)
# Words that name no particular disease, alone or together.
_GENERAL = words(
    """acute adult advanced aging aids benign carcinoma cell childhood chronic common complication
    dependence disease early epithelial familial genetic grade hematopoiesis hereditary high human
    hyperplasia hypersensitivity hypoxia immune infection infectious inflammatory inherited injury
    invasive lichen low lymph malignant metastasis metastatic multiple neoplasia node pain primary
    rare recurrent refractory secondary solid stem syndrome trauma ulcer viral wound"""
) | {TUMOUR}
_SOUNDS_MEDICAL = re.compile(r"(?:oma|itis|sis|path(?:y|ie)|ia|ism|sion|[^aeiou]ea)s?$")


class DiseaseFinder:
    """Takes the longest runs of words that are a name in the links or in MONDO, in any order."""

    def __init__(self, resolver: Resolver, linked: Iterable[str]) -> None:
        preferred = {name: resolver.preferred(name) for name in sorted(set(linked), reverse=True)}
        self._linked = {words(name): own for name, own in (_USUAL_TERMS | preferred).items()}
        # Data that keeps its names as typed has its own for MONDO's terms.
        self._own_name = {mondo().lookup(own): own for own in preferred.values()}
        self._wordings = {*mondo().wordings(), *map(loose_words, _USUAL_TERMS | preferred)}
        self._vocabulary = _JOINERS.union(*self._wordings)
        self._spell, self._is_known = cache(_spell_out), cache(self._is_in_a_name)
        self._names_in, self._disease = cache(self._find_names), cache(self._look_up)

    def find(self, title: str) -> list[str]:
        """Return MONDO's label for each disease, or else its name in the links."""
        is_shouted = title.isupper()
        title = _PARAPHRASED.sub(_paraphrase, title)
        tokens = [
            word for typed in _TOKEN.findall(title) for word in self._spell(typed, is_shouted)
        ]
        diseases: list[str] = []
        start = 0
        for is_known, group in groupby(tokens, self._is_known):
            run = tuple(group)
            for first, last, disease in self._names_in(run) if is_known else ():
                before, name = tokens[: start + first], tokens[start + first : start + last]
                if not _NAME_GOES_ON.match(" ".join(tokens[start + last :])):
                    diseases += [*self._listed_with(name, before), disease]
            start += len(run)
        return list(dict.fromkeys(diseases))

    def _is_in_a_name(self, word: str) -> bool:
        is_break = not word[0].isalnum() or word in ("in", "to")
        return not is_break and loose_words(word) <= self._vocabulary

    def _find_names(self, run: tuple[str, ...]) -> list[tuple[int, int, str]]:
        found: list[tuple[int, int, str]] = []
        edges = [place for place, word in enumerate(run) if word not in _JOINERS]
        spans = [(a, b + 1) for a in edges for b in edges if 0 <= b - a < _MAX_WORDS]
        for first, last in sorted(spans, key=lambda span: span[0] - span[1]):
            is_free = not found or all(last <= start or end <= first for start, end, _ in found)
            if is_free and (disease := self._disease(" ".join(run[first:last]))):
                found.append((first, last, disease))
        return sorted(found)

    def _listed_with(self, name: list[str], before: list[str]) -> Iterator[str]:
        """Yield the diseases that borrow the end of a name, as in "lung, colon and oral cancer"."""
        if not before or before[-1] not in ("and", "or"):
            return
        listed = re.search(r"(?:\S+ , )*(?:type )?\S+(?= ,$|$)", " ".join(before[:-1]))
        for start in listed[0].split(" , ") if listed else ():
            names = (" ".join([start, *name[n:]]) for n in range(1, len(name)))
            # A name that is whole borrows nothing, unless it is a possessive.
            if not (self._disease(start) or loose_words(start) <= _GENERAL) or start[-2:] == "'s":
                yield from [disease for disease in map(self._disease, names) if disease][:1]

    def _look_up(self, name: str) -> str:
        loose = loose_words(name)
        # MeSH, and so many a database, calls it "myocardial reperfusion injury".
        if "reperfusion" in loose and (linked := self._linked.get(loose - {"ischemia"})):
            return linked
        if loose not in self._wordings or loose <= _GENERAL or _is_fragment(name):
            return ""
        if (own := words(name)) in self._linked:
            return self._linked[own]
        terms = [
            term
            for synonym, term in mondo().entries(loose)
            if ("and" in own) == (" and " in synonym) and is_true_synonym(name, term)
        ]
        term = mondo().lookup(name) or min(terms, key=lambda t: (len(t), t), default="")
        # MONDO's synonyms of one word are often ordinary words, or acronyms that spell one.
        is_plain = " " in name or own <= words(term) or _SOUNDS_MEDICAL.search(name)
        is_particular = _is_human_disease(term) and not loose_words(term) <= _GENERAL
        return self._own_name.get(term, term) if is_plain and is_particular else ""


def _paraphrase(match: re.Match[str]) -> str:
    return list(_PARAPHRASES.values())[(match.lastindex or 1) - 1]


def _spell_out(typed: str, is_shouted: bool) -> list[str]:
    word = typed.lower()
    is_symbol = sum(map(str.isupper, typed)) > 1 and not (is_shouted and word == "all")
    if is_symbol and word in _ABBREVIATIONS:
        return _TOKEN.findall(_ABBREVIATIONS[word].lower())
    # `loose_words` would spell out "all" and "read".
    return ["#" if word in CERTAIN else word]


def _is_fragment(name: str) -> bool:
    """Tell whether words make a name only by chance, as "cancer liver" or "renal cancer cell"."""
    own, loose = name.split(), loose_words(name)
    if own[-1] in ("cell", "cells", "inflammation", "virus") or loose == sites(loose):
        return True
    if loose_words(own[-1]) == {TUMOUR} and loose_words(" ".join(own[:-1])) == loose:
        return True
    is_inverted = loose_words(own[0]) == {TUMOUR} or bool(sites(loose_words(own[-1])))
    return is_inverted and TUMOUR in loose and "of" not in own


def _is_human_disease(term: str) -> bool:
    """Rule out MONDO's traits, susceptibilities and diseases of animals."""
    parents = mondo().parents.get(term, ())
    return term in ("human disease", "injury") or any(map(_is_human_disease, parents))
