"""A run of a command, and what it prints."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sklnc._folder import Folder, result_files
from sklnc.cli._options import input_files

if TYPE_CHECKING:
    import pandas as pd

    from sklnc.datasets import Dataset

MAX_SHOWN = 100


class Run:
    """Times the steps of a command and shows their progress, then writes all its files."""

    def __init__(self, out: Path | None = None) -> None:
        context = click.get_current_context()
        self.command, self.options = str(context.info_name), context.params
        names = result_files(self.command, self.options)
        self.folder = Folder(out or self.options["out"], names, input_files(self.options))
        self.started = datetime.now(UTC)
        self.seconds: dict[str, float] = {}

    @contextmanager
    def step(self, name: str) -> Iterator[Callable[[int, int], None]]:
        """Time a step, and yield a callback for its progress."""
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

        console, start = Console(stderr=True), time.perf_counter()
        columns = "{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
        bar = Progress(*columns, console=console, transient=True)
        with bar if console.is_terminal else nullcontext():
            task, last_line = bar.add_task(name, total=None), start

            def advance(done: int, total: int) -> None:
                nonlocal last_line
                bar.update(task, completed=done, total=total)
                if not console.is_terminal and time.perf_counter() > last_line + 30:
                    last_line = time.perf_counter()
                    click.echo(f"{name}: {done:,} of {total:,}", err=True)

            yield advance
        self.seconds[name] = round(time.perf_counter() - start, 3)

    def write(self, data: Dataset, files: Mapping[str, str | bytes], **facts: Any) -> str:
        """Write `files` and `run.json`. Earlier output is replaced only once all are on disk.

        Returns a line that says what was written. Call it before printing, which can fail.
        """
        from sklnc.report.record import write_run

        facts |= {"started": self.started.isoformat(timespec="seconds"), "seconds": self.seconds}
        names = write_run(self.folder, self.command, self.options, data, files, facts)
        return f"Wrote {', '.join(names)} to {self.folder.path}"


def show_data(data: Dataset) -> None:
    """Print what was read, as far as it bears on the answer."""
    for line in data.log.headlines():
        click.echo(line)
    sizes = (
        f"{data.name}: {len(data.lncrnas):,} lncRNAs, {len(data.diseases):,} diseases, "
        f"{len(data.associations):,} known links"
    )
    click.secho(f"{sizes} (all invented)" if data.synthetic else sizes, bold=True)


def show_table(table: pd.DataFrame, title: str = "", limit: int | None = None) -> None:
    """Print a rounded table, or its first rows. Its cells are plain text, never markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from sklnc.report import format_table

    if limit and len(table) > limit:
        title, table = f"{title} (the first {limit} of {len(table):,})".strip(), table.head(limit)
    texts, shown = (
        format_table(table),
        Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True),
    )
    numeric = table.select_dtypes("number").columns
    for name in texts:
        if name in numeric:  # a narrow terminal wraps the names and notes, never a figure
            shown.add_column(name.replace("_", "\n"), justify="right", no_wrap=True)
        else:
            shown.add_column(name, overflow="fold")
    for row in texts.to_numpy():
        shown.add_row(*map(Text, row))
    console = Console()
    if not console.is_terminal:
        console.width = 200
    if title:
        console.print(Text(f"\n{title}", style="bold"))
    console.print(shown)
