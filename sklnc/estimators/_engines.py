"""The libraries that grow the trees, each behind what it needs to be safe."""

import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from sklnc._utils import Array

_MAX_LEAVES = 4096
# scikit-learn bins the rows again at each change of depth.
_ROUNDS_PER_DEPTH = 10


def open_engine() -> str:
    """Name the engine that every platform has.

    On macOS LightGBM and torch each bring their own OpenMP, and the two in one process can crash.
    So LightGBM is never even imported there, unless it is asked for.
    """
    return "sklearn" if sys.platform == "darwin" else "lightgbm"


def small_trees() -> Any:
    """Return GraphBoost's trees."""
    if open_engine() == "sklearn":
        return HistGradientBoostingClassifier(
            max_iter=50,
            learning_rate=0.12,
            max_leaf_nodes=16,
            min_samples_leaf=30,
            max_features=0.5,
            l2_regularization=10,
            max_bins=63,
            early_stopping=False,
        )
    from lightgbm import LGBMClassifier

    return LGBMClassifier(
        n_estimators=50,
        learning_rate=0.12,
        num_leaves=16,
        min_child_samples=30,
        colsample_bytree=0.5,
        reg_lambda=10,
        max_bin=63,
        deterministic=True,
        force_col_wise=True,
        n_jobs=0,  # OpenMP's own limit, which joblib lowers in its workers
        verbose=-1,
    )


def load_snapml() -> bool:
    """Import snapml without harm to the process, and tell whether it is installed."""
    try:
        # Loading snapml makes its thread flush subnormal numbers to zero, which would change
        # the rounding of all that the caller computes afterwards.
        with ThreadPoolExecutor(1) as loader:
            loader.submit(import_module, "snapml").result()
    except ImportError:
        return False
    return True


def _fit_snapml(X: Array, y: Array, weights: Array | None, settings: dict[str, Any]) -> Any:
    from snapml import BoostingMachineClassifier

    booster = BoostingMachineClassifier(n_jobs=1, fit_intercept=True, **settings)
    # snapml resets the thread count of the process; leaving the block restores it.
    with threadpool_limits(1, "openmp"):
        return booster.fit(X, y, None if weights is None else weights.astype(np.float32))


def _draw_depths(settings: dict[str, Any]) -> list[int]:
    random = np.random.default_rng(settings["random_state"])
    low, high = settings["min_max_depth"], settings["max_max_depth"]
    return random.integers(low, high + 1, settings["num_round"]).tolist()


def _fit_sklearn(X: Array, y: Array, weights: Array | None, settings: dict[str, Any]) -> Any:
    booster = HistGradientBoostingClassifier(
        learning_rate=settings["learning_rate"],
        max_features=settings["colsample_bytree"],
        l2_regularization=settings["lambda_l2"],
        random_state=settings["random_state"],
        max_leaf_nodes=_MAX_LEAVES,
        min_samples_leaf=1,
        max_bins=63,
        early_stopping=False,
        warm_start=True,
    )
    depths = _draw_depths(settings)
    step = _ROUNDS_PER_DEPTH if len(set(depths)) > 1 else len(depths)
    with threadpool_limits(1, "openmp"):
        for start in range(0, len(depths), step):
            booster.set_params(max_depth=depths[start], max_iter=min(start + step, len(depths)))
            booster.fit(X, y, weights)
    return booster


def _fit_lightgbm(X: Array, y: Array, weights: Array | None, settings: dict[str, Any]) -> Any:
    import lightgbm

    depths = _draw_depths(settings)
    # The leaves must be reset with the depth: on its own, the depth only ever shrinks the trees.
    leaves = [min(2**depth, _MAX_LEAVES) for depth in depths]
    shared = ("learning_rate", "subsample", "colsample_bytree", "lambda_l2", "random_state")
    parameters = {name: settings[name] for name in shared} | {
        "objective": "binary",
        "subsample_freq": 1,
        "num_leaves": max(leaves),
        "min_data_in_leaf": 1,
        "min_data_in_bin": 1,
        "max_bin": 63,
        "num_threads": 1,
        "deterministic": True,
        "force_col_wise": True,
        "verbose": -1,
    }
    reset = lightgbm.reset_parameter(max_depth=depths, num_leaves=leaves)
    callbacks = [reset] if X.any() else []  # a reset fails where no feature varies
    return lightgbm.train(
        parameters, lightgbm.Dataset(X, y, weight=weights), len(depths), callbacks=callbacks
    )


#: Fits a booster to features, labels and any weights, with settings under snapml's names.
ENGINES = {"snapml": _fit_snapml, "lightgbm": _fit_lightgbm, "sklearn": _fit_sklearn}
