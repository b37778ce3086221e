"""Leave-one-link-out: hiding each link in turn, and ranking it among the unknown pairs."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import digamma
from sklearn.base import clone
from sklearn.utils.parallel import Parallel, delayed

from sklnc._base import one_thread
from sklnc._docs import fill_doc
from sklnc._utils import Array, batches, check_count, count, quote
from sklnc.datasets import Dataset
from sklnc.estimators.base import GraphEstimator
from sklnc.evaluation._folds import check_size
from sklnc.evaluation._models import name_models, with_baselines
from sklnc.evaluation._referee import Referee
from sklnc.graph import Pairs, check_labelled, is_among
from sklnc.metrics import positive_scores
from sklnc.model_selection.sampling import link_degrees, require_unknown

_FITS_PER_JOB = 64


@dataclass(eq=False, repr=False)
class LinkRanks:
    """What `leave_one_link_out` returns.

    Attributes
    ----------
    ranks : DataFrame
        One row for each ``model``, tested link (``lncrna, disease``) and set of unknown pairs that
        it is ranked ``among``: "all", those of its "disease", or those of its "lncrna". Of these
        ``candidates``, so many score ``above`` the link, and so many are ``tied`` with it.
    n_fits : int
        How often each model was fitted.
    note : str
        What departs from hiding every link on its own, and what became of any side table that
        seems to have been computed from the links.

    See Also
    --------
    leave_one_link_out : Makes one.
    Evaluation : The result of folds.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> result = leave_one_link_out("degree", make_dataset(8, 6, 20), grouped=True)
    >>> result.ranks["among"].unique().tolist()
    ['all', 'disease', 'lncrna']
    """

    ranks: pd.DataFrame
    n_fits: int
    note: str

    def summary(self, k: int = 10) -> pd.DataFrame:
        """Average over the links: one row for each set of candidates and model.

        ``auc`` is the share of the candidates below the link, ``mrr`` one over its rank,
        ``hits_at_<k>`` whether it is in the top `k`, and ``ndcg_at_<k>`` then ``1 / log2(1 +
        rank)``. Each is its mean over all orders of the tied scores. The hits leave out lists of
        at most `k` pairs.
        """
        ranks, k = self.ranks[self.ranks["candidates"] > 0], check_count("k", k)
        above, places = ranks["above"], ranks["tied"] + 1
        gains = np.r_[0, np.cumsum(1 / np.log2(np.arange(min(k, max(above + places))) + 2))]
        start, end = (gains.take(rows, mode="clip") for rows in (above, above + places))
        figures = {
            "auc": 1 - (above + ranks["tied"] / 2) / ranks["candidates"],
            "mrr": (digamma(above + places + 1) - digamma(above + 1)) / places,
            f"hits_at_{k}": ((k - above) / places).clip(0, 1).where(ranks["candidates"] >= k),
            f"ndcg_at_{k}": (end - start) / places,
        }
        groups = pd.DataFrame(figures).groupby([ranks["among"], ranks["model"]], sort=False)
        table = groups.mean().assign(links_scored=groups.size(), note=self.note).reset_index()
        return table.sort_values("among", kind="stable", ignore_index=True)

    def __repr__(self) -> str:
        models = quote(self.ranks["model"].unique())
        return f"LinkRanks({models}, each fitted {count(self.n_fits, 'time(s)')})"


@fill_doc
def leave_one_link_out(
    models: Any,
    data: Dataset,
    *,
    grouped: bool = False,
    test_unlinked: bool = False,
    trust_tables: bool = False,
    random_state: int = 0,
    n_jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> LinkRanks:
    """Relabel each link as unknown in turn, fit anew, and rank it among the unknown pairs.

    Nothing that reads the links is carried from one fit to the next. The baselines are added as
    in `evaluate`. They and the package's matrix models skip the work that reads no link.

    Parameters
    ----------
    {models}
    {data}
    grouped : bool, default=False
        Hide, in one fit, many links of which no two share a node. That takes about as many fits as
        the best-linked node has links. A link's own row and column of the matrix are then exactly
        as if it were hidden alone, but each other node may lack one link. No link is ever scored
        by a model that saw it.
    test_unlinked : bool, default=False
        Also test a link that is the only one of its lncRNA or its disease, and take the pairs of
        nodes without links as candidates. Most papers do. It flatters: the data lists such a node
        because of the hidden link.
    {trust_tables}
    random_state : int, default=0
        Seeds each model that has no seed.
    n_jobs : int, optional
        How many batches of fits run at once, through joblib, each on one thread.
    progress : callable, optional
        Called with the numbers of finished and of all batches.

    Returns
    -------
    LinkRanks

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> result = leave_one_link_out("ping", make_dataset(20, 12, 50))
    >>> result.summary().columns[:6].tolist()
    ['among', 'model', 'auc', 'mrr', 'hits_at_10', 'ndcg_at_10']
    """
    check_size(data)
    referee = Referee(data, trust_tables)
    named, whole = with_baselines(name_models(models, random_state), data), referee.view()
    built = {name: referee.model_for(model, whole) for name, model in named.items()}
    pairs, linked = check_labelled(*data.pairs())
    require_unknown(linked)
    by_lncrna, by_disease = link_degrees(pairs, linked)
    fewest = np.minimum(by_lncrna[pairs.rows], by_disease[pairs.cols])
    tested = np.flatnonzero(linked & ((fewest > 1) | test_unlinked))
    if not len(tested) or linked.sum() < 2:
        raise ValueError(
            "No link can be left out: each is the only one of its lncRNA or its disease "
            "(--test-unlinked tests those too, if there are several)."
        )
    # Busy nodes first, which needs the fewest groups.
    most = np.maximum(by_lncrna[pairs.rows], by_disease[pairs.cols])
    tested = tested[np.argsort(-most[tested], kind="stable")]
    groups = _without_shared_nodes(pairs, tested) if grouped else list(tested[:, None])
    candidates = ~linked & ((fewest > 0) | test_unlinked)

    def refits(name: str) -> Callable[[list[Array]], Iterator[Array]]:
        # Only the package's own models are certain to hold no link but those of their graph.
        if isinstance(model := built[name], GraphEstimator) and _is_built_in(model):
            return partial(_on_one_graph, model, pairs, linked)
        return partial(_from_scratch, referee, named[name], pairs, linked)

    parts = [groups[part] for part in batches(len(groups), _FITS_PER_JOB)]
    jobs = [(name, refits(name), part) for name in named for part in parts]
    tables = []
    for table in Parallel(n_jobs, return_as="generator")(
        delayed(_rank_links)(*job, pairs, candidates) for job in jobs
    ):
        tables.append(table)
        if progress:
            progress(len(tables), len(jobs))
    notes = ["links that share no node were hidden together" if grouped else "", referee.note]
    ranks = pd.concat(tables, ignore_index=True)
    return LinkRanks(ranks, len(groups), "; ".join(filter(None, notes)))


def _is_built_in(model: Any) -> bool:
    return type(model).__module__.startswith("sklnc.")


def _without_shared_nodes(pairs: Pairs, links: Array) -> list[Array]:
    """Put each link into the first group that has neither of its nodes."""
    groups: defaultdict[int, list[int]] = defaultdict(list)
    of_lncrna: list[set[int]] = [set() for _ in pairs.lncrnas]
    of_disease: list[set[int]] = [set() for _ in pairs.diseases]
    for link in links:
        one, other = of_lncrna[pairs.rows[link]], of_disease[pairs.cols[link]]
        group = next(g for g in itertools.count() if g not in one and g not in other)
        one.add(group)
        other.add(group)
        groups[group].append(link)
    return [np.array(group) for group in groups.values()]


def _without(linked: Array, hidden: Array) -> Array:
    shown = linked.copy()
    shown[hidden] = False
    return shown


def _from_scratch(
    referee: Referee, model: Any, pairs: Pairs, linked: Array, groups: list[Array]
) -> Iterator[Array]:
    """Yield the scores of all pairs without each group of links, as a fold would give them."""
    X = pairs.to_frame()
    for hidden in groups:
        view = referee.view(~is_among(referee.data.associations, X.iloc[hidden]))
        fitted = referee.model_for(model, view).fit(X, _without(linked, hidden).astype(int))
        yield positive_scores(fitted, X)


def _on_one_graph(
    model: GraphEstimator, pairs: Pairs, linked: Array, groups: list[Array]
) -> Iterator[Array]:
    """Yield the same scores as `_from_scratch`, from one graph whose links are masked."""
    model = clone(model)
    graph, rows, cols = model._graph(pairs, linked).locate(pairs)
    width = len(graph.diseases)
    for hidden in groups:
        cells = rows[hidden] * width + cols[hidden]
        masked = graph.without(lambda r, c: np.isin(r * width + c, cells))  # noqa: B023
        model._fit_graph(masked, pairs, _without(linked, hidden))
        if not np.isfinite(scores := model._score(pairs)).all():
            raise ValueError("it returned scores that are NaN or infinite")
        yield scores


def _rank_links(
    name: str,
    refits: Callable[[list[Array]], Iterator[Array]],
    groups: list[Array],
    pairs: Pairs,
    candidates: Array,
) -> pd.DataFrame:
    """Count, for each hidden link, the candidates that score above it and those that tie."""
    rows = []
    matrix = np.full((len(pairs.lncrnas), len(pairs.diseases)), np.nan)
    cells = pairs.rows[candidates], pairs.cols[candidates]
    try:
        with one_thread():
            for hidden, scores in zip(groups, refits(groups), strict=True):
                matrix[cells] = everywhere = scores[candidates]
                for link in hidden:
                    i, j = pairs.rows[link], pairs.cols[link]
                    names = name, pairs.lncrnas[i], pairs.diseases[j]
                    lists = {"all": everywhere, "disease": matrix[:, j], "lncrna": matrix[i]}
                    for among, others in lists.items():
                        rows.append((*names, among, *_place(scores[link], others)))
    except Exception as error:  # the user's model can raise anything
        raise ValueError(f"{name} failed: {error}") from error
    columns = "model lncrna disease among above tied candidates"
    return pd.DataFrame(rows, columns=columns.split())


def _place(score: float, others: Array) -> list[int]:
    """Count the scores above this one, those tied with it, and all. NaN is no candidate."""
    marks = others > score, others == score, ~np.isnan(others)
    return [int(np.count_nonzero(own)) for own in marks]
