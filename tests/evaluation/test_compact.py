import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_curve

from sklnc import model_selection, plotting
from sklnc.datasets import make_dataset
from sklnc.evaluation import _compact, evaluate, make_folds


@given(st.lists(st.integers(0, 20)), st.booleans())
def test_rows_come_back_in_their_order_with_their_repeats(positions, in_order):
    positions = np.array(sorted(set(positions)) if in_order else positions, dtype=int)
    rows, table = _compact.Rows(positions, 21), np.arange(21)
    assert len(rows) == len(positions)
    assert rows.positions.tolist() == table[rows.index].tolist() == positions.tolist()
    assert rows.where(table % 2 == 1).tolist() == positions[positions % 2 == 1].tolist()


def test_scores_on_disk_give_the_same_results_and_can_be_pickled(small, monkeypatch):
    held = evaluate("ping", small)
    monkeypatch.setattr(_compact, "_MAX_HELD", 0)
    shelved = pickle.loads(pickle.dumps(evaluate("ping", small)))
    pd.testing.assert_frame_equal(shelved.predictions(), held.predictions())
    pd.testing.assert_frame_equal(shelved.scores, held.scores)


def test_a_run_keeps_a_few_bytes_a_pair_however_many_folds_and_models(monkeypatch):
    monkeypatch.setattr(_compact, "_MAX_HELD", 0)
    data = make_dataset(1000, 400, 2000)
    tracemalloc.start()
    result = evaluate("degree", data, n_repeats=2)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(result.folds.folds) == 10
    assert held < 15 * data.n_pairs


@pytest.mark.parametrize(
    ("name", "tested"),
    [
        ("PairKFold", [[2, 3, 6, 8], [1, 5, 7, 11], [0, 4, 9, 10]]),
        ("LncRNAKFold", [[3, 4, 5, 9, 10, 11], [6, 7, 8], [0, 1, 2]]),
        ("LinkKFold", [[1, 2, 3, 4, 6, 8, 10, 11], [1, 2, 6, 7, 10, 11], [0, 2, 5, 6, 10, 11]]),
    ],
)
def test_a_seed_gives_the_folds_that_stored_predictions_were_made_on(name, tested):
    X, y = [(a, b) for a in "ABCD" for b in "xyz"], [1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0]
    splitter = getattr(model_selection, name)(3, random_state=0)
    assert [test.tolist() for _, test in splitter.split(X, y)] == tested


def test_the_named_splits_are_those_of_their_splitters(small):
    folds = make_folds(small, "both", test_unlinked=True)
    parts = model_selection.IndependentNodeKFold(random_state=0).split(folds.X, folds.y)
    for fold, (train, test) in zip(folds.folds, parts, strict=True):
        assert (fold.train.tolist(), fold.test.tolist()) == (train.tolist(), test.tolist())
        assert (fold.train_links, fold.test_links) == (folds.y[train].sum(), folds.y[test].sum())


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), min_size=1))
def test_the_corners_of_a_curve_are_scikit_learns(rows):
    labels, scores = np.array([*rows, (0, 2), (1, 3)]).T
    above, hits = plotting._corners(labels, scores)
    grid = np.linspace(0.0013, 0.9987, 50)
    found = np.interp(grid, (above - hits) / (labels == 0).sum(), hits / labels.sum())
    np.testing.assert_allclose(found, np.interp(grid, *roc_curve(labels, scores)[:2]))
