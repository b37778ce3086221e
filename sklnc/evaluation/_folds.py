"""The folds that every model of a run shares."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from sklnc import model_selection
from sklnc._docs import fill_doc
from sklnc._limits import check_limit
from sklnc._utils import SIDES, Array, check_choice
from sklnc.datasets import Dataset
from sklnc.evaluation._compact import Rows
from sklnc.graph import Pairs, check_labelled
from sklnc.model_selection.sampling import link_degrees, matched_rows, sample_rows

#: The named splits, and the question that each one asks.
SPLITS = {
    "pair": "held-out pairs",
    "link": "held-out links against all unknown pairs",
    "lncrna": "new lncRNAs",
    "disease": "new diseases",
    "both": "new lncRNAs and new diseases",
    "hierarchy": "held-out links that the hierarchy does not imply",
    "matched": "held-out pairs of equally popular nodes",
}
SPLITTERS = {
    "pair": model_selection.PairKFold,
    "link": model_selection.LinkKFold,
    "lncrna": model_selection.LncRNAKFold,
    "disease": model_selection.DiseaseKFold,
    "both": model_selection.IndependentNodeKFold,
    "hierarchy": model_selection.HierarchyKFold,
    "matched": model_selection.PairKFold,
}
_MATCHED = "degree-matched"


@dataclass(frozen=True, eq=False)
class Fold:
    """One fold of one split, by the split's name and its `number` there, from 0.

    `candidates` names the unknown pairs that its links are set against: "all", "balanced" or
    "degree-matched". `n_splits` counts the folds of one repeat, if the splitter says. A split in
    time has the last `year` that it trains on.
    """

    cv: str
    number: int
    train_rows: Rows = field(repr=False)
    test_rows: Rows = field(repr=False)
    train_links: int
    test_links: int
    candidates: str
    n_splits: int | None = None
    year: int | None = None

    @property
    def train(self) -> Array:
        """The positions of the training rows."""
        return self.train_rows.positions

    @property
    def test(self) -> Array:
        """The positions of the test rows."""
        return self.test_rows.positions

    @property
    def is_scorable(self) -> bool:
        """Whether it has a link to train on, and both a link and an unknown pair to test."""
        return self.train_links > 0 and 0 < self.test_links < len(self.test_rows)


@dataclass(frozen=True)
class _Split:
    """A splitter, with the rules for which of its test rows count."""

    name: str
    splitter: Any
    candidates: str
    test_unlinked: bool
    random_state: int

    def cut(self, X: pd.DataFrame, y: Array, rows: Array | None) -> Iterator[Fold]:
        """Yield the folds of some `rows`, or of all."""
        # The codes as they are, since `check_pairs` would make a wider copy.
        columns = [X[side].array for side in SIDES]
        pairs = Pairs(*(own.categories for own in columns), *(own.codes for own in columns))
        linked, n_splits = y == 1, getattr(self.splitter, "n_splits", None)
        for number, (train, test) in enumerate(self._parts(X, y, pairs, rows)):
            train_rows = Rows(train, len(y))
            links = train_rows.where(linked)
            degrees = link_degrees(pairs.take(links), linked[links])
            test = np.flatnonzero(test) if test.dtype == bool else test
            if self.candidates == _MATCHED:
                kept = matched_rows(pairs.take(test), linked[test], degrees, self.random_state)
                test = test[kept]
            if not self.test_unlinked:
                test = test[_is_fair(pairs, train, test, degrees)]
            yield Fold(
                cv=self.name,
                number=number,
                train_rows=train_rows,
                test_rows=Rows(test, len(y)),
                train_links=len(links),
                test_links=int(linked[test].sum()),
                candidates=self.candidates,
                n_splits=n_splits,
                year=self._year(number),
            )

    def _year(self, number: int) -> int | None:
        if isinstance(self.splitter, model_selection.TemporalSplit):
            return int(np.atleast_1d(self.splitter.years)[number])
        return None

    def _parts(
        self, X: pd.DataFrame, y: Array, pairs: Pairs, rows: Array | None
    ) -> Iterator[tuple[Array, Array]]:
        """Yield each fold's training and test rows, as positions or as marks."""
        if rows is None and type(self.splitter) in SPLITTERS.values():
            return self.splitter.mark(pairs, y == 1)
        rows = np.arange(len(y)) if rows is None else rows
        parts = self.splitter.split(X.iloc[rows], y[rows])
        return ((rows[train], rows[test]) for train, test in parts)


