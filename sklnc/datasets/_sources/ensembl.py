"""Ensembl: positions, transcripts, and the genes and names of 2014 and 2017."""

import pandas as pd

from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source

_COMMIT = "stephenturner/annotables/d2e86c7e2ca024d332e0b77db208ae685f59a527"
_LATEST = PublicFile(
    used_for="gene_names",
    commit=_COMMIT,
    path="data/grch38.rda",
    sha256="3bc604e67fb1ae4fd51c47612c7dc38f936dd889905724803290e5ff39634c45",
)
_TRANSCRIPTS = PublicFile(
    used_for="gene_names",
    commit=_COMMIT,
    path="data/grch38_tx2gene.rda",
    sha256="455ed8a2a2bf1d5ae624d667a5548cf04f46681599ef8ab685909f24d5bc554d",
)
_OF_2017 = PublicFile(
    used_for="gene_names",
    commit="stephenturner/annotables/897db3d5b916cc94ca04d756989350c3e8614f57",
    path="data/grch38.rda",
    sha256="138610285eb459cc2052edc2fad08c7d774184e6fcc9152ccd27239c3698f705",
)
_OF_2014 = PublicFile(
    used_for="former_genes",
    commit=_COMMIT,
    path="data/grch37.rda",
    sha256="09bf1a780c2be854b61dcdc676de4320452e338485966cd8c11b4b5ff9497a09",
)
_CHROMOSOMES = [*map(str, range(1, 23)), "X", "Y"]


def _parse(reading: Reading) -> Parsed:
    latest, of_2017, of_2014 = (_genes(reading.r_table(f)) for f in (_LATEST, _OF_2017, _OF_2014))
    transcripts = reading.r_table(_TRANSCRIPTS)
    numbers = transcripts["enstxp"].str.removeprefix("ENST").astype(int)
    return {
        "releases": [latest.assign(assembly="GRCh38"), of_2017],
        "former_genes": of_2014.assign(assembly="GRCh37", named_in=2014),
        "transcripts": transcripts["ensgene"].astype("category").set_axis(numbers),
    }


def _genes(table: pd.DataFrame) -> pd.DataFrame:
    """Keep the main chromosomes, since a patch only repeats a gene. Each Entrez id has a row."""
    names = {"symbol": "gene", "ensgene": "ensembl_id", "chr": "chromosome"}
    table = table.rename(columns=names)
    table["other_id"] = ("Entrez:" + table["entrez"].astype("string")).fillna("")
    columns = [*names.values(), "other_id", "start", "end", "strand", "biotype"]
    return table.loc[table["chromosome"].isin(_CHROMOSOMES), columns].astype(object)


SOURCE = Source(
    name="Ensembl",
    release="109 on GRCh38, 90 of 2017, and GRCh37 of 2014, as packaged in annotables",
    label="Ensembl of 2014",
    citation="Martin et al. 2023",
    reference="Martin FJ et al. Ensembl 2023. Nucleic Acids Res 2023;51:D933. "
    "doi:10.1093/nar/gkac958",
    terms="positions, transcripts and earlier names. S. Turner's package is under GPL-3.",
    files=[_LATEST, _TRANSCRIPTS, _OF_2017, _OF_2014],
    parse=_parse,
)
