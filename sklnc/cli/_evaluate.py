"""`sklnc evaluate` and `sklnc audit`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from sklnc.cli._data import DataSource
from sklnc.cli._options import FILE, MODEL_HELP, MODEL_OPTION, name_model, shared_options, stack
from sklnc.cli._output import Run
from sklnc.cli._results import finish

_CV_HELP = "Splits, separated by commas: pair, link, lncrna, disease, both, hierarchy, matched."
MODELS_OPTION = click.option(
    "--model",
    metavar="NAME",
    multiple=True,
    help=f"{MODEL_HELP} Repeat, or separate by commas.  [default: graphboost]",
)
TEST_UNLINKED = click.option(
    "--test-unlinked",
    is_flag=True,
    help="Also test nodes that a fold left without links by chance, as papers do.",
)
JOBS = click.option(
    "--jobs", type=int, metavar="N", default=-1, help="Folds to run at once.  [default: one a core]"
)


def _fold_options(candidates: str) -> Callable[[Any], Any]:
    options = [
        click.option(
            "--folds",
            type=click.IntRange(2),
            metavar="K",
            default=5,
            show_default=True,
            help="Folds of each split.",
        ),
        click.option(
            "--repeats",
            type=click.IntRange(1),
            metavar="N",
            default=1,
            show_default=True,
            help="How often to deal the folds.",
        ),
        click.option(
            "--candidates",
            type=click.Choice(["all", "balanced"]),
            default=candidates,
            show_default=True,
            help="Set the links against all unknown pairs, or against one for each link.",
        ),
        TEST_UNLINKED,
        JOBS,
        click.option("--scheduler", metavar="ADDRESS", help="Run the folds on this dask cluster."),
    ]
    return stack(options)


@click.command(
    epilog="Example: sklnc evaluate --dataset mndr --model graphboost,vghb --cv pair,both"
)
@MODELS_OPTION
@click.option(
    "--cv", metavar="NAMES", multiple=True, default=["pair"], show_default=True, help=_CV_HELP
)
@_fold_options(candidates="all")
@click.option(
    "--tune",
    type=click.IntRange(1),
    metavar="N",
    help="Try N settings of each model inside each training fold. Writes tuning.csv.",
)
@click.option(
    "--tune-folds",
    type=click.IntRange(1),
    metavar="K",
    default=3,
    show_default=True,
    help="The inner folds that score each setting.",
)
@click.option(
    "--tune-metric",
    type=click.Choice(["auc", "aupr", "disease_auc", "disease_aupr"]),
    default="auc",
    show_default=True,
    help="What the tuning maximises.",
)
@click.option("--export", is_flag=True, help="Also write folds.csv and predictions.csv.")
@click.option(
    "--predictions",
    type=FILE,
    multiple=True,
    help="Scores made elsewhere on the exported folds: cv, fold, lncrna, disease, score and, for "
    "several models, model.",
)
@shared_options
def evaluate(**options: Any) -> None:
    """Compare models on identical folds, beside the baselines.

    Writes scores.csv (each fold), summary and comparison tables, report.html and run.json. A
    stopped run resumes from its finished folds when it is started again.
    """
    run = Run()
    with run.step("Reading"):
        data = DataSource(options).load()
        from sklnc import evaluation, report

        elsewhere = {
            Path(path).name: report.read_predictions(path, data.log)
            for path in options["predictions"]
        }
        if options["associations"] and not all(_has_names(data, t) for t in elsewhere.values()):
            # Folds that were exported with the names as typed, as all of format 1 were.
            log, data = data.log, DataSource(options | {"names_as_typed": True}).load()
            data.log.checksums |= log.checksums
            data.log.decide("--predictions", "has names as typed, so the data is read so too")
        if len(elsewhere) < len(options["predictions"]):
            raise click.UsageError("Give each file of --predictions a different name.")
        models = name_models(options, [] if elsewhere else ["graphboost"])
    tune = None
    if options["tune"]:
        tune = evaluation.Tuning(options["tune"], options["tune_folds"], options["tune_metric"])
    with _settings(run) as settings:
        result = evaluation.evaluate(models, data, tune=tune, predictions=elsewhere, **settings)
    finish(run, result, asked=[*models, *(n for n in result.outcomes if n not in result.models)])


@click.command(epilog="Example: sklnc audit --dataset mndr --model vghb")
@MODEL_OPTION
@click.option("--cv", metavar="NAMES", multiple=True, help=f"{_CV_HELP}  [default: all but link]")
@_fold_options(candidates="balanced")
@shared_options
def audit(**options: Any) -> None:
    """Show how much of a model's score is a leak, or popularity.

    For each split: the score with features computed from all labels, the leak-free score, and
    the baselines. Writes audit.csv, scores.csv (each fold), report.html and run.json.
    """
    run = Run()
    with run.step("Reading"):
        data = DataSource(options).load()
        from sklnc import evaluation

        model = name_model(options["model"], options)
    with _settings(run) as settings:
        result = evaluation.audit_evaluation(model, data, **settings)
    _leaky, leak_free, *_baselines = result.outcomes
    finish(run, result, asked=[leak_free])


def name_models(options: dict[str, Any], default: list[str]) -> dict[str, Any]:
    """Name each model of `MODELS_OPTION`."""
    names = [name.strip() for name in ",".join(options["model"]).split(",") if name.strip()]
    return {name: name_model(name, options) for name in names or default}


def _has_names(data: Any, predictions: Any) -> bool:
    return all(predictions[side].isin(data.nodes(side)).all() for side in ("lncrna", "disease"))


@contextmanager
def _settings(run: Run) -> Iterator[dict[str, Any]]:
    """Yield the arguments of `evaluate`, with any dask cluster as joblib's backend."""
    options = run.options
    with _backend(options["scheduler"]), run.step("Running the folds") as progress:
        yield {
            **({"cv": ",".join(options["cv"])} if options["cv"] else {}),
            "n_splits": options["folds"],
            "n_repeats": options["repeats"],
            "candidates": options["candidates"],
            "test_unlinked": options["test_unlinked"],
            "trust_tables": options["trust_tables"],
            "random_state": options["seed"],
            "n_jobs": options["jobs"],
            "cache_dir": options["out"] / ".finished-folds",
            "progress": progress,
        }


@contextmanager
def _backend(scheduler: str | None) -> Iterator[None]:
    if scheduler is None:
        yield
        return
    import joblib

    try:
        from distributed import Client
    except ImportError:
        raise click.UsageError(
            "--scheduler needs the extra 'dask': pip install '.[dask]'"
        ) from None
    with Client(scheduler, timeout=10), joblib.parallel_config(backend="dask"):
        yield
