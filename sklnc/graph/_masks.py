"""Masks: which links to hide while the features of a training row are computed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd

from sklnc._utils import Array, Side, check_choice, check_count
from sklnc.graph._graph import Graph

HOLDOUTS = ("pair", "lncrna", "disease", "both", "mixed")
_PAIR, _LNCRNA, _DISEASE, _BOTH = range(4)


def _mix(values: Array) -> Array:
    """Scramble 64-bit integers (the SplitMix64 finaliser)."""
    values = (values ^ (values >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> 27)) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> 31)


@dataclass(frozen=True)
class HashMask:
    """Hide each pair with a fold of pairs, lncRNAs, diseases or both, chosen by its names.

    Neither a row's position nor its label plays a part, so all members of a `FeatureUnion`
    mask a row alike, and so do its duplicates.

    Attributes
    ----------
    holdout : {"mixed", "pair", "lncrna", "disease", "both"}, default="mixed"
        What is hidden along with a pair. "mixed" gives each pair one of the four.
    n_folds : int, default=5
        The number of folds.
    seed : int, default=0
        Chooses the folds.

    See Also
    --------
    PastMask : Hides by date.
    sklnc.transformers.base.CrossFitTransformer : Computes features under a mask.

    Examples
    --------
    >>> from sklnc.graph import check_labelled
    >>> pairs, linked = check_labelled([("LNC-A", "rot")], [1])
    >>> graph, rows, cols = Graph.from_pairs(pairs, linked).locate(pairs)
    >>> [masked for _, masked in HashMask("pair").split(graph, rows, cols)]
    [Graph(1 lncRNA, 1 disease, 0 links)]
    """

    holdout: str = "mixed"
    n_folds: int = 5
    seed: int = 0

    def __post_init__(self) -> None:
        check_choice("holdout", self.holdout, HOLDOUTS)
        check_count("n_folds", self.n_folds, 2)
        check_count("mask_seed", self.seed, 0)

    def split(self, graph: Graph, rows: Array, cols: Array) -> Iterator[tuple[Array, Graph]]:
        """Yield the positions of some pairs, with a graph that holds none of their labels."""
        k = int(self.n_folds)
        lncrna_hash, disease_hash = self._hash(graph, "lncrna"), self._hash(graph, "disease")
        lncrna_fold, disease_fold = (lncrna_hash % k).astype(int), (disease_hash % k).astype(int)

        def pair_fold(rows: Array, cols: Array, n_folds: int = k, salt: int = 0) -> Array:
            return (_mix((lncrna_hash[rows] ^ disease_hash[cols]) + salt) % n_folds).astype(int)

        if self.holdout == "mixed":
            # "both" takes the pairs whose nodes share a fold, so it costs k masks, not k * k.
            same_fold = lncrna_fold[rows] == disease_fold[cols]
            kind = np.where(same_fold, _BOTH, pair_fold(rows, cols, n_folds=3, salt=1))
        else:
            kind = np.full(len(rows), HOLDOUTS.index(self.holdout))
        # A fold of k hides nothing.
        folds = (
            np.where(kind == _PAIR, pair_fold(rows, cols), k),
            np.where((kind == _LNCRNA) | (kind == _BOTH), lncrna_fold[rows], k),
            np.where(kind >= _DISEASE, disease_fold[cols], k),
        )
        groups = np.ravel_multi_index(folds, (k + 1,) * 3)
        for group in np.flatnonzero(np.bincount(groups)):
            pair, lncrna, disease = np.unravel_index(group, (k + 1,) * 3)
            if pair < k:
                masked = graph.without(lambda rows, cols: pair_fold(rows, cols) == pair)  # noqa: B023
            else:
                masked = graph.without_nodes(lncrna_fold == lncrna, disease_fold == disease)
            yield np.flatnonzero(groups == group), masked

    def _hash(self, graph: Graph, side: Side) -> Array:
        def hash_names() -> Array:
            keys = [f"{side}:{name.casefold()}" for name in graph.nodes(side).names]
            return pd.util.hash_array(np.array(keys, dtype=object), categorize=False)

        return _mix(
            graph.once(("hash", side), hash_names) ^ _mix(np.array([self.seed + 1], np.uint64))
        )


@dataclass(frozen=True)
class PastMask:
    """Hide all that was reported after `year`. Meant for pairs that were unknown then.

    Attributes
    ----------
    year : int
        The last year whose reports are shown.

    See Also
    --------
    HashMask : Hides at random.

    Examples
    --------
    >>> from sklnc.graph import check_labelled
    >>> reports = pd.DataFrame({"lncrna": "LNC-A", "disease": ["rot", "wilt"]})
    >>> pairs, linked = check_labelled(reports, [1, 1])
    >>> graph = Graph.from_pairs(pairs, linked, evidence=reports.assign(year=[2010, 2020]))
    >>> _, past = next(PastMask(2015).split(graph, pairs.rows, pairs.cols))
    >>> past.links.toarray().tolist()
    [[1.0, 0.0]]
    """

    year: int

    def split(self, graph: Graph, rows: Array, cols: Array) -> Iterator[tuple[Array, Graph]]:
        """Yield all positions, with the graph of that year."""
        yield np.arange(len(rows)), graph.until(self.year)


Mask: TypeAlias = HashMask | PastMask
