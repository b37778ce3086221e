"""Who is a candidate, and how the candidates of a query become a list."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from sklnc._utils import SIDES, Array, Side, batches, check_count, other_side
from sklnc.datasets import Dataset
from sklnc.estimators.base import PairEstimator
from sklnc.estimators.first_pass import has_first_pass, score_contenders
from sklnc.genome import tables_of
from sklnc.graph import Graph, Pairs
from sklnc.metrics import positive_scores

# Specificity asks whether so many of the best studied diseases have a gene in a list this long.
_PANEL_DISEASES, _PANEL_TOP = 20, 20
_PAIRS_PER_CHUNK, _MAX_LISTS = 2**20, 500
_EXHAUSTIVE_PAIRS = 2_000_000
# A plain Pipeline builds the features of all the rows that it is given, however wide they are.
_PAIRS_PER_PIPELINE_CALL = 2**14


@dataclass(frozen=True)
class ListKind:
    """What a list is for, how long it is, and what it chooses from.

    Attributes
    ----------
    side : {"disease", "lncrna"}
        What its query is.
    top : int
    unstudied : bool
        Whether it holds only lncRNAs without any link.
    genes : tuple of str or None
        The only lncRNAs that it may hold. Equal scores come in this order.
    """

    side: Side
    top: int
    unstudied: bool = False
    genes: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        check_count("top", self.top)
        if self.side == "lncrna" and (self.unstudied or self.genes is not None):
            kind = "unstudied" if self.unstudied else "chosen"
            raise ValueError(f"A list of {kind} lncRNAs is for a disease, not for an lncRNA.")

    def pool(self, data: Dataset) -> Array:
        """Mark the nodes that such a list may hold, for a list and for its check alike.

        A query's candidates are these, less what `Dataset.known_for` marks for it.
        """
        if self.side == "lncrna":
            return np.ones(len(data.diseases), dtype=bool)
        pool = ~data.lncrnas.isin(data.not_lncrnas)
        if self.unstudied:
            pool &= data.lncrnas.isin(data.unstudied)
        if self.genes is not None:
            pool &= data.lncrnas.isin(self.genes)
        return pool


@dataclass
class Ranker:
    """Makes lists with one fitted model. The kinds of list for a query share its scores.

    See `rank_candidates` for the arguments and the columns.
    """

    model: Any
    data: Dataset
    exhaustive: bool = False
    progress: Callable[[int, int], None] | None = None

    def rank(
        self, kinds: Sequence[ListKind], queries: Mapping[Side, list[str]]
    ) -> dict[ListKind, pd.DataFrame]:
        """Make each kind of list for each of the queries of its side."""
        if any(kind.unstudied for kind in kinds) and not len(self.data.unstudied):
            raise ValueError("Every lncRNA of the data has a link. Give an annotation, as --genes.")
        heads: dict[ListKind, list[dict[str, Array]]] = {kind: [] for kind in kinds}
        n_done, n_queries = 0, sum(map(len, queries.values()))
        for side, names in queries.items():
            makers = [_ListMaker(kind, self.data) for kind in heads if kind.side == side]
            for name, scores in zip(names, self._score_for(makers, names), strict=True):
                for maker in makers:
                    heads[maker.kind].append(maker.head(name, scores))
                n_done += 1
                if self.progress:
                    self.progress(n_done, n_queries)
        return {kind: _to_frame(kind, own) for kind, own in heads.items()}

    def with_specificity(self, kind: ListKind, table: pd.DataFrame) -> pd.DataFrame:
        """Add that column to some lists of one kind, if the data has a genome."""
        if not tables_of(self.data.side_info):
            return table
        panel, scores = self._panel
        pool = ListKind("disease", _PANEL_TOP, kind.unstudied).pool(self.data)
        places = rankdata(-np.where(pool, scores, np.nan), axis=1, nan_policy="omit")
        own = table.get("overall_rank", table["rank"]) if kind.side == "disease" else 0
        reach = np.broadcast_to(np.maximum(own, _PANEL_TOP), len(table))
        # A known link has no place, and so is never beyond reach.
        is_beyond = (places[:, self.data.lncrnas.get_indexer(table["lncrna"])] > reach).T
        cols, diseases = table["disease"].factorize()
        covers, names = self.data.covers, diseases.tolist()
        is_related = (covers("disease", names, panel) + covers("disease", panel, names).T) > 0
        is_other = ~is_related.toarray()[cols]
        n_others = np.where(is_other.any(axis=1), is_other.sum(axis=1), np.nan)
        return table.assign(specificity=(is_beyond & is_other).sum(axis=1) / n_others)

    @cached_property
    def _panel(self) -> tuple[list[str], Array]:
        """The best studied diseases, and the scores of their candidates."""
        links = self.data.associations["disease"].value_counts().sort_index()
        panel = links.sort_values(ascending=False, kind="stable").index[:_PANEL_DISEASES].tolist()
        pool = ListKind("disease", _PANEL_TOP).pool(self.data)
        return panel, np.array(list(self._score("disease", panel, [pool])))

    def _score_for(self, makers: list["_ListMaker"], names: list[str]) -> Iterator[Array]:
        if not names:
            return iter(())
        kind, pools = makers[0].kind, [maker.rivals for maker in makers]
        is_large = kind.side == "disease" and len(names) * len(pools[0]) > _EXHAUSTIVE_PAIRS
        if is_large and not self.exhaustive and kind.genes is None and has_first_pass(self.model):
            return self._score(kind.side, names, pools, max(maker.kind.top for maker in makers))
        return self._score(kind.side, names, pools)

    def _score(
        self, side: Side, names: list[str], pools: list[Array], top: int | None = None
    ) -> Iterator[Array]:
        """Yield for each query the score of each node: NaN if it is known, or in none of `pools`.

        With a `top`, the first pass gives -inf to those that are no contenders for it.
        """
        graph = self.data.graph.including(diseases=names if side == "disease" else ())
        known, other = self.data.known_for(side, names), other_side(side)
        queries = graph.nodes(side).names.get_indexer(names)
        choices = graph.nodes(other).names.get_indexer(self.data.nodes(other))
        size = np.clip(_PAIRS_PER_CHUNK // len(choices), 1, _MAX_LISTS)
        for chunk in batches(len(queries), size):
            is_new = ~known[chunk].toarray()
            is_candidate = is_new & np.any(pools, axis=0)
            scores = np.full(is_new.shape, np.nan)
            if top is None:
                query, choice = np.nonzero(is_candidate)
                pairs = _pairs(graph, side, queries[chunk][query], choices[choice])
                scores[query, choice] = score_pairs(self.model, pairs)
            else:
                grid = _pairs(graph, side, queries[chunk, None], choices[None])
                found = score_contenders(self.model, grid, [is_new & pool for pool in pools], top)
                np.copyto(scores, found, where=is_candidate)
            yield from scores


class _ListMaker:
    """Cuts the scores of one query after another down to a list of one kind."""

    def __init__(self, kind: ListKind, data: Dataset) -> None:
        other = other_side(kind.side)
        self.kind, self.names = kind, data.nodes(other).to_numpy()
        in_graph = data.graph.nodes(other).names.get_indexer(self.names)
        self.degrees = data.graph.degrees(other)[in_graph].astype(int)
        #: Those among which a candidate has its overall rank.
        self.rivals = replace(kind, genes=None).pool(data)
        self.order = np.flatnonzero(pool := kind.pool(data))
        if kind.genes is not None:
            self.order = data.lncrnas.get_indexer(kind.genes)
            self.order = self.order[(self.order >= 0) & pool[self.order]]

    def head(self, query: str, scores: Array) -> dict[str, Array]:
        """Return the columns of one list."""
        offered = self.order[~np.isnan(scores[self.order])]
        best = offered[_best(scores[offered], self.kind.top)]
        n_with_at_most = np.bincount(self.degrees[offered]).cumsum()
        columns = {
            self.kind.side: np.full(len(best), query, dtype=object),
            other_side(self.kind.side): self.names[best],
            "rank": np.arange(1, len(best) + 1),
            "score": scores[best],
            "popularity_rank": 1 + len(offered) - n_with_at_most[self.degrees[best]],
        }
        if self.kind.genes is not None:
            # Equal scores share the best place. NaN sorts last.
            columns["overall_rank"] = 1 + np.sort(-scores[self.rivals]).searchsorted(-scores[best])
        return columns


def query_of(candidates: pd.DataFrame) -> pd.Series:
    """Return the name that each candidate was listed for."""
    return candidates["disease"].where(candidates["ranked_for"] == "disease", candidates["lncrna"])


def score_pairs(model: Any, pairs: Pairs) -> Array:
    """Score pairs with any fitted classifier, in chunks of bounded size."""
    if not len(pairs):
        return np.empty(0)
    size = len(pairs) if isinstance(model, PairEstimator) else _PAIRS_PER_PIPELINE_CALL
    chunks = batches(len(pairs), size)
    # The model may have been fitted on columns of other names, or with the disease first.
    titles = list(getattr(model, "feature_names_in_", SIDES))
    order = list(SIDES[::-1] if titles[0].casefold() == "disease" else SIDES)
    frames = (pairs.take(chunk).to_frame()[order].set_axis(titles, axis=1) for chunk in chunks)
    return np.concatenate([positive_scores(model, frame) for frame in frames])


def _pairs(graph: Graph, side: Side, queries: Array, choices: Array) -> Pairs:
    rows, cols = (choices, queries) if side == "disease" else (queries, choices)
    return Pairs(graph.lncrnas.names, graph.diseases.names, rows, cols)


def _best(scores: Array, top: int) -> Array:
    """Index the highest scores in order; of equal ones, the first come first."""
    # Not `np.partition`, which is many times slower where most values tie.
    threshold = np.sort(scores)[-top] if len(scores) > top else -np.inf
    contenders = np.flatnonzero(scores >= threshold)
    return contenders[np.argsort(-scores[contenders], kind="stable")[:top]]


def _to_frame(kind: ListKind, heads: list[dict[str, Array]]) -> pd.DataFrame:
    table = pd.DataFrame({name: np.concatenate([own[name] for own in heads]) for name in heads[0]})
    table.insert(0, "disease", table.pop("disease"))
    return table.assign(ranked_for=kind.side).astype(dict.fromkeys(SIDES, str))
