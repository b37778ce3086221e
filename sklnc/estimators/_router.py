"""GraphBoost's default classifier: one model for each kind of query."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import expit, logit
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from sklnc._utils import SIDES, Array
from sklnc.estimators._last_step import fit_weighted
from sklnc.estimators._logistic import MonotoneLogistic
from sklnc.metrics import positive_scores
from sklnc.transformers._scores import FAME, GENE_PRIOR, MEASURED, PAIR_PRIOR

_LINKED, _NEW_LNCRNA, _NEW_DISEASE, _BOTH_NEW = range(4)
# The share of linked pairs that lie under the floor, and of the others that press against it.
_UNDER, _PRESSING = 0.1, 0.05
_ROWS_FOR_FLOOR = 60_000
_MAX_FAME_SHARE = 0.8
# What the genome's priors weigh beside fame. A regression gives them about twice this, which suits
# the bulk of the pairs but not the top of a list.
_BIOLOGY = 0.3
_OTHER_DATA = 0.15


@dataclass
class _Blend:
    """A linear model, averaged with any trees, then drawn towards fame alone."""

    linear: MonotoneLogistic
    trees: Any = None
    fame: MonotoneLogistic | None = None

    def log_odds(self, X: Array, fame: Array) -> Array:
        log_odds = self.linear.decision_function(X)
        if self.trees is not None:
            log_odds += logit(np.clip(positive_scores(self.trees, X), 1e-15, 1 - 1e-15))
            log_odds /= 2
        if self.fame is not None:
            log_odds += self.fame_share * (self.fame.decision_function(fame) - log_odds)
        return log_odds

    @property
    def fame_share(self) -> float:
        explained = self.fame.explained_ if self.fame else 0
        return float(np.clip(explained / max(self.linear.explained_, 1e-9), 0, _MAX_FAME_SHARE))


class QueryRouter(ClassifierMixin, BaseEstimator):
    """Send each row of `GraphScores` to a model for its kind of query.

    An lncRNA without links, a disease without links, and both, each get a `MonotoneLogistic`. Two
    linked nodes get the mean log-odds of one more and of `trees`.

    The first three learn from nodes that are hidden whole, which are as well studied as any. They
    can order the nodes without links, but not say how these compare with the rest. So a disease
    without links gets the level to which the linked model extrapolates. And each disease has a
    floor, near its lowest scores: lncRNAs with a link or with data from the genome's tables lie
    above it, the second where fame and biology put a gene that nobody studies. All others lie
    below.

    Parameters
    ----------
    trees : classifier
        For pairs of linked nodes.
    penalties : four floats
        The linear models' penalties: for linked nodes, a new lncRNA, a new disease, and both. The
        fewer independent examples a kind has, the larger.
    """

    def __init__(self, trees: Any, penalties: Sequence[float] = (1, 3, 10, 500)) -> None:
        self.trees = trees
        self.penalties = penalties

    def fit(
        self,
        X: Array,
        y: Array,
        names: Sequence[str],
        forecast: bool = False,
        sample_weight: Array | None = None,
    ) -> Self:
        """Fit the model of each kind on its rows.

        Parameters
        ----------
        X, y : ndarray
        names : list of str
            Those of the leading columns. Any that is not one of the `GraphScores` may get a
            negative weight.
        forecast : bool
            Whether the rows of two linked nodes look from one year to the next. Their model then
            gives fame and the genome's priors the share of the log-odds (up to 0.8) that they
            explain of the deviance. Whatever else fits past years is a poor guide to the next.
        sample_weight : ndarray, optional
        """
        prefixes = [name.removesuffix(FAME) for name in names if name.split("__")[-1] == FAME]
        if not prefixes:
            raise ValueError("GraphBoost's classifier needs GraphScores among its features.")
        own = {
            n.removeprefix(prefixes[0]): i for i, n in enumerate(names) if n.startswith(prefixes[0])
        }
        self.columns_, free = own, ~np.isin(np.arange(X.shape[1]), list(own.values()))
        self.means_ = (
            np.nan_to_num(np.ma.masked_invalid(X).mean(axis=0).filled(0)) if free.any() else None
        )
        X = self._filled(X)
        kinds, self.models_, self.offsets_ = self._kinds(X), [], np.zeros(4)
        for kind, penalty in enumerate(self.penalties):
            rows = kinds == kind
            if len(np.unique(y[rows])) < 2:  # this kind was not held out, or the data is tiny
                rows = np.ones(len(y), dtype=bool)
            features, labels = X[rows], y[rows]
            weights = None if sample_weight is None else sample_weight[rows]
            self.models_.append(
                model := _Blend(MonotoneLogistic(penalty).fit(features, labels, free, weights))
            )
            if kind == _LINKED:
                model.trees = fit_weighted(clone(self.trees), features, labels, weights)
                self.fame_ = MonotoneLogistic(penalty).fit(
                    self._fame(features), labels, weights=weights
                )
                model.fame = self.fame_ if forecast else None
                some = features[:: 1 + len(features) // _ROWS_FOR_FLOOR]
                degrees = self._column(some, "disease_degree")
                self.floor_ = _lower_edge(degrees, self._log_odds(kind, some))
            elif kind == _NEW_DISEASE:
                gaps = self._log_odds(_LINKED, features) - self._log_odds(kind, features)
                self.offsets_[kind] = gaps.mean()
            else:
                gaps = self._floor(features) - self._log_odds(kind, features)
                self.offsets_[kind] = np.quantile(gaps, _PRESSING)
        self.classes_ = np.array([0, 1])
        return self

    def predict_proba(self, X: Array) -> Array:
        """Score rows."""
        X = self._filled(X)
        kinds, log_odds = self._kinds(X), np.empty(len(X))
        for kind in np.flatnonzero(np.bincount(kinds)).tolist():
            rows = kinds == kind
            log_odds[rows] = self._log_odds(kind, X if rows.all() else X.T.compress(rows, axis=1).T)
        # A smooth maximum or minimum with the floor, which keeps the order on either side of it.
        sign = 1 - 2 * self._column(X, "lncrna_unlinked")
        if MEASURED in self.columns_:
            lifted = (sign < 0) & (self._column(X, MEASURED) > 0)
            by_biology = self.fame_.decision_function(self._fame(X)[lifted])
            # The model for new lncRNAs also knows their miRNAs and sequences.
            log_odds[lifted] = by_biology + _OTHER_DATA * (log_odds[lifted] - by_biology)
            sign[lifted] = 1
        log_odds = sign * np.logaddexp(sign * log_odds, sign * self._floor(X))
        return np.column_stack([expit(-log_odds), expit(log_odds)])

    def rough_log_odds(self, columns: Sequence[Array]) -> Iterator[tuple[Array, Array]]:
        """Yield groups of lncRNAs, with what orders each for a disease much as the full score does.

        The `columns` of features broadcast to lncRNAs x diseases.
        """
        lncrna, disease = (columns[self.columns_[f"{side}_unlinked"]].ravel() > 0 for side in SIDES)
        measured = MEASURED in self.columns_ and columns[self.columns_[MEASURED]].ravel() > 0
        groups = ~lncrna, lncrna & measured, lncrna > measured
        for group, is_unlinked, is_lifted in zip(groups, (0, 1, 1), (0, 1, 0), strict=True):
            if len(genes := np.flatnonzero(group)):
                both = [self._weights(is_unlinked + 2 * kind, is_lifted) for kind in (0, 1)]
                rough = np.zeros((len(genes), len(disease)), dtype=np.float32)
                for column, weights in zip(columns, np.array(both)[disease * 1].T, strict=True):
                    if weights.any() and len(column) == len(lncrna):  # a disease's own orders none
                        rough += column[genes] * weights
                yield genes, rough

    def _weights(self, kind: int, is_lifted: int) -> Array:
        """Return the weight of each column in the log-odds of one kind, but for the trees."""
        model = self.models_[kind]
        probes = np.eye(len(model.linear.coef_))
        probes[:, self.columns_["lncrna_unlinked"]] = kind % 2
        fame = self._fame(probes).ravel() * self.fame_.coef_
        share = 1 - _OTHER_DATA if is_lifted else model.fame_share
        return ((1 - share) * model.linear.coef_ + share * fame).astype(np.float32)

    def _filled(self, X: Array) -> Array:
        return (
            X if self.means_ is None else np.where(np.isnan(X), self.means_, X).astype(np.float32)
        )

    def _column(self, X: Array, name: str) -> Array:
        return X[:, self.columns_[name]].astype(float)

    def _fame(self, X: Array) -> Array:
        fame = self._column(X, FAME)
        if MEASURED in self.columns_:
            gene, pair = (self._column(X, name) for name in (GENE_PRIOR, PAIR_PRIOR))
            # For a studied gene the question is less whether it matters than in which disease.
            fame += _BIOLOGY * (gene + pair * (2 - self._column(X, "lncrna_unlinked")))
        return fame[:, None]

    def _kinds(self, X: Array) -> Array:
        lncrna, disease = (self._column(X, f"{side}_unlinked") for side in SIDES)
        return (lncrna + 2 * disease).astype(int)

    def _log_odds(self, kind: int, X: Array) -> Array:
        return self.models_[kind].log_odds(X, self._fame(X)) + self.offsets_[kind]

    def _floor(self, X: Array) -> Array:
        slope, intercept = self.floor_
        return slope * self._column(X, "disease_degree") + intercept


def _lower_edge(x: Array, y: Array) -> tuple[float, float]:
    """Return the slope and intercept of a line that does not fall, and has few points under it."""
    slope = max(float((x - x.mean()) @ y / max(len(x) * x.var(), 1e-6)), 0)
    return slope, float(np.quantile(y - slope * x, _UNDER))
