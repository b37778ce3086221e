"""Repeating an evaluation over seeds, for the studies of the two papers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pandas as pd
from _common import RUN

from sklnc.datasets import Dataset
from sklnc.evaluation import evaluate
from sklnc.evaluation._folds import SPLITTERS


@dataclass
class FirstFolds:
    """Some of a splitter's folds: a slow model costs less, and still trains on as many links."""

    splitter: Any
    n_folds: int

    def split(self, X: Any, y: Any) -> Iterator[Any]:
        """Yield the first folds."""
        return islice(self.splitter.split(X, y), self.n_folds)


def over_seeds(
    models: dict[str, Any],
    data: Dataset,
    splits: Iterable[str],
    *,
    n_seeds: int = 3,
    n_folds: int = 5,
    **options: Any,
) -> pd.DataFrame:
    """Return each fold's figures. A seed draws five folds, of which `n_folds` run, and the fits."""
    tables = []
    for seed in range(n_seeds):
        cv = {name: FirstFolds(SPLITTERS[name](random_state=seed), n_folds) for name in splits}
        result = evaluate(models, data, cv=cv, random_state=seed, **RUN, **options)
        if result.failures:
            raise RuntimeError(result.failures)
        recalls = result.per_disease.set_index(["model", "cv", "fold"]).filter(like="recall_at")
        recalls = recalls.drop(columns="recall_at_30").groupby(level=[0, 1, 2]).mean()
        tables.append(result.scores.join(recalls, on=recalls.index.names).assign(seed=seed))
    return pd.concat(tables)


def spread(scores: pd.DataFrame, metric: str, reference: str | None = None) -> pd.DataFrame:
    """Give each model's mean and standard deviation over the seeds, in a column for each split.

    With a `reference`, those of the other models are of their difference from it.
    """
    by_seed = scores.groupby(["cv", "seed", "model"])[metric].mean().unstack()
    cells = {}
    for model in scores["model"].unique():
        is_relative = reference not in (None, model)
        values = (by_seed[model] - (by_seed[reference] if is_relative else 0)).groupby("cv")
        means = values.mean().map(("{:+.3f}" if is_relative else "{:.3f}").format)
        cells[model] = means + values.std().map(" \u00b1 {:.3f}".format)
    return pd.DataFrame(cells).T[scores["cv"].unique()].rename_axis("model")
