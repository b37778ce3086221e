"""HMDD: curated links of miRNAs to diseases."""

from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source
from sklnc.datasets._tables import LinkOptions, read_mirna_links

_LINKS = PublicFile(
    used_for="mirna_disease",
    commit="EchoChou990919/LDAformer/41abe5cf1d1ccc66f7de39b10f292ef1d9e737c6",
    path="data/other datasets/HMDD v3.2/alldata.xlsx",
    sha256="8e9c8eecb6d4ecf00476a5ad0a596aaf76d4e1b1f3458e8a509049db64c1bb79",
)


def _parse(reading: Reading) -> Parsed:
    links = read_mirna_links(reading.open(_LINKS), ("mirna", "disease"), LinkOptions())
    return {"mirna_disease": links}


SOURCE = Source(
    name="HMDD",
    release="v3.2",
    citation="Huang et al. 2019",
    reference="Huang Z et al. HMDD v3.0: a database for experimentally supported human "
    "microRNA-disease associations. Nucleic Acids Res 2019. doi:10.1093/nar/gky1010",
    terms="the diseases of miRNAs. As kept in the LDAformer repository (Zhou et al. 2022). No "
    "licence is stated.",
    files=[_LINKS],
    parse=_parse,
)
