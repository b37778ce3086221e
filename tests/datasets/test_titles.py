"""Mining titles. The genes are invented, and the diseases are MONDO's."""

import numpy as np
import pandas as pd
import pytest

from sklnc.datasets import make_dataset, mine_titles, read_dataset
from sklnc.datasets._titles import TitleReader

LNCRNA, CODING = "RNA, long non-coding", "gene with protein product"
HGNC = [
    ("ZIBAT1", LNCRNA, "zeal-associated lung adenocarcinoma transcript 1", "LINC09152|ANZIB", ""),
    ("ZULC", LNCRNA, "zealously up-regulated in liver cancer", "", ""),
    ("Z19", LNCRNA, "", "lncRNA|FAST|ZQ|ZOR|HCC|ZP53|miR-917-92", ""),
    ("ZOX11-AS1", LNCRNA, "", "ZP11-468E2.5", "999901"),
    ("ZOX11", CODING, "", "ZP11", ""),
    ("ZP53", CODING, "", "", ""),
    ("ZNEAT1", LNCRNA, "", "ZP53", ""),
    ("ZASC15", LNCRNA, "", "ZKT1", ""),
    ("ZKT1", CODING, "", "", ""),
    ("ZKT1P1", "pseudogene", "", "", ""),
    ("LINC-ZAR", LNCRNA, "", "", ""),
]
LINKS = [
    ("ANZIB", "Stomach Cancer"),
    ("lnc-ZED-2", "Myocardial Reperfusion Injury"),
    ("ZASC15", "leaf rot"),
    ("ZASC15", "non-small cell lung cancer"),
]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("titles")
    columns = ["symbol", "locus_type", "name", "alias_symbol", "entrez_id"]
    pd.DataFrame(HGNC, columns=columns).to_csv(folder / "hgnc.tsv", sep="\t", index=False)
    pd.DataFrame(LINKS, columns=["lncrna", "disease"]).to_csv(folder / "links.csv", index=False)
    return folder / "links.csv", folder / "hgnc.tsv"


@pytest.fixture(scope="module")
def data(files):
    return read_dataset(files[0], gene_aliases=files[1])


@pytest.fixture(scope="module")
def reader(data):
    return TitleReader(data.gene_table, data.resolver("disease"), *zip(*LINKS, strict=True))


def papers(*titles):
    return pd.DataFrame({"pmid": range(1, len(titles) + 1), "year": 2024, "title": list(titles)})


def pairs(table):
    return list(zip(table["lncrna"], table["disease"], strict=True))


@pytest.mark.parametrize(
    ("title", "genes"),
    [
        ("<i>ZIBAT1</i>-mediated &lt;i&gt;Z19&lt;/i&gt;<sup>high</sup>", "ZIBAT1 Z19"),
        ("<i>ZOX11</i>-<i>AS1</i> and ZIBAT\u20111", "ZOX11-AS1 ZIBAT1"),
        ("LncRNA-ZIBAT1, lnc-ZULC and LncRNAZ19", "ZIBAT1 ZULC Z19"),
        ("The Z19/miR-1/ZOX11 axis and ZULC-miR-145", "Z19 ZULC"),
        ("Z19\u2014A Review of the ZULC-c-Myc Axis", "Z19 ZULC"),
        ("A ZOR lncRNA signature", ""),
        ("Zibat1 Sponges miR-1", "ZIBAT1"),
        ("ANZIB MAKES CELLS GROW FAST", "ZIBAT1"),
        ("LINC 09152 and ZNEAT1_2", "ZIBAT1 ZNEAT1"),
        ("Linc9152", "ZIBAT1"),
        ("ZP11-468E2.5", "ZOX11-AS1"),
        ("LOC999901", "ZOX11-AS1"),
        ("ZOX11-AS", "ZOX11-AS1"),
        ("ZOX11 antisense RNA 1", "ZOX11-AS1"),
        ("Z19 antisense oligonucleotides", "Z19"),
        ("LncRNA ZP11-999E9.9, lncRNA ZASC15-S, Z19-AS2 and Z19-7 cells", ""),
        ("lnc-ZED-2 but not lnc-ZED-3 or lnc-Z19-1", "lnc-ZED-2"),
        ("circZIBAT1, circ-ANZIB, hsa_circ_Z19 and circular RNA ZULC", ""),
        ("LncRNA miR-917-92 cluster", ""),
        ("LncRNA ZOX11 and ZKT1 and ZKT1P1", ""),
        ("LncRNA ZKT1 and pseudogene ZKT1P1", "ZASC15 ZKT1P1"),
        ("ZOR, FAST, HCC and ZAR", ""),
        ("Long non-coding RNA (lncRNA) FAST", "Z19"),
        ("ZOR, a novel long noncoding RNA", "Z19"),
        ("LncRNAs ZULC, ZOR and ZAR", "ZULC Z19 LINC-ZAR"),
        ("LncRNA Fast Tracks and lncRNA ZQ", ""),
        ("LncRNA ZP53", ""),
    ],
)
def test_genes(reader, title, genes):
    assert reader.read(papers(title))["lncrna"].tolist() == genes.split()


