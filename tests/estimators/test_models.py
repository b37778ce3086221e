from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from imblearn.pipeline import Pipeline
from numpy.testing import assert_allclose
from scipy.stats import spearmanr
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import FeatureUnion, make_pipeline
from sklearn.svm import LinearSVC

from sklnc import SideInfo
from sklnc.datasets import Dataset, make_dataset
from sklnc.estimators import (
    AttentionFusionClassifier,
    DegreeBaseline,
    GraphBoostClassifier,
    HierarchyBaseline,
    NewtonBoostingClassifier,
    PairClassifier,
    VADLPClassifier,
    VGHBClassifier,
)
from sklnc.estimators._logistic import MonotoneLogistic
from sklnc.evaluation import evaluate, make_model
from sklnc.model_selection import DiseaseKFold, NegativeSampler, PairKFold
from sklnc.ranking import rank_candidates
from sklnc.transformers import (
    ConvAutoencoder,
    FusedSimilarity,
    NodeAttributeEmbedder,
    RandomWalkTopology,
    SuppliedSimilarity,
    SVDFeatures,
    VariationalAutoencoder,
    VGAEFeatures,
)


def test_baselines_on_paper():
    links = [("A", "red rot"), ("A", "wilt"), ("B", "wilt")]
    queries = [("A", "rot"), ("B", "red rot"), ("NEW", "wilt")]
    products = np.array([3 * 1, 2 * 2, 1 * 3])
    assert_allclose(
        DegreeBaseline().fit(links, [1] * 3).predict_proba(queries)[:, 1], products / (products + 3)
    )
    hierarchy = HierarchyBaseline(side_info=SideInfo(disease_hierarchy=[("red rot", "rot")]))
    assert hierarchy.fit(links, [1] * 3).predict(queries).tolist() == [1, 0, 0]


def test_graphboost_beats_popularity_under_every_split(demo):
    model = GraphBoostClassifier(side_info=demo.side_info)
    summary = evaluate(model, demo, cv="pair,lncrna,disease,both", n_splits=2).summary()
    auc = summary.pivot(index="cv", columns="model", values="auc")
    assert (auc["graphboost"] > auc["degree"] + 0.05).all()


@pytest.mark.parametrize(
    ("model", "params"),
    [
        (
            VADLPClassifier,
            {"classifier__dropout": 0.1, "autoencoder__n_components": 8, "fine_tune": False},
        ),
        (VADLPClassifier, {"classifier__dropout": 0.1, "autoencoder__batch_size": 8}),
        (
            RandomWalkTopology,
            {"lncrna_similarity__side_info": None, "disease_similarity__fallback__decay": 0.8},
        ),
    ],
)
def test_the_order_of_set_params_does_not_matter(model, params):
    def described(model):
        parts = [model._part(name) for name in model._default_parts()]
        return [repr(part.get_params()) for part in parts]

    expected = described(model().set_params(**params))
    for order in permutations(params):
        changed = model()
        for name in order:
            changed = clone(changed.set_params(**{name: params[name]}))
        assert described(changed) == expected
    if "fine_tune" in params:
        assert changed.parts()[1].max_epochs == 30
    with pytest.raises(ValueError, match="Invalid parameter 'nonsense'"):
        model().set_params(**{f"{next(iter(params)).partition('__')[0]}__nonsense": 1})


