import pickle
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from sklearn.datasets import make_circles
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_info, threadpool_limits

from sklnc.estimators import NewtonBoostingClassifier, VGHBClassifier
from sklnc.evaluation import describe_model

needs_snapml = pytest.mark.skipif(not find_spec("snapml"), reason="snapml is not installed")
ENGINES = [pytest.param("snapml", marks=needs_snapml), "lightgbm", "sklearn"]
X, Y = make_circles(400, noise=0.1, factor=0.5, random_state=0)


def auc(model, features=X):
    return roc_auc_score(
        Y[300:], model.fit(features[:300], Y[:300]).predict_proba(features[300:])[:, 1]
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_learns_from_tiny_features_with_numpy_parameters(engine):
    model = NewtonBoostingClassifier(
        np.int64(50), max_depth=np.int64(4), engine=engine, random_state=0
    )
    assert auc(model, X * 1e-9) > 0.95
    assert model.engine_ == engine


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("features", "labels", "cause"),
    [(X * np.nan, Y, "NaN"), (X + np.inf, Y, "infinity"), (X, Y * 0, "one class")],
)
def test_what_would_abort_the_engine_is_refused(engine, features, labels, cause):
    with pytest.raises(ValueError, match=cause):
        NewtonBoostingClassifier(engine=engine).fit(features, labels)


@pytest.mark.parametrize("engine", ENGINES)
def test_constant_features_and_two_rows_have_a_result(engine):
    model = NewtonBoostingClassifier(5, engine=engine, random_state=0).fit(np.ones((2, 3)), [0, 1])
    assert model.predict_proba(np.ones((1, 3)))[0, 1] == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(
    "bad", [{"min_depth": 4, "max_depth": 2}, {"subsample": 0}, {"engine": "gpu"}]
)
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=list(bad)[-1]):
        NewtonBoostingClassifier(**bad).fit(X, Y)


def test_lightgbm_trees_shrink_and_grow_again():
    model = NewtonBoostingClassifier(40, engine="lightgbm", colsample=1, random_state=0).fit(X, Y)
    leaves = np.array([tree["num_leaves"] for tree in model.booster_.dump_model()["tree_info"]])
    assert leaves[np.argmax(leaves == 2) :].max() > 8
    assert leaves.min() == 2


@needs_snapml
def test_the_fourier_learner_learns_alone():
    assert auc(NewtonBoostingClassifier(fourier_probability=1, random_state=0)) > 0.95


@needs_snapml
def test_snapml_leaves_the_thread_count_as_it_was():
    import torch

    with threadpool_limits(2, "openmp"):
        before = (
            torch.get_num_threads(),
            {p["filepath"]: p["num_threads"] for p in threadpool_info()},
        )
        auc(NewtonBoostingClassifier(5))
        after = {
            p["filepath"]: p["num_threads"] for p in threadpool_info() if p["filepath"] in before[1]
        }
        assert (torch.get_num_threads(), after) == before


@needs_snapml
def test_snapml_leaves_the_rounding_of_the_process_as_it_was():
    code = (
        "import numpy as np; from sklnc.estimators import NewtonBoostingClassifier;"
        "NewtonBoostingClassifier(2).fit(np.eye(4), [0, 1, 0, 1]).predict(np.eye(4));"
        "assert np.float32(1e-30) * np.float32(1e-10) > 0"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@needs_snapml
def test_unpickling_leaves_the_rounding_too(tmp_path):
    (tmp_path / "model").write_bytes(pickle.dumps(NewtonBoostingClassifier(2).fit(X, Y)))
    code = (
        "import pickle, numpy as np; pickle.load(open('model', 'rb')).predict(np.eye(2));"
        "assert np.float32(1e-30) * np.float32(1e-10) > 0"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


def test_on_macos_lightgbm_is_never_loaded_beside_torch():
    code = (
        "import sys, types; sys.modules['snapml'] = None;"
        "from sklnc import datasets, estimators;"
        "estimators._engines.sys = types.SimpleNamespace(platform='darwin');"
        "X, y = datasets.make_dataset(30, 18).pairs();"
        "estimators.VGHBClassifier(holdouts=None).fit(X, y).predict(X);"
        "estimators.GraphBoostClassifier().fit(X, y).predict(X);"
        "assert 'torch' in sys.modules and 'lightgbm' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_without_snapml_the_default_runs_on_lightgbm(monkeypatch, small):
    monkeypatch.setitem(sys.modules, "snapml", None)
    model = VGHBClassifier(holdouts=None, random_state=0).fit(*small.pairs())
    assert describe_model(model)["engine"] == "lightgbm"
    with pytest.raises(ValueError, match="Fourier learner needs snapml"):
        NewtonBoostingClassifier(fourier_probability=0.5).fit(X, Y)
    with pytest.raises(ValueError, match="not installed"):
        NewtonBoostingClassifier(engine="snapml").fit(X, Y)
