"""A model to ask, and the data that it is asked about."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from sklnc._cache import kept, load, save
from sklnc.datasets import Dataset, GeneList
from sklnc.evaluation import ListCheck, Recipe, Referee, describe_model, name_models
from sklnc.evaluation.checker import Checker
from sklnc.ranking import explain_score
from sklnc.ranking.lists import ListKind


class Question:
    """Screens the tables, fits the model and checks it, each once and only if it is needed.

    Parameters
    ----------
    about : Dataset or GeneList
        The data, or an experiment with its data.
    model : estimator, Recipe or str
    trust_tables : bool, default=False
    random_state : int, default=0
    key : optional
        What the cache knows `about` by. With it, the work of a built-in model is kept for the next
        question.
    """

    def __init__(
        self,
        about: Dataset | GeneList,
        model: Any,
        trust_tables: bool = False,
        random_state: int = 0,
        key: Any = None,
    ) -> None:
        self.genes = about if isinstance(about, GeneList) else None
        self.data = (about.data if isinstance(about, GeneList) else about).with_own_log()
        ((self.model_name, self.model),) = name_models(model, random_state).items()
        self.referee, self.random_state = Referee(self.data, trust_tables), random_state
        # The code of a user's own model may change, or read anything.
        is_certain = key is not None and isinstance(self.model, Recipe) and self.model.is_built_in
        self._facts = (key, self.model, trust_tables) if is_certain else None
        self._leak_note: str | None = None

    def screen(self) -> str:
        """Say, also in the log, what becomes of any table that seems computed from the links."""

        def find_leaks() -> str:
            self.referee.withheld(self.data.side_info)
            return self.referee.note

        if self._leak_note is None:
            self._leak_note = kept(self._key("screen"), find_leaks)
            if self._leak_note:
                self.data.log.note("side tables", self._leak_note, len(self.data.associations) + 1)
        return self._leak_note

    @cached_property
    def fitted(self) -> Any:
        """The model, fitted on all the links and on the tables that it may see."""

        def fit() -> Any:
            usable = self.referee.view()
            model = self.referee.model_for(self.model, usable)
            return model.fit(*usable.training_pairs(self.random_state))

        return kept(self._key("fit"), fit)

    def check(self, asked: Mapping[ListKind, list[str]]) -> list[ListCheck | None]:
        """Check each kind of list on hidden links, with the lists of its queries among them."""
        checker = load(self._key("check")) or Checker(self.model, self.referee)
        n_kept = len(checker.samples)
        checks = checker.check(asked)
        if len(checker.samples) > n_kept:
            save(self._key("check"), checker)
        return checks

    def explain(self, disease: str, lncrna: str) -> pd.DataFrame:
        """Do `explain_score`, among the genes of any experiment."""
        if self.genes is None:
            return explain_score(self.fitted, self.data, disease=disease, lncrna=lncrna)
        names = self.genes.candidates.index
        if lncrna not in names:
            status = self.genes.genes["status"][self.genes.genes["gene"] == lncrna]
            cause = f"it is {status.iloc[0]!r} in" if len(status) else "it is not in"
            raise ValueError(
                f"{lncrna} has no rank: {cause} {self.genes.name}. For its rank among all genes, "
                "leave out --among."
            )
        return explain_score(self.fitted, self.data, disease=disease, lncrna=lncrna, among=names)

    def record(self) -> dict[str, Any]:
        """Return what run.json says of the fit."""
        models = {self.model_name: describe_model(self.fitted)}
        return {"models": models, "leak_note": self.screen()}

    def _key(self, step: str) -> Any:
        return self._facts and (step, *self._facts)
