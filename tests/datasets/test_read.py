"""Links as people save them. Genes and diseases here are invented, or test only spelling."""

import csv
import gzip
import io

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sklnc import _limits
from sklnc.datasets import read_dataset
from sklnc.evaluation import make_model
from sklnc.ranking import rank_candidates

LINKS = {("LNC-A", "rot"), ("LNC-B", "Wilt, Acute"), ("LNC-B", "rot")}
CLEAN = 'lncrna,disease\nLNC-A,rot\nLNC-B,"Wilt, Acute"\nLNC-B,rot\n'
TABS = "lncrna\tdisease\nLNC-A\trot\nLNC-B\tWilt, Acute\nLNC-B\trot\n"


def links(data):
    return set(map(tuple, data.associations.to_numpy()))


def events(data, event):
    table = data.log.to_frame()
    return table.loc[table["event"] == event, "name"].tolist()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        TABS,
        TABS.replace("\t", ";"),
        TABS.replace("\t", "|"),
        "sep=;\n" + TABS.replace("\t", ";"),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,\n"),
        CLEAN.replace("lncrna,disease", " LncRNA , DISEASE NAME"),
        CLEAN + CLEAN,
        "My links, final\nExported on Monday\n\n" + CLEAN,
        "My links, final\n" + TABS,
        'note,disease,lncrna,\nx,rot,LNC-A,\n,"Wilt, Acute",LNC-B,\n,rot,LNC-B,\n',
        'lncrna,disease,label\nLNC-A,rot,1\nLNC-A,"Wilt, Acute",0\n'
        'LNC-B,"Wilt, Acute",1.0\nLNC-B,rot,TRUE\n',
        ',rot,"Wilt, Acute"\nLNC-A,1,0\nLNC-B,1,1\n',
        "Title\nlncRNA;rot;Wilt, Acute\nLNC-A;1;\nLNC-B;1,0;1\n",
        'rot,"Wilt, Acute"\nLNC-A,1,0\nLNC-B,1,1\n',
        'rot,note,"Wilt, Acute",lncrna\n1,sure,0,LNC-A\n1,,1,LNC-B\n',
        'disease,LNC-A,LNC-B\nrot,1,1\n"Wilt, Acute",0,1\n',
    ],
)
def test_every_form_gives_the_same_links(write, text):
    assert links(read_dataset(write("links.csv", text))) == LINKS


@pytest.mark.filterwarnings("ignore:.*not UTF-8")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_encodings(write, encoding):
    data = read_dataset(write("links.txt", "lncrna\tdisease\nLNC-A\tBl\u00fcte rot\n", encoding))
    assert data.diseases.tolist() == ["Bl\u00fcte rot"]


def test_valid_utf_8_is_never_taken_for_another_encoding(write):
    name = "\u72fc\u8282\u8f86\u6df7\u72fc"
    assert read_dataset(write("links.tsv", f"lncrna\tdisease\n{name}\tx\n")).lncrnas[0] == name


