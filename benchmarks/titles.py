"""How well `mine_titles` reads Lnc2Cancer's titles, and how fast."""

import zlib

import numpy as np
import pandas as pd
from _common import publish, seconds

from sklnc.datasets import Dataset, fetch_files, fetch_human, mine_titles
from sklnc.datasets._titles import TitleReader

SIDES = ["lncrna", "disease"]
COLUMNS = {"name": "lncrna", "cancer type": "disease", "pubmed id": "pmid"}
N_TIMED = 100_000


def read_curated(data: Dataset) -> pd.DataFrame:
    path = next(path for path in fetch_files("human") if "lnc2cancer" in str(path).lower())
    table = pd.read_excel(path, dtype=str, engine="calamine").rename(columns=COLUMNS)
    table["pmid"] = table["pmid"].str.strip()
    table["half"] = [zlib.crc32(pmid.encode()) % 2 for pmid in table["pmid"]]
    names, titles = (
        table[c].str.lower().replace(r"\W", "", regex=True) for c in ("lncrna", "title")
    )
    table["in_title"] = [name in title for name, title in zip(names, titles, strict=True)]
    return under_names_of(data, table)


def under_names_of(data: Dataset, pairs: pd.DataFrame) -> pd.DataFrame:
    for side in SIDES:
        nodes = data.match(side, pairs[side].unique())
        pairs = pairs.assign(**{side: [nodes.get(name, name) for name in pairs[side]]})
    return pairs


def mine(data: Dataset, curated: pd.DataFrame, withhold: bool) -> pd.DataFrame:
    """Read the papers. If they are withheld, no database's report of them lends its names."""
    reports = data.evidence
    if withhold:
        reports = reports[~reports["pmid"].astype(str).isin(curated["pmid"])]
    linked = (reports[f"{side}_reported_as"] for side in SIDES)
    reader = TitleReader(data.gene_table, data.resolver("disease"), *linked)
    pairs = reader.read(curated.drop_duplicates(["pmid", "title"]))
    return under_names_of(data, pairs[pairs["disease"] != ""])


def agrees(data: Dataset, pairs: pd.DataFrame, others: pd.DataFrame, on: list[str]) -> np.ndarray:
    """Mark the pairs for which a row of `others` has the same `on` and a kindred disease."""
    names = pd.Index(sorted({*pairs["disease"], *others["disease"]}))
    covers = data.covers("disease", names.tolist(), names.tolist()).toarray()
    both = pairs.assign(row=range(len(pairs))).merge(others[[*on, "disease"]], on=on)
    one, other = (names.get_indexer(both[column]) for column in ("disease_x", "disease_y"))
    return np.isin(range(len(pairs)), both["row"][(covers + covers.T)[one, other] > 0])


def score(data: Dataset, curated: pd.DataFrame, withhold: bool) -> dict[str, float]:
    mined, wanted = mine(data, curated, withhold), curated.drop_duplicates(SIDES)
    is_found = agrees(data, wanted, mined, ["lncrna"])
    in_table = wanted["lncrna"].isin(data.gene_table.genes.keys()).to_numpy()
    in_hgnc = data.gene_table.records(wanted["lncrna"])["locus_type"] == "RNA, long non-coding"
    in_title = curated.groupby(SIDES, sort=False)["in_title"].any().to_numpy()
    return {
        "rows": len(mined),
        "precision": agrees(data, mined, curated, ["lncrna", "pmid"]).mean(),
        "pairs": in_table.sum(),
        "recall": is_found[in_table].mean(),
        "recall of HGNC's": is_found[in_hgnc].mean(),
        "named pairs": (in_table & in_title).sum(),
        "recall of named": is_found[in_table & in_title].mean(),
        "recall of any name": is_found.mean(),
    }


def spliced(titles: pd.Series) -> pd.DataFrame:
    """Join the start of one title to the end of another, so that few titles repeat."""
    words = [title.split() for title in titles.unique()]
    drawn = np.random.default_rng(0).integers(len(words), size=(N_TIMED, 2))
    joined = [
        " ".join(words[a][: len(words[a]) // 2] + words[b][len(words[b]) // 2 :]) for a, b in drawn
    ]
    return pd.DataFrame({"pmid": range(N_TIMED), "year": 2020, "title": joined})


def main() -> None:
    data = fetch_human(papers=False)
    curated = read_curated(data)
    rows = [
        {"half": half, "its names": names}
        | score(data, curated[curated["half"] == number], names == "withheld")
        for number, half in enumerate(["development", "test"])
        for names in ("withheld", "given")
    ]
    rows.append({"half": "both", "its names": "given"} | score(data, curated, withhold=False))
    publish("titles", pd.DataFrame(rows))
    papers = spliced(curated["title"])
    taken = seconds(lambda: mine_titles(papers, data), repeats=3)
    publish("titles-speed", f"{N_TIMED:,} titles take {taken:.1f} s.\n")


if __name__ == "__main__":
    main()
