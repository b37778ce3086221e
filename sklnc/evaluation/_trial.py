"""One fit on the past, whose lists are searched for the links that it was not shown."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from sklnc._models import MODELS
from sklnc._utils import Array, Side, check_count, other_side
from sklnc.datasets import Dataset
from sklnc.estimators import DegreeBaseline
from sklnc.evaluation._hindsight import pseudonyms
from sklnc.evaluation._models import Recipe
from sklnc.evaluation._referee import Referee
from sklnc.graph import Pairs, sort_names
from sklnc.metrics import per_disease_scores, pooled_aupr
from sklnc.ranking import fold_change_sizes, score_pairs

_CHECKED_PAIRS = 2_000_000
_OWN_SHARE = 1 / 3

Scorer = Callable[[Pairs], Array]


@dataclass(frozen=True)
class ListCheck:
    """How many hidden links the lists of a model, and of a baseline, found.

    Attributes
    ----------
    side : {"disease", "lncrna"}
        What each list was for.
    top : int
        The length of a list.
    year : int or None
        The last training year. None if links were hidden at random.
    lists : DataFrame
        One row a list, with the columns ``known`` (its links when it was made), ``length, hidden,
        model_hits, popularity_hits, model_aupr, popularity_aupr``. Tied scores share a hit. What
        is known and what is a hit follow `Dataset.covers`.
    model_aupr, popularity_aupr : float
        Average precision, pooled over the candidates of the lists with a link to find.
    baseline : {"popularity", "fold change", "chance"}
        What the fields and columns called ``popularity`` stand for. Lists of unstudied genes have
        no popularity, and are set against the size of the fold change, or else against chance.
    among : bool
        Whether the lists held only some chosen lncRNAs.

    See Also
    --------
    check_lists : Makes one.
    sklnc.report.describe_check : Puts it into words.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> from sklnc.evaluation import check_lists
    >>> check = check_lists("degree", make_dataset(30, 20, 100), top=5)
    >>> check.side, check.top, check.baseline
    ('disease', 5, 'popularity')
    >>> check.model_aupr == check.popularity_aupr
    True
    """

    side: Side
    top: int
    year: int | None
    lists: pd.DataFrame = field(repr=False)
    model_aupr: float
    popularity_aupr: float
    baseline: str = "popularity"
    among: bool = False

    @property
    def unstudied(self) -> bool:
        """Whether the lists held only lncRNAs without any link."""
        return self.baseline != "popularity"


@dataclass
class Trial:
    """A `model` that sees `past`, as of any `year`, and not the `hidden` links."""

    model: Any
    referee: Referee
    past: Dataset
    hidden: Array
    year: int | None

    def check(
        self,
        side: Side,
        top: int,
        include: list[str] | None,
        unstudied: bool = False,
        among: Collection[str] | None = None,
    ) -> ListCheck | None:
        """Look for the hidden links in the lists of one side. `include` None checks all lists."""
        data, past, other = self.referee.data, self.past, other_side(side)
        top, choices = check_count("top", top), past.nodes(other)
        if not self.hidden.any():
            return None
        queries = sort_names([*past.associations[side], *past.match(side, include or ()).values()])
        # Any other node is in the data because of a link to come, if it has one, so it is no test.
        fair = choices.isin(
            [*past.associations[other].unique(), *past.side_info.genome_wide(other)]
        )
        offered = fair | ~choices.isin(data.associations[other])
        if unstudied:
            offered &= choices.isin(past.unstudied)
        if among is not None:
            offered &= choices.isin(among)
        names = queries.tolist()
        known, ever = (
            past.known_for(side, names, d.associations)[:, offered] for d in (past, data)
        )
        found = past.known_for(side, names, data.associations[self.hidden], broader=False)
        found = (found[:, offered] > known).multiply(fair[offered]).tocsr()
        found.eliminate_zeros()
        # What is reported without a date, or only for a broader disease, is no hit and no miss.
        gone = ever > found
        lists = pd.DataFrame({"known": past.count_links(side, names)}, queries)
        lists["length"] = np.minimum(offered.sum() - gone.sum(axis=1), top)
        lists["hidden"] = found.sum(axis=1)
        # A name whose links are mostly those of its subtypes or twins would repeat their lists.
        own = past.associations[side].value_counts().reindex(queries, fill_value=0)
        wanted = (own >= _OWN_SHARE * lists["known"]) | queries.isin(include or ())
        lists = lists[wanted & (lists["known"] > 0) & (lists["length"] > 0)]
        if include is not None:
            lists = _sample(lists, include, max(20, _CHECKED_PAIRS // len(choices)))
        if not len(scored := lists.index[lists["hidden"] > 0]):
            return None

        at = queries.get_indexer(scored)
        query, choice = np.nonzero(~gone[at].toarray())
        ends = {side: (scored, query), other: (choices[offered], choice)}
        pairs = Pairs(ends["lncrna"][0], ends["disease"][0], ends["lncrna"][1], ends["disease"][1])
        labels, pooled = found[at].toarray()[query, choice], []
        if labels.all():
            return None
        baseline, its_scores = self._baseline(unstudied)
        for name, score in (("model", self._score), ("popularity", its_scores)):
            scores = score(pairs)
            table = per_disease_scores(labels, scores, pairs.to_frame()[side], [top])
            table = table.reindex(lists.index)
            # The recall is blank where the list holds every candidate, or has nothing to find.
            lists[f"{name}_hits"] = table[f"recall_at_{top}"].fillna(1) * lists["hidden"]
            lists[f"{name}_aupr"] = table["aupr"]
            pooled.append(pooled_aupr(labels, scores))
        return ListCheck(
            side,
            top,
            self.year,
            lists.rename_axis(side),
            pooled[0],
            pooled[1],
            baseline,
            among is not None,
        )

    @cached_property
    def _score(self) -> Scorer:
        """Fit the model. A user's own may look genes up by name, so only ours get pseudonyms."""
        is_ours = isinstance(self.model, Recipe) and self.model.name.casefold() in MODELS
        names = pseudonyms(self.past) if is_ours and self.year is not None else {}
        seen = self.past.with_genes_renamed(names) if names else self.past
        fitted = self.referee.model_for(self.model, seen, self.year).fit(*seen.training_pairs())

        def score(pairs: Pairs) -> Array:
            lncrnas = pairs.lncrnas.map(lambda name: names.get(name, name))
            return score_pairs(fitted, Pairs(lncrnas, pairs.diseases, pairs.rows, pairs.cols))

        return score

    def _baseline(self, unstudied: bool) -> tuple[str, Scorer]:
        if not unstudied:
            links = self.past.associations
            return "popularity", partial(
                score_pairs, DegreeBaseline().fit(links, np.ones(len(links)))
            )
        name = "fold change" if self.past.side_info.has("differential_expression") else "chance"
        return name, partial(fold_change_sizes, self.past)


def _sample(lists: pd.DataFrame, include: list[str], n_scored: int) -> pd.DataFrame:
    """Draw lists, those of `include` first, until so many have a link to find."""
    drawn = lists.sample(frac=1, random_state=0)
    drawn = drawn.iloc[np.argsort(~drawn.index.isin(include), kind="stable")]
    return lists[lists.index.isin(drawn.index[(drawn["hidden"] > 0).cumsum() <= n_scored])]
