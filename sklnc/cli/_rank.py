"""`sklnc rank`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from sklnc.cli._options import FILE, MODEL_HELP, load_data, name_model, shared_options
from sklnc.cli._output import Run, labelled_csv, show_data, show_table

if TYPE_CHECKING:
    import pandas as pd

    from sklnc.report import ListNote

_MAX_SHOWN = 100
_COLUMNS = "rank", "score", "popularity_rank", "check"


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
@click.option("--model", metavar="NAME", default="graphboost", show_default=True, help=MODEL_HELP)
@click.option(
    "--check", type=FILE, multiple=True, help="Another database, to confirm candidates. Repeatable."
)
@shared_options
def rank(**options: Any) -> None:
    """List new candidates, with their reasons.

    Without --disease or --lncrna, every disease gets a list. Known links are never offered.
    Writes candidates.csv, report.html and run.json.
    """
    run, top, seed = Run(), options["top"], options["seed"]
    with run.step("Reading"):
        data = load_data(options)
        from sklnc import datasets, evaluation, ranking, report
        from sklnc._utils import SIDES

        queries = {side: data.find(side, options[side]) for side in SIDES}
        recipe = name_model(options["model"], options)
        referee = evaluation.Referee(data, options["trust_tables"])
        model = recipe.build(usable := referee.view())
        if referee.note:
            data.log.note("side tables", referee.note, len(data.associations) + 1)
        others = None
        if options["check"]:
            others = datasets.read_reports(
                options["check"], data, species=options["species"], encoding=options["encoding"]
            )
    with run.step("Checking on hidden links"):
        # `usable` has been screened.
        sides = [side for side, names in queries.items() if names] or ["disease"]
        found = (
            evaluation.check_lists(
                recipe, usable, side=side, top=top, include=queries[side], trust_tables=True
            )
            for side in sides
        )
        checks = [check for check in found if check]
    with run.step("Fitting"):
        model.fit(*data.training_pairs(seed))
    with run.step("Ranking") as progress:
        candidates = ranking.rank_candidates(
            model,
            data,
            disease=options["disease"],
            lncrna=options["lncrna"],
            top=top,
            progress=progress,
        )
        if others is not None:
            candidates = ranking.confirm_candidates(candidates, data, others)
    with run.step("Drawing the report"):
        typed = {side: options[side] for side in SIDES}
        notes = report.describe_lists(
            candidates, data, queries=typed, checks=checks, reports=others
        )
        page = report.rank_page(
            candidates, data, model=options["model"], checks=checks, notes=notes
        )
    sentences = [report.describe_check(check) for check in checks]
    written = run.write(
        data,
        {"candidates.csv": labelled_csv(candidates, data), "report.html": page},
        models={options["model"]: evaluation.describe_model(model)},
        leak_note=referee.note,
        list_checks=sentences,
        lists=[vars(note) for note in notes],
    )

    show_data(data)
    if any(queries.values()):
        _show_lists(candidates, notes)
    else:
        part = f" (the first {_MAX_SHOWN} of {len(candidates):,})" * (len(candidates) > _MAX_SHOWN)
        shown = candidates.filter(["disease", "lncrna", *_COLUMNS]).head(_MAX_SHOWN)
        show_table(shown, f"New candidates{part}")
        click.echo("\n".join([*sentences, "report.html says how far to trust each list."]))
    click.echo(f"A score orders candidates; it does not say how likely a link is.\n{written}")


def _show_lists(candidates: pd.DataFrame, notes: list[ListNote]) -> None:
    for note in notes:
        rows = candidates[
            (candidates["ranked_for"] == note.side) & (candidates[note.side] == note.name)
        ]
        part = f" (the first {_MAX_SHOWN} of {len(rows):,})" * (len(rows) > _MAX_SHOWN)
        click.secho(f"\nNew candidates for {note.name}{part}", bold=True)
        click.echo(note.reading)
        if len(rows):
            offers = "lncrna" if note.side == "disease" else "disease"
            show_table(rows.filter([offers, *_COLUMNS]).head(_MAX_SHOWN))
        click.echo("\n".join(filter(None, [note.trust, note.confirmation])))
    click.echo()
