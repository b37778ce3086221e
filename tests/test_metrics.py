from itertools import permutations

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, ndcg_score, roc_auc_score
from sklearn.model_selection import GridSearchCV

from sklnc import metrics
from sklnc.estimators import PingClassifier
from sklnc.model_selection import LinkKFold

# For rot the ranks are link, unknown, link, unknown. For wilt all tie. Scab has no link.
X = [(f"L{i}", d) for d, n in (("rot", 4), ("wilt", 4), ("scab", 2)) for i in range(n)]
LABELS = [1, 0, 1, 0, 1, 0, 0, 0, 0, 0]
SCORES = [0.9, 0.8, 0.7, 0.1, 0.5, 0.5, 0.5, 0.5, 0.95, 0.2]


def test_values_worked_out_on_paper():
    table = metrics.per_disease_scores(LABELS, SCORES, X, k=[2])
    assert table.filter(regex="^(n_|au|recall)").to_dict("index") == {
        "rot": pytest.approx(
            {"n_links": 2, "n_pairs": 4, "auc": 3 / 4, "aupr": 5 / 6, "recall_at_2": 1 / 2}
        ),
        "wilt": pytest.approx(
            {"n_links": 1, "n_pairs": 4, "auc": 1 / 2, "aupr": 1 / 4, "recall_at_2": 1 / 2}
        ),
    }
    assert metrics.per_disease_auc(LABELS, SCORES, X) == pytest.approx(5 / 8)
    assert metrics.per_disease_aupr(LABELS, SCORES, X) == pytest.approx(13 / 24)
    assert metrics.recall_at_k(LABELS, SCORES, X, k=3) == pytest.approx(7 / 8)
    assert metrics.pooled_auc(LABELS, SCORES) == pytest.approx((6 + 5 + 3.5) / 21)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 4)), min_size=2))
def test_pooled_metrics_equal_scikit_learns_under_ties(rows):
    labels, scores = np.array(rows).T
    assume(0 < labels.sum() < len(labels))
    assert metrics.pooled_auc(labels, scores) == pytest.approx(roc_auc_score(labels, scores))
    assert metrics.pooled_aupr(labels, scores) == pytest.approx(
        average_precision_score(labels, scores)
    )


def test_the_recall_of_a_list_that_holds_every_candidate_is_blank():
    assert metrics.per_disease_scores(LABELS, SCORES, X, k=[4])["recall_at_4"].isna().all()


def test_one_class_has_no_figure():
    assert np.isnan(metrics.pooled_auc([0, 0], [0.1, 0.2]))


@pytest.mark.parametrize(
    ("labels", "scores", "cause"),
    [([1, 2], [0, 1], "0 or 1"), ([1, 0], [0, np.nan], "NaN"), ([1, 0], [0], "every pair")],
)
def test_bad_input(labels, scores, cause):
    with pytest.raises(ValueError, match=cause):
        metrics.pooled_auc(labels, scores)


def test_scorers_work_in_a_grid_search(demo):
    scoring = {
        "auc": metrics.per_disease_auc_scorer,
        "aupr": metrics.per_disease_aupr_scorer,
        "recall": metrics.recall_at_k_scorer(10),
    }
    folds = LinkKFold(2, random_state=0)
    search = GridSearchCV(
        PingClassifier(), {"alpha": [0.2, 0.8]}, scoring=scoring, refit="auc", cv=folds
    )
    results = search.fit(*demo.pairs()).cv_results_
    assert (results["mean_test_auc"] > 0.6).all()
    assert (results["mean_test_aupr"] < results["mean_test_auc"]).all()


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 2)), min_size=4, max_size=6))
def test_the_top_of_a_list_scores_as_its_mean_over_all_orders_of_the_ties(rows):
    y, scores = np.array([(1, 1), *rows[1:-1], (0, 1)]).T
    orders = [
        y[list(p)] for p in permutations(range(len(y))) if (np.diff(scores[list(p)]) <= 0).all()
    ]
    firsts = np.argmax(orders, axis=1) + 1
    X = [(f"LNC-{i}", "rot") for i in range(len(y))]
    for pairs, per in ((X, "disease"), ([pair[::-1] for pair in X], "lncrna")):
        assert metrics.mrr(y, scores, pairs, per=per) == pytest.approx(np.mean(1 / firsts))
        assert metrics.hits_at_k(y, scores, pairs, 2, per=per) == pytest.approx(
            np.mean(firsts <= 2)
        )
        for k in (2, 10):
            expected = ndcg_score([y], [scores], k=k)
            assert metrics.ndcg(y, scores, pairs, k, per=per) == pytest.approx(expected)


def test_each_list_is_scored_on_its_own_and_a_short_one_has_no_hits():
    X = [(gene, disease) for gene in "ABC" for disease in ("rot", "wilt")]
    y, scores = [0, 1, 1, 0, 0, 0], [0.9, 0.1, 0.8, 0.2, 0.7, 0.3]
    assert metrics.per_disease_scores(y, scores, X)["mrr"].to_dict() == {
        "rot": 1 / 2,
        "wilt": 1 / 3,
    }
    by_lncrna = metrics.per_lncrna_scores(y, scores, X, [1, 2])
    assert by_lncrna["hits_at_1"].to_dict() == {"A": 0, "B": 1}
    assert by_lncrna["hits_at_2"].isna().all()
