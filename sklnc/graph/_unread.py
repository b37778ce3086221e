"""The warning about side tables that a model does not read."""

import warnings

from sklnc._utils import quote


class UnreadTableWarning(UserWarning):
    """A model was given a side table that it does not read."""


def warn_of_unread(model: str, tables: list[str]) -> None:
    """Say which tables a model does not read, if any."""
    if tables:
        warnings.warn(
            f"{model} does not read {quote(tables, 20)}.", UnreadTableWarning, stacklevel=4
        )
