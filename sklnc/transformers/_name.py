"""Similarity of names by their spelling."""

import re

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from sklnc._docs import fill_doc
from sklnc._utils import Array, Side
from sklnc.graph import Graph, Nodes, SideInfo
from sklnc.graph.linalg import Columns, cosines, scale
from sklnc.transformers.base import Similarity


@fill_doc
class NameSimilarity(Similarity):
    """Cosine of the TF-IDF weighted character n-grams of two names, and of their numbers.

    It needs no side information, so it relates even a disease that `fit` never saw to the
    known ones.

    Parameters
    ----------
    ngram_range : tuple of int, default=(3, 4)
        The shortest and longest n-gram, taken within words.
    {side}
    {side_info}

    Attributes
    ----------
    {similarity_}
    {fitted_transformer}

    See Also
    --------
    SemanticSimilarity : Compares diseases by a hierarchy.

    Examples
    --------
    >>> X = [("LNC-A", "red rot"), ("LNC-A", "dry rot"), ("LNC-A", "wilt")]
    >>> similarity = NameSimilarity().fit(X).similarity_
    >>> similarity["red rot"].drop("red rot").idxmax()
    'dry rot'
    """

    _reads_labels = False

    def __init__(
        self,
        ngram_range: tuple[int, int] = (3, 4),
        *,
        side: Side = "disease",
        side_info: SideInfo | None = None,
    ) -> None:
        super().__init__(side_info=side_info)
        self.ngram_range = ngram_range
        self.side = side

    def _compute(self, graph: Graph, side: Side) -> Array:
        return self.columns(graph.nodes(side)).whole()

    def columns(self, nodes: Nodes) -> Columns:
        """Return the similarity of any number of nodes, to be built a few columns at a time."""
        n_grams = CountVectorizer(
            analyzer="char_wb", ngram_range=tuple(self.ngram_range)
        ).build_analyzer()

        def parts(name: str) -> list[str]:
            # A number counts as a whole, since its digits tell only an id's place in a file.
            return [*n_grams(re.sub(r"\d+", " ", name)), *re.findall(r"\d+", name)]

        counts = sparse.csr_array(
            CountVectorizer(analyzer=parts).fit_transform(nodes.names.str.casefold())
        )
        # An n-gram that only a new name has is as rare as one that only a fitted name has.
        frequency = np.maximum(counts[: nodes.n_fitted].sign().sum(axis=0), 1)
        rarity = 1 + np.log((1 + nodes.n_fitted) / (1 + frequency))
        return cosines(scale(counts.sorted_indices(), cols=rarity))
