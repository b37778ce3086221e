"""K-fold splitters for known and new nodes."""

import warnings
from abc import abstractmethod
from collections.abc import Iterator
from itertools import product
from typing import Any, ClassVar

import numpy as np
from sklearn.model_selection import BaseCrossValidator
from sklearn.utils import check_random_state

from sklnc._docs import fill_doc
from sklnc._utils import Array, Seed, batches, check_count
from sklnc.graph import Pairs, check_labelled, check_pairs
from sklnc.model_selection.sampling import sample_rows

Splits = Iterator[tuple[Array, Array]]


def assign_folds(items: Array, n_splits: int, random: np.random.RandomState, what: str) -> Array:
    """Deal the distinct `items` into folds of equal size; return each one's fold."""
    distinct = np.unique(items)
    dealt = _shuffled(len(distinct), n_splits, random, what) % n_splits
    folds = np.empty(len(items), dtype=np.min_scalar_type(n_splits))
    for part in batches(len(items)):
        folds[part] = dealt[np.searchsorted(distinct, items[part])]
    return folds


def _shuffled(size: int, n_splits: int, random: np.random.RandomState, what: str) -> Array:
    if n_splits > size:
        raise ValueError(f"Cannot make {n_splits} folds from {size} {what}.")
    random.shuffle(deck := np.arange(size, dtype=np.int32))
    return deck


def split_unknown(
    pairs: Pairs, train: Array, unknown: Array, ratio: float, random: np.random.RandomState
) -> tuple[Array, Array]:
    """Add a sample of the `unknown` rows to the links in `train`; also return the others."""
    pool = np.flatnonzero(train | unknown)
    drawn = pool[sample_rows(pairs.take(pool), train[pool], ratio, random)]
    sampled = pairs.among(pairs.take(drawn).keys())
    if not (unknown & ~sampled).any():
        raise ValueError(
            "No unknown pair is left to test on. Give this splitter every pair, as "
            "`Dataset.pairs()` does, or lower `negatives`."
        )
    return sampled, unknown & ~sampled


