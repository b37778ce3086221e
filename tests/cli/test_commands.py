import json
import os
import signal
import subprocess
import sys

import pandas as pd
import pytest
from joblib.externals.loky import get_reusable_executor

from sklnc._models import MODELS
from sklnc.cli import main
from sklnc.datasets import make_dataset
from sklnc.evaluation import make_model
from sklnc.ranking import rank_candidates

OWN_MODELS = """
import os
from sklnc.estimators import PingClassifier

class Broken(PingClassifier):
    def fit(self, X, y):
        raise RuntimeError("out of cheese")

class Crashing(PingClassifier):
    def fit(self, X, y):
        os._exit(1)
"""
KILLED_AFTER_THREE_FOLDS = """
import os, pathlib, signal
from sklnc.cli import main
from sklnc.estimators import PingClassifier

def fit(self, X, y, fit=PingClassifier.fit):
    if len(list(pathlib.Path().glob("*/.finished-folds/*.npz"))) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return fit(self, X, y)

PingClassifier.fit = fit
main()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, small):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    small.evidence.to_csv("links.csv", index=False)
    (tmp_path / "own_models.py").write_text(OWN_MODELS)
    return tmp_path


def sklnc(line, *more):
    jobs = [] if line.startswith("rank") or "--jobs" in line else ["--jobs", "1"]
    return main([*line.split(), *jobs, *more])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_rank_writes_what_python_gives_and_labels_synthetic_data(folder, capsys):
    assert (
        sklnc("rank --dataset demo --top 7 --seed 3 --out out --disease", "SYNTHETIC blorquim 1")
        == 0
    )
    data = make_dataset(n_unstudied=450)
    model = make_model("graphboost", data, 3).fit(*data.pairs())
    expected = rank_candidates(model, data, disease="synthetic blorquim 1", top=7).iloc[:, :4]
    pd.testing.assert_frame_equal(
        pd.read_csv("out/candidates.csv").iloc[:, :4], expected, check_dtype=False
    )
    assert expected["lncrna"][0] in capsys.readouterr().out
    texts = contents(folder / "out")
    texts["candidates.xlsx"] = (
        pd.read_excel("out/candidates.xlsx", "Caveats", engine="openpyxl").to_csv().encode()
    )
    assert all(b"synthetic demo data" in text for text in texts.values())


def test_rank_on_own_files_with_a_check(folder, small):
    lncrna = small.associations["lncrna"][0]
    pd.DataFrame({"lncrna": lncrna, "disease": small.diseases, "pmid": 7}).to_csv("other.csv")
    assert (
        sklnc(
            "rank --associations links.csv --check other.csv --top 3 --model ping --lncrna", lncrna
        )
        == 0
    )
    assert pd.read_csv("sklnc-out/rank/candidates.csv")["confirmed"].tolist() == [True] * 3
    record = json.loads((folder / "sklnc-out/rank/run.json").read_text())
    assert set(record["data"]["sha256"]) == {"links.csv", "other.csv"}
    assert record["models"]["ping"]["parameters"]["alpha"] == 0.6


def test_every_name_builds_a_model(small):
    assert [type(make_model(name, small)).__name__ for name in MODELS] == list(MODELS.values())


def test_evaluate_exports_folds_and_scores_predictions_made_on_them():
    assert (
        sklnc("evaluate --associations links.csv --model ping --cv pair,both --export --out one")
        == 0
    )
    scores = pd.read_csv("one/scores.csv")
    assert scores.groupby(["model", "cv"]).size().to_dict() == {
        (m, cv): 5 for m in ("ping", "degree") for cv in ("pair", "both")
    }
    tests = pd.read_csv("one/folds.csv").query("role == 'test'")
    tests.assign(score=tests["label"]).to_csv("oracle.csv", sep=";", index=False)
    assert (
        sklnc("evaluate --associations links.csv --predictions oracle.csv --cv pair,both --out two")
        == 0
    )
    assert (pd.read_csv("two/summary.csv").query("model == 'oracle.csv'")["auc"] == 1).all()


def test_audit_has_the_leak_the_model_and_the_baselines_for_each_split():
    assert sklnc("audit --dataset demo --model ping --folds 2 --out out") == 0
    table = pd.read_csv("out/audit.csv")
    assert table["cv"].unique().tolist() == [
        "pair",
        "lncrna",
        "disease",
        "both",
        "matched",
        "hierarchy",
    ]
    assert table["model"].tolist() == ["all labels", "leak-free", "degree", "hierarchy"] * 6
    assert table[["precision", "recall", "accuracy", "f1", "auc", "aupr"]].notna().all(axis=None)


def test_the_engine_is_recorded(folder):
    assert sklnc("evaluate --associations links.csv --model vghb --folds 2 --out out") == 0
    assert json.loads((folder / "out/run.json").read_text())["models"]["vghb"]["engine"] in (
        "snapml",
        "lightgbm",
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rank", "either --dataset"),
        ("rank --dataset demo --diseases links.csv", "goes with --associations"),
        ("rank --dataset demo --species mouse", "goes with --associations"),
        ("rank --associations absent.csv", "does not exist"),
        ("rank --associations own_models.py", "own_models.py"),
        ("rank --dataset demo --lncrna SYN-LNC0001", "Did you mean"),
        ("rank --dataset demo --top 0", "--top"),
        ("rank --dataset demo --model magic", "no model 'magic'"),
        ("evaluate --dataset demo --cv pairs", "cv must be one of"),
        ("evaluate --dataset demo --cv disease --folds 61", "61 folds from 60 diseases"),
        ("evaluate --associations links.csv --cv hierarchy", "disease_hierarchy"),
        ("evaluate --associations links.csv --model own_models:Broken", "out of cheese"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_earlier_output(folder, capsys, line, cause):
    assert sklnc("rank --dataset demo --model degree --lncrna SYN-LNC00001 --out out") == 0
    assert capsys.readouterr().err.count("does not read") == 1
    before = contents(folder / "out")
    assert sklnc(line, "--out", "out") != 0
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert contents(folder / "out") == before


def test_an_input_is_never_overwritten(folder, capsys):
    (folder / "links.csv").rename("candidates.csv")
    before = contents(folder)
    assert sklnc("rank --associations candidates.csv --model degree --out .") == 1
    assert "is an input" in capsys.readouterr().err
    assert contents(folder) == before


def test_failing_and_crashing_models_are_reported_beside_the_others(capsys):
    get_reusable_executor().shutdown()  # an earlier test's workers would not find the module
    assert (
        sklnc(
            "evaluate --associations links.csv --jobs 2 --out out --model",
            "own_models:Broken,own_models:Crashing,ping",
        )
        == 0
    )
    errors = capsys.readouterr().err
    assert "Broken failed: RuntimeError: out of cheese" in errors
    assert "Crashing failed" in errors
    assert pd.read_csv("out/summary.csv")["folds_scored"].tolist() == [0, 0, 5, 5]


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_run_resumes_to_the_same_scores(folder):
    line = "evaluate --dataset demo --model ping --jobs 1 --out"
    command = [sys.executable, "-c", KILLED_AFTER_THREE_FOLDS, *line.split(), "killed"]
    assert subprocess.run(command).returncode == -signal.SIGKILL
    assert sklnc(line, "killed") == 0
    record = json.loads((folder / "killed/run.json").read_text())
    assert record["models"]["ping"]["folds_resumed"] == 3
    assert sklnc(line, "alone") == 0
    assert (folder / "killed/scores.csv").read_bytes() == (folder / "alone/scores.csv").read_bytes()


def test_a_dask_cluster_gives_the_same_scores(folder):
    distributed = pytest.importorskip("distributed")
    line = "evaluate --associations links.csv --model graphboost,nrlmf --folds 2"
    loopback = {"processes": True, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **loopback) as cluster:
        assert sklnc(line, "--out", "cluster", "--scheduler", cluster.scheduler_address) == 0
        assert cluster.scheduler.n_tasks > 0
    assert sklnc(line, "--out", "local") == 0
    assert (folder / "cluster/scores.csv").read_bytes() == (
        folder / "local/scores.csv"
    ).read_bytes()


def test_a_killed_dask_worker_fails_only_its_model(folder, capsys, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.syspath_prepend(folder)
    line = "evaluate --associations links.csv --model own_models:Crashing,ping --folds 2 --out out"
    loopback = {"processes": True, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.client.dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **loopback) as cluster,
    ):
        assert sklnc(line, "--scheduler", cluster.scheduler_address) == 0
    assert "Crashing failed: the worker process died" in capsys.readouterr().err
    assert pd.read_csv("out/summary.csv")["folds_scored"].tolist() == [0, 2, 2]


def test_predictions_on_folds_with_the_names_as_typed_are_still_read(small):
    names = dict(zip(small.diseases, ["stomach cancer", "gastric cancer"], strict=False))
    small.evidence.replace(names).to_csv("links.csv", index=False)
    line = "evaluate --associations links.csv --folds 2"
    assert sklnc(line, "--model", "degree", "--names-as-typed", "--test-unlinked", "--export") == 0
    assert sklnc(line, "--predictions", "sklnc-out/evaluate/predictions.csv", "--out", "out") == 0
    assert pd.read_csv("out/summary.csv")["auc"].nunique() == 1


def test_a_terminal_without_the_letters_of_a_name_still_exits_with_0(folder):
    (folder / "greek.csv").write_text("lncrna,disease\nA,\u03b2 rot\nB,wilt\n", encoding="utf-8")
    line = "rank --associations greek.csv --model degree --names-as-typed"
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "sklnc", *line.split()]
    assert b"u03b2 rot" in subprocess.check_output(command, env=environment)


def test_each_query_gets_its_own_words(folder, capsys, demo):
    names = {demo.diseases[0]: "gastric cancer", demo.diseases[1]: "stroke"}
    demo.evidence.replace(names).to_csv("named.csv", index=False)
    pd.DataFrame({"lncrna": demo.lncrnas, "disease": "Stomach Neoplasms", "pmid": 7}).to_csv(
        "other.csv"
    )
    queries = ["stomach cancer", "MONDO:0001056", "Niemann-Pick disease", "stroke"]
    line = "rank --associations named.csv --check other.csv --model ping --top 60 --out out"
    assert sklnc(line, *(word for query in queries for word in ("--disease", query))) == 0
    printed = capsys.readouterr().out
    _, gastric, unknown, stroke = printed.split("New candidates for ")
    n_links = (demo.associations["disease"] == demo.diseases[0]).sum()
    assert "'stomach cancer', 'MONDO:0001056' are read as gastric cancer (MONDO:0001056)" in gastric
    assert f"known links to {n_links} lncRNAs. Trained on the reports up to" in gastric
    assert "confirm 60 of 60; of a list by popularity alone, 60" in gastric
    assert "nothing to go on" in unknown
    assert "Check: not covered" in stroke
    page = (folder / "out/report.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("nothing to go on", "Check: not covered", "confirm 60"))
