"""The papers that have been retracted, in any field."""

import re

from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source
from sklnc.datasets._sources.europe_pmc import SOURCE as EUROPE_PMC

_LIST = PublicFile(
    used_for="retractions",
    commit="geneontology/go-site/67122a4b0d5d4b0aeaa6b97573f38ad065f44df1",
    path="metadata/retracted-publications.txt",
    sha256="3a1a3f53d23f8e2f6f3bf8eb01479fe48dad4b82ef3a58812f258ace8a756802",
)


def _parse(reading: Reading) -> Parsed:
    ids = re.findall(r"(?m)^PMID:(\d+)", reading.open(_LIST).text)
    return {"retracted_papers": frozenset(ids)}


SOURCE = Source(
    name="Europe PMC's retracted publications",
    release="nearly all of March 2025 or earlier, as kept by the Gene Ontology",
    citation="Rosonovski et al. 2024",
    reference=EUROPE_PMC.reference,
    terms="the papers to set aside. The Gene Ontology's copy is under a BSD licence.",
    files=[_LIST],
    parse=_parse,
)
