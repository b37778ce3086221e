"""Which names mean the same gene or disease, and which fall under another."""

from sklnc._vocabulary.keys import clean, disease_key, fold, gene_key, is_mirna, mirna_key
from sklnc._vocabulary.lexicon import Lexicon
from sklnc._vocabulary.mondo import mondo
from sklnc.datasets._names._catalogue import HGNC_COLUMNS, GeneSources
from sklnc.datasets._names._diseases import DiseaseResolver
from sklnc.datasets._names._gene_rows import identify_rows
from sklnc.datasets._names._genes import GeneTable
from sklnc.datasets._names._kinds import GeneKind, kind_by
from sklnc.datasets._names._resolve import Resolver, Vocabulary

__all__ = [
    "HGNC_COLUMNS",
    "DiseaseResolver",
    "GeneKind",
    "GeneSources",
    "GeneTable",
    "Lexicon",
    "Resolver",
    "Vocabulary",
    "clean",
    "disease_key",
    "fold",
    "gene_key",
    "identify_rows",
    "is_mirna",
    "kind_by",
    "mirna_key",
    "mondo",
]