def test_gzip_and_workbooks_with_a_title_and_several_sheets(tmp_path):
    (tmp_path / "links.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    assert links(read_dataset(tmp_path / "links.csv.gz")) == LINKS
    table = pd.read_csv(io.StringIO(CLEAN)).assign(PMID=[11, 12, None])
    with pd.ExcelWriter(tmp_path / "links.xlsx", engine="openpyxl") as book:
        pd.DataFrame({"About": ["our links"]}).to_excel(book, sheet_name="notes", index=False)
        table[:2].to_excel(book, sheet_name="old", startrow=3, startcol=1, index=False)
        book.sheets["old"]["A1"] = "A title"
        table[2:].to_excel(book, sheet_name="new", index=False)
    data = read_dataset(tmp_path / "links.xlsx")
    assert links(data) == LINKS
    assert set(data.evidence["pmid"].dropna()) == {"11", "12"}
    assert events(data, "left out") == ["links.xlsx [notes]", "A title"]


def test_the_two_databases_merge_and_keep_their_evidence(write):
    first = write(
        "first.csv",
        "ncRNA Symbol,ncRNA Category,Species,Disease Name,Sample,PubMed ID\n"
        "LNC-A,lncRNA,Homo sapiens,Leaf Rot,x,11\nLNC-A,lncRNA,Homo sapiens,leaf rot,y,11\n"
        "LNC-A,lncRNA,Homo sapiens,leaf rot,y,12\nLnc-r,lncRNA,Rattus norvegicus,wilt,y,13\n",
    )
    second = write(
        "second.csv", "name,cancer type,methods,pubmed id,year,title\nlnc-a,LEAF ROT,x,12,2019,t\n"
    )
    data = read_dataset([first, second])
    assert links(data) == {("LNC-A", "leaf rot")}
    assert data.evidence[["source", "pmid", "year"]].astype(str).fillna(
        "<NA>"
    ).to_numpy().tolist() == [
        ["first.csv", "11", "<NA>"],
        ["first.csv", "12", "2019"],
        ["second.csv", "12", "2019"],
    ]
    assert events(data, "left out") == ["Rattus norvegicus"]
    assert links(read_dataset(first, species="rat")) == {("Lnc-r", "wilt")}
    assert len(read_dataset(first, species="all").associations) == 2


def test_lookalike_characters_are_cleaned_and_letters_kept(write):
    text = "lncrna,disease\nZIB8\u2010AS1,rot\u00a0\nZIB8\u2011AS1,rot\nZIB-2\u03b1,rot\n"
    assert links(read_dataset(write("links.csv", text))) == {
        ("ZIB8-AS1", "rot"),
        ("ZIB-2\u03b1", "rot"),
    }


def test_an_inverted_name_is_one_name_and_matches_the_plain_form(write):
    data = read_dataset(
        write("links.csv", 'lncrna,disease\nA,"Rot, Dry Leaf"\nB,dry-leaf rot\nC,"Rot, Dry Leaf"\n')
    )
    assert data.diseases.tolist() == data.find("disease", "DRY LEAF ROT") == ["Rot, Dry Leaf"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "lncrna,disease\nNA,nan\n7,disease\n=1+1,<b>x</b>\n",
            {("NA", "nan"), ("7", "disease"), ("=1+1", "<b>x</b>")},
        ),
        ("lncrna,disease\n1,7\n2,8\n", {("1", "7"), ("2", "8")}),
        (
            "lncrna,disease,cancer\nA,1,0\nB,1,1\n",
            {("A", "disease"), ("B", "disease"), ("B", "cancer")},
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:.*missing value")
def test_odd_names_are_text_like_any_other(write, text, expected):
    assert links(read_dataset(write("links.csv", text))) == expected


def test_impossible_years_keep_their_links_under_one_warning(write):
    path = write(
        "links.csv", "lncrna,disease,year\nA,rot,218\nB,rot,2107\nC,rot,2019-05-01\nD,rot,\n"
    )
    with pytest.warns(UserWarning, match="2 impossible years") as caught:
        data = read_dataset(path)
    assert len(caught) == 1
    assert data.evidence["year"].fillna(0).tolist() == [0, 0, 2019, 0]


def test_a_cell_may_cite_several_papers(write):
    text = 'lncrna,disease,pmid\nA,rot,"PMID:11; 12"\nB,rot,13.0\nC,rot,N/A\n'
    text += 'D,rot,"12,345,678"\nE,rot,1.2345670E+07\n'
    assert read_dataset(write("links.csv", text)).evidence["pmid"].dropna().tolist() == [
        "11",
        "12",
        "13",
        "12345678",
        "12345670",
    ]


def test_a_gene_turned_into_a_date_is_kept_with_a_warning(write):
    with pytest.warns(UserWarning, match="spreadsheet.*1-Mar"):
        assert read_dataset(write("links.csv", "lncrna,disease\n1-Mar,rot\n")).lncrnas.tolist() == [
            "1-Mar"
        ]


def test_an_option_names_an_unusual_or_ambiguous_column(write):
    path = write("links.csv", "lncrna,ncRNA symbol,illness\nA,B,rot\n")
    assert links(read_dataset(path, lncrna_column="ncrna symbol", disease_column="Illness")) == {
        ("B", "rot")
    }
    with pytest.raises(ValueError, match=r"could be in any of 'lncrna', 'ncRNA symbol'.*'illness'"):
        read_dataset(path, disease_column="illness")
    with pytest.raises(ValueError, match=r"columns seen are.*The options name 'ill'"):
        read_dataset(path, disease_column="ill")
    with pytest.raises(ValueError, match="No file has the disease column 'ill'"):
        read_dataset(write("clean.csv", CLEAN), disease_column="ill")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("lncrna,disease\n", "no links"),
        ("first,second\nA,rot\n", "columns seen are 'first', 'second'"),
        ("lncrna,disease\nA,rot\n\n ,rot\n", "row 4: the lncrna name is blank"),
        ("lncrna,disease,label\nA,rot,1\nB,rot,2\n", "row 3: a label must be 0 or 1"),
        ("lncrna,disease,label\nA,rot,1\na,Rot,0\n", "labelled 0 in row 3 and 1 in row 2"),
        ("lncrna,disease\nA,rot\nB,Wilt, Acute\nC,rot\n", "row 3: more cells than the header"),
        ('lncrna,disease\nA,"rot\nB,wilt\n', "row 2: a quote is misplaced"),
        ("lncrna,disease,species\nA,rot,mouse\n", "no row for the species 'human'"),
        (",rot,wilt\nA,1,0\nB,3,1\n", "0 or 1, but has '3' for 'B', 'rot'"),
        ("lncrna,illness,label\nA,rot,1\nB,rot,0\n", "columns seen are 'lncrna', 'illness'"),
        (",A,B\nleaf rot,1,0\ndry wilt,0,1\n", "look like diseases"),
        ("PK\x03\x04 cut short", "damaged or cut short"),
    ],
)
def test_what_cannot_be_read_names_the_cause(write, text, cause):
    with pytest.raises(ValueError, match=cause):
        read_dataset(write("links.csv", text))


