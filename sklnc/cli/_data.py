"""The data that the options name, read only once as long as its files stay the same."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from sklnc._beside import beside
from sklnc._cache import kept
from sklnc._vocabulary.mondo import mondo
from sklnc.cli._options import COLUMNS, RESULT_OPTIONS, SIDE_FILES, flag, input_files

if TYPE_CHECKING:
    from sklnc.datasets import Dataset

T = TypeVar("T")

_MAX_HASHED = 4_000_000_000


class Source:
    """Some options, with the content of the files that they name and all that they build `on`.

    Attributes
    ----------
    key : tuple or None
        What the cache knows this by; None if nothing may be kept.
    """

    def __init__(self, options: Mapping[str, Any], on: Source | None = None) -> None:
        self._files = input_files(options)
        self._digests = _digests(self._files)
        is_certain = self._digests is not None and (on is None or on.key is not None)
        self.key: Any = (on and on.key, options, self._digests) if is_certain else None

    def read(self, reader: Callable[[], T]) -> T:
        """Return what `reader` makes of the files, or what it made of them before."""

        def read_unchanged() -> T:
            value = reader()
            if self.key and _digests(self._files) != self._digests:
                raise ValueError("An input file changed while it was being read. Try again.")
            return value

        return kept(self.key, read_unchanged)


class DataSource(Source):
    """The data that the shared options name."""

    def __init__(self, options: Mapping[str, Any], demo_unstudied: int = 0) -> None:
        own = {n: options[n] for n in (*SIDE_FILES, *COLUMNS, "names_as_typed") if options[n]}
        _check_options(options, own)
        # With --among they are about that file, which is the likelier to need them.
        for name in RESULT_OPTIONS if not options.get("among") else ():
            if options[name] and not options["differential_expression"]:
                raise click.UsageError(
                    f"{flag(name)} goes with --among or --differential-expression."
                )
            if options[name]:
                own[name] = options[name]
        self._name, self._unstudied = options["dataset"], demo_unstudied
        self._given = own | {n: options[n] for n in ("associations", "species", "encoding")}
        if self._name not in (None, "demo"):
            from sklnc.datasets import fetch_files

            fetch_files(self._name)  # what is kept must not hide a file that has been replaced
        if self._name == "human" and "papers" not in own:
            from sklnc.datasets import current_papers

            # As a file of the key, so that new titles are always noticed.
            path = current_papers()
            self._given["papers"] = str(path) if path else False
        where = os.environ.get("SKLNC_DATA")  # which the list of sources names
        super().__init__(self._given | {"data": (self._name, demo_unstudied, where)})

    def load(self) -> Dataset:
        """Read or fetch the data."""
        return self.read(self._load)

    def _load(self) -> Dataset:
        # The second core puts MONDO into the cache, while this one imports and reads.
        needs_mondo = self._name in (None, "human") and "names_as_typed" not in self._given
        with beside(lambda: mondo().release, needs_mondo):
            data = self._read()
        data.unstudied  # noqa: B018  (every question needs it, so it is kept with the data)
        return data

    def _read(self) -> Dataset:
        from sklnc import datasets

        if self._name == "demo":
            return datasets.make_dataset(n_unstudied=self._unstudied)
        if self._name == "human":
            return datasets.fetch_human(**self._given)
        if self._name:
            return getattr(datasets, f"fetch_{self._name}")()
        return datasets.read_dataset(**self._given)


def _digests(paths: Iterable[Path]) -> list[str] | None:
    """Hash the content of some files; None if one is huge, or a pipe that is read only once."""
    digests = []
    for path in paths:
        if not path.is_file() or path.stat().st_size > _MAX_HASHED:
            return None
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").hexdigest())
    return digests


def _check_options(options: Mapping[str, Any], own: Mapping[str, Any]) -> None:
    if options["dataset"] == "human":
        return
    if bool(options["dataset"]) == bool(options["associations"]):
        raise click.UsageError("Give either --dataset NAME or --associations FILE.")
    idle = list(own)
    if not options.get("check"):  # which these two also apply to
        if options["species"] != "human":
            idle.append("species")
        if options["encoding"] and not options.get("among"):
            idle.append("encoding")
    if options["dataset"] and idle:
        raise click.UsageError(f"{flag(idle[0])} goes with --associations or with --dataset human.")
