"""One list, with the facts that say how far to trust it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from sklnc._utils import Array, Side
from sklnc.datasets import Dataset
from sklnc.evaluation.list_check import ListCheck, Tally
from sklnc.ranking.known import fold_change_lenders
from sklnc.ranking.lists import ListKind
from sklnc.ranking.queries import Queries


@dataclass(frozen=True, eq=False)
class Listing:
    """The list of one kind for one query.

    Attributes
    ----------
    kind : ListKind
    name : str
        The query, as it was read.
    typed : list of str
        The ways in which it was typed.
    table, places : DataFrame, ndarray
        All the lists of its kind, and the positions of its own `rows` in them.
    n_known : int
        The query's known links.
    related : list of str
        The other names whose links count as known for it.
    sources : dict
        The last year of each source that has a link of the query.
    lenders : list of str or None
        The diseases whose fold changes stand for its own. None if the data has no fold changes.
    check : ListCheck or None
        How lists of its kind did on hidden links.
    own, alike : Tally or None
        How its own list did in that check, and those with about as many known links.
    confirmed : Series or None
        Its row of `count_confirmed`, if other databases were given.
    """

    kind: ListKind
    name: str
    typed: list[str]
    table: pd.DataFrame
    places: Array
    n_known: int
    related: list[str]
    sources: dict[str, int]
    lenders: list[str] | None
    check: ListCheck | None
    own: Tally | None
    alike: Tally | None
    confirmed: pd.Series | None

    @property
    def rows(self) -> pd.DataFrame:
        """Its candidates."""
        return self.table.iloc[self.places]


def make_listings(
    data: Dataset,
    queries: Queries,
    tables: dict[ListKind, pd.DataFrame],
    checks: dict[ListKind, ListCheck],
    confirmed: dict[ListKind, pd.DataFrame],
) -> Iterator[Listing]:
    """Yield the lists of each query in turn, in the order of the kinds of `tables`."""
    lenders = fold_change_lenders(data, queries.names.get("disease", []))
    places = {kind: table.groupby(kind.side).indices for kind, table in tables.items()}
    alike = {kind: cache(check.like) for kind, check in checks.items()}
    for side, names in queries.names.items():
        linked = data.associations[side].value_counts().index.to_numpy()
        covered = data.covers(side, linked.tolist(), names).T.tolil().rows
        counts = data.count_links(side, names).tolist()
        sources = _sources_by_name(data, side)
        for name, n_known, under in zip(names, counts, covered, strict=True):
            for kind in (kind for kind in tables if kind.side == side):
                check, is_listed = checks.get(kind), name in places[kind]
                is_confirmed = is_listed and kind in confirmed
                yield Listing(
                    kind=kind,
                    name=name,
                    typed=queries.spellings[side][name],
                    table=tables[kind],
                    places=places[kind][name] if is_listed else np.empty(0, dtype=int),
                    n_known=n_known,
                    related=[other for other in linked[under] if other != name],
                    sources={s: year for n in linked[under] for s, year in sources.get(n, ())},
                    lenders=lenders.get(name) if side == "disease" else None,
                    check=check,
                    own=check.of(name) if check else None,
                    alike=alike[kind](n_known) if check else None,
                    confirmed=confirmed[kind].loc[side, name] if is_confirmed else None,
                )


def _sources_by_name(data: Dataset, side: Side) -> dict[str, list[tuple[str, int]]]:
    """List the dated sources that have each name, each with the year in which it ends."""
    ends, sources = data.last_years, defaultdict(list)
    if ends and data.evidence is not None:
        for name, source in data.evidence[[side, "source"]].drop_duplicates().to_numpy().tolist():
            if source in ends:
                sources[name].append((source, ends[source]))
    return sources
