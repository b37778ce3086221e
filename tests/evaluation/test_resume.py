"""A kept fold is used only if it is certain to be what a new fit would give."""

from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from sklnc.estimators import PingClassifier
from sklnc.evaluation import evaluate
from sklnc.transformers import SVDFeatures


@pytest.fixture
def resumed(small, tmp_path):
    def resumed(model, data=small, **options):
        result = evaluate({"m": model}, data, cache_dir=tmp_path / "folds", n_splits=2, **options)
        assert not result.failures
        return result.record()["models"]["m"]["folds_resumed"]

    return resumed


def double(X):
    return X * 2


class Doubler:
    def double(self, X):
        return X * 2


class OwnPing(PingClassifier):
    pass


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


def test_a_pipeline_of_installed_parts_resumes(resumed):
    assert [resumed(around(np.abs)), resumed(around(np.abs))] == [0, 2]
    assert resumed(around(np.square)) == 0


@pytest.mark.parametrize(
    "model",
    [
        OwnPing(),
        around(double),
        around(partial(double)),
        around(Doubler().double),
        around(lambda X: X),
    ],
)
def test_a_model_with_any_of_the_user_s_own_code_is_fitted_again(resumed, model):
    assert [resumed(model), resumed(model)] == [0, 0]


def test_a_damaged_fold_is_computed_again(resumed, tmp_path):
    resumed("ping")
    for i, path in enumerate((tmp_path / "folds").iterdir()):
        content = bytearray(path.read_bytes())
        content[200] ^= 1
        path.write_bytes(content if i % 2 else content[:99])
    assert [resumed("ping"), resumed("ping")] == [0, 2]
