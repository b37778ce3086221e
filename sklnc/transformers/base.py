"""Base classes for transformers on pairs. `CrossFitTransformer` owns cross-fitting."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import copy
from dataclasses import astuple, dataclass
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from sklnc._base import OnPairs, all_or_nothing
from sklnc._docs import fill_doc
from sklnc._utils import SIDES, Array, Side, check_choice
from sklnc.graph import (
    Graph,
    HashMask,
    Mask,
    Pairs,
    PastMask,
    SideInfo,
    check_labelled,
    check_pairs,
)

__all__ = ["CrossFitTransformer", "NodeRows", "Similarity"]

#: Maps the rows and columns of some pairs to their features.
Featurizer: TypeAlias = Callable[[Array, Array], Array]

#: The most nodes for which a dense node x node similarity is built (400 MB).
MAX_DENSE_NODES = 10_000

#: The most features that one call returns.
MAX_FEATURE_BYTES = 4e9
#: The advice for data that is too large, in Python and on the command line.
USE_GRAPHBOOST = "Use GraphBoostClassifier (--model graphboost) instead."

_ESCAPES = {ord(character): f"%{ord(character):02X}" for character in '%",:<[]{}'}


def check_dense(graph: Graph, *sides: Side) -> None:
    """Refuse a side with too many nodes for a node x node matrix."""
    for side in sides:
        names = graph.nodes(side).names
        # A `MatrixEstimator` adds the blank name, which the user has not given.
        if (n_nodes := len(names) - ("" in names)) > MAX_DENSE_NODES:
            advice = (
                USE_GRAPHBOOST
                if side == "lncrna"
                else "Give fewer diseases; those that only a side table names count too."
            )
            raise ValueError(
                f"A dense matrix over {n_nodes:,} {side} nodes is over the limit of "
                f"{MAX_DENSE_NODES:,}. {advice}"
            )


def check_feature_bytes(n_pairs: int, n_features: int) -> None:
    """Refuse more float32 features than one call may return."""
    if (size := 4 * n_pairs * n_features) > MAX_FEATURE_BYTES:
        raise ValueError(
            f"The features of {n_pairs:,} pairs would take {size / 1e9:.2f} GB, over the limit of "
            f"{MAX_FEATURE_BYTES / 1e9:.0f} GB. {USE_GRAPHBOOST} Or, in Python, sample fewer "
            "unknown pairs, and let PairClassifier predict in chunks."
        )


@dataclass(frozen=True)
class NodeRows:
    """Features that are the lncRNA's row of one table, then the disease's row of another.

    Attributes
    ----------
    lncrnas, diseases : ndarray
        One row for each node of that side, in the order of the graph.

    See Also
    --------
    CrossFitTransformer : Its `_featurizer` may return this.

    Examples
    --------
    >>> features = NodeRows(np.array([[1], [2]]), np.array([[10], [20]]))
    >>> features(np.array([0, 1]), np.array([1, 1])).tolist()
    [[1.0, 20.0], [2.0, 20.0]]
    """

    lncrnas: Array
    diseases: Array

    def __call__(self, rows: Array, cols: Array) -> Array:
        """Gather the features of some pairs."""
        return np.hstack([self.lncrnas[rows], self.diseases[cols]], dtype=np.float32)

    def __repr__(self) -> str:
        return f"NodeRows(lncrnas: {self.lncrnas.shape}, diseases: {self.diseases.shape})"


@fill_doc
class CrossFitTransformer(TransformerMixin, OnPairs, ABC):
    """Turn pairs into features of the training links, without a row's own label.

    ``fit_transform(X, y)`` differs from ``fit(X, y).transform(X)``, as it does for
    scikit-learn's `TargetEncoder`: each training row's features come from a link matrix in
    which that row is masked. A name that `fit` did not see is a node without links.

    A subclass implements `_featurizer` and `_feature_names`, and `_learn` if it has a basis
    that must stay fixed between masks. One that reads no link has no masks, and refuses other
    values of `holdout`, `n_folds` and `mask_seed`.

    Parameters
    ----------
    {side_info}
    {masks}

    Attributes
    ----------
    {fitted_transformer}

    See Also
    --------
    Similarity : The base for a row of similarities.
    sklearn.preprocessing.TargetEncoder : Cross-fits for the same reason.

    Examples
    --------
    >>> class Degrees(CrossFitTransformer):
    ...     def _featurizer(self, graph):
    ...         return NodeRows(graph.degrees("lncrna")[:, None], graph.degrees("disease")[:, None])
    ...
    ...     def _feature_names(self):
    ...         return ["lncrna_degree", "disease_degree"]
    >>> X, y = [("LNC-A", "rot"), ("LNC-B", "wilt")], [1, 0]
    >>> Degrees().fit(X, y).transform(X).tolist()
    [[1.0, 1.0], [0.0, 0.0]]

    A training row does not count its own link:

    >>> Degrees().fit_transform(X, y).tolist()
    [[0.0, 0.0], [0.0, 0.0]]
    """

    _reads_labels = True
    # With scikit-learn's metadata routing on, a `Pipeline` or a union passes a mask on.
    __metadata_request__transform: ClassVar = {"mask": True}

    def __init__(
        self,
        *,
        side_info: SideInfo | None = None,
        holdout: str = "mixed",
        n_folds: int = 5,
        mask_seed: int = 0,
    ) -> None:
        self.side_info = side_info
        self.holdout = holdout
        self.n_folds = n_folds
        self.mask_seed = mask_seed

    @all_or_nothing
    def fit(self, X: Any, y: Any = None) -> Self:
        """Freeze the nodes, and take the links from the rows of `X` whose `y` is 1."""
        if y is None and not self.reads_labels:
            pairs = check_pairs(X)
            linked = np.zeros(len(pairs), dtype=bool)
        else:
            pairs, linked = check_labelled(X, y)
        self.mask_ = HashMask(self.holdout, self.n_folds, self.mask_seed)
        if not self.reads_labels:
            self._refuse_mask_options("it reads no link")
        self._note_input(X, pairs, warn=self.reads_labels)
        self.graph_ = self._graph(pairs, linked)
        self._check_size(self.graph_)
        self._learn(self.graph_)
        self.featurizer_: Featurizer = self._featurizer(self.graph_)
        self.n_features_out_ = len(self._feature_names())
        return self

    def transform(self, X: Any, mask: Mask | None = None) -> Array:
        """Compute float32 features from all the training links, which is meant for new pairs.

        With a `mask`, as `PairClassifier` gives for training rows, from those that it leaves.
        """
        return self._features(X, mask)

    @all_or_nothing
    def fit_transform(self, X: Any, y: Any = None) -> Array:
        """Fit, then compute each row's features with that row masked."""
        pairs = check_pairs(X)
        no_links = np.zeros(len(pairs), dtype=bool)
        self._check_size(Graph.from_pairs(pairs, no_links, self.side_info), len(pairs))
        return self.fit(X, y)._features(X, self.mask_)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Name the columns that `transform` returns.

        A character that boosters refuse in a name is written as in a URL: a comma is ``%2C``.
        """
        check_is_fitted(self)
        return np.array([name.translate(_ESCAPES) for name in self._feature_names()], dtype=object)

    @property
    def reads_labels(self) -> bool:
        """Whether the features depend on the links, and so are cross-fitted."""
        return self._reads_labels

    def locate(self, pairs: Pairs) -> tuple[Featurizer, Array, Array]:
        """Return the unmasked features of the nodes of some pairs, and their rows and columns."""
        graph, rows, cols = self.graph_.locate(pairs)
        is_extended = graph.links.shape != self.graph_.links.shape
        return self._featurizer(graph) if is_extended else self.featurizer_, rows, cols

    def _features(self, X: Any, mask: Mask | None) -> Array:
        pairs = self._check_input(X)
        check_feature_bytes(len(pairs), self.n_features_out_)
        # The past also lacks the later rows of a table, so it bears on every transformer.
        if mask is None or not (self.reads_labels or isinstance(mask, PastMask)):
            featurizer, rows, cols = self.locate(pairs)
            return featurizer(rows, cols)
        graph, rows, cols = self.graph_.locate(pairs)
        features = np.empty((len(rows), self.n_features_out_), dtype=np.float32)
        for part, masked in mask.split(graph, rows, cols):
            features[part] = self._featurizer(masked)(rows[part], cols[part])
        return features

    def _parts_in_use(self) -> list[Any]:
        """List its similarity builders, each turned to the side for which it is asked."""
        parts = []
        for name, part in self.get_params(deep=False).items():
            if name in self._default_parts():
                part = self._part(name)
            if isinstance(part, Similarity):
                # A parameter that names no side belongs to a builder, which passes on its own.
                side = next((side for side in SIDES if name == f"{side}_similarity"), None)
                parts.append(part._on_side(side or self.side))
        return parts

    def _refuse_mask_options(self, reason: str) -> None:
        if (self.holdout, self.n_folds, self.mask_seed) != astuple(HashMask()):
            raise ValueError(
                f"holdout, n_folds and mask_seed do nothing in {type(self).__name__}: {reason}."
            )

    def _graph(self, pairs: Pairs, linked: Array) -> Graph:
        """Freeze the nodes and the links."""
        return Graph.from_pairs(pairs, linked, self.side_info)

    def _check_size(self, graph: Graph, n_pairs: int = 0) -> None:
        """Before any work, refuse a graph, or the features of so many pairs, if too large."""

    def _learn(self, graph: Graph) -> None:
        """Check the parameters, and fit whatever stays fixed between masks."""

    @abstractmethod
    def _featurizer(self, graph: Graph) -> Featurizer:
        """Compute, from the links in `graph` alone, all that the features need."""

    @abstractmethod
    def _feature_names(self) -> list[str]:
        """Name the features."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = self.reads_labels
        tags.transformer_tags.preserves_dtype = []
        return tags


