"""Every model on the three sets under the four splits. Rebuilds docs/results/comparison.md."""

import pandas as pd
from _common import FETCHERS, FOUR_SPLITS, RUN, publish

from sklnc._models import MODELS
from sklnc.evaluation import compare, evaluate
from sklnc.report import format_table

# As printed by Peng et al. 2024 (LDA-VGHB) and Sheng et al. 2021 (VADLP).
PUBLISHED_AUC = {
    "lncrnadisease": [".9271", ".8814", ".9406", ".8924"],
    "mndr": [".9722", ".9541", ".9741", ".9576"],
}
PUBLISHED_PER_DISEASE = {
    "vadlp": ".956 / .449",
    "cnnlda": ".932 / .283",
    "selmfdf": ".900 / .303",
    "ping": ".870 / .152",
    "ldap": ".862 / .127",
    "simclda": ".745 / .059",
    "mflda": ".626 / .039",
}
NOT_PUBLISHED_METHODS = ["graphboost", "degree", "hierarchy", "lightgcn"]

findings = []
for name, fetch in FETCHERS.items():
    splits = [*FOUR_SPLITS, "link"] if name == "fu2018" else FOUR_SPLITS
    result = evaluate(list(MODELS), fetch(), cv=splits, **RUN)
    summary = result.summary()
    label = summary["model"].mask(
        summary["note"].str.contains("style"), summary["model"] + " (in the style of)"
    )
    texts = format_table(summary).assign(model=label)
    texts["cell"] = texts["auc"] + " (" + texts["aupr"].str[:5] + ")"
    table = texts.pivot(index="model", columns="cv", values="cell").loc[label.unique(), FOUR_SPLITS]
    if name in PUBLISHED_AUC:
        table.loc["vghb, published (all labels, 1:1)"] = PUBLISHED_AUC[name]
    protocol = texts[texts["model"] == "graphboost"].set_index("cv")
    table.loc["prevalence"] = protocol["prevalence"]
    table.loc["most folds unscored"] = summary.groupby("cv")["folds_unscored"].max().astype(str)
    publish(f"comparison-{name}", table.reset_index())
    if "link" in splits:
        link = texts[texts["cv"] == "link"]
        columns = [
            "model",
            "disease_auc",
            "disease_aupr",
            "recall_at_30",
            "mrr",
            "ndcg_at_10",
            "diseases_scored",
        ]
        published = summary["model"].map(PUBLISHED_PER_DISEASE).fillna("")
        publish("comparison-link", link[columns].assign(**{"published auc / aupr": published}))

    tests = compare(result, reference="graphboost")
    for cv, rows in summary.groupby("cv", sort=False):
        auc = rows.set_index("model")["auc"].round(3)
        methods, baseline = auc.drop(NOT_PUBLISHED_METHODS), auc[["degree", "hierarchy"]].idxmax()
        better = tests[(tests["cv"] == cv) & (tests["gain"] < 0)]
        findings.append(
            {
                "data": name,
                "split": cv,
                "better baseline": baseline,
                "published methods below it": ", ".join(methods.index[methods < auc[baseline]])
                or "none",
                "above GraphBoost": "; ".join(
                    f"{r.model} (+{-r.gain:.3f}, p = {r.p:.2f})" for r in better.itertuples()
                )
                or "none",
            }
        )
publish("comparison-findings", pd.DataFrame(findings))
