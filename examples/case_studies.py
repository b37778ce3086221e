"""The papers' four cancers: train on LncRNADisease, and check the top 20s against Lnc2Cancer.

Usage: python case_studies.py LNCRNADISEASE.xlsx LNC2CANCER.xlsx HGNC.tsv ONTOLOGY.obo
"""

import sys

from sklnc.datasets import read_dataset, read_reports
from sklnc.evaluation import make_model
from sklnc.ranking import confirm_candidates, rank_candidates

CANCERS = ["lung cancer", "breast cancer", "colorectal cancer", "kidney cancer"]

training, other, hgnc, ontology = sys.argv[1:]
data = read_dataset(training, gene_aliases=hgnc, disease_hierarchy=ontology)
reports = read_reports(other, data)
for name in ("graphboost", "degree"):
    model = make_model(name, data).fit(*data.training_pairs())
    table = confirm_candidates(rank_candidates(model, data, disease=CANCERS), data, reports)
    if name == "graphboost":
        print(table[["disease", "lncrna", "rank", "confirmed_by"]].to_string(max_colwidth=60))
    print(f"\nConfirmed by a paper outside the training data, of 20 ({name}):")
    print(table.groupby("disease", sort=False)["confirmed"].sum().to_string(header=False))
