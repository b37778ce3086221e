"""Showing and writing the results of `evaluate` and `audit`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from sklnc.cli._output import Run, show_data, show_table

if TYPE_CHECKING:
    import pandas as pd

    from sklnc.datasets import Dataset
    from sklnc.evaluation import Evaluation

_SHOWN = ["model", "auc", "auc_ci", "aupr", "aupr_ci", "disease_auc", "disease_aupr", "mrr"]


def finish(run: Run, result: Evaluation, asked: list[str]) -> None:
    """Report on a run, unless none of the models that were `asked` for could be scored."""
    from sklnc import evaluation, report
    from sklnc.report.record import labelled_csv

    data, is_audit = result.data, run.command == "audit"
    with run.step("Computing the figures"):
        summary = result.summary()
    scored = summary.loc[summary["folds_scored"] > 0, "model"].tolist()
    if not (tested := [name for name in asked if name in scored]):
        raise ValueError(f"{asked[0]} failed: {result.failures[asked[0]]}")
    with run.step("Drawing the report"):
        comparison = evaluation.compare(result, reference=tested)
        files = {"scores.csv": labelled_csv(result.scores, data)}
        tables = {"audit" if is_audit else "summary": summary, "comparison": comparison}
        for name, table in tables.items():
            files |= table_files(name, table, data)
        if run.options.get("tune"):
            files["tuning.csv"] = labelled_csv(result.tuning, data)
        if run.options.get("export"):
            files["folds.csv"] = labelled_csv(result.folds.to_frame(), data)
            files["predictions.csv"] = labelled_csv(result.predictions(), data)
        page = report.evaluation_page(result, comparison=comparison)
        answers = report.describe_best(result)
    written = run.write(data, files | {"report.html": page}, answers=answers, **result.record())

    show_data(data)
    _show_summary(summary.assign(model=summary["model"].map(result.label)), evaluation.SPLITS)
    if is_audit:
        click.echo("'all labels' has the test labels in its features: it shows the leak's size.")
    for cv, answer in answers.items():
        click.echo(f"{cv}: {answer}")
    for name, error in result.failures.items():
        click.echo(f"Warning: {name} failed: {error}", err=True)
    click.echo(written)


def table_files(name: str, table: pd.DataFrame, data: Dataset) -> dict[str, str]:
    """Write a table as CSV, Markdown and LaTeX."""
    from sklnc import report
    from sklnc.report.record import labelled

    formats = {"csv": report.to_csv, "md": report.to_markdown, "tex": report.to_latex}
    return {f"{name}.{suffix}": write(labelled(table, data)) for suffix, write in formats.items()}


def _show_summary(summary: pd.DataFrame, questions: dict[str, str]) -> None:
    for cv, table in summary.groupby("cv", sort=False):
        protocol = table.loc[table["folds_scored"].idxmax()]
        title = (
            f"{cv}: {questions[cv]} (candidates: {protocol['candidates']}; prevalence "
            f"{protocol['prevalence']:.3f}; {protocol['diseases_scored']:.0f} diseases a fold; "
            f"{protocol['folds_scored']} folds)"
        )
        remarks = [column for column in ("folds_unscored", "note") if table[column].any()]
        show_table(table[_SHOWN + remarks], title)
    click.echo("auc and aupr are pooled, with 95% intervals. The others are means over diseases.")
