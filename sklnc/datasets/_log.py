"""The record of what reading did to the input."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import pandas as pd

from sklnc._utils import count, quote

_MAX_CONCERNS = 3


@dataclass
class ReadLog:
    """What was read, merged, left out, ambiguous or unmatched.

    Attributes
    ----------
    summary : list of str
        One sentence for each table and each kind of event.
    checksums : dict
        The SHA-256 of each file read, by path.
    roles : dict
        What each file was read as, such as "associations" or "expression", by path.

    See Also
    --------
    Dataset : Has one as its `log`.
    read_dataset : Writes it.

    Examples
    --------
    >>> log = ReadLog()
    >>> log.record("links.csv", "left out", "row(s) of mice", [("LNC-A", "row 7")])
    >>> log.headlines()
    ["links.csv: left out: 1 row of mice ('LNC-A')"]
    """

    summary: list[str] = field(default_factory=list)
    checksums: dict[str, str] = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)
    _events: list[tuple[str, str, str, str]] = field(default_factory=list, repr=False)
    _decisions: list[str] = field(default_factory=list, repr=False)
    _losses: list[tuple[int, str]] = field(default_factory=list, repr=False)
    _concerns: list[tuple[int, str]] = field(default_factory=list, repr=False)

    def note(self, source: str, text: str, links: int = 0) -> None:
        """State something about a table as a whole, which may put so many `links` in doubt."""
        self.summary.append(f"{source}: {text}")
        self._events.append((source, "note", "", text))
        if links:
            self._concerns.append((links, self.summary[-1]))

    def decide(self, source: str, text: str) -> None:
        """State how a table was read."""
        self.note(source, text)
        self._decisions.append(self.summary[-1])

    def record(
        self,
        source: str,
        event: str,
        what: str,
        entries: Iterable[tuple[str, str]],
        links: Mapping[str, int] | None = None,
    ) -> None:
        """List `(name, detail)` entries in full, and count them in the summary.

        `links` counts the links of each name, for names that can make a list wrong; an entry that
        is left out or warned of counts as one. A "warning" is also raised as a Python warning.
        """
        entries = sorted(entries, key=lambda entry: -(links or {}).get(entry[0], 0))
        if not entries:
            return
        self._events += [(source, event, name, detail) for name, detail in entries]
        names = list(dict.fromkeys(name for name, _ in entries))
        weight, held = len(entries), ""
        if links is not None:
            weight = sum(links.get(name, 0) for name in names)
            held = f", with {count(weight, 'link(s)')}"
        examples = f"such as {quote(names[:3])}" if len(names) > 3 else quote(names)
        line = f"{source}: {event}: {count(len(entries), what)}{held} ({examples})"
        self.summary.append(line)
        if event in ("left out", "warning"):
            self._losses.append((weight, line))
        elif links is not None and weight:
            self._concerns.append((weight, line))
        if event == "warning":
            warnings.warn(line, UserWarning, stacklevel=2)

    def copy(self) -> "ReadLog":
        """Return a log that can grow without changing this one."""
        return ReadLog(**{name: entries.copy() for name, entries in vars(self).items()})

    def settle(self) -> None:
        """Keep all that is recorded so far out of the `headlines`."""
        self._decisions, self._losses, self._concerns = [], [], []

    def headlines(self) -> list[str]:
        """Return what bears on an answer: what was lost or is in doubt, with most links first.

        Of the doubts about names, only the weightiest are given. How each table was read follows.
        """
        weightiest = sorted(self._concerns, reverse=True)[:_MAX_CONCERNS]
        doubts = sorted([*self._losses, *weightiest], reverse=True)
        return [*(line for _, line in doubts), *self._decisions]

    def to_frame(self) -> pd.DataFrame:
        """Return the full list, with the columns ``source, event, name, detail``."""
        return pd.DataFrame(self._events, columns=["source", "event", "name", "detail"])

    def __repr__(self) -> str:
        files, events = count(len(self.checksums), "file(s)"), count(len(self._events), "event(s)")
        return f"ReadLog({files}, {events})"
