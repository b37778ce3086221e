import json

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit

from sklnc._models import MODELS
from sklnc.datasets import Dataset
from sklnc.estimators import DegreeBaseline, GraphBoostClassifier, PingClassifier
from sklnc.evaluation import SEARCH_SPACES, SPLITS, Tuning, evaluate, make_folds, make_model
from sklnc.evaluation._tuning import Search
from sklnc.graph import is_among


class Dial(DegreeBaseline):
    """Popularity, which the defaults turn upside down."""

    search_space = {"mode": ["upright", "broken"]}  # noqa: RUF012

    def __init__(self, mode="inverted", side_info=None):
        self.mode, self.side_info = mode, side_info

    def _score(self, pairs):
        if self.mode == "broken":
            raise RuntimeError("out of cheese")
        return super()._score(pairs) if self.mode == "upright" else 1 - super()._score(pairs)


class Guess(ClassifierMixin, BaseEstimator):
    """Scores at random, but for the links of its evidence."""

    def __init__(self, draw=0, evidence=None):
        self.draw, self.evidence = draw, evidence

    def fit(self, X, y):
        self.classes_ = np.array([0, 1])
        return self

    def decision_function(self, X):
        luck = pd.util.hash_pandas_object(X.astype(str).assign(draw=self.draw), index=False) % 997
        return luck.to_numpy() / 997 + (self.evidence is not None and is_among(X, self.evidence))


def test_the_best_setting_is_tested_and_each_trial_recorded(demo):
    calls = []
    result = evaluate(Dial(), demo, n_splits=3, tune=5, progress=lambda *call: calls.append(call))
    auc = result.summary().set_index("model")["auc"]
    assert auc["Dial"] == auc["degree"] > 0.6
    record = result.tuning
    assert record.groupby(["model", "fold"]).size().to_dict() == {("Dial", f): 3 for f in range(3)}
    assert [json.loads(p) for p in record["parameters"][record["chosen"]]] == [
        {"mode": "upright"}
    ] * 3
    broken = record[record["parameters"].str.contains("broken")]
    assert broken["inner_score"].isna().all()
    assert broken["note"].str.contains("out of cheese").all()
    assert calls[-1] == (len(calls), len(calls))


@pytest.mark.parametrize("cv", SPLITS)
def test_inner_folds_hold_only_training_rows_and_are_of_the_same_kind(demo, cv):
    folds = make_folds(demo, cv)

    def kind(fold):
        train, test = folds.X.iloc[fold.train], folds.X.iloc[fold.test]
        return fold.candidates, [test[side].isin(train[side]).any() for side in train]

    inner = folds.within(outer := folds.folds[0], 2)
    assert len(inner) == 2
    for part in inner:
        assert set(part.train) | set(part.test) <= set(outer.train)
        assert not set(part.train) & set(part.test)
        assert kind(part) == kind(outer)


def test_neither_luck_nor_evidence_in_the_space_carries_over_to_a_test_fold(small):
    spaces = {"Guess": {"draw": range(1000), "evidence": [small.evidence]}}
    result = evaluate(Guess(), Dataset(small.associations), tune=Tuning(12, 1, spaces=spaces))
    assert 0.58 < result.tuning["inner_score"][result.tuning["chosen"]].mean() < 0.75
    assert result.summary()["auc"][0] == pytest.approx(0.5, abs=0.07)


def test_a_budget_of_one_changes_nothing_and_a_search_resumes(small, tmp_path):
    options = {"n_splits": 2, "cache_dir": tmp_path}
    pd.testing.assert_frame_equal(
        evaluate("ping", small, tune=1, **options).scores, evaluate("ping", small, **options).scores
    )
    tune = Tuning(3, 1, "disease_aupr")
    first, kept = evaluate("ping", small, tune=tune, **options), set(tmp_path.iterdir())
    pd.testing.assert_frame_equal(
        evaluate("ping", small, tune=tune, **options).tuning, first.tuning
    )
    assert set(tmp_path.iterdir()) == kept


@pytest.mark.parametrize("name", sorted(set(MODELS) - {"degree", "hierarchy"}))
def test_every_model_has_a_space_of_its_own_parameters(name, small):
    model = make_model(name, small)
    space = Search(Tuning(2, 1), {name: model}, make_folds(small, n_splits=2), 0).spaces[name]
    assert space is SEARCH_SPACES[name]
    assert np.prod([len(values) for values in space.values()]) >= 8
    for key, values in space.items():
        assert clone(model).set_params(**{key: values[0]}).get_params()[key] == values[0]


def test_what_cannot_be_tuned_is_named(small):
    with pytest.warns(UserWarning, match="Guess is not tuned"):
        assert evaluate(Guess(), small, n_splits=2, tune=3).tuning.empty
    with pytest.raises(ValueError, match="space of 'graphboost' does not fit"):
        evaluate(GraphBoostClassifier(classifier=LogisticRegression()), small, tune=3)
    with pytest.raises(ValueError, match="label of a search space"):
        evaluate("ping", small, tune=Tuning(3, spaces={"pong": {"alpha": [0]}}))
    with pytest.raises(ValueError, match="Cannot split the training rows"):
        evaluate(PingClassifier(), small, cv=PredefinedSplit(np.arange(small.n_pairs) % 2), tune=2)
