"""Checking the lists of a question: on the latest links if dates suffice, else on random ones."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from sklnc._utils import other_side
from sklnc.evaluation._models import name_models
from sklnc.evaluation._referee import Referee
from sklnc.evaluation.list_check import ListCheck
from sklnc.evaluation.trials import Trial
from sklnc.graph import sort_names
from sklnc.ranking.lists import ListKind

# The sample has as many lists as make so many pairs, but no fewer than the second number.
_SAMPLED_PAIRS, _MIN_LISTS = 2_000_000, 20


class Checker:
    """Does `check_lists` for any number of kinds of list, which share their fits.

    Attributes
    ----------
    samples : dict
        The lists of each trial and kind that have been checked, and so serve any later question.
    """

    def __init__(self, model: Any, referee: Referee, random_state: int = 0) -> None:
        (self.model,) = name_models(model, random_state).values()
        self.referee, self.random_state = referee, random_state
        self.samples: dict[tuple[int | None, ListKind], ListCheck] = {}

    def check(self, asked: Mapping[ListKind, Iterable[str]]) -> list[ListCheck | None]:
        """Check a sample of each kind of list, and those of its queries, all on one trial.

        A kind that has no link to find gets None.
        """
        checks = [self._check(self._by_year, kind, set(names)) for kind, names in asked.items()]
        if any(checks):
            return checks
        return [self._check(self._at_random, kind, set(names)) for kind, names in asked.items()]

    def _check(self, trial: Trial | None, kind: ListKind, include: set[str]) -> ListCheck | None:
        if trial is None:
            return None
        if (trial.year, kind) not in self.samples:
            n_lists = _SAMPLED_PAIRS // len(trial.past.nodes(other_side(kind.side)))
            self.samples[trial.year, kind] = trial.check(kind, n_scored=max(_MIN_LISTS, n_lists))
        check = self.samples[trial.year, kind]
        names = trial.past.match(kind.side, include.difference(check.lists.index)).values()
        if further := sort_names(names).difference(check.lists.index).tolist():
            more = trial.check(kind, further)
            lists = pd.concat([check.lists, more.lists])
            lists = lists.loc[sort_names(lists.index)].rename_axis(kind.side)
            check = replace(more if np.isnan(check.model_aupr) else check, lists=lists)
        return None if np.isnan(check.model_aupr) else check

    @cached_property
    def _by_year(self) -> Trial | None:
        year = self.referee.check_year
        return None if year is None else Trial.of_year(self.model, self.referee, year)

    @cached_property
    def _at_random(self) -> Trial | None:
        return Trial.at_random(self.model, self.referee, self.random_state)
