"""What the benchmarks share: the data, timing, and writing their tables into the manual."""

import os
import re
import shutil
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd
import psutil

from sklnc.datasets import Dataset, fetch_fu2018, fetch_lncrnadisease, fetch_mndr, read_dataset
from sklnc.report import to_markdown

ROOT = Path(__file__).resolve().parent.parent
OUT = ROOT / "benchmarks" / "out"
FETCHERS = {"lncrnadisease": fetch_lncrnadisease, "mndr": fetch_mndr, "fu2018": fetch_fu2018}
FOUR_SPLITS = ["pair", "lncrna", "disease", "both"]

#: The arguments of `evaluate` that every benchmark uses. A stopped one resumes.
RUN: dict[str, Any] = {"n_jobs": -1, "cache_dir": OUT / "folds"}

warnings.filterwarnings("ignore", "A worker stopped while some jobs")
warnings.filterwarnings("ignore", ".* does not read")
warnings.filterwarnings("ignore", category=UserWarning, module="sklnc.datasets")


def beside_data(*parts: str) -> Path:
    """Locate a file that no fetcher gets. docs/development.md gives the layout."""
    path = Path(os.environ.get("SKLNC_DATA", ".")).resolve().parent.joinpath(*parts)
    if not path.exists():
        sys.exit(f"This benchmark needs {path}; see docs/development.md.")
    return path


def read_tidy(name: str) -> Dataset:
    """Read a folder that has one CSV file for each argument of `read_dataset`, as published."""
    folder = beside_data("tidy", name)
    tables = ["lncrnas", "diseases", "disease_hierarchy", "lncrna_mirna", "mirna_disease"]
    paths = {t: folder / f"{t}.csv" for t in tables if (folder / f"{t}.csv").exists()}
    return read_dataset(folder / "associations.csv", names_as_typed=True, **paths)


def seconds(job: Callable[[], Any], repeats: int = 1) -> float:
    """Return the median time of a job."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run_measured(
    *arguments: Any, source: Path = ROOT, warm: bool = False, watch: bool = True
) -> tuple[float, float]:
    """Run Python with these arguments; return its seconds, and the peak GB of all its processes.

    It imports sklnc from `source`, and starts with an empty cache unless it is `warm`. Needs Linux.
    To `watch` the memory takes time from a job that uses both cores.
    """
    cache = OUT / "cache"
    if not warm:
        shutil.rmtree(cache, ignore_errors=True)
    OUT.mkdir(exist_ok=True)
    environment = os.environ | {"PYTHONPATH": str(source), "SKLNC_CACHE": str(cache)}
    environment["SKLNC_OFFLINE"] = "1"  # a download is not what is being timed
    command, peak, start = [sys.executable, *map(str, arguments)], 0, time.perf_counter()
    process = psutil.Popen(command, cwd=OUT, env=environment, stdout=subprocess.DEVNULL)
    while True:
        with suppress(psutil.TimeoutExpired):
            status = process.wait(0.25 if watch else None)
            break
        # Pages that processes share count once.
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
    if status:
        sys.exit(f"{command} failed.")
    return time.perf_counter() - start, peak / 1e9


def publish(name: str, content: pd.DataFrame | str) -> None:
    """Print a table, keep it in `OUT`, and rewrite the block of that name in docs/."""
    text = content if isinstance(content, str) else to_markdown(content)
    print(f"\n{name}\n{text}", flush=True)
    OUT.mkdir(exist_ok=True)
    (OUT / f"{name}.md").write_text(text, encoding="utf-8")
    block = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    for page in (ROOT / "docs").rglob("*.md"):
        if block.search(old := page.read_text(encoding="utf-8")):
            page.write_text(block.sub(lambda m: f"{m[1]}\n{text}\n{m[2]}", old), encoding="utf-8")
