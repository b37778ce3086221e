"""Scoring several models on identical folds."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sklnc._base import seeded
from sklnc._docs import fill_doc
from sklnc.datasets import Dataset
from sklnc.evaluation._compact import Shelved
from sklnc.evaluation._folds import Fold, make_folds
from sklnc.evaluation._models import name_models, name_predictions, with_baselines
from sklnc.evaluation._referee import Referee
from sklnc.evaluation._results import Evaluation
from sklnc.evaluation._run import Outcome, run_folds
from sklnc.evaluation._tuning import Search, Setting, Tuning, with_setting
from sklnc.graph import is_among, warn_of_unread


@fill_doc
def evaluate(
    models: Any,
    data: Dataset,
    *,
    cv: Any = "pair",
    n_splits: int = 5,
    n_repeats: int = 1,
    candidates: str = "all",
    test_unlinked: bool = False,
    trust_tables: bool = False,
    tune: int | Tuning | None = None,
    predictions: Mapping[str, pd.DataFrame] | pd.DataFrame | None = None,
    random_state: int = 0,
    n_jobs: int | None = None,
    cache_dir: str | PathLike[str] | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Evaluation:
    """Fit and score models on identical folds, beside the baselines.

    The degree baseline is always added, and the hierarchy baseline where there is a hierarchy. A
    model that fails is recorded in `Evaluation.failures`, and the others go on. In each fold a
    model gets only the evidence of the training links. See `Referee`.

    Parameters
    ----------
    {models}
    {data}
    {folds}
    {trust_tables}
    tune : int or Tuning, optional
        Try this many settings of each model inside each training fold, and test the best. See
        `Tuning`, and `Evaluation.tuning` for the choices.
    predictions : DataFrame or dict of DataFrame, optional
        Scores made elsewhere on these folds, with the columns ``cv, fold, lncrna, disease, score``.
        A table with a column ``model``, as `Evaluation.predictions` returns, may hold several
        models; any other goes by its key. See `Folds.to_frame`.
    random_state : int, default=0
        Seeds the folds, and each model that has no seed.
    n_jobs : int, optional
        How many folds run at once, through joblib, each on one thread. -1 is one a core, or fewer
        if they would hold over 50 million pairs together.
    cache_dir : path, optional
        Where finished folds are kept. A fold is reused only if its rows, the data, the model's
        parameters and the libraries are unchanged, and the model holds none of your own code.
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
    referee, asked = Referee(data, trust_tables), name_models(models, random_state)
    named = with_baselines(asked, data)
    # Built from a single link, only to be described, and to refuse a bad name before any work.
    blank = referee.view(np.arange(len(data.associations)) == 0)
    described = {name: referee.model_for(model, blank) for name, model in named.items()}
    folds = make_folds(
        data,
        cv,
        n_splits=n_splits,
        n_repeats=n_repeats,
        candidates=candidates,
        test_unlinked=test_unlinked,
        random_state=random_state,
    )
    outcomes: dict[str, dict[Fold, Outcome]] = {name: {} for name in asked}
    for name, table in name_predictions(predictions, named).items():
        outcomes[name] = {
            fold: Outcome(Shelved(scores)) for fold, scores in folds.align(name, table).items()
        }
    tuning = Tuning(tune) if not isinstance(tune, Tuning | None) else tune
    search = Search(tuning or Tuning(1), described if tuning else {}, folds, random_state)
    n_fits, done = len(named) * len(folds.scorable()) + search.n_fits, count(1)

    @cache
    def view(fold: Fold) -> Dataset:
        return referee.view(is_among(data.associations, folds.links(fold)), fold.year)

    def build(model: Any, fold: Fold, setting: Setting) -> Any:
        built = referee.model_for(model, view(fold), fold.year)
        if not setting:
            return built
        # A setting may bring a table or an unseeded part of its own.
        changed = seeded(with_setting(built, setting), random_state)
        return referee.model_for(changed, view(fold), fold.year)

    def run(model: Any, jobs: Iterable[tuple[Fold, Setting]]) -> Iterator[tuple[Fold, Outcome]]:
        built = ((fold, build(model, fold, setting)) for fold, setting in jobs)
        for result in run_folds(built, folds, n_jobs, Path(cache_dir) if cache_dir else None):
            if progress:
                progress(next(done), n_fits)
            yield result

    for name, model in named.items():
        chosen = search.choose(name, partial(run, model))
        own = outcomes[name] = {fold: Outcome() for fold in folds.folds}
        own.update(run(model, ((fold, chosen.get(fold, {})) for fold in folds.scorable())))
        if name in asked:
            warn_of_unread(name, max((outcome.unread for outcome in own.values()), key=len))
    return Evaluation(data, described, folds, outcomes, referee.note, search.record())
