"""Which names are one disease, and which links are not new. The links are invented."""

import pandas as pd
import pytest

from sklnc._vocabulary import abbreviations
from sklnc._vocabulary.mondo import mondo
from sklnc.datasets import read_dataset, read_reports
from sklnc.estimators import DegreeBaseline
from sklnc.ranking import confirm_candidates, count_confirmed, rank_candidates

# Its exact synonyms are too broad, as some of the Disease Ontology's are.
OBO = """
[Term]
id: TOY:1
name: colonic benign neoplasm
synonym: "colon neoplasm" EXACT []
is_a: TOY:3
[Term]
id: TOY:2
name: neurofibromatosis
synonym: "neurofibromatosis type 1" EXACT []
synonym: "neurofibromatosis type 2" EXACT []
is_a: TOY:3
[Term]
id: TOY:3
name: glim fever
synonym: "glim fever type 2" EXACT []
synonym: "glimmers" EXACT []
is_a: TOY:4
[Term]
id: TOY:4
name: glioma
synonym: "snark growth" EXACT []
"""


@pytest.fixture
def read(write):
    """Link the i-th disease to the gene ZIBi."""

    def read(*diseases, **options):
        rows = "".join(f"ZIB{i}\t{name}\n" for i, name in enumerate(diseases))
        return read_dataset(write("links.tsv", f"lncrna\tdisease\n{rows}"), **options)

    return read


def offered(data, **query):
    model = DegreeBaseline().fit(data.associations, [1] * len(data.associations))
    return rank_candidates(model, data, **query)


@pytest.mark.parametrize(
    "names",
    [
        ["gastric cancer", "Stomach Cancers", "cancer of the stomach", "MONDO_0001056"],
        ["NSCLC", "non small cell lung cancer", "Carcinoma, Non-Small-Cell Lung"],
        ["oesophageal squamous-cell cancer", "esophageal squamous cell carcinoma (ESCC)"],
        ["acute myeloid leukaemia", "AML"],
        ["Alzheimer's disease", "Alzheimer Disease"],
        ["bladder cancer", "urinary bladder cancer"],
    ],
)
def test_certain_synonyms_merge_under_a_typed_name(read, names):
    (node,) = read(*names).diseases
    assert node in names


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize(
    "names",
    [
        ["Colon Neoplasms", "colonic benign neoplasm", "colon cancer"],
        ["neurofibromatosis type 1", "Neurofibromatosis 2", "neurofibromatosis"],
        ["NF1", "NF2", "glioma"],
        ["gastric cancer", "gastric carcinoma", "Stomach Neoplasms", "glioma"],
        ["AD", "Alzheimer disease", "glioma"],
        ["lung cancer (NSCLC)", "lung cancer", "small cell lung cancer", "glioma"],
        ["HER2+ breast cancer", "HER2- breast cancer", "glim fever", "glim fever type 2"],
    ],
)
def test_relatives_stay_apart_whatever_an_ontology_calls_exact(read, write, names, own):
    data = read(*names, disease_hierarchy=write("own.obo", OBO) if own else None)
    assert sorted(data.diseases) == sorted(names)


@pytest.mark.parametrize(
    ("query", "known", "new"),
    [
        (
            "lung cancer",
            "NSCLC; Lung Neoplasms; pulmonary adenocarcinoma; EGFR-mutant LUAD; lung carcinoma",
            "pulmonary fibrosis; cancer; breast cancer",
        ),
        ("NSCLC", "lung adenocarcinoma; lung cancer", "small cell lung cancer"),
        ("small cell lung cancer", "SCLC", "non-small cell lung cancer"),
        (
            "gastric carcinoma",
            "Stomach Neoplasms; GC; diffuse-type gastric cancer",
            "diffuse glioma",
        ),
        ("liver cancer", "HCC; hepatocarcinoma; HBV-positive HCC", "liver cirrhosis"),
        ("colon cancer", "colorectal cancer; colon adenocarcinoma", "rectal cancer"),
        (
            "bladder cancer",
            "muscle-invasive bladder cancer; urothelial cancer",
            "gallbladder cancer",
        ),
        ("breast cancer", "TNBC; luminal subtype breast cancer", "PDAC"),
        ("brain cancer", "glioma; GBM", "stroke"),
        ("glioblastoma", "recurrent glioblastoma multiforme", "astrocytoma"),
        ("Alzheimer's disease", "AD; early-onset Alzheimers", "Parkinson disease"),
        ("type 2 diabetes", "T2DM", "type 1 diabetes mellitus"),
        ("snark pox", "snark pox; acute snark pox", "snark fever; pox"),
    ],
)
def test_a_known_link_is_never_offered_and_the_rest_are(read, query, known, new):
    data = read(*new.split("; "), *known.split("; "))
    expected = {f"ZIB{i}" for i in range(len(new.split("; ")))}
    assert set(offered(data, disease=query)["lncrna"]) == expected


