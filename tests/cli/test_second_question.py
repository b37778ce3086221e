"""A second question on the same data reuses the first's work, and is never stale."""

import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from sklnc import datasets
from sklnc.cli import main
from sklnc.estimators import PairClassifier

DISEASES = "synthetic blorquim 1", "synthetic blorquim 2"


@pytest.fixture(autouse=True)
def work(tmp_path, monkeypatch, small):
    """Return a function that lists the readings and fits since its last call, in any process."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SKLNC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "path", list(sys.path))
    small.evidence.to_csv("links.csv", index=False)
    log = tmp_path / "work.log"

    def logged(word, job):
        def run(*args, **kwargs):
            with log.open("a") as file:
                print(word, file=file)
            return job(*args, **kwargs)

        return run

    monkeypatch.setattr(datasets, "read_dataset", logged("read", datasets.read_dataset))
    monkeypatch.setattr(PairClassifier, "_fit", logged("fit", PairClassifier._fit))

    def since():
        words = log.read_text().split() if log.exists() else []
        log.unlink(missing_ok=True)
        return sorted(words)

    return since


def ask(*more, disease=DISEASES[0], command="rank"):
    data = ["--associations", "links.csv", "--names-as-typed"]
    assert main([command, *data, "--disease", disease, "--out", "out", *more]) == 0
    return {p.name: p.read_bytes() for p in Path("out").glob("*.*") if p.name != "run.json"}


def afresh(*more, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SKLNC_CACHE", "off")
        return ask(*more, **options)


def test_a_second_question_reads_and_fits_nothing_and_gets_the_same_answer(work):
    ask()
    assert work() == ["fit", "fit", "read"]
    answer = ask("--top", "5", disease=DISEASES[1])
    lncrna = pd.read_csv("out/candidates.csv")["lncrna"][0]
    ask("--lncrna", lncrna, disease=DISEASES[1], command="explain")
    assert work() == []
    assert pd.read_csv("out/explain/factors.csv")["rank"][0] == 1
    assert answer == afresh("--top", "5", disease=DISEASES[1])
    assert work() == ["fit", "fit", "read"]


def test_an_edit_is_noticed_even_if_the_size_and_the_date_stay():
    ask()
    best, links = pd.read_csv("out/candidates.csv")["lncrna"][0], pd.read_csv("links.csv")
    before = Path("links.csv").stat()
    links.loc[(links["disease"] == DISEASES[0]).idxmax(), "lncrna"] = best
    links.to_csv("links.csv", index=False)
    os.utime("links.csv", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert Path("links.csv").stat().st_size == before.st_size
    ask()
    assert best not in set(pd.read_csv("out/candidates.csv")["lncrna"])


@pytest.mark.parametrize("option", ["--seed 1", "--no-evidence", "--model ping", "--among in.txt"])
def test_another_option_gets_its_own_answer_from_the_same_reading(option, work, small):
    Path("in.txt").write_text("\n".join(small.lncrnas[:20]))
    first, _ = ask(), work()
    second = ask(*option.split())
    assert "read" not in work()
    assert first["candidates.csv"] != second["candidates.csv"]
    assert second == afresh(*option.split())


def test_a_users_own_model_is_always_fitted(work):
    for _ in range(2):
        ask("--model", "sklnc.estimators:GraphBoostClassifier")
        assert work().count("fit") == 2


def test_a_kept_fit_still_warns(capsys):
    Path("mirnas.csv").write_text("lncrna,mirna\nSYN-LNC00001,syn-mir-1\n")
    for _ in range(2):
        ask("--model", "ping", "--lncrna-mirna", "mirnas.csv")
        assert capsys.readouterr().err.count("does not read 'lncrna_mirna'") == 1


def test_a_file_that_changes_while_it_is_read_is_not_kept(monkeypatch, capsys):
    read = datasets.read_dataset

    def edited_first(**given):
        Path("links.csv").write_text("lncrna,disease\nA,rot\nB,wilt\n")
        return read(**given)

    monkeypatch.setattr(datasets, "read_dataset", edited_first)
    assert main(["rank", "--associations", "links.csv", "--names-as-typed"]) == 1
    assert "changed while it was being read" in capsys.readouterr().err
    assert not list(Path("cache").glob("*"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdin")
def test_a_pipe_is_read_each_time():
    command = [sys.executable, "-m", "sklnc", "explain", "--associations", "/dev/stdin"]
    for gene in ("ZIB1", "ZIB2"):
        links = f"lncrna,disease\n{gene},rot\n".encode()
        said = subprocess.check_output(
            [*command, "--names-as-typed", "--disease", "rot"], input=links
        )
        assert gene in said.decode()
