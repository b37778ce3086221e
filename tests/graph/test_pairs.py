import numpy as np
import pandas as pd
import pytest

from sklnc.graph import Graph, check_labelled, check_pairs

ROWS = [("A", "rot"), ("B", "wilt")]


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([("A", "rot", "x")], [1], "two columns"),
        (pd.DataFrame({"lncrna": ["A"]}), [1], "got columns 'lncrna'"),
        (["A", "rot"], [1, 1], "two columns"),
        ([], [], "no rows"),
        ([("A", "rot"), (" ", "rot")], [1, 0], "lncRNA column has a blank name in row 1"),
        ([("A", None), ("B", "rot")], [1, 0], "disease column has a blank name in row 0"),
        ([(0.5, "rot")], [1], "must hold names"),
        (ROWS, [1, 2], "got '2'"),
        (ROWS, ["1", "0"], "numbers 1"),
        (ROWS, [1, np.nan], "missing label"),
        (ROWS, [1], "one label for each"),
        (ROWS, [0, 0], "no links"),
        (ROWS, None, "y is None"),
        ([*ROWS, ROWS[0]], [1, 0, 0], "'A', 'rot' in row 2 .* both 0 and 1"),
    ],
)
def test_the_gate_names_the_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        check_labelled(X, y)


def test_names_that_look_like_missing_values_or_numbers_are_text():
    pairs = check_pairs([("NA", "nan"), (7, "disease"), ("7", "nan")])
    assert pairs.lncrnas.tolist() == ["7", "NA"]
    assert pairs.rows.tolist() == [1, 0, 0]


def test_unused_categories_are_not_nodes(small):
    X, y = small.pairs()
    kept = (X["lncrna"] != small.lncrnas[0]).to_numpy()
    graph = Graph.from_pairs(*check_labelled(X[kept], y[kept]))
    assert graph.lncrnas.names.tolist() == small.lncrnas[1:].tolist()
