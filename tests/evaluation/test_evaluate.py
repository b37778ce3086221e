import numpy as np
import pandas as pd
import pytest
from imblearn.pipeline import Pipeline
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score

from sklnc import SideInfo
from sklnc.datasets import Dataset, make_dataset
from sklnc.estimators import DegreeBaseline, GraphBoostClassifier, PingClassifier
from sklnc.evaluation import audit, backtest, check_lists, compare, evaluate, make_model
from sklnc.evaluation._statistics import corrected_t, holm, rank_biserial
from sklnc.model_selection import NegativeSampler, PairKFold
from sklnc.transformers import GraphScores


@pytest.fixture(scope="module")
def result(demo):
    return evaluate(["ping", "nrlmf"], demo, cv="pair,lncrna", test_unlinked=True)


def test_figures_equal_scikit_learns_and_carry_their_protocol(demo, result):
    own = result.scores.query("model == 'ping' and cv == 'pair'")
    for column, scoring in (("auc", "roc_auc"), ("aupr", "average_precision")):
        expected = cross_val_score(
            PingClassifier(), *demo.pairs(), cv=PairKFold(random_state=0), scoring=scoring
        )
        np.testing.assert_allclose(own[column], expected)
    summary = result.summary()
    assert summary["model"].tolist() == ["ping", "nrlmf", "degree", "hierarchy"] * 2
    first = summary.iloc[0]
    assert (first["candidates"], first["folds_scored"]) == ("all", 5)
    assert first["prevalence"] == pytest.approx(0.1)
    assert "in the style of" in first["note"]


def test_balanced_and_matched_candidates(demo):
    summary = (
        evaluate([], demo, cv="pair,matched", candidates="balanced")
        .summary()
        .query("model == 'degree'")
    )
    assert summary["prevalence"].tolist() == pytest.approx([0.5, 0.5], abs=0.02)
    assert summary["candidates"].tolist() == ["balanced", "degree-matched"]
    assert summary["auc"].iloc[0] > 0.65
    assert summary["auc"].iloc[1] == pytest.approx(0.5, abs=0.02)


def test_any_splitter_works_and_folds_without_a_link_are_counted():
    data = make_dataset(8, 8, 3)
    summary = (
        evaluate([], Dataset(data.associations, data.side_info), cv=KFold(8), test_unlinked=True)
        .summary()
        .iloc[0]
    )
    assert summary["folds_unscored"] >= 5
    assert summary["folds_scored"] + summary["folds_unscored"] == 8
    assert "no link" in summary["note"]


def test_a_failing_model_costs_the_others_nothing(small):
    result = evaluate({"bad": PingClassifier(alpha=7), "good": "ping"}, small)
    assert list(result.failures) == ["bad"]
    assert "alpha" in result.failures["bad"]
    assert result.summary()["folds_scored"].tolist() == [0, 5, 5, 5]


def test_identical_folds_give_the_same_p_and_a_model_stays_the_reference(demo):
    named, given = (
        evaluate("ping", demo, n_splits=10),
        evaluate("ping", demo, cv=PairKFold(10, random_state=0)),
    )
    assert compare(named)["p"].equals(compare(given)["p"])
    elsewhere = {"other": named.predictions().query("model == 'degree'")}
    assert (
        compare(evaluate("ping", demo, n_splits=10, predictions=elsewhere))["reference"][0]
        == "ping"
    )


def test_the_seeds_of_one_model_are_not_told_apart(small):
    result = evaluate(
        {str(seed): make_model("graphboost", small, seed) for seed in range(4)}, small
    )
    table = pd.concat(compare(result, reference=seed) for seed in "0123")
    table = table[table["model"].str.isdigit() & (table["model"] > table["reference"])]
    assert (table[["p", "disease_p"]] < 0.05).sum().max() <= 1


def test_an_inner_splitter_is_seeded(small):
    search = GridSearchCV(PingClassifier(), {"alpha": [0.5]}, cv=PairKFold(2))
    assert evaluate(search, small, n_splits=2).models["GridSearchCV"].cv.random_state is not None
    assert search.cv.random_state is None


def test_a_network_gives_the_same_figures_however_many_folds_run_at_once(small):
    one, two = (evaluate("vadlp", small, n_splits=2, n_jobs=n).predictions() for n in (1, 2))
    pd.testing.assert_frame_equal(one, two, check_exact=True)


def test_predictions_made_elsewhere_score_alike(demo, result):
    table = result.predictions().query("model == 'nrlmf'").sample(frac=1, random_state=0)
    again = evaluate([], demo, cv="pair,lncrna", test_unlinked=True, predictions={"nrlmf": table})
    own = [r.scores.query("model == 'nrlmf'").reset_index(drop=True) for r in (result, again)]
    pd.testing.assert_frame_equal(*own)
    with pytest.raises(ValueError, match=r"lack a score for .* test pairs"):
        evaluate([], demo, predictions={"nrlmf": table}, random_state=1)


