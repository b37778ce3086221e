"""The titles in the data folder, and keeping them current."""

import os
import shutil
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pandas as pd

from sklnc._utils import count
from sklnc.datasets._download import data_folder, is_offline
from sklnc.datasets._literature._client import QUERY, RETRACTED, Client, Progress, indexed_since
from sklnc.datasets._literature._reader import STAMP, one_row_each, read_papers, tidy, to_csv
from sklnc.datasets._log import ReadLog
from sklnc.datasets._tables import FilePath

_PLACE = "literature/papers.csv"
_MAX_AGE = timedelta(days=30)
_OVERLAP = timedelta(days=60)  # a record may get its abstract and its types after it is indexed
_REST_SECONDS = 6 * 3600
_ROLES = {"pubYear": "year", "firstIndexDate": "indexed", "pubType": "kind"}
#: Seconds for the first sign of life, for a page, and for retries, while a question waits.
_PROBE_TIMEOUT, _PAGE_TIMEOUT, _PATIENCE = 4.0, 10.0, 3.0
#: The times of failures that could not be noted on disk.
_failed_at: dict[Path, float] = {}


def update_papers(
    data_home: FilePath | None = None, progress: Progress | None = None, log: ReadLog | None = None
) -> Path:
    """Download the titles of the lncRNA literature from Europe PMC, or top them up.

    A top-up also learns which older papers have been retracted. The table is replaced only by a
    complete download, and one that was interrupted is resumed.

    Parameters
    ----------
    data_home : path, optional
        Where the table is kept. By default ``$SKLNC_DATA``, or else the user's cache folder.
    progress : callable, optional
        Called with the number of records received and their total. By default a bar is shown.
    log : ReadLog, optional
        Is told how many titles are new, retracted and left out.

    Returns
    -------
    Path
        A CSV file with ``pmid``, ``year``, ``title``, ``kind`` and the date of the ``download``.

    Raises
    ------
    OSError
        If ``$SKLNC_OFFLINE`` is set, the service fails, or the folder cannot be written.
    ValueError
        If the table on disk is damaged.
    """
    path = data_folder(data_home) / _PLACE
    if is_offline():
        raise OSError(f"SKLNC_OFFLINE stops all downloads. Unset it, or copy the titles to {path}")
    try:
        _update(path, progress, log or ReadLog(), in_a_hurry=False)
    except OSError as error:
        raise OSError(
            f"Could not update the titles ({error}). Nothing was replaced; try again later."
        ) from error
    return path


def current_papers(
    data_home: FilePath | None = None, progress: Progress | None = None
) -> Path | None:
    """Return the table of titles, after an update if it is missing or a month old.

    An update that fails gives a warning within seconds, and is not tried again for six hours.
    None is tried if ``$SKLNC_OFFLINE`` is set.

    Parameters
    ----------
    data_home : path, optional
        Where the table is kept. By default ``$SKLNC_DATA``, or else the user's cache folder.
    progress : callable, optional
        Called with the number of records received and their total. By default a bar is shown.

    Returns
    -------
    Path or None
        The table, however old. None if there is none, or if it is found to be damaged.
    """
    path = data_folder(data_home) / _PLACE
    as_of = None
    # The command hides a UserWarning of this package, taking it for a line of the log.
    try:
        as_of = _as_of(path)
        is_due = as_of is None or date.today() - as_of >= _MAX_AGE
        if is_due and not is_offline() and not _failed_lately(path):
            _update(path, progress, ReadLog(), in_a_hurry=True)
            return path
    except ValueError as error:
        warnings.warn(f"{error} Going on without titles.", RuntimeWarning, stacklevel=2)
        return None
    except OSError as error:
        if not is_offline():
            _note_failure(path)
        held = f"with those of {as_of}" if as_of else "without them"
        message = f"Could not update the titles ({error}). Going on {held}; try `sklnc update`."
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return path if as_of else None


