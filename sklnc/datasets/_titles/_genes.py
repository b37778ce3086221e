"""Finding lncRNAs in a title, by their symbols and by their names in words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from sklnc._vocabulary.abbreviations import USUAL
from sklnc.datasets._names import GeneKind, GeneTable, gene_key

_GREEK = str.maketrans("\u03b1\u03b2\u03b3\u03b4\u03ba", "abgdk")
_VARIED = re.compile(r"(?<!\d)[\W_]+|[\W_]+(?!\d)")
_PADDING = re.compile(r"(?<=^linc)0+(?=\d{3})")
# A word with its hyphens, and with any number or "AS1" that a space has cut off.
_COMPOUND = re.compile(r"\w+(?:(?:-|[.:](?=\d)| (?=(?:\d+|AS\d)\b(?![-.,]\w)))\w+)*")
_PREFIX = re.compile(r"(?i)li?nc(?:-?rnas?)?[-_ ]?")
# A number is a LINC's only if it has three digits, or is padded as theirs are.
_OTHER_NUMBER = re.compile(r"\d\d?|[1-9]\d{3,}")
_ISOFORM = re.compile(r"(?:_v?\d|:\d+|-[02]\d\d|(?<=\d)v\d)$")
_ANTISENSE = re.compile(r"(?i)(\w+)\)?[- ]antisense(?: rna| transcript)?(?: (\d))?\b(?! oligo)")
# What makes the name before it a part of another name.
_SUFFIX = re.compile(r"(?i)-(?:\d[^-]*|(?-i:[A-Z])|(?:as|ot|it|dt|os)\d*|antisense)(?:[- ]|$)")
# HGNC gives hosts the names of their miRNAs and circRNAs as aliases, and some genes bare numbers.
_NO_LNCRNA = re.compile(
    r"(?:hsa)?(?:mir|microrna|mirna|let)(?:-?\d[a-z]?)+|.*cluster|circ.*|cirs7|cdr1as|[\d.-]+"
)
_CIRCULAR = re.compile(r"(?i)\bcirc(?:ular)?(?:[- ]?rna)?[-_ (]+$")

_CUE = r"(?:lnc|linc|nc-?rna|coding(?: rna)?|antisense(?: rna)?|long rna|pseudogene)"
_CUE_BEFORE = re.compile(rf"(?i){_CUE}(?:s(?: [\w.-]+(?:,| and|, and))*| gene)?[-, ()'\"]{{1,3}}$")
_CUE_AFTER = re.compile(
    rf"(?i)\)?(?:(?:,| is|:) an? (?:\S+ ){{0,3}}| )(?:long |non.?|li?)*{_CUE}\b"
    r"(?!-| (?:signature|network|profil|panel|pair))"
)
# Names of lncRNAs that are also words, cell lines or abbreviations.
_ORDINARY = re.compile(
    r"(?i)air|alien|apple|arc|ban|base|cardinal|cascades|cast|cell|chrome|clan|comet|dams|dear"
    r"|digit|ego|essence|fast|heal|hiker|hit|hox|huh-?7|jade|laser|led|lent|let|limit|lust|mantis"
    r"|mice|mire|neat|nest|nobody|oval|pacer|paint|pan|panda|parrot|particle|pearl|permit|pint"
    r"|plane|plum|ram|sang|spar|spat|steel|storm|tag|top|tribal|trident|tuna"
)

_WORD = re.compile(r"[A-Za-z]+(?:-[Rr]egulated)?|[0-9]+")
_SAME_WORD = {"carcinoma": "cancer", "tumour": "tumor", "related": "associated", "lncrna": "rna"}
_FILLERS = ["in", "of", "the", "long", "non", "protein", "coding", "noncoding"]
_SAME_WORD |= dict.fromkeys(_FILLERS, "")
# Without one of these, a long name such as "highly upregulated in liver cancer" may be a statement.
_NAMES_A_GENE = re.compile(r"(?i)\d$|transcript$|antisense|host gene")


class _Mention(NamedTuple):
    gene: str
    start: int
    end: int
    needs_cue: bool


class GeneFinder:
    """Takes a name only whole, and one that may mean something else only beside "lncRNA"."""

    def __init__(self, table: GeneTable, linked: Iterable[str]) -> None:
        self._table, catalogue, linked = table, table.catalogue, sorted(set(linked))
        self._linked = set(map(table.preferred, linked))
        others = {name for name, gene in table.genes.items() if gene.kind is GeneKind.OTHER}
        indexes = [catalogue.names, catalogue.previous, catalogue.aliases]
        self._of_other_genes = {
            _squash(key) for index in indexes for key in index if not others.isdisjoint(index[key])
        }
        indexes += catalogue.old_symbols
        keys = {key for index in indexes for key in index if not others.issuperset(index[key])}
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for name in [*keys, *linked]:
            self._spellings[_squash(name)].append(name)
        self._long_names: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for gene, cell in catalogue.long_names.items():
            for name in re.sub(r" \([^|]*\)", "", cell).split("|"):
                key = tuple(filter(None, _words(name)))
                for wording in (key, key[:-1]) if key[-1:] == ("rna",) else (key,):
                    self._long_names[wording].add(gene)
        self._openings = {name[:2] for name in self._long_names}
        self._symbols_in, self._meaning = cache(self._find_symbols), cache(self._read)

    def find(self, title: str) -> tuple[list[str], str]:
        """Return the lncRNAs, and the title without their names, which may hold a disease's."""
        genes, rest, taken = [], title, set[int]()
        for gene, start, end, needs_cue in self._mentions(title):
            is_free = taken.isdisjoint(range(start, end)) and not _CIRCULAR.search(title, 0, start)
            if is_free and (not needs_cue or _has_cue(title, start, end)):
                genes.append(gene)
                taken.update(range(start, end))
                rest = rest[:start] + "#" * (end - start) + rest[end:]
        return list(dict.fromkeys(filter(None, genes))), rest

    def _mentions(self, title: str) -> Iterator[_Mention]:
        """Yield what may be names, with any that holds another before it."""
        yield from self._find_long_names(title)
        for match in _ANTISENSE.finditer(title) if "antisense" in title.lower() else ():
            stem = f"{match[1]}-AS{match[2] or ''}"
            if gene := self._gene(stem) or self._gene(f"{stem}1"):
                yield _Mention(gene, *match.span(), needs_cue=False)
        is_shouted = title.isupper()
        for compound in _COMPOUND.finditer(title):
            for gene, start, end, needs_cue in self._symbols_in(compound[0], is_shouted):
                yield _Mention(gene, compound.start() + start, compound.start() + end, needs_cue)

    def _find_long_names(self, title: str) -> Iterator[_Mention]:
        words = _words(title)
        kept = tuple(filter(None, words))
        for first in [n for n, pair in enumerate(pairwise(kept)) if pair in self._openings]:
            for last in range(len(kept), first + 2, -1):
                if genes := self._long_names.get(kept[first:last]):
                    places = [m for m, w in zip(_WORD.finditer(title), words, strict=True) if w]
                    start, end = places[first].start(), places[last - 1].end()
                    is_sure = _NAMES_A_GENE.search(title, start, end) or title.startswith(" (", end)
                    if not title[end : end + 1].isalnum():
                        yield _Mention(self._choose(genes), start, end, not is_sure)

    def _find_symbols(self, compound: str, is_shouted: bool) -> list[_Mention]:
        """Take the longest names among the parts of a word such as ``lncRNA-ZIB-1-miR-7``."""
        parts = [part.span() for part in re.finditer(r"[^- ]+", compound)]
        mentions, reached = [], 0
        for first, (start, _) in enumerate(parts):
            for _, end in reversed(parts[first:]) if start >= reached else ():
                gene, needs_cue = self._meaning(compound[start:end], is_shouted)
                if gene:
                    is_whole = end == len(compound) or self._table.kind(gene) is not GeneKind.OTHER
                    if is_whole and not _SUFFIX.match(compound, end):
                        mentions.append(_Mention(gene, start, end, needs_cue))
                    reached = end
                    break
        return mentions

    def _read(self, typed: str, is_shouted: bool) -> tuple[str, bool]:
        """Return the gene that a word may mean, if any, and whether that needs a cue."""
        prefix, whole = _PREFIX.match(typed), _ISOFORM.sub("", typed)
        bare = whole[prefix.end() :] if prefix else whole
        plain = [whole, typed, bare, f"{bare}1" if bare.endswith("-AS") else bare]
        # "lncRNA ZIB" may be linc-ZIB, even if ZIB is a coding gene.
        prefixed = [] if _OTHER_NUMBER.fullmatch(bare) else [f"linc{bare}", f"lnc{bare}"]
        names = dict.fromkeys(plain + prefixed if bare else ())
        found = [(gene, name) for name in names if (gene := self._gene(name))]
        found.sort(key=lambda entry: self._table.kind(entry[0]) is GeneKind.OTHER)
        if not found:
            return "", False
        gene, name = found[0]
        key, kind = _squash(name), self._table.kind(gene)
        is_ordinary = bool(_ORDINARY.fullmatch(bare))
        has_capitals = sum(map(str.isupper, bare)) > 1 and not (is_shouted and is_ordinary)
        is_word = not has_capitals and (is_ordinary or (bare.isalpha() and bare.islower()))
        is_other = kind is GeneKind.OTHER
        if len(key) < 3 or _NO_LNCRNA.fullmatch(key) or (is_other and gene not in self._linked):
            return "", False
        # In lnc-pint, the prefix is a part of the name.
        if is_word and not (prefix and name == typed and "rna" not in prefix[0].lower()):
            return "", False
        if prefix or name in prefixed or is_other or is_ordinary or key in USUAL:
            return gene, not prefix
        if key == _squash(gene) and gene in self._table.genes:
            return gene, kind is GeneKind.IF_REPORTED and gene not in self._linked
        is_distinct = len(key) > 4 and has_capitals if key.isalpha() else len(key) > 3
        return gene, key in self._of_other_genes or not is_distinct

    def _gene(self, typed: str) -> str:
        """Return the one gene of a name. Its exact spelling comes before those that are like it."""
        if not (alike := self._spellings.get(_squash(typed))):
            return self._choose(self._table.by_id(gene_key(typed))) if typed[-1].isdigit() else ""
        names = [name for name in alike if gene_key(name) == gene_key(typed)] or alike
        known = {gene for name in names for gene in self._table.meanings(name)}
        return self._choose(known) or next((name for name in names if name in self._linked), "")

    def _choose(self, genes: Iterable[str]) -> str:
        """Of several genes that share a name, papers mean the one that has been studied."""
        genes = set(genes)
        genes = genes & self._linked or genes
        return genes.pop() if len(genes) == 1 else ""


def _squash(name: str) -> str:
    """Drop the marks that authors vary, but for those between two numbers."""
    key = name.lower() if name.isalnum() and name.isascii() else gene_key(name).translate(_GREEK)
    return _PADDING.sub("", key if key.isalnum() else _VARIED.sub("", key))


def _words(text: str) -> list[str]:
    return list(map(_plain_word, _WORD.findall(text)))


@cache
def _plain_word(word: str) -> str:
    return _SAME_WORD.get(word.lower(), word.lower().lstrip("0").replace("-", ""))


def _has_cue(title: str, start: int, end: int) -> bool:
    return bool(_CUE_BEFORE.search(title, 0, start) or _CUE_AFTER.match(title, end))
