"""What raised and what lowered a candidate's score."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn import config_context
from sklearn.pipeline import FeatureUnion

from sklnc._utils import SIDES, Array
from sklnc.datasets import Dataset
from sklnc.estimators import PairClassifier
from sklnc.genome import tables_of
from sklnc.graph import check_pairs
from sklnc.graph.linalg import dense
from sklnc.metrics import positive_scores
from sklnc.ranking._rank import rank_candidates
from sklnc.ranking.known import count_studies, describe_features, known_links
from sklnc.ranking.reasons import Reasons
from sklnc.transformers import GraphScores
from sklnc.transformers.factors import Factor

_RIVALS = 256
_NEGLIGIBLE = 1e-6


def explain_score(
    model: Any, data: Dataset, *, disease: str, lncrna: str, among: Iterable[str] | None = None
) -> pd.DataFrame:
    """Say where an lncRNA ranks for a disease, and what raised and lowered its score.

    The effects are Shapley values of the model's own output. The features of each factor are
    swapped for those of other candidates for this disease, in random orders. They explain the
    model, not the biology; and factors that go together share their credit.

    Parameters
    ----------
    model : fitted classifier of pairs
        GraphBoost has about a dozen factors. Another `PairClassifier` has one for each member of
        its features. Any other model has a single one.
    data : Dataset
    disease, lncrna : str
        As `Dataset.read_queries` takes them.
    among : list of str, optional
        The lncRNAs that it competes with. By default all candidates.

    Returns
    -------
    DataFrame
        One row a ``factor``, from the one that raised the score most to the one that lowered it
        most. The ``effect`` is in log-odds, and they add up to the gap between this score and the
        average candidate's. ``rank_without`` is its place if that factor alone were typical, and
        ``facts`` is what the data says of it. Every row also has the pair's ``disease, lncrna,
        rank, score, popularity_rank``, and the number of ``candidates``.

    Raises
    ------
    ValueError
        If the pair is no candidate, as a known one is not. See `known_links`.

    See Also
    --------
    known_links : The reports by which a pair is known.
    known_facts : What else the data has on a name.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> from sklnc.estimators import GraphBoostClassifier
    >>> data = make_dataset(30, 20, 100)
    >>> model = GraphBoostClassifier(side_info=data.side_info, random_state=0).fit(*data.pairs())
    >>> factors = explain_score(model, data, disease=data.diseases[0], lncrna=data.lncrnas[0])
    >>> "how much it is studied" in set(factors["factor"])
    True
    """
    (disease,), (lncrna,) = data.find("disease", disease), data.find("lncrna", lncrna)
    if len(known_links(data, disease=disease, lncrna=lncrna)):
        raise ValueError(f"{lncrna} is known for {disease}, so it has no rank. See known_links.")
    ranked = rank_candidates(
        model, data, disease=disease, among=among, top=len(data.lncrnas), reasons=False
    )
    if not (is_own := ranked["lncrna"] == lncrna).any():
        cause = "it is not among the genes to rank"
        if lncrna in data.not_lncrnas:
            cause = f"it is no lncRNA today ({data.gene_table.genes[lncrna].description})"
        raise ValueError(f"{lncrna} is no candidate for {disease}: {cause}.")
    own, others = ranked[is_own], ranked[~is_own]
    # Evenly through the ranking, so that the sample is as typical as it can be.
    rivals = others.iloc[np.linspace(0, len(others) - 1, min(_RIVALS, len(others))).astype(int)]
    pairs = pd.concat([own, rivals if len(rivals) else own])
    parts, log_odds = _take_apart(model, pairs)
    effects, without = _shapley(np.array(list(parts.values())), log_odds)
    better = _logit(others["score"].to_numpy())[:, None] > without
    factors = pd.DataFrame(
        {"factor": list(map(str, parts)), "effect": effects, "rank_without": 1 + better.sum(axis=0)}
    )
    factors["facts"] = factors["factor"].map(_facts(own, data)).fillna("")
    is_shown = factors["effect"].abs() >= min(_NEGLIGIBLE, factors["effect"].abs().max())
    standing = own[[*SIDES[::-1], "rank", "score", "popularity_rank"]].assign(
        candidates=len(ranked)
    )
    factors = factors[is_shown].sort_values("effect", ascending=False)
    return standing.merge(factors, how="cross")


def _take_apart(
    model: Any, pairs: pd.DataFrame
) -> tuple[dict[str, Array], Callable[[Array], Array]]:
    """Split the features into parts that add up to them, and return the rest of the model."""
    model = getattr(model, "best_estimator_", model)
    if not isinstance(model, PairClassifier):
        return {"the model as a whole": _logit(pairs[["score"]].to_numpy())}, lambda X: X[:, 0]
    with config_context(transform_output="default"):
        parts = _parts("its features", model.features_, pairs[list(SIDES)])
    return parts, lambda X: _logit(positive_scores(model.classifier_, X.astype(np.float32)))


def _parts(name: str, transformer: Any, X: pd.DataFrame) -> dict[str, Array]:
    if isinstance(transformer, GraphScores):
        return transformer.transform_by_factor(X)
    if not isinstance(transformer, FeatureUnion) or transformer.transformer_weights:
        return {name: np.asarray(dense(transformer.transform(X)), dtype=float)}
    members = [_parts(key, own, X) for key, own in transformer.transformer_list if own != "drop"]
    edges = np.cumsum([0, *(next(iter(member.values())).shape[1] for member in members)])
    parts: dict[str, Array] = {}
    for member, start, stop in zip(members, edges, edges[1:], strict=False):
        for factor, values in member.items():
            parts.setdefault(factor, np.zeros((len(X), edges[-1])))[:, start:stop] = values
    return parts


def _shapley(parts: Array, log_odds: Callable[[Array], Array]) -> tuple[Array, Array]:
    """Return each factor's effect, and the median log-odds with that factor alone swapped.

    `parts` is factors x pairs x features. The first pair is explained, and the others are rivals.
    """
    own, rivals = parts[:, :1], parts[:, 1:]
    n_factors, n_rivals = rivals.shape[:2]
    turns = np.random.default_rng(0).random((n_factors, n_rivals)).argsort(axis=0)

    def mixed(is_own: Array) -> Array:
        return log_odds(np.where(is_own[..., None], own, rivals).sum(axis=0))

    effects = np.zeros(n_factors)
    for order in (turns, n_factors - 1 - turns):  # an order and its reverse err in opposite ways
        gains = np.diff([mixed(order < step) for step in range(n_factors + 1)], axis=0)
        effects += np.take_along_axis(gains, order, axis=0).mean(axis=1) / 2
    but_one = ~np.eye(n_factors, dtype=bool)[:, :, None]
    return effects, np.array([np.median(mixed(is_own)) for is_own in but_one])


def _logit(scores: Array) -> Array:
    """Return log-odds. Scores outside 0 to 1 are margins already."""
    is_share = ((scores >= 0) & (scores <= 1)).all()
    return logit(np.clip(scores.astype(float), 1e-15, 1 - 1e-15)) if is_share else scores


def _facts(candidate: pd.DataFrame, data: Dataset) -> dict[str, str]:
    """Say what the data has behind each factor."""
    reasons = Reasons(candidate, data).added_to(candidate).iloc[0]
    facts: dict[str, str] = {
        Factor.STUDIED: count_studies(known_links(data, lncrna=reasons["lncrna"]), "lncrna"),
        Factor.SIMILAR_DISEASES: reasons["similar_diseases"],
        Factor.SIMILAR_LNCRNAS: reasons["similar_lncrnas"],
        Factor.MIRNAS: reasons["shared_mirnas"],
        Factor.SUPPLIED: describe_features(data, reasons["lncrna"]),
    }
    graph, (row,), (col,) = data.graph.locate(check_pairs(candidate[list(SIDES)]))
    for table in tables_of(data.side_info):
        facts |= table.explain(graph, row, col)
    return facts
