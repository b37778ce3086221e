import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import cross_val_predict

from sklnc import SideInfo
from sklnc.datasets import make_dataset
from sklnc.estimators import DegreeBaseline
from sklnc.model_selection import (
    DiseaseKFold,
    HierarchyKFold,
    IndependentNodeKFold,
    LinkKFold,
    LncRNAKFold,
    PairKFold,
    TemporalSplit,
)

K_FOLDS = [PairKFold, LinkKFold, LncRNAKFold, DiseaseKFold, IndependentNodeKFold]
DATA = make_dataset(30, 18, 110, random_state=1)
X, Y = DATA.pairs()


def names(rows, table=X):
    return set(map(tuple, table.iloc[rows].to_numpy()))


@given(st.sampled_from(K_FOLDS), st.integers(2, 5), st.integers(0, 99))
def test_folds_depend_on_the_names_not_on_order_or_repeats(splitter, n_splits, seed):
    order = np.random.default_rng(seed).permutation(np.r_[0 : len(Y), 0:40])
    folds = splitter(n_splits, n_repeats=2, random_state=seed)
    both = list(zip(folds.split(X, Y), folds.split(X.iloc[order], Y[order]), strict=True))
    assert len(both) == folds.get_n_splits() == 2 * n_splits
    for (train, test), (other_train, other_test) in both:
        assert names(train) == names(order[other_train])
        assert names(test) == names(order[other_test])
        assert not names(train) & names(test)
    assert names(both[0][0][1]) != names(both[n_splits][0][1])


@pytest.mark.parametrize(
    ("splitter", "new"),
    [
        (PairKFold(), []),
        (LncRNAKFold(), ["lncrna"]),
        (DiseaseKFold(), ["disease"]),
        (IndependentNodeKFold(3, all_blocks=True), ["lncrna", "disease"]),
    ],
)
def test_test_folds_partition_the_rows_and_hold_only_new_nodes(splitter, new):
    splitter.random_state = 0
    for train, test in splitter.split(X, Y):
        for side in new:
            assert not set(X[side].iloc[train]) & set(X[side].iloc[test])
    scores = cross_val_predict(DegreeBaseline(), X, Y, cv=splitter, method="predict_proba")
    assert scores.shape == (len(Y), 2)


def test_pair_folds_share_the_links_equally():
    assert [Y[test].sum() for _, test in PairKFold(random_state=0).split(X, Y)] == [22] * 5


def test_link_folds_test_against_all_unknown_pairs_not_trained_on():
    for train, test in LinkKFold(random_state=0).split(X, Y):
        assert (Y[train].sum(), len(train), Y[test].sum()) == (88, 176, 22)
        assert len(train) + len(test) == len(Y)
    with pytest.raises(ValueError, match="No unknown pair is left"):
        list(LinkKFold(negatives=2).split(*DATA.pairs(negatives=1)))


@pytest.mark.parametrize(
    ("splitter", "cause"),
    [
        (LncRNAKFold(31), "31 folds from 30 lncRNAs"),
        (DiseaseKFold(19), "19 folds from 18 diseases"),
        (IndependentNodeKFold(19), "19 folds from 18 diseases"),
        (LinkKFold(111), "111 folds from 110 links"),
        (PairKFold(541), "541 folds from 540 pairs"),
        (HierarchyKFold(), "needs side_info"),
        (TemporalSplit(DATA.evidence, 2030), "both up to it and after"),
    ],
)
def test_nonsense_is_refused(splitter, cause):
    with pytest.raises(ValueError, match=cause):
        list(splitter.split(X, Y))


def test_groups_are_ignored_with_a_warning():
    with pytest.warns(UserWarning, match="ignores groups"):
        next(PairKFold().split(X, Y, groups=Y))


def test_hierarchy_folds_give_no_test_link_away():
    above = {
        "red rot": ["rot", "ill"],
        "dry rot": ["rot", "ill"],
        "rot": ["ill"],
        "wilt": ["ill"],
        "ill": [],
    }
    side_info = SideInfo(disease_hierarchy=[(d, up[0]) for d, up in above.items() if up])
    random = np.random.default_rng(0)
    found = [(f"L{i}", d) for i in range(20) for d in above if random.random() < 0.3]
    links = {(lncrna, d) for lncrna, disease in found for d in [disease, *above[disease]]}
    table = pd.DataFrame([(f"L{i}", d) for i in range(20) for d in above])
    labels = np.array([tuple(row) in links for row in table.to_numpy()])

    def implied(some):
        return {(lncrna, d) for lncrna, disease in some for d in above[disease]}

    specific, tested = links - implied(links), set()
    for train, test in HierarchyKFold(3, side_info=side_info, random_state=0).split(table, labels):
        known, hidden = names(train, table) & links, names(test, table) & links
        assert not hidden & implied(known)
        assert known == (known & specific) | implied(known & specific)
        tested |= hidden
    assert tested == specific


def test_temporal_split_trains_on_the_past_and_tests_on_its_nodes():
    first = DATA.evidence.groupby(["lncrna", "disease"])["year"].min()
    splitter = TemporalSplit(DATA.evidence, [2014, 2017], random_state=0)
    for year, (train, test) in zip([2014, 2017], splitter.split(X, Y), strict=True):
        past = names(train[Y[train] == 1])
        assert past == set(first.index[first <= year])
        assert all(first[link] > year for link in names(test[Y[test] == 1]))
        assert set(X["lncrna"].iloc[test]) <= {lncrna for lncrna, _ in past}
