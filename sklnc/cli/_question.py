"""What `rank` and `explain` share: the experiment to choose from, and the model to ask."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import click

from sklnc._cache import kept, load, save
from sklnc.cli._data import DataSource, Source
from sklnc.cli._options import FILE, MODEL_OPTION, name_model, stack

if TYPE_CHECKING:
    from sklnc.datasets import Dataset, GeneList
    from sklnc.evaluation import ListCheck, Recipe
    from sklnc.evaluation._trial import Kind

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
    """The data that the options name, with any experiment in it, and the model to ask.

    The fit and the check of a built-in model are kept for the next question on the same data.
    """

    data: Dataset
    genes: GeneList | None
    recipe: Recipe
    options: dict[str, Any]
    source: Source

    @classmethod
    def read(cls, options: dict[str, Any], diseases: list[str]) -> Question:
        """Read the data, and the genes of --among for the one disease."""
        cut_offs = {name: options[name] for name in ("max_padj", "min_log2fc")}
        if not options["among"] and set(cut_offs.values()) != {None}:
            raise click.UsageError("--max-padj and --min-log2fc go with --among FILE.")
        if options["among"] and len(diseases) != 1:
            raise click.UsageError("--among takes one --disease: the one that its genes are for.")
        base = DataSource(options, _DEMO_UNSTUDIED)
        if not options["among"]:
            return cls(base.load(), None, name_model(options["model"], options), options, base)
        given = {"disease": diseases[0], "encoding": options["encoding"], **cut_offs}

        def read_genes() -> GeneList:
            from sklnc.datasets import read_gene_list

            return read_gene_list(options["among"], base.load(), **given)

        source = Source(given | {"among": options["among"]}, on=base)
        genes = source.read(read_genes)
        return cls(genes.data, genes, name_model(options["model"], options), options, source)

    @property
    def among(self) -> list[str] | None:
        """The candidates of --among."""
        return self.genes.candidates.index.tolist() if self.genes else None

    def screen(self) -> str:
        """Say, also in the log, what becomes of any side table that leaks."""
        if note := self._screened[1]:
            self.data.log.note("side tables", note, len(self.data.associations) + 1)
        return note

    def fit(self) -> Any:
        """Fit the model on all the links."""

        def fit() -> Any:
            model = self.recipe.build(self._usable())
            return model.fit(*self.data.training_pairs(self.options["seed"]))

        return kept(self._key("fit"), fit)

    def check(self, asked: Mapping[Kind, list[str]]) -> list[ListCheck]:
        """Check each kind of list on hidden links, with the lists of its queries among them."""
        from sklnc.evaluation._backtest import Checker

        key = self._key("check")
        checker = load(key) or Checker(self.recipe, self._usable(), True, random_state=0)
        is_new = not checker.kinds.issuperset(asked)
        checks = [checker.check(kind, queries) for kind, queries in asked.items()]
        if is_new:
            save(key, checker)
        return [check for check in checks if check]

    @cached_property
    def _screened(self) -> tuple[list[str], str]:
        """The tables that the model may not see, and why."""
        from sklnc.evaluation import Referee

        def screen() -> tuple[list[str], str]:
            referee = Referee(self.data, self.options["trust_tables"])
            return referee.withheld(self.data.side_info), referee.note

        return kept(self._key("screen"), screen)

    def _usable(self) -> Dataset:
        return self.data.without(self._screened[0])

    def _key(self, step: str) -> Any:
        # The code of a user's own model may change, or read anything.
        if self.source.key and self.recipe.is_built_in:
            return step, self.source.key, self.recipe, self.options["trust_tables"]
        return None
