"""HGNC: approved gene symbols, with their aliases and former symbols."""

from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source
from sklnc.datasets._tables import read_gene_aliases

_SYMBOLS = PublicFile(
    used_for="gene_aliases",
    commit="haibol2016/fusion-report/70859d52d2688119a0cbb597c40eaaa8bc6eb9ac",
    path="fusion_report/data/hgnc/hgnc_complete_set.txt.gz",
    sha256="7d192a3984506cce664f2ba988dd441ec2bfce4c038161ea31e70d90688c1da0",
)


def _parse(reading: Reading) -> Parsed:
    return {"hgnc": [read_gene_aliases(reading.open(_SYMBOLS))], "labels": ["HGNC"]}


SOURCE = Source(
    name="HGNC",
    release="complete set of June 2026",
    citation="Seal et al. 2023",
    reference="Seal RL et al. Genenames.org: the HGNC resources in 2023. Nucleic Acids Res "
    "2023;51:D1003. doi:10.1093/nar/gkac888",
    terms="symbols, aliases, ids and kinds. CC0.",
    files=[_SYMBOLS],
    parse=_parse,
)
