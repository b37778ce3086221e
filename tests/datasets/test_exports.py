"""The databases' own downloads. The headers are theirs; the rows are invented."""

import csv
import io

import pandas as pd
import pytest

from sklnc.datasets import read_dataset
from sklnc.datasets._log import ReadLog
from sklnc.datasets._tables import File, LinkOptions, read_links

HUMAN = "Homo sapiens"


def table(header, rows, **dialect):
    """Write rows under a header. Both have " | " between cells; "*" marks a column left empty."""
    text = io.StringIO()
    titles = header.split(" | ")
    writer = csv.writer(text, lineterminator="\n", **dialect)
    writer.writerow(title.lstrip("*") for title in titles)
    for row in rows:
        cells = iter(row.split(" | "))
        writer.writerow("" if title[0] == "*" else next(cells).strip(" ") for title in titles)
    return text.getvalue()


LNCRNADISEASE = table(
    "ncRNA Symbol | ncRNA Category | Species | Disease Name | *Sample | Dysfunction Pattern | "
    "Validated Method | Description | *Clinical Application | Causality | *Causal Description | "
    "PubMed ID",
    [
        f"ZIB1 | LncRNA | {HUMAN} | Rot, Leaf | Expression[highly expressed] | qRT-PCR//RIP | "
        'It rose,\nand "fell".\n | Yes | 30000001',
        f"ZIB2 | LncRNA | {HUMAN} | dry wilt | Interaction(ZOB4) | ChIP | b | No | 30000002",
        f"ZIB3 | LncRNA | {HUMAN} | scab | Expression(low expression) |  | c | Unknown | 30000003",
        f"ZIB7 | CircRNA | {HUMAN} | scab |  | RIP | d | Yes | 30000004",
        f"ZIB8, exon 2 | CircRNA | {HUMAN} | scab |  | RIP | e | No | 30000005",
        "Zib9 | LncRNA | Mus musculus | scab |  | RIP | f | Yes | 30000006",
    ],
    delimiter="\t",
)
OTHER_KINDS = ["miRNA", "circRNA", "piRNA", "mRNA", "tRNA", "scaRNA", "pseudogene", "unknown"]
RNADISEASE = table(
    "RDID | specise | RNA Symbol | RNA Type | Disease Name | DO ID | MeSH ID | *KEGG disease ID | "
    "PMID | score",
    [
        f"RD-1 | {HUMAN} | ZIB1 | lncRNA | Rot, Leaf | DOID:99991 | D999991 | 30000001.0 | 1",
        f"RD-2 | {HUMAN} | ZIB2 | lncRNA | dry wilt |  |  | 30000002.0 | 0.33",
        f"RD-3 | {HUMAN} | ZIB3 | lncRNA | scab | DOID:99993 |  | 30000003.0 | 0",
        "RD-4 | Danio rerio | zib9 | lncRNA | scab |  |  |  | 1",
        *(f"RD-5 | {HUMAN} | ZOB-{k} | {k} | scab |  |  | 30000005.0 | 1" for k in OTHER_KINDS),
    ],
)
EVLNCRNAS = table(
    "ID | LncRNA name | Species | *Biological processes | *Molecular fucntions | Disease | "
    "Disease category | drug Resistance/chemoresistance/stress | Mutation | Methods | Organoid | "
    "Expression pattern | *Interaction target | Expression pattern of Interaction target | PMID | "
    "Year | *Description of disease/function/interaction",
    [
        f"EL1 | ZIB1 | {HUMAN} | Rot, Leaf | Cancer | 1 |  | qPCR, RIP | 1 | up-regulated | "
        "down-regulated | 30000001 | 2018",
        f"EL2 | ZIB2 | {HUMAN} | dry wilt | Others |  | Yes | ChIP |  |  | up | 30000002 | 2018",
        f"EL3 | ZIB3 | {HUMAN} | scab | Others |  |  |  |  | down-regulated |  | 30000003 | 2018",
        f"EL4 | ZIB4 | {HUMAN} |  |  |  |  | RIP |  |  |  | 30000004 | 2019",
        f"EL5 | ZIB5 | {HUMAN} | NA |  |  |  | RIP |  |  |  | 30000005 | 2019",
        "EL6 | ZIB6 | Oryza sativa | blast | Others |  |  | RIP |  |  |  | 30000006 | 2019",
    ],
    delimiter="\t",
)
REPORTS = [
    ["ZIB1", "Rot, Leaf", "30000001"],
    ["ZIB2", "dry wilt", "30000002"],
    ["ZIB3", "scab", "30000003"],
]


def read(path):
    return read_dataset(path, names_as_typed=True)


def with_cells(*pairs):
    """Make an EVLncRNAs table of these pairs."""
    rows = (f"{pair} | {HUMAN}" for pair in pairs)
    return table("LncRNA name | Disease | Species | *Disease category | *PMID", rows)


