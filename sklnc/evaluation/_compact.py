"""Keeping the folds and the scores of a hundred million pairs in little memory."""

import tempfile
import weakref
from typing import Any

import numpy as np

from sklnc._utils import Array

# An array of more bytes than this waits in a temporary file.
_MAX_HELD = 2**24


class Rows:
    """Some of a table's rows: a bit for each row, unless they come in an order of their own."""

    def __init__(self, chosen: Array, n_rows: int) -> None:
        if chosen.dtype != bool and (chosen[1:] > chosen[:-1]).all():
            positions, chosen = chosen, np.zeros(n_rows, dtype=bool)
            chosen[positions] = True
        self._n_rows, self._is_packed = n_rows, chosen.dtype == bool
        self._size = np.count_nonzero(chosen) if self._is_packed else len(chosen)
        self._kept = np.packbits(chosen) if self._is_packed else chosen

    def __len__(self) -> int:
        return int(self._size)

    @property
    def index(self) -> Array:
        """What selects them from an array: marks or positions."""
        if self._is_packed:
            return np.unpackbits(self._kept, count=self._n_rows).view(bool)
        return self._kept

    @property
    def positions(self) -> Array:
        """Their positions."""
        return np.flatnonzero(self.index) if self._is_packed else self._kept

    def where(self, marks: Array) -> Array:
        """Return the positions of those that are marked, among all the table's rows."""
        if self._is_packed:
            return np.flatnonzero(self.index & marks)
        return self._kept[marks[self._kept]]


class Shelved:
    """An array that, if it is large, is read from a temporary file whenever it is needed."""

    def __init__(self, values: Array) -> None:
        self._kept: Any = values
        if values.nbytes > _MAX_HELD:
            # The file has no name, so it goes even if the process is killed.
            self._kept = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._kept.close)
            np.save(self._kept, values)

    def get(self) -> Array:
        """Return the array."""
        if isinstance(self._kept, np.ndarray):
            return self._kept
        self._kept.seek(0)
        return np.load(self._kept)

    def __reduce__(self) -> tuple[Any, ...]:
        return Shelved, (self.get(),)
