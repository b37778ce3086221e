"""`sklnc rank`."""

from typing import Any

import click

from sklnc.cli._options import FILE, MODEL_HELP, load_data, load_model, shared_options
from sklnc.cli._output import Run, labelled_csv, show_data, show_table

_MAX_SHOWN = 100


@click.command(epilog='Example: sklnc rank --associations links.xlsx --disease "lung cancer"')
@click.option("--disease", metavar="NAME", multiple=True, help="List lncRNAs for it. Repeatable.")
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
        model = load_model(options["model"], data, options)
        others = None
        if options["check"]:
            others = datasets.read_reports(options["check"], data, species=options["species"])
    with run.step("Checking on hidden links"):
        sides = [side for side, names in queries.items() if names] or ["disease"]
        found = (
            evaluation.check_lists(
                model, data, side=side, top=top, include=queries[side], random_state=seed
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
            disease=queries["disease"],
            lncrna=queries["lncrna"],
            top=top,
            progress=progress,
        )
        if others is not None:
            candidates = ranking.confirm_candidates(candidates, data, others)
    with run.step("Drawing the report"):
        page = report.rank_page(candidates, data, model=options["model"], checks=checks)
    sentences = [report.describe_check(check) for check in checks]
    written = run.write(
        data,
        {"candidates.csv": labelled_csv(candidates, data), "report.html": page},
        models={options["model"]: evaluation.describe_model(model)},
        list_checks=sentences,
    )

    show_data(data)
    columns = ["disease", "lncrna", "rank", "score", "popularity_rank", "confirmed"]
    part = f" (the first {_MAX_SHOWN} of {len(candidates):,})" * (len(candidates) > _MAX_SHOWN)
    show_table(candidates.filter(columns).head(_MAX_SHOWN), f"New candidates{part}")
    caution = "A score orders candidates; it does not say how likely a link is."
    click.echo("\n".join([*sentences, caution, written]))
