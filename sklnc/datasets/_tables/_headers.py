"""What a header says about its column, and what a name says about itself."""

import re
from collections.abc import Iterable

from sklnc.datasets._names import clean, is_mirna

#: How each role is written in a message.
WORDS = {"lncrna": "lncRNA", "mirna": "miRNA", "pmid": "paper", "kind": "kind of RNA"}

# Where a word of a title starts and ends, also in camelCase.
_START = r"(?-i:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
_END = r"(?-i:(?![A-Za-z])|(?<=[a-z\d])(?=[A-Z]))"

_LNCRNA = r"(li?nc|(long)?(nc|noncoding))rna"
_NAMED = r"(names?|symbols?)?"
# A header with one of these describes a node, or names its partner.
_ABOUT = r"(?!.*(categ|type|class|target|express|regulat|count|number|function|sequence|length))"
# For each role, patterns from the surest to the least sure, without case, spaces or punctuation.
# All that match one pattern are rivals, so `Gene` never wins over `lncRNA of interest`.
_HEADERS = {
    "lncrna": (
        rf"{_LNCRNA}s?(gene)?{_NAMED}",
        rf"{_ABOUT}.*({_LNCRNA}|^lnc|noncoding).*|(official|approved|hgnc)?(genes?|rna)?{_NAMED}",
        r"(ensembl)?geneid",
    ),
    "disease": (
        r"diseases?(names?)?|cancertypes?",
        rf"cancers?(name)?|{_ABOUT}.*disease.*(?<!id)",
        r"diseaseid|doid|mondo(id)?",
    ),
    "mirna": (r"(mirna|mir|microrna)s?(names?)?", r"mirnaid", r"name"),
    "pmid": (r"pmids?|pubmed(ids?)?", r".*(pmid|pubmed)(?!.*(year|date|count|title)).*"),
    "year": (
        r"(pub|publication)?years?",
        r"(?=.*(year|date))(?=.*(^pub|publi|pubmed|report)).*|published",
    ),
    "species": (r"species|specise|organism", r"(?!.*target).*(species|organism|taxon|taxid).*"),
    "kind": (rf"(ncrna|rna|{_LNCRNA}|gene|locus)(category|type|class|kind)|(gene)?biotype",),
    "label": (r"label|y",),
    "title": (r"(paper|article|publication|pubmed|reference)?title",),
    "direction": (r"regulat(ed|ion)|direction|(dysfunction|expression)pattern",),
    "method": (r"(validat(ed|ion)|experiment(al)?|detection)?methods?",),
    "child": ("child",),
    "parent": ("parent",),
    "sequence": ("sequence|seq",),
    "synonym": ("synonyms?|alias",),
    "symbol": ("(approved)?symbol",),
    "aliases": ("aliassymbols?|synonyms|alias(es)?",),
    "previous": ("prev(ious)?symbols?",),
    "long_name": ("(approved)?name",),
    "previous_names": ("prev(ious)?names?",),
    "alias_names": ("aliasnames?",),
    "ensembl": ("ensemblgeneid",),
    "hgnc": ("hgncid",),
    "entrez": ("entrezid|ncbigeneid",),
    "refseq": ("refseq(accession|ids)",),
    "genbank": ("ena|accessionnumbers",),
    "ucsc": ("ucscid",),
    "lncipedia": ("lncipedia(id)?",),
    "locus": ("locustype", "locusgroup"),
    "status": ("status",),
    "gene_name": (
        r"(external|hgnc|official|approved)?(gene)?symbols?|(external)?genenames?",
        r".*genesymbols?|geneshortname|extgene|featurename",
        rf"genes?|{_LNCRNA}s?(names?)?",
        r"names?|description",
    ),
    "chromosome": ("chr(om(osome)?)?(scaffold)?(name)?|seq(names?|id)",),
    "start": ("(gene|chrom|tx)?start(bp|position)?",),
    "end": ("(gene|chrom|tx)?(end|stop)(bp|position)?",),
    "strand": ("strand",),
    "biotype": ("gene(bio)?type", "biotype", "(transcript|tx)(bio)?type", "type"),
    "named_in": ("namedin",),
    "source": ("source|study",),
    "fold": ("fold",),
    "cv": ("cv",),
    "score": ("score",),
    "model": ("model",),
}
# Words of which a header, and no name, is made.
_HEADER_WORDS = re.compile(
    rf"(({_LNCRNA}|mirna|rna|gene|disease|cancertype|phenotype|condition|trait|term|label|name|"
    r"symbol|identifier|id|list|candidate|link|count|total|official|approved|preferred|hgnc|"
    r"ensembl|entrez|ncbi|transcript|probe|feature|row|external|mesh|mondo|of|my|interest)s?)+|x|v1|column\d+|unnamed0"
)
_DISEASE = re.compile(
    r"(doid|mondo|mesh|msh|omim|efo|hp|umls|ncit|orpha\w*)[:_]\w+|[cd]\d{6,9}|.*[^\W\d] [^\W\d].*|"
    r".*(oma|emia|itis|osis|asis|pathy|cancer|enia|epsy|thma|stroke|diabetes|tension)",
    re.IGNORECASE,
)
_GENE = re.compile(r"([A-Z]{2,}|lnc)\S*\d\S*|[A-Z]{4,}|H19")


def header_key(cell: str) -> str:
    """Return what all spellings of a header share."""
    return re.sub(r"[\W_]", "", clean(cell).casefold())


def whole_words(pattern: str) -> re.Pattern[str]:
    """Compile a pattern for whole words of a title. A space stands for any punctuation, or none."""
    words = pattern.replace(" ", r"[\W_]*")
    return re.compile(f"{_START}(?:{words}){_END}", re.IGNORECASE)


def names_role(cell: str, role: str) -> bool:
    """Tell whether a cell is one of the surest headers of a role."""
    return bool(re.fullmatch(_HEADERS[role][0], header_key(cell)))


def is_title(cell: str) -> bool:
    """Tell whether a cell is made only of words such as "gene", "name" and "id"."""
    return len(key := header_key(cell)) < 60 and bool(_HEADER_WORDS.fullmatch(key))


def locate(
    titles: dict[int, str], roles: list[str], chosen: dict[str, str]
) -> dict[str, list[int]]:
    """Find the columns that could hold each role. A `chosen` header wins where it is present."""
    keys = {column: key for column, title in titles.items() if (key := header_key(title[:100]))}
    # starBase's `name` is its miRNA, which must be taken before it can rival `geneName`.
    tiers = sorted(
        ((tier, role) for role in roles for tier in range(len(_HEADERS[role]))),
        key=lambda entry: (entry[0] > 0, entry[1] != "mirna", entry[0]),
    )
    patterns = [(role, re.escape(header_key(chosen[role]))) for role in roles if role in chosen]
    places: dict[str, list[int]] = {}
    for role, pattern in [*patterns, *((role, _HEADERS[role][tier]) for tier, role in tiers)]:
        if role not in places and (found := [c for c in keys if re.fullmatch(pattern, keys[c])]):
            places[role] = found
            keys = {column: key for column, key in keys.items() if column not in found}
    return places


def share_like(names: Iterable[str], role: str) -> float:
    """Return the share of `names` that are spelt like lncRNAs, diseases or miRNAs."""
    roles = [_spelt_like(name[:200]) for name in names]
    return roles.count(role) / max(len(roles), 1)


def _spelt_like(name: str) -> str | None:
    if is_mirna(name):
        return "mirna"
    return "disease" if _DISEASE.fullmatch(name) else "lncrna" if _GENE.fullmatch(name) else None
