"""The human genome with its literature, from ten public files."""

import inspect
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from sklnc._docs import fill_doc
from sklnc._side_tables import SIDE_TABLES
from sklnc._utils import SIDES
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._download import fetch_files
from sklnc.datasets._log import ReadLog
from sklnc.datasets._read import BuiltIn, Paths, read_dataset, read_onto
from sklnc.datasets._tables import File, FilePath, LinkOptions, read_links, read_mirna_links
from sklnc.graph import is_lncrna

_DESCR = """\
Every annotated human lncRNA, with its locus, expression, and fold changes in 28 cancers. The
literature ends in 2020, so search for newer papers on a candidate before you start work on it.

Links: LncRNADisease v2.0 (Bao et al. 2019) and Lnc2Cancer 3.0 (Gao et al. 2021). miRNAs: HMDD v3.2
(Huang et al. 2019) and starBase v2.0 (Li et al. 2014). These four are as kept in the LDAformer
repository (Zhou et al. 2022), and state no licence. Symbols: HGNC, June 2026, CC0. Loci: Ensembl on
GRCh37, with the names of 2014, from S. Turner's annotables (GPL-3). Expression: GTEx v7 (GTEx
Consortium 2017), median TPM in 53 tissues, from D. Kundnani's FeatureCorr (GPL-3). Fold changes:
GEPIA2 (Tang et al. 2019) on TCGA and GTEx, gathered by J. Dick in JMDplots (GPL-3). Conservation:
the Guigo lab's GENCODE CLS3, on GENCODE 27 and Zoonomia's phyloP.

GEPIA2 lists only changes of twofold or more. It went online in 2017 and people choose genes from
it, so the lists partly foresee where people will look."""

_NAMED_IN = 2014
_CHROMOSOMES = [*map(str, range(1, 23)), "X", "Y"]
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


@fill_doc
def fetch_human(
    data_home: FilePath | None = None, *, associations: Paths = (), **files: Any
) -> Dataset:
    """Load every annotated human lncRNA, with its biology and the literature up to 2020.

    Parameters
    ----------
    {data_home}
    associations : path or list of paths, optional
        Your own links, which add to the public ones.
    **files
        Any other argument of `read_dataset`. Your tables add to the public ones, but your `genes`
        takes the place of the annotation.

    Returns
    -------
    Dataset
        Its `DESCR` gives the makers, the dates and the terms.
    """
    given = inspect.signature(read_dataset).bind(associations, **files)
    given.apply_defaults()
    paths, log = fetch_files("human", data_home), ReadLog()
    public = {role: File(path, log) for role, path in paths.items()}
    for role, name in {
        "lncrnadisease": "LncRNADisease v2.0",
        "lnc2cancer": "Lnc2Cancer 3.0",
        "mirna_disease": "HMDD v3.2",
        "lncrna_mirna": "starBase v2.0",
    }.items():
        public[role].name = name
    with warnings.catch_warnings():  # the log has them, and the user can mend none
        warnings.simplefilter("ignore", UserWarning)
        databases = public["lncrnadisease"], public["lnc2cancer"]
        reports = [read_links(file, SIDES, LinkOptions()) for file in databases]
    genes = _genes(paths["genes"])
    tables = {
        "genes": [("Ensembl GRCh37", genes)],
        "expression": [("GTEx v7", _expression(paths["expression"]))],
        "differential_expression": [("GEPIA2", _fold_changes(paths["differential_expression"]))],
        "lncrna_features": [("GENCODE CLS3", _conservation(genes, public))],
    }
    for name in ("lncrna_mirna", "mirna_disease"):
        table = read_mirna_links(public[name], SIDE_TABLES[name].keys, LinkOptions())
        tables[name] = [(public[name].name, table)]
    if files.get("genes"):  # which stands in for the public annotation, also among the sources
        del log.checksums[str(paths["genes"])]
    log.settle()
    log.decide("human", "the literature ends in 2020; search for newer papers on a candidate")
    data = read_onto(BuiltIn(log, reports, tables, [paths["hgnc"]]), **given.arguments)
    return replace(data, name="human", DESCR=_DESCR)


def _r_table(path: Path) -> pd.DataFrame:
    import rdata

    # annotables' table is a tibble, which is a data frame.
    tibble = dict.fromkeys(["tbl_df", "tbl"], rdata.conversion.dataframe_constructor)
    classes: dict[Any, Any] = {**rdata.conversion.DEFAULT_CLASS_MAP, **tibble}
    (table,) = rdata.read_rda(path, constructor_dict=classes, default_encoding="utf-8").values()
    return table.rename(columns=str).reset_index(drop=True)


def _genes(path: Path) -> pd.DataFrame:
    names = {"symbol": "gene", "ensgene": "ensembl_id", "chr": "chromosome"}
    table = _r_table(path).rename(columns=names)
    table = table[[*names.values(), "start", "end", "strand", "biotype"]].astype(object)
    table = table[table["chromosome"].isin(_CHROMOSOMES)].drop_duplicates("ensembl_id")
    return table.assign(named_in=_NAMED_IN)


def _expression(path: Path) -> pd.DataFrame:
    table = _r_table(path)
    levels = table.select_dtypes("number").astype(float)
    # R has made dots of the brackets and hyphens.
    tissues = levels.columns.str.replace(r"[_ ]+", " ", regex=True)
    levels.columns = tissues.str.replace(r" \.(.*)\.$", r" (\1)", regex=True).str.replace(".", "-")
    return levels.assign(gene=table["Description"].astype(object), ensembl_id="")


def _fold_changes(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path).rename(columns={"Gene.Symbol": "gene", "Gene.ID": "ensembl_id"})
    table = table.melt(["gene", "ensembl_id"], list(_TCGA), "code", "log2_fold_change").dropna()
    codes = table.pop("code")
    return table.assign(disease=codes.map(_TCGA), source="GEPIA2, TCGA-" + codes)


def _conservation(genes: pd.DataFrame, public: dict[str, File]) -> pd.DataFrame:
    ids = pd.Index(genes["ensembl_id"][is_lncrna(genes["biotype"])])
    conserved = {
        role: ids.isin([line.partition(".")[0] for line in public[role].text.split()])
        for role in ("conserved_exon", "conserved_junction")
    }
    return pd.DataFrame(conserved, ids, dtype=float)
