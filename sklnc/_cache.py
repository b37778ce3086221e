"""What one run keeps for the next, in the user's cache.

An entry is found only by a key that holds all it depends on, so it cannot be stale. One that is
missing, damaged or cannot be written only costs time. Its file holds a line with its own name, then
the SHA-256 of a pickle, then the pickle. The folder may be the user's, and that line tells sklnc's
files from theirs.
"""

import gc
import hashlib
import os
import pickle
import shutil
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

T = TypeVar("T")
Caught = list[tuple[str, type[Warning], str, int]]

#: What switches off one of sklnc's environment variables, in any case.
OFF = "off", "0", "false", "no"

_MAX_BYTES = 1_000_000_000
# So much of the disk is left free, for the results.
_RESERVE = 500_000_000
# A file that is still partial after so long was left by a run that was killed.
_ABANDONED_SECONDS = 600
_ANY_HASH = "[0-9a-f]" * 64


def _stamp_code() -> str:
    """Hash the size and times of each module. Any edit changes them, even one that is undone."""
    stamps = []
    for folder, folders, names in os.walk(Path(__file__).parent):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(names):
            if name.endswith(".py"):
                with suppress(OSError):  # such as an editor's lock, which is a broken link
                    stat = Path(folder, name).stat()
                    stamps.append((name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
    return hashlib.sha256(repr(stamps).encode()).hexdigest()


#: The package's code, as it stood before any of it was imported.
CODE_STAMP = _stamp_code()


def kept(key: Any, build: Callable[[], T]) -> T:
    """Return what `build` gave for this key before, with its warnings, or else build and keep it.

    The key's `repr` must tell it from any other. None keeps nothing.
    """
    if (entry := load(key)) is None:
        entry = with_warnings(build)
        save(key, entry)
    return repeat_warnings(*entry)


def load(key: Any) -> Any:
    """Return what was saved under a key, or None."""
    with suppress(Exception), without_collection():
        if (path := _path(key)) and _is_own(path):
            content = memoryview(path.read_bytes())[len(_first_line(path)) :]
            if content[:32] == hashlib.sha256(content[32:]).digest():
                os.utime(path)
                return pickle.loads(content[32:])
    return None


def save(key: Any, value: Any) -> None:
    """Keep a value, if need be in place of the entries that have gone unused longest."""
    with suppress(Exception):
        if (path := _path(key)) and len(content := pickle.dumps(value, 5)) < _MAX_BYTES / 2:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _make_room(path.parent, len(content))
            keep_file(path, _first_line(path), hashlib.sha256(content).digest(), content)


def keep_file(path: Path, *parts: bytes | memoryview) -> None:
    """Write a file for a later run, whole or not at all.

    Nothing is written to a disk that is nearly full, or once the package has been edited: the
    modules that were imported since then are not those of `CODE_STAMP`.
    """
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if _spare_bytes(path.parent) < sum(map(len, parts)) or _stamp_code() != CODE_STAMP:
            return
        handle, partial = tempfile.mkstemp(".partial", f"{path.stem}.", path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.writelines(parts)
            Path(partial).replace(path)
        finally:
            Path(partial).unlink(missing_ok=True)


def with_warnings(job: Callable[[], T]) -> tuple[T, Caught]:
    """Run a job, and hold its warnings back as plain values."""
    with warnings.catch_warnings(record=True) as caught:
        value = job()
    return value, [(str(w.message), w.category, w.filename, w.lineno) for w in caught]


def repeat_warnings(value: T, caught: Caught) -> T:
    """Show what `with_warnings` held back, and return its value."""
    for warning in caught:
        warnings.showwarning(*warning)
    return value


@contextmanager
def without_collection() -> Iterator[None]:
    """Make many lasting objects without the collector, which would go over them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@cache
def _libraries() -> list[str]:
    """List every installed package with its version, as the names of their folders give them."""
    return [info.name for folder in sys.path for info in sorted(Path(folder).glob("*.dist-info"))]


def _path(key: Any) -> Path | None:
    chosen = os.environ.get("SKLNC_CACHE", "").strip()
    if key is None or chosen.casefold() in OFF:
        return None
    folder = Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("sklnc") / "kept"
    # The year bounds the dates that a reader believes.
    facts = key, CODE_STAMP, _libraries(), sys.version, date.today().year
    return folder / f"{hashlib.sha256(repr(facts).encode()).hexdigest()}.kept"


def _first_line(path: Path) -> bytes:
    return os.fsencode(f"sklnc {path.name.partition('.')[0]}\n")


def _is_own(path: Path) -> bool:
    """Recognise an entry of this user. A pickle runs code, so another user's is never opened."""
    with suppress(OSError):
        if path.is_file() and (sys.platform == "win32" or path.stat().st_uid == os.getuid()):
            with path.open("rb") as file:
                return file.readline(100) == _first_line(path)
    return False


def _spare_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free - _RESERVE


def _make_room(folder: Path, n_bytes: int) -> None:
    """Drop the oldest entries, until so many more bytes fit both the cache and the disk."""
    for path in filter(_is_own, folder.glob(f"{_ANY_HASH}.*.partial")):
        if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
            path.unlink()
    entries = {path: path.stat() for path in filter(_is_own, folder.glob(f"{_ANY_HASH}.kept"))}
    used = sum(stat.st_size for stat in entries.values())
    room = min(_MAX_BYTES - used, _spare_bytes(folder))
    for path in sorted(entries, key=lambda path: entries[path].st_mtime):
        if room < n_bytes:
            path.unlink(missing_ok=True)
            room += entries[path].st_size
