"""The options that all commands share, and the models that they name."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sklnc._models import MODELS
from sklnc._paths import split_variable
from sklnc._side_tables import SIDE_TABLES

if TYPE_CHECKING:
    from sklnc.evaluation import Recipe


class _File(click.Path):
    """A file that exists, or a variable of one, as in ``data.mat:links``."""

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        path, variable = split_variable(value)
        found = str(super().convert(path, param, ctx))
        return f"{found}:{variable}" if variable else found


FILE = _File(exists=True, dir_okay=False)
MODEL_HELP = f"One of {', '.join(MODELS)}, or your own as package.module:Class."
MODEL_OPTION = click.option(
    "--model", metavar="NAME", default="graphboost", show_default=True, help=MODEL_HELP
)


class _Results(click.ParamType):
    """A file, with the disease that it is about before a `=` unless it names its own."""

    name = "[DISEASE=]FILE"

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        disease, mark, path = value.partition("=")
        if not mark or Path(value).is_file():
            return FILE.convert(value, param, ctx)
        return disease.strip(), FILE.convert(Path(path.strip()).expanduser(), param, ctx)


_RESULTS = _Results()
SIDE_FILES = {
    **{name: table.help for name, table in SIDE_TABLES.items()},
    "gene_aliases": "An HGNC table, to merge aliases into approved symbols.",
    "disease_synonyms": "Your own table of synonym and disease.",
    "papers": "Titles to read in place of the current ones: sklnc's table, or PubMed's CSV.",
}
COLUMNS = {
    "lncrna_column": "Its header, if unusual; or its number, in a file without a header.",
    "disease_column": "Likewise.",
    "label_column": "The column that says which rows are links, or 'none'.",
}
#: How to read a table of results.
RESULT_OPTIONS = {
    "group": (click.STRING, "The cluster, contrast or sheet to read, where results have several."),
    "positive_in": (
        click.Choice(["disease", "control"], case_sensitive=False),
        "Where a gene is higher if its change is positive. By default in the disease.",
    ),
    "log_base": (click.Choice(["2", "e", "10"]), "That changes are logarithms to this base."),
}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _file_option(name: str, text: str) -> Callable[[Any], Any]:
    if name == "differential_expression":
        return click.option(flag(name), type=_RESULTS, multiple=True, help=f"{text} Repeatable.")
    return click.option(flag(name), type=FILE, help=text)


def stack(options: list[Callable[[Any], Any]]) -> Callable[[Any], Any]:
    """Join options into one decorator, which lists them in this order."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def shared_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options for the input, the seed and the output."""
    options = [
        click.option(
            "--dataset",
            type=click.Choice(
                ["demo", "human", "fu2018", "lncrnadisease", "mndr"], case_sensitive=False
            ),
            help="Synthetic data; the human genome, which your files add to; or a benchmark. "
            "Downloads go into $SKLNC_DATA or a cache.",
        ),
        click.option(
            "--associations",
            type=FILE,
            multiple=True,
            help="Your known links: CSV, TSV or Excel, as pairs or a matrix; or a matrix as .npy, "
            "FILE.mat or FILE.mat:VARIABLE. Repeat to merge.",
        ),
        *(_file_option(name, text) for name, text in SIDE_FILES.items()),
        *(
            click.option(flag(n), type=kind, help=text)
            for n, (kind, text) in RESULT_OPTIONS.items()
        ),
        *(click.option(flag(name), metavar="HEADER", help=t) for name, t in COLUMNS.items()),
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


def input_files(options: Mapping[str, Any]) -> list[Path]:
    """List the files that some options of the running command name."""
    params = click.get_current_context().command.params
    values = [options.get(str(param.name)) for param in params if param.type in (FILE, _RESULTS)]
    files = [file for v in values if v for file in ([v] if isinstance(v, str) else v)]
    return [split_variable(file[1] if isinstance(file, tuple) else file)[0] for file in files]


def name_model(name: str, options: dict[str, Any]) -> Recipe:
    """Name a model. The user's own module may lie in the working folder."""
    from sklnc.evaluation import Recipe

    if ":" in name:
        sys.path.append(str(Path.cwd()))
    return Recipe(name, options["seed"], options["evidence"])
