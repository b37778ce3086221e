"""LncRNADisease: curated links of lncRNAs to any disease."""

from sklnc._utils import SIDES
from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source
from sklnc.datasets._tables import LinkOptions, read_links

_LINKS = PublicFile(
    used_for="associations",
    commit="EchoChou990919/LDAformer/41abe5cf1d1ccc66f7de39b10f292ef1d9e737c6",
    path="data/other datasets/LncRNADisease v2.0/experimental lncRNA-disease information.xlsx",
    sha256="a35f8d981e22d83f46f735bf50ab50a6c175a355d39f1a7d38ab3f6e5c425d47",
)


def _parse(reading: Reading) -> Parsed:
    return {"associations": read_links(reading.open(_LINKS), SIDES, LinkOptions())}


SOURCE = Source(
    name="LncRNADisease",
    release="v2.0",
    citation="Bao et al. 2019",
    reference="Bao Z et al. LncRNADisease 2.0: an updated database of long non-coding "
    "RNA-associated diseases. Nucleic Acids Res 2019. doi:10.1093/nar/gky905",
    terms="links. As kept in the LDAformer repository (Zhou et al. 2022). No licence is stated.",
    files=[_LINKS],
    parse=_parse,
)
