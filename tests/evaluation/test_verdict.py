"""The answer that an evaluation opens with."""

import numpy as np
import pytest

from sklnc.evaluation import audit_evaluation, best_models, compare, evaluate, make_folds
from sklnc.report import describe_best
from sklnc.report._evaluation_page import describe_pairs


@pytest.fixture(scope="module")
def guesses(demo):
    tests = make_folds(demo, "pair,both").to_frame().query("role == 'test'")
    noise = np.random.default_rng(0).normal(size=len(tests))
    return {
        "guess": tests.assign(score=noise),
        "seer": tests.assign(score=noise + 4 * tests["label"]),
    }


@pytest.mark.parametrize("order", [["guess", "seer"], ["seer", "guess"]])
def test_the_best_model_is_tested_wherever_it_was_typed(demo, guesses, order):
    result = evaluate({}, demo, cv="pair,both", predictions={name: guesses[name] for name in order})
    best = best_models(result)
    assert (
        best[["model", "clears", "runner_up", "leads"]].to_numpy().tolist()
        == [["seer", True, "guess", True]] * 2
    )
    tests = compare(result, reference=order).query(
        "cv == 'pair' and model in ('degree', 'hierarchy')"
    )
    assert tests["reference"].tolist() == [order[0]] * 2 + [order[1]] * 2
    assert best["p"][0] == pytest.approx(2 * tests["p"][tests["reference"] == "seer"].max())


def test_a_guess_does_not_clear_the_baselines(demo, guesses):
    result = evaluate({}, demo, cv="pair,both", predictions={"guess": guesses["guess"]})
    assert all("guess does not clear" in text for text in describe_best(result).values())
    earlier = evaluate("degree", demo).predictions()
    assert "No model but" in describe_best(evaluate({}, demo, predictions=earlier))["pair"]


def test_the_pairs_of_a_fold_are_counted(demo):
    result = evaluate("degree", demo, cv="pair,both", test_unlinked=True)
    assert describe_pairs(result, "pair") == (
        "Of 9,000 pairs, the average fold trained on 7,200 pairs (720 links), tested 1,800 pairs "
        "(180 links) and left out none."
    )
    assert "left out 2,880 pairs" in describe_pairs(result, "both")


def test_an_audit_names_its_model_and_its_leaky_row_cannot_win(small):
    result = audit_evaluation("ping", small, cv="pair", n_splits=3)
    for table in (result.scores, result.summary(), compare(result, reference="leak-free")):
        assert set(table["audited"]) == {"ping"}
        assert set(table["model"][table["leaky"]]) == {"all labels"}
    assert best_models(result)["model"].tolist() == ["leak-free"]
