"""GEPIA2: fold changes of tumours against normal tissue."""

import io

import pandas as pd

from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source
from sklnc.graph import without_versions

_CHANGES = PublicFile(
    used_for="differential_expression",
    commit="jedick/JMDplots/251d137f246457bd7bb464a2d4de11492eb7b028",
    path="inst/extdata/diffexpr/pancan/GEPIA2.csv.xz",
    sha256="c938b2b86bda65a48c8a773d18541e9b93be317a2e28f424f3c2525b453c33f9",
)
_TCGA = {
    "ACC": "adrenal cortex carcinoma",
    "BLCA": "urinary bladder cancer",
    "BRCA": "breast cancer",
    "CESC": "cervical cancer",
    "COAD": "colorectal cancer",
    "DLBC": "diffuse large B-cell lymphoma",
    "ESCA": "esophageal cancer",
    "GBM": "glioblastoma",
    "HNSC": "head and neck cancer",
    "KICH": "chromophobe renal cell carcinoma",
    "KIRC": "clear cell renal cell carcinoma",
    "KIRP": "papillary renal cell carcinoma",
    "LAML": "acute myeloid leukemia",
    "LGG": "glioma",
    "LIHC": "hepatocellular carcinoma",
    "LUAD": "lung adenocarcinoma",
    "LUSC": "squamous cell lung carcinoma",
    "OV": "ovarian cancer",
    "PAAD": "pancreatic cancer",
    "PRAD": "prostate cancer",
    "READ": "rectal cancer",
    "SKCM": "melanoma",
    "STAD": "gastric cancer",
    "TGCT": "testicular germ cell tumor",
    "THCA": "thyroid cancer",
    "THYM": "thymoma",
    "UCEC": "endometrial cancer",
    "UCS": "uterine carcinosarcoma",
}


def _parse(reading: Reading) -> Parsed:
    table = pd.read_csv(io.BytesIO(reading.open(_CHANGES).content))
    table = table.rename(columns={"Gene.Symbol": "gene", "Gene.ID": "ensembl_id"})
    table = table.melt(["gene", "ensembl_id"], list(_TCGA), "code", "log2_fold_change").dropna()
    codes = table.pop("code")
    changes = table.assign(disease=codes.map(_TCGA), source="GEPIA2, TCGA-" + codes)
    ids = without_versions(changes["ensembl_id"])
    # It was computed on the genes of 2015, so it has no word on those annotated since.
    return {"differential_expression": changes.assign(ensembl_id=ids, of_former_genes=1)}


SOURCE = Source(
    name="GEPIA2",
    release="28 cancers, as packaged in JMDplots",
    label="GEPIA2",
    citation="Tang et al. 2019",
    reference="Tang Z et al. GEPIA2: an enhanced web server for large-scale expression profiling "
    "and interactive analysis. Nucleic Acids Res 2019;47:W556. doi:10.1093/nar/gkz430",
    terms="fold changes, on TCGA and GTEx. J. Dick's package is under GPL-3.",
    files=[_CHANGES],
    parse=_parse,
)
