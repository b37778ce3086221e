"""The options that all commands share, and the data and models that they name."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sklnc._models import MODELS
from sklnc._side_tables import SIDE_TABLES

if TYPE_CHECKING:
    from sklnc.datasets import Dataset
    from sklnc.evaluation import Recipe

FILE = click.Path(exists=True, dir_okay=False)
MODEL_HELP = f"One of {', '.join(MODELS)}, or your own as package.module:Class."

_SIDE_FILES = {
    **{name: table.help for name, table in SIDE_TABLES.items()},
    "gene_aliases": "An HGNC table, to merge aliases into approved symbols.",
    "disease_synonyms": "Your own table of synonym and disease.",
}
_COLUMNS = {
    "lncrna_column": "Its header, if unusual; or its number, in a file without a header.",
    "disease_column": "Likewise.",
    "label_column": "The column that says which rows are links, or 'none'.",
}


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def stack(options: list[Callable[[Any], Any]]) -> Callable[[Any], Any]:
    """Join options into one decorator, which lists them in this order."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def shared_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options for the input, the seed and the output."""
    options = [
        click.option(
            "--dataset",
            type=click.Choice(["demo", "fu2018", "lncrnadisease", "mndr"], case_sensitive=False),
            help="Synthetic data, or a public benchmark (downloaded into $SKLNC_DATA or a cache).",
        ),
        click.option(
            "--associations",
            type=FILE,
            multiple=True,
            help="Your known links: CSV, TSV or Excel, as pairs or a matrix. Repeat to merge.",
        ),
        *(click.option(_flag(name), type=FILE, help=text) for name, text in _SIDE_FILES.items()),
        *(click.option(_flag(name), metavar="HEADER", help=t) for name, t in _COLUMNS.items()),
        click.option(
            "--encoding", metavar="NAME", help="Of text files that are not UTF-8, such as gbk."
        ),
        click.option(
            "--names-as-typed",
            is_flag=True,
            help="Do not read diseases by MONDO: merge and hide only what your own files say.",
        ),
        click.option(
            "--species", default="human", show_default=True, help="The rows to keep, or 'all'."
        ),
        click.option(
            "--evidence/--no-evidence",
            default=True,
            show_default=True,
            help="Let GraphBoost use papers and years, to aim at the next discoveries.",
        ),
        click.option(
            "--trust-tables",
            is_flag=True,
            help="Use even a table that seems to have been computed from the links.",
        ),
        click.option(
            "--seed",
            type=click.IntRange(0, 2**32 - 1),
            metavar="N",
            default=0,
            show_default=True,
            help="Seeds the folds and the models.",
        ),
        click.option(
            "--out",
            type=click.Path(file_okay=False, path_type=Path),
            default=f"sklnc-out/{command.__name__}",
            show_default=True,
            help="The folder for the results.",
        ),
    ]
    return stack(options)(command)


def input_files(context: click.Context) -> list[str]:
    """List the files that the options name."""
    values = [context.params[str(p.name)] for p in context.command.params if p.type is FILE]
    return [file for v in values if v for file in ([v] if isinstance(v, str) else v)]


def load_data(options: dict[str, Any]) -> Dataset:
    """Read or fetch the data that the shared options name."""
    own = {
        name: options[name] for name in (*_SIDE_FILES, *_COLUMNS, "names_as_typed") if options[name]
    }
    if not options.get("check"):  # which these two also apply to
        own |= {
            name: options[name]
            for name in ("species", "encoding")
            if options[name] not in (None, "human")
        }
    if bool(options["dataset"]) == bool(options["associations"]):
        raise click.UsageError("Give either --dataset NAME or --associations FILE.")
    if options["dataset"] and own:
        raise click.UsageError(f"{_flag(next(iter(own)))} goes with --associations, not --dataset.")
    from sklnc import datasets

    if options["dataset"] == "demo":
        return datasets.make_dataset()
    if options["dataset"]:
        return getattr(datasets, f"fetch_{options['dataset']}")()
    own |= {"species": options["species"], "encoding": options["encoding"]}
    return datasets.read_dataset(options["associations"], **own)


def name_model(name: str, options: dict[str, Any]) -> Recipe:
    """Name a model. The user's own module may lie in the working folder."""
    from sklnc.evaluation import Recipe

    if ":" in name:
        sys.path.append(str(Path.cwd()))
    return Recipe(name, options["seed"], options["evidence"])
