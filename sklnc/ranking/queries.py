"""What was asked, as it was typed and as it is read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import pandas as pd

from sklnc._utils import Side
from sklnc.datasets import Dataset

Typed = str | Iterable[str] | None


@dataclass(frozen=True)
class Queries:
    """The diseases and lncRNAs that each get a list.

    Attributes
    ----------
    spellings : dict
        For each side with a query: each name, with the ways in which it was typed.
    """

    spellings: dict[Side, dict[str, list[str]]]

    @classmethod
    def read(cls, data: Dataset, disease: Typed, lncrna: Typed) -> Self:
        """Read what was typed. If that is nothing, every disease is a query."""
        typed: dict[Side, Typed] = {"disease": disease, "lncrna": lncrna}
        spellings: dict[Side, dict[str, list[str]]] = {}
        for side, queries in typed.items():
            for query, name in data.read_queries(side, () if queries is None else queries).items():
                spellings.setdefault(side, {}).setdefault(name, []).append(query)
        return cls(spellings or {"disease": {name: [] for name in data.diseases}})

    @property
    def names(self) -> dict[Side, list[str]]:
        """The queries of each side that has any."""
        return {side: list(own) for side, own in self.spellings.items()}

    @property
    def named(self) -> dict[Side, list[str]]:
        """Those that were asked for by name."""
        return {side: [n for n in own if own[n]] for side, own in self.spellings.items()}

    def typed(self, side: Side) -> list[str]:
        """List the queries of one side as they were typed."""
        return [query for own in self.spellings.get(side, {}).values() for query in own]

    def with_spellings(self, table: pd.DataFrame) -> pd.DataFrame:
        """Add the column ``asked_as`` to some lists."""
        asked_as = pd.Series("", table.index, dtype=str)
        for side, own in self.spellings.items():
            texts = {name: "; ".join(typed) for name, typed in own.items()}
            asked_as.update(table[side][table["ranked_for"] == side].map(texts))
        return table.assign(asked_as=asked_as)