@pytest.mark.parametrize(
    "model",
    [
        SuppliedSimilarity(holdout="pair"),
        VGAEFeatures(lncrna_similarity=FusedSimilarity(n_folds=3)),
        VADLPClassifier(use_attention=False, classifier=RandomForestClassifier()),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(small, model):
    with pytest.raises(ValueError, match=r"do(es)? nothing"):
        model.fit(*small.pairs())


def test_graphboost_learns_from_history_only_where_there_is_enough(demo, small):
    def forecasts(data, **params):
        model = GraphBoostClassifier(evidence=data.evidence, random_state=0, **params)
        return model.fit(*data.pairs()).forecasts_

    assert forecasts(demo)
    assert not forecasts(demo, history=0)
    assert not forecasts(small)


def test_nodes_whose_pairs_are_all_unknown_are_ranked_like_new_ones(demo):
    X, y = demo.pairs()
    lncrna, disease = X["lncrna"].isin(demo.lncrnas[::4]), X["disease"].isin(demo.diseases[::7])
    new, both = (lncrna | disease).to_numpy(), X[lncrna & disease]
    model = GraphBoostClassifier(side_info=demo.side_info, random_state=0)
    as_unknown = model.fit(X, y * ~new).predict_proba(both)[:, 1]
    as_absent = model.fit(X[~new], y[~new]).predict_proba(both)[:, 1]
    assert spearmanr(as_unknown, as_absent).statistic > 0.8


@pytest.mark.parametrize("dated", [True, False])
def test_a_gene_about_which_nothing_is_known_outranks_no_studied_one(demo, dated):
    strangers = ["Z1", "SYN-LNC99999", *(f"ZIB{i}-AS1" for i in range(100))]
    side_info = SideInfo(
        lncrnas=strangers, lncrna_sequences=dict.fromkeys(strangers[2:], "ACGT" * 9)
    )
    data = Dataset(demo.associations, side_info, demo.evidence if dated else None)
    model = make_model("graphboost", data).fit(*data.pairs())
    for disease in [*data.diseases[:9], "a new disease"]:
        scores = model.predict_proba([(name, disease) for name in [*data.lncrnas, "NEVER-SEEN"]])
        studied = np.isin([*data.lncrnas, "NEVER-SEEN"], data.associations["lncrna"])
        assert scores[studied, 1].min() > scores[~studied, 1].max()


def test_one_huge_screen_does_not_lead_every_new_genes_list(demo):
    screen = pd.DataFrame(
        {"lncrna": [f"SCREENED{i}" for i in range(1500)], "disease": "screen rot"}
    )
    evidence = pd.concat([demo.evidence, screen.assign(pmid="one paper", year=2015)])
    data = Dataset(evidence, SideInfo(lncrnas=["NEW"]), evidence)
    model = make_model("graphboost", data).fit(*data.pairs())
    assert "screen rot" not in set(rank_candidates(model, data, lncrna="NEW", top=3)["disease"])


def test_links_that_all_come_from_one_paper_are_all_used(demo):
    model = GraphBoostClassifier(evidence=demo.associations.assign(pmid="one paper"))
    assert model.fit(*demo.pairs()).features_.graph_.links.nnz == len(demo.associations)


def test_an_lncrna_without_links_is_ranked_from_its_sequence():
    random = np.random.default_rng(0)
    X = [(f"L{i}", f"rot {j}") for i in range(40) for j in range(10)]
    y = [i % 2 == j % 2 and random.random() < 0.8 for i in range(40) for j in range(10)]
    sequences = {
        f"L{i}": "".join(random.choice(list("AAACGT" if i % 2 else "ACGTTT"), 300))
        for i in range(42)
    }
    model = GraphBoostClassifier(
        side_info=SideInfo(lncrna_sequences=sequences), random_state=0
    ).fit(X, y)
    scores = model.predict_proba([("L41", f"rot {j}") for j in range(10)])[:, 1]
    assert scores[1::2].min() > scores[::2].max()


def test_the_monotone_model_is_logistic_regression_without_negative_weights():
    random = np.random.default_rng(0)
    X = random.normal(size=(3000, 3))
    y = (X @ [2, 1, -1] + random.logistic(size=3000) > 2).astype(int)
    reference = LogisticRegression(C=1e6, class_weight="balanced").fit(X[:, :2], y)
    assert_allclose(MonotoneLogistic(0).fit(X, y).coef_, [*reference.coef_[0], 0], atol=0.01)


def test_pair_classifier_samples_repeats_and_predicts_in_chunks(small, monkeypatch):
    class Counting(LinearSVC):
        def fit(self, X, y):
            self.counts_ = np.bincount(y).tolist()
            return super().fit(X, y)

    X, y = small.pairs()
    model = PairClassifier(
        SVDFeatures(3), Counting(), negatives=2, holdouts=["pair", "both"], random_state=0
    )
    whole = model.fit(X, y).predict_proba(X)
    # Less the few rows whose lncRNA or disease loses its last link to the first mask.
    assert model.classifier_.counts_ == pytest.approx([2 * 220, 2 * 110], rel=0.1)
    monkeypatch.setattr(PairClassifier, "_chunk_size", lambda self: 7)
    assert_allclose(model.predict_proba(X), whole, atol=1e-6)
    with pytest.raises(ValueError, match="no unknown pairs"):
        model.fit(X[y == 1], y[y == 1])


def test_vghb_as_a_pipeline_in_a_grid_search(small):
    features = [
        ("svd", SVDFeatures()),
        ("vgae", VGAEFeatures(max_epochs=5, side_info=small.side_info)),
    ]
    model = Pipeline(
        [
            ("balance", NegativeSampler(random_state=0)),
            ("features", FeatureUnion(features)),
            ("classifier", NewtonBoostingClassifier(20)),
        ]
    )
    grid = {"features__svd__n_components": [4, 32]}
    search = GridSearchCV(model, grid, cv=DiseaseKFold(2), scoring="roc_auc", error_score="raise")
    assert (
        len(rank_candidates(search.fit(*small.pairs()), small, disease=small.diseases[0], top=5))
        == 5
    )


@pytest.mark.parametrize(("feature_set", "width"), [("both", 12), ("linear", 6), ("nonlinear", 6)])
def test_vghb_feature_sets(small, feature_set, width):
    model = VGHBClassifier(n_components=3, feature_set=feature_set, holdouts=None)
    assert model.fit(*small.pairs()).n_features_out_ == width


def test_vadlp_as_a_pipeline_in_a_grid_search_with_attention_or_a_forest(small):
    side_info, quick = small.side_info, {"n_components": 4, "max_epochs": 2, "random_state": 0}
    views = [
        (
            "topology",
            make_pipeline(RandomWalkTopology(side_info=side_info), ConvAutoencoder(**quick)),
        ),
        (
            "attributes",
            make_pipeline(NodeAttributeEmbedder(side_info=side_info), ConvAutoencoder(**quick)),
        ),
        (
            "distribution",
            make_pipeline(
                NodeAttributeEmbedder(side_info=side_info), VariationalAutoencoder(**quick)
            ),
        ),
    ]
    steps = [
        ("balance", NegativeSampler(random_state=0)),
        ("views", FeatureUnion(views)),
        ("last", "passthrough"),
    ]
    grid = {"last": [AttentionFusionClassifier(3, max_epochs=3), RandomForestClassifier(10)]}
    search = GridSearchCV(
        Pipeline(steps), grid, cv=PairKFold(2), scoring="roc_auc", error_score="raise"
    )
    assert np.isfinite(search.fit(*small.pairs()).cv_results_["mean_test_score"]).all()


@pytest.mark.parametrize("fine_tune", [True, False])
@pytest.mark.parametrize("off", ["use_topology", "use_attributes", "use_vae", "use_attention"])
def test_vadlp_ablations(small, off, fine_tune):
    X, y = small.pairs()
    model = VADLPClassifier(fine_tune=fine_tune, holdouts=None, random_state=0, **{off: False})
    weights = model.fit(X, y).attention_weights(X)
    assert weights.shape == (len(X), 3 if off == "use_attention" else 2)
    assert_allclose(weights.sum(axis=1), 1, rtol=1e-5)
    assert np.allclose(weights, weights[0, 0]) == (off == "use_attention")


def test_vadlp_scores_by_index_as_it_does_from_built_pairs(small):
    X, y = small.pairs()
    model = VADLPClassifier(side_info=small.side_info, random_state=0).fit(X, y)
    X = [*X.to_numpy().tolist(), ["NEW", "new rot"]]
    assert_allclose(
        model.predict_proba(X),
        model.classifier_.predict_proba(model.features_.transform(X)),
        atol=1e-5,
    )


def test_vadlp_takes_another_classifier_and_refuses_a_large_graph(small):
    model = VADLPClassifier(classifier=RandomForestClassifier(5), holdouts=None)
    assert model.fit(*small.pairs()).classifier_.n_features_in_ == 3 * 32
    with pytest.raises(ValueError, match=r"limit of 5,000.*GraphBoost"):
        VADLPClassifier().fit(*make_dataset(6000, 10, 9000).pairs())
