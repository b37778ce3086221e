"""The kinds of evidence that the scores stand for, in a biologist's words."""

import re
from enum import StrEnum


class Factor(StrEnum):
    """What may raise or lower the score of an lncRNA for one disease."""

    STUDIED = "how much it is studied"
    SIMILAR_DISEASES = "its links to similar diseases"
    SIMILAR_LNCRNAS = "diseases shared with this one's lncRNAs"
    MIRNAS = "its miRNAs"
    SEQUENCE = "its sequence"
    SUPPLIED = "its other features"
    CHANGE = "its fold change in this disease"
    CHANGES = "its fold changes across diseases"
    NEIGHBOUR = "its coding neighbour's fold change"
    EXPRESSION = "its level of expression"
    COEXPRESSION = "expression like this disease's lncRNAs"
    LOCUS = "its locus"
    NAME = "its name and gene family"
    DISEASE = "the disease"


# The first that matches a score's name is its factor.
_PATTERNS = {
    Factor.DISEASE: "disease_.*",
    Factor.MIRNAS: "lncrna_mirnas|lncrna_neighbour_degree|mirna_lncrna_vote|mirna_paths",
    Factor.SEQUENCE: "sequence_.*",
    Factor.SUPPLIED: "lncrna_feature_degree|(feature|supplied)_lncrna_vote|feature_paths",
    Factor.NAME: "lncrna_name_brevity",
    Factor.LOCUS: "lncrna_measured|gene_prior",
    Factor.CHANGE: "pair_prior",
    Factor.STUDIED: "attention|lncrna_.*",
    Factor.SIMILAR_LNCRNAS: "(profile|recent|walk|ease)_.*",
    Factor.SIMILAR_DISEASES: ".*_disease_vote|(un)?(linked|explained|ancestor)_.*",
}


def factor_of(score: str) -> Factor:
    """Return the factor of a score, but for any terms that `genome_terms` takes out of it."""
    return next(factor for factor, pattern in _PATTERNS.items() if re.fullmatch(pattern, score))
