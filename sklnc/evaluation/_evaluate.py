"""Scoring several models on identical folds."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from sklnc.datasets import Dataset
from sklnc.evaluation._folds import make_folds
from sklnc.evaluation._models import make_model, name_models
from sklnc.evaluation._results import Evaluation
from sklnc.evaluation._run import Outcome, run_folds


def evaluate(
    models: Any,
    data: Dataset,
    *,
    cv: Any = "pair",
    n_splits: int = 5,
    n_repeats: int = 1,
    candidates: str = "all",
    predictions: Mapping[str, pd.DataFrame] | None = None,
    random_state: int = 0,
    n_jobs: int | None = None,
    cache_dir: str | PathLike[str] | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Evaluation:
    """Fit and score models on identical folds, beside the baselines.

    The degree baseline is always added, and the hierarchy baseline where there is a hierarchy. A
    model that fails is recorded in `Evaluation.failures`, and the others go on.

    Parameters
    ----------
    models : estimator, str, list or dict
        Estimators on pairs or their names (see `make_model`). A dict gives them labels.
    data : Dataset
    cv : str, splitter, list or dict, default="pair"
        Names from `SPLITS` ("pair", "link", "lncrna", "disease", "both", "hierarchy",
        "matched"), or any scikit-learn splitters. A dict gives them labels.
    n_splits, n_repeats : int, default=5, 1
        For the named splits.
    candidates : {"all", "balanced"}, default="all"
        Use every unknown pair, or one random unknown pair for each link. The same scores get a
        far higher AUPR under "balanced".
    predictions : dict of DataFrame, optional
        Scores made elsewhere on these folds, by model name, with the columns
        ``cv, fold, lncrna, disease, score``. See `Folds.to_frame`.
    random_state : int, default=0
        Seeds the folds, and each model that has no seed.
    n_jobs : int, optional
        How many folds run at once, through joblib, each on one thread.
    cache_dir : path, optional
        Where finished folds are kept. A fold is reused only if its rows, the data, the model's
        parameters and code, and the libraries' versions are all unchanged.
    progress : callable, optional
        Called with the numbers of finished and of all fits.

    Returns
    -------
    Evaluation

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> result = evaluate("ping", make_dataset(), cv="pair")
    >>> result.summary()["model"].tolist()
    ['ping', 'degree', 'hierarchy']
    """
    named = name_models(models, data, random_state)
    for name in ("degree", "hierarchy") if data.side_info.hierarchy else ("degree",):
        named.setdefault(name, make_model(name, data, random_state))
    folds = make_folds(
        data,
        cv,
        n_splits=n_splits,
        n_repeats=n_repeats,
        candidates=candidates,
        random_state=random_state,
    )
    outcomes = {}
    for name, table in (predictions or {}).items():
        if name in named:
            raise ValueError(f"Both a model and predictions are called {name!r}.")
        outcomes[name] = {
            fold: Outcome(scores) for fold, scores in folds.align(name, table).items()
        }
    done = 0
    for name, model in named.items():
        outcomes[name] = {}
        for fold, outcome in run_folds(
            model, folds, n_jobs, Path(cache_dir) if cache_dir else None
        ):
            outcomes[name][fold] = outcome
            done += 1
            if progress:
                progress(done, len(named) * len(folds.folds))
    return Evaluation(data, named, folds, outcomes, n_splits)
