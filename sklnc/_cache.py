"""What one run keeps for the next, in the user's cache.

An entry is found only by a key that holds all it depends on, so it cannot be stale. One that is
missing, damaged or cannot be written only costs time.
"""

import gc
import hashlib
import os
import pickle
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

T = TypeVar("T")
Caught = list[tuple[str, type[Warning], str, int]]

_MAX_BYTES, _MAX_HASHED = 1_000_000_000, 4_000_000_000
_SUFFIX = ".kept"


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
        # A pickle runs code, so another user's is not opened.
        if (path := _path(key)) and path.stat().st_uid == getattr(os, "getuid", int)():
            content = memoryview(path.read_bytes())
            if content[:32] == hashlib.sha256(content[32:]).digest():
                path.touch()
                return pickle.loads(content[32:])
    return None


def save(key: Any, value: Any) -> None:
    """Keep a value, and drop the entries that have gone unused longest if there are too many."""
    with suppress(Exception):
        if (path := _path(key)) and len(content := pickle.dumps(value, 5)) < _MAX_BYTES / 2:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(0o600)
            with path.open("wb") as file:
                file.writelines([hashlib.sha256(content).digest(), content])
            total = 0
            for entry in sorted(path.parent.glob(f"*{_SUFFIX}"), key=lambda p: -p.stat().st_mtime):
                if (total := total + entry.stat().st_size) > _MAX_BYTES:
                    entry.unlink()


def file_digests(paths: Iterable[Path]) -> list[str] | None:
    """Hash the content of some files; None if one is huge, or a pipe that is read only once."""
    digests = []
    for path in paths:
        if not path.is_file() or path.stat().st_size > _MAX_HASHED:
            return None
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").hexdigest())
    return digests


@cache
def own_sources() -> str:
    """Hash this package's code and tables."""
    files = sorted(p for p in Path(__file__).parent.rglob("*.*") if p.suffix in (".py", ".tsv"))
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()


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


def _path(key: Any) -> Path | None:
    folder = os.environ.get("SKLNC_CACHE") or platformdirs.user_cache_path("sklnc") / "kept"
    if key is None or folder == "off":
        return None
    # The year bounds the dates that a reader believes.
    facts = key, own_sources(), _libraries(), sys.version, date.today().year
    return Path(folder).expanduser() / (hashlib.sha256(repr(facts).encode()).hexdigest() + _SUFFIX)


@cache
def _libraries() -> list[str]:
    """List every installed package with its version, as the names of their folders give them."""
    return [info.name for folder in sys.path for info in sorted(Path(folder).glob("*.dist-info"))]
