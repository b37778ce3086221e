"""What the papers say besides the links: the genes that they name, and what was retracted."""

from dataclasses import dataclass, field, replace
from datetime import date

import pandas as pd

from sklnc._utils import SIDES
from sklnc.graph import is_past


@dataclass(frozen=True, eq=False, repr=False)
class Literature:
    """The `literature` of a `Dataset`.

    Attributes
    ----------
    mentions : DataFrame
        The titles that name a gene but no disease, as ``lncrna, pmid, year, title``.
    retracted : DataFrame
        The reports of retracted papers, with the columns of the evidence, which lacks them.
    retracted_papers : frozenset of str
        The PubMed ids of all the papers that are known to be retracted.
    as_of : date or None
        The day up to which the titles cover the whole field, if they do.
    """

    mentions: pd.DataFrame = field(
        default_factory=lambda: pd.DataFrame(columns=["lncrna", "pmid", "year", "title"])
    )
    retracted: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=list(SIDES)))
    retracted_papers: frozenset[str] = frozenset()
    as_of: date | None = None

    def until(self, year: int) -> "Literature":
        """Leave out the mentions that came after `year`."""
        mentions = self.mentions[is_past(self.mentions["year"].astype(float), year)]
        return replace(self, mentions=mentions, as_of=None)
