"""`sklnc explain`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from sklnc.cli._options import shared_options
from sklnc.cli._output import MAX_SHOWN, Run, show_data, show_table
from sklnc.cli._question import question_options, read_question

if TYPE_CHECKING:
    import pandas as pd

# An effect under this changes the odds by less than a hundredth.
_SLIGHT = 0.01


@click.command(
    epilog='Example: sklnc explain --dataset human --disease "liver cancer" --lncrna H19'
)
@click.option("--disease", metavar="NAME", help="A name, abbreviation or id.")
@click.option("--lncrna", metavar="NAME", help="A symbol, alias or id.")
@question_options
@shared_options
def explain(**options: Any) -> None:
    """Say why a pair is known, or where it ranks and why.

    A known pair gets the names and papers that report it. Any other gets its rank, and what raised
    and lowered its score; give the options of your `sklnc rank` to get the same rank. One name
    alone gets what is known of it. Writes known.csv, facts.csv, any factors.csv and retracted.csv,
    and run.json.
    """
    # It is run with the options of a ranking, whose results must stay.
    run = Run(options["out"] / "explain" if (options["out"] / "report.html").exists() else None)
    asked = {side: options[side] for side in ("disease", "lncrna") if options[side]}
    if not asked:
        raise click.UsageError("Give --disease NAME, --lncrna NAME, or both.")
    with run.step("Reading"):
        question = read_question(options, [options["disease"]] if "disease" in asked else [])
        from sklnc import ranking
        from sklnc._utils import SIDES
        from sklnc.report.record import labelled_csv

        data = question.data
        names: dict[str, Any] = {s: data.find(s, asked[s])[0] for s in SIDES if s in asked}
        tables = {
            "known": ranking.known_links(data, **names),
            "facts": ranking.known_facts(data, **names),
        }
        if len(retracted := ranking.known_links(data, retracted=True, **names)):
            tables["retracted"] = retracted
    facts: dict[str, Any] = {}
    if len(names) == 2 and tables["known"].empty:
        with run.step("Fitting"):
            tables["factors"], facts = question.explain(**names), question.record()
    written = run.write(
        data, {f"{n}.csv": labelled_csv(t, data) for n, t in tables.items()}, **facts
    )

    show_data(data)
    for side, name in names.items():
        if name != asked[side]:
            click.echo(f"{asked[side]!r} is read as {name}.")
    if "factors" in tables:
        _show_factors(tables["factors"], options["model"])
    elif len(names) == 2:
        _show_reports(tables["known"], "{lncrna} is known for {disease}".format(**names))
    if "retracted" in tables:
        _show_reports(tables["retracted"], "Retracted, and so not counted")
    for name, own in tables["facts"].groupby("name", sort=False):
        show_table(own[["fact", "value"]], f"About {name}")
    if len(names) == 1:
        _show_partners(tables["known"], *names.popitem())
    click.echo(written)


def _show_reports(reports: pd.DataFrame, title: str) -> None:
    from sklnc.ranking.known import cite, describe_year

    shown = reports.drop(columns=["lncrna", "disease", "year_estimated"]).assign(
        pmid=reports["pmid"].map(cite, na_action="ignore"),
        year=[describe_year(report) for report in reports.to_dict("records")],
    )
    shown.columns = shown.columns.str.replace("pmid", "paper").str.replace("_", " ")
    show_table(shown.mask(shown == "").dropna(axis=1, how="all"), title, MAX_SHOWN)


def _show_partners(known: pd.DataFrame, side: Any, name: str) -> None:
    import pandas as pd

    from sklnc._utils import other_side
    from sklnc.ranking.known import describe_paper

    if known.empty:
        click.echo(f"{name} has no known link.")
        return
    other = other_side(side)
    latest = known.sort_values("year", ascending=False, kind="stable").drop_duplicates(other)
    papers = [describe_paper(report) for report in latest.to_dict("records")]
    table = known.groupby(other).agg(papers=("pmid", "nunique"))
    table["latest"] = pd.Series(papers, latest[other])
    # Each pair's closest report comes first.
    table = table.join(known.groupby(other)[[f"{side}_reported_as", "relation"]].first())
    table = table.sort_values("papers", ascending=False, kind="stable").reset_index()
    table = table.rename(columns={f"{side}_reported_as": "reported as"})
    show_table(table, f"Known for {name}", MAX_SHOWN)


def _show_factors(factors: pd.DataFrame, model: str) -> None:
    pair = factors.iloc[0]
    click.secho(
        f"\n{pair['lncrna']} is not known for {pair['disease']}. It ranks {pair['rank']:,} of "
        f"{pair['candidates']:,} candidates, with a score of {pair['score']:.3g}; by popularity "
        f"alone, {pair['popularity_rank']:,}.",
        bold=True,
    )
    shown = factors[["factor", "effect", "rank_without", "facts"]]
    raised, lowered = shown[shown["effect"] >= _SLIGHT], shown[shown["effect"] <= -_SLIGHT][::-1]
    for verb, own in (("raised", raised), ("lowered", lowered)):
        if len(own):
            show_table(own, f"What {verb} its score")
        else:
            click.echo(f"Nothing {verb} its score.")
    click.echo(
        "An effect is in log-odds, against the average candidate; 'rank without' is its rank if "
        f"that factor alone were typical. This explains the model ({model}), not the biology."
    )
