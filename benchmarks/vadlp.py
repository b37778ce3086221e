"""VADLP on the Fu set, leak-free: the paper's protocol and studies, and the cold splits."""

from typing import Any

import pandas as pd
from _common import RUN, publish
from _seeds import over_seeds, spread

from sklnc.datasets import fetch_fu2018
from sklnc.estimators import VADLPClassifier
from sklnc.evaluation import evaluate

# The paper's per-disease AUC and AUPR, less those of its full model.
PUBLISHED = {
    "without topology": "-.043 / -.114",
    "without attributes": "-.053 / -.121",
    "without vae": "-.019 / -.057",
    "without attention": "-.032 / -.106",
}
METRICS = ["disease_auc", "disease_aupr"]
RECALLS = [f"recall_at_{k}" for k in (30, 60, 90, 120)]

data = fetch_fu2018()


def vadlp(**params: Any) -> VADLPClassifier:
    return VADLPClassifier(side_info=data.side_info, **params)


def study(
    models: dict[str, Any], metrics: list[str], n_folds: int, reference: str | None = None
) -> pd.DataFrame:
    scores = over_seeds(models, data, ["link"], n_folds=n_folds, test_unlinked=True)
    table = pd.DataFrame({name: spread(scores, name, reference)["link"] for name in metrics})
    return table if reference is None else table.loc[list(models)]


def ablations(n_folds: int, **params: Any) -> pd.DataFrame:
    without = {name: vadlp(**params, **{f"use_{name.split()[1]}": False}) for name in PUBLISHED}
    return study({"all parts": vadlp(**params), **without}, METRICS, n_folds, "all parts")


publish("vadlp-ablations", ablations(5).reset_index())

# Frozen codes take five times as long to fit.
table = ablations(2, fine_tune=False)
table["published"] = PUBLISHED | {"all parts": ".956 / .449"}
publish("vadlp-frozen", table.reset_index())

models = {
    "default": vadlp(),
    "frozen codes": vadlp(fine_tune=False),
    "as_published()": VADLPClassifier.as_published(data.side_info),
}
table = study(models, METRICS + RECALLS, 2)
table.loc["the paper's figures"] = [".956", ".449", ".851", ".910", ".924", ".944"]
publish("vadlp-main", table.reset_index())

result = evaluate({"vadlp": vadlp()}, data, cv="link", test_unlinked=True, **RUN)
figures = result.per_disease.groupby(["model", "disease"])[["auc", "aupr"]].mean()
table = data.associations["disease"].value_counts().head(10).to_frame("links")
for name in ("vadlp", "degree", "hierarchy"):
    table = table.join(figures.loc[name].add_prefix(f"{name} "))
publish("vadlp-diseases", table.reset_index())

cold = evaluate("vadlp", data, cv="lncrna,disease,both,hierarchy", **RUN).summary()
publish(
    "vadlp-cold",
    cold[["cv", "model", "auc", "auc_ci", "aupr", "disease_auc", "disease_aupr", "prevalence"]],
)

restarts = {f"restart {b}": vadlp(restart_probability=b) for b in (0.8, 0.1, 0.3, 0.5, 0.9)}
publish("vadlp-restart", study(restarts, METRICS, 5, "restart 0.8").reset_index())
