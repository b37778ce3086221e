"""`sklnc score`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from sklnc._limits import check_limit
from sklnc.cli._data import DataSource
from sklnc.cli._options import MODEL_OPTION, shared_options
from sklnc.cli._output import Run, show_data
from sklnc.cli._question import question_on

if TYPE_CHECKING:
    import pandas as pd


@click.command(epilog="Example: sklnc score --dataset mndr --model lightgcn")
@MODEL_OPTION
@shared_options
def score(**options: Any) -> None:
    """Fit on all links, and write the score of every pair as a matrix.

    Writes matrix.csv, with a row for each lncRNA, and run.json. A model that learns a vector for
    each node also gives lncrna_embeddings.csv and disease_embeddings.csv.
    """
    run = Run()
    with run.step("Reading"):
        source = DataSource(options)
        question = question_on(source.load(), source, options)
        from sklnc import ranking

        data = question.data
        check_limit("The matrix of scores", data.n_pairs, "pairs", "Use sklnc rank.")
    with run.step("Fitting"):
        model = question.fitted
    with run.step("Scoring"):
        files = {"matrix.csv": _to_csv(ranking.score_matrix(model, data))}
        for side, vectors in getattr(model, "embeddings_", {}).items():
            files[f"{side}_embeddings.csv"] = _to_csv(vectors)
    written = run.write(data, files, **question.record())

    show_data(data)
    click.echo(f"Known links are scored too, so the matrix cannot measure the model.\n{written}")


def _to_csv(table: pd.DataFrame) -> str:
    from sklnc.report import to_csv

    return to_csv(table.reset_index(allow_duplicates=True))
