"""What titles, retractions and links without papers do to an answer."""

import re
import shutil
from datetime import date
from pathlib import Path

import pandas as pd
import pytest

from sklnc import shortlist
from sklnc.cli import main
from sklnc.datasets import fetch_human, read_reports
from sklnc.evaluation import Referee
from sklnc.ranking import known_links

COLUMNS = ["pmid", "year", "title", "kind"]
TITLES = [
    ("9100001", 2025, "LncRNA <i>QUOB51</i> worsens asthma", "article"),
    ("9100002", 2024, "QUOB52 binds chromatin", "article"),
    ("9100003", 2025, "Serum NEWZ1 in leprosy", "review"),
    ("9100004", 2023, "QUOB53 drives asthma", "retracted"),
    ("9100005", 2024, "Correction: QUOB54 in asthma", "notice"),
    ("9000777", 2022, "QUOB55 in asthma", "article"),
    ("9000001", 2018, "An invented study of a cough", "article"),
]


def saved(path, titles, day="2026-03-04"):
    """Write titles as an update does."""
    table = pd.DataFrame(titles, columns=COLUMNS)
    Path(path).parent.mkdir(exist_ok=True)
    table.assign(download=f"Europe PMC {day} ({len(table)} titles)").to_csv(path, index=False)
    return path


@pytest.fixture(scope="module")
def current(tmp_path_factory):
    return fetch_human(papers=saved(tmp_path_factory.mktemp("titles") / "papers.csv", TITLES))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ask(data, disease="asthma"):
    return shortlist(data, disease, model="degree", top=100)


def test_a_pair_in_a_title_is_not_new_and_its_gene_is_not_unstudied(human, current):
    before, after = ask(human), ask(current)
    assert set(before.candidates["lncrna"]) - set(after.candidates["lncrna"]) == {"QUOB51"}
    assert set(human.unstudied) - set(current.unstudied) == {"QUOB51", "QUOB52", "NEWZ1"}
    assert after.candidates.set_index("lncrna").loc["QUOB52", "n_papers"] == 1


def test_pubmeds_csv_gives_the_same_links_but_no_date_for_the_whole_field(current, write):
    rows = "".join(f"{pmid},{title},A B,{year}\n" for pmid, year, title, _ in TITLES[:3])
    data = fetch_human(papers=write("pubmed.csv", f"PMID,Title,Authors,Publication Year\n{rows}"))
    pd.testing.assert_frame_equal(data.associations, current.associations)
    assert (data.literature.as_of, current.literature.as_of) == (None, date(2026, 3, 4))


def test_what_is_kept_of_many_titles_serves_no_others():
    for gene in ("QUOB51", "QUOB52"):
        papers = pd.DataFrame({"pmid": range(1, 5_001), "year": 2024, "title": f"{gene} in asthma"})
        evidence = fetch_human(papers=papers).evidence
        assert set(evidence["lncrna"][evidence["source"] == "titles"]) == {gene}


def test_a_mistyped_year_does_not_make_the_titles_seem_current():
    papers = pd.DataFrame({"pmid": 31_000_000 + pd.RangeIndex(3_000), "year": 2019})
    papers.loc[0, "year"] = 2025
    assert fetch_human(papers=papers.assign(title="WUG3 in gout")).last_years["titles"] == 2019
    papers.loc[0, "pmid"] = 40_000_000
    assert fetch_human(papers=papers.assign(title="WUG3 in gout")).last_years["titles"] == 2025


def test_a_paper_that_curators_have_read_is_listed_once():
    papers = pd.DataFrame({"pmid": [9000001], "year": 2018, "title": "ZIB1 in asthma"})
    reports = known_links(fetch_human(papers=papers), disease="asthma", lncrna="ZIB1")
    assert reports["title"][reports["pmid"] == "9000001"].tolist() == ["ZIB1 in asthma"]


def test_a_title_is_its_own_class_of_evidence(current):
    weights = current.evidence.groupby("source")["weight"].max()
    assert weights.pop("titles") == 0.5
    assert weights.eq(1).all()


def test_a_disease_that_only_titles_know_has_its_links(human, current):
    assert [data.count_links("disease", ["leprosy"])[0] for data in (human, current)] == [0, 1]
    assert "NEWZ1" not in ask(current, "leprosy").candidates["lncrna"].tolist()


