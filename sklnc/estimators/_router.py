"""GraphBoost's default classifier: one model for each kind of pair."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import expit, logit
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted, validate_data

from sklnc._base import all_or_nothing
from sklnc._utils import Array
from sklnc.estimators._last_step import fit_weighted
from sklnc.estimators._logistic import MonotoneLogistic
from sklnc.estimators._weights import check_weights
from sklnc.metrics import positive_scores

# The cutoff runs above this share of the linked pairs, so that a few outliers do not drag it down.
_LINKED_BELOW_CUTOFF = 0.1
# Scores flatten as they near the cutoff, so only this share of the unlinked lncRNAs may reach it.
_UNLINKED_AT_CUTOFF = 0.05
# The cutoff is a straight line, which more rows would not move.
_ROWS_FOR_CUTOFF = 60_000
# In a forecast the other scores keep a say, however much fame explains.
_MAX_FAME_SHARE = 0.8
# What the genome's priors weigh beside fame. A regression gives them about twice this, which suits
# the bulk of the pairs but not the top of a list.
_PRIOR_WEIGHT = 0.3
# An unstudied gene is placed by fame and those priors, but for this share. That goes to the model
# of unlinked lncRNAs, which also knows their miRNAs and sequences.
_UNSTUDIED_MODEL_SHARE = 0.15


@dataclass(frozen=True)
class _Kind:
    """Which of a pair's nodes have a link."""

    lncrna_linked: bool
    disease_linked: bool


_BOTH_LINKED = _Kind(lncrna_linked=True, disease_linked=True)
_UNLINKED_LNCRNA = _Kind(lncrna_linked=False, disease_linked=True)
_UNLINKED_DISEASE = _Kind(lncrna_linked=True, disease_linked=False)
_NEITHER_LINKED = _Kind(lncrna_linked=False, disease_linked=False)
_KINDS = _BOTH_LINKED, _UNLINKED_LNCRNA, _UNLINKED_DISEASE, _NEITHER_LINKED


@dataclass
class _Model:
    """What scores one kind of pair."""

    linear: MonotoneLogistic
    #: If there are any, their log-odds are averaged with the linear model's.
    trees: Any = None
    #: How far the result is then drawn towards the log-odds of fame alone.
    fame_share: float = 0.0
    #: Added last, to put all kinds on one scale.
    offset: float = 0.0


