"""Writing a run's files, with the record of how they came about."""

import platform
from collections.abc import Mapping
from typing import Any

import pandas as pd

from sklnc._folder import RECORD, Folder
from sklnc.datasets import Dataset, list_sources
from sklnc.evaluation import versions
from sklnc.report._tables import to_csv


def write_run(
    folder: Folder,
    command: str,
    options: Mapping[str, Any],
    data: Dataset,
    files: Mapping[str, str | bytes],
    facts: Mapping[str, Any],
) -> list[str]:
    """Write `files`, the account of the reading and run.json, and return their names."""
    sources = list_sources(data)[["used_for", "source", "release", "file", "sha256"]]
    record = {
        "command": command,
        "options": options,
        "seed": options["seed"],
        "data": {
            "name": data.name,
            "synthetic": data.synthetic,
            "lncrnas": len(data.lncrnas),
            "diseases": len(data.diseases),
            "links": len(data.associations),
            "sha256": data.log.checksums,
            "sources": sources.to_dict("records"),
        },
        **facts,
        "versions": {"python": platform.python_version(), **versions()},
        "platform": platform.platform(),
    }
    if data.log.summary:
        files = {**files, "reading.csv": to_csv(data.log.to_frame())}
    folder.write(files, record)
    return [*files, RECORD]


def labelled(table: pd.DataFrame, data: Dataset) -> pd.DataFrame:
    """Add a column that says so if the data is synthetic."""
    return table.assign(data=data.name) if data.synthetic else table


def labelled_csv(table: pd.DataFrame, data: Dataset) -> str:
    """Write CSV, with a column that says so if the data is synthetic."""
    return to_csv(labelled(table, data))
