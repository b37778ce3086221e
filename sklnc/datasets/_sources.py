"""Whom a data set's files are owed to."""

from pathlib import Path

import pandas as pd

from sklnc.datasets._dataset import Dataset
from sklnc.datasets._download import read_listing
from sklnc.datasets._names import DiseaseResolver, mondo

_COLUMNS = ["used_for", "source", "release", "citation", "reference", "file", "sha256"]


def list_sources(data: Dataset) -> pd.DataFrame:
    """List the files that a data set was read from, with the releases and papers of public ones.

    Parameters
    ----------
    data : Dataset

    Returns
    -------
    DataFrame
        One row a file, with the columns ``used_for, source, release, citation, reference, file,
        sha256``. A public file is known by its place in the cache or by its checksum. Any other has
        only its name, for you to add its makers.
    """
    cited = {key: row for row in read_listing("citations.tsv") for key in row["files"].split()}
    public = [
        (row["path"], row["sha256"], cited[key])
        for row in read_listing("sources.tsv")
        if (key := f"{row['dataset']}/{row['role']}") in cited
    ]
    rows = []
    for path, checksum in data.log.checksums.items():
        file, role = Path(path), data.log.roles.get(path)
        found = (
            row for end, own, row in public if own == checksum or file.as_posix().endswith(end)
        )
        row = next(found, {"source": file.name}) | {"file": file.name, "sha256": checksum}
        rows.append(row | ({"used_for": role} if role else {}))
    if isinstance(data.resolver("disease"), DiseaseResolver):
        rows.append(cited["mondo"] | {"release": mondo().release})
    return pd.DataFrame(rows, columns=_COLUMNS, dtype=object).fillna("")
