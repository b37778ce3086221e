"""An input file: its bytes, unpacked, and its text."""

import bz2
import gzip
import hashlib
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import IO, Any, TypeAlias

import ftfy
import pandas as pd

from sklnc._limits import LIMITS, check_limit
from sklnc._paths import split_variable
from sklnc._utils import quote
from sklnc.datasets._log import ReadLog

FilePath: TypeAlias = str | PathLike[str]
Sift: TypeAlias = Callable[[IO[bytes]], bytes]

_PART_BYTES = 2**23
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_COMPRESSIONS: dict[bytes, Any] = {b"\x1f\x8b": gzip, b"\xfd7zXZ": lzma, b"BZh[1-9]": bz2}
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}


class File:
    """The content of an input file, with the checksum of its bytes on disk noted in the log.

    `encoding` is for a text that is not Unicode, so one option serves a mixture of files. `sift`
    picks the lines to keep, of a file that may be too large to hold. `role` is the keyword that it
    was given as, for the list of sources. ``data.mat:links`` names one `variable` of a MATLAB
    file. With `in_parts`, `content` has only the first lines of a large text or NumPy file, which
    `open` and `lines` then read as a stream.
    """

    def __init__(
        self,
        path: FilePath,
        log: ReadLog,
        encoding: str | None = None,
        sift: Sift | None = None,
        role: str = "",
        in_parts: bool = False,
    ) -> None:
        self.name, self.log, self.encoding = Path(path).name, log, encoding
        path, self.variable = split_variable(path)
        self._path, self._assumed_encoding = path, ""
        try:
            check_limit(self.name, 0 if sift else path.stat().st_size, "bytes")
            raw = path.open("rb")
        except OSError as error:
            raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
        try:
            with raw:
                source = raw if raw.seekable() else io.BytesIO(raw.read())
                checksum = hashlib.file_digest(source, "sha256")
                source.seek(0)
                stream = self._unpack(source)
                self.content = (sift and sift(stream)) or stream.read(_PART_BYTES)
                is_held = not (in_parts and raw.seekable()) or self.is_workbook or self.is_matlab
                self.content += stream.read(LIMITS["bytes"]) if is_held else b""
                size = len(self.content)
                while size <= LIMITS["bytes"] and (part := stream.read(_PART_BYTES)):
                    size += len(part)
        except (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
            raise ValueError(f"{self.name} is damaged or cut short: {error}.") from None
        except (RuntimeError, NotImplementedError) as error:  # a password, or a rare compression
            raise ValueError(f"Cannot unpack {self.name}: {error}.") from None
        check_limit(self.name, size, "bytes")
        self.is_whole = size == len(self.content)
        if not self.is_whole:  # end at a line, and in UTF-16 at a whole character
            end = max(map(self.content.rfind, (b"\n", b"\r")))
            if self.content.startswith(b"\xfe\xff"):
                end -= end % 2
            self.content = self.content[:end]
        log.checksums[str(path)] = checksum.hexdigest()
        log.roles.setdefault(str(path), role)

    @property
    def is_workbook(self) -> bool:
        """Whether this is an Excel file. starBase's `.xls` is not."""
        return self.content.startswith((_ZIP, _OLD_EXCEL))

    @property
    def is_matlab(self) -> bool:
        """Whether this is a MATLAB file."""
        return self.content.startswith(b"MATLAB ")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Open all of the content."""
        with io.BytesIO(self.content) if self.is_whole else self._path.open("rb") as raw:
            yield raw if self.is_whole else self._unpack(raw)

    def lines(self) -> Iterator[str]:
        """Yield all the lines, in the encoding that `text` has found."""
        with self.open() as stream:
            try:
                yield from io.TextIOWrapper(stream, self._found_encoding, newline="")
            except UnicodeError as error:
                raise ValueError(f"{self.name} has text in two encodings: {error}.") from None

    @cached_property
    def text(self) -> str:
        """The decoded content: UTF-8, or what Excel saves (UTF-16 or Windows-1252)."""
        text, found = ftfy.guess_bytes(self.content)
        if self.encoding and ("\0" in text or not found.startswith("utf")):
            try:
                text = self.content.decode(found := self.encoding)
            except (UnicodeError, LookupError) as error:
                raise ValueError(f"Cannot read {self.name} as {self.encoding}: {error}.") from None
        elif not found.startswith("utf"):
            self._assumed_encoding = found.removeprefix("sloppy-")
        if "\0" in text:
            raise ValueError(
                f"{self.name} has NUL bytes, so it is neither text nor a workbook. Save it as CSV "
                "or Excel; if it is text, give its --encoding."
            )
        self._found_encoding = "utf-8-sig" if found == "utf-8" else found
        return text.removeprefix("\ufeff")

    def check_spelling(self, names: Iterable[str]) -> None:
        """Warn of those `names` of the file whose letters rest on an assumed encoding."""
        if self._assumed_encoding:
            what = (
                f"name(s) may be garbled: the file is not UTF-8, and was read as "
                f"{self._assumed_encoding}. If that is wrong, give its --encoding"
            )
            doubtful = sorted(name for name in set(names) if not name.isascii())
            self.log.record(self.name, "warning", what, ((name, "not UTF-8") for name in doubtful))

    def _unpack(self, raw: IO[bytes]) -> IO[bytes]:
        start = raw.read(8)
        raw.seek(0)
        for signature, library in _COMPRESSIONS.items():
            if re.match(signature, start):
                return library.open(raw)
        if not start.startswith(_ZIP):
            return raw
        archive = zipfile.ZipFile(raw)
        if _WORKBOOK_PARTS.intersection(archive.namelist()):
            raw.seek(0)
            return raw
        # Neither folders nor the hidden files that macOS adds.
        members = [name for name in archive.namelist() if not re.search(r"/$|(^|/)\.", name)]
        if len(members) != 1:
            raise ValueError(
                f"{self.name} is a zip archive of {len(members)} files ({quote(members)}). "
                "Unpack it, and give the one that you mean."
            )
        return archive.open(members[0])


class InMemory(File):
    """A DataFrame or a list of names, which the readers take in place of a file.

    It has no bytes, and so no checksum. `table` has the index as its first columns.
    """

    def __init__(self, given: pd.DataFrame | Iterable[str], log: ReadLog) -> None:
        self.log, self.content, self.is_whole, self._assumed_encoding = log, b"", True, ""
        if not isinstance(given, pd.DataFrame):
            self.name, self.table = "your list", pd.DataFrame({"gene": list(given)}, dtype=object)
            return
        self.name, self.table = "your table", given
        if given.index.name or not given.index.equals(pd.RangeIndex(len(given))):
            titles = [name or "" for name in given.index.names]
            self.table = given.reset_index(names=titles, allow_duplicates=True)