@pytest.mark.parametrize("suffix", ["txt", "xlsx"])
@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        (LNCRNADISEASE, ["1 row whose species", "2 rows on another kind"]),
        (RNADISEASE, ["1 row whose species", "8 rows on another kind"]),
        (EVLNCRNAS, ["2 rows with no disease", "1 row whose species"]),
    ],
    ids=["LncRNADisease", "RNADisease", "EVLncRNAs"],
)
def test_a_download_reads_with_no_option_and_counts_what_it_leaves(write, text, left_out, suffix):
    path = write(f"download.{suffix}", text)
    if suffix == "xlsx":
        pd.read_csv(io.StringIO(text), sep=None, engine="python").to_excel(path, index=False)
    data = read(path)
    assert data.evidence[["lncrna", "disease", "pmid"]].to_numpy().tolist() == REPORTS
    lines = [line for line in data.log.summary if "left out" in line]
    assert len(lines) == len(left_out)
    assert all(part in line for part, line in zip(left_out, lines, strict=True))


@pytest.mark.parametrize("cell", ["30,000,001.0", "30.000.001,00", "30 000 001,0"])
def test_a_pubmed_id_formatted_as_a_decimal_number_is_one_paper(write, cell):
    data = read(write("download.csv", RNADISEASE.replace("30000001.0", f'"{cell}"')))
    assert data.evidence[["lncrna", "disease", "pmid"]].to_numpy().tolist() == REPORTS


def test_predictions_are_refused(write):
    header = "RNA_symbol,RNA_type,disease_name,algorithm_score,method_name,RDID,RD_score\n"
    with pytest.raises(ValueError, match="RNADisease's table of predictions"):
        read(write("predict.csv", header + "ZIB1,lncRNA,scab,0.9,ZAP,RD-1,0.4\n"))


def test_a_blank_disease_is_still_an_error_in_a_plain_table(write):
    text = "LncRNA name,Species,Disease,PMID\nZIB1,human,scab,30000001\nZIB2,human,,30000002\n"
    with pytest.raises(ValueError, match="row 3: the disease name is blank"):
        read(write("links.csv", text))


def test_a_downloads_lists_are_split_and_its_doubtful_cells_kept_whole(write):
    alone = ["ZIB1 | scab; wilt", "ZIB2 | wilt, scab"]
    doubtful = ["ZIB3 | scab/wilt", "ZIB4, long form | scab"]
    with pytest.warns(UserWarning, match="may hold several names"):
        data = read(write("links.csv", with_cells(*alone, *doubtful)))
    assert sorted(map(" | ".join, data.associations.to_numpy())) == [
        *(f"{gene} | {disease}" for gene in ("ZIB1", "ZIB2") for disease in ("scab", "wilt")),
        *doubtful,
    ]


def details(path, roles=("lncrna", "disease")):
    reports = read_links(File(path, ReadLog()), roles, LinkOptions())
    return reports.filter(["title", "direction", "method"]).to_numpy().tolist()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LNCRNADISEASE, [["", "up", "qRT-PCR, RIP"], ["", "", "ChIP"], ["", "down", ""]]),
        (RNADISEASE, [["", "", ""]] * 3),
        (EVLNCRNAS, [["", "up", "qPCR, RIP"], ["", "", "ChIP"], ["", "down", ""]]),
        ("lncrna,disease,method,Methods,title,Title\nZIB1,scab,a,b,c,d\n", [["", "", ""]]),
        (",scab,wilt\nZIB1,1,0\n", [["", "", ""]] * 2),
    ],
    ids=["LncRNADisease", "RNADisease", "EVLncRNAs", "rival columns", "matrix"],
)
def test_reports_have_the_details_that_their_file_gives(write, text, expected):
    assert details(write("links.txt", text)) == expected


def test_a_title_goes_only_to_a_rows_one_paper(write):
    rows = ["ZIB1 | scab | 30000001 | On\nZIB1.", "ZIB2 | scab | 30000002; 30000003 | On ZIB2"]
    text = table(
        "lncrna | cancer type | pubmed id | title", [*rows, "ZIB3 | scab | 30000004 | N/A"]
    )
    assert [title for title, *_ in details(write("links.csv", text))] == ["On ZIB1.", "", "", ""]


@pytest.mark.parametrize(
    ("direction", "cells"),
    [
        (
            "up",
            ["up-Regulated  ", "Up", "Regulation [up-regulated]", "Expression [overexpression]"],
        ),
        ("down", ["down-regulation", "Expression(lower expressed);Interaction(ZOB4)"]),
        ("", ["differential expression", "NA", "Regulation", "up-regulated; down-regulated"]),
        ("", ["Epigenetics [high methylation]", "Regulation[up-regulated ZOB4]"]),
    ],
)
def test_a_direction_is_that_of_the_lncrna_itself(write, direction, cells):
    text = table("lncrna | disease | regulated", (f"ZIB1 | scab | {cell}" for cell in cells))
    assert details(write("links.csv", text)) == [["", direction, ""]] * len(cells)


def test_links_of_mirnas_have_no_details(write):
    path = write("links.csv", "mirna,disease,title\nhsa-mir-9991,scab,On scab\n")
    assert details(path, ("mirna", "disease")) == [[]]
