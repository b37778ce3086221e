"""What `rank` and `explain` share: the experiment to choose from, and the model to ask."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from sklnc.cli._options import FILE, MODEL_OPTION, load_data, name_model, stack

if TYPE_CHECKING:
    from sklnc.datasets import Dataset, GeneList
    from sklnc.evaluation import Recipe

_DEMO_UNSTUDIED = 450

question_options = stack(
    [
        click.option(
            "--among",
            type=FILE,
            help="Rank only these genes: a list, or a table of DESeq2, limma or edgeR, whose fold "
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


@dataclass
class Question:
    """The data that the options name, with any experiment in it, and the model to fit."""

    data: Dataset
    genes: GeneList | None
    recipe: Recipe
    options: dict[str, Any]

    @classmethod
    def read(cls, options: dict[str, Any], diseases: list[str]) -> Question:
        """Read the data, and the genes of --among for the one disease."""
        cut_offs = {name: options[name] for name in ("max_padj", "min_log2fc")}
        if not options["among"] and set(cut_offs.values()) != {None}:
            raise click.UsageError("--max-padj and --min-log2fc go with --among FILE.")
        if options["among"] and len(diseases) != 1:
            raise click.UsageError("--among takes one --disease: the one that its genes are for.")
        data, genes = load_data(options, _DEMO_UNSTUDIED), None
        if options["among"]:
            from sklnc.datasets import read_gene_list

            genes = read_gene_list(
                options["among"],
                data,
                disease=diseases[0],
                encoding=options["encoding"],
                **cut_offs,
            )
        return cls(
            genes.data if genes else data, genes, name_model(options["model"], options), options
        )

    @property
    def among(self) -> list[str] | None:
        """The candidates of --among."""
        return self.genes.candidates.index.tolist() if self.genes else None

    def screen(self) -> tuple[Dataset, str]:
        """Return the data as the model may see it, and what became of any table that leaks."""
        from sklnc.evaluation import Referee

        referee = Referee(self.data, self.options["trust_tables"])
        usable = referee.view()
        if referee.note:
            self.data.log.note("side tables", referee.note, len(self.data.associations) + 1)
        return usable, referee.note

    def fit(self, usable: Dataset) -> Any:
        """Fit the model on all the links."""
        return self.recipe.build(usable).fit(*self.data.training_pairs(self.options["seed"]))
