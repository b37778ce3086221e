"""The files of the public data sets, and whom any data set's files are owed to."""

from pathlib import Path

import pandas as pd

from sklnc._docs import fill_doc
from sklnc._utils import check_choice
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._human import HUMAN
from sklnc.datasets._names import DiseaseResolver, mondo
from sklnc.datasets._sources import Source
from sklnc.datasets._sources.benchmarks import BENCHMARKS
from sklnc.datasets._sources.europe_pmc import SOURCE as EUROPE_PMC
from sklnc.datasets._sources.mondo import SOURCE as MONDO
from sklnc.datasets._tables import FilePath

_DATA_SETS = {"human": HUMAN, **BENCHMARKS}
_COLUMNS = ["used_for", "source", "release", "citation", "reference", "file", "sha256"]


@fill_doc
def fetch_files(name: str, data_home: FilePath | None = None) -> list[Path]:
    """Download the files of a public data set without reading them, and check those already there.

    Parameters
    ----------
    name : {"human", "fu2018", "lncrnadisease", "mndr"}
    {data_home}

    Returns
    -------
    list of Path

    Raises
    ------
    OSError
        If a file cannot be downloaded, or if the one that is there has the wrong checksum.
    """
    check_choice("name", name, _DATA_SETS)
    return [file.fetch(data_home) for source in _DATA_SETS[name] for file in source.files]


def list_sources(data: Dataset) -> pd.DataFrame:
    """List the files that a data set was read from, with the releases and papers of public ones.

    Parameters
    ----------
    data : Dataset

    Returns
    -------
    DataFrame
        One row a file, with the columns ``used_for, source, release, citation, reference, file,
        sha256``. A public file is known by its checksum. Any other has only its name,
        for you to add its makers.
    """
    rows = []
    for path, checksum in data.log.checksums.items():
        row = _recognise(Path(path), checksum) | {"file": Path(path).name, "sha256": checksum}
        if role := data.log.roles.get(path):
            row["used_for"] = role
        if role == "papers" and data.literature.as_of:
            row |= _describe(EUROPE_PMC, role) | {"release": f"up to {data.literature.as_of}"}
        rows.append(row)
    if isinstance(data.resolver("disease"), DiseaseResolver):
        rows.append(_describe(MONDO, "disease_names") | {"release": mondo().release})
    return pd.DataFrame(rows, columns=_COLUMNS, dtype=object).fillna("")


def _recognise(path: Path, checksum: str) -> dict[str, str]:
    for sources in _DATA_SETS.values():
        for source in sources:
            for file in source.files:
                if checksum == file.sha256:
                    return _describe(source, file.used_for)
    return {"source": path.name}


def _describe(source: Source, used_for: str) -> dict[str, str]:
    return {
        "used_for": used_for,
        "source": source.name,
        "release": source.release,
        "citation": source.citation,
        "reference": source.reference,
    }
