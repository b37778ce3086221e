"""Running one model on the folds: in parallel, resumably, and without letting a failure spread."""

import inspect
import json
import os
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils.parallel import Parallel, delayed

import sklnc
from sklnc._base import one_thread
from sklnc._utils import Array
from sklnc.evaluation._folds import Fold, Folds
from sklnc.evaluation._models import engine_of
from sklnc.metrics import positive_scores

_LIBRARIES = "numpy scipy pandas scikit-learn imbalanced-learn lightgbm snapml torch skorch joblib"


@dataclass(frozen=True)
class Outcome:
    """The scores of a fold's test rows, or the reason why there are none."""

    scores: Array | None = None
    error: str = ""
    fit_seconds: float = 0.0
    score_seconds: float = 0.0
    engine: str = ""
    resumed: bool = False


def run_folds(
    model: Any, folds: Folds, n_jobs: int | None, cache_dir: Path | None
) -> Iterator[tuple[Fold, Outcome]]:
    """Yield each fold's outcome as it finishes, taking those already in `cache_dir` from there."""
    paths: dict[Fold, Path] = {}
    if cache_dir is not None:
        shared = joblib.hash((model, _sources(model), versions(), folds.X, folds.y))
        paths = {
            f: cache_dir / f"{joblib.hash((shared, f.train, f.test))}.npz" for f in folds.folds
        }
    waiting = {}
    for number, fold in enumerate(folds.folds):
        if fold in paths and paths[fold].exists():
            yield fold, _load(paths[fold])
        elif not 0 < folds.y[fold.test].sum() < len(fold.test):
            yield fold, Outcome()
        else:
            waiting[number] = fold
    tasks = [delayed(_run)(n, model, folds.X, folds.y, fold) for n, fold in waiting.items()]
    try:
        for number, outcome in Parallel(n_jobs, return_as="generator_unordered", batch_size=1)(
            tasks
        ):
            fold = waiting.pop(number)
            if fold in paths and not outcome.error:
                _save(paths[fold], outcome)
            yield fold, outcome
    except BrokenExecutor:
        yield from ((fold, Outcome(error="the worker process died")) for fold in waiting.values())


@cache
def versions() -> dict[str, str]:
    """Return the versions of the packages that can change a figure."""
    found = {n: p.version for n in _LIBRARIES.split() for p in metadata.distributions(name=n)}
    return {"sklnc": sklnc.__version__, **found}


def _run(number: int, model: Any, X: pd.DataFrame, y: Array, fold: Fold) -> tuple[int, Outcome]:
    try:
        # One thread a fold: no core is oversubscribed, and sums are the same on every backend.
        with one_thread():
            start = time.perf_counter()
            fitted = clone(model).fit(X.iloc[fold.train], y[fold.train])
            middle = time.perf_counter()
            scores = positive_scores(fitted, X.iloc[fold.test])
        if scores.shape != fold.test.shape:
            raise ValueError(f"it returned {len(scores)} scores for {len(fold.test)} pairs")
    except Exception as error:
        return number, Outcome(error=" ".join(f"{type(error).__name__}: {error}".split()))
    return number, Outcome(
        scores, "", middle - start, time.perf_counter() - middle, engine_of(fitted)
    )


def _sources(model: Any) -> list[bytes]:
    """Read the code behind a model, so that editing it discards its finished folds."""
    files = set(Path(sklnc.__file__).parent.rglob("*.py"))
    for part in [model, *model.get_params().values()]:
        for kind in type(part).__mro__:
            if file := getattr(inspect.getmodule(kind), "__file__", None):
                files.add(Path(file))
    return [file.read_bytes() for file in sorted(files) if file.suffix == ".py" and file.is_file()]


def _save(path: Path, outcome: Outcome) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    facts = {
        name: value for name, value in vars(outcome).items() if name not in ("scores", "resumed")
    }
    partial = path.with_suffix(f".{uuid.uuid4().hex}.partial")
    with partial.open("wb") as file:
        np.savez(file, scores=np.asarray(outcome.scores), facts=json.dumps(facts))
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def _load(path: Path) -> Outcome:
    with np.load(path) as stored:
        return Outcome(stored["scores"], **json.loads(str(stored["facts"])), resumed=True)
