"""Sample weights, sparse features, a user's skorch net, and the vectors that models learn."""

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from lightgbm import LGBMClassifier
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from skorch import NeuralNetBinaryClassifier, NeuralNetClassifier

from sklnc import estimators
from sklnc.datasets import Dataset
from sklnc.estimators import GraphBoostClassifier, PairClassifier
from sklnc.estimators._weights import rows_by_weight
from sklnc.evaluation import evaluate
from sklnc.nets import SeedTorch
from sklnc.transformers import GaussianProfileSimilarity, NodeAttributeEmbedder, SVDFeatures

WEIGHTED = {
    "graphboost": GraphBoostClassifier(holdouts=["pair"]),
    "native": PairClassifier(SVDFeatures(4), make_pipeline(StandardScaler(), LogisticRegression())),
    "resampled": PairClassifier(SVDFeatures(4), KNeighborsClassifier(), holdouts=["pair"] * 2),
    "newton": PairClassifier(SVDFeatures(4), estimators.NewtonBoostingClassifier(30)),
    "nrlmf": estimators.NRLMFClassifier(),
    "ldap": estimators.LDAPClassifier(n_bags=2),
    "lightgcn": estimators.LightGCNClassifier(max_iter=20),
}


def scores(model, X, y, **weights):
    return clone(model).set_params(random_state=0).fit(X, y, **weights).predict_proba(X)[:, 1]


@pytest.mark.parametrize("name", WEIGHTED)
def test_weights_move_the_scores_and_ones_do_not(name, small):
    (X, y), model = small.pairs(), WEIGHTED[name]
    plain = scores(model, X, y)
    assert_allclose(scores(model, X, y, sample_weight=np.ones(len(y))), plain, atol=1e-5)
    weights = np.where(y == 1, 4.5, 0.5)
    heavy = scores(model, X, y, sample_weight=weights)
    assert heavy.mean() > plain.mean() + 0.03
    assert_array_equal(scores(model, X[::-1], y[::-1], sample_weight=weights[::-1])[::-1], heavy)


@pytest.mark.parametrize("name", ["graphboost", "nrlmf"])
def test_a_row_of_no_weight_is_left_out_of_the_graph_too(name, small):
    X, y = small.pairs()
    kept = (X["lncrna"] != small.lncrnas[0]).to_numpy() & (np.arange(len(y)) % 3 > 0)
    model = clone(WEIGHTED[name]).set_params(random_state=0)
    expected = clone(model).fit(X[kept], y[kept]).predict_proba(X)
    assert_allclose(model.fit(X, y, sample_weight=kept).predict_proba(X), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, 1], "one weight for each"),
        ([1, -1, 1], "negative"),
        ([0, 1, 1], "every link"),
        ([1, np.nan, 1], "NaN"),
    ],
)
def test_bad_weights_are_refused(weights, cause):
    with pytest.raises(ValueError, match=cause):
        estimators.NRLMFClassifier().fit(
            [("A", "rot"), ("A", "wilt"), ("B", "rot")], [1, 0, 0], weights
        )


@given(st.lists(st.floats(0.01, 1000), min_size=1, max_size=40))
def test_rows_are_drawn_in_proportion_to_their_weights(weights):
    weights = np.array(weights)
    counts = np.bincount(rows_by_weight(weights, np.ones(len(weights))), minlength=len(weights))
    assert_allclose(counts, weights / weights.sum() * counts.sum(), atol=1 + 1e-9)


class Dense(LogisticRegression):
    def fit(self, X, y):
        self.was_sparse_ = sparse.issparse(X)
        return super().fit(X, y)


@pytest.mark.parametrize("holdouts", [None, ["pair", "lncrna"]])
@pytest.mark.parametrize("classifier", [Dense(tol=1e-9), GaussianNB()])
def test_sparse_features_score_as_dense_ones(small, classifier, holdouts):
    def fitted(is_sparse):
        names = OneHotEncoder(handle_unknown="ignore", sparse_output=is_sparse)
        model = PairClassifier(make_union(names, SVDFeatures(3)), classifier, holdouts=holdouts)
        return model.set_params(random_state=0).fit(X, y)

    X, y = small.pairs()
    assert_allclose(fitted(True).predict_proba(X), fitted(False).predict_proba(X), atol=1e-5)
    assert getattr(fitted(True).classifier_, "was_sparse_", True)


def test_graphboost_takes_sparse_features(small):
    with_sparse, with_dense = (
        scores(
            GraphBoostClassifier(features=OneHotEncoder(sparse_output=s), holdouts=["pair"]),
            *small.pairs(),
        )
        for s in (True, False)
    )
    assert_array_equal(with_sparse, with_dense)


class Perceptron(torch.nn.Sequential):
    def __init__(self, n_outputs=2):
        super().__init__(
            torch.nn.LazyLinear(8), torch.nn.Dropout(0.2), torch.nn.Linear(8, n_outputs)
        )


def net(**more):
    loss = torch.nn.CrossEntropyLoss
    return NeuralNetClassifier(Perceptron, criterion=loss, max_epochs=2, verbose=0, **more)


@pytest.mark.parametrize(
    "last",
    [
        net(),
        make_pipeline(StandardScaler(with_mean=False), net()),
        NeuralNetBinaryClassifier(Perceptron, module__n_outputs=1, max_epochs=2, verbose=0),
    ],
    ids=["two outputs", "in a pipeline", "one output"],
)
def test_a_skorch_net_in_a_pair_classifier_follows_its_seed(small, last):
    X, y = small.pairs()
    model = PairClassifier(make_union(OneHotEncoder(), SVDFeatures(3)), last, holdouts=["pair"])
    first, before = scores(model, X, y), torch.get_rng_state()
    clone(model).fit(X, y)
    assert torch.equal(torch.get_rng_state(), before)
    torch.rand(1)
    assert_array_equal(scores(model, X, y), first)
    assert not np.array_equal(scores(model, X, y, sample_weight=1 + y), first)


