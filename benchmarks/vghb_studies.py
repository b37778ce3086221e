"""The studies of LDA-VGHB's paper, leak-free, and why it is little above popularity on the Fu set.

XGBoost and CatBoost join if the extra `boosters` is installed.
"""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from _common import FOUR_SPLITS, publish
from _seeds import over_seeds, spread
from lightgbm import LGBMClassifier
from sklearn.ensemble import AdaBoostClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from sklnc.datasets import Dataset, fetch_fu2018, fetch_lncrnadisease, fetch_mndr
from sklnc.estimators import VGHBClassifier

UNTRAINED = {"features__vgae__max_epochs": 1, "features__vgae__learning_rate": 1e-12}
FEATURES = {
    "both": {},
    "linear": {"feature_set": "linear"},
    "nonlinear": {"feature_set": "nonlinear"},
    "nonlinear, untrained": {"feature_set": "nonlinear", **UNTRAINED},
}
boosters = {"AdaBoost": AdaBoostClassifier(), "LightGBM": LGBMClassifier(n_jobs=1, verbose=-1)}
with suppress(ImportError):
    from catboost import CatBoostClassifier
    from xgboost import XGBClassifier

    boosters["XGBoost"] = XGBClassifier(n_jobs=1)
    boosters["CatBoost"] = CatBoostClassifier(
        200, thread_count=1, verbose=0, allow_writing_files=False, random_state=0
    )
SETTINGS = {
    "alpha": {str(alpha): alpha for alpha in (0.5, 0.0, 0.25, 0.75, 1.0)},
    "n_components": {str(k): k for k in (10, 5, 16, 32, 50, 64)},
    "classifier": {"Newton": None, **boosters},
}
DATASETS = [fetch_lncrnadisease(), fetch_mndr()]


def variants(data: Dataset, changes: dict[str, dict[str, Any]]) -> dict[str, Any]:
    return {n: VGHBClassifier(side_info=data.side_info).set_params(**p) for n, p in changes.items()}


def study(name: str, changes: dict[str, dict[str, Any]], n_folds: int) -> None:
    """Publish the first variant's AUC, and each other's difference from it."""
    tables = []
    for data in DATASETS:
        options = {"n_folds": n_folds, "candidates": "balanced", "test_unlinked": True}
        scores = over_seeds(variants(data, changes), data, FOUR_SPLITS, **options)
        tables.append(spread(scores, "auc", next(iter(changes))).loc[list(changes)])
    table = pd.concat(tables, keys=[data.name for data in DATASETS], names=["data", name])
    publish(f"vghb-{name}", table.reset_index())


def with_product(features: np.ndarray) -> np.ndarray:
    """Add the product of the pair's SVD vectors, which are the first two of its four."""
    lncrna, disease, *_ = np.hsplit(features, 4)
    return np.column_stack([features, (lncrna * disease).sum(axis=1)])


fu = fetch_fu2018()
multiplying = make_pipeline(FunctionTransformer(with_product), VGHBClassifier().parts()[1])
changes = {
    "default": {},
    "vectors of 32": {"n_components": 32},
    "only masks of pairs": {"holdouts": ["pair"] * 8},
    "with the SVD vectors' product": {"classifier": multiplying},
}
scores = over_seeds(variants(fu, changes), fu, ["pair"], n_folds=2)
table = pd.DataFrame({m: spread(scores, m)["pair"] for m in ("auc", "aupr", "disease_auc")})
publish("vghb-fu2018", table.reset_index())

study("feature_set", FEATURES, n_folds=5)
for parameter, values in SETTINGS.items():
    study(parameter, {label: {parameter: value} for label, value in values.items()}, n_folds=2)