def test_the_past_has_no_later_title(current):
    assert {"QUOB51", "QUOB52"} <= set(current.until(2023).unstudied)


def test_a_retracted_paper_is_no_evidence_of_any_kind(current, write):
    retracted = {"9000666", "9000777", "9100004"}
    assert not retracted & set(current.evidence["pmid"])
    assert current.side_info.mirna_disease["mirna"].tolist() == ["mir9991"]
    later = write("later.csv", "lncrna,disease,pmid\nQUOB56,asthma,9100004\nQUOB57,asthma,91\n")
    assert read_reports(later, current.with_own_log())["lncrna"].tolist() == ["QUOB57"]


def test_a_link_that_rests_only_on_retracted_papers_is_shown_as_that(current):
    result = ask(current)
    marked = result.candidates.set_index("lncrna")["retracted"]
    assert sorted(marked.index[marked.fillna("") != ""]) == ["QUOB53", "QUOB55", "WUG3"]
    assert "9000666" in marked["WUG3"]
    assert known_links(current, disease="asthma", lncrna="WUG3").empty
    assert known_links(current, disease="psoriasis", lncrna="ZIB1")["pmid"].tolist() == ["9000005"]


def test_a_link_without_a_paper_is_known_and_weighs_nothing_if_it_repeats_one(human):
    rows = human.evidence[human.evidence["source"] == "LncRNADisease 3"]
    assert rows.set_index(["lncrna", "disease"])["weight"].to_dict() == {
        ("QUOB59", "asthma"): 1,
        ("QUOB59", "gastric cancer"): 1,
        ("ZIB1", "COVID-19"): 1,
        ("ZIB1", "asthma"): 0,
    }
    assert "QUOB59" in human.until(2022).unstudied


def test_a_link_without_a_paper_is_later_only_than_the_first_source_to_end(human):
    assert Referee(human).years_found["QUOB59", "asthma"] == 2019


@pytest.mark.parametrize(
    ("disease", "start"),
    [
        ("psoriasis", "What is known of psoriasis ends in 2018 (LncRNADisease v2.0 to 2018). "),
        ("liver cancer", "What is known of liver cancer ends in 2020"),
        ("asthma", "What is known of asthma ends in 2018 (LncRNADisease v2.0 to 2018), but for"),
        ("leprosy", "No dated report on leprosy is in the sources"),
    ],
)
def test_each_list_starts_with_where_the_knowledge_of_its_disease_ends(capsys, disease, start):
    assert main(["rank", "--dataset", "human", "--disease", disease, "--model", "degree"]) == 0
    assert f"New candidates for {disease} {start}" in " ".join(capsys.readouterr().out.split())


def test_papers_are_shown_with_title_year_direction_and_method(current, tmp_path):
    ask(current, "glioma").save(tmp_path)
    page = re.sub("<.*?>", "", (tmp_path / "report.html").read_text("utf-8"))
    assert "PMID 9000006 (2020): An invented study of ZIB1 [up; qPCR]" in page
    assert "PMID 9000001 (2018): An invented study of a cough" in page
    sheet = pd.read_excel("candidates.xlsx", "Papers", engine="calamine").set_index("paper")
    about = sheet.loc["PMID 9000006", ["year", "title", "direction", "method"]]
    assert about.tolist() == [2020, "An invented study of ZIB1", "up", "qPCR"]


def test_a_refresh_is_noticed_and_its_file_repeats_the_answer(tmp_path, monkeypatch):
    def answer(*more):
        words = ["rank", "--dataset", "human", "--disease", "asthma", "--model", "degree"]
        assert main([*words, "--top", "100", "--out", "out", *more]) == 0
        return {name: Path("out", name).read_text() for name in ("candidates.csv", "methods.txt")}

    monkeypatch.setenv("SKLNC_DATA", str(tmp_path))
    assert "QUOB51" in answer()["candidates.csv"]
    shutil.copy(saved("literature/papers.csv", TITLES), "kept.csv")
    first = answer()
    assert "QUOB51" not in first["candidates.csv"]
    assert "2026-03-04" in first["methods.txt"]
    more = [*TITLES, ("9100006", 2026, "QUOB58 in asthma", "article")]
    saved("literature/papers.csv", more, "2026-04-09")
    second = answer()
    assert "QUOB58" not in second["candidates.csv"]
    assert "2026-04-09" in second["methods.txt"]
    assert answer("--papers", "kept.csv") == first
