import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import ndcg_score, roc_auc_score

from sklnc import estimators, metrics
from sklnc.datasets import Dataset, make_dataset
from sklnc.evaluation import _loo, leave_one_link_out
from sklnc.graph import check_labelled, is_among

TINY = make_dataset(12, 8, 30, random_state=2)


class Peeker(ClassifierMixin, BaseEstimator):
    """Scores the links of its labels and of its evidence."""

    def __init__(self, evidence=None):
        self.evidence = evidence

    def fit(self, X, y):
        self.classes_, self.links_ = np.array([0, 1]), X[y == 1]
        return self

    def decision_function(self, X):
        return 1.0 * is_among(X, self.links_) + is_among(X, self.evidence)


def test_each_figure_is_that_of_a_plain_refit_without_the_link():
    X, y = TINY.pairs()
    rows = []
    for link in np.flatnonzero(y):
        model = estimators.PingClassifier().fit(X, np.where(np.arange(len(y)) == link, 0, y))
        scores, listed = model.predict_proba(X)[:, 1], (y == 0) | (np.arange(len(y)) == link)
        lists = {"all": listed} | {side: listed & (X[side] == X[side][link]) for side in X}
        for among, kept in lists.items():
            if kept.sum() > 1:
                truth, own = y[kept], scores[kept]
                figures = roc_auc_score(truth, own), ndcg_score([truth], [own], k=3)
                table = metrics.per_disease_scores(truth, own, ["rot"] * len(own), [3]).iloc[0]
                rows.append((among, *figures, table["mrr"], table["hits_at_3"]))
    columns = ["among", "auc", "ndcg_at_3", "mrr", "hits_at_3"]
    expected = pd.DataFrame(rows, columns=columns).groupby("among").mean()
    summary = leave_one_link_out("ping", TINY, test_unlinked=True).summary(3)
    found = summary[summary["model"] == "ping"][columns].set_index("among")
    pd.testing.assert_frame_equal(found, expected)


@pytest.mark.parametrize("name", ["NRLMF", "MFLDA", "SIMCLDA", "LDAP", "LightGCN"])
def test_the_quick_route_ranks_as_a_fit_from_scratch(name, monkeypatch):
    model = getattr(estimators, f"{name}Classifier")(side_info=TINY.side_info)
    model.set_params(**{"n_bags" if name == "LDAP" else "max_iter": 2})
    quick = leave_one_link_out(model, TINY, grouped=True).ranks
    monkeypatch.setattr(_loo, "_is_built_in", lambda model: False)
    pd.testing.assert_frame_equal(leave_one_link_out(model, TINY, grouped=True).ranks, quick)


@pytest.mark.parametrize("grouped", [False, True])
def test_no_model_sees_the_link_or_its_evidence(grouped):
    summary = leave_one_link_out(Peeker(TINY.evidence), TINY, grouped=grouped).summary()
    assert summary[summary["model"] == "Peeker"]["auc"].tolist() == [0.5] * 3
    assert ("together" in summary["note"][0]) == grouped


def test_a_group_shares_no_node_and_the_groups_are_few(demo):
    pairs, linked = check_labelled(*demo.pairs())
    groups = _loo._without_shared_nodes(pairs, np.flatnonzero(linked))
    assert sorted(np.concatenate(groups)) == np.flatnonzero(linked).tolist()
    assert all(len(set(pairs.rows[g])) == len(set(pairs.cols[g])) == len(g) for g in groups)
    assert len(groups) < 2 * max(
        demo.associations[side].value_counts().max() for side in demo.associations
    )


def test_a_nodes_only_link_and_a_node_without_links_count_only_on_request():
    data = Dataset.from_matrix([[1, 1, 0], [1, 1, 1], [0, 1, 0], [0, 0, 0]])
    for unlinked, expected in ((False, (4, 3)), (True, (6, 6))):
        ranks = leave_one_link_out("degree", data, test_unlinked=unlinked).ranks.query(
            "among == 'all'"
        )
        assert (len(ranks), ranks["candidates"].max()) == expected
    with pytest.raises(ValueError, match="No link can be left out"):
        leave_one_link_out("degree", Dataset.from_matrix(np.eye(3)))
