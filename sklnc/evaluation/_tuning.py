"""Choosing a model's settings inside each training fold, with one budget for all models."""

import json
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import ParameterSampler

from sklnc._models import MODELS
from sklnc._utils import check_choice, check_count
from sklnc.estimators import DegreeBaseline
from sklnc.evaluation._folds import Fold, Folds
from sklnc.evaluation._models import plain
from sklnc.evaluation._run import Outcome
from sklnc.evaluation._spaces import SEARCH_SPACES, Space
from sklnc.metrics import per_disease_scores, pooled_scores

Setting: TypeAlias = dict[str, Any]
#: Fits a model on some folds, each with its setting.
Runner: TypeAlias = Callable[[Iterable[tuple[Fold, Setting]]], Iterator[tuple[Fold, Outcome]]]


@dataclass(frozen=True)
class Tuning:
    """How `evaluate` tunes each model inside each training fold.

    A fold's training rows are split again, by the same kind of split. Each setting is scored on
    these inner folds, and the best is fitted on the whole training fold. No test row takes part.

    Parameters
    ----------
    n_settings : int
        The budget of each model: the model as given, and ``n_settings - 1`` settings drawn at
        random from its space. Of equal scores, the earlier setting wins.
    n_folds : int, default=3
        How many of the inner folds to score each setting on.
    metric : {"auc", "aupr", "disease_auc", "disease_aupr"}, default="auc"
        What to maximise. See `Evaluation.scores`.
    spaces : dict, optional
        For a model's label, its parameters' lists of values or SciPy distributions. By default a
        model's own attribute ``search_space``, or else its entry in `SEARCH_SPACES`.

    Attributes
    ----------
    n_settings, n_folds, metric, spaces
        As given. They cannot be changed.

    See Also
    --------
    Evaluation.tuning : The record of each search.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> from sklnc.evaluation import evaluate
    >>> tune = Tuning(3, n_folds=1, spaces={"ping": {"alpha": [0.1, 0.9]}})
    >>> record = evaluate("ping", make_dataset(), n_splits=2, tune=tune).tuning
    >>> len(record), int(record["chosen"].sum())
    (6, 2)
    """

    n_settings: int
    n_folds: int = 3
    metric: str = "auc"
    spaces: Mapping[str, Space] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_count("The number of settings to tune", self.n_settings)
        check_count("The number of inner folds", self.n_folds)
        check_choice("metric", self.metric, ("auc", "aupr", "disease_auc", "disease_aupr"))


class Search:
    """The tuning of one run. It refuses a bad space or split before any model is fitted."""

    def __init__(self, tuning: Tuning, models: Mapping[str, Any], folds: Folds, seed: int) -> None:
        self.tuning, self.folds, self.seed = tuning, folds, seed
        for name in tuning.spaces:
            check_choice("The label of a search space", name, models)
        spaces = {name: self._space(name, model) for name, model in models.items()}
        self.spaces = {name: space for name, space in spaces.items() if space}
        self.inner = {f: folds.within(f, tuning.n_folds) for f in folds.scorable() if self.spaces}
        n_settings = sum(len(self._draw(space)) for space in self.spaces.values())
        self.n_fits = n_settings * sum(map(len, self.inner.values()))
        self._rows: list[tuple[Any, ...]] = []

    def choose(self, name: str, run: Runner) -> dict[Fold, Setting]:
        """Try the settings of one model, and return the best of each fold. Untuned, it has none."""
        if name not in self.spaces:
            return {}
        # Each fold draws its own, so that no figure rests on one lucky draw.
        settings = {fold: self._draw(self.spaces[name], fold.number) for fold in self.inner}
        trials = []
        for drawn in zip(*settings.values(), strict=True):
            by_fold = zip(self.inner.values(), drawn, strict=True)
            jobs = [(part, setting) for parts, setting in by_fold for part in parts]
            trials.append({part: self._judge(part, outcome) for part, outcome in run(jobs)})
        chosen = {}
        for fold, parts in self.inner.items():
            # A setting that failed in any inner fold has no mean, and so cannot win.
            means = [np.mean([trial[part][0] for part in parts]) for trial in trials]
            best = int(np.argmax(np.nan_to_num(means, nan=-1)))
            chosen[fold] = settings[fold][best]
            for number, (setting, trial) in enumerate(zip(settings[fold], trials, strict=True)):
                parameters = json.dumps({key: plain(setting[key]) for key in sorted(setting)})
                verdict = self.tuning.metric, means[number], len(parts), number == best
                note = max(trial[part][1] for part in parts)
                self._rows.append((name, fold.cv, fold.number, number, parameters, *verdict, note))
        return chosen

    def record(self) -> pd.DataFrame:
        """List every setting that has been tried. See `Evaluation.tuning`."""
        columns = "model cv fold setting parameters metric inner_score inner_folds chosen note"
        return pd.DataFrame(self._rows, columns=columns.split())

    def _space(self, name: str, model: Any) -> Space:
        by_class = {MODELS[short]: space for short, space in SEARCH_SPACES.items()}
        built_in = (by_class[k.__name__] for k in type(model).__mro__ if k.__name__ in by_class)
        space = self.tuning.spaces.get(name, getattr(model, "search_space", next(built_in, {})))
        if not (space or name in self.tuning.spaces or isinstance(model, DegreeBaseline)):
            advice = "Give it a `search_space`, or the comparison is unfair to it"
            warnings.warn(f"{name} is not tuned. {advice}.", stacklevel=2)
        try:
            with_setting(clone(model), self._draw(space)[-1])
        except (ValueError, TypeError) as error:
            raise ValueError(f"The search space of {name!r} does not fit it: {error}") from None
        return space

    def _draw(self, space: Space, fold: int = 0) -> list[Setting]:
        size, seed = self.tuning.n_settings - 1, (self.seed + fold) % 2**32
        with warnings.catch_warnings(action="ignore"):  # that a small space is searched whole
            return [{}, *ParameterSampler(space, size, random_state=seed)]

    def _judge(self, fold: Fold, outcome: Outcome) -> tuple[float, str]:
        """Return an inner fold's figure, or NaN and the reason."""
        if (scores := outcome.scores) is None:
            return np.nan, f"failed: {outcome.error}"
        X, y = self.folds.pairs(fold.test_rows), self.folds.labels(fold.test_rows)
        side, _, metric = self.tuning.metric.rpartition("_")
        if side:
            return per_disease_scores(y, scores, X)[metric].mean(), ""
        return pooled_scores(y, scores)[metric], ""


def with_setting(model: Any, setting: Setting) -> Any:
    """Set parameters to copies of the values, which other folds may draw too."""
    return model.set_params(**clone(setting, safe=False))
