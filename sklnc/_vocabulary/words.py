"""Disease names as words: strictly, to merge two names, and loosely, to see one inside another."""

import re
import unicodedata
from functools import cache

from sklnc._vocabulary.abbreviations import CERTAIN

Words = frozenset[str]

#: The loose word for cancer, carcinoma, neoplasm and tumour.
TUMOUR = "tumour"

# Each site, with the words that mean it.
_SITES = """
    adrenal; anus anal; bile biliary; bladder; bone; brain; breast mammary; cervix cervical
    choroid choroidal; colon colonic; colorectum colorectal; duodenum duodenal; eye ocular
    endometrium endometrial; esophagus esophageal; gallbladder; hypopharynx hypopharyngeal
    intestine intestinal; kidney renal; larynx laryngeal; lip; liver hepatic; lung pulmonary
    mouth oral; nasopharynx nasopharyngeal; oropharynx oropharyngeal; ovary ovarian; penis penile
    pancreas pancreatic; pharynx pharyngeal; pituitary; pleura pleural; prostate prostatic
    rectum rectal; retina retinal; salivary; skin cutaneous; stomach gastric; testis testicular
    thymus thymic; thyroid; tongue; uterus uterine; uvea uveal; vagina vaginal; vulva vulvar
"""
_SITE_OF = {word: s.split()[0] for s in re.split(r";|\n", _SITES) for word in s.split()}
_SAME = _SITE_OF | {"tumor": "neoplasm", "tumour": "neoplasm", "disorder": "disease"}
_SAME |= {"pediatric": "childhood", "i": "1", "ii": "2", "iii": "3", "iv": "4"}
_SAME |= dict.fromkeys(["of", "the", "type", "gland", "cavity", "unspecific", "nos"], "")
_PHRASES = {
    **dict.fromkeys(["'s", "(disease)", "(disorder)"], ""),
    **dict.fromkeys(["squamous cell", "squamous-cell"], "squamous"),
    **dict.fromkeys(["non-", "non "], "non"),
    **dict.fromkeys(["uterine cervix", "uterine cervical", "cervix uteri"], "cervix"),
    "urinary bladder": "bladder",
    "gall bladder": "gallbladder",
}
# A last sign tells HER2+ from HER2-.
_WORD = re.compile(r"[^\W_]+(?:\+|-(?!\w))?")

_TUMOURS = {"cancer", "carcinoma", "neoplasm", "malignancy", "carcinogenesis", "tumorigenesis"}
_KIND_OF_TUMOUR = re.compile(r"\w*(carcin|sarc|blast|aden|melan|lymph|gli|my|cyt|mesotheli)oma")
# Where a tumour lies unless its name says otherwise. MONDO files these by their cells alone.
_USUAL_SITE = {
    word: site.split()
    for site, words in {
        "brain": "glioma glioblastoma astrocytoma oligodendroglioma medulloblastoma meningioma",
        "bone": "osteosarcoma chondrosarcoma ewing",
        "skin": "melanoma",
        "liver": "hepatocellular hepatoma hepatocarcinoma hepatocarcinogenesis intrahepatic",
        "bile duct": "cholangiocarcinoma",
        "bladder": "urothelial",
        "kidney": "wilm nephroblastoma",
        "larynx": "laryngocarcinoma",
    }.items()
    for word in words.split()
}
_REGION = {
    **dict.fromkeys(["colon", "rectum"], ("colorectum",)),
    **dict.fromkeys(["larynx", "hypopharynx", "nasopharynx", "oropharynx"], ("head", "neck")),
    **dict.fromkeys(["lip", "tongue"], ("mouth",)),
}
# A synonym that adds or drops one of these is a relative of its term, not the term.
_QUALIFIERS = {"benign", "susceptibility", "familial", "hereditary", "childhood", "adult"}
# So is one that differs by no more than a number, or one of these.
_STAGES = {"primary", "secondary", "acute", "chronic", "congenital", "early", "late", "metastatic"}


def words(name: str) -> Words:
    """Return the words, in one spelling. Two names with the same words are one disease.

    >>> words("Tumours of the Urinary Bladder") == words("bladder neoplasm")
    True
    """
    if not name.isascii():
        name = "".join(
            c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)
        )
    name = name.casefold().partition("(excluding")[0]
    for phrase, word in _PHRASES.items():
        name = name.replace(phrase, word)
    return frozenset(filter(None, map(_spelling, _WORD.findall(name))))


def loose_words(name: str) -> Words:
    """Return the words with abbreviations spelt out, and with one word for any tumour.

    >>> loose_words("gastric carcinoma") == loose_words("Stomach Neoplasms")
    True
    """
    loose = frozenset().union(*map(_meaning, words(name)))
    return loose - {"and", "malignant"} if TUMOUR in loose else loose


def with_implied(loose: Words) -> Words:
    """Add what goes without saying: that it is a disease, and where the tumour lies."""
    if not sites(loose) and (usual := [_USUAL_SITE[word] for word in loose & _USUAL_SITE.keys()]):
        loose = loose.union(*usual, [TUMOUR])
    regions = (_REGION.get(word, ()) for word in loose if TUMOUR in loose)
    return loose.union(*regions, ["disease"])


def sites(loose: Words) -> set[str]:
    """Return the organs among some words."""
    return _SITE_OF.keys() & loose


def is_tumour_of_site(loose: Words) -> bool:
    """Tell whether these words say no more than "cancer of one organ"."""
    return len(loose) == 2 and TUMOUR in loose and bool(sites(loose))


def is_vague(loose: Words) -> bool:
    """Tell whether words within a name, such as "diffuse carcinoma", say little about it."""
    if TUMOUR in loose and "squamous" not in loose:
        return not sites(with_implied(loose)) and not any(map(_KIND_OF_TUMOUR.fullmatch, loose))
    return loose <= {"disease", "syndrome", "human"}


def is_abbreviation(name: str) -> bool:
    """Tell whether a name in an ontology is a symbol."""
    return " " not in name and len(name) < 12 and sum(map(str.isupper, name)) > 1


def is_true_synonym(synonym: str, label: str) -> bool:
    """Tell whether a synonym is neither broader nor narrower than its term, as some are.

    >>> is_true_synonym("colon tumor", "benign colon neoplasm"), is_true_synonym("rot 2", "rot")
    (False, False)
    """
    one, other = words(synonym), words(label)
    if (one < other or other < one) and any(w[0].isdigit() or w in _STAGES for w in one ^ other):
        return False
    return not (one ^ other) & _QUALIFIERS


@cache
def _spelling(word: str) -> str:
    word = word.replace("ae", "e").replace("oe", "e")
    if len(word) > 4 and word.endswith("s") and word[-2] not in "isu" and word not in _SAME:
        word = word[:-3] + "y" if word.endswith("ies") else word[:-1]
    return _SAME.get(word, word)


@cache
def _meaning(word: str) -> Words:
    if word in _TUMOURS:
        return frozenset([TUMOUR])
    if word in CERTAIN:
        return loose_words(CERTAIN[word])
    return frozenset([word, TUMOUR] if _KIND_OF_TUMOUR.fullmatch(word) else [word])
