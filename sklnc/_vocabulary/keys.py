"""What all the spellings of one name share, in every table and every query."""

import re
import unicodedata

# NFKC leaves most hyphens, curly apostrophes and invisible characters alone.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys(map(chr, range(32)), " ")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", "")
)
# MeSH heads its classes in the plural and the Disease Ontology in the singular.
_PLURALS = re.compile(r"\b(neoplasm|disease|disorder|syndrome|infection|tumor|cancer)s\b")
_MIRNA = re.compile(
    r"(?:hsa[- ]?|(?P<species>[a-z]{3,4}-))?(?:mir(?=let))?(?P<family>microrna|mirna|mir|let|lin)"
    r"[- ]?(?P<number>\d+[a-z]*)(?:(?:-|(?<=[a-z]))\d+)?(?:-[35]p)?\*?"
)
_VERSIONED = re.compile(r"(ens[a-z]*[gt]\d{11}|[nx][rm]_\d+)\.\d+(_\d+|_par_y)?")
# Not "lnc-": LNCipedia's lnc-MYC-1 is a neighbour of MYC. A last "?" is a lost no-break space.
_GENE = re.compile(r"(?:li?nc-?rna[-_ ]+(?=\w))?(.+?)\??")


def clean(name: str) -> str:
    """Undo what word processors and spreadsheets do to text. Letters and case are kept."""
    if not (name.isascii() and name.isprintable()):
        name = unicodedata.normalize("NFKC", name).translate(_LOOKALIKES)
    return " ".join(name.split())


def fold(name: str) -> str:
    """Clean a name, and drop its case."""
    return clean(name).casefold()


def gene_key(name: str) -> str:
    """Return what all spellings of a gene share.

    >>> [gene_key(name) for name in ("lncRNA-ZIB1", "ENSG00000999901.4", "lnc-ZIB-1")]
    ['zib1', 'ensg00000999901', 'lnc-zib-1']
    """
    key = fold(name)
    match = _VERSIONED.fullmatch(key) or _GENE.fullmatch(key)
    return match[1] if match else key


def disease_key(name: str) -> str:
    """Return what all spellings of a disease name share.

    >>> disease_key("Carcinoma, Non-Small-Cell Lung")
    'non small cell lung carcinoma'
    """
    uninverted = " ".join(reversed(fold(name).split(", ")))
    # Only a hyphen that joins words is a space: "HER2-" and "HER2" are different diseases.
    return _PLURALS.sub(r"\1", re.sub(r"(?<=\w)-(?=\w)", " ", uninverted))


def mirna_key(name: str) -> str:
    """Drop the human prefix, the copy number and the arm.

    >>> [mirna_key(name) for name in ("hsa-miR-16-5p", "hsa-mir-16-1", "MIR125B1")]
    ['mir16', 'mir16', 'mir125b']
    """
    key = fold(name)
    if not (match := _MIRNA.fullmatch(key)):
        return key
    family = "mir" if match["family"].startswith("mi") else match["family"]
    return f"{match['species'] or ''}{family}{match['number']}"


def is_mirna(name: str) -> bool:
    """Tell whether a name is spelt as a miRNA's."""
    return bool(_MIRNA.fullmatch(fold(name)))
