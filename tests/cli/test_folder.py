"""What `--out` may replace."""

import json
import os

import pytest

from sklnc.cli import main

RANK = ["rank", "--dataset", "demo", "--model", "degree", "--lncrna", "SYN-LNC00001"]
RANKED = {"candidates.csv", "candidates.xlsx", "methods.txt", "report.html", "run.json"}
EVALUATE = ["evaluate", "--dataset", "demo", "--model", "degree", "--folds", "2", "--jobs", "1"]


@pytest.fixture
def run(tmp_path):
    return lambda line, *more: main([*line, *map(str, more), "--out", str(tmp_path)])


def names(folder):
    return {path.name for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("name", ["summary.md", "run.json", "report.html"])
def test_a_users_file_is_refused_before_any_work(run, tmp_path, capsys, monkeypatch, name):
    monkeypatch.setattr("sklnc.cli._data.DataSource.load", pytest.fail)
    (tmp_path / name).write_text('{"mine": 1}')
    assert run(EVALUATE) == 1
    assert f"{name} would be overwritten" in capsys.readouterr().err
    assert names(tmp_path) == {name}
    assert (tmp_path / name).read_text() == '{"mine": 1}'


def test_a_result_that_the_user_has_edited_is_theirs(run, tmp_path):
    assert run(RANK) == run(RANK) == 0
    (tmp_path / "candidates.csv").write_text("with my notes")
    assert run(RANK) == 1
    assert run(EVALUATE) == 0
    assert (tmp_path / "candidates.csv").read_text() == "with my notes"


def test_no_stale_result_stays_beside_new_ones(run, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert run(EVALUATE, "--export") == 0
    assert {"folds.csv", "summary.md"} < names(tmp_path)
    assert run(RANK) == 0
    assert names(tmp_path) == {"notes.txt", *RANKED}


def test_an_earlier_result_that_is_read_is_kept(run, tmp_path):
    assert run(RANK) == 0
    line = ["evaluate", "--model", "degree", "--test-unlinked", "--folds", "2", "--jobs", "1"]
    (tmp_path / "links.csv").write_text("lncrna,disease\nA,rot\nB,wilt\nC,rot\n")
    read = ["--associations", tmp_path / "candidates.csv", "--associations", tmp_path / "links.csv"]
    assert run(line, *read) == 0
    assert "candidates.csv" in names(tmp_path)


def test_the_results_of_format_1_are_recognised(run, tmp_path):
    record = {"command": "evaluate", "options": {"export": False}, "versions": {"sklnc": "0.1.0"}}
    for name in ("summary.md", "report.html", "predictions.csv", "scores.csv"):
        (tmp_path / name).write_text("earlier")
    (tmp_path / "run.json").write_text(json.dumps(record))
    later = (tmp_path / "run.json").stat().st_mtime + 600
    os.utime(tmp_path / "scores.csv", (later, later))
    assert run(RANK) == 0
    assert names(tmp_path) - RANKED == {
        "predictions.csv",
        "scores.csv",
    }


def test_a_workbook_beside_results_of_format_1_is_the_user_s(run, tmp_path):
    (tmp_path / "candidates.xlsx").write_text("mine")
    record = {"command": "rank", "options": {}, "versions": {"sklnc": "0.1.0"}}
    (tmp_path / "run.json").write_text(json.dumps(record))
    assert run(RANK) == 1
    assert (tmp_path / "candidates.xlsx").read_text() == "mine"


def test_a_folder_that_cannot_be_made_is_refused_before_any_work(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("sklnc.cli._data.DataSource.load", pytest.fail)
    (tmp_path / "file").touch()
    assert main([*RANK, "--out", str(tmp_path / "file" / "out")]) == 1
    assert "Cannot write to" in capsys.readouterr().err
