"""Heterogeneous Newton boosting."""

import pickle
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from sklnc._docs import fill_doc
from sklnc._utils import Array, Seed, check_choice, check_count, check_number, draw_seed
from sklnc.estimators._engines import ENGINES, load_snapml, open_engine
from sklnc.estimators._features import FeatureClassifier
from sklnc.graph.linalg import reciprocal

_MAX_SCALED = 1e6


@fill_doc
class NewtonBoostingClassifier(FeatureClassifier):
    """Newton boosting whose learner is drawn anew in each round (SnapBoost).

    A round fits a tree of a random depth or, with some probability, a ridge model on random
    Fourier features. The engine is snapml where it is installed. Elsewhere LightGBM grows the
    same depth-heterogeneous trees, but has no Fourier learner. On macOS, where LightGBM and torch
    can crash each other, scikit-learn does; it draws a depth every ten rounds, and takes all rows.

    Parameters
    ----------
    n_estimators : int, default=150
        The number of rounds.
    learning_rate : float, default=0.05
        The share of each Newton step that is taken.
    min_depth : int, default=1
        Each tree's depth is drawn uniformly, from this up to `max_depth`.
    max_depth : int, default=6
        The greatest depth.
    subsample : float, default=0.8
        The share of the rows in each round.
    colsample : float, default=0.3
        The share of the features in each tree.
    l2_regularization : float, default=1.0
        The penalty on leaf values.
    fourier_probability : float, default=0.0
        The chance that a round fits the ridge model. It needs snapml.
    n_fourier_components : int, default=50
        The number of random Fourier features.
    fourier_gamma : float, optional
        The Gaussian kernel's coefficient on standardised features. By default one over their
        number.
    fourier_ridge : float, default=1.0
        The penalty of the ridge model.
    engine : {"auto", "snapml", "lightgbm", "sklearn"}, default="auto"
        "auto" is snapml if it is installed.
    random_state : int, RandomState or None, default=None
        Seeds the draws.

    Attributes
    ----------
    engine_ : str
        The engine that ran.
    booster_ : object
        That engine's fitted model, on standardised features.
    {classes_}

    See Also
    --------
    VGHBClassifier : Ends in this classifier.
    sklearn.ensemble.HistGradientBoostingClassifier : Boosts trees of one depth.

    Notes
    -----
    `VGHBClassifier.as_published` has the settings of LDA-VGHB's authors. Training uses one thread,
    because snapml's result depends on the number of threads.

    Examples
    --------
    >>> X, y = np.arange(40).reshape(-1, 1), [0] * 20 + [1] * 20
    >>> model = NewtonBoostingClassifier(20, random_state=0).fit(X, y)
    >>> model.predict([[3], [36]]).tolist()
    [0, 1]
    """

    def __init__(
        self,
        n_estimators: int = 150,
        *,
        learning_rate: float = 0.05,
        min_depth: int = 1,
        max_depth: int = 6,
        subsample: float = 0.8,
        colsample: float = 0.3,
        l2_regularization: float = 1.0,
        fourier_probability: float = 0.0,
        n_fourier_components: int = 50,
        fourier_gamma: float | None = None,
        fourier_ridge: float = 1.0,
        engine: str = "auto",
        random_state: Seed = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.min_depth = min_depth
        self.max_depth = max_depth
        self.subsample = subsample
        self.colsample = colsample
        self.l2_regularization = l2_regularization
        self.fourier_probability = fourier_probability
        self.n_fourier_components = n_fourier_components
        self.fourier_gamma = fourier_gamma
        self.fourier_ridge = fourier_ridge
        self.engine = engine
        self.random_state = random_state

    def _fit(self, X: Array, y: Array) -> None:
        self._fit_weighted(X, y, None)

    def _fit_weighted(self, X: Array, y: Array, weights: Array | None) -> None:
        settings = self._settings(*X.shape)
        self.engine_ = self._choose_engine()
        # snapml never splits features of a tiny scale, and its kernel needs a common one.
        self.mean_ = X.mean(axis=0, dtype=float)
        self.scale_ = reciprocal(X.std(axis=0, dtype=float))
        self.booster_ = ENGINES[self.engine_](self._standardise(X), y, weights, settings)

    def _score(self, X: Array) -> Array:
        if self.engine_ == "lightgbm":
            return self.booster_.predict(self._standardise(X))
        with threadpool_limits(1, "openmp"):
            return self.booster_.predict_proba(self._standardise(X))[:, 1]

    def _standardise(self, X: Array) -> Array:
        scaled = np.clip((X - self.mean_) * self.scale_, -_MAX_SCALED, _MAX_SCALED)
        return np.ascontiguousarray(scaled, dtype=np.float32)

    def _choose_engine(self) -> str:
        check_choice("engine", self.engine, ("auto", *ENGINES))
        installed = self.engine in ("auto", "snapml") and load_snapml()
        if self.engine == "snapml" and not installed:
            raise ValueError("engine='snapml', but snapml is not installed. Use engine='auto'.")
        engine = self.engine
        if engine == "auto":
            engine = "snapml" if installed else open_engine()
        if engine != "snapml" and self.fourier_probability:
            raise ValueError("The Fourier learner needs snapml. Set fourier_probability=0.")
        return engine

    def _settings(self, n_rows: int, n_features: int) -> dict[str, Any]:
        """Check the parameters, and return them as plain numbers under snapml's names."""
        min_depth = check_count("min_depth", self.min_depth)
        gamma = 1 / n_features if self.fourier_gamma is None else self.fourier_gamma
        subsample = check_number("subsample", self.subsample, 0, 1, above=True)
        colsample = check_number("colsample", self.colsample, 0, 1, above=True)
        fourier = check_number("fourier_probability", self.fourier_probability, 0, 1)
        return {
            "num_round": check_count("n_estimators", self.n_estimators),
            "learning_rate": check_number("learning_rate", self.learning_rate, 0, 1, above=True),
            "min_max_depth": min_depth,
            "max_max_depth": check_count("max_depth", self.max_depth, min_depth),
            # Neither share may round down to nothing.
            "subsample": min(1.0, max(subsample, 2.5 / n_rows)),
            "colsample_bytree": min(1.0, max(colsample, 1.5 / n_features)),
            "lambda_l2": check_number("l2_regularization", self.l2_regularization),
            "tree_select_probability": 1 - fourier,
            "n_components": check_count("n_fourier_components", self.n_fourier_components),
            "gamma": check_number("fourier_gamma", gamma, above=True),
            "regularizer": check_number("fourier_ridge", self.fourier_ridge, above=True),
            "random_state": draw_seed(self.random_state),
        }

    def __getstate__(self) -> dict[str, Any]:
        # Packed apart, or unpickling would import snapml before `load_snapml` can.
        state = dict(super().__getstate__())
        if "booster_" in state:
            state["booster_"] = pickle.dumps(self.booster_)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "booster_" in state:
            if self.engine_ == "snapml":
                load_snapml()
            self.booster_ = pickle.loads(self.booster_)
