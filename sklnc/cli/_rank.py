"""`sklnc rank`."""

from typing import Any

import click

from sklnc.cli._options import FILE, shared_options
from sklnc.cli._output import MAX_SHOWN, Run, show_data, show_table
from sklnc.cli._question import question_options, read_question


@click.command(epilog='Example: sklnc rank --associations links.xlsx --disease "lung cancer"')
@click.option(
    "--disease",
    metavar="NAME",
    multiple=True,
    help="A name, abbreviation or id: list lncRNAs for it. Repeatable.",
)
@click.option("--lncrna", metavar="NAME", multiple=True, help="List diseases for it. Repeatable.")
@click.option(
    "--top",
    type=click.IntRange(1),
    metavar="K",
    default=20,
    show_default=True,
    help="The length of each list.",
)
@click.option("--unstudied", is_flag=True, help="List only lncRNAs with no link to any disease.")
@question_options
@click.option(
    "--check", type=FILE, multiple=True, help="Another database, to confirm candidates. Repeatable."
)
@shared_options
def rank(**options: Any) -> None:
    """List new candidates, with their reasons.

    Without --disease or --lncrna, every disease gets a list. Known links are never offered.
    Writes candidates.csv, candidates.xlsx, report.html, methods.txt and run.json. Where lncRNAs
    have data but no link, their lists stand beside the main ones, in unstudied.csv. With --among,
    among.csv has every row of that file, with its rank or the reason why it has none.
    """
    run = Run()
    for flag in ("unstudied", "among"):
        if options[flag] and options["lncrna"]:
            raise click.UsageError(
                f"--{flag} lists lncRNAs for a disease, so it takes no --lncrna."
            )
    with run.step("Reading"):
        question = read_question(options, options["disease"])
        from sklnc.datasets import read_reports
        from sklnc.ranking.queries import Queries
        from sklnc.report.brief import sections
        from sklnc.shortlists import Request, answer

        data, reports = question.data, None
        queries = Queries.read(data, options["disease"], options["lncrna"])
        if options["check"]:
            reading = {name: options[name] for name in ("species", "encoding")}
            reports = read_reports(options["check"], data, **reading)
    request = Request(queries, options["top"], options["unstudied"], reports, options)
    # The other models fill the cores by themselves.
    on_two_cores = options["model"].casefold() == "graphboost"
    result = answer(question, request, run.step, on_two_cores)
    with run.step("Writing the report"):
        files = result.files(on_two_cores=True)
    written = run.write(data, files, **result.record())

    show_data(data)
    for section in sections(result):
        click.secho(f"\n{section.title}", bold=True)
        if section.above:
            click.echo(section.above)
        if len(section.table):
            show_table(section.table, limit=MAX_SHOWN)
        click.echo("\n".join(section.under))
    click.echo(f"\nA score orders candidates; it does not say how likely a link is.\n{written}")
