"""The studies of LDA-VGHB's paper, leak-free, each a plain GridSearchCV.

XGBoost and CatBoost join if the extra `boosters` is installed.
"""

from contextlib import suppress

import pandas as pd
from _common import publish
from lightgbm import LGBMClassifier
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import GridSearchCV

from sklnc.datasets import fetch_lncrnadisease, fetch_mndr
from sklnc.estimators import VGHBClassifier
from sklnc.model_selection import DiseaseKFold, IndependentNodeKFold, LncRNAKFold, PairKFold

SPLITTERS = {
    "pair": PairKFold,
    "lncrna": LncRNAKFold,
    "disease": DiseaseKFold,
    "both": IndependentNodeKFold,
}
boosters = {
    "Newton": None,
    "AdaBoost": AdaBoostClassifier(),
    "LightGBM": LGBMClassifier(n_jobs=1, verbose=-1),
}
with suppress(ImportError):
    from catboost import CatBoostClassifier
    from xgboost import XGBClassifier

    boosters["XGBoost"] = XGBClassifier(n_jobs=1)
    boosters["CatBoost"] = CatBoostClassifier(
        200, thread_count=1, verbose=0, allow_writing_files=False, random_state=0
    )
STUDIES = {
    "feature_set": {name: name for name in ("linear", "nonlinear", "both")},
    "alpha": {str(alpha): alpha for alpha in (0.0, 0.25, 0.5, 0.75, 1.0)},
    "n_components": {str(k): k for k in (5, 10, 16, 32, 50, 64)},
    "classifier": boosters,
}

datasets = [fetch_lncrnadisease(), fetch_mndr()]
for parameter, values in STUDIES.items():
    table = pd.DataFrame({parameter: list(values)})
    for data in datasets:
        for split, splitter in SPLITTERS.items():
            search = GridSearchCV(
                VGHBClassifier(side_info=data.side_info, random_state=0),
                {parameter: list(values.values())},
                cv=splitter(random_state=0),
                scoring="roc_auc",
                refit=False,
                n_jobs=-1,
                error_score="raise",
            )
            table[f"{data.name} {split}"] = search.fit(*data.pairs(negatives=1)).cv_results_[
                "mean_test_score"
            ]
    publish(f"vghb-{parameter}", table)