def test_a_genes_list_hides_the_same(read):
    data = read("lung adenocarcinoma", "lung cancer", "NSCLC", "stroke")
    assert offered(data, lncrna="ZIB0")["disease"].tolist() == ["stroke"]


def test_the_users_ontology_and_synonyms_add_to_mondo(read, write):
    synonyms = write("synonyms.csv", "synonym,disease\nwob,glioblastoma\n")
    names = "stroke", "snark growth", "chronic glimmers", "wob"
    data = read(*names, disease_hierarchy=write("own.obo", OBO), disease_synonyms=synonyms)
    assert data.diseases.tolist() == ["chronic glimmers", "glioblastoma", "glioma", "stroke"]
    assert offered(data, disease="TOY:4")["lncrna"].tolist() == ["ZIB0"]


def test_a_users_edge_wins_over_one_of_mondos_that_contradicts_it(read, write):
    edges = write("edges.csv", "child,parent\nlung cancer,lung adenocarcinoma\n")
    data = read("lung adenocarcinoma", "lung cancer", disease_hierarchy=edges)
    assert data.side_info.hierarchy.ancestors(data.diseases).toarray().tolist() == [[0, 0], [1, 0]]


def test_names_as_typed(read):
    data = read("gastric cancer", "stomach cancer", "gastric adenocarcinoma", names_as_typed=True)
    assert data.side_info.hierarchy is None
    assert len(offered(data, disease="gastric cancer")) == 2


def test_queries_take_names_abbreviations_and_ids_with_or_without_links(read):
    data = read("Stomach Neoplasms", "oral squamous cell carcinoma", "Alzheimer disease")
    readings = {
        "gastric cancer": "Stomach Neoplasms",
        "OSCC": "oral squamous cell carcinoma",
        "Alzheimer's": "Alzheimer disease",
        "ad": "Alzheimer disease",
        "PDAC": "pancreatic ductal adenocarcinoma",
        "mondo:1982": "Niemann-Pick disease",
    }
    assert data.read_queries("disease", readings) == readings
    assert set(offered(data, disease=list(readings))["disease"]) == set(readings.values())


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("BC", "may be 'breast cancer', 'urinary bladder cancer'"),
        ("lung cancr", "Did you mean 'lung cancer'"),
        ("DOID:1324", "needs its ontology"),
    ],
)
def test_a_query_that_cannot_be_read_is_an_error(read, query, cause):
    with pytest.raises(ValueError, match=cause):
        read("stroke").find("disease", query)


def test_every_abbreviation_leads_to_a_term():
    names = {*abbreviations.USUAL.values(), *sum(abbreviations.AMBIGUOUS.values(), ())}
    assert [name for name in names if not mondo().lookup(name)] == []


def test_a_gene_whose_twin_is_linked_is_not_offered(write):
    hgnc = write("hgnc.tsv", "symbol\talias_symbol\nWUG1\tTWIN\nWUG2\tTWIN\n")
    rows = [(gene, "wilt") for gene in ("ZIB1", "ZIB11", "WUG1", "WUG2", "DAX1", "RP9-1.1")]
    rows += [(gene, "rot") for gene in ("ZIB-1", "TWIN", "lnc-DAX1", "RP9-11")]
    path = write("links.csv", pd.DataFrame(rows, columns=["lncrna", "disease"]).to_csv(index=False))
    data = read_dataset(path, gene_aliases=hgnc)
    assert offered(data, disease="rot")["lncrna"].tolist() == ["RP9-1.1", "ZIB11"]


def test_the_check_matches_as_the_hiding_does_and_says_what_it_does_not_cover(write):
    links = "lncrna,disease,pmid\nZIB1,glioma,https://pubmed.ncbi.nlm.nih.gov/20393566/\n"
    links += "ZIB2,glioma,12\nZIB3,glioma,13\nZIB4,stomach cancer,14\nZIB4,stroke,14\n"
    other = "lncrna,disease,pmid\nZIB1,gastric cancer,20393566\nZIB-2,gastric cardia cancer,15\n"
    data = read_dataset(write("links.csv", links))
    reports = read_reports(write("other.csv", other), data)
    candidates = offered(data, disease=["stomach cancer", "stroke"])
    table = confirm_candidates(candidates, data, reports)
    outcomes = ["not independent", "confirmed", "not reported", *["not covered"] * 3]
    assert table["check"].tolist() == outcomes
    assert table["confirmed_as"][1] == "gastric cardia carcinoma"
    counts = count_confirmed(candidates, data, reports)
    assert counts.to_numpy().tolist() == [[3, 3, 1, 1, 1], [3, 0, 0, 0, 0]]