def _note_failure(path: Path) -> None:
    _failed_at[path] = time.time()
    with suppress(OSError):
        path.with_suffix(".failed").touch()
        del _failed_at[path]


def _failed_lately(path: Path) -> bool:
    times = [_failed_at.get(path, 0.0)]
    with suppress(OSError):
        times.append(path.with_suffix(".failed").stat().st_mtime)
    return abs(time.time() - max(times)) < _REST_SECONDS


def _as_of(path: Path) -> date | None:
    """Find the table's date in its first row, or else by reading it all."""
    if not path.exists():
        return None
    with path.open(encoding="latin-1") as file, suppress(ValueError):
        if stamp := STAMP.search(file.read(4096)):
            return date.fromisoformat(stamp[1])
    return _read_whole(path)[1]


def _read_whole(path: Path) -> tuple[pd.DataFrame, date]:
    """Read the table. A top-up would never bring back rows that it has lost, so that is refused."""
    log = ReadLog()
    try:
        with warnings.catch_warnings(action="error", category=UserWarning):
            papers = read_papers(path, log)
        if papers.as_of is None:
            raise ValueError("it lacks the date of its download")
    except (ValueError, UserWarning) as error:
        cause = str(error).rstrip(".")
        raise ValueError(
            f"{path} is damaged ({cause}). Move it away to have the titles downloaded again."
        ) from None
    return papers.table, papers.as_of


def _update(path: Path, progress: Progress | None, log: ReadLog, in_a_hurry: bool) -> None:
    from filelock import FileLock, Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    lock, pages = FileLock(path.with_suffix(".lock")), path.with_suffix(".pages")
    try:
        held = lock.acquire(timeout=_PATIENCE if in_a_hurry else -1)
    except Timeout:
        raise OSError("another run is updating them") from None
    with held, _progress_bar() as bar:
        client = Client(pages, progress or bar, timeout=90, patience=300)
        if in_a_hurry:
            client = replace(client, timeout=_PAGE_TIMEOUT, patience=_PATIENCE)
            replace(client, timeout=_PROBE_TIMEOUT).request(QUERY, "*", 1)
        old, as_of = _read_whole(path) if path.exists() else (None, None)
        # Two months are never without papers, but a filter that is not understood finds none.
        if as_of and (records := client.search(indexed_since(as_of - _OVERLAP))):
            records += client.search(RETRACTED)
        else:
            records = client.search(QUERY)
        cells = pd.DataFrame(records, dtype=object).rename(columns=_ROLES).fillna("").astype(str)
        if records:
            cells.loc[cells["source"] == "PPR", "kind"] = "preprint"
        table = tidy(cells, "Europe PMC", log)
        if table.empty:
            shutil.rmtree(pages, ignore_errors=True)
            raise OSError("the service sent no titles")
        old = table[:0] if old is None else old
        table = one_row_each(pd.concat([old, table], ignore_index=True))
        _write(path, to_csv(table, client.as_of))
        shutil.rmtree(pages, ignore_errors=True)
        path.with_suffix(".failed").unlink(missing_ok=True)
    before, now = ((rows["kind"] == "retracted").sum() for rows in (old, table))
    log.decide(
        str(path),
        f"{count(len(table), 'title(s)')} up to {client.as_of}: {len(table) - len(old):,} new, "
        f"{now:,} retracted ({now - before:,} more than before)",
    )


def _write(path: Path, text: str) -> None:
    partial = path.with_suffix(".partial")
    try:
        # Without the byte order mark, Excel garbles Greek letters.
        with partial.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """Yield a callback, which shows a bar on stderr from its first call on."""
    from rich import console, progress

    bar = progress.Progress(console=console.Console(stderr=True), redirect_stdout=False)
    task = bar.add_task("Downloading titles from Europe PMC")
    with ExitStack() as stack:

        def advance(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)
            if not bar.live.is_started:
                stack.enter_context(bar)

        yield advance
