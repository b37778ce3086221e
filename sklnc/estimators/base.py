"""Base classes for estimators on pairs."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags

from sklnc._base import OnPairs, all_or_nothing, unread_tables
from sklnc._docs import fill_doc
from sklnc._limits import check_limit
from sklnc._utils import Array, batches
from sklnc.estimators._weights import check_weights
from sklnc.graph import Graph, Pairs, SideInfo, check_labelled, warn_of_unread
from sklnc.transformers.base import USE_GRAPHBOOST

__all__ = ["EmbeddingEstimator", "MatrixEstimator", "PairEstimator"]

# The gate refuses a blank name, so this one can stand for all that `fit` did not see.
_UNSEEN = ""


@fill_doc
class PairEstimator(ClassifierMixin, OnPairs, ABC):
    """A classifier of pairs of names. A subclass implements `_fit` and `_score`.

    A name that `fit` did not see is a node without links, never an error.

    Attributes
    ----------
    {classes_}

    See Also
    --------
    MatrixEstimator : The base for a model that scores all pairs at once.
    sklnc.estimators.PairClassifier : Joins features and a classifier, without a subclass.

    Examples
    --------
    >>> class Prevalence(PairEstimator):
    ...     def _fit(self, pairs, linked):
    ...         self.share_ = linked.mean()
    ...
    ...     def _score(self, pairs):
    ...         return np.full(len(pairs), self.share_)
    >>> model = Prevalence().fit([("LNC-A", "rot"), ("LNC-A", "wilt")], [1, 0])
    >>> model.predict_proba([("LNC-B", "rot")]).tolist()
    [[0.5, 0.5]]
    """

    #: Whether details of the published method could not be confirmed.
    in_the_style_of: ClassVar[bool] = False

    @all_or_nothing
    @fill_doc
    def fit(self, X: Any, y: Any) -> Self:
        """Learn from pairs.

        Parameters
        ----------
        {labelled_pairs}

        Returns
        -------
        self
        """
        pairs, linked = check_labelled(X, y)
        self._note_input(X, pairs)
        return self._fit_checked(pairs, linked)

    def _fit_checked(self, pairs: Pairs, linked: Array) -> Self:
        self._fit(pairs, linked)
        warn_of_unread(type(self).__name__, unread_tables(self))
        self.classes_ = np.array([0, 1])
        return self

    def predict_proba(self, X: Any) -> Array:
        """Score pairs from 0 to 1, in the second of two columns.

        The score orders pairs. It is not the probability that a link is true, since it depends
        on how many unknown pairs were sampled, and unknown is not disproved.
        """
        scores = self._in_chunks(X, self._score).astype(float)
        return np.column_stack([1 - scores, scores])

    def predict(self, X: Any) -> Array:
        """Return 1 for each pair that scores above 0.5."""
        return (self.predict_proba(X)[:, 1] > 0.5).astype(int)

    def _in_chunks(self, X: Any, compute: Callable[[Pairs], Array]) -> Array:
        pairs = self._check_input(X)
        chunks = batches(len(pairs), self._chunk_size())
        return np.concatenate([compute(pairs.take(chunk)) for chunk in chunks])

    def _chunk_size(self) -> int:
        return 2**20

    @abstractmethod
    def _fit(self, pairs: Pairs, linked: Array) -> None:
        """Learn from validated pairs."""

    @abstractmethod
    def _score(self, pairs: Pairs) -> Array:
        """Score a chunk of pairs from 0 to 1."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class WeightedEstimator(PairEstimator):
    """A classifier of pairs whose `fit` takes `sample_weight`, and hands on ``pairs.weights``."""

    @all_or_nothing
    @fill_doc
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from pairs, which may weigh differently.

        Parameters
        ----------
        {labelled_pairs}
        sample_weight : array-like of shape (n_pairs,), optional
            What each row weighs in the loss. A row of weight 0 is left out altogether. In the
            graph, and so in the features, every other link counts alike. A repeated pair gets the
            mean of its weights.

        Returns
        -------
        self
        """
        pairs, linked = check_labelled(X, y)
        if sample_weight is not None:
            kept = (weights := check_weights(sample_weight, len(pairs))) > 0
            if not linked[kept].any():
                raise ValueError("sample_weight is zero for every link.")
            pairs, linked = check_labelled(pairs.take(kept).to_frame(), linked[kept])
            means = pd.Series(weights[kept]).groupby(pairs.keys()).transform("mean")
            pairs = replace(pairs, weights=means.to_numpy())
        self._note_input(X, pairs)
        return self._fit_checked(pairs, linked)


class GraphEstimator(PairEstimator):
    """A model that learns from one `Graph`, so that it can be refitted quickly on fewer links.

    A subclass has a `side_info`, and implements `_fit_graph` and `_score`.
    """

    side_info: SideInfo | None

    def _fit(self, pairs: Pairs, linked: Array) -> None:
        self._fit_graph(self._graph(pairs, linked), pairs, linked)

    def _graph(self, pairs: Pairs, linked: Array) -> Graph:
        return Graph.from_pairs(pairs, linked, self.side_info)

    @abstractmethod
    def _fit_graph(self, graph: Graph, pairs: Pairs, linked: Array) -> None:
        """Learn from the graph of these pairs."""


@fill_doc
class MatrixEstimator(GraphEstimator):
    """A model that scores all pairs at once. A subclass implements `_score_all`.

    Attributes
    ----------
    {scores_}
    {classes_}

    See Also
    --------
    EmbeddingEstimator : The base for one whose scores are products of vectors.

    Examples
    --------
    >>> class ThreeSteps(MatrixEstimator):
    ...     side_info = None
    ...
    ...     def _score_all(self, graph, pairs, linked):
    ...         return (graph.links @ graph.links.T @ graph.links).toarray()
    >>> X = [("LNC-A", "rot"), ("LNC-B", "rot"), ("LNC-B", "wilt")]
    >>> ThreeSteps().fit(X, [1, 1, 1]).scores_.loc["LNC-A", ["rot", "wilt"]].tolist()
    [2.0, 1.0]
    """

    def _graph(self, pairs: Pairs, linked: Array) -> Graph:
        graph = super()._graph(_with_unseen(pairs), linked)
        n_pairs = (len(graph.lncrnas) - 1) * (len(graph.diseases) - 1)
        check_limit(f"{type(self).__name__}'s matrix of scores", n_pairs, "pairs", USE_GRAPHBOOST)
        return graph.without_nodes(graph.lncrnas.names == _UNSEEN, graph.diseases.names == _UNSEEN)

    def _fit_graph(self, graph: Graph, pairs: Pairs, linked: Array) -> None:
        scores = np.asarray(self._score_all(graph, _with_unseen(pairs), linked))
        if scores.shape != graph.links.shape:
            raise ValueError(
                f"{type(self).__name__} returned scores of shape {scores.shape}, but graph.links "
                f"has the shape {graph.links.shape}."
            )
        self.scores_ = pd.DataFrame(scores, graph.lncrnas.names, graph.diseases.names)

    def _score(self, pairs: Pairs) -> Array:
        rows = np.maximum(self.scores_.index.get_indexer(pairs.lncrnas), 0)[pairs.rows]
        cols = np.maximum(self.scores_.columns.get_indexer(pairs.diseases), 0)[pairs.cols]
        return self._squash(self.scores_.to_numpy()[rows, cols].astype(float))

    def _squash(self, scores: Array) -> Array:
        """Map raw scores into 0 to 1, keeping their order. A score of 0.5 stays 0.5."""
        return 0.5 + np.arctan(scores - 0.5) / np.pi

    @abstractmethod
    def _score_all(self, graph: Graph, pairs: Pairs, linked: Array) -> Array:
        """Return an lncRNA x disease matrix of raw scores. Most models need only `graph`."""


@fill_doc
class EmbeddingEstimator(MatrixEstimator):
    """A model whose raw score is the product of two vectors. A subclass implements `_embed`.

    Attributes
    ----------
    {embeddings_}
    {scores_}
    {classes_}

    See Also
    --------
    MatrixEstimator : The base for any matrix of scores.
    sklnc.estimators.NRLMFClassifier : One such model.

    Examples
    --------
    >>> class Popularity(EmbeddingEstimator):
    ...     side_info = None
    ...
    ...     def _embed(self, graph, pairs, linked):
    ...         return graph.degrees("lncrna")[:, None], graph.degrees("disease")[:, None]
    >>> X, y = [("LNC-A", "rot"), ("LNC-B", "rot"), ("LNC-B", "wilt")], [1, 1, 0]
    >>> Popularity().fit(X, y).embeddings_["disease"][0].to_dict()
    {'rot': 2.0, 'wilt': 0.0}
    """

    def _score_all(self, graph: Graph, pairs: Pairs, linked: Array) -> Array:
        lncrnas, diseases = self._embed(graph, pairs, linked)
        tables = graph.label(lncrnas, diseases)
        self.embeddings_ = {side: table.drop(_UNSEEN) for side, table in tables.items()}
        return lncrnas @ diseases.T

    @abstractmethod
    def _embed(self, graph: Graph, pairs: Pairs, linked: Array) -> tuple[Array, Array]:
        """Return a vector for each lncRNA of `graph`, and one for each disease."""


def _with_unseen(pairs: Pairs) -> Pairs:
    lncrnas, diseases = pairs.lncrnas.insert(0, _UNSEEN), pairs.diseases.insert(0, _UNSEEN)
    return Pairs(lncrnas, diseases, pairs.rows + 1, pairs.cols + 1, pairs.weights)
