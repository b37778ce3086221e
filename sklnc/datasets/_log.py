"""The record of what reading did to the input."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field

import pandas as pd

from sklnc._utils import quote


@dataclass
class ReadLog:
    """What was read, merged, left out, ambiguous or unmatched.

    Attributes
    ----------
    summary : list of str
        One sentence for each table and each kind of event.
    checksums : dict
        The SHA-256 of each file read, by path.
    """

    summary: list[str] = field(default_factory=list)
    checksums: dict[str, str] = field(default_factory=dict)
    _events: list[tuple[str, str, str, str]] = field(default_factory=list, repr=False)

    def note(self, source: str, text: str) -> None:
        """State something about a table as a whole."""
        self.summary.append(f"{source}: {text}")

    def record(
        self, source: str, event: str, what: str, entries: Iterable[tuple[str, str]]
    ) -> None:
        """List `(name, detail)` entries in full, and count them in the summary.

        An event of "warning" is also raised as one Python warning.
        """
        entries = list(entries)
        if not entries:
            return
        self._events += [(source, event, name, detail) for name, detail in entries]
        examples = quote(list(dict.fromkeys(name for name, _ in entries))[:3])
        self.note(source, f"{event}: {len(entries):,} {what} (such as {examples})")
        if event == "warning":
            warnings.warn(self.summary[-1], UserWarning, stacklevel=2)

    def to_frame(self) -> pd.DataFrame:
        """Return the full list, with the columns ``source, event, name, detail``."""
        return pd.DataFrame(self._events, columns=["source", "event", "name", "detail"])
