"""VADLP on the Fu set, leak-free: the paper's protocol and studies, and the cold splits."""

from _common import RUN, publish

from sklnc.datasets import fetch_fu2018
from sklnc.estimators import VADLPClassifier
from sklnc.evaluation import compare, evaluate

# The paper's per-disease AUC / AUPR.
PUBLISHED = {
    "vadlp": ".956 / .449",
    "without topology": ".913 / .335",
    "without attributes": ".903 / .328",
    "without vae": ".937 / .392",
    "without attention": ".924 / .343",
}
ABLATIONS = {
    f"without {part}": {f"use_{part}": False}
    for part in ("topology", "attributes", "vae", "attention")
}
VARIANTS = {"vadlp": {}, "frozen codes": {"fine_tune": False}, **ABLATIONS}
RESTARTS = {f"restart {b / 10}": {"restart_probability": b / 10} for b in range(1, 10)}

data = fetch_fu2018()
models = {
    name: VADLPClassifier(side_info=data.side_info, **p)
    for name, p in (VARIANTS | RESTARTS).items()
}
result = evaluate(models, data, cv="link", test_unlinked=True, **RUN)

recalls = [f"recall_at_{k}" for k in (30, 60, 90, 120)]
by_fold = result.per_disease.groupby(["model", "fold"])[["auc", "aupr", *recalls]].mean()
means = by_fold.groupby("model").mean()
tests = compare(result, metric="aupr").set_index("model")["disease_p_holm"]
main = means.loc[[*VARIANTS, "degree", "hierarchy"]].join(tests)
main["published auc / aupr"] = main.index.map(PUBLISHED).fillna("")
publish("vadlp-main", main.reset_index())
publish("vadlp-restart", means.loc[list(RESTARTS), ["auc", "aupr", "recall_at_30"]].reset_index())

ten = data.associations["disease"].value_counts().head(10)
figures = result.per_disease.groupby(["model", "disease"])[["auc", "aupr"]].mean()
table = ten.to_frame("links")
for name in ("vadlp", "degree", "hierarchy"):
    table = table.join(figures.loc[name].add_prefix(f"{name} "))
publish("vadlp-diseases", table.reset_index())

cold = evaluate("vadlp", data, cv="lncrna,disease,both,hierarchy", **RUN).summary()
publish(
    "vadlp-cold",
    cold[["cv", "model", "auc", "auc_ci", "aupr", "disease_auc", "disease_aupr", "prevalence"]],
)
