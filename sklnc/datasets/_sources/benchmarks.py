"""The files that VADLP and LDA-VGHB were measured on."""

from dataclasses import replace

from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source
from sklnc.datasets._tables import (
    LinkOptions,
    find_matrix,
    find_mesh_trees,
    read_obo,
    read_sheets,
    read_similarity,
)

_VGHB = "sunnybabys/LDA-VGHB/df107e8a1fcd24a6ea19598f78818cd4aa46d904"
_LDAFORMER = "EchoChou990919/LDAformer/41abe5cf1d1ccc66f7de39b10f292ef1d9e737c6"
_FU_LINKS = PublicFile(
    used_for="associations",
    commit=_LDAFORMER,
    path="data/ours/dataset1/lnc_di.csv",
    sha256="0b72a8b83461934a8b9ec3c431c0582e71e2a8c6042d647562e8203409d423e7",
)
_FU_LNCRNA_MIRNA = PublicFile(
    used_for="lncrna_mirna",
    commit=_LDAFORMER,
    path="data/ours/dataset1/lnc_mi.csv",
    sha256="a3461dd6c1957daa4eb81c22cc5759e4f092ecc60f18eea98088f7ee696cfb13",
)
_FU_MIRNA_DISEASE = PublicFile(
    used_for="mirna_disease",
    commit=_LDAFORMER,
    path="data/ours/dataset1/mi_di.csv",
    sha256="309077c3e7d6c152485d9ded0530b664fd1da7b821ceeaaafa1a3a3973ae4319",
)
_ONTOLOGY = PublicFile(
    used_for="disease_hierarchy",
    commit="DiseaseOntology/HumanDiseaseOntology/258ad7d6b84aee1200a03ffb5686c782eb85f865",
    path="src/ontology/doid-non-classified.obo",
    sha256="60c6de88442abd8f54cc6f3909f15391fa9c99d3c52b6157464ecd37a7a29af6",
)
_MESH_TREES = PublicFile(
    used_for="disease_hierarchy",
    commit="CDMB-lab/IDSSIM/ba3d7242b8c6c884a61f72463d16445766a4dfff",
    path="IDSSIM Code/(0)lncRNA-disease association/meshtree.xlsx",
    sha256="bb0ad9b21dc4ba64c654aef1aeaf06d88c4ec07a0c2b833ee2b0c7aed83a907e",
)
_LNCRNADISEASE_LINKS = PublicFile(
    used_for="associations",
    commit=_VGHB,
    path="data1/lncRNADisease-lncRNA-disease associations matrix.xls",
    sha256="ac08c18d2a55813d11c690c102675d937b773dc741ed1df8a441c4445d3277b5",
)
_LNCRNADISEASE_SIMILARITY = PublicFile(
    used_for="disease_similarity",
    commit=_VGHB,
    path="data1/lncRNADisease-disease semantic similarity matrix.xls",
    sha256="f4e93872912576d8eb16a819c0cc45fc62a2bfdae7783db97d64b6dd54cfcf11",
)
_MNDR_LINKS = PublicFile(
    used_for="associations",
    commit=_VGHB,
    path="data2/MNDR-lncRNA-disease associations matrix.xls",
    sha256="3537e47e44b7f1d9587156e4d9e8c4ced7073e80ad4babdca74fea5a3cd61a90",
)
_MNDR_SIMILARITY = PublicFile(
    used_for="disease_similarity",
    commit=_VGHB,
    path="data2/MNDR-disease semantic similarity matrix.xls",
    sha256="dffc03739546851db0506ac30c9029126e7ba0e3eba3d040cbe0a2ce9de43edb",
)


def _matrices(reading: Reading) -> Parsed:
    return {
        file.used_for: find_matrix(read_sheets(reading.open(file))[0]).to_frame() == 1
        for file in reading.source.files
    }


def _ontology(reading: Reading) -> Parsed:
    return {"disease_hierarchy": read_obo(reading.open(_ONTOLOGY))}


def _trees(reading: Reading) -> Parsed:
    return {"disease_hierarchy": find_mesh_trees(read_sheets(reading.open(_MESH_TREES))[0])}


def _similarity(reading: Reading) -> Parsed:
    (file,) = reading.source.files
    return {"disease_similarity": read_similarity(reading.open(file), ["disease"], LinkOptions())}


_FU = Source(
    name="the set of Fu et al.",
    release="as kept with LDAformer",
    citation="Fu et al. 2018",
    reference="Fu G et al. Matrix factorization-based data fusion for the prediction of "
    "lncRNA-disease associations. Bioinformatics 2018;34:1529.",
    terms="links and miRNAs. LDAformer is by Zhou et al. 2022. No licence is stated.",
    files=[_FU_LINKS, _FU_LNCRNA_MIRNA, _FU_MIRNA_DISEASE],
    parse=_matrices,
)
_DISEASE_ONTOLOGY = Source(
    name="the Disease Ontology",
    release="2016-01-07",
    citation="Schriml et al. 2012",
    reference="Schriml LM et al. Disease Ontology: a backbone for disease semantic integration. "
    "Nucleic Acids Res 2012;40:D940. doi:10.1093/nar/gkr972",
    terms="names and hierarchy. CC BY 3.0.",
    files=[_ONTOLOGY],
    parse=_ontology,
)
_LNCRNADISEASE = Source(
    name="LncRNADisease",
    release="as released with LDA-VGHB",
    citation="Peng et al. 2024",
    reference="Peng L et al. LDA-VGHB: identifying potential lncRNA-disease associations with "
    "singular value decomposition, variational graph auto-encoder and heterogeneous Newton "
    "boosting machine. Brief Bioinform 2024;25:bbad466.",
    terms="links, as prepared for IDSSIM. No licence is stated.",
    files=[_LNCRNADISEASE_LINKS],
    parse=_matrices,
)
_MNDR = replace(
    _LNCRNADISEASE, name="MNDR", release="v2.0, as released with LDA-VGHB", files=[_MNDR_LINKS]
)
_MESH = Source(
    name="MeSH",
    release="as released with IDSSIM",
    citation="Fan et al. 2020",
    reference="Fan W et al. IDSSIM: an lncRNA functional similarity calculation model based on an "
    "improved disease semantic similarity method. BMC Bioinformatics 2020;21:339. "
    "doi:10.1186/s12859-020-03699-9",
    terms="hierarchy, from the US National Library of Medicine.",
    files=[_MESH_TREES],
    parse=_trees,
)
# The same paper is the reference for both.
_IDSSIM = replace(
    _MESH,
    name="IDSSIM",
    release="as released with LDA-VGHB",
    terms="disease similarity. No licence is stated.",
    parse=_similarity,
)

#: The sources of each benchmark.
BENCHMARKS = {
    "fu2018": [_DISEASE_ONTOLOGY, _FU],
    "lncrnadisease": [_LNCRNADISEASE, _MESH, replace(_IDSSIM, files=[_LNCRNADISEASE_SIMILARITY])],
    "mndr": [_MNDR, _MESH, replace(_IDSSIM, files=[_MNDR_SIMILARITY])],
}
