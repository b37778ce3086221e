"""Forward in time on Lnc2Cancer, and what sequences add for lncRNAs without links."""

import pandas as pd
from _common import RUN, beside_data, publish

from sklnc.datasets import fetch_fu2018, read_dataset
from sklnc.estimators import GraphBoostClassifier
from sklnc.evaluation import backtest, compare, evaluate, make_model

YEARS = [2015, 2016, 2017, 2018, 2019]


def ratios(table: pd.DataFrame) -> dict[str, object]:
    metrics = {"hits ratio": "hits", "aupr ratio": "aupr", "disease aupr ratio": "disease_aupr"}
    return {name: table[column] / table[f"popularity_{column}"] for name, column in metrics.items()}


def forecast(**params: object) -> pd.DataFrame:
    models = [make_model("graphboost", data, seed).set_params(**params) for seed in range(3)]
    return pd.concat(backtest(model, data, YEARS) for model in models).groupby("year").mean()


data = read_dataset(beside_data("raw", "lnc2cancer_v3", "lncRNA.xlsx"))
default = forecast()
default.loc["all"] = default.sum()
table = (
    default[["later_links", "hits", "popularity_hits"]]
    .astype({"later_links": int})
    .assign(**ratios(default))
)
publish("forecast", table.reset_index())
variants = {
    "default": default.loc["all"],
    "history=0": forecast(history=0).sum(),
    "no evidence": forecast(evidence=None).sum(),
}
publish(
    "forecast-variants",
    pd.DataFrame([{"model": name, **ratios(v)} for name, v in variants.items()]),
)
models = {
    "with evidence": "graphboost",
    "no evidence": make_model("graphboost", data, use_evidence=False),
}
publish(
    "forecast-random",
    evaluate(models, data, **RUN).summary()[
        ["model", "auc", "aupr", "disease_auc", "disease_aupr", "prevalence"]
    ],
)

fu = fetch_fu2018()
fasta = beside_data("raw", "sequences", "fu2018_lncrnas.fasta.gz")
sequences = read_dataset(
    beside_data("tidy", "fu2018", "associations.csv"), lncrna_sequences=fasta
).side_info.lncrna_sequences
rows = []
for setting, side_info in {
    "with miRNAs": fu.side_info,
    "without miRNAs": fu.side_info.replace(lncrna_mirna=None),
}.items():
    models = {
        "sequences": GraphBoostClassifier(side_info=side_info.replace(lncrna_sequences=sequences)),
        "none": GraphBoostClassifier(side_info=side_info),
    }
    result = evaluate(models, fu, cv="lncrna", n_repeats=3, **RUN)
    auc, test = result.summary().set_index("model")["auc"], compare(result).iloc[0]
    rows.append(
        {
            "fu2018": setting,
            "auc without": auc["none"],
            "auc with sequences": auc["sequences"],
            **test[["gain", "gain_ci", "p"]],
        }
    )
publish("sequences", pd.DataFrame(rows))
