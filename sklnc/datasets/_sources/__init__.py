"""The public sources. Each module declares one as `SOURCE`, with its credits, files and parser."""

import hashlib
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from sklnc._cache import kept
from sklnc.datasets._download import fetch_file
from sklnc.datasets._log import ReadLog
from sklnc.datasets._tables import File, FilePath

#: What a source's files hold, by name: "associations", "retracted_papers", a side table's keyword,
#: or a field of `GeneSources`.
Parsed: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class PublicFile:
    """A file on GitHub, at its `path` in a `commit` that is given as ``owner/repository/hash``."""

    used_for: str
    commit: str
    path: str
    sha256: str

    @property
    def place(self) -> str:
        """Where it lies, both on the server and in the folder of downloads."""
        return f"{self.commit}/{self.path}"

    def fetch(self, data_home: FilePath | None) -> Path:
        """Return the path of a checked copy."""
        return fetch_file(self.place, self.sha256, data_home)


@dataclass(frozen=True)
class Source:
    """One release of a public database.

    `citation` is for running text and `reference` for a list of references. `terms` says what is
    taken from it, and under which licence. The log and the evidence call it by its `label`, or else
    by its name and release.
    """

    name: str
    release: str
    citation: str
    reference: str
    terms: str
    label: str = ""
    files: Sequence[PublicFile] = ()
    parse: Callable[["Reading"], Parsed] = lambda reading: {}


@dataclass
class Reading:
    """What a parser works with: its source's files, and what `earlier` sources have given."""

    source: Source
    data_home: FilePath | None
    log: ReadLog
    earlier: Parsed

    @property
    def label(self) -> str:
        """What the log and the evidence call the source."""
        return self.source.label or f"{self.source.name} {self.source.release}"

    def path(self, file: PublicFile) -> Path:
        """Fetch a file, and note it in the log."""
        path = file.fetch(self.data_home)
        self.log.checksums[str(path)] = file.sha256
        return path

    def open(self, file: PublicFile) -> File:
        """Fetch and unpack a file."""
        opened = File(self.path(file), self.log)
        opened.name = self.label
        return opened

    def r_table(self, file: PublicFile) -> pd.DataFrame:
        """Read the one data frame of an R data file. That takes seconds, so it is kept."""
        content = self.open(file).content
        return kept(("R table", hashlib.sha256(content).digest()), lambda: _parse_r_table(content))


def _parse_r_table(content: bytes) -> pd.DataFrame:
    import rdata

    # A tibble is a data frame.
    tibble = dict.fromkeys(["tbl_df", "tbl"], rdata.conversion.dataframe_constructor)
    classes: dict[Any, Any] = {**rdata.conversion.DEFAULT_CLASS_MAP, **tibble}
    tables = rdata.read_rda(io.BytesIO(content), constructor_dict=classes, default_encoding="utf-8")
    (table,) = tables.values()
    return table.rename(columns=str).reset_index(drop=True)


def credit(sources: Iterable[Source]) -> str:
    """Write a paragraph on the makers and the terms of some sources."""
    return " ".join(f"From {s.name} ({s.release}; {s.citation}): {s.terms}" for s in sources)
