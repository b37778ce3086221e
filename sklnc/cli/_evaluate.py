"""`sklnc evaluate` and `sklnc audit`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sklnc.cli._options import FILE, MODEL_HELP, load_data, load_model, shared_options
from sklnc.cli._output import Run, labelled, labelled_csv, show_data, show_table

if TYPE_CHECKING:
    from sklnc.evaluation import Evaluation

_CV_HELP = "Splits, separated by commas: pair, link, lncrna, disease, both, hierarchy, matched."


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
        click.option(
            "--jobs",
            type=int,
            metavar="N",
            default=-1,
            help="Folds to run at once.  [default: one a core]",
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Run the folds on this dask cluster."),
    ]

    def decorate(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


@click.command(
    epilog="Example: sklnc evaluate --dataset mndr --model graphboost,vghb --cv pair,both"
)
@click.option(
    "--model",
    metavar="NAME",
    multiple=True,
    help=f"{MODEL_HELP} Repeat, or separate by commas.  [default: graphboost]",
)
@click.option(
    "--cv", metavar="NAMES", multiple=True, default=["pair"], show_default=True, help=_CV_HELP
)
@_fold_options(candidates="all")
@click.option("--export", is_flag=True, help="Also write folds.csv and predictions.csv.")
@click.option(
    "--predictions",
    type=FILE,
    multiple=True,
    help="Scores made elsewhere on the exported folds: cv, fold, lncrna, disease, score. Repeatable.",
)
@shared_options
def evaluate(**options: Any) -> None:
    """Compare models on identical folds, beside the baselines.

    Writes scores.csv (each fold), summary and comparison tables, report.html and run.json. A
    stopped run resumes from its finished folds when it is started again.
    """
    run = Run()
    with run.step("Reading"):
        data = load_data(options)
        from sklnc import evaluation, report

        elsewhere = {
            Path(path).name: report.read_predictions(path, data.log)
            for path in options["predictions"]
        }
        if len(elsewhere) < len(options["predictions"]):
            raise click.UsageError("Give each file of --predictions a different name.")
        names = [name.strip() for name in ",".join(options["model"]).split(",") if name.strip()]
        models = {
            name: load_model(name, data, options)
            for name in names or ["graphboost"] * (not elsewhere)
        }
    with _settings(run) as settings:
        result = evaluation.evaluate(models, data, predictions=elsewhere, **settings)
    _finish(run, result, asked=[*models, *elsewhere])


@click.command(epilog="Example: sklnc audit --dataset mndr --model vghb")
@click.option("--model", metavar="NAME", default="graphboost", show_default=True, help=MODEL_HELP)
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
        data = load_data(options)
        from sklnc import evaluation

        model = load_model(options["model"], data, options)
    with _settings(run) as settings:
        result = evaluation.audit_evaluation(model, data, **settings)
    _finish(run, result, asked=["leak-free"])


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


def _finish(run: Run, result: Evaluation, asked: list[str]) -> None:
    from sklnc import evaluation, report

    data, is_audit = result.data, run.command == "audit"
    summary = result.summary()
    if not summary.loc[summary["model"].isin(asked), "folds_scored"].any():
        raise ValueError(f"{asked[0]} {summary.loc[summary['model'] == asked[0], 'note'].iloc[0]}")
    with run.step("Drawing the report"):
        comparison = evaluation.compare(
            result,
            reference=next(
                n for n in asked if summary.loc[summary["model"] == n, "folds_scored"].any()
            ),
        )
        files = {"scores.csv": labelled_csv(result.scores, data)}
        formats = {"csv": report.to_csv, "md": report.to_markdown, "tex": report.to_latex}
        for name, table in (
            ("audit" if is_audit else "summary", summary),
            ("comparison", comparison),
        ):
            files |= {
                f"{name}.{suffix}": write(labelled(table, data))
                for suffix, write in formats.items()
            }
        if run.options.get("export"):
            files["folds.csv"] = labelled_csv(result.folds.to_frame(), data)
            files["predictions.csv"] = labelled_csv(result.predictions(), data)
        files["report.html"] = report.evaluation_page(
            result, comparison=comparison, is_audit=is_audit
        )

    show_data(data)
    columns = [
        "model",
        "auc",
        "auc_ci",
        "aupr",
        "aupr_ci",
        "disease_auc",
        "disease_aupr",
        "folds_scored",
        "note",
    ]
    for cv, table in summary.groupby("cv", sort=False):
        protocol = table.loc[table["folds_scored"].idxmax()]
        title = (
            f"{cv}: {evaluation.SPLITS[cv]} (candidates: {protocol['candidates']}; prevalence "
            f"{protocol['prevalence']:.3f}; {protocol['diseases_scored']:.0f} diseases a fold)"
        )
        show_table(table[columns if table["note"].any() else columns[:-1]], title)
    click.echo(
        "AUC and AUPR are pooled, with 95% intervals; the 'disease' columns are means over diseases."
    )
    if is_audit:
        click.echo(
            "'all labels' has the test labels in its features: it shows the leak, not the model."
        )
    for name, error in result.failures.items():
        click.echo(f"Warning: {name} failed: {error}", err=True)
    run.write(data, files, **result.record())
