"""What kind of gene a gene is, and so whether a list may offer it."""

import re
from enum import StrEnum
from functools import cache

from sklnc.graph import LNCRNA_BIOTYPE

# The words of HGNC's locus types and of Ensembl's biotypes.
_LNCRNA = re.compile(rf"(?i)rna, long non-coding|non-coding rna|{LNCRNA_BIOTYPE}")
_CODING = re.compile(
    r"(?i)gene with protein product|protein.coding.*|(ig|tr)_\w_gene|.*(globulin|receptor) gene"
)
_SMALL_RNA = re.compile(r"(?i)rna, (micro|transfer|ribosomal|small.*)|(mi|sno?|sca|r|mt_[tr])rna")
_LNCRNA_SYMBOL = re.compile(r"\bLINC\d+")


class GeneKind(StrEnum):
    """Whether a gene is an lncRNA."""

    LNCRNA = "lncRNA"
    #: It counts as one if papers report it as one: a pseudogene, say, or an lncRNA such as TUG1
    #: that was found to encode a peptide.
    IF_REPORTED = "if reported"
    #: An lncRNA of an earlier annotation, which today's lacks. It too counts if it is reported.
    WITHDRAWN = "withdrawn"
    #: A coding gene or a small RNA. Papers that call an lncRNA so mean some other transcript.
    OTHER = "other"
    UNKNOWN = "unknown"


def decide_kind(locus_type: str, biotype: str, former_biotype: str, aliases: str) -> GeneKind:
    """Decide by HGNC's `locus_type` or, where that says nothing, by the annotation's `biotype`.

    A gene that either calls coding is coding. It was an lncRNA before if its `former_biotype` says
    so, or if that is not coding either and one of its `aliases` is an lncRNA's.
    """
    if _is_coding(locus_type) or _is_coding(biotype):
        earlier = former_biotype or biotype
        # Ensembl also filed coding genes whose reading frame it missed as "processed_transcript".
        was_lncrna = kind_by(earlier) is GeneKind.LNCRNA and earlier != "processed_transcript"
        was_named_so = not _is_coding(former_biotype) and _LNCRNA_SYMBOL.search(aliases)
        if was_lncrna or was_named_so or kind_by(locus_type) is GeneKind.LNCRNA:
            return GeneKind.IF_REPORTED
        return GeneKind.OTHER
    for word in (locus_type, biotype):
        if kind_by(word) is not GeneKind.UNKNOWN:
            return kind_by(word)
    former = kind_by(former_biotype)
    return GeneKind.WITHDRAWN if former is GeneKind.LNCRNA else former


@cache
def kind_by(word: str) -> GeneKind:
    """Read one locus type or biotype."""
    if word.casefold() in ("", "unknown"):
        return GeneKind.UNKNOWN
    if _LNCRNA.fullmatch(word):
        return GeneKind.LNCRNA
    if _is_coding(word) or _SMALL_RNA.fullmatch(word):
        return GeneKind.OTHER
    return GeneKind.IF_REPORTED


@cache
def _is_coding(word: str) -> bool:
    return bool(_CODING.fullmatch(word))
