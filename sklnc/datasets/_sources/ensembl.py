"""Ensembl: each gene's locus and kind."""

from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source

_GENES = PublicFile(
    used_for="genes",
    commit="stephenturner/annotables/d2e86c7e2ca024d332e0b77db208ae685f59a527",
    path="data/grch37.rda",
    sha256="09bf1a780c2be854b61dcdc676de4320452e338485966cd8c11b4b5ff9497a09",
)
_NAMED_IN = 2014
_CHROMOSOMES = [*map(str, range(1, 23)), "X", "Y"]


def _parse(reading: Reading) -> Parsed:
    names = {"symbol": "gene", "ensgene": "ensembl_id", "chr": "chromosome"}
    table = reading.r_table(_GENES).rename(columns=names)
    table = table[[*names.values(), "start", "end", "strand", "biotype"]].astype(object)
    table = table[table["chromosome"].isin(_CHROMOSOMES)].drop_duplicates("ensembl_id")
    return {"genes": table.assign(named_in=_NAMED_IN)}


SOURCE = Source(
    name="Ensembl",
    release="GRCh37, as packaged in annotables",
    label="Ensembl GRCh37",
    citation="Flicek et al. 2014",
    reference="Flicek P et al. Ensembl 2014. Nucleic Acids Res 2014;42:D749. "
    "doi:10.1093/nar/gkt1196",
    terms="loci, with the names of 2014. S. Turner's package is under GPL-3.",
    files=[_GENES],
    parse=_parse,
)
