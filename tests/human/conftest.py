"""A small, invented stand-in for every public file of the human set."""

import gzip
import lzma

import numpy as np
import pandas as pd
import pytest
import rdata

from sklnc.datasets import fetch_human
from sklnc.datasets._sources import (
    PublicFile,
    cls3,
    ensembl,
    gencode,
    gepia2,
    gtex,
    hgnc,
    hmdd,
    lnc2cancer,
    lncrnadisease,
    lncrnadisease3,
    retractions,
    starbase,
)

DISEASES = ["asthma", "liver cancer", "breast cancer", "psoriasis", "glioma", "osteoarthritis"]
FILLERS = [(100 + n, f"QUOB{n}", "lncRNA") for n in range(60)]
# Each gene is the number in its id, its symbol and its biotype.
TODAY = [
    (1, "ZIB1", "lncRNA"),
    (2, "FROP-DT", "lncRNA"),
    (13, "WUG3", "lncRNA"),
    (4, "FROP", "protein_coding"),
    (5, "GLOP1", "protein_coding"),
    (6, "PEPZ1", "protein_coding"),
    (7, "PEPZ2", "protein_coding"),
    (9, "ENSG00000999009", "lncRNA"),
    (10, "ENSG00000999010", "lncRNA"),
    (11, "NEWZ1", "lncRNA"),
    *FILLERS,
]
OF_2014 = [
    (1, "ZIB1", "lincRNA"),
    (2, "XX-2.1", "antisense"),
    (3, "WUG3", "lincRNA"),
    (4, "FROP", "protein_coding"),
    (5, "GLOP1", "processed_transcript"),
    (6, "PEPZ1", "lincRNA"),
    (7, "PEPZ2", "lincRNA"),
    (8, "XX-8.1", "lincRNA"),
    (9, "XX-9.1", "lincRNA"),
    *FILLERS,
]
OF_2017 = [(2, "AC999002.1", "antisense"), (9, "AC999009.1", "lincRNA"), (12, "ZIB1_2", "misc_RNA")]
HGNC = """\
symbol,locus_type,prev_symbol,alias_symbol,ensembl_gene_id,entrez_id
ZIB1,"RNA, long non-coding",C99orf1,ANZIB,ENSG00000999001,999001
FROP-DT,"RNA, long non-coding",,,ENSG00000999002,999002
WUG3,"RNA, long non-coding",,,ENSG00000999013,999013
NEWZ1,"RNA, long non-coding",,,ENSG00000999011,999011
FROP,gene with protein product,,,ENSG00000999004,999004
GLOP1,gene with protein product,,,ENSG00000999005,999005
PEPZ1,gene with protein product,,,ENSG00000999006,999006
PEPZ2,gene with protein product,,,ENSG00000999007,999007
"""
OLDER_LINKS = """\
lncrna,disease,pmid,year
ANZIB,asthma,9000001,2018
XX-9.1,psoriasis,9000002,2016
ZIB1_2,osteoarthritis,9000007,2016
PEPZ1,psoriasis,9000003,2016
GLOP1,psoriasis,9000004,2016
WUG3,asthma,9000666,2017
ZIB1,psoriasis,9000666,2017
ZIB1,psoriasis,9000005,2015
"""
CANCER_LINKS = """\
name,cancer type,methods,regulated,pubmed id,year,title
ZIB1,liver cancer,qPCR,up-regulated,9000006,2020,An invented study of ZIB1
"""
MATRIX = ",ASTHMA,COVID-19,STOMACH NEOPLASMS\nZIB1,1,1,0\nWUG3,1,0,0\nQUOB59,1,0,1\n"


def gene_id(number):
    return f"ENSG00000999{number:03}"


def release(genes, offset=0):
    table = pd.DataFrame(genes, columns=["number", "symbol", "biotype"])
    numbers = table.pop("number")
    starts = numbers * 100_000 + offset
    about = {"chr": "1", "start": starts, "end": starts + 999, "strand": 1}
    return table.assign(ensgene=numbers.map(gene_id), entrez=numbers + 999_000, **about)


def filler_links():
    random = np.random.default_rng(0)
    drawn = zip(random.geometric(0.06, 200) % 40, random.choice(DISEASES, 200), strict=True)
    years = 2010 + np.arange(200) % 9
    rows = (f"QUOB{g},{d},{8_000_000 + n},{years[n]}\n" for n, (g, d) in enumerate(drawn))
    return "".join(rows)


def contents():
    listed = "".join(f"{gene_id(n)},{symbol},1,700,{kind}\n" for n, symbol, kind in TODAY)
    levels = [(symbol, float(n), 2.0) for n, symbol, _ in OF_2014]
    changes = pd.DataFrame(
        [(symbol, f"{gene_id(n)}.1", 2.0) for n, symbol, _ in OF_2014[1:40:2]],
        columns=["Gene.Symbol", "Gene.ID", "LIHC"],
    ).reindex(columns=["Gene.Symbol", "Gene.ID", *gepia2._TCGA])
    return {
        lncrnadisease.SOURCE.files[0]: OLDER_LINKS + filler_links(),
        lnc2cancer._LINKS: CANCER_LINKS,
        lncrnadisease3._MATRIX: MATRIX,
        retractions._LIST: "PMID:9000666\nPMID:9000777\n",
        hmdd.SOURCE.files[0]: "mirna,disease,pmid\nmir-9991,asthma,9000005\n"
        "mir-9992,asthma,9000777\n",
        starbase.SOURCE.files[0]: "lncrna,mirna\nZIB1,mir-9991\nQUOB50,mir-9992\n",
        hgnc._SYMBOLS: HGNC,
        gencode._HUMAN: gzip.compress(listed.encode()),
        gencode._MOUSE: "ENSMUSG00000999001,Zib1,1,700,lncRNA\nENSMUSG00000999003,Wug3,1,9,lncRNA",
        ensembl._LATEST: release([gene for gene in TODAY if gene[0] != 11], offset=38),
        ensembl._OF_2017: release(OF_2017),
        ensembl._OF_2014: release(OF_2014),
        ensembl._TRANSCRIPTS: pd.DataFrame({"enstxp": ["ENST00000999501"], "ensgene": gene_id(2)}),
        gtex._MEDIANS: pd.DataFrame(levels, columns=["Description", "Left_leaf", "Root"]),
        gepia2._CHANGES: lzma.compress(changes.to_csv().encode()),
        cls3._EXONS: f"{gene_id(2)}.3\n",
        cls3._JUNCTIONS: f"{gene_id(1)}.3\n",
    }


@pytest.fixture(scope="module", autouse=True)
def public_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    for file, content in contents().items():
        if isinstance(content, pd.DataFrame):
            rdata.write_rda(folder / file.sha256, {"table": content})
        else:
            raw = content.encode() if isinstance(content, str) else content
            (folder / file.sha256).write_bytes(raw)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(PublicFile, "fetch", lambda file, data_home: folder / file.sha256)
        patch.setenv("SKLNC_DATA", str(folder))
        yield


@pytest.fixture(scope="module")
def human(public_files):
    return fetch_human()
