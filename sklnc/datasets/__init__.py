"""Data sets: `read_*` takes your files, `fetch_*` downloads, and `make_*` simulates."""

from sklnc.datasets._catalogue import fetch_files, list_sources
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._fetch import fetch_fu2018, fetch_lncrnadisease, fetch_mndr
from sklnc.datasets._gene_list import STATUSES, GeneList, read_gene_list
from sklnc.datasets._human import fetch_human
from sklnc.datasets._literature import current_papers, update_papers
from sklnc.datasets._log import ReadLog
from sklnc.datasets._read import read_dataset, read_reports, read_scores
from sklnc.datasets._synthetic import make_dataset
from sklnc.datasets._titles import mine_titles

__all__ = [
    "STATUSES",
    "Dataset",
    "GeneList",
    "ReadLog",
    "current_papers",
    "fetch_files",
    "fetch_fu2018",
    "fetch_human",
    "fetch_lncrnadisease",
    "fetch_mndr",
    "list_sources",
    "make_dataset",
    "mine_titles",
    "read_dataset",
    "read_gene_list",
    "read_reports",
    "read_scores",
    "update_papers",
]