class RepeatedFolds(BaseCrossValidator):
    """Shuffled folds that depend on the pairs' names, not on the order of the rows."""

    _needs_labels: ClassVar[bool] = False

    def __init__(self, n_splits: int = 5, *, n_repeats: int = 1, random_state: Seed = None) -> None:
        self.n_splits = check_count("n_splits", n_splits, 2)
        self.n_repeats = check_count("n_repeats", n_repeats)
        self.random_state = random_state

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Splits:
        """Yield the positions of the training rows and of the test rows of each fold."""
        if groups is not None:
            warnings.warn(f"{type(self).__name__} ignores groups; it reads X.", stacklevel=2)
        if y is None and not self._needs_labels:
            pairs = check_pairs(X)
            linked = np.zeros(len(pairs), dtype=bool)
        else:
            pairs, linked = check_labelled(X, y)
        for train, test in self.mark(pairs, linked):
            yield np.flatnonzero(train), np.flatnonzero(test)

    def mark(self, pairs: Pairs, linked: Array) -> Splits:
        """Do what `split` does for checked pairs, with marks in place of the larger positions."""
        random = check_random_state(self.random_state)
        for _ in range(self.n_repeats):
            yield from self._folds(pairs, linked, random)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Count the folds of all repeats."""
        return self.n_splits * self.n_repeats

    @abstractmethod
    def _folds(self, pairs: Pairs, linked: Array, random: np.random.RandomState) -> Splits:
        """Mark the training rows and the test rows of each fold of one repeat."""

    def _partition(self, folds: Array) -> Splits:
        return ((folds != fold, folds == fold) for fold in range(self.n_splits))


@fill_doc
class PairKFold(RepeatedFolds):
    """Partition the pairs. Given `y`, every fold gets an equal share of the links.

    Parameters
    ----------
    {n_splits}
    {seed_of_folds}

    Attributes
    ----------
    {splitter_fields}

    See Also
    --------
    LinkKFold : Tests each fold of links against nearly all unknown pairs.
    IndependentNodeKFold : Tests on new nodes.

    Examples
    --------
    >>> X = [("LNC-A", "rot"), ("LNC-A", "wilt"), ("LNC-B", "rot"), ("LNC-B", "wilt")]
    >>> y = np.array([1, 0, 0, 1])
    >>> [sorted(y[test].tolist()) for _, test in PairKFold(2, random_state=0).split(X, y)]
    [[0, 1], [0, 1]]
    """

    def _folds(self, pairs: Pairs, linked: Array, random: np.random.RandomState) -> Splits:
        places = pairs.places()
        deck = _shuffled(places.max() + 1, self.n_splits, random, "pairs")
        is_link = np.zeros(len(deck), dtype=bool)
        is_link[places[linked]] = True
        # The unknown pairs are dealt first, and then the links.
        is_link, folds = is_link[deck], np.empty(len(deck), dtype=np.min_scalar_type(self.n_splits))
        unknown, links = deck[~is_link], deck[is_link]
        for fold in range(self.n_splits):
            folds[unknown[fold :: self.n_splits]] = fold
            folds[links[(fold - len(unknown)) % self.n_splits :: self.n_splits]] = fold
        return self._partition(folds[places])


@fill_doc
class LinkKFold(RepeatedFolds):
    """VADLP's protocol: test a fold of the links against all unknown pairs not trained on.

    The test sets overlap in their unknown pairs, so `cross_val_predict` cannot use it. Links are
    rarer in them than under `PairKFold`, so the same scores get a lower AUPR.

    Parameters
    ----------
    {n_splits}
    {seed_of_folds}
    negatives : float, default=1.0
        Unknown pairs to train on, for each training link.

    Attributes
    ----------
    {splitter_fields}

    See Also
    --------
    PairKFold : Partitions the unknown pairs too.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> train, test = next(LinkKFold(3, random_state=0).split(X, y))
    >>> np.bincount(y[train]).tolist(), np.bincount(y[test]).tolist()
    ([20, 20], [46, 10])
    """

    _needs_labels = True

    def __init__(
        self,
        n_splits: int = 5,
        *,
        n_repeats: int = 1,
        negatives: float = 1.0,
        random_state: Seed = None,
    ) -> None:
        super().__init__(n_splits, n_repeats=n_repeats, random_state=random_state)
        self.negatives = negatives

    def _folds(self, pairs: Pairs, linked: Array, random: np.random.RandomState) -> Splits:
        folds = np.full(len(pairs), -1)
        folds[linked] = assign_folds(pairs.take(linked).keys(), self.n_splits, random, "links")
        for others, held_out in self._partition(folds):
            train, rest = split_unknown(pairs, linked & others, ~linked, self.negatives, random)
            yield train, held_out | rest


@fill_doc
class LncRNAKFold(RepeatedFolds):
    """Hold out whole lncRNAs, to test predictions for new ones.

    Parameters
    ----------
    {n_splits}
    {seed_of_folds}

    Attributes
    ----------
    {splitter_fields}

    See Also
    --------
    DiseaseKFold : Holds out diseases.
    IndependentNodeKFold : Holds out both.

    Examples
    --------
    >>> X = [("A", "rot"), ("A", "wilt"), ("B", "rot"), ("B", "wilt")]
    >>> [test.tolist() for _, test in LncRNAKFold(2, random_state=0).split(X)]
    [[2, 3], [0, 1]]
    """

    def _folds(self, pairs: Pairs, linked: Array, random: np.random.RandomState) -> Splits:
        return self._partition(assign_folds(pairs.rows, self.n_splits, random, "lncRNAs"))


@fill_doc
class DiseaseKFold(RepeatedFolds):
    """Hold out whole diseases, to test predictions for new ones.

    Parameters
    ----------
    {n_splits}
    {seed_of_folds}

    Attributes
    ----------
    {splitter_fields}

    See Also
    --------
    LncRNAKFold : Holds out lncRNAs.
    IndependentNodeKFold : Holds out both.

    Examples
    --------
    >>> X = [("LNC-A", "rot"), ("LNC-A", "wilt"), ("LNC-B", "rot"), ("LNC-B", "wilt")]
    >>> [test.tolist() for _, test in DiseaseKFold(2, random_state=0).split(X)]
    [[1, 3], [0, 2]]
    """

    def _folds(self, pairs: Pairs, linked: Array, random: np.random.RandomState) -> Splits:
        return self._partition(assign_folds(pairs.cols, self.n_splits, random, "diseases"))


@fill_doc
class IndependentNodeKFold(RepeatedFolds):
    """Test on pairs whose lncRNA and disease are both new.

    A fold of lncRNAs and a fold of diseases form the test block. The opposite block is trained
    on, and the pairs between the two are dropped.

    Parameters
    ----------
    {n_splits}
    {seed_of_folds}
    all_blocks : bool, default=False
        Yield all k x k blocks, which `cross_val_predict` needs, not only the k diagonal ones.

    Attributes
    ----------
    {splitter_fields}

    See Also
    --------
    LncRNAKFold : Only the lncRNAs are new.
    DiseaseKFold : Only the diseases are new.

    Examples
    --------
    >>> X = [("LNC-A", "rot"), ("LNC-A", "wilt"), ("LNC-B", "rot"), ("LNC-B", "wilt")]
    >>> train, test = next(IndependentNodeKFold(2, random_state=0).split(X))
    >>> [X[i] for i in train], [X[i] for i in test]
    ([('LNC-A', 'wilt')], [('LNC-B', 'rot')])
    """

    def __init__(
        self,
        n_splits: int = 5,
        *,
        n_repeats: int = 1,
        all_blocks: bool = False,
        random_state: Seed = None,
    ) -> None:
        super().__init__(n_splits, n_repeats=n_repeats, random_state=random_state)
        self.all_blocks = all_blocks

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Count the blocks of all repeats."""
        return super().get_n_splits() * (self.n_splits if self.all_blocks else 1)

    def _folds(self, pairs: Pairs, linked: Array, random: np.random.RandomState) -> Splits:
        lncrnas = assign_folds(pairs.rows, self.n_splits, random, "lncRNAs")
        diseases = assign_folds(pairs.cols, self.n_splits, random, "diseases")
        for i, j in product(range(self.n_splits), repeat=2):
            if i == j or self.all_blocks:
                yield (lncrnas != i) & (diseases != j), (lncrnas == i) & (diseases == j)
