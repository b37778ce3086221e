"""The kinds of evidence that the scores stand for, in a biologist's words."""

import re
from enum import StrEnum

from sklnc.genome import CHANGE_FACTOR, LOCUS_FACTOR, NAME_FACTOR


class Factor(StrEnum):
    """What may raise or lower the score of an lncRNA for one disease.

    The tables of `sklnc.genome` name their own factors.
    """

    STUDIED = "how much it is studied"
    SIMILAR_DISEASES = "its links to similar diseases"
    SIMILAR_LNCRNAS = "diseases shared with this one's lncRNAs"
    MIRNAS = "its miRNAs"
    SEQUENCE = "its sequence"
    SUPPLIED = "its other features"
    DISEASE = "the disease"


# The first that matches a score's name is its factor.
_PATTERNS: dict[str, str] = {
    Factor.DISEASE: "disease_.*",
    Factor.MIRNAS: "lncrna_mirnas|lncrna_neighbour_degree|mirna_lncrna_vote|mirna_paths",
    Factor.SEQUENCE: "sequence_.*",
    Factor.SUPPLIED: "lncrna_feature_degree|(feature|supplied)_lncrna_vote|feature_paths",
    NAME_FACTOR: "lncrna_name_brevity",
    LOCUS_FACTOR: "lncrna_measured|gene_prior",
    CHANGE_FACTOR: "pair_prior",
    Factor.STUDIED: "attention|lncrna_.*",
    Factor.SIMILAR_LNCRNAS: "(profile|recent|walk|ease)_.*",
    Factor.SIMILAR_DISEASES: ".*_disease_vote|(un)?(linked|explained|ancestor)_.*",
}


def factor_of(score: str) -> str:
    """Return the factor of a score, but for any terms that `genome_terms` takes out of it."""
    return next(factor for factor, pattern in _PATTERNS.items() if re.fullmatch(pattern, score))
