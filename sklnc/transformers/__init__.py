"""Transformers from pairs of names to flat float32 features.

Those that read the links cross-fit in `fit_transform`; see `sklnc.transformers.base`. The two
autoencoders take the features of another transformer.
"""

from sklnc.transformers._attributes import NodeAttributeEmbedder
from sklnc.transformers._autoencoders import ConvAutoencoder, VariationalAutoencoder
from sklnc.transformers._functional import FunctionalSimilarity
from sklnc.transformers._fused import FusedSimilarity
from sklnc.transformers._gaussian import GaussianProfileSimilarity
from sklnc.transformers._genome import ExpressionFeatures, FoldChangeFeatures, LocusFeatures
from sklnc.transformers._graph_scores import GraphScores
from sklnc.transformers._name import NameSimilarity
from sklnc.transformers._semantic import SemanticSimilarity
from sklnc.transformers._sequence import SequenceSimilarity
from sklnc.transformers._supplied import SuppliedSimilarity
from sklnc.transformers._svd import SVDFeatures
from sklnc.transformers._tables import DiseaseFeatures, LncRNAFeatures, PairFeatures
from sklnc.transformers._topology import RandomWalkTopology
from sklnc.transformers._vgae import VGAEFeatures

__all__ = [
    "ConvAutoencoder",
    "DiseaseFeatures",
    "ExpressionFeatures",
    "FoldChangeFeatures",
    "FunctionalSimilarity",
    "FusedSimilarity",
    "GaussianProfileSimilarity",
    "GraphScores",
    "LncRNAFeatures",
    "LocusFeatures",
    "NameSimilarity",
    "NodeAttributeEmbedder",
    "PairFeatures",
    "RandomWalkTopology",
    "SVDFeatures",
    "SemanticSimilarity",
    "SequenceSimilarity",
    "SuppliedSimilarity",
    "VGAEFeatures",
    "VariationalAutoencoder",
]
