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
_DEMO_UNSTUDIED = 450
_COLUMNS = "rank", "score", "popularity_rank", "specificity", "check", "fold_change"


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
@click.option("--model", metavar="NAME", default="graphboost", show_default=True, help=MODEL_HELP)
@click.option(
    "--check", type=FILE, multiple=True, help="Another database, to confirm candidates. Repeatable."
)
@shared_options
def rank(**options: Any) -> None:
    """List new candidates, with their reasons.

    Without --disease or --lncrna, every disease gets a list. Known links are never offered.
    Writes candidates.csv, report.html and run.json. Where lncRNAs have data but no link, their
    lists stand beside the main ones, in unstudied.csv.
    """
    run, top, seed = Run(), options["top"], options["seed"]
    if options["unstudied"] and options["lncrna"]:
        raise click.UsageError("--unstudied lists lncRNAs for a disease, so it takes no --lncrna.")
    with run.step("Reading"):
        data = load_data(options, _DEMO_UNSTUDIED)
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
    sides = [side for side, names in queries.items() if names] or ["disease"]
    # The sides of each table of lists, by whether it is of unstudied lncRNAs.
    kinds = {options["unstudied"]: sides}
    if "disease" in sides and ranking.has_genome(data) and len(data.unstudied):
        kinds[True] = ["disease"]
    with run.step("Checking on hidden links"):
        asked = {(side, kind): queries[side] for kind, own in kinds.items() for side in own}
        checks = evaluation.check_each(recipe, usable, asked, top, trust_tables=True)  # screened
    with run.step("Fitting"):
        model.fit(*data.training_pairs(seed))
    tables, notes = {}, []
    with run.step("Ranking") as progress:
        for kind, own in kinds.items():
            typed = {side: options[side] for side in own}
            table = ranking.rank_candidates(
                model, data, top=top, unstudied=kind, progress=progress, **typed
            )
            if others is not None:
                table = ranking.confirm_candidates(table, data, others)
            tables[kind] = table
            notes += report.describe_lists(
                table, data, queries=typed, checks=checks, reports=others, unstudied=kind
            )
    candidates, *beside = tables.values()
    with run.step("Drawing the report"):
        page = report.rank_page(
            candidates,
            data,
            model=options["model"],
            checks=checks,
            notes=notes,
            unstudied=next(iter(beside), None),
        )
    sentences = [report.describe_check(check) for check in checks]
    files = {
        name: labelled_csv(table, data)
        for name, table in zip(("candidates.csv", "unstudied.csv"), tables.values(), strict=False)
    }
    written = run.write(
        data,
        files | {"report.html": page},
        models={options["model"]: evaluation.describe_model(model)},
        leak_note=referee.note,
        list_checks=sentences,
        lists=[vars(note) for note in notes],
    )

    show_data(data)
    if any(queries.values()):
        _show_lists(tables, notes)
    else:
        part = f" (the first {_MAX_SHOWN} of {len(candidates):,})" * (len(candidates) > _MAX_SHOWN)
        shown = candidates.filter(["disease", "lncrna", *_COLUMNS]).head(_MAX_SHOWN)
        show_table(shown, f"New candidates{part}")
        click.echo("\n".join([*sentences, "report.html says how far to trust each list."]))
    click.echo(f"A score orders candidates; it does not say how likely a link is.\n{written}")


def _show_lists(tables: dict[bool, pd.DataFrame], notes: list[ListNote]) -> None:
    for note in notes:
        candidates = tables[note.unstudied].drop(columns=["popularity_rank"] * note.unstudied)
        rows = candidates[
            (candidates["ranked_for"] == note.side) & (candidates[note.side] == note.name)
        ]
        part = f" (the first {_MAX_SHOWN} of {len(rows):,})" * (len(rows) > _MAX_SHOWN)
        title = "Unstudied lncRNAs" if note.unstudied else "New candidates"
        click.secho(f"\n{title} for {note.name}{part}", bold=True)
        if not (note.unstudied and False in tables):  # the main list has said it
            click.echo(note.reading)
        if len(rows):
            offers = "lncrna" if note.side == "disease" else "disease"
            show_table(rows.filter([offers, *_COLUMNS]).head(_MAX_SHOWN))
        click.echo("\n".join(filter(None, [note.trust, note.confirmation])))
    click.echo()
