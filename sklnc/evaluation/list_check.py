"""How the lists of a model did on links that it was not shown."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from sklnc._utils import Array, Side

# Lists are alike if their numbers of known links differ by at most this factor.
_ALIKE = 3


class Verdict(StrEnum):
    """What the hits of some lists say of the model, against its baseline."""

    #: It is ahead by at least two standard deviations of a tie.
    BETTER = "better"
    UNCLEAR = "may be chance"
    NO_BETTER = "no better"


class Tally(NamedTuple):
    """The sums over some lists, which had from `fewest_known` to `most_known` links each."""

    lists: int
    fewest_known: int
    most_known: int
    length: int
    hidden: int
    model_hits: float
    baseline_hits: float
    verdict: Verdict


@dataclass(frozen=True)
class ListCheck:
    """How many hidden links the lists of a model, and of simple rules, found.

    Attributes
    ----------
    side : {"disease", "lncrna"}
        What each list was for.
    top : int
        The length of a list.
    year : int or None
        The last training year. None if links were hidden at random.
    lists : DataFrame
        One row a list, with the columns ``known`` (its links when it was made), ``length`` and
        ``hidden``; and for each ranking in `aupr` its hits and its average precision, as in
        ``model_hits, popularity_aupr``. Tied scores share a hit. What is known and what is a hit
        follow `Dataset.covers`.
    aupr : dict
        Average precision, pooled over the candidates of the lists with a link to find: of the
        "model", of "popularity" and, for unstudied genes, of the size of any "fold_change".
    unstudied : bool
        Whether the lists held only lncRNAs without any link. Popularity is then chance.
    among : bool
        Whether they held only some chosen lncRNAs.

    See Also
    --------
    check_lists : Makes one.
    sklnc.Shortlist : Has those of its lists, as the table `checks`.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> from sklnc.evaluation import check_lists
    >>> check = check_lists("degree", make_dataset(30, 20, 100), top=5)
    >>> check.side, check.top, check.baseline
    ('disease', 5, 'popularity')
    >>> print(check.overall.verdict)
    no better
    """

    side: Side
    top: int
    year: int | None
    lists: pd.DataFrame = field(repr=False)
    aupr: dict[str, float]
    unstudied: bool = False
    among: bool = False

    @property
    def model_aupr(self) -> float:
        """The model's pooled average precision."""
        return self.aupr["model"]

    @property
    def popularity_aupr(self) -> float:
        """That of ranking by the number of links alone."""
        return self.aupr["popularity"]

    @property
    def baseline(self) -> str:
        """What the model is set against: "popularity", "fold change" or "chance"."""
        if "fold_change" in self.aupr:
            return "fold change"
        return "chance" if self.unstudied else "popularity"

    @property
    def overall(self) -> Tally:
        """The sums over all the lists, and their ``verdict``."""
        return _tally(self._figures)

    def of(self, query: str) -> Tally | None:
        """Return the figures of one query's list, if it was checked."""
        if query not in self.lists.index:
            return None
        return _tally(self._figures[[self.lists.index.get_loc(query)]])

    def like(self, n_known: int) -> Tally | None:
        """Sum the lists that had between a third and three times so many known links, if any."""
        known = self._figures[:, 0]
        is_alike = (known >= n_known / _ALIKE) & (known <= n_known * _ALIKE)
        return _tally(self._figures[is_alike]) if is_alike.any() else None

    @cached_property
    def _figures(self) -> Array:
        baseline = "fold_change_hits" if "fold_change" in self.aupr else "popularity_hits"
        return self.lists[["known", "length", "hidden", "model_hits", baseline]].to_numpy(float)


def _tally(figures: Array) -> Tally:
    known, length, hidden, model, baseline = figures.T
    gains = model - baseline
    # The spread of their sum, if either side were as likely to win each list.
    deviation = np.sqrt(gains @ gains)
    verdict = Verdict.BETTER if gains.sum() >= 2 * deviation else Verdict.UNCLEAR
    if round(gains.sum()) <= 0:
        verdict = Verdict.NO_BETTER
    counts = map(int, (len(known), known.min(), known.max(), length.sum(), hidden.sum()))
    return Tally._make([*counts, float(model.sum()), float(baseline.sum()), verdict])
