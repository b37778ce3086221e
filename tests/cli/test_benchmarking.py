"""The options and commands for those who compare methods."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.io import savemat

from sklnc.cli import main
from sklnc.datasets import Dataset, make_dataset
from sklnc.estimators import NRLMFClassifier
from sklnc.evaluation import evaluate, leave_one_link_out

GENES = [f"ZQL{i}" for i in range(14, 0, -1)]
DISEASES = ["=wob()", *(f"glim {letter}" for letter in "abcdefgh")]
LINKS = make_dataset(14, 9, 45).graph.links.toarray()
DATA = "--associations all.mat:links --lncrnas l.txt --diseases d.txt --names-as-typed"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    savemat("all.mat", {"links": LINKS, "other": np.eye(9)})
    (tmp_path / "l.txt").write_text("\n".join(GENES))
    (tmp_path / "d.txt").write_text("\n".join(DISEASES))
    return tmp_path


def sklnc(line):
    assert main(f"{line} {DATA}".split()) == 0


def test_score_writes_the_matrix_and_the_vectors_with_no_formula_in_them(folder):
    sklnc("score --model nrlmf --out out")
    matrix = pd.read_csv("out/matrix.csv", index_col=0)
    X, y = Dataset.from_matrix(LINKS, GENES, DISEASES).pairs()
    model = NRLMFClassifier(random_state=0).fit(X, y)
    cells = [matrix.loc[gene, name.replace("=", "'=")] for gene, name in X.to_numpy()]
    assert_allclose(cells, model.predict_proba(X)[:, 1])
    vectors = pd.read_csv("out/lncrna_embeddings.csv", index_col="lncrna")
    assert_allclose(vectors.loc[GENES], model.embeddings_["lncrna"].loc[GENES], atol=1e-6)
    sklnc("score --model ping --out out")
    assert not list(folder.glob("out/*embeddings*"))


def test_tuning_is_recorded_and_the_exported_scores_of_several_models_read_back(folder):
    sklnc("evaluate --model ping,nrlmf --folds 2 --tune 3 --tune-folds 1 --export --jobs 1 --out a")
    expected = evaluate(["ping", "nrlmf"], Dataset.from_matrix(LINKS, GENES, DISEASES), n_splits=2)
    record = pd.read_csv("a/tuning.csv")
    assert (
        record.groupby("model")["chosen"].agg(["size", "sum"]).to_numpy().tolist() == [[6, 2]] * 2
    )
    assert json.loads((folder / "a/run.json").read_text())["options"]["tune"] == 3
    sklnc("evaluate --model ping --folds 2 --predictions a/predictions.csv --jobs 1 --out b")
    before, after = (pd.read_csv(f"{out}/summary.csv", index_col="model")["auc"] for out in "ab")
    assert after.index.tolist() == [
        "ping",
        "ping (predictions.csv)",
        "nrlmf",
        "degree (predictions.csv)",
        "degree",
    ]
    assert_allclose(after.iloc[1:4], before)
    assert after["ping"] == pytest.approx(expected.summary()["auc"][0])


def test_loo_writes_what_python_gives():
    sklnc("loo --model ping --grouped --jobs 1 --out out")
    expected = leave_one_link_out("ping", Dataset.from_matrix(LINKS, GENES, DISEASES), grouped=True)
    pd.testing.assert_frame_equal(
        pd.read_csv("out/summary.csv"), expected.summary(), check_dtype=False
    )
    assert pd.read_csv("out/ranks.csv")["above"].tolist() == expected.ranks["above"].tolist()
