import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

from sklnc import SideInfo
from sklnc.estimators import DegreeBaseline


def test_clones_share_it_and_nothing_can_change_it():
    table = pd.DataFrame({"child": ["red rot"], "parent": ["rot"]})
    side_info = SideInfo(disease_hierarchy=table)
    assert clone(DegreeBaseline(side_info=side_info)).side_info is side_info
    table.loc[0, "child"] = "changed"
    handed_out = side_info.disease_hierarchy
    handed_out.loc[0, "child"] = "changed"
    assert side_info.disease_hierarchy["child"].tolist() == ["red rot"]
    with pytest.raises(AttributeError, match="immutable"):
        side_info.diseases = ["rot"]


def test_fit_freezes_the_sorted_union_of_names():
    side_info = SideInfo(
        lncrnas=pd.DataFrame({"lncrna": ["C"]}),
        lncrna_sequences={"A": "ACGT"},
        mirna_disease=pd.DataFrame({"disease": ["blight"], "mirna": ["m"]}),
        disease_hierarchy=[("rot", "ROOT:1")],
    )
    graph = DegreeBaseline(side_info=side_info).fit([("B", "rot")], [1]).graph_
    assert graph.lncrnas.names.tolist() == ["A", "B", "C"]
    assert graph.diseases.names.tolist() == ["blight", "rot"]


def matrix(values, rows="ab", columns="ab"):
    return pd.DataFrame(values, list(rows), list(columns))


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"disease_hierarchy": [("a", "b"), ("b", "c"), ("c", "b")]}, "cycle through 'b', 'c'"),
        ({"disease_hierarchy": [("a", "a")]}, "cycle through 'a'"),
        ({"disease_similarity": matrix(np.ones((2, 3)), columns="abc")}, "square.*'c'"),
        ({"disease_similarity": matrix(np.eye(2), columns="ac")}, "'b', 'c'"),
        ({"disease_similarity": matrix([[1, 0], [np.nan, 1]])}, "NaN.* for 'b'"),
        ({"lncrna_similarity": matrix([[1, 7], [0, 1]])}, "outside 0 to 1 for 'a'"),
        ({"lncrna_similarity": matrix(np.eye(2), "aa", "aa")}, "'a' more than once"),
        ({"lncrna_mirna": pd.DataFrame({"mirna": ["m"], "gene": ["A"]})}, "needs the columns"),
        ({"lncrna_mirna": "file.csv"}, "read_dataset"),
        ({"lncrnas": ["A", ""]}, "blank name"),
    ],
)
def test_bad_tables_name_the_nodes(tables, cause):
    with pytest.raises(ValueError, match=cause):
        SideInfo(**tables)


def test_a_similarity_is_aligned_by_its_labels():
    side_info = SideInfo(disease_similarity=matrix([[0.2, 1], [1, 0.2]], columns="ba"))
    assert side_info.disease_similarity.to_numpy().tolist() == [[1, 0.2], [0.2, 1]]