@pytest.mark.parametrize(
    ("text", "diseases"),
    [
        ("Non\u2010Small\u2010Cell Lung Cancer", ["non-small cell lung carcinoma"]),
        (
            "NSCLC and COPD",
            ["non-small cell lung carcinoma", "chronic obstructive pulmonary disease"],
        ),
        ("SARS-CoV-2 infection", ["COVID-19"]),
        ("oesophageal squamous cell carcinomas", ["esophageal squamous cell carcinoma"]),
        ("squamous cell carcinoma of the head and neck", ["head and neck squamous cell carcinoma"]),
        ("acute myeloid leukaemia stem cells", ["acute myeloid leukemia"]),
        ("osteosarcoma cells", ["osteosarcoma"]),
        ("ductal carcinoma in situ", ["ductal breast carcinoma in situ"]),
        ("colorectal cancer liver metastasis", ["colorectal cancer"]),
        ("lung, breast, and ovarian cancers", ["lung cancer", "breast cancer", "ovarian cancer"]),
        ("Alzheimer\u2019s and Parkinson's diseases", ["Alzheimer disease", "Parkinson disease"]),
        ("type 1 and type 2 diabetes", ["type 1 diabetes mellitus", "type 2 diabetes mellitus"]),
        ("diabetic nephropathy", ["diabetic kidney disease"]),
        ("non-alcoholic steatohepatitis", ["metabolic dysfunction-associated steatohepatitis"]),
        ("sepsis-induced AKI", ["infectious disease with sepsis", "acute kidney injury"]),
        ("myocardial ischemia/reperfusion injury", ["Myocardial Reperfusion Injury"]),
        ("renal I/R injury", ["ischemia reperfusion injury"]),
        ("hepatitis B virus-related HCC", ["hepatocellular carcinoma"]),
        ("leaf rot", ["leaf rot"]),
        ("a mouse model of asthma", ["asthma"]),
        ("cancer, tumours, human disease, a syndrome, infection and injury", [""]),
        ("all acquired dependence on pituitary let-7, rich in ions", [""]),
        ("PD, GC, BRCA and AML-12 cells", [""]),
        ("B-cell lymphoma 2, retinoblastoma protein and the blood-tumor barrier", [""]),
        ("prostate cancer-associated transcript 99", [""]),
        ("chicken hepatitis", []),
    ],
)
def test_diseases(reader, text, diseases):
    assert reader.read(papers(f"Z19 in {text}"))["disease"].tolist() == diseases


@pytest.mark.parametrize(
    ("title", "pair"),
    [
        ("Zeal associated in lung adenocarcinoma transcript-1 in asthma", ("ZIBAT1", "asthma")),
        ("LncRNA zealously upregulated in liver cancer in asthma", ("ZULC", "asthma")),
        ("Z19 is zealously upregulated in liver cancer", ("Z19", "liver cancer")),
        ("Z19 IN ALL STAGES OF ASTHMA", ("Z19", "asthma")),
        ("Z19 in childhood ALL", ("Z19", "childhood acute lymphoblastic leukemia")),
    ],
)
def test_a_word_is_read_in_its_context(reader, title, pair):
    assert pairs(reader.read(papers(title))) == [pair]


def test_pairs_are_distinct_and_under_the_names_of_the_data(data):
    table = papers("ZIBAT1 (ANZIB) in gastric cancer and asthma", np.nan, "Z19 binds DNA", "Asthma")
    table = pd.concat([table, table]).assign(pmid=lambda t: "0" + t["pmid"].astype(str))
    assert mine_titles(table, data).to_numpy().tolist() == [
        ["ZIBAT1", "Stomach Cancer", "01", 2024],
        ["ZIBAT1", "asthma", "01", 2024],
    ]


@pytest.mark.parametrize("as_typed", [False, True])
def test_without_hgnc_the_links_give_the_names(files, as_typed):
    data = read_dataset(files[0], names_as_typed=as_typed)
    mined = mine_titles(papers("ANZIB, Z19 and ZASC-15 in NSCLC"), data)
    assert pairs(mined) == [(gene, "non-small cell lung cancer") for gene in ("ANZIB", "ZASC15")]


def test_simulated_data():
    data = make_dataset()
    wanted = [(data.lncrnas[n], disease) for n, disease in enumerate(data.diseases)]
    titles = (f"{gene} drives {disease}." for gene, disease in wanted)
    assert pairs(mine_titles(papers(*titles), data)) == wanted


@pytest.mark.parametrize("titles", [(), (None,), ("", "Nothing")])
def test_no_pairs(data, titles):
    mined = mine_titles(papers(*titles), data)
    assert mined.empty
    assert list(mined) == ["lncrna", "disease", "pmid", "year"]


def test_a_missing_column_is_named(data):
    with pytest.raises(ValueError, match="lacks 'year'"):
        mine_titles(papers("Z19").drop(columns="year"), data)
