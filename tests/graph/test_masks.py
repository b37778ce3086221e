import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sklnc.graph import HOLDOUTS, Graph, HashMask, check_labelled


@given(st.sampled_from(HOLDOUTS), st.integers(2, 6), st.integers(0, 2**31))
def test_each_row_is_masked_once_and_never_sees_its_label(small, holdout, n_folds, seed):
    pairs, linked = check_labelled(*small.pairs())
    graph, rows, cols = Graph.from_pairs(pairs, linked, evidence=small.evidence).locate(pairs)
    seen = []
    for part, masked in HashMask(holdout, n_folds, seed).split(graph, rows, cols):
        seen += part.tolist()
        assert not masked.links[rows[part], cols[part]].any()
        assert (masked.links[masked.evidence.rows, masked.evidence.cols] == 1).all()
        if holdout in ("lncrna", "both"):
            assert not masked.degrees("lncrna")[rows[part]].any()
        if holdout in ("disease", "both"):
            assert not masked.degrees("disease")[cols[part]].any()
    assert sorted(seen) == list(range(len(pairs)))


def test_an_unknown_holdout_lists_the_choices():
    with pytest.raises(ValueError, match="'pair', 'lncrna'"):
        HashMask("none")


def test_reports_weigh_by_age_and_by_the_size_of_their_paper():
    evidence = pd.DataFrame(
        [
            ("A", "rot", "1", 2020),
            ("A", "rot", "1", 2020),
            ("A", "rot", "2", 2018),
            ("B", "rot", "1", 2020),
        ],
        columns=["lncrna", "disease", "pmid", "year"],
    )
    graph = Graph.from_pairs(
        *check_labelled([("A", "rot"), ("B", "rot")], [1, 1]), evidence=evidence
    )
    weights = graph.evidence.weights((2, 1), decay=0.3).toarray()
    np.testing.assert_allclose(weights, [[1 / 2 + 0.3**2], [1 / 2]], rtol=1e-6)
