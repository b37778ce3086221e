"""Tables of titles, as sklnc, PubMed and spreadsheets save them. All the papers are invented."""

import hashlib
import io
from datetime import date

import pandas as pd
import pytest

from sklnc.datasets import ReadLog
from sklnc.datasets._literature import read_papers
from sklnc.datasets._literature._reader import to_csv

DAY = date(2025, 3, 4)
TITLES = ["=ZIB1+1", "'=ZIB2", "-ZIB3", "'Tis ZIB4", 'A "b", \u03b2; <i> &amp;', "NA", "@ZIB"]
OWN = pd.DataFrame({"pmid": list("1234567"), "year": 2020, "title": TITLES, "kind": "review"})


def rows(papers):
    return papers.table.fillna({"year": 0}).to_numpy().tolist()


@pytest.mark.parametrize("saved_as", ["as written", "semicolons", "workbook", "frame"])
def test_the_own_table_reads_back_exactly(write, tmp_path, saved_as):
    text = to_csv(OWN, DAY)
    cells = pd.read_csv(io.StringIO(text), keep_default_na=False)[::-1]
    assert not cells["title"].str.match("[=+@-]").any()
    cells.to_excel(tmp_path / "a.xlsx", index=False)
    given = {
        "as written": write("a.csv", text),
        "semicolons": write("b.csv", cells.to_csv(sep=";", index=False), "utf-16"),
        "workbook": tmp_path / "a.xlsx",
        "frame": cells,
    }
    papers = read_papers(given[saved_as], ReadLog())
    assert (rows(papers), papers.as_of) == (OWN.to_numpy().tolist(), DAY)
    assert papers.table["year"].dtype == "Int64"


def test_an_own_table_that_lost_rows_is_warned_of(write):
    text = "".join(to_csv(OWN, DAY).splitlines(keepends=True)[:4])
    with pytest.warns(UserWarning, match="cut short to 3 titles"):
        read_papers(write("a.csv", text), ReadLog())


def test_pubmeds_csv(write):
    path = write(
        "csv-zib-set.csv",
        "\ufeffPMID,Title,Authors,Journal/Book,Publication Year,Create Date,PMCID\n"
        '11,"<i>ZIB1</i> in rot, p<0.05 and n>3",Li A.,J Rot,2019,2018/12/01,PMC1\n'
        f"12,RETRACTED: ZIB2 in rot,Li A.,J Rot,{date.today().year + 1},2021/12/01,\n"
        "13,ZIB3 in rot,Li A.,bioRxiv,2020,2020/01/01,\n"
        "14,,Li A.,J Rot,2020,2020/01/01,\n"
        "3.1E+07,ZIB5 in rot,Li A.,J Rot,2020,2020/01/01,\n"
        "16,ZIB6 in rot,Li A.,J Rot,,,\n"
        "16,ZIB6 in rot,Li A.,J Rot,,,\n",
    )
    papers = read_papers(path, log := ReadLog())
    assert rows(papers) == [
        ["11", 2019, "ZIB1 in rot, p<0.05 and n>3", "article"],
        ["12", 2021, "RETRACTED: ZIB2 in rot", "retracted"],
        ["16", 0, "ZIB6 in rot", "article"],
    ]
    assert (papers.as_of, papers.name) == (None, path.name)
    assert log.roles == {str(path): "papers"}
    assert log.checksums == {str(path): hashlib.sha256(path.read_bytes()).hexdigest()}
    events = log.to_frame()
    assert events["detail"][events["event"] == "left out"].tolist() == ["row 4", "row 6", "row 5"]
    assert {"merged", "undated"} <= set(events["event"])


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("RETRACTED ARTICLE: ZIB1 in rot", "retracted"),
        ("Retracted: ZIB1 in rot", "retracted"),
        ("[Retracted] ZIB1 in rot", "retracted"),
        ("WITHDRAWN: ZIB1 in rot", "retracted"),
        ("Retraction: ZIB1 in rot", "notice"),
        ("Retraction Note to: ZIB1 in rot", "notice"),
        ("Statement of Retraction: ZIB1 in rot", "notice"),
        ("Erratum ZIB1 in rot", "notice"),
        ('Corrigendum to "ZIB1 in rot"', "notice"),
        ("Correction to: ZIB1 in rot", "notice"),
        ("Correction for Li et al., ZIB1 in rot", "notice"),
        ("Author Correction: ZIB1 in rot", "notice"),
        ("Editorial Expression of Concern: ZIB1 in rot", "notice"),
        ("Comment on ZIB1 in rot", "notice"),
        ("ZIB1 in rot [Retraction].", "notice"),
        ("ZIB1 in rot: Erratum.", "notice"),
        ("Correction of ZIB1 splicing cures rot", "article"),
        ("Retraction of neurites needs ZIB1", "article"),
        ("Withdrawn behaviour and ZIB1", "article"),
    ],
)
def test_the_title_tells_the_kind(title, kind):
    table = pd.DataFrame({"pmid": [1], "year": [2020], "title": [title]})
    assert read_papers(table, ReadLog()).table["kind"].tolist() == [kind]


@pytest.mark.parametrize("year", ["2019", "2019.0", "2,019", "2019 Mar", "2019-03-04"])
def test_ids_and_years_as_people_type_them(year):
    ids = ["91000001.0", "91,000,002", "PMID: 91000003", "https://x.example/91000004/", " 91000005"]
    ids += ["9.1000006E+07", "\uff191000007"]
    table = pd.DataFrame({"PubMed ID": ids, "Year": year, "Article title": "ZIB1"})
    expected = [[f"9100000{n}", 2019, "ZIB1", "article"] for n in range(1, 8)]
    assert rows(read_papers(table, ReadLog())) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pmid,year\n1,2020\n", "a column for each of: pmid, title"),
        ("pmid,year,title\n", "no paper with both"),
        ("pmid,title\n3.1E+07,a\n", "without a usable PubMed id .*3.1E"),
        ("pmid,title,Title\n1,a,b\n", "the title could be in any of"),
        ("pmid,year,title\n1,2020,ZIB1, in rot\n", "row 2: more cells"),
    ],
)
def test_refusals(write, text, cause):
    with pytest.raises(ValueError, match=cause):
        read_papers(write("a.csv", text), ReadLog())
