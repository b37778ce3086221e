"""Leave-one-link-out for the quickest models. Rebuilds a table of docs/results/comparison.md."""

import time

import pandas as pd
from _common import FETCHERS, publish

from sklnc.evaluation import leave_one_link_out

MODELS = {"lncrnadisease": ["ping", "nrlmf"], "fu2018": ["ping"]}

rows = []
for name, models in MODELS.items():
    data = FETCHERS[name]()
    for model in models:
        for grouped in (False, True):
            start = time.process_time()
            result = leave_one_link_out(model, data, grouped=grouped)
            seconds = round(time.process_time() - start)
            summary = result.summary().set_index(["model", "among"]).sort_index()
            own = summary.loc[model]
            rows.append(
                {
                    "data": name,
                    "model": model,
                    "links hidden": "grouped" if grouped else "one by one",
                    "fits": result.n_fits,
                    "CPU s": seconds,
                    "global auc": own["auc"]["all"],
                    "degree's": summary["auc"]["degree", "all"],
                    "local auc": own["auc"]["disease"],
                    "local mrr": own["mrr"]["disease"],
                }
            )
publish("loo", pd.DataFrame(rows))