@dataclass(frozen=True, eq=False, repr=False)
class Folds:
    """The pairs `X` and labels `y` of a data set, and all the `folds` of a run.

    Attributes
    ----------
    X : DataFrame
        Every pair, as ``lncrna, disease``.
    y : ndarray
        1 for a known link, 0 for an unknown pair.
    folds : list
        Those of all splits. Each has its ``cv`` and ``number``, and the positions in `X` of its
        ``train`` and ``test`` rows.
    test_unlinked : bool
        Whether a node that a fold leaves without links by chance is tested.

    See Also
    --------
    make_folds : Makes them.
    evaluate : Scores models on them, or predictions that were made elsewhere.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> folds = make_folds(make_dataset(12, 8, 30), n_splits=3)
    >>> [len(folds.links(fold)) for fold in folds.folds]
    [20, 20, 20]
    """

    X: pd.DataFrame
    y: Array
    folds: list[Fold]
    test_unlinked: bool = False
    _splits: Mapping[str, _Split] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"Folds({len(self.folds)} folds of {len(self.y):,} pairs: {', '.join(self._splits)})"

    def pairs(self, rows: Rows) -> pd.DataFrame:
        """Return the pairs of a fold's `train_rows` or `test_rows`."""
        index = rows.index
        return pd.DataFrame({side: self.X[side].array[index] for side in SIDES}, copy=False)

    def labels(self, rows: Rows) -> Array:
        """Return their labels."""
        return self.y[rows.index]

    def rows(self, positions: Array) -> pd.DataFrame:
        """Return some pairs with their ``label``."""
        return self.X.iloc[positions].assign(label=self.y[positions])

    def links(self, fold: Fold) -> pd.DataFrame:
        """Return the training links of a fold."""
        return self.X.iloc[fold.train_rows.where(self.y == 1)]

    def scorable(self) -> list[Fold]:
        """List the folds with a link to train on, and both a link and an unknown pair to test."""
        return [fold for fold in self.folds if fold.is_scorable]

    def within(self, fold: Fold, n_folds: int) -> list[Fold]:
        """Split a fold's training rows as its own split does; return the first scorable folds."""
        inner = self._splits[fold.cv].cut(self.X, self.y, fold.train)
        cause = "no part has both a link and an unknown pair to test."
        try:
            if found := list(islice((own for own in inner if own.is_scorable), n_folds)):
                return found
        except (ValueError, IndexError) as error:  # a splitter of fixed rows raises the second
            cause = str(error)
        where = f"fold {fold.number} of {fold.cv!r}"
        raise ValueError(f"Cannot split the training rows of {where} again, to tune: {cause}")

    def to_frame(self) -> pd.DataFrame:
        """List the folds for use elsewhere: ``lncrna, disease, label, cv, fold, role``."""
        tables = [
            self.rows(positions).assign(cv=fold.cv, fold=fold.number, role=role)
            for fold in self.folds
            for role, positions in (("train", fold.train), ("test", fold.test))
        ]
        return pd.concat(tables, ignore_index=True)

    def align(self, name: str, predictions: pd.DataFrame) -> dict[Fold, Array]:
        """Order scores that were made elsewhere like each fold's test rows."""
        columns = ["cv", "fold", *SIDES, "score"]
        if not set(columns) <= set(predictions.columns):
            raise ValueError(f"The predictions of {name!r} need the columns {', '.join(columns)}.")
        aligned = {}
        for fold in self.folds:
            own = predictions[(predictions["cv"] == fold.cv) & (predictions["fold"] == fold.number)]
            own = own[columns].astype(dict.fromkeys(SIDES, str)).drop_duplicates()
            where = f"The predictions of {name!r} for fold {fold.number} of {fold.cv!r}"
            if own.duplicated(list(SIDES)).any():
                raise ValueError(f"{where} give one pair several scores.")
            test = self.pairs(fold.test_rows).astype(str).merge(own, how="left")
            aligned[fold] = pd.to_numeric(test["score"], errors="coerce").to_numpy(dtype=float)
            if (missing := ~np.isfinite(aligned[fold])).any():
                pair = ", ".join(test.loc[missing.argmax(), list(SIDES)])
                raise ValueError(
                    f"{where} lack a score for {missing.sum():,} test pairs, such as {pair}. "
                    "Use the same data, splits and seed as for the exported folds."
                )
        return aligned


