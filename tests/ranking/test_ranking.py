import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sklnc import SideInfo
from sklnc.datasets import Dataset
from sklnc.estimators import DegreeBaseline, PingClassifier
from sklnc.ranking import confirm_candidates, lists, rank_candidates

EVIDENCE = pd.DataFrame(
    [
        ("A", "red rot", "1"),
        ("B", "rot", "2"),
        ("B", "dry wilt", "2"),
        ("C", "dry wilt", "3"),
        ("C", "wilt", "4"),
        ("D", "dry wilt", "5"),
    ],
    columns=["lncrna", "disease", "pmid"],
)
SIDE_INFO = SideInfo(
    lncrnas=["E"],
    disease_hierarchy=[("red rot", "rot"), ("rot", "ill"), ("wilt", "ill")],
    lncrna_mirna=[("C", "mir1")],
    mirna_disease=[("mir1", "rot")],
)
MIRNA_EVIDENCE = pd.DataFrame({"mirna": ["mir1"], "disease": ["rot"], "pmid": ["9"]})
DATA = Dataset(EVIDENCE, SIDE_INFO, EVIDENCE, MIRNA_EVIDENCE)
MODEL = DegreeBaseline().fit(*DATA.pairs())


def test_links_known_directly_or_under_a_subtype_are_not_offered():
    table = rank_candidates(MODEL, DATA, disease="ROT")
    assert table[["lncrna", "rank", "popularity_rank"]].to_numpy().tolist() == [
        ["C", 1, 1],
        ["D", 2, 2],
        ["E", 3, 3],
    ]
    assert set(rank_candidates(MODEL, DATA, lncrna="a")["disease"]) == {"dry wilt", "wilt"}


def test_a_term_that_only_the_hierarchy_has_can_be_asked_for():
    assert rank_candidates(MODEL, DATA, disease="ill")["lncrna"].tolist() == ["D", "E"]


def test_ties_go_by_name():
    assert rank_candidates(MODEL, DATA, disease="red rot", top=3)["lncrna"].tolist() == [
        "B",
        "C",
        "D",
    ]


def test_reasons_name_the_facts_and_their_papers():
    first = rank_candidates(MODEL, DATA, disease="rot").iloc[0]
    assert first["similar_diseases"] == "wilt (PMID 4)"
    assert first["similar_lncrnas"] == "B (PMID 2)"
    assert first["shared_mirnas"] == "mir1 (PMID 9)"


def test_a_disease_that_is_only_spelt_alike_is_no_reason():
    data = Dataset([("A", "leaf rot"), ("B", "leaf rotation")])
    table = rank_candidates(DegreeBaseline().fit(*data.pairs()), data, disease="leaf rot")
    assert table["similar_diseases"].tolist() == [""]


def test_a_disease_with_the_same_genes_is_a_reason():
    data = Dataset(
        [*((g, d) for g in "ABC" for d in ("rot", "wilt")), ("D", "wilt"), ("D", "scab")]
    )
    table = rank_candidates(DegreeBaseline().fit(*data.pairs()), data, disease="rot")
    assert table["similar_diseases"].tolist() == ["wilt"]


def test_queries_are_shown_as_typed_and_none_vanishes_in_silence():
    data = Dataset([("A", "rot"), ("A", "wilt"), ("B", "wilt")])
    with pytest.warns(UserWarning, match="No candidate for 'Wilt'"):
        table = rank_candidates(MODEL, data, disease=["ROT", "Wilt", "rot"])
    assert table["asked_as"].tolist() == ["ROT; rot"]


def test_a_query_with_nothing_left_gives_an_empty_list():
    data = Dataset(pd.DataFrame({"lncrna": ["A"], "disease": ["rot"]}))
    table = rank_candidates(DegreeBaseline().fit(*data.pairs()), data)
    assert table.empty
    assert {"disease", "lncrna", "rank", "score"} <= set(table)


@given(st.integers(1, 40), st.sampled_from([1, 50, 10**6]))
def test_lists_are_the_top_of_a_plain_sort_whatever_the_chunks(small, top, chunk):
    data = Dataset(small.associations)
    X, y = data.pairs()
    model = PingClassifier().fit(X, y)
    unknown = X[y == 0].astype(str).assign(score=model.predict_proba(X[y == 0])[:, 1])
    expected = (
        unknown.sort_values(["disease", "score", "lncrna"], ascending=[True, False, True])
        .groupby("disease")
        .head(top)
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lists, "_PAIRS_PER_CHUNK", chunk)
        found = rank_candidates(model, data, top=top, reasons=False)
    assert found[list(expected)].to_numpy().tolist() == expected.to_numpy().tolist()


def test_only_the_pairs_of_the_query_are_scored():
    seen = []

    class Spy:
        def decision_function(self, X):
            seen.extend(X["disease"])
            return np.zeros(len(X))

    rank_candidates(Spy(), DATA, disease="wilt")
    assert seen == ["wilt"] * 4


def test_a_confirmation_from_a_training_paper_does_not_count():
    reports = pd.DataFrame(
        [("C", "red rot", "other", "77"), ("D", "rot", "other", "5")],
        columns=["lncrna", "disease", "source", "pmid"],
    )
    table = confirm_candidates(rank_candidates(MODEL, DATA, disease="rot"), DATA, reports)
    assert table[["confirmed", "confirmed_by", "not_independent"]].to_numpy().tolist() == [
        [True, "other (PMID 77)", ""],
        [False, "", "other (PMID 5)"],
        [False, "", ""],
    ]
    assert not confirm_candidates(
        rank_candidates(MODEL, DATA, disease="wilt", top=1), DATA, reports
    )["confirmed"].any()