class NodeEmbedder(CrossFitTransformer):
    """A transformer whose `NodeRows` each end in a learnt vector of `n_components` numbers."""

    n_components: int
    featurizer_: NodeRows

    @property
    def embeddings_(self) -> dict[Side, pd.DataFrame]:
        """The vectors of the "lncrna" and the "disease" nodes, from all the training links."""
        check_is_fitted(self)
        rows, last = self.featurizer_, slice(-self.n_components, None)
        return self.graph_.label(rows.lncrnas[:, last], rows.diseases[:, last])


@fill_doc
class Similarity(CrossFitTransformer):
    """A similarity builder: a transformer that gives each pair its node's row of similarities.

    As another transformer's parameter it is never fitted. The parent calls `compute` on each
    masked graph, for the side that the parent needs. A subclass implements `_compute`.

    Parameters
    ----------
    {side_info}
    {masks}

    Attributes
    ----------
    {similarity_}
    {fitted_transformer}

    See Also
    --------
    sklnc.transformers.FusedSimilarity : Blends two builders.
    sklnc.transformers.VGAEFeatures : Takes a builder for each side.

    Examples
    --------
    >>> class ShareALink(Similarity):
    ...     side = "lncrna"
    ...
    ...     def _compute(self, graph, side):
    ...         return (graph.profiles(side) @ graph.profiles(side).T).sign().toarray()
    >>> X = [("LNC-A", "rot"), ("LNC-B", "rot"), ("LNC-C", "wilt")]
    >>> ShareALink().fit(X, [1, 1, 1]).similarity_.loc["LNC-A"].tolist()
    [1.0, 1.0, 0.0]
    """

    side: Side
    featurizer_: NodeRows
    _sides: ClassVar[tuple[Side, ...]] = SIDES

    def compute(self, graph: Graph, side: Side) -> Array:
        """Return the square float32 similarity of the nodes of `side`. Do not write to it."""
        check_choice(f"The side of {type(self).__name__}", side, self._sides)
        check_dense(graph, side)
        if not hasattr(self, "graph_"):
            self._refuse_mask_options("set them on the transformer that it is a part of")
        graph = graph if self.side_info is None else graph.with_side_info(self.side_info)
        return self.derive(graph, side, lambda: self._compute(graph, side))

    def derive(self, graph: Graph, name: str, build: Callable[[], Array]) -> Array:
        """Build something from this similarity: once for all masks, if it reads no link."""
        if self.reads_labels:
            return build()
        params = self.get_params()
        tables = tuple(value for value in params.values() if isinstance(value, SideInfo))
        return graph.once((type(self), name, tables, repr(params)), build)

    @property
    def similarity_(self) -> pd.DataFrame:
        """The similarity of the fitted nodes, labelled by name."""
        check_is_fitted(self)
        table = self.featurizer_.lncrnas if self.side == "lncrna" else self.featurizer_.diseases
        names = self.graph_.nodes(self.side).names
        return pd.DataFrame(table, index=names, columns=names, copy=True)

    def _on_side(self, side: Side) -> Self:
        """Return a copy for the side that a parent chooses, on which its defaults may depend."""
        twin = copy(self)
        twin.side = side
        return twin

    @abstractmethod
    def _compute(self, graph: Graph, side: Side) -> Array:
        """Compare the nodes of `side`."""

    def _check_size(self, graph: Graph, n_pairs: int = 0) -> None:
        check_dense(graph, self.side)
        check_feature_bytes(n_pairs, len(graph.nodes(self.side)))

    def _featurizer(self, graph: Graph) -> NodeRows:
        tables = {side: np.empty((len(graph.nodes(side)), 0), np.float32) for side in SIDES}
        tables[self.side] = self.compute(graph, self.side)[:, : graph.nodes(self.side).n_fitted]
        return NodeRows(*tables.values())

    def _feature_names(self) -> list[str]:
        return [f"{self.side}_similarity_{name}" for name in self.graph_.nodes(self.side).names]
