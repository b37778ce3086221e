"""Ranking every annotated lncRNA for 22 cancers, forward in time. See docs/results/genome.md."""

from functools import cache

import numpy as np
import pandas as pd
from _common import beside_data, publish
from scipy.stats import rankdata

from sklnc import SideInfo
from sklnc.datasets import Dataset
from sklnc.estimators import GraphBoostClassifier

CUTS, TOP, SEEDS = [2015, 2016, 2017, 2018, 2019], 20, range(3)
LAST_CHOSEN_ON = 2018


def read(name: str, **options: object) -> pd.DataFrame:
    return pd.read_csv(beside_data("tidy", "genome", name), **options)


reports, cancers = read("associations.csv"), read("cancers.csv").query("scored == 1")["disease"]
lncrnas = pd.Index(read("lncrnas.csv").iloc[:, 0])
genes, changes = (
    read("genes.csv.gz", dtype={"chromosome": str}).assign(named_in=2014),
    read("differential_expression.csv.gz"),
)
whole = SideInfo(
    lncrnas=lncrnas,
    genes=genes,
    expression=read("expression.csv.gz", index_col=0),
    differential_expression=changes,
    lncrna_features=read("lncrna_features.csv", index_col=0),
)
pairs = pd.MultiIndex.from_product([lncrnas, cancers], names=["lncrna", "disease"]).to_frame(False)


def grid(table: pd.DataFrame, column: str) -> np.ndarray:
    """Lay out the least value of each pair as lncRNAs x cancers."""
    values = table.groupby(["lncrna", "disease"])[column].min().unstack()
    return values.reindex(index=lncrnas, columns=cancers).to_numpy(dtype=float)


first = grid(reports, "year")


def degrees(cut: int) -> np.ndarray:
    links = reports[reports["year"] <= cut].drop_duplicates(["lncrna", "disease"])
    return links["lncrna"].value_counts().reindex(lncrnas, fill_value=0).to_numpy()


@cache
def scores(side_info: SideInfo, cut: int, seed: int) -> np.ndarray:
    evidence = reports[reports["year"] <= cut]
    model = GraphBoostClassifier(side_info=side_info, evidence=evidence, random_state=seed)
    model.fit(*Dataset(evidence, side_info, evidence).training_pairs(seed))
    return model.predict_proba(pairs)[:, 1].reshape(first.shape)


def hits(values: np.ndarray, found: np.ndarray) -> float:
    """Count the finds in the top places, with ties falling at random."""
    edge = np.sort(values)[-TOP]
    return found[values > edge].sum() + (TOP - (values > edge).sum()) * found[values == edge].mean()


def measure(rank: object, years: tuple[int, int] = (0, 9999)) -> pd.Series:
    """Score `rank(cut)` on the links first reported after each cut, within `years`."""
    totals, aucs = np.zeros(3), []
    for cut in CUTS:
        ranking, counts = rank(cut), degrees(cut)
        later = (first > cut) & (first >= years[0]) & (first <= years[1])
        for values, found, known in zip(ranking.T, later.T, cut >= first.T, strict=True):
            new, unstudied = ~known, counts == 0
            lists = (values, new), (counts, new), (values, unstudied)
            totals += [hits(by[among], found[among]) for by, among in lists]
            if n := (found := found[unstudied]).sum():
                places = rankdata(values[unstudied])[found]
                aucs.append((places.mean() - (n + 1) / 2) / (~found).sum())
    return pd.Series(
        {
            "all_hits": totals[0],
            "over popularity": totals[0] / totals[1],
            "unstudied_hits": totals[2],
            "unstudied AUC": np.mean(aucs),
        }
    )


def model(side_info: SideInfo = whole, seeds: object = (0,), **options: object) -> pd.Series:
    return sum(measure(lambda c, s=s: scores(side_info, c, s), **options) for s in seeds) / len(
        seeds
    )


def table(rows: dict[str, pd.Series], title: str) -> pd.DataFrame:
    return pd.DataFrame(rows).T.rename_axis(title).reset_index()


def distinct(ranking: np.ndarray, allowed: np.ndarray) -> int:
    return len(np.unique(np.argsort(-np.where(allowed, ranking, -1), axis=0, kind="stable")[:TOP]))


sizes = np.nan_to_num(abs(grid(changes.rename(columns={"gene": "lncrna"}), "log2_fold_change")))
shifts = range(1, len(cancers))
rankings = {
    "GraphBoost": model(seeds=SEEDS),
    "popularity": measure(lambda cut: degrees(cut)[:, None] + 0 * sizes),
    "size of the fold change": measure(lambda cut: sizes),
    "GraphBoost, another cancer's list": sum(
        measure(lambda cut, k=k: np.roll(scores(whole, cut, 0), k, axis=1)) for k in shifts
    )
    / len(shifts),
}
publish("genome", table(rankings, "ranking"))


def among_changed(rank: object) -> pd.Series:
    """Count the hits when each cancer's list may hold only the genes that change in it."""
    totals = np.zeros(3)
    for cut in CUTS:
        for values, year, size in zip(rank(cut).T, first.T, sizes.T, strict=True):
            pool = (size > 0) & ~(year <= cut)
            pools = pool, pool & (degrees(cut) == 0)
            found = year > cut
            totals += [found[pool].sum(), *(hits(values[p], found[p]) for p in pools)]
    return pd.Series(totals, ["later_links", "all_hits", "unstudied_hits"])


followed_up = {
    "GraphBoost": sum(among_changed(lambda cut, s=s: scores(whole, cut, s)) for s in SEEDS)
    / len(SEEDS),
    "popularity": among_changed(lambda cut: degrees(cut)[:, None] + 0 * sizes),
    "size of the fold change": among_changed(lambda cut: sizes),
    "chance": among_changed(lambda cut: 0 * sizes),
}
publish("genome-among", table(followed_up, "ranking").astype({"later_links": int}))
periods = {"up to 2018": (0, LAST_CHOSEN_ON), "2019 and 2020": (LAST_CHOSEN_ON + 1, 9999)}
by_period = {name: model(seeds=SEEDS, years=years) for name, years in periods.items()}
publish("genome-periods", table(by_period, "links first reported"))

last, new = CUTS[-1], ~(first <= CUTS[-1])
among = {"all genes": new, "unstudied genes": new & (degrees(last) == 0)[:, None]}
spread = {
    "GraphBoost": scores(whole, last, 0),
    "popularity": degrees(last)[:, None] + 0 * sizes,
    "size of the fold change": sizes,
}
counts = {name: {k: distinct(s, v) for k, v in among.items()} for name, s in spread.items()}
publish("genome-variety", table(counts, "ranking"))

tables = ["genes", "expression", "differential_expression", "lncrna_features"]
ablations = {"nothing": whole} | {name: whole.replace(**{name: None}) for name in tables}
ablations["the names of 2014"] = whole.replace(genes=genes.assign(symbol=""))
ablations["all four tables"] = whole.replace(**dict.fromkeys(tables))
publish("genome-ablation", table({n: model(s) for n, s in ablations.items()}, "left out"))
