"""Noticing the side tables that a model never looks at."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sklnc._utils import quote

_READ: ContextVar[set[str] | None] = ContextVar("tables_read", default=None)
# These serve even if no model reads them: they name the candidates, and hide what is known.
_ALWAYS_USED = {"lncrnas", "diseases", "disease_hierarchy"}


class UnreadTableWarning(UserWarning):
    """A model was given a side table that it does not read."""


def note_read(table: str) -> None:
    """Record that the model which is being fitted has asked for a table."""
    if (read := _READ.get()) is not None:
        read.add(table)


@contextmanager
def unread_tables(given: Iterable[str]) -> Iterator[list[str]]:
    """Yield a list that afterwards holds those `given` tables for which nothing asked.

    It stays empty within another such block, since only the whole model can say what it lacks.
    """
    unread: list[str] = []
    if _READ.get() is not None:
        yield unread
        return
    token = _READ.set(read := set(_ALWAYS_USED))
    try:
        yield unread
    finally:
        _READ.reset(token)
    unread += [table for table in dict.fromkeys(given) if table not in read]


def warn_of_unread(model: str, tables: list[str]) -> None:
    """Say which tables a model does not read, if any."""
    if tables:
        warnings.warn(
            f"{model} does not read {quote(tables, 20)}.", UnreadTableWarning, stacklevel=4
        )
