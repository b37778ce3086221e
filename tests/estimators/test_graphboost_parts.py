"""GraphBoost's parts are ordinary scikit-learn parts."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import config_context
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

from sklnc.datasets import make_dataset
from sklnc.estimators import GraphBoostClassifier, PairClassifier
from sklnc.model_selection import PairKFold
from sklnc.transformers import GraphScores, SVDFeatures

DATA = make_dataset(60, 30, 300, n_unstudied=40, random_state=0)
X, Y = DATA.pairs()
FOLDS = PairKFold(2, random_state=0)
PAIR_TABLE = X.iloc[::7].astype(str).assign(peaks=lambda table: np.arange(len(table)) % 5)


def unnamed_with_gaps(X):
    return np.array([[len(lncrna) if lncrna[-1] < "5" else np.nan] for lncrna in X["lncrna"]])


SETTINGS = {
    "links": {},
    "genome": {"side_info": DATA.side_info, "evidence": DATA.evidence},
    "pair table": {"side_info": DATA.side_info.replace(pair_features=PAIR_TABLE)},
    "named": {"features": SVDFeatures(2)},
    "unnamed": {"features": FunctionTransformer(unnamed_with_gaps)},
    "sparse": {"features": OneHotEncoder(handle_unknown="ignore", max_categories=3)},
}


def pipeline(name):
    return make_pipeline(*GraphBoostClassifier(**SETTINGS[name]).parts())


@pytest.mark.parametrize("name", SETTINGS)
def test_a_pipeline_of_the_parts_finds_hidden_links(name):
    aucs = cross_val_score(pipeline(name), X, Y, cv=FOLDS, scoring="roc_auc", error_score="raise")
    assert aucs.min() > 0.65


@pytest.mark.parametrize("name", ["genome", "pair table", "unnamed", "sparse"])
def test_a_pair_classifier_of_the_parts_is_the_same_model(name):
    shared = {"negatives": 3, "holdouts": ["pair", "mixed"], "random_state": 0}
    model = GraphBoostClassifier(**SETTINGS[name], **shared)
    twin = PairClassifier(*model.parts(), **shared)
    assert_array_equal(twin.fit(X, Y).predict_proba(X), model.fit(X, Y).predict_proba(X))


@pytest.mark.filterwarnings("ignore:When `set_output` is configured")
@pytest.mark.parametrize("name", ["links", "named", "unnamed"])
def test_pandas_output_changes_no_score(name):
    expected = pipeline(name).fit(X, Y).predict_proba(X)
    with config_context(transform_output="pandas"):
        assert_allclose(pipeline(name).fit(X, Y).predict_proba(X), expected, atol=1e-6)


def test_the_classifier_follows_features_that_a_search_changes():
    grid = {"graphscores__side_info": [DATA.side_info], "graphscores__evidence": [DATA.evidence]}
    search = GridSearchCV(pipeline("links"), grid, cv=FOLDS, error_score="raise").fit(X, Y)
    assert search.best_estimator_[-1]._has_genome
    assert_array_equal(search.predict_proba(X), pipeline("genome").fit(X, Y).predict_proba(X))


def test_the_classifier_takes_any_two_labels_and_weights():
    features, classifier = GraphBoostClassifier().parts()
    table, labels = features.fit_transform(X, Y), pd.Series(Y).map({0: "no", 1: "yes"})
    with pytest.raises(NotFittedError):
        classifier.predict(table)
    kept = np.arange(len(Y)) % 2 == 0
    scores = classifier.fit(table, labels, sample_weight=kept).predict_proba(table)
    assert_allclose(scores, clone(classifier).fit(table[kept], Y[kept]).predict_proba(table))
    assert_array_equal(classifier.predict(table) == "yes", scores[:, 1] > 0.5)


def test_features_without_names_are_refused_with_the_remedy():
    with pytest.raises(ValueError, match="set_output"):
        make_pipeline(GraphScores(), GraphBoostClassifier().parts()[1]).fit(X, Y)


def test_features_that_read_undated_links_turn_the_history_off(demo):
    model = GraphBoostClassifier(evidence=demo.evidence, holdouts=["pair"], random_state=0)
    assert model.fit(*demo.pairs()).forecasts_
    assert not model.set_params(features=SVDFeatures(2)).fit(*demo.pairs()).forecasts_
