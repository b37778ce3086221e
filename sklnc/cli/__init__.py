"""The `sklnc` command. Its modules import the rest on use, so that `--help` is quick."""

import atexit
import gc
import io
import sys
import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

import sklnc
from sklnc.cli._evaluate import audit, evaluate
from sklnc.cli._explain import explain
from sklnc.cli._loo import loo
from sklnc.cli._rank import rank
from sklnc.cli._score import score
from sklnc.cli._update import update

__all__ = ["main"]


@click.group(
    commands=[rank, explain, evaluate, audit, loo, score, update],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog='Try it: sklnc rank --dataset demo --disease "synthetic blorquim 1"',
)
@click.version_option(sklnc.__version__, prog_name="sklnc")
def cli() -> None:
    """Predict which lncRNAs are linked to which diseases, and how far to trust that."""


def _show_once(shown: set[str], message: Warning | str, *_: Any, **__: Any) -> None:
    if (text := " ".join(str(message).split())) not in shown:
        shown.add(text)
        print("Warning:", text, file=sys.stderr)


def main(args: Sequence[str] | None = None) -> int:
    """Run the command. Bad input gets one line and no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    # The libraries and the vocabulary are a million lasting objects. To go over them as often as
    # Python does by default, and again at the exit, takes about a second.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        with warnings.catch_warnings():
            # The account of the reading has these already.
            warnings.filterwarnings("ignore", category=UserWarning, module="sklnc.datasets")
            warnings.filterwarnings("always", ".* does not read ")
            warnings.showwarning = partial(_show_once, set())
            # joblib takes the import of torch for a leak, and harmlessly replaces the worker.
            warnings.filterwarnings("ignore", "A worker stopped while some jobs")
            return cli.main(args, prog_name="sklnc", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.Abort:
        message, status = "Stopped.", 130
    except click.ClickException as error:
        message, status = f"Error: {error.format_message()}", error.exit_code
    except MemoryError as error:
        message, status = f"Error: The memory has run out. {error}", 1
    except (ValueError, OSError) as error:
        message, status = f"Error: {error}", 1
    print(*message.split(), file=sys.stderr)
    return status
