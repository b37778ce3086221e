"""Lnc2Cancer: curated links of lncRNAs to cancers."""

from sklnc._utils import SIDES
from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source
from sklnc.datasets._tables import LinkOptions, read_links

_LINKS = PublicFile(
    used_for="associations",
    commit="EchoChou990919/LDAformer/41abe5cf1d1ccc66f7de39b10f292ef1d9e737c6",
    path="data/other datasets/lnc2Cancer v3.0/lncRNA.xlsx",
    sha256="ca8ce3b46817217c689712b3c37cce144e35099b9ca8f2248d735b8232de6354",
)


def _parse(reading: Reading) -> Parsed:
    return {"associations": read_links(reading.open(_LINKS), SIDES, LinkOptions())}


SOURCE = Source(
    name="Lnc2Cancer",
    release="3.0",
    citation="Gao et al. 2021",
    reference="Gao Y et al. Lnc2Cancer 3.0: an updated resource for experimentally supported "
    "lncRNA/circRNA cancer associations and web tools based on RNA-seq and scRNA-seq data. Nucleic "
    "Acids Res 2021;49:D1251.",
    terms="links. As kept in the LDAformer repository (Zhou et al. 2022). No licence is stated.",
    files=[_LINKS],
    parse=_parse,
)
