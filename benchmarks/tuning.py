"""The comparison again, with one budget of tuning for all. Rebuilds docs/results/tuning.md."""

import pandas as pd
from _common import FETCHERS, FOUR_SPLITS, RUN, publish

from sklnc.evaluation import SEARCH_SPACES, Tuning, compare, evaluate

BUDGET = Tuning(5, n_folds=1)
# A fit on the largest set costs most, so that has the quicker models, and VADLP.
FEWER = ["graphboost", "vadlp", "ping", "simclda", "mflda", "selmfdf", "nrlmf", "lightgcn"]
MODELS = {"lncrnadisease": list(SEARCH_SPACES), "mndr": list(SEARCH_SPACES), "fu2018": FEWER}

losses = []
for name, models in MODELS.items():
    data = FETCHERS[name]()
    tuned = evaluate(models, data, cv=FOUR_SPLITS, tune=BUDGET, **RUN)
    after, before = (
        result.summary().set_index(["model", "cv"])["auc"]
        for result in (tuned, evaluate(models, data, cv=FOUR_SPLITS, **RUN))
    )
    changes = (after - before).map(" ({:+.3f})".format)
    cells = after.map("{:.3f}".format) + changes.where(after.index.isin(models, "model"), "")
    table = cells.unstack().loc[list(tuned.models), FOUR_SPLITS]
    chosen = tuned.tuning[tuned.tuning["chosen"]]
    kept = (chosen["setting"] == 0).groupby(chosen["model"]).agg(lambda s: f"{s.sum()} of {len(s)}")
    publish(f"tuning-{name}", table.assign(**{"defaults kept": kept}).reset_index())
    for metric in ("auc", "aupr"):
        tests = compare(tuned, reference="graphboost", metric=metric)
        losses.append(tests[tests["gain"] < 0].assign(data=name))
columns = ["data", "cv", "metric", "model", "gain", "gain_ci", "p"]
publish("tuning-losses", pd.concat(losses)[columns])