class QueryRouter(ClassifierMixin, BaseEstimator):
    """Send each row of `GraphScores` to a model for its kind of pair.

    The lncRNA, the disease, both or neither may have a link. Each of these four kinds gets a
    `MonotoneLogistic`, and pairs of two linked nodes also get `trees`.

    The models of unlinked nodes learn from nodes that a mask hides whole, which are as well studied
    as any. They can order such nodes, but not say how these compare with the rest. So:

    - An unlinked disease scores as high, on average, as the model of linked nodes would put it.
    - Each disease has a cutoff, near the lowest scores of its linked lncRNAs. Those stay above it.
    - An unlinked lncRNA that the genome's tables describe also stays above it, where fame and
      biology put a gene that nobody studies.
    - Any other lncRNA, of which nothing is known, stays below it.

    Parameters
    ----------
    trees : classifier
        For pairs of linked nodes.
    penalties : four floats
        The linear models' penalties: for linked nodes, an unlinked lncRNA, an unlinked disease, and
        both unlinked. The fewer independent examples a kind has, the larger.
    column_names : list of str, optional
        The names of the features, if `X` is not a DataFrame. `PairClassifier` sets them. A feature
        that is not one of the `GraphScores` may have NaN, and may get a negative weight.
    forecast : bool, default=False
        Whether the rows of two linked nodes look from one year to the next. `PairClassifier` sets
        it. Their model then gives fame the share of the log-odds that fame explains of the
        deviance, since whatever else fits past years is a poor guide to the next.
    """

    def __init__(
        self,
        trees: Any,
        penalties: Sequence[float] = (1, 3, 10, 500),
        *,
        column_names: Sequence[str] | None = None,
        forecast: bool = False,
    ) -> None:
        self.trees = trees
        self.penalties = penalties
        self.column_names = column_names
        self.forecast = forecast

    @all_or_nothing
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit the model of each kind on its rows."""
        X, y = validate_data(self, X, y, ensure_all_finite=False)
        weights = None
        if sample_weight is not None:
            weights = check_weights(sample_weight, len(y))
            if not (kept := weights > 0).all():
                X, y, weights = X[kept], y[kept], weights[kept]
        self.classes_, y = np.unique(y, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError("y must have two classes: links and unknown pairs.")
        if len(self.penalties) != len(_KINDS):
            raise ValueError(f"penalties must be four numbers; got {self.penalties!r}.")

        self.columns_ = self._find_scores()
        is_other = ~np.isin(np.arange(X.shape[1]), list(self.columns_.values()))
        self.means_ = None
        if is_other.any():
            self.means_ = np.nan_to_num(np.ma.masked_invalid(X).mean(axis=0).filled(0))
        X = self._without_gaps(X)

        self.models_: dict[_Kind, _Model] = {}
        for kind, penalty in zip(_KINDS, self.penalties, strict=True):
            rows = self._is_of_kind(X, kind)
            if len(np.unique(y[rows])) < 2:  # this kind was not held out, or the data is tiny
                rows = np.ones(len(y), dtype=bool)
            own_X, own_y = X[rows], y[rows]
            own_weights = None if weights is None else weights[rows]
            linear = MonotoneLogistic(penalty).fit(own_X, own_y, is_other, own_weights)
            self.models_[kind] = _Model(linear)
            if kind == _BOTH_LINKED:  # the first kind, against which the others are placed
                self._fit_trees_and_fame(own_X, own_y, own_weights)
                self._fit_cutoff(own_X)
            else:
                self.models_[kind].offset = self._offset(kind, own_X)
        return self

    def predict_proba(self, X: Any) -> Array:
        """Return a score from 0 to 1 for each class."""
        check_is_fitted(self)
        X = self._without_gaps(validate_data(self, X, ensure_all_finite=False, reset=False))
        log_odds = np.empty(len(X))
        for kind in _KINDS:
            rows = self._is_of_kind(X, kind)
            if rows.all():
                log_odds = self._log_odds(kind, X)
            elif rows.any():
                # As `X[rows]`, but each column stays in one piece, as the linear models read it.
                log_odds[rows] = self._log_odds(kind, X.T.compress(rows, axis=1).T)

        is_above = self._column(X, "lncrna_unlinked") <= 0
        if self._has_genome:
            is_unstudied = ~is_above & (self._column(X, "lncrna_measured") > 0)
            by_fame = self.fame_.decision_function(self._fame(X)[is_unstudied])
            by_model = log_odds[is_unstudied]
            log_odds[is_unstudied] = by_fame + _UNSTUDIED_MODEL_SHARE * (by_model - by_fame)
            is_above |= is_unstudied
        # A smooth maximum or minimum with the cutoff, which keeps the order on either side of it.
        sign = np.where(is_above, 1.0, -1.0)
        log_odds = sign * np.logaddexp(sign * log_odds, sign * self._cutoff(X))
        return np.column_stack([expit(-log_odds), expit(log_odds)])

    def predict(self, X: Any) -> Array:
        """Return the class with the higher score."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def rough_log_odds(self, columns: Sequence[Array]) -> Iterator[tuple[Array, Array]]:
        """Yield groups of lncRNAs, each with scores that order it much as the full ones do.

        The `columns` of features broadcast to lncRNAs x diseases. The scores leave out the trees,
        and compare only within one group and one disease.
        """

        def flag(name: str) -> Array:
            return columns[self.columns_[name]].ravel() > 0

        is_linked, is_disease_linked = ~flag("lncrna_unlinked"), ~flag("disease_unlinked")
        is_unstudied = np.zeros_like(is_linked)
        if self._has_genome:
            is_unstudied = ~is_linked & flag("lncrna_measured")
        for group in (is_linked, is_unstudied, ~is_linked & ~is_unstudied):
            genes = np.flatnonzero(group)
            if not len(genes):
                continue
            linked, unstudied = bool(is_linked[genes[0]]), bool(is_unstudied[genes[0]])
            weights = np.where(  # columns x diseases
                is_disease_linked,
                self._linear_weights(_Kind(linked, disease_linked=True), unstudied)[:, None],
                self._linear_weights(_Kind(linked, disease_linked=False), unstudied)[:, None],
            )
            rough = np.zeros((len(genes), len(is_disease_linked)), dtype=np.float32)
            for column, weight in zip(columns, weights, strict=True):
                varies_by_lncrna = len(column) == len(is_linked)
                if varies_by_lncrna and weight.any():
                    rough += column[genes] * weight
            yield genes, rough

    def _find_scores(self) -> dict[str, int]:
        """Map each of the `GraphScores` to its column. A union has put a prefix on their names."""
        names = getattr(self, "feature_names_in_", self.column_names)
        if names is None or len(names) != self.n_features_in_:
            raise ValueError(
                "GraphBoost's classifier needs the name of each feature. Use it in PairClassifier, "
                "or call set_output(transform='pandas') on the steps before it."
            )
        for name in names:
            if name.split("__")[-1] == "attention":
                prefix = name.removesuffix("attention")
                return {
                    n.removeprefix(prefix): i for i, n in enumerate(names) if n.startswith(prefix)
                }
        raise ValueError("GraphBoost's classifier needs GraphScores among its features.")

    def _fit_trees_and_fame(self, X: Array, y: Array, weights: Array | None) -> None:
        """Complete the model of linked nodes."""
        model = self.models_[_BOTH_LINKED]
        model.trees = fit_weighted(clone(self.trees), X, y, weights)
        self.fame_ = MonotoneLogistic(model.linear.penalty).fit(self._fame(X), y, weights=weights)
        if self.forecast:
            share = self.fame_.explained_ / max(model.linear.explained_, 1e-9)
            model.fame_share = float(np.clip(share, 0, _MAX_FAME_SHARE))

    def _fit_cutoff(self, X: Array) -> None:
        """Draw a line under the log-odds of linked pairs. It may rise with the disease's degree."""
        X = X[:: 1 + len(X) // _ROWS_FOR_CUTOFF]
        degrees, log_odds = self._column(X, "disease_degree"), self._log_odds(_BOTH_LINKED, X)
        slope = (degrees - degrees.mean()) @ log_odds / max(len(X) * degrees.var(), 1e-6)
        self.cutoff_slope_ = max(float(slope), 0)
        residuals = log_odds - self.cutoff_slope_ * degrees
        self.cutoff_intercept_ = float(np.quantile(residuals, _LINKED_BELOW_CUTOFF))

    def _offset(self, kind: _Kind, X: Array) -> float:
        """Place a kind level with the linked pairs or, for unlinked lncRNAs, below the cutoff."""
        own = self._log_odds(kind, X)
        if kind.lncrna_linked:
            return float(np.mean(self._log_odds(_BOTH_LINKED, X) - own))
        return float(np.quantile(self._cutoff(X) - own, _UNLINKED_AT_CUTOFF))

    def _log_odds(self, kind: _Kind, X: Array) -> Array:
        model = self.models_[kind]
        log_odds = model.linear.decision_function(X)
        if model.trees is not None:
            by_trees = logit(np.clip(positive_scores(model.trees, X), 1e-15, 1 - 1e-15))
            log_odds = (log_odds + by_trees) / 2
        if model.fame_share:
            log_odds += model.fame_share * (self.fame_.decision_function(self._fame(X)) - log_odds)
        return log_odds + model.offset

    def _linear_weights(self, kind: _Kind, is_unstudied: bool) -> Array:
        """Return the weight of each column in the log-odds of one kind, but for the trees."""
        model = self.models_[kind]
        # Fame is a weighted sum of columns, so a row with a single 1 reads off one weight.
        unit_rows = np.eye(self.n_features_in_)
        unit_rows[:, self.columns_["lncrna_unlinked"]] = not kind.lncrna_linked
        by_fame = self._fame(unit_rows).ravel() * self.fame_.coef_
        share = 1 - _UNSTUDIED_MODEL_SHARE if is_unstudied else model.fame_share
        return ((1 - share) * model.linear.coef_ + share * by_fame).astype(np.float32)

    def _fame(self, X: Array) -> Array:
        """Return one column: how much a pair's nodes are studied, plus the genome's priors."""
        fame = self._column(X, "attention")
        if self._has_genome:
            # For a studied gene the question is less whether it matters than in which disease.
            pair_weight = np.where(self._column(X, "lncrna_unlinked") > 0, 1, 2)
            priors = self._column(X, "gene_prior") + pair_weight * self._column(X, "pair_prior")
            fame += _PRIOR_WEIGHT * priors
        return fame[:, None]

    def _cutoff(self, X: Array) -> Array:
        return self.cutoff_slope_ * self._column(X, "disease_degree") + self.cutoff_intercept_

    def _is_of_kind(self, X: Array, kind: _Kind) -> Array:
        lncrna_linked = X[:, self.columns_["lncrna_unlinked"]] <= 0
        disease_linked = X[:, self.columns_["disease_unlinked"]] <= 0
        return (lncrna_linked == kind.lncrna_linked) & (disease_linked == kind.disease_linked)

    @property
    def _has_genome(self) -> bool:
        return "lncrna_measured" in self.columns_

    def _column(self, X: Array, name: str) -> Array:
        return X[:, self.columns_[name]].astype(float)

    def _without_gaps(self, X: Array) -> Array:
        if self.means_ is None:
            return X
        return np.where(np.isnan(X), self.means_, X).astype(np.float32)
