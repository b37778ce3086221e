"""One fit on the past, whose lists are searched for the links that it was not shown."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from sklnc._utils import Array, Side, other_side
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


@dataclass(frozen=True)
class Kind:
    """A kind of list: for which `side`, how long, and of which lncRNAs."""

    side: Side
    top: int
    unstudied: bool = False
    among: frozenset[str] | None = None


@dataclass
class Trial:
    """A `model` that sees `past`, as of any `year`, and not the `hidden` links."""

    model: Any
    referee: Referee
    past: Dataset
    hidden: Array
    year: int | None
    samples: dict[Kind, ListCheck] = field(default_factory=dict)

    def check_all(self, kind: Kind) -> ListCheck | None:
        """Look for the hidden links in every list of a kind. None if there are none to find."""
        return _if_any(self._measure(kind, self._own_lists(kind)))

    def check_sample(self, kind: Kind, include: Iterable[str]) -> ListCheck | None:
        """Do that for a sample, which serves any later question too, and for some more lists."""
        if kind not in self.samples:
            n_lists = max(20, _CHECKED_PAIRS // len(self.past.nodes(other_side(kind.side))))
            self.samples[kind] = self._measure(kind, self._own_lists(kind), n_lists)
        check = self.samples[kind]
        names = self.past.match(kind.side, set(include).difference(check.lists.index)).values()
        if names := sort_names(names).difference(check.lists.index).tolist():
            more = self._measure(kind, names)
            lists = pd.concat([check.lists, more.lists])
            lists = lists.loc[sort_names(lists.index)].rename_axis(kind.side)
            check = replace(_if_any(check) or more, lists=lists)
        return _if_any(check)

    def _own_lists(self, kind: Kind) -> list[str]:
        """Name the lists, less those whose links are mostly their subtypes' or twins'."""
        own = self.past.associations[kind.side].value_counts()
        names = sort_names(own.index)
        known = self.past.count_links(kind.side, names.tolist())
        return names[own[names].to_numpy() >= _OWN_SHARE * known].tolist()

    def _measure(self, kind: Kind, names: list[str], n_scored: float = np.inf) -> ListCheck:
        """Draw lists until so many have a link to find, and count the hits in them."""
        data, past, side, other = self.referee.data, self.past, kind.side, other_side(kind.side)
        choices, queries = past.nodes(other), pd.Index(names, dtype=object, name=side)
        # Any other node is in the data because of a link to come, if it has one, so it is no test.
        fair = choices.isin(
            [*past.associations[other].unique(), *past.side_info.genome_wide(other)]
        )
        offered = fair | ~choices.isin(data.associations[other].unique())
        if kind.unstudied:
            offered &= choices.isin(past.unstudied)
        if kind.among is not None:
            offered &= choices.isin(kind.among)
        known, ever = (
            past.known_for(side, names, d.associations)[:, offered] for d in (past, data)
        )
        found = past.known_for(side, names, data.associations[self.hidden], broader=False)
        found = (found[:, offered] > known).multiply(fair[offered]).tocsr()
        found.eliminate_zeros()
        # What is reported without a date, or only for a broader disease, is no hit and no miss.
        gone = ever > found
        lists = pd.DataFrame({"known": past.count_links(side, names)}, queries)
        lists["length"] = np.minimum(offered.sum() - gone.sum(axis=1), kind.top)
        lists["hidden"] = found.sum(axis=1)
        drawn = lists[(lists["known"] > 0) & (lists["length"] > 0)].sample(frac=1, random_state=0)
        lists = lists[queries.isin(drawn.index[(drawn["hidden"] > 0).cumsum() <= n_scored])]

        scored = lists.index[lists["hidden"] > 0]
        at = queries.get_indexer(scored)
        query, choice = np.nonzero(~gone[at].toarray())
        ends = {side: (scored, query), other: (choices[offered], choice)}
        pairs = Pairs(ends["lncrna"][0], ends["disease"][0], ends["lncrna"][1], ends["disease"][1])
        labels, pooled = found[at].toarray()[query, choice], [np.nan, np.nan]
        baseline, its_scores = self._baseline(kind.unstudied)
        for i, (name, score) in enumerate((("model", self._score), ("popularity", its_scores))):
            table = pd.DataFrame(columns=[f"recall_at_{kind.top}", "aupr"], dtype=float)
            if not labels.all():
                scores = score(pairs)
                table = per_disease_scores(labels, scores, pairs.to_frame()[side], [kind.top])
                pooled[i] = pooled_aupr(labels, scores)
            table = table.reindex(lists.index)
            # The recall is blank where the list holds every candidate, or has nothing to find.
            lists[f"{name}_hits"] = table[f"recall_at_{kind.top}"].fillna(1) * lists["hidden"]
            lists[f"{name}_aupr"] = table["aupr"]
        is_among = kind.among is not None
        return ListCheck(side, kind.top, self.year, lists, pooled[0], pooled[1], baseline, is_among)

    @cached_property
    def _fitted(self) -> tuple[Any, dict[str, str]]:
        """Fit the model. A user's own may look genes up by name, so only ours get pseudonyms."""
        is_ours = isinstance(self.model, Recipe) and self.model.is_built_in
        names = pseudonyms(self.past) if is_ours and self.year is not None else {}
        seen = self.past.with_genes_renamed(names) if names else self.past
        model = self.referee.model_for(self.model, seen, self.year)
        return model.fit(*seen.training_pairs()), names

    def _score(self, pairs: Pairs) -> Array:
        model, names = self._fitted
        lncrnas = pairs.lncrnas.map(lambda name: names.get(name, name))
        return score_pairs(model, replace(pairs, lncrnas=lncrnas))

    def _baseline(self, unstudied: bool) -> tuple[str, Scorer]:
        if not unstudied:
            links = self.past.associations
            return "popularity", partial(
                score_pairs, DegreeBaseline().fit(links, np.ones(len(links)))
            )
        name = "fold change" if self.past.side_info.has("differential_expression") else "chance"
        return name, partial(fold_change_sizes, self.past)


def _if_any(check: ListCheck) -> ListCheck | None:
    return None if np.isnan(check.model_aupr) else check
