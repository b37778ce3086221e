"""LDA-VGHB under its paper's protocol, with features from all labels and leak-free."""

import pandas as pd
from _common import FETCHERS, FOUR_SPLITS, RUN, publish

from sklnc.evaluation import audit

PUBLISHED = {
    "lncrnadisease": [0.9271, 0.8814, 0.9406, 0.8924],
    "mndr": [0.9722, 0.9541, 0.9741, 0.9576],
}
METRICS = ["precision", "recall", "accuracy", "f1", "auc", "aupr"]
SEEDS = range(3)

aucs, details = [], []
for name, published in PUBLISHED.items():
    data = FETCHERS[name]()
    tables = pd.concat(
        audit("vghb", data, test_unlinked=True, random_state=seed, **RUN) for seed in SEEDS
    )
    means = tables.groupby(["cv", "model"], sort=False, as_index=False)[METRICS].mean()
    auc = means.pivot(index="model", columns="cv", values="auc").loc[
        means["model"].unique(), means["cv"].unique()
    ]
    auc.loc["published", FOUR_SPLITS] = published
    order = ["published", "all labels", "leak-free", "degree", "hierarchy"]
    aucs.append(auc.loc[order].reset_index().assign(data=name))
    details.append(
        means[means["cv"].isin(FOUR_SPLITS) & means["model"].isin(order[1:3])].assign(data=name)
    )
for block, tables in {"vghb-audit": aucs, "vghb-metrics": details}.items():
    table = pd.concat(tables)
    publish(block, table[["data", *table.columns.drop("data")]])
