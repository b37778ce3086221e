"""What titles are worth once curation stops: a replay from 2016, with Lnc2Cancer's titles."""

from dataclasses import replace

import pandas as pd
from _common import publish

from sklnc.datasets import Dataset, fetch_human, mine_titles
from sklnc.datasets._reports import TITLE_WEIGHT, TITLES
from sklnc.evaluation import make_model
from sklnc.ranking import rank_candidates

FROZEN, CUT, END = 2016, 2018, 2020
N_CANCERS, SEEDS = 20, (0, 1, 2)

curated = fetch_human(papers=False).until(END)
lnc2cancer = curated.evidence[curated.evidence["source"].str.startswith("Lnc2Cancer")]
papers = lnc2cancer[["pmid", "year", "title"]].drop_duplicates("pmid")
cancers = lnc2cancer["disease"].value_counts().index[:N_CANCERS].tolist()
frozen = curated.until(FROZEN)


def with_titles(year: int) -> Dataset:
    """Add the titles up to a year. They are read with the names that were linked by the freeze."""
    pairs = mine_titles(papers[papers["year"].between(FROZEN + 1, year)], frozen)
    evidence = pd.concat([frozen.evidence, pairs.assign(source=TITLES, weight=TITLE_WEIGHT)])
    return replace(frozen, associations=evidence, evidence=evidence.reset_index(drop=True))


def places_taken(data: Dataset, seed: int) -> tuple[int, int]:
    """Count the places in the top 20s that are curated by the end, and only after the cut."""
    model = make_model("graphboost", data, random_state=seed).fit(*data.training_pairs())
    lists = rank_candidates(model, data, disease=cancers, reasons=False)
    rows = pd.Index(cancers).get_indexer(lists["disease"])
    cols = data.lncrnas.get_indexer(lists["lncrna"])
    by_end, by_cut = (
        data.known_for("disease", cancers, links, broader=False)[rows, cols]
        for links in (curated.associations, curated.until(CUT).associations)
    )
    return by_end.sum(), (by_end & ~by_cut).sum()


def mean_places(knowledge: dict[str, Dataset]) -> pd.DataFrame:
    counts = [(name, *places_taken(data, s)) for name, data in knowledge.items() for s in SEEDS]
    table = pd.DataFrame(counts, columns=["the model knows", "curated", "later_hits"])
    return table.groupby("the model knows", sort=False).mean()


start = {f"curated links to {FROZEN}": frozen}
stale = mean_places(start | {f"and titles to {END}": with_titles(END)})["curated"]
share = (stale / (20 * N_CANCERS)).rename(f"share of the top 20s that is curated by {END}")
publish("replay-stale", share.reset_index())

later = {f"and titles to {CUT}": with_titles(CUT), f"curated links to {CUT}": curated.until(CUT)}
hits = mean_places(start | later)[["later_hits"]]
gain = hits["later_hits"] - hits["later_hits"].iloc[0]
publish("replay-hits", hits.assign(share_of_the_gain=gain / gain.iloc[-1]).reset_index())
