"""A table derived from LncRNADisease 3: links up to 2023, without their papers."""

import io
import re

import numpy as np
import pandas as pd

from sklnc.datasets._names import mondo
from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source

_MATRIX = PublicFile(
    used_for="associations",
    commit="Zahra-Farrokhi/Predicting-lncRNA-Disease-Associations-Using-CapsNet-and-Chaos-Game-"
    "Representation/1de6553db0ef0a7e153e8cfb22cb6eae69033a0e",
    path="association-lncrna_disease_matrix_binary.csv",
    sha256="72dce636b8a48c39f3a569fb05b66269d6e2613676e07c37c5a0c200d7a86396",
)
_REPORTED_BY = 2023


def _parse(reading: Reading) -> Parsed:
    content = io.BytesIO(reading.open(_MATRIX).content)
    matrix = pd.read_csv(content, index_col=0, keep_default_na=False).rename(columns=_disease)
    rows, cols = np.nonzero(matrix.to_numpy())
    links = pd.DataFrame(
        {"lncrna": matrix.index[rows], "disease": matrix.columns[cols]}, dtype=object
    )
    about = {"linked": True, "has_year": False, "reported_by": _REPORTED_BY}
    return {"associations": links.assign(source=reading.label, **about)}


def _disease(heading: str) -> str:
    """Spell a MeSH heading as the other databases do. Its "Stomach Neoplasms" is their cancer."""
    as_cancer = re.sub(r"NEOPLASMS$", "CANCER", heading)
    return mondo().lookup(as_cancer) or mondo().lookup(heading) or heading.capitalize()


SOURCE = Source(
    name="LncRNADisease",
    release="3.0, as a matrix by Z. Farrokhi",
    label="LncRNADisease 3",
    citation="Lin et al. 2024",
    reference="Lin X et al. LncRNADisease v3.0: an updated database of long non-coding "
    "RNA-associated diseases. Nucleic Acids Res 2024;52:D1365. doi:10.1093/nar/gkad828",
    terms="links without their papers. The matrix very probably comes from that database, but does "
    "not say so, and states no licence.",
    files=[_MATRIX],
    parse=_parse,
)
