"""The field's own form of data: matrices, in memory and in files, with or without names."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_array_equal
from scipy import sparse
from scipy.io import savemat

from sklnc.datasets import Dataset, read_dataset

LINKS = np.array([[0, 1, 1], [1, 0, 0], [0, 0, 0], [1, 1, 0]])
GENES, DISEASES = ["ZQL9", "ZQL2", "ZQL5", "ZQL1"], ["wob", "glim", "snark"]
SIMILARITY = np.array([[1, 0.2, 0.3], [0.2, 1, 0.4], [0.3, 0.4, 1]])
FEATURES = np.array([[5, -2.5], [7, 0], [0, 0], [1, 80]])
FORMS = [np.array, np.ndarray.tolist, sparse.csr_array, sparse.coo_matrix, pd.DataFrame]


def links_of(data):
    names = data.graph.lncrnas.names, data.graph.diseases.names
    return pd.DataFrame(data.graph.links.toarray(), *names).loc[GENES, DISEASES]


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=14)).filter(np.any))
def test_a_nameless_matrix_keeps_its_order_and_its_empty_rows(matrix):
    assert_array_equal(Dataset.from_matrix(matrix).graph.links.toarray(), matrix)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_named_in_order_with_the_matrices_beside_it(form):
    data = Dataset.from_matrix(
        form(LINKS),
        GENES,
        np.array(DISEASES),
        disease_similarity=form(SIMILARITY),
        lncrna_features=form(FEATURES),
        lncrna_mirna=form(np.eye(4, 2)),
        mirna_disease=form(np.array([[0, 0, 1], [0, 0, 0]])),
        disease_hierarchy=[("wob", "glim")],
    )
    tables = data.side_info
    assert_array_equal(links_of(data), LINKS)
    assert_array_equal(tables.disease_similarity.loc[DISEASES, DISEASES], SIMILARITY)
    assert_array_equal(tables.lncrna_features.loc[GENES], FEATURES)
    assert tables.lncrna_mirna.merge(tables.mirna_disease).to_numpy().tolist() == [
        ["ZQL9", "mirna_0", "snark"]
    ]
    assert tables.has("disease_hierarchy")


def test_named_tables_are_matched_by_name():
    similarity = pd.DataFrame(SIMILARITY, DISEASES, DISEASES).iloc[::-1, [1, 0, 2]]
    data = Dataset.from_matrix(
        pd.DataFrame(LINKS, GENES, DISEASES),
        disease_similarity=similarity,
        lncrna_features=pd.Series([3.0], ["ZQL5"]),
        lncrna_mirna=[("ZQL1", "mir-a")],
        lncrna_sequences={"ZQL1": "ACGT"},
    )
    assert_array_equal(links_of(data), LINKS)
    assert_array_equal(data.side_info.disease_similarity.loc[DISEASES, DISEASES], SIMILARITY)
    assert data.side_info.lncrna_features.index.tolist() == ["ZQL5"]


@pytest.mark.parametrize(
    ("matrix", "more", "cause"),
    [
        (LINKS * 0.5, {}, "0.5 in row 0, column 1"),
        (np.where(LINKS, 1, np.nan), {}, "nan in row 0, column 0"),
        (pd.DataFrame(LINKS, GENES).reset_index(), {}, "Names belong in a DataFrame's index"),
        (LINKS[0], {}, "rows and columns"),
        (0 * LINKS, {}, "no links"),
        (LINKS.T, {"lncrnas": GENES}, "4 names, but the matrix has 3 rows"),
        (LINKS, {"diseases": ["wob", "wob", "glim"]}, "'wob' more than once"),
        (LINKS, {"diseases": ["wob", " ", "glim"]}, "blank name"),
        (pd.DataFrame(LINKS, GENES), {"lncrnas": GENES[::-1]}, "another order"),
        (LINKS, {"lncrna_similarity": SIMILARITY}, "3 nameless rows or columns for 4 lncrna"),
        (LINKS, {"lncrna_features": pd.DataFrame(FEATURES, GENES)}, "shares no lncrna name"),
        (LINKS, {"lncrna_mirna": np.eye(4, 2), "mirna_disease": np.eye(3)}, "for 2 mirna"),
        (LINKS, {"similarity": SIMILARITY}, "must be one of"),
    ],
)
def test_what_does_not_fit_is_refused_with_its_cause(matrix, more, cause):
    with pytest.raises(ValueError, match=cause):
        Dataset.from_matrix(matrix, **more)


@pytest.fixture
def lists(write):
    return {
        "lncrnas": write("l.txt", "\n".join(GENES)),
        "diseases": write("d.txt", "\n".join(DISEASES)),
    }


@pytest.mark.parametrize("kind", ["mat", "npy", "txt", "ascii"])
def test_nameless_files_are_named_by_the_lists(kind, lists, tmp_path):
    matrices = {
        "associations": LINKS,
        "disease_similarity": SIMILARITY,
        "lncrna_features": FEATURES,
    }
    savemat(tmp_path / "all.mat", matrices)
    for name, matrix in matrices.items():
        np.save(tmp_path / f"{name}.npy", matrix)
        np.savetxt(tmp_path / f"{name}.txt", matrix)
        np.savetxt(tmp_path / f"{name}.ascii", matrix, fmt="%16.7e", newline=" \r\n")
    paths = {n: tmp_path / (f"all.mat:{n}" if kind == "mat" else f"{n}.{kind}") for n in matrices}
    data = read_dataset(**paths, **lists, names_as_typed=True)
    assert_array_equal(links_of(data), LINKS)
    assert_array_equal(data.side_info.disease_similarity.loc[DISEASES, DISEASES], SIMILARITY)
    assert_array_equal(data.side_info.lncrna_features.loc[GENES], FEATURES)


@pytest.mark.parametrize("text", ["5\n7\n0\n1\n", "0,5\n1,7\n2,0\n3,1\n"])
def test_one_bare_column_is_a_feature_and_row_numbers_are_none(text, lists, write):
    links = write("links.txt", "0 1 1\n1 0 0\n0 0 0\n1 1 0\n")
    data = read_dataset(links, lncrna_features=write("f.csv", text), **lists, names_as_typed=True)
    assert_array_equal(data.side_info.lncrna_features.loc[GENES], FEATURES[:, :1])


def test_a_file_of_several_matrices_or_too_few_rows_is_refused(lists, tmp_path):
    savemat(tmp_path / "all.mat", {"A": LINKS, "S": SIMILARITY})
    for name in ("all.mat", "all.mat:B"):
        with pytest.raises(ValueError, match=r"has 'A', 'S'\. Name one, as in FILE\.mat:A"):
            read_dataset(tmp_path / name, **lists)
    with pytest.raises(ValueError, match="3 rows have no names, and --lncrnas has 4"):
        read_dataset(tmp_path / "all.mat:A", lncrna_features=tmp_path / "all.mat:S", **lists)


@pytest.mark.parametrize(
    "text",
    [
        pd.DataFrame(LINKS, GENES, DISEASES).to_csv(sep=" "),
        pd.DataFrame(LINKS, GENES, DISEASES).to_string(),
        pd.DataFrame(LINKS, GENES, DISEASES).to_csv(sep=" ", index_label="lncRNA"),
        pd.DataFrame(LINKS, GENES).to_csv(sep=" ", header=False),
        "lncRNA disease\nZQL9 glim\nZQL9  snark\nZQL2 wob\nZQL1 wob\nZQL1 glim\n",
    ],
    ids=["no corner", "aligned", "corner", "no header", "pairs"],
)
def test_names_between_spaces_are_read(text, lists, write):
    data = read_dataset(write("links.txt", text), **lists, names_as_typed=True)
    assert_array_equal(links_of(data), LINKS)


def test_a_space_inside_a_name_never_cuts_it_silently(write):
    with pytest.raises(ValueError, match="row 3"):
        read_dataset(write("links.txt", "lncRNA disease\nZQL1 wob\nZQL2 glim fever\nZQL3 wob\n"))
    names = write("d.txt", "wobsomy 21\nwobsomy 18\nwobsomy 13\n")
    data = read_dataset(
        write("l.csv", "lncrna,disease\nZQL1,wob"), diseases=names, names_as_typed=True
    )
    assert data.diseases.tolist() == ["wob", "wobsomy 13", "wobsomy 18", "wobsomy 21"]
