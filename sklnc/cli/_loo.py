"""`sklnc loo`."""

from typing import Any

import click

from sklnc.cli._data import DataSource
from sklnc.cli._evaluate import JOBS, MODELS_OPTION, TEST_UNLINKED, name_models
from sklnc.cli._options import shared_options
from sklnc.cli._output import Run, show_data, show_table
from sklnc.cli._results import table_files

_TITLES = {
    "all": "Each link among all unknown pairs",
    "disease": "Each link among its disease's unknown pairs",
    "lncrna": "Each link among its lncRNA's unknown pairs",
}


@click.command(epilog="Example: sklnc loo --dataset lncrnadisease --model nrlmf,ping")
@MODELS_OPTION
@click.option(
    "--grouped", is_flag=True, help="Hide links that share no node together: far fewer fits."
)
@TEST_UNLINKED
@JOBS
@shared_options
def loo(**options: Any) -> None:
    """Leave each link out in turn, and rank it among the unknown pairs.

    That is one fit for each link, which suits the matrix models. Writes ranks.csv (each link),
    the summary and run.json.
    """
    run = Run()
    with run.step("Reading"):
        data = DataSource(options).load()
        from sklnc import evaluation
        from sklnc.report.record import labelled_csv

    with run.step("Leaving the links out") as progress:
        result = evaluation.leave_one_link_out(
            name_models(options, ["graphboost"]),
            data,
            grouped=options["grouped"],
            test_unlinked=options["test_unlinked"],
            trust_tables=options["trust_tables"],
            random_state=options["seed"],
            n_jobs=options["jobs"],
            progress=progress,
        )
    summary = result.summary()
    files = {"ranks.csv": labelled_csv(result.ranks, data), **table_files("summary", summary, data)}
    written = run.write(data, files, fits=result.n_fits, note=result.note)

    show_data(data)
    for among, table in summary.groupby("among"):
        show_table(table.drop(columns=["among", "note"]), _TITLES[among])
    fits = f"{result.n_fits:,} fits of each model"
    click.echo(f"{fits}; {result.note}." if result.note else f"{fits}.")
    click.echo(written)
