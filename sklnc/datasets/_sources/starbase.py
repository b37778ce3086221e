"""starBase: the miRNAs that bind each lncRNA."""

from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source
from sklnc.datasets._tables import LinkOptions, read_mirna_links

_LINKS = PublicFile(
    used_for="lncrna_mirna",
    commit="EchoChou990919/LDAformer/41abe5cf1d1ccc66f7de39b10f292ef1d9e737c6",
    path="data/other datasets/starBase/starBase_Human_Pan-Cancer_miRNA-LncRNA_Interactions.xls",
    sha256="6007de4b9bfeb1c0353d11d61b7623866cb002f996a83a06b3cf412e23cd18bb",
)


def _parse(reading: Reading) -> Parsed:
    links = read_mirna_links(reading.open(_LINKS), ("lncrna", "mirna"), LinkOptions())
    return {"lncrna_mirna": links}


SOURCE = Source(
    name="starBase",
    release="v2.0",
    citation="Li et al. 2014",
    reference="Li JH et al. starBase v2.0: decoding miRNA-ceRNA, miRNA-ncRNA and protein-RNA "
    "interaction networks from large-scale CLIP-Seq data. Nucleic Acids Res 2014;42:D92. "
    "doi:10.1093/nar/gkt1248",
    terms="the miRNAs of lncRNAs. As kept in the LDAformer repository (Zhou et al. 2022). No "
    "licence is stated.",
    files=[_LINKS],
    parse=_parse,
)
