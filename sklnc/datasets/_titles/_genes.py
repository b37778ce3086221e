"""Finding lncRNAs in a title, by their symbols and by their names in words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from sklnc._vocabulary.abbreviations import USUAL
from sklnc.datasets._names import GeneKind, GeneTable, gene_key

_GREEK = str.maketrans({"\u03b1": "a", "\u03b2": "b", "\u03b3": "g", "\u03b4": "d", "\u03ba": "k"})
_MARKS = re.compile(r"(?<!\d)[\W_]+|[\W_]+(?!\d)")
_PADDING = re.compile(r"(?<=^linc)0+")
# Words with their hyphens, and a number or an "AS1" that a space has cut off.
_COMPOUND = re.compile(r"\w+(?:(?:-|[.:](?=\d)| (?=(?:\d+|AS\d)\b(?!-\d)))\w+)*")
_PREFIX = re.compile(r"(?i)li?nc(?:-?rna)?[-_]?")
_ISOFORM = re.compile(r"(?:_v?\d|-[02]\d\d|(?<=\d)v\d)$")
# What makes the name before it a part of another name.
_SUFFIX = re.compile(r"(?i)-(?:\d[^-]*|[a-z]|(?:as|ot|it|dt|os)\d*)(?:-|$)")
_SMALL_RNA = re.compile(r"(?:hsa)?(?:mir|microrna|mirna|let)\d+[a-z]?(?:-?\d+[a-z]?)*|.*cluster")
_LNCRNA = r"(?:li?nc(?:-?rna)?|nc-?rna|coding(?: rna)?|antisense(?: rna)?|long rna|pseudogene)"
_CUE_BEFORE = re.compile(rf"(?i){_LNCRNA}(?:s(?: [\w.-]+(?:,| and|, and))*| gene)?\W{{0,3}}$")
_CUE_AFTER = re.compile(
    rf"(?i)\)?(?:(?:,| is|:) an? (?:\S+ ){{0,3}}| )(?:long )?(?:non.?)?{_LNCRNA}\b"
)
_CIRCULAR = re.compile(r"(?i)\bcirc(?:ular)?(?:[- ]?rna)?[-_ (]+$")
_WORD = re.compile(r"[a-z]+|\d+", re.IGNORECASE)
_SAME_WORD = {"carcinoma": "cancer", "tumour": "tumor", "related": "associated"}
_SAME_WORD |= dict.fromkeys(["in", "of", "the", "for", "protein", "gene"], "")
_NAMES_A_GENE = re.compile(r"\d$|transcript\b|antisense|host gene")
_ORDINARY = {"fast"}


class _Symbol(NamedTuple):
    gene: str
    start: int
    end: int
    needs_cue: bool


class GeneFinder:
    """Takes a name only whole, and one that may mean something else only beside "lncRNA"."""

    def __init__(self, table: GeneTable, linked: Iterable[str]) -> None:
        self._table, catalogue = table, table.catalogue
        linked = sorted(set(linked))
        self._linked = set(map(table.preferred, linked))
        self._spellings: dict[str, list[str]] = defaultdict(list)
        others = {name for name, gene in table.genes.items() if gene.kind is GeneKind.OTHER}
        indexes = [catalogue.names, catalogue.previous, catalogue.aliases, *catalogue.old_symbols]
        names = {key for index in indexes for key in index if not others.issuperset(index[key])}
        for name in [*sorted(names), *linked]:
            self._spellings[_squash(name)].append(name)
        self._of_other_genes = {
            _squash(key) for index in indexes[:3] for key in index if others & {*index[key]}
        }
        self._long_names: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for gene, cell in catalogue.long_names.items():
            for name in re.sub(r" \([^|]*\)", "", cell).split("|"):
                self._long_names[tuple(filter(None, _words(name)))].add(gene)
        self._openings = {name[:n] for name in self._long_names for n in range(2, len(name) + 1)}
        self._symbols_in = cache(self._find_symbols)

    def find(self, title: str) -> tuple[list[str], str]:
        """Return the lncRNAs, and the title without their names, which may hold a disease's."""
        genes = []
        for gene, start, end in list(self._find_long_names(title)):
            genes.append(gene)
            title = _blank(title, start, end)
        is_shouted = title.isupper()
        for compound in _COMPOUND.finditer(title):
            for symbol in self._symbols_in(compound[0], is_shouted):
                start, end = compound.start() + symbol.start, compound.start() + symbol.end
                if _CIRCULAR.search(title, max(start - 16, 0), start):
                    continue
                if not symbol.needs_cue or _has_cue(title, start, end):
                    genes.append(symbol.gene)
                    title = _blank(title, start, end)
        return list(dict.fromkeys(filter(None, genes))), title

    def _find_long_names(self, title: str) -> Iterator[tuple[str, int, int]]:
        words = _words(title)
        kept = tuple(filter(None, words))
        for first, opening in enumerate(zip(kept, kept[1:], strict=False)):
            if opening not in self._openings:
                continue
            for last in range(len(kept), first + 2, -1):
                if genes := self._long_names.get(kept[first:last]):
                    places = [m for m, w in zip(_WORD.finditer(title), words, strict=True) if w]
                    start, end = places[first].start(), places[last - 1].end()
                    is_sure = _NAMES_A_GENE.search(title[start:end].lower())
                    if is_sure or title.startswith(" (", end) or _has_cue(title, start, end):
                        yield self._choose(genes), start, end
                    break

    def _find_symbols(self, compound: str, is_shouted: bool) -> list[_Symbol]:
        """Take the longest names among the parts of a word such as ``lncRNA-ZIB-1-miR-7``."""
        parts = [part.span() for part in re.finditer(r"[^- ]+", compound)]
        symbols: list[_Symbol] = []
        for first, (start, _) in enumerate(parts):
            if symbols and start < symbols[-1].end:
                continue
            for _, end in reversed(parts[first:]):
                if meaning := self._read(compound[start:end], is_shouted):
                    if not _SUFFIX.match(compound, end):
                        symbols.append(_Symbol(meaning[0], start, end, meaning[1]))
                    break
        return symbols

    def _read(self, typed: str, is_shouted: bool) -> tuple[str, bool] | None:
        """Return the gene that a word may mean, and whether that needs a cue."""
        prefix = _PREFIX.match(typed)
        bare = typed[prefix.end() :] if prefix else typed
        stem = _ISOFORM.sub("", bare)
        spellings = [typed, bare, stem, f"{stem}1"] if stem[-3:] == "-AS" else [typed, bare, stem]
        name = next((name for name in spellings if self._gene(name)), "")
        if not name:
            name = next((p + bare for p in ("linc", "lnc") if self._gene(p + bare)), "")
            if not name or bare.isdigit():
                return None
        gene, key = self._gene(name), _squash(name)
        kind, is_symbol = self._table.kind(gene), key == _squash(gene) and gene in self._table.genes
        n_capitals = 0 if is_shouted else sum(map(str.isupper, bare))
        is_word = bare.isalpha() and n_capitals < 2 and (key in _ORDINARY or bare.islower())
        if is_word or len(key) < 3 or _SMALL_RNA.fullmatch(key):
            return None
        if kind is GeneKind.OTHER and gene not in self._linked:
            return None
        if prefix:
            return gene, False
        if name not in spellings or kind is GeneKind.OTHER or key in USUAL or key in _ORDINARY:
            return gene, True
        if is_symbol:
            return gene, kind is GeneKind.IF_REPORTED and gene not in self._linked
        is_distinct = len(key) > 3 if not key.isalpha() else len(key) > 4 and n_capitals > 1
        return gene, key in self._of_other_genes or not is_distinct

    def _gene(self, typed: str) -> str:
        """Return the one gene of a name. Its exact spelling comes before those that are like it."""
        key = gene_key(typed)
        alike = self._spellings.get(_squash(key), [])
        if not (names := [name for name in alike if gene_key(name) == key] or alike):
            return self._choose(self._table.by_id(key))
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
    return _PADDING.sub("", key if key.isalnum() else _MARKS.sub("", key))


def _words(text: str) -> list[str]:
    return list(map(_plain_word, _WORD.findall(text)))


@cache
def _plain_word(word: str) -> str:
    return _SAME_WORD.get(word.lower(), word.lower())


def _has_cue(title: str, start: int, end: int) -> bool:
    return bool(_CUE_BEFORE.search(title, 0, start) or _CUE_AFTER.match(title, end))


def _blank(title: str, start: int, end: int) -> str:
    return title[:start] + "#" * (end - start) + title[end:]
