"""What `rank` and `explain` share: the experiment to choose from, and the model to ask."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from sklnc.cli._data import DataSource, Source
from sklnc.cli._options import FILE, MODEL_OPTION, RESULT_OPTIONS, name_model, stack

if TYPE_CHECKING:
    from sklnc.datasets import Dataset, GeneList
    from sklnc.shortlists import Question

_DEMO_UNSTUDIED = 450

question_options = stack(
    [
        click.option(
            "--among",
            type=FILE,
            help="Rank only these genes: a list, or the results of DESeq2 or the like, whose fold "
            "changes then count as this disease's.",
        ),
        click.option(
            "--max-padj",
            type=click.FloatRange(0, 1),
            metavar="P",
            help="Of --among, rank only the genes with at most this adjusted p.",
        ),
        click.option(
            "--min-log2fc",
            type=click.FloatRange(0),
            metavar="X",
            help="Of --among, rank only the genes with at least this change, up or down.",
        ),
        MODEL_OPTION,
    ]
)


def read_question(options: dict[str, Any], diseases: list[str]) -> Question:
    """Read the data, and the genes of --among for the one disease."""
    cut_offs = {name: options[name] for name in ("max_padj", "min_log2fc")}
    if not options["among"] and set(cut_offs.values()) != {None}:
        raise click.UsageError("--max-padj and --min-log2fc go with --among FILE.")
    if options["among"] and len(diseases) != 1:
        raise click.UsageError("--among takes one --disease: the one that its genes are for.")
    base = DataSource(options, _DEMO_UNSTUDIED)
    if not options["among"]:
        return question_on(base.load(), base, options)
    given = {"disease": diseases[0], **cut_offs}
    given |= {name: options[name] for name in ("encoding", *RESULT_OPTIONS)}

    def read_genes() -> GeneList:
        from sklnc.datasets import read_gene_list

        return read_gene_list(options["among"], base.load(), **given)

    source = Source(given | {"among": options["among"]}, on=base)
    return question_on(source.read(read_genes), source, options)


def question_on(about: Dataset | GeneList, source: Source, options: dict[str, Any]) -> Question:
    """Set the model of the options to what was read from `source`."""
    from sklnc.shortlists import Question

    model = name_model(options["model"], options)
    return Question(about, model, options["trust_tables"], options["seed"], source.key)
