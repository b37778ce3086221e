"""Fitting a model without some links, and looking for those in its lists."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._utils import Array, other_side
from sklnc.datasets import Dataset
from sklnc.estimators import DegreeBaseline
from sklnc.evaluation._models import Recipe
from sklnc.evaluation._pseudonyms import pseudonyms
from sklnc.evaluation._referee import Referee
from sklnc.evaluation.list_check import ListCheck
from sklnc.genome import fold_changes_of
from sklnc.graph import Pairs, is_among, sort_names
from sklnc.metrics import per_disease_scores, pooled_aupr
from sklnc.model_selection import HierarchyKFold, PairKFold
from sklnc.ranking.lists import ListKind, score_pairs

# A list is checked if this share of its known links are its own, not its subtypes' or synonyms'.
_OWN_SHARE = 1 / 3

Scorer = Callable[[Pairs], Array]


@dataclass
class Trial:
    """A `model` that sees only `past`, as of any `year`, and has the `hidden` links to find."""

    model: Any
    referee: Referee
    past: Dataset
    hidden: pd.DataFrame
    year: int | None = None

    @classmethod
    def of_year(cls, model: Any, referee: Referee, year: int) -> Self:
        """Hide all that was first reported after a year."""
        later = referee.data.associations[referee.years_found.to_numpy() > year]
        return cls(model, referee, referee.view(year=year), later, year)

    @classmethod
    def at_random(cls, model: Any, referee: Referee, random_state: int) -> Self | None:
        """Hide a fifth of the links, so that the hierarchy gives none away; None if too few."""
        data = referee.data
        X, y = data.pairs(negatives=1)
        splitter: Any = PairKFold(random_state=random_state)
        if data.side_info.hierarchy:
            splitter = HierarchyKFold(side_info=data.side_info, random_state=random_state)
        try:
            train, test = next(splitter.split(X, y))
        except ValueError:  # fewer links than folds
            return None
        kept, hidden = (is_among(data.associations, X.iloc[rows]) for rows in (train, test))
        return cls(model, referee, referee.view(kept), data.associations[hidden])

    def check(
        self, kind: ListKind, queries: Iterable[str] | None = None, n_scored: float = np.inf
    ) -> ListCheck:
        """Count the hits in the lists of some queries, by default of all with links of their own.

        With `n_scored`, lists are drawn at random until so many have a link to find.
        """
        past, side, other = self.past, kind.side, other_side(kind.side)
        names = self._own_queries(kind) if queries is None else list(queries)
        choices, is_hit, is_left_out = self._outcomes(kind, names)
        lists = pd.DataFrame(
            {
                "known": past.count_links(side, names),
                "length": np.minimum(len(choices) - is_left_out.sum(axis=1), kind.top),
                "hidden": is_hit.sum(axis=1),
            },
            every_query := pd.Index(names, dtype=object, name=side),
        )
        drawn = lists.query("known > 0 and length > 0").sample(frac=1, random_state=0)
        lists = lists[every_query.isin(drawn.index[(drawn["hidden"] > 0).cumsum() <= n_scored])]

        # Only a list with something to find needs its scores.
        scored = lists.index[lists["hidden"] > 0]
        at = every_query.get_indexer(scored)
        query, choice = np.nonzero(~is_left_out[at].toarray())
        nodes, places = {side: scored, other: choices}, {side: query, other: choice}
        pairs = Pairs(nodes["lncrna"], nodes["disease"], places["lncrna"], places["disease"])
        labels, recall, aupr = is_hit[at].toarray()[query, choice], f"recall_at_{kind.top}", {}
        for name, score in self._rankings(kind).items():
            figures, aupr[name] = pd.DataFrame(columns=[recall, "aupr"], dtype=float), np.nan
            if not labels.all():
                scores = score(pairs)
                figures = per_disease_scores(labels, scores, pairs.to_frame()[side], [kind.top])
                aupr[name] = pooled_aupr(labels, scores)
            figures = figures.reindex(lists.index)
            # The recall is blank where the list holds every candidate, or has nothing to find.
            lists[f"{name}_hits"] = figures[recall].fillna(1) * lists["hidden"]
            lists[f"{name}_aupr"] = figures["aupr"]
        is_chosen = kind.genes is not None
        return ListCheck(side, kind.top, self.year, lists, aupr, kind.unstudied, is_chosen)

    def _own_queries(self, kind: ListKind) -> list[str]:
        own = self.past.associations[kind.side].value_counts()
        names = sort_names(own.index)
        known = self.past.count_links(kind.side, names.tolist())
        return names[own[names].to_numpy() >= _OWN_SHARE * known].tolist()

    def _outcomes(
        self, kind: ListKind, queries: list[str]
    ) -> tuple[pd.Index, sparse.csr_array, sparse.csr_array]:
        """Return the nodes to choose from, and mark each query's hits and what it leaves out.

        Left out is what was known already, and what is neither a hit nor a miss: a link that has
        no date, or that was reported only for a broader disease.
        """
        data, past, other = self.referee.data, self.past, other_side(kind.side)
        nodes = past.nodes(other)
        # A node with neither a visible link nor a place in the genome may be in the data only
        # because of a hidden link. Its mere presence would give that link away.
        is_independent = nodes.isin(
            [*past.associations[other].unique(), *past.side_info.genome_wide(other)]
        )
        is_giveaway = nodes.isin(data.associations[other].unique()) & ~is_independent
        pool = kind.pool(past) & ~is_giveaway

        known_then = past.known_for(kind.side, queries)
        known_today = past.known_for(kind.side, queries, data.associations)
        reported = past.known_for(kind.side, queries, self.hidden, broader=False)
        is_hit = (reported > known_then).multiply(is_independent).tocsr()
        is_hit.eliminate_zeros()
        return nodes[pool], is_hit[:, pool], (known_today > is_hit)[:, pool]

    def _rankings(self, kind: ListKind) -> dict[str, Scorer]:
        rankings: dict[str, Scorer] = {
            "model": self._score,
            "popularity": partial(score_pairs, self._popularity),
        }
        if kind.unstudied and self.past.side_info.has("differential_expression"):
            rankings["fold_change"] = self._fold_change_sizes
        return rankings

    def _score(self, pairs: Pairs) -> Array:
        model, names = self._fitted
        lncrnas = pairs.lncrnas.map(lambda name: names.get(name, name))
        return score_pairs(model, replace(pairs, lncrnas=lncrnas))

    def _fold_change_sizes(self, pairs: Pairs) -> Array:
        graph, rows, cols = self.past.graph.locate(pairs)
        return np.abs(fold_changes_of(graph).at(rows, cols)[0])

    @cached_property
    def _popularity(self) -> DegreeBaseline:
        return DegreeBaseline().fit(self.past.associations, np.ones(len(self.past.associations)))

    @cached_property
    def _fitted(self) -> tuple[Any, dict[str, str]]:
        """Fit the model. A user's own may look genes up by name, so only ours get pseudonyms."""
        is_ours = isinstance(self.model, Recipe) and self.model.is_built_in
        names = pseudonyms(self.past) if is_ours and self.year is not None else {}
        seen = self.past.with_genes_renamed(names) if names else self.past
        model = self.referee.model_for(self.model, seen, self.year)
        return model.fit(*seen.training_pairs()), names