def test_a_skorch_net_ends_a_pipeline_seeded_by_its_callback_or_by_evaluate(small):
    X, y = small.pairs()
    first, again, other = (
        make_pipeline(SVDFeatures(3), net(callbacks=[SeedTorch(seed)])).fit(X, y).predict_proba(X)
        for seed in (1, 1, 2)
    )
    assert_array_equal(first, again)
    assert not np.array_equal(first, other)
    first, again = (evaluate(make_pipeline(SVDFeatures(3), net()), small, n_splits=2) for _ in "12")
    assert not first.failures
    pd.testing.assert_frame_equal(first.predictions(), again.predictions())


@pytest.mark.parametrize(
    "features", [NodeAttributeEmbedder(), GaussianProfileSimilarity(side="disease")]
)
def test_any_name_makes_a_column_that_lightgbm_takes(features):
    names = ["Fever, Glim", "Fever%2C Glim", "WUG:7", '"odd" [rot] {x}']
    X, y = Dataset.from_matrix(np.eye(6, 4), diseases=names).pairs()
    model = make_pipeline(features, LGBMClassifier(n_estimators=1, verbose=-1))
    columns = model.set_output(transform="pandas").fit(X, y)[0].get_feature_names_out()
    assert len(set(columns)) == len(columns)
    assert any(column.endswith("_WUG%3A7") for column in columns)


@pytest.mark.parametrize("name", ["NRLMF", "MFLDA", "SelMFDF", "SIMCLDA", "LightGCN"])
def test_the_products_of_the_named_vectors_are_the_raw_scores(name, small):
    model = getattr(estimators, f"{name}Classifier")(max_iter=5, side_info=small.side_info)
    vectors = model.fit(*small.pairs()).embeddings_
    assert vectors["lncrna"].index.tolist() == small.lncrnas.tolist()
    expected = model.scores_.loc[small.lncrnas, small.diseases]
    assert_allclose(vectors["lncrna"] @ vectors["disease"].T, expected, atol=1e-4)


def test_a_pair_classifier_has_the_vectors_of_its_features(small):
    X, y = small.pairs()
    model = estimators.VGHBClassifier(n_components=3, classifier=GaussianNB(), holdouts=None)
    vectors = model.fit(X, y).embeddings_
    lncrnas, diseases = (vectors[side].loc[X[side]].to_numpy() for side in X)
    expected = np.c_[lncrnas[:, :3], diseases[:, :3], lncrnas[:, 3:], diseases[:, 3:]]
    assert_allclose(model.features_.transform(X), expected, atol=1e-6)
    assert not hasattr(
        PairClassifier(NodeAttributeEmbedder(), GaussianNB()).fit(X, y), "embeddings_"
    )


@pytest.mark.parametrize(
    "table", ["disease_similarity", "lncrna_similarity", "lncrna_features", "lncrna_mirna"]
)
def test_lightgcn_places_a_new_node_by_each_kind_of_table(table):
    """All nodes have the same degree, so only the table can tell."""
    blocks = np.equal.outer(np.arange(24) % 2, np.arange(24) % 2)
    value = blocks if "similarity" in table else blocks[:, :2]
    data = Dataset.from_matrix(blocks, **{table: value})
    (X, y), side = data.pairs(), table.partition("_")[0]
    new = X[side].isin(data.nodes(side)[:4]).to_numpy()
    model = estimators.LightGCNClassifier(max_iter=40, side_info=data.side_info, random_state=0)
    assert roc_auc_score(y[new], model.fit(X[~new], y[~new]).predict_proba(X[new])[:, 1]) > 0.95


def test_lightgcn_finds_nothing_in_random_labels_and_learns_in_batches(noise, monkeypatch):
    monkeypatch.setattr("sklnc.estimators.baselines._lightgcn._PAIRS_PER_STEP", 800)
    model = estimators.LightGCNClassifier(max_iter=100, learning_rate=0.03)
    result = evaluate(model, Dataset(noise[0][noise[1] == 1]), cv="pair,lncrna", n_splits=2)
    assert result.summary()["auc"].between(0.45, 0.55).all()
    blocks = Dataset.from_matrix(np.equal.outer(np.arange(60) % 2, np.arange(50) % 2))
    assert evaluate(model, blocks, n_splits=2).summary()["auc"][0] > 0.95


@pytest.mark.parametrize("engine", ["auto", "lightgbm", "sklearn"])
def test_each_boosting_engine_finds_the_weighted_share_of_the_links(engine):
    X, y = np.repeat([[0.0], [1.0]], 100, axis=0), np.arange(200) % 2
    weights = np.where((X[:, 0] == 1) & (y == 1), 1.5, 0.5)
    model = estimators.NewtonBoostingClassifier(60, learning_rate=0.3, subsample=1.0, engine=engine)
    assert_allclose(
        model.fit(X, y, weights).predict_proba([[0], [1]])[:, 1], [0.5, 0.75], atol=0.02
    )


def test_a_grid_reaches_graphboosts_scores(small):
    model = GraphBoostClassifier(side_info=small.side_info, holdouts=["pair"])
    fitted = clone(model.set_params(graph_scores__n_folds=3)).fit(*small.pairs()).features_
    assert (fitted.n_folds, fitted.side_info) == (3, small.side_info)
