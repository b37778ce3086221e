"""The backtest of `fetch_human`, and the proof that it reads no symbol."""

import numpy as np
import pandas as pd
from _common import publish

from sklnc.datasets import Dataset, fetch_human
from sklnc.evaluation import Recipe, Referee
from sklnc.evaluation.trials import Trial
from sklnc.ranking.lists import ListKind

YEARS = [2014, 2016, 2018]


def lists_of(data: Dataset, year: int) -> pd.DataFrame:
    """Return what `backtest` sums up: one row for each list, of all genes or of unstudied ones."""
    trial = Trial.of_year(Recipe("graphboost", 0), Referee(data), year)
    every, unstudied = (trial.check(ListKind("disease", 20, kind)).lists for kind in (False, True))
    lists = {
        "all": every.assign(baseline_hits=every["popularity_hits"]),
        "unstudied": unstudied.assign(baseline_hits=unstudied["fold_change_hits"]),
    }
    return pd.concat(lists, names=["genes"]).reset_index().query("hidden > 0").assign(year=year)


data = fetch_human(papers=False)
lists = pd.concat(lists_of(data, year) for year in YEARS)
tumours = data.find("disease", ["neoplasm", "cancer"])
is_cancer = data.covers("disease", lists["disease"].tolist(), tumours).sum(axis=1) > 0
totals = lists.groupby(["genes", np.where(is_cancer, "cancers", "others"), "year"]).agg(
    lists=("hidden", "size"),
    later_links=("hidden", "sum"),
    hits=("model_hits", "sum"),
    baseline_hits=("baseline_hits", "sum"),
)
publish("human", totals.rename_axis(["genes", "diseases", "cut"]).reset_index())

# Both copies lose the aliases, which could only lead to the real symbols.
annotated = [*data.side_info.genes["gene"], *data.side_info.former_genes["gene"]]
genes = sorted({*data.lncrnas, *data.side_info.names("lncrna"), *annotated})
genes = [name for name in genes if not name.startswith("ENSG")]  # an id is no symbol
random = [f"R{number}" for number in np.random.default_rng(0).permutation(len(genes))]
real, scrambled = (
    lists_of(data.with_genes_renamed(names), YEARS[-1])
    for names in ({}, dict(zip(genes, random, strict=True)))
)
gap = (real.select_dtypes("number") - scrambled.select_dtypes("number")).abs().max(axis=None)
publish(
    "human-symbols",
    f"With random symbols, the largest change in any figure of the {len(real)} lists of the "
    f"{YEARS[-1]} cut is {gap:.1g}.\n",
)
