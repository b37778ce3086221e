"""Which names mean the same gene or disease, and which fall under another."""

from sklnc._vocabulary.keys import clean, disease_key, fold, gene_key, is_mirna, mirna_key
from sklnc._vocabulary.lexicon import Lexicon
from sklnc._vocabulary.mondo import mondo
from sklnc.datasets._names._diseases import DiseaseResolver
from sklnc.datasets._names._genes import GeneResolver
from sklnc.datasets._names._loci import annotation_vocabulary, surest_names
from sklnc.datasets._names._resolve import Gene, Resolver, Vocabulary

__all__ = [
    "DiseaseResolver",
    "Gene",
    "GeneResolver",
    "Lexicon",
    "Resolver",
    "Vocabulary",
    "annotation_vocabulary",
    "clean",
    "disease_key",
    "fold",
    "gene_key",
    "is_mirna",
    "mirna_key",
    "mondo",
    "surest_names",
]
