"""How far the seed alone moves the AUC for two new nodes, on the smallest set."""

from _common import publish
from _seeds import over_seeds

from sklnc.datasets import fetch_lncrnadisease

MODELS = ["vadlp", "ldnfsgb", "ldasr", "vghb"]

scores = over_seeds({name: name for name in MODELS}, fetch_lncrnadisease(), ["both"], n_seeds=10)
by_seed = scores.groupby(["model", "seed"])["auc"].mean().groupby("model")
publish("both-new", by_seed.agg(["mean", "std", "min", "max"]).loc[MODELS].reset_index())
