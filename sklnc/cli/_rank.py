"""`sklnc rank`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from sklnc._beside import beside
from sklnc.cli._options import FILE, shared_options
from sklnc.cli._output import MAX_SHOWN, Run, labelled_csv, show_data, show_table
from sklnc.cli._question import Question, question_options

if TYPE_CHECKING:
    import pandas as pd

    from sklnc._utils import Side
    from sklnc.datasets import GeneList
    from sklnc.evaluation import ListCheck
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
        leak_note, others = question.screen(), None
        if options["check"]:
            others = datasets.read_reports(
                options["check"], data, species=options["species"], encoding=options["encoding"]
            )
    sides = [side for side, names in queries.items() if names] or ["disease"]
    # The queries of each table of lists, as typed, by whether it is of unstudied lncRNAs.
    typed = {options["unstudied"]: {side: options[side] for side in sides}}
    if "disease" in sides and ranking.has_genome(data) and len(data.unstudied):
        typed[True] = {"disease": options["disease"]}
    # The other models fill the cores by themselves.
    is_narrow = options["model"].casefold() == "graphboost"
    with beside(partial(_check, question, typed, queries), is_narrow) as wait_for_checks:
        with run.step("Fitting"):
            model = question.fit()
        with run.step("Ranking") as progress:
            rank_lists = partial(
                ranking.rank_candidates,
                model,
                data,
                top=top,
                among=question.among,
                progress=progress,
            )
            tables = {kind: rank_lists(unstudied=kind, **own) for kind, own in typed.items()}
            if others is not None:
                tables = {k: ranking.confirm_candidates(t, data, others) for k, t in tables.items()}
            every_row = ranking.rank_among(model, genes) if genes else None
        with run.step("Checking on hidden links"):
            checks = wait_for_checks()
            describe = partial(report.describe_lists, checks=checks, reports=others, among=genes)
            notes = [
                note
                for kind, own in typed.items()
                for note in describe(tables[kind], data, queries=own, unstudied=kind)
            ]
    names = [*queries["disease"], *queries["lncrna"]]
    methods = report.write_methods(
        model, data, queries=names, among=genes, checks=checks, leak_note=leak_note
    )
    words: dict[str, Any] = {"checks": checks, "notes": notes, "methods": methods}
    files = _files(run, question, every_row, *tables.values(), **words)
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


def _check(
    question: Question, typed: Mapping[bool, Iterable[Side]], queries: Mapping[Side, list[str]]
) -> list[ListCheck]:
    from sklnc.evaluation._trial import Kind

    genes, top = question.genes, question.options["top"]
    pool = frozenset(genes.genes["gene"][genes.genes["passes"]] if genes else ())
    among = pool if len(pool) >= _LISTS_TO_CHECK * top else None
    return question.check(
        {Kind(side, top, kind, among): queries[side] for kind in typed for side in typed[kind]}
    )


def _files(
    run: Run,
    question: Question,
    every_row: pd.DataFrame | None,
    candidates: pd.DataFrame,
    unstudied: pd.DataFrame | None = None,
    **words: Any,
) -> dict[str, str | bytes]:
    from sklnc import report

    data, words["unstudied"] = question.data, unstudied
    lists = {"candidates.csv": candidates, "unstudied.csv": unstudied, "among.csv": every_row}

    def tables() -> dict[str, str | bytes]:
        return {
            **{name: labelled_csv(t, data) for name, t in lists.items() if t is not None},
            "candidates.xlsx": report.rank_workbook(candidates, data, among=every_row, **words),
        }

    with beside(tables) as wait_for_tables, run.step("Writing the report"):
        page = report.rank_page(
            candidates, data, model=question.options["model"], among=question.genes, **words
        )
        return wait_for_tables() | {"report.html": page, "methods.txt": words["methods"]}


def _show_lists(
    tables: dict[bool, pd.DataFrame], notes: list[ListNote], genes: GeneList | None
) -> None:
    from sklnc._utils import other_side

    for note in notes:
        candidates = tables[note.unstudied].drop(columns=["popularity_rank"] * note.unstudied)
        rows = candidates[
            (candidates["ranked_for"] == note.side) & (candidates[note.side] == note.name)
        ]
        title = "Unstudied lncRNAs" if note.unstudied else "New candidates"
        click.secho(f"\n{title} for {note.name}{', among your genes' * bool(genes)}", bold=True)
        if not (note.unstudied and False in tables):  # the main list has said it
            click.echo(note.reading)
        shown = rows.filter([other_side(note.side), *_COLUMNS])
        if genes and "log2_fold_change" in genes.genes:
            own = genes.candidates.rename(columns={"log2_fold_change": "log2FC"})
            shown = shown.drop(columns="fold_change", errors="ignore").join(own, on="lncrna")
        if len(shown):
            show_table(shown, limit=MAX_SHOWN)
        click.echo("\n".join(filter(None, [note.trust, note.among, note.confirmation])))
    click.echo()
