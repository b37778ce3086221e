"""`sklnc rank`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from sklnc.cli._options import FILE, shared_options
from sklnc.cli._output import MAX_SHOWN, Run, labelled_csv, show_data, show_table
from sklnc.cli._question import Question, question_options

if TYPE_CHECKING:
    import pandas as pd

    from sklnc.datasets import GeneList
    from sklnc.report import ListNote

_COLUMNS = "rank", "score", "popularity_rank", "specificity", "check", "fold_change"
# Among fewer genes than so many lists' worth, any ranking finds much the same links.
_LISTS_TO_CHECK = 5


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
    run, top = Run(), options["top"]
    for flag in ("unstudied", "among"):
        if options[flag] and options["lncrna"]:
            raise click.UsageError(
                f"--{flag} lists lncRNAs for a disease, so it takes no --lncrna."
            )
    with run.step("Reading"):
        question = Question.read(options, options["disease"])
        from sklnc import datasets, evaluation, ranking, report
        from sklnc._utils import SIDES

        data, genes = question.data, question.genes
        queries = {side: data.find(side, options[side]) for side in SIDES}
        usable, leak_note = question.screen()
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
        pool = set(genes.genes["gene"][genes.genes["passes"]]) if genes else set()
        checks = evaluation.check_each(
            question.recipe,
            usable,
            asked,
            top,
            trust_tables=True,  # screened
            among=pool if len(pool) >= _LISTS_TO_CHECK * top else None,
        )
    with run.step("Fitting"):
        model = question.fit(usable)
    tables, notes = {}, []
    with run.step("Ranking") as progress:
        for kind, own in kinds.items():
            typed = {side: options[side] for side in own}
            table = ranking.rank_candidates(
                model,
                data,
                top=top,
                unstudied=kind,
                among=question.among,
                progress=progress,
                **typed,
            )
            if others is not None:
                table = ranking.confirm_candidates(table, data, others)
            tables[kind] = table
            notes += report.describe_lists(
                table,
                data,
                queries=typed,
                checks=checks,
                reports=others,
                unstudied=kind,
                among=genes,
            )
        every_row = ranking.rank_among(model, genes) if genes else None
    with run.step("Writing the report"):
        names = [*queries["disease"], *queries["lncrna"]]
        methods = report.write_methods(
            model, data, queries=names, among=genes, checks=checks, leak_note=leak_note
        )
        words: dict[str, Any] = {"checks": checks, "notes": notes, "methods": methods}
        files = _files(question, every_row, *tables.values(), **words)
    sentences = [report.describe_check(check) for check in checks]
    written = run.write(
        data,
        files,
        models={options["model"]: evaluation.describe_model(model)},
        leak_note=leak_note,
        list_checks=sentences,
        lists=[vars(note) for note in notes],
    )

    show_data(data)
    if any(queries.values()):
        _show_lists(tables, notes, genes)
    else:
        shown = tables[options["unstudied"]].filter(["disease", "lncrna", *_COLUMNS])
        show_table(shown, "New candidates", MAX_SHOWN)
        click.echo("\n".join([*sentences, "report.html says how far to trust each list."]))
    click.echo(f"A score orders candidates; it does not say how likely a link is.\n{written}")


def _files(
    question: Question,
    every_row: pd.DataFrame | None,
    candidates: pd.DataFrame,
    unstudied: pd.DataFrame | None = None,
    **words: Any,
) -> dict[str, str | bytes]:
    from sklnc import report

    data, words["unstudied"] = question.data, unstudied
    lists = {"candidates.csv": candidates, "unstudied.csv": unstudied, "among.csv": every_row}
    return {
        **{name: labelled_csv(table, data) for name, table in lists.items() if table is not None},
        "candidates.xlsx": report.rank_workbook(candidates, data, among=every_row, **words),
        "report.html": report.rank_page(
            candidates, data, model=question.options["model"], among=question.genes, **words
        ),
        "methods.txt": words["methods"],
    }


def _show_lists(
    tables: dict[bool, pd.DataFrame], notes: list[ListNote], genes: GeneList | None
) -> None:
    for note in notes:
        candidates = tables[note.unstudied].drop(columns=["popularity_rank"] * note.unstudied)
        rows = candidates[
            (candidates["ranked_for"] == note.side) & (candidates[note.side] == note.name)
        ]
        title = "Unstudied lncRNAs" if note.unstudied else "New candidates"
        click.secho(f"\n{title} for {note.name}{', among your genes' * bool(genes)}", bold=True)
        if not (note.unstudied and False in tables):  # the main list has said it
            click.echo(note.reading)
        shown = rows.filter(["lncrna" if note.side == "disease" else "disease", *_COLUMNS])
        if genes and "log2_fold_change" in genes.genes:
            own = genes.candidates.rename(columns={"log2_fold_change": "log2FC"})
            shown = shown.drop(columns="fold_change", errors="ignore").join(own, on="lncrna")
        if len(shown):
            show_table(shown, limit=MAX_SHOWN)
        click.echo("\n".join(filter(None, [note.trust, note.among, note.confirmation])))
    click.echo()
