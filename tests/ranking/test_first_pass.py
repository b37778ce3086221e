import numpy as np
import pandas as pd
import pytest

from sklnc.datasets import make_dataset
from sklnc.estimators._router import QueryRouter
from sklnc.estimators.first_pass import score_contenders
from sklnc.evaluation import make_model
from sklnc.graph import Pairs
from sklnc.ranking import lists, rank_candidates


@pytest.fixture(scope="module", params=[(400, 30, 900, 300), (60, 90, 500, 0)])
def fitted(request):
    *sizes, n_unstudied = request.param
    data = make_dataset(*sizes, n_unstudied=n_unstudied)
    return make_model("graphboost", data).fit(*data.pairs()), data


@pytest.fixture
def scored(monkeypatch):
    """Count the rows that get the full score, with the first pass on at any size."""
    counts, predict = [], QueryRouter.predict_proba
    monkeypatch.setattr(lists, "_EXHAUSTIVE_PAIRS", 0)
    monkeypatch.setattr(
        QueryRouter, "predict_proba", lambda self, X: counts.append(len(X)) or predict(self, X)
    )
    return counts


def test_a_grid_has_the_scores_of_its_pairs(fitted):
    scores = fitted[0].features_.featurizer_
    rows, cols = np.arange(5, 50)[:, None], np.array([[7, 2, 11]])
    shape = len(rows), cols.size
    flat = scores.by_name(*(np.broadcast_to(at, shape).ravel() for at in (rows, cols)))
    for name, values in scores.by_name(rows, cols).items():
        np.testing.assert_allclose(np.broadcast_to(values, shape).ravel(), flat[name], atol=1e-4)


def test_the_lists_are_the_exhaustive_ones_for_less_work(fitted, scored):
    for unstudied in {False, len(fitted[1].unstudied) > 0}:
        options = {"top": 3, "reasons": False, "unstudied": unstudied}
        scored.clear()
        quick, n_quick = rank_candidates(*fitted, **options), sum(scored)
        pd.testing.assert_frame_equal(quick, rank_candidates(*fitted, exhaustive=True, **options))
        assert n_quick < 0.6 * (sum(scored) - n_quick)


def test_one_pass_finds_the_top_of_each_pool(fitted):
    model, data = fitted
    lncrnas, diseases = data.graph.lncrnas.names, data.graph.diseases.names
    grid = Pairs(lncrnas, diseases, np.arange(len(lncrnas))[None], np.arange(5)[:, None])
    pairs = [(lncrna, disease) for disease in diseases[:5] for lncrna in lncrnas]
    full = model.predict_proba(pairs)[:, 1].reshape(5, -1)
    pools = [np.ones(full.shape, dtype=bool), full < np.median(full, axis=1, keepdims=True)]
    pools[1][:, ::2] = False
    found = score_contenders(model, grid, pools, 2)
    assert np.isinf(found).any()
    for pool in pools:
        best = [np.sort(np.where(pool, scores, 0))[:, -2:] for scores in (found, full)]
        np.testing.assert_allclose(*best, rtol=1e-4)


def test_a_useless_first_pass_looks_further_until_it_has_the_lists(fitted, scored, monkeypatch):
    def noise(self, columns):
        shape = np.broadcast_shapes(*(column.shape for column in columns))
        yield np.arange(shape[0]), np.random.default_rng(0).random(shape)

    monkeypatch.setattr(QueryRouter, "rough_log_odds", noise)
    quick, whole = (rank_candidates(*fitted, top=2, reasons=False, exhaustive=e) for e in (0, 1))
    pd.testing.assert_frame_equal(quick, whole)
