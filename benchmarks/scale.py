"""The default `sklnc rank` at the size of the largest databases, and the time to start."""

import pandas as pd
from _common import OUT, publish, run_measured

from sklnc.datasets import make_dataset

rows = []
for n_lncrnas in (2_000, 20_000):
    links = OUT / "scale" / "links.csv"
    links.parent.mkdir(parents=True, exist_ok=True)
    make_dataset(n_lncrnas, 2_000, 10 * n_lncrnas, random_state=7).associations.to_csv(
        links, index=False
    )
    command = ["-m", "sklnc", "rank", "--associations", links, "--top", 50, "--out", links.parent]
    for lists, query in {"all": [], "one": ["--disease", "synthetic blorquim 1"]}.items():
        elapsed, memory = run_measured(*command, *query)
        rows.append(
            (
                f"{n_lncrnas:,} x 2,000",
                f"{10 * n_lncrnas:,}",
                lists,
                f"{elapsed:.0f}",
                f"{memory:.2f}",
            )
        )
publish(
    "scale",
    pd.DataFrame(rows, columns=["lncRNAs x diseases", "links", "lists", "seconds", "peak GB"]),
)

starts = {
    "import sklearn.ensemble": ["-c", "import sklearn.ensemble"],
    "import sklnc": ["-c", "import sklnc"],
    "sklnc --help": ["-m", "sklnc", "--help"],
}
times = pd.Series(
    {name: min(run_measured(*line)[0] for _ in range(5)) for name, line in starts.items()}
)
table = pd.DataFrame({"seconds": times, "share": times / times.iloc[0]})
publish("start-up", table.rename_axis("command").reset_index())
