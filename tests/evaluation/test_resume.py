"""A kept fold is used only if it is certain to be what a new fit would give."""

import importlib
import sys

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from sklnc.estimators import PingClassifier
from sklnc.evaluation import evaluate
from sklnc.transformers import SVDFeatures

HELPER = "K = 1\ndef scale(X):\n    return X * K\n"


@pytest.fixture
def resumed(small, tmp_path):
    def resumed(model, data=small, **options):
        result = evaluate({"m": model}, data, cache_dir=tmp_path / "folds", n_splits=2, **options)
        assert not result.failures
        return result.record()["models"]["m"]["folds_resumed"]

    return resumed


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def load(**modules):
        for name, code in modules.items():
            (tmp_path / f"{name}.py").write_text(code)
            monkeypatch.delitem(sys.modules, name, raising=False)
        importlib.invalidate_caches()
        return importlib.import_module(name)

    yield load
    for name in ("own_helper", "own_steps"):
        sys.modules.pop(name, None)


def around(function):
    return make_pipeline(SVDFeatures(2), FunctionTransformer(function), LogisticRegression())


def test_only_while_the_rows_the_tables_and_the_parameters_stay(resumed, small):
    assert [resumed(PingClassifier()), resumed(PingClassifier())] == [0, 2]
    assert resumed(PingClassifier(alpha=0.1)) == 0
    assert resumed(PingClassifier(), random_state=1) == 0
    assert resumed(PingClassifier(), small.with_links(np.arange(110) > 0)) == 0
    assert [resumed("graphboost"), resumed("graphboost")] == [0, 2]
    assert resumed(PingClassifier(side_info=small.side_info)) == 0
    assert resumed(PingClassifier(side_info=small.side_info.replace(lncrna_mirna=None))) == 0


@pytest.mark.parametrize(
    "steps",
    [
        "from own_helper import scale\ndef step(X):\n    return scale(X)\n",
        "import own_helper\ndef step(X):\n    return own_helper.scale(X)\n",
        "import own_helper\nclass Step:\n    def __call__(self, X):\n"
        "        return own_helper.scale(X)\nstep = Step()\n",
    ],
)
def test_an_edit_of_a_helper_of_a_helper_shows_on_disk_and_in_memory(resumed, load, steps):
    assert resumed(around(load(own_helper=HELPER, own_steps=steps).step)) == 0
    assert resumed(around(load(own_helper=HELPER, own_steps=steps).step)) == 2
    module = load(own_helper=HELPER.replace("*", "+"), own_steps=steps)
    assert resumed(around(module.step)) == 0
    sys.modules["own_helper"].K = 2
    assert resumed(around(module.step)) == 0


@pytest.mark.parametrize(
    "steps",
    [
        "step = lambda X: X\n",
        "def step(X):\n    from own_helper import scale\n    return scale(X)\n",
        "from pathlib import Path\ndef step(X):\n    return X * len(Path(__file__).read_text())\n",
    ],
)
def test_what_cannot_be_fingerprinted_is_computed_again(resumed, load, steps):
    model = around(load(own_helper=HELPER, own_steps=steps).step)
    assert [resumed(model), resumed(model)] == [0, 0]


def test_a_damaged_fold_is_computed_again(resumed, tmp_path):
    resumed("ping")
    for i, path in enumerate((tmp_path / "folds").iterdir()):
        content = bytearray(path.read_bytes())
        content[200] ^= 1
        path.write_bytes(content if i % 2 else content[:99])
    assert [resumed("ping"), resumed("ping")] == [0, 2]
