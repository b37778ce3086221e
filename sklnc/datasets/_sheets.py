"""Files to grids of text: CSV, TSV and Excel, whatever the file is called."""

import csv
import gzip
import hashlib
import io
import re
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import ftfy
import numpy as np
import pandas as pd
from python_calamine import CalamineError

from sklnc.datasets._limits import LIMITS, check_limit
from sklnc.datasets._log import ReadLog

FilePath: TypeAlias = str | PathLike[str]

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS = "\t;,|"


@dataclass(frozen=True)
class Sheet:
    """Cells as text, without empty rows and columns. The index is the row number in the file."""

    source: str
    cells: pd.DataFrame
    separator: str = ""  # none in a workbook


class File:
    """The content of an input file, with its checksum noted in the log."""

    def __init__(self, path: FilePath, log: ReadLog) -> None:
        path = Path(path).expanduser()
        self.name = path.name
        try:
            check_limit(self.name, path.stat().st_size, "bytes")
            with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
                self.content: bytes = file.read(LIMITS["bytes"] + 1)
        except (OSError, EOFError) as error:
            reason = getattr(error, "strerror", None) or error
            raise ValueError(f"Cannot read {path}: {reason}.") from None
        check_limit(self.name, len(self.content), "bytes")
        log.checksums[str(path)] = hashlib.sha256(self.content).hexdigest()

    @property
    def is_workbook(self) -> bool:
        """Whether this is an Excel file. starBase's `.xls` is not."""
        return self.content.startswith(_WORKBOOK_SIGNATURES)

    def text(self) -> str:
        """Decode the content: UTF-8, or what Excel saves (UTF-16 or Windows-1252)."""
        return ftfy.guess_bytes(self.content)[0].removeprefix("\ufeff")

    def sheets(self) -> list[Sheet]:
        """Return each sheet that holds anything. A text file is one sheet."""
        if self.is_workbook:
            grids = {name: _trim(grid) for name, grid in self._read_workbook().items()}
            grids = {name: grid for name, grid in grids.items() if not grid.empty}
            sheets = [
                Sheet(self.name if len(grids) == 1 else f"{self.name} [{name}]", grid)
                for name, grid in grids.items()
            ]
        else:
            grid, separator = self._read_delimited()
            grid = _trim(grid)
            sheets = [] if grid.empty else [Sheet(self.name, grid, separator)]
        if not sheets:
            raise ValueError(f"{self.name} is empty.")
        return sheets

    def _read_workbook(self) -> dict[str, pd.DataFrame]:
        try:
            return pd.read_excel(
                io.BytesIO(self.content),
                engine="calamine",
                sheet_name=None,
                header=None,
                dtype=str,
                na_filter=False,
            )
        except CalamineError as error:
            raise ValueError(f"{self.name} is not a workbook that can be read: {error}.") from None

    def _read_delimited(self) -> tuple[pd.DataFrame, str]:
        check_limit(self.name, self.content.count(b"\n"), "rows")
        text = self.text()
        csv.field_size_limit(LIMITS["bytes"])  # a cell may hold a whole sequence
        separator = max(_SEPARATORS, key=lambda separator: _regularity(text[:200_000], separator))
        if hint := re.match(r"sep=(.)\r?\n", text):  # the line by which Excel names its separator
            separator, text = hint[1], "\n" + text[hint.end() :]
        # Strict, or an unclosed quote would swallow the rows after it without a word.
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
        )
        rows: list[list[str]] = []
        try:
            rows.extend(reader)
        except csv.Error as error:
            raise ValueError(
                f"{self.name}, row {len(rows) + 1}: a quote is misplaced ({error})."
            ) from None
        width = max(map(len, rows), default=0)
        check_limit(self.name, width * len(rows), "cells")
        return pd.DataFrame(
            [row + [""] * (width - len(row)) for row in rows], dtype=object
        ), separator


def _regularity(sample: str, separator: str) -> int:
    """Count the first rows that `separator` cuts into the commonest number of several cells."""
    rows = islice(csv.reader(io.StringIO(sample, newline=""), delimiter=separator), 200)
    return int(np.bincount([len(row) for row in rows], minlength=3)[2:].max())


def _trim(grid: pd.DataFrame) -> pd.DataFrame:
    codes, texts = pd.factorize(grid.to_numpy(dtype=object).ravel())
    filled = np.array([bool(text.strip()) for text in texts], dtype=bool)[codes].reshape(grid.shape)
    grid = grid.set_axis(grid.index + 1).loc[filled.any(axis=1), filled.any(axis=0)]
    return grid.set_axis(range(grid.shape[1]), axis=1).astype(object)
