"""Running one model on the folds: in parallel, resumably, and without letting a failure spread."""

import io
import json
import pickle
import time
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import joblib
import numpy as np
from sklearn.utils.parallel import Parallel, delayed

from sklnc._base import one_thread, unread_tables
from sklnc._cache import keep_file
from sklnc._utils import Array
from sklnc.evaluation._compact import Shelved
from sklnc.evaluation._fingerprint import fingerprint
from sklnc.evaluation._folds import Fold, Folds
from sklnc.evaluation._models import engine_of
from sklnc.graph import UnreadTableWarning
from sklnc.metrics import positive_scores

# Each fold that runs has a copy of its training pairs.
_PAIRS_AT_ONCE = 50_000_000
_DIED = "the worker process died"


@dataclass(frozen=True)
class Outcome:
    """The scores of a fold's test rows, or the reason why there are none."""

    shelved: Shelved | None = field(default=None, repr=False)
    error: str = ""
    fit_seconds: float = 0.0
    score_seconds: float = 0.0
    engine: str = ""
    unread: list[str] = field(default_factory=list)
    resumed: bool = False

    @property
    def scores(self) -> Array | None:
        """The scores, if there are any."""
        return self.shelved.get() if self.shelved else None


def run_folds(
    models: Iterable[tuple[Fold, Any]], folds: Folds, n_jobs: int | None, cache_dir: Path | None
) -> Iterator[tuple[Fold, Outcome]]:
    """Fit each fold's model, and yield the outcomes as they finish or are found in `cache_dir`."""
    rows = cache_dir and joblib.hash((folds.X, folds.y))
    waiting: dict[int, tuple[Fold, Path | None]] = {}
    jobs = {}
    for number, (fold, model) in enumerate(models):
        path = None
        if cache_dir and (code := fingerprint(model)):
            path = cache_dir / f"{joblib.hash((code, rows, fold.train_rows, fold.test_rows))}.npz"
        if path and (outcome := _load(path, len(fold.test_rows))):
            yield fold, outcome
        else:
            waiting[number] = fold, path
            jobs[number] = model, Folds(folds.X, folds.y, [fold])
    if n_jobs == -1 and len(folds.y) * joblib.cpu_count() > _PAIRS_AT_ONCE:
        n_jobs = max(1, _PAIRS_AT_ONCE // len(folds.y))
    for number, outcome in _run_all(jobs, n_jobs):
        fold, path = waiting[number]
        if path and not outcome.error:
            _save(path, outcome)
        yield fold, outcome


def _run_all(jobs: dict[int, tuple[Any, ...]], n_jobs: int | None) -> Iterator[tuple[int, Outcome]]:
    """Run jobs on joblib's backend. If a worker dies, its jobs fail and the run goes on."""
    if client := getattr(joblib.parallel.get_active_backend()[0], "client", None):
        yield from _run_on_dask(client, jobs)
        return
    unfinished = set(jobs)
    parallel = Parallel(n_jobs, return_as="generator_unordered", batch_size=1)
    with suppress(BrokenExecutor):
        for number, outcome in parallel(delayed(_run)(n, *job) for n, job in jobs.items()):
            unfinished.remove(number)
            yield number, outcome
    yield from ((number, Outcome(error=_DIED)) for number in unfinished)


def _run_on_dask(client: Any, jobs: dict[int, tuple[Any, ...]]) -> Iterator[tuple[int, Outcome]]:
    """Go round joblib, which waits for ever for a job that has killed its worker."""
    import cloudpickle
    from distributed import KilledWorker, as_completed

    # Packed, since a worker that cannot import a model as the job arrives restarts without end.
    packed = {number: cloudpickle.dumps((number, *job)) for number, job in jobs.items()}
    futures = {client.submit(_run_packed, job, pure=False): n for n, job in packed.items()}
    for future in as_completed(futures):
        try:
            yield future.result()
        except Exception as error:
            cause = _DIED if isinstance(error, KilledWorker) else repr(error)
            yield futures[future], Outcome(error=cause)


def _run_packed(job: bytes) -> tuple[int, Outcome]:
    return _run(*pickle.loads(job))


def _run(number: int, model: Any, table: Folds) -> tuple[int, Outcome]:
    train, test = table.folds[0].train_rows, table.folds[0].test_rows
    try:
        # One thread a fold: no core is oversubscribed, and sums are the same on every backend.
        # `evaluate` warns of unread tables once, not in each fold.
        with one_thread(), warnings.catch_warnings(action="ignore", category=UnreadTableWarning):
            start = time.perf_counter()
            fitted = model.fit(table.pairs(train), table.labels(train).astype(int))
            middle = time.perf_counter()
            scores = positive_scores(fitted, table.pairs(test))
        unread = unread_tables(model)
        if scores.shape != (len(test),):
            raise ValueError(f"it returned {len(scores)} scores for {len(test)} pairs")
    except Exception as error:
        return number, Outcome(error=" ".join(f"{type(error).__name__}: {error}".split()))
    seconds = middle - start, time.perf_counter() - middle
    return number, Outcome(
        Shelved(np.ascontiguousarray(scores)), "", *seconds, engine_of(fitted), unread
    )


def _save(path: Path, outcome: Outcome) -> None:
    facts = {
        name: value for name, value in vars(outcome).items() if name not in ("shelved", "resumed")
    }
    content = io.BytesIO()
    np.savez(content, scores=np.asarray(outcome.scores), facts=json.dumps(facts))
    keep_file(path, content.getbuffer())


def _load(path: Path, n_scores: int) -> Outcome | None:
    """Read a finished fold; None if there is none, or if it is damaged in any way."""
    with suppress(Exception), np.load(path) as stored:
        scores, facts = stored["scores"], json.loads(str(stored["facts"]))
        if scores.shape == (n_scores,) and np.isfinite(scores).all():
            return Outcome(Shelved(scores), **facts, resumed=True)
    return None