@fill_doc
def make_folds(
    data: Dataset,
    cv: Any = "pair",
    *,
    n_splits: int = 5,
    n_repeats: int = 1,
    candidates: str = "all",
    test_unlinked: bool = False,
    random_state: int = 0,
) -> Folds:
    """Cut a data set into folds.

    Parameters
    ----------
    {data}
    {folds}
    random_state : int, default=0
        Seeds the folds.
    """
    check_choice("candidates", candidates, ("all", "balanced"))
    check_size(data)
    X, y = data.pairs()
    y = y.astype(np.int8)  # there may be a hundred million
    sampled = None if candidates == "all" else sample_rows(*check_labelled(X, y), 1, random_state)
    folds: list[Fold] = []
    splits = {}
    for name, splitter in _name_splitters(cv).items():
        matched = isinstance(splitter, str) and splitter == "matched"
        if isinstance(splitter, str):
            check_choice("cv", splitter, SPLITS)
            extra = {"side_info": data.side_info} if splitter == "hierarchy" else {}
            splitter = SPLITTERS[splitter](
                n_splits, n_repeats=n_repeats, random_state=random_state, **extra
            )
        against = _MATCHED if matched else candidates
        splits[name] = _Split(name, splitter, against, test_unlinked, random_state)
        folds += splits[name].cut(X, y, None if matched else sampled)
    return Folds(X, y, folds, test_unlinked, splits)


def check_size(data: Dataset) -> None:
    """Refuse more pairs than can be evaluated."""
    check_limit("The data", data.n_pairs, "pairs", "Evaluate on fewer lncRNAs or diseases.")


def _is_fair(pairs: Pairs, train: Array, test: Array, degrees: tuple[Array, Array]) -> Array:
    """Mark the test pairs whose nodes each have a training link, or are held out by design."""
    fair = np.ones(len(test), dtype=bool)
    for nodes, own in zip((pairs.rows, pairs.cols), degrees, strict=True):
        trained_on = np.zeros(len(own), dtype=bool)
        trained_on[nodes[train]] = True
        if trained_on[nodes[test]].any():
            fair &= own[nodes[test]] > 0
    return fair


def _name_splitters(cv: Any) -> Mapping[str, Any]:
    if isinstance(cv, Mapping):
        return cv
    if isinstance(cv, str):
        cv = cv.split(",")
    named = {}
    for splitter in cv if isinstance(cv, list | tuple) else [cv]:
        if isinstance(splitter, str):
            name = splitter = splitter.strip().casefold()
        elif not hasattr(splitter, "split"):
            raise ValueError(f"cv must be names of splits, or splitters; got {splitter!r}.")
        elif (name := type(splitter).__name__) in named:
            raise ValueError(f"cv has two of {name}; give a dict to name them.")
        named[name] = splitter
    if not named:
        raise ValueError("cv names no split.")
    return named
