"""The shortlists from the public databases, against a search of their rows that uses no sklnc."""

import re

import pandas as pd
import pytest

from sklnc.cli import main

TUMOUR = "(?=.*(cancer|carcinoma|neoplas|tumou?r|sarcoma|blastoma))"
# What people type, and a pattern for the rows on that cancer.
CANCERS = {
    "lung cancer": TUMOUR + ".*(lung|pulmonary)",
    "NSCLC": "non.small.cell|(lung|pulmonary) (adeno|squamous|cancer)",
    "stomach cancer": TUMOUR + ".*(gastric |stomach)",
    "Pancreatic Neoplasms": TUMOUR + ".*pancrea",
    "PDAC": "pancreatic (ductal|cancer|carcinoma)",
    "liver cancer": TUMOUR + r".*(liver|hepatocell|hepatobl|hepatocarc|\bhepatic)|.*hcc",
    "HCC": "hepatocellular|liver cancer|hepatic carcinoma|.*hcc",
    "breast carcinoma": ".*breast",
    "CRC": TUMOUR + ".*(colo|rectal|rectum)",
    "colon cancer": "colon|colorectal cancer",
    "prostate cancer": TUMOUR + ".*prostat",
    "kidney cancer": TUMOUR + r".*(kidney|\brenal|wilms|nephrobl)",
    "bladder cancer": TUMOUR + r".*(\bbladder|urothelial)",
    "ovarian cancer": TUMOUR + ".*ovar",
    "cervical cancer": TUMOUR + ".*cervi",
    "oesophageal cancer": TUMOUR + ".*esophag(eal|us)",
    "thyroid cancer": TUMOUR + r".*\bthyroid",
    "oral cancer": TUMOUR + r".*(\boral|mouth|tongue)",
    "GBM": ".*glioblastoma",
    "glioma": ".*(glioma|glioblastoma|astrocytoma)",
    "melanoma": ".*melanoma",
    "leukaemia": ".*leukemia",
}
FLAGS = {
    "lncrnadisease_v2": "--associations",
    "lnc2cancer_v3": "--associations",
    "hmdd_v3.2": "--mirna-disease",
    "starbase_v2": "--lncrna-mirna",
    "hgnc": "--gene-aliases",
    "disease_ontology": "--disease-hierarchy",
}


def plain(gene):
    return re.sub(r"^LI?NCRNA|\W", "", gene.upper())


def rows_of(path):
    table = pd.read_excel(path, engine="calamine", dtype=str)
    table = table[table["Species"] == "Homo sapiens"] if "Species" in table else table
    table = table.filter(["ncRNA Symbol", "Disease Name", "name", "cancer type"])
    return table.set_axis(["gene", "disease"], axis=1)


@pytest.mark.parametrize("files", [["lnc2cancer_v3"], list(FLAGS)], ids=["one file", "six files"])
def test_no_candidate_is_known_in_the_input(downloads, tmp_path, capsys, files):
    options = [word for name in files for word in (FLAGS[name], str(downloads[name]))]
    queries = [word for query in CANCERS for word in ("--disease", query)]
    assert main(["rank", *options, *queries, "--out", str(tmp_path)]) == 0
    assert len(capsys.readouterr().out.partition("New candidates")[0].splitlines()) <= 12

    rows = pd.concat(rows_of(downloads[name]) for name in files if FLAGS[name] == "--associations")
    aliases = {}
    if "hgnc" in files:
        hgnc = pd.read_csv(downloads["hgnc"], sep="\t", dtype=str).fillna("").set_index("symbol")
        aliases = (hgnc["alias_symbol"] + "|" + hgnc["prev_symbol"]).str.split("|").to_dict()
    candidates = pd.read_csv(tmp_path / "candidates.csv")
    for query, pattern in CANCERS.items():
        offered = candidates["lncrna"][candidates["asked_as"] == query]
        known = set(rows["gene"][rows["disease"].str.lower().str.match(pattern)].map(plain))
        names = {plain(name) for gene in offered for name in (gene, *aliases.get(gene, ()))}
        assert len(offered) == 20, query
        assert len(known) > 20, query
        assert not names & known, query