def test_statistics_on_paper():
    # Mean 2 and variance 1 over 3 folds: the error is sqrt(1/3 + 1/2), and t(2) is 4.303.
    half_width, p = corrected_t(np.array([1.0, 2, 3]), 0.5)
    t = 2 / np.sqrt(5 / 6)
    assert half_width == pytest.approx(4.303 * np.sqrt(5 / 6), rel=1e-3)
    assert p == pytest.approx(1 - t / np.sqrt(2 + t**2))
    assert rank_biserial(np.array([1.0, -2, 3, 4, 0])) == pytest.approx(6 / 10)
    np.testing.assert_allclose(
        holm(np.array([0.04, np.nan, 0.01, 0.03])), [0.06, np.nan, 0.03, 0.06]
    )


def test_compare_finds_a_real_gain_and_none_between_twins(result, small):
    row = compare(result).query("cv == 'pair' and model == 'degree'").iloc[0]
    assert row["gain"] > row["gain_ci"] > 0
    assert row["p"] < row["p_holm"] < 0.05
    assert row["disease_p"] < 0.01
    twins = compare([DegreeBaseline(), DegreeBaseline()], small).iloc[0]
    assert (twins["model"], twins["gain"], twins["p"]) == ("degree 2", 0, 1)


@pytest.mark.parametrize("kind", ["preset", "pipeline", "matrix"])
def test_the_audit_exposes_the_leak_on_random_labels(noise, kind):
    X, y = noise
    steps = [
        ("sample", NegativeSampler()),
        ("scores", GraphScores()),
        ("forest", RandomForestClassifier(20)),
    ]
    model = {"preset": GraphBoostClassifier(), "pipeline": Pipeline(steps), "matrix": "nrlmf"}[kind]
    auc = audit(model, Dataset(X[y == 1]), cv="pair", n_splits=3).set_index("model")["auc"]
    assert auc["all labels"] > 0.85
    assert auc["leak-free"] == pytest.approx(0.5, abs=0.07)


def test_backtest_on_paper():
    rows = [("A", "rot", 2000), ("A", "wilt", 2000), ("B", "wilt", 2000), ("C", "scab", 2000)]
    rows += [("A", "scab", 2001), ("B", "rot", 2001), ("LATE", "rot", 2001), ("C", "wilt", None)]
    evidence = pd.DataFrame(rows, columns=["lncrna", "disease", "year"])
    row = backtest("degree", Dataset(evidence, evidence=evidence), 2000, top=1).iloc[0]
    # A leads for scab; B ties with C for rot; LATE was no node yet; the undated link is no test.
    assert (row["diseases"], row["later_links"], row["hits"]) == (2, 2, 1.5)


def test_a_link_known_under_a_subtype_is_no_discovery_and_one_found_under_it_is():
    rows = [("A", "red rot", 2000), ("B", "rot", 2000), ("C", "wilt", 2000), ("D", "wilt", 2000)]
    rows += [("A", "rot", 2001), ("C", "red rot", 2001)]
    evidence = pd.DataFrame(rows, columns=["lncrna", "disease", "year"])
    data = Dataset(evidence, SideInfo(disease_hierarchy=[("red rot", "rot")]), evidence)
    row = backtest("degree", data, 2000, top=1).iloc[0]
    # C is to be found for rot, where it ties with D, and for red rot, where B ties too.
    assert (row["later_links"], row["hits"]) == (2, pytest.approx(1 / 2 + 1 / 3))


@pytest.mark.parametrize("seed", range(3))
def test_the_check_finds_no_gain_in_sparse_random_links(seed):
    random = np.random.default_rng(seed)
    links = pd.DataFrame(
        {"lncrna": random.integers(600, size=400), "disease": random.integers(30, size=400)}
    )
    lists = check_lists("graphboost", Dataset(links)).lists
    chance = lists["hidden"].sum() * 20 / 250
    assert lists["model_hits"].sum() <= chance + 3 * np.sqrt(chance)


def test_lists_are_checked_in_time_if_dated_and_else_on_hidden_links(demo):
    dated, undated = (
        check_lists("ping", data, top=10) for data in (demo, Dataset(demo.associations))
    )
    assert (dated.year is None, undated.year is None) == (False, True)
    # A fifth of the 900 links, less those of a gene that is left with none.
    assert undated.lists["hidden"].sum() == 176
    assert undated.lists["model_hits"].sum() > undated.lists["popularity_hits"].sum()
    assert check_lists("ping", demo, side="lncrna").lists.index.isin(demo.lncrnas).all()


@pytest.mark.parametrize(
    ("name", "cause"), [("xgb", "no model 'xgb'.*graphboost"), ("no.such:Model", "No module")]
)
def test_unknown_models(small, name, cause):
    with pytest.raises(ValueError, match=cause):
        make_model(name, small)
