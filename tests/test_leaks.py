"""Nothing finds random labels, and each test here finds them once its guard is taken away."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import FeatureUnion, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler, TargetEncoder

from sklnc import SideInfo, estimators, transformers
from sklnc.datasets import Dataset, fetch_fu2018, fetch_lncrnadisease, fetch_mndr
from sklnc.estimators import PairClassifier, PingClassifier, _last_step
from sklnc.evaluation import SPLITS, LeakWarning, Referee, audit, backtest, compare, evaluate
from sklnc.graph import HashMask
from sklnc.model_selection import TemporalSplit
from sklnc.transformers import GaussianProfileSimilarity, GraphScores, SVDFeatures


class Hostile(ClassifierMixin, BaseEstimator):
    """Scores a pair by all that its parameters, its rows and their categories give away."""

    def __init__(self, side_info=None, evidence=None, anything=None):
        self.side_info = side_info
        self.evidence = evidence
        self.anything = anything

    def fit(self, X, y):
        self.classes_, self.links_ = np.array([0, 1]), X[y == 1].astype(str)
        return self

    def decision_function(self, X):
        X, score = X.astype(str), np.zeros(len(X))
        others = [getattr(value, "associations", value) for value in self.anything or ()]
        for table in (t for t in (self.evidence, *others) if t is not None):
            score += 9 * pd.MultiIndex.from_frame(X).isin(table[list(X)].to_numpy().tolist())
        for side in X:
            score += ~X[side].isin(self.links_[side])  # listed, so it must have a link somewhere
            listed = getattr(self.side_info, f"{side}s", None) or []
            score -= X[side].map({name: i / len(listed) for i, name in enumerate(listed)}).fillna(0)
        return score


def factory(evidence):
    """Hide the evidence from `get_params`."""
    links = set(map(tuple, evidence[["lncrna", "disease"]].to_numpy()))
    marks = FunctionTransformer(lambda X: [[tuple(row) in links] for row in X.to_numpy()])
    return make_pipeline(marks, LogisticRegression())


@pytest.fixture(scope="module")
def random_data():
    """Sparse random links, with dates, a hierarchy, and the genes listed by their degree."""
    random = np.random.default_rng(0)
    rows, cols = np.nonzero(random.random((900, 60)) < 0.04)
    links = pd.DataFrame({"lncrna": [f"g{i}" for i in rows], "disease": [f"d{j}" for j in cols]})
    evidence = links.assign(pmid=range(len(links)), year=random.integers(2010, 2020, len(links)))
    side_info = SideInfo(
        lncrnas=links["lncrna"].value_counts().index,
        disease_hierarchy=[(f"d{j}", f"d{j + 1}") for j in range(0, 60, 2)],
    )
    return Dataset(links, side_info, evidence)


def hostile(data):
    return Hostile(data.side_info, data.evidence, [data, data.evidence.drop(columns="year")])


@pytest.fixture
def no_referee(monkeypatch):
    def everything(self, model, view, year=None):
        return model.build(self.data) if hasattr(model, "build") else clone(model)

    return lambda: monkeypatch.setattr(Referee, "model_for", everything)


@pytest.mark.parametrize("cv", [*SPLITS, "temporal"])
@pytest.mark.parametrize("candidates", ["all", "balanced"])
def test_a_hostile_model_scores_at_chance_under_every_split(
    random_data, no_referee, cv, candidates
):
    def auc():
        splitter = (
            TemporalSplit(random_data.evidence, 2015, negatives=0.5) if cv == "temporal" else cv
        )
        result = evaluate(hostile(random_data), random_data, cv=splitter, candidates=candidates)
        return result.summary()["auc"][0]

    assert auc() == pytest.approx(0.5, abs=0.045)
    no_referee()
    assert auc() > 0.95


def test_and_in_the_audit_the_backtest_a_grid_and_a_factory(random_data, no_referee, monkeypatch):
    model = hostile(random_data)
    grid = GridSearchCV(Hostile(), {"evidence": [random_data.evidence]}, cv=2, scoring="roc_auc")
    monkeypatch.setattr("sklnc.evaluation._models.resolve_name", lambda name: Hostile)

    def figures():
        scores = evaluate([grid, "own:Hostile"], random_data, n_splits=2).summary()["auc"][:2]
        audited = audit(model, random_data, cv="pair").set_index("model")["auc"]["leak-free"]
        return [*scores, audited], backtest(model, random_data, 2015)["aupr"][0]

    aucs, aupr = figures()
    assert aucs == pytest.approx([0.5] * 3, abs=0.04)
    assert aupr < 0.03
    no_referee()
    aucs, aupr = figures()
    assert min(*aucs, aupr) > 0.6


def test_a_factory_is_called_for_each_fold_with_that_folds_evidence(random_data, monkeypatch):
    monkeypatch.setattr("sklnc.evaluation._models.resolve_name", lambda name: factory)
    assert evaluate("own:factory", random_data, n_splits=2).summary()["auc"][0] == 0.5


def test_the_node_list_gives_no_gain_unless_its_nodes_are_tested(random_data):
    data = Dataset(random_data.associations)
    fair = evaluate(["graphboost", Hostile()], data, cv="pair,matched", n_splits=3)
    assert fair.summary()["auc"].between(0.45, 0.55).all()
    assert (
        evaluate(Hostile(), data, test_unlinked=True).summary()["auc"][0]
        > fair.summary()["auc"][1] + 0.03
    )


def test_a_table_of_all_nodes_brings_no_later_node_into_a_backtest(demo):
    def hits(**tables):
        data = Dataset(demo.associations, demo.side_info.replace(**tables), demo.evidence)
        return backtest("ping", data, 2012)

    eye = pd.DataFrame(np.eye(len(demo.lncrnas)), demo.lncrnas, demo.lncrnas)
    tables = {"lncrna_similarity": eye, "lncrna_sequences": dict.fromkeys(demo.lncrnas, "ACGT")}
    pd.testing.assert_frame_equal(hits(**tables), hits())


def from_links(data, table):
    links, X_y = data.graph.links.toarray(), data.pairs()
    u, s, _ = np.linalg.svd(links, full_matrices=False)
    features = {
        "svd": u[:, :5] * s[:5],
        "pca": StandardScaler().fit_transform(PCA(4).fit_transform(links)),
        "degree": np.c_[np.log1p(links.sum(axis=1)), np.arange(len(links))],
        "rows": links,
    }
    if table in features:
        return {"lncrna_features": pd.DataFrame(features[table], data.lncrnas)}
    if table == "pairs":
        return {"pair_features": data.associations.assign(score=1.0)}
    builder = {
        "gaussian": GaussianProfileSimilarity(side="disease"),
        "functional": transformers.FunctionalSimilarity(side_info=data.side_info),
        "fused": transformers.FusedSimilarity(side_info=data.side_info),
    }[table]
    return {f"{builder.side}_similarity": builder.fit(*X_y).similarity_}


@pytest.mark.parametrize(
    "table", ["gaussian", "functional", "fused", "svd", "pca", "degree", "rows", "pairs"]
)
def test_a_table_that_was_computed_from_the_links_is_withheld(demo, table):
    tables = from_links(demo, table)
    referee = Referee(demo)
    with pytest.warns(LeakWarning, match=f"withheld: '{next(iter(tables))}'"):
        model = referee.model_for(PingClassifier(side_info=demo.side_info.replace(**tables)), demo)
    assert model.side_info.tables == demo.side_info.tables


@pytest.mark.filterwarnings("ignore::sklnc.evaluation.LeakWarning")
def test_every_table_of_results_says_so_and_a_trusted_one_is_never_called_leak_free(noise):
    data = Dataset(noise[0][noise[1] == 1])
    data = Dataset(data.associations, SideInfo(**from_links(data, "fused")))
    result = evaluate("nrlmf", data, n_splits=2)
    for table in (result.scores, result.summary(), compare(result)):
        assert table["note"].str.contains("withheld: 'lncrna_similarity'").all()
    options = {"cv": "lncrna", "n_splits": 3}
    assert audit("nrlmf", data, **options).set_index("model")["auc"]["leak-free"] < 0.56
    trusted = audit("nrlmf", data, trust_tables=True, **options).set_index("model")
    assert trusted["auc"]["training labels"] > 0.65
    assert trusted["note"].str.contains("may leak").all()


@pytest.mark.parametrize("fetch", [fetch_fu2018, fetch_lncrnadisease, fetch_mndr])
def test_real_semantic_similarities_pass(public, fetch):
    assert Referee(fetch()).view().side_info.has("disease_similarity")


@pytest.fixture
def no_masks(monkeypatch):
    def unmasked(self, graph, rows, cols):
        yield np.arange(len(rows)), graph

    return lambda: monkeypatch.setattr(HashMask, "split", unmasked)


def forest_auc(features, labels):
    forest = RandomForestClassifier(30, min_samples_leaf=3, random_state=0)
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    return cross_val_score(forest, features, labels, cv=folds, scoring="roc_auc").mean()


class Spy(DummyClassifier):
    """Measures how much the rows that it is trained on tell of their labels."""

    def fit(self, X, y):
        half = X.shape[1] // 2
        self.auc_ = forest_auc(np.c_[X, (X[:, :half] * X[:, half : 2 * half]).sum(axis=1)], y)
        return super().fit(X, y)


@pytest.mark.parametrize(
    "model",
    [
        estimators.GraphBoostClassifier(),
        estimators.VGHBClassifier(feature_set="linear"),
        PairClassifier(transformers.NodeAttributeEmbedder(), None),
        PairClassifier(
            make_pipeline(ColumnTransformer([("id", "passthrough", [0, 1])]), GraphScores()), None
        ),
        PairClassifier(FeatureUnion([("a", make_pipeline(GraphScores(), StandardScaler()))]), None),
    ],
    ids=["graphboost", "svd", "attributes", "identity first", "nested"],
)
@pytest.mark.parametrize("holdouts", [None, ["pair"]])
def test_a_classifier_is_not_shown_its_labels(noise, no_masks, model, holdouts):
    model = clone(model).set_params(
        classifier=Spy(), holdouts=holdouts, negatives=3, random_state=0
    )
    assert model.fit(*noise).classifier_.auc_ < 0.57
    no_masks()
    assert model.fit(*noise).classifier_.auc_ > 0.7


@pytest.mark.parametrize("n_components", [10, 32])
def test_the_product_of_an_svds_vectors_tells_no_training_label(noise, no_masks, n_components):
    def auc():
        u, v = np.hsplit(SVDFeatures(n_components, holdout="pair").fit_transform(*noise), 2)
        return roc_auc_score(noise[1], (u * v).sum(axis=1))

    assert auc() == pytest.approx(0.5, abs=0.04)
    no_masks()
    assert auc() > 0.8


class Opaque(TransformerMixin, BaseEstimator):
    def fit(self, X, y):
        self.inner_ = GraphScores().fit(X, y)
        return self

    def transform(self, X):
        return self.inner_.transform(X)


@pytest.mark.parametrize("hidden", [Opaque(), TargetEncoder()])
def test_a_transformer_that_no_mask_reaches_is_an_error(noise, hidden):
    features = FeatureUnion([("svd", SVDFeatures(2)), ("hidden", hidden)])
    with pytest.raises(ValueError, match="holdouts needs to mask"):
        PairClassifier(features, LogisticRegression(), holdouts=["pair"]).fit(*noise)


def test_an_inner_search_does_not_test_on_repeats_of_its_training_rows(noise, monkeypatch):
    search = GridSearchCV(
        RandomForestClassifier(20), {"min_samples_leaf": [1]}, cv=3, scoring="roc_auc"
    )
    model = PairClassifier(SVDFeatures(8), search, holdouts=["pair"] * 6, random_state=0)
    assert model.fit(*noise).classifier_.best_score_ < 0.57
    monkeypatch.setattr(_last_step, "keep_repeats_together", lambda *args: None)
    assert model.fit(*noise).classifier_.best_score_ > 0.6


@pytest.mark.parametrize("model", [GraphScores(), PingClassifier()])
def test_repeated_pairs_get_a_warning(noise, model):
    rows = np.r_[0 : len(noise[1]), 0:7]
    with pytest.warns(UserWarning, match="7 repeated pairs.*StratifiedKFold"):
        model.fit(noise[0].iloc[rows], noise[1][rows])


def test_row_numbers_as_names_tell_nothing_of_the_files_order():
    # The first rows and columns have the most links, as in a file that is sorted by them.
    rates = np.outer(0.97 ** np.arange(150), 0.97 ** np.arange(120))
    data = Dataset(np.argwhere(np.random.default_rng(0).random(rates.shape) < rates))
    assert evaluate("graphboost", data, cv="both", n_splits=2).summary()["auc"][0] == pytest.approx(
        0.5, abs=0.03
    )