@pytest.mark.parametrize("unit", ["bytes", "rows", "cells", "lncRNAs", "diseases"])
def test_input_past_a_limit_is_refused(write, monkeypatch, unit):
    monkeypatch.setitem(_limits.LIMITS, unit, 1)
    with pytest.raises(ValueError, match=f"{unit}, over the limit of 1"):
        read_dataset(write("links.csv", CLEAN))


@settings(max_examples=8)
@given(st.randoms(use_true_random=True), st.sampled_from(",;\t"))
def test_row_order_separator_and_case_do_not_change_the_ranking(
    small, tmp_path_factory, random, separator
):
    def ranking(rows, separator):
        path = tmp_path_factory.mktemp("links") / "links.csv"
        with path.open("w", newline="") as file:
            csv.writer(file, delimiter=separator).writerows(
                [["lncrna", "disease", "pmid", "year"], *rows]
            )
        data = read_dataset(path)
        model = make_model("graphboost", data).set_params(holdouts=["mixed"]).fit(*data.pairs())
        table = rank_candidates(model, data, top=3, reasons=False)
        return table.assign(
            lncrna=table["lncrna"].str.lower(), disease=table["disease"].str.lower()
        )

    rows = small.evidence.drop(columns="source").to_numpy().tolist()
    cases = [str.upper, str.lower, str.title]
    retyped = [[random.choice(cases)(a), random.choice(cases)(b), *rest] for a, b, *rest in rows]
    random.shuffle(retyped)
    pd.testing.assert_frame_equal(ranking(retyped, separator), ranking(rows, ","), check_exact=True)
