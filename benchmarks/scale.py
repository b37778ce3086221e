"""Time and memory at the size of the largest databases, beside those of release 0.1.0.

Give the names of some tables to rebuild only those: questions, scale, memory, start-up.
"""

import compileall
import io
import shutil
import statistics
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from _common import OUT, ROOT, beside_data, publish, run_measured

from sklnc.datasets import fetch_files, make_dataset

FOLDER = OUT / "scale"
SOURCES = {"0.1.0": FOLDER / "0.1.0", "now": ROOT}
ONE_DISEASE = "--disease", "synthetic blorquim 1"


def sklnc(*arguments: Any, **options: Any) -> tuple[float, float]:
    shutil.rmtree(FOLDER / "out", ignore_errors=True)
    return run_measured("-m", "sklnc", *arguments, "--out", FOLDER / "out", **options)


def synthetic(*sizes: int) -> tuple[Path, Path]:
    """Write the links and the hierarchy of so many lncRNAs, diseases and links."""
    data, name = make_dataset(*sizes, random_state=11), "-".join(map(str, sizes))
    links, hierarchy = FOLDER / f"links-{name}.csv", FOLDER / f"hierarchy-{name}.csv"
    data.associations.to_csv(links, index=False)
    data.side_info.disease_hierarchy.to_csv(hierarchy, index=False)
    return links, hierarchy


def questions() -> pd.DataFrame:
    files = [
        next(beside_data("raw", n).glob("*.xlsx")) for n in ("lncrnadisease_v2", "lnc2cancer_v3")
    ]
    two = [word for file in files for word in ("--associations", file)]
    fetch_files("human")
    first, second = ("--disease", "gastric cancer"), ("--disease", "lung cancer")
    pair, rows = (*second, "--lncrna", "HCG11"), []
    for name, data, repeats in (("two databases", two, 5), ("human", ["--dataset", "human"], 1)):
        for _ in range(repeats):
            before = (
                sklnc("rank", *two, *first, source=SOURCES["0.1.0"], watch=False)[0]
                if data is two
                else None
            )
            runs = {
                "rank, first": sklnc("rank", *data, *first, watch=False),
                "rank, second": sklnc("rank", *data, *second, warm=True, watch=False),
                "explain, second": sklnc("explain", *data, *pair, warm=True, watch=False),
            }
            slowest = runs["rank, first"][0]
            rows += [(name, q, before, s, slowest / s) for q, (s, _) in runs.items()]
    table = pd.DataFrame(
        rows, columns=["data", "question", "0.1.0 s", "now s", "against the first"]
    )
    table.insert(4, "against 0.1.0", table["0.1.0 s"] / table["now s"])
    return table.groupby(["data", "question"], sort=False).median().reset_index()


def scale() -> pd.DataFrame:
    rows = []
    for n_lncrnas in (2_000, 20_000):
        links, _ = synthetic(n_lncrnas, 2_000, 10 * n_lncrnas)
        for lists, query in {"all": (), "one": ONE_DISEASE}.items():
            command = "rank", "--associations", links, "--top", 50, *query
            before, now = (sklnc(*command, source=s, watch=False)[0] for s in SOURCES.values())
            rows.append((f"{n_lncrnas:,} x 2,000", lists, before, now, before / now))
    columns = ["lncRNAs x diseases", "lists", "0.1.0 s", "now s", "speed-up"]
    return pd.DataFrame(rows, columns=columns)


def memory() -> pd.DataFrame:
    links, _ = synthetic(20_000, 2_000, 200_000)
    jobs = {
        "evaluate --model degree, 40 million pairs": (
            "evaluate",
            "--associations",
            links,
            "--model",
            "degree",
        )
    }
    for n in (2_375, 4_750, 9_500):
        links, hierarchy = synthetic(5_000, n, 10 * n)
        jobs[f"rank, {n:,} diseases"] = command = ("rank", "--associations", links, *ONE_DISEASE)
    jobs["the same, with a hierarchy"] = (*command, "--disease-hierarchy", hierarchy)
    rows = {job: [sklnc(*line, source=s) for s in SOURCES.values()] for job, line in jobs.items()}

    links, _ = synthetic(6_000, 300, 30_000)
    names = make_dataset(6_000, 300, 30_000, random_state=11).lncrnas
    places = np.random.default_rng(0).random(len(names))
    similarity = pd.DataFrame(1 - np.abs(places[:, None] - places), names, names)
    similarity.to_csv(file := FOLDER / "similarity.csv", float_format="%.6f")
    code = "from sklnc.datasets import read_dataset\n"
    code += f"read_dataset({str(links)!r}, lncrna_similarity={str(file)!r})"
    rows["read a similarity of 6,000 names"] = [
        run_measured("-c", code, source=s) for s in SOURCES.values()
    ]
    cells = [(job, old[1], new[1]) for job, (old, new) in rows.items()]
    return pd.DataFrame(cells, columns=["job", "0.1.0 GB", "now GB"])


def start_up() -> pd.DataFrame:
    starts = {
        "import sklearn.ensemble": ["-c", "import sklearn.ensemble"],
        "import sklnc": ["-c", "import sklnc"],
        "sklnc --help": ["-m", "sklnc", "--help"],
    }
    times = {n: statistics.median(run_measured(*a)[0] for _ in range(5)) for n, a in starts.items()}
    return pd.DataFrame(times.items(), columns=["command", "seconds"])


release = subprocess.check_output(["git", "archive", "9f51b0b", "sklnc"], cwd=ROOT)
with tarfile.open(fileobj=io.BytesIO(release)) as archive:
    archive.extractall(SOURCES["0.1.0"], filter="data")
for source in SOURCES.values():
    compileall.compile_dir(source / "sklnc", quiet=1)
tables = {"questions": questions, "scale": scale, "memory": memory, "start-up": start_up}
for name in sys.argv[1:] or tables:
    table = tables[name]()
    figures = table.select_dtypes("number")
    publish(name, table.assign(**figures.map("{:.2f}".format, na_action="ignore")))
