"""LDA-VGHB with its authors' settings against our defaults, both leak-free."""

import pandas as pd
from _common import FETCHERS, FOUR_SPLITS, publish
from _seeds import over_seeds, spread

from sklnc.estimators import VGHBClassifier

tables = {}
for name in ("lncrnadisease", "mndr"):
    data = FETCHERS[name]()
    models = {"default": "vghb", "as_published()": VGHBClassifier.as_published(data.side_info)}
    options = {"n_seeds": 2, "candidates": "balanced", "test_unlinked": True}
    # A fit takes about a minute, but one fold of two new nodes has too few pairs to go by.
    scores = pd.concat(
        over_seeds(models, data, [split], n_folds=5 if split == "both" else 1, **options)
        for split in FOUR_SPLITS
    )
    tables[name] = spread(scores, "auc").drop("hierarchy")
publish("vghb-published", pd.concat(tables, names=["data", "model"]).reset_index())
