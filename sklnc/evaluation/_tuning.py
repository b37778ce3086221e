"""Choosing a model's settings inside each training fold, with one budget for all models."""

import json
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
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

TUNING_COLUMNS = "model cv fold setting parameters metric inner_score inner_folds chosen note"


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

    def space(self, name: str, model: Any) -> Space:
        """Return the space of the model with this label. Warn if any but a baseline has none."""
        by_class = {MODELS[short]: space for short, space in SEARCH_SPACES.items()}
        built_in = (by_class[k.__name__] for k in type(model).__mro__ if k.__name__ in by_class)
        space = self.spaces.get(name, getattr(model, "search_space", next(built_in, {})))
        if not space and name not in self.spaces and not isinstance(model, DegreeBaseline):
            advice = "Give it a `search_space`, or the comparison is unfair to it"
            warnings.warn(f"{name} is not tuned. {advice}.", stacklevel=2)
        try:
            clone(model).set_params(**clone(self._draw(space, 0)[-1], safe=False))
        except (ValueError, TypeError) as error:
            raise ValueError(f"The search space of {name!r} does not fit it: {error}") from None
        return space

    def search(
        self, space: Space, folds: Folds, inner: Mapping[Fold, list[Fold]], run: Runner, seed: int
    ) -> tuple[dict[Fold, Setting], list[dict[str, Any]]]:
        """Return the best setting of each fold, and a row of the record for each one tried."""
        # Each fold draws its own, so that no figure rests on one lucky draw.
        settings = {fold: self._draw(space, (seed + fold.number) % 2**32) for fold in inner}
        trials = []
        for drawn in zip(*settings.values(), strict=True):
            jobs = [(p, s) for parts, s in zip(inner.values(), drawn, strict=True) for p in parts]
            trials.append({part: self._judge(folds, part, outcome) for part, outcome in run(jobs)})
        chosen, record = {}, []
        for fold, parts in inner.items():
            # A setting that failed in any inner fold has no mean, and so cannot win.
            means = np.array([np.mean([trial[part][0] for part in parts]) for trial in trials])
            best = int(np.argmax(np.nan_to_num(means, nan=-1)))
            chosen[fold] = settings[fold][best]
            record += [
                {
                    "cv": fold.cv,
                    "fold": fold.number,
                    "setting": number,
                    "parameters": json.dumps({k: plain(v) for k, v in sorted(setting.items())}),
                    "metric": self.metric,
                    "inner_score": means[number],
                    "inner_folds": len(parts),
                    "chosen": number == best,
                    "note": max(trials[number][part][1] for part in parts),
                }
                for number, setting in enumerate(settings[fold])
            ]
        return chosen, record

    def count_settings(self, space: Space) -> int:
        """Count the settings of one search: `n_settings`, or fewer if the space has no more."""
        return len(self._draw(space, 0))

    def _draw(self, space: Space, seed: int) -> list[Setting]:
        with warnings.catch_warnings(action="ignore"):  # that a small space is searched whole
            return [{}, *ParameterSampler(space, self.n_settings - 1, random_state=seed)]

    def _judge(self, folds: Folds, fold: Fold, outcome: Outcome) -> tuple[float, str]:
        """Return an inner fold's figure, or NaN and the reason."""
        if outcome.scores is None:
            return np.nan, f"failed: {outcome.error}"
        y, metric = folds.y[fold.test], self.metric.removeprefix("disease_")
        if metric == self.metric:
            return pooled_scores(y, outcome.scores)[metric], ""
        return per_disease_scores(y, outcome.scores, folds.X.iloc[fold.test])[metric].mean(), ""
