"""LDA-VGHB with its authors' settings against our defaults, both leak-free."""

import pandas as pd
from _common import FETCHERS, FOUR_SPLITS, publish
from _seeds import over_seeds, spread

from sklnc.estimators import VGHBClassifier

tables = {}
for name in ("lncrnadisease", "mndr"):
    data = FETCHERS[name]()
    models = {"default": "vghb", "as_published()": VGHBClassifier.as_published(data.side_info)}
    options = {"n_seeds": 3, "n_folds": 2, "candidates": "balanced", "test_unlinked": True}
    scores = over_seeds(models, data, FOUR_SPLITS, **options)
    tables[name] = spread(scores, "auc").drop("hierarchy")
publish("vghb-published", pd.concat(tables, names=["data", "model"]).reset_index())
