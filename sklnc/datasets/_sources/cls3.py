"""GENCODE CLS3: the lncRNAs with a conserved exon or splice junction."""

import pandas as pd

from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source
from sklnc.graph import is_lncrna

_EXONS = PublicFile(
    used_for="conservation",
    commit="guigolab/CLS3_GENCODE/fab6956bd921cb721df021520b6013d906694de0",
    path="downstream_analyses/conservation_scores/lncRNA.loci.v27.exon-conserved.ids",
    sha256="9faf34ac280cf84ad5e939b9eec493d5c675cb8930444710173c03f09325054c",
)
_JUNCTIONS = PublicFile(
    used_for="conservation",
    commit="guigolab/CLS3_GENCODE/fab6956bd921cb721df021520b6013d906694de0",
    path="downstream_analyses/conservation_scores/lncRNA.loci.v27.sj-conserved.ids",
    sha256="0c392bd9b06f70ffc221871734f4f19b9b62539f2122f07e6912accb9fc45808",
)


def _parse(reading: Reading) -> Parsed:
    # The files list only the conserved genes, so the annotation of their time gives the others.
    genes = reading.earlier["former_genes"]
    ids = pd.Index(genes["ensembl_id"][is_lncrna(genes["biotype"])].unique())
    conserved = {}
    for column, file in {"conserved_exon": _EXONS, "conserved_junction": _JUNCTIONS}.items():
        versioned = reading.open(file).text.split()
        conserved[column] = ids.isin([id_.partition(".")[0] for id_ in versioned])
    return {"lncrna_features": pd.DataFrame(conserved, ids, dtype=float)}


SOURCE = Source(
    name="GENCODE CLS3",
    release="on GENCODE 27",
    label="GENCODE CLS3",
    citation="Kaur et al. 2024",
    reference="Kaur G et al. GENCODE: massively expanding the lncRNA catalog through capture "
    "long-read RNA sequencing. bioRxiv 2024. doi:10.1101/2024.10.29.620654",
    terms="conservation, from the Guigo lab, by Zoonomia's phyloP.",
    files=[_EXONS, _JUNCTIONS],
    parse=_parse,
)
