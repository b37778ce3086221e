import itertools

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from sklnc import SideInfo
from sklnc.transformers import (
    FunctionalSimilarity,
    FusedSimilarity,
    GaussianProfileSimilarity,
    NameSimilarity,
    SemanticSimilarity,
    SequenceSimilarity,
    SuppliedSimilarity,
    base,
)

# "a" reaches the root both directly and through "mid"; "lone" is outside the hierarchy.
TREE = SideInfo(
    disease_hierarchy=[("a", "mid"), ("a", "root"), ("b", "mid"), ("mid", "root"), ("c", "root")]
)
X = [("L1", "a"), ("L1", "b"), ("L2", "b"), ("L2", "c"), ("L3", "c"), ("L4", "lone")]
Y = [1, 1, 1, 1, 1, 0]


def similarity(builder, **params):
    return builder.set_params(**{"side_info": TREE} | params).fit(X, Y).similarity_


def test_wang_on_paper():
    # a: a 1, mid .5, root .5.   b: b 1, mid .5, root .25.   c: c 1, root .5.
    found = similarity(SemanticSimilarity())
    assert found.loc["a", "b"] == pytest.approx((1 + 0.75) / (2 + 1.75))
    assert found.loc["b", "c"] == pytest.approx(0.75 / (1.75 + 1.5))
    assert found.loc["lone"].tolist() == [0, 0, 0, 1]


def test_idssim_on_paper():
    # Of 5 terms, 5 lie at or below the root and 3 at or below mid: decays of .5 and .9.
    # a: a 1, mid .9, root .5.   b: b 1, mid .9, root .45.
    found = similarity(SemanticSimilarity("idssim"))
    assert found.loc["a", "b"] == pytest.approx((1.8 + 0.95) / (2.4 + 2.35))


def test_functional_on_paper():
    ab, ac, bc = 1.75 / 3.75, 1 / 3.5, 0.75 / 3.25
    found = similarity(FunctionalSimilarity())
    assert found.loc["L1", "L2"] == pytest.approx((ab + 1 + 1 + max(ac, bc)) / 4)
    assert found.loc["L1", "L3"] == pytest.approx((ac + bc + max(ac, bc)) / 3)
    assert found.loc["L4"].tolist() == [0, 0, 0, 1]


def test_functional_equals_a_plain_loop(small):
    side_info, (rows, labels) = small.side_info, small.pairs()
    diseases = SemanticSimilarity(side_info=side_info).fit(rows).similarity_
    found = FunctionalSimilarity(side_info=side_info).fit(rows, labels).similarity_
    sets = small.associations.groupby("lncrna")["disease"].agg(list)
    for one, other in itertools.combinations(sets.index[:10], 2):
        block = diseases.loc[sets[one], sets[other]]
        expected = (block.max(axis=0).sum() + block.max(axis=1).sum()) / sum(block.shape)
        assert found.loc[one, other] == pytest.approx(expected, abs=1e-6)


def test_gaussian_on_paper():
    lncrnas = similarity(GaussianProfileSimilarity())
    assert lncrnas.loc["L1", "L3"] == pytest.approx(np.exp(-3 / (5 / 4)))
    diseases = similarity(GaussianProfileSimilarity(2.0, side="disease"))
    assert diseases.loc["a", "b"] == pytest.approx(np.exp(-2 * 1 / (5 / 4)))


def test_fusion_blends_its_parts():
    parts = (
        similarity(SemanticSimilarity("idssim")),
        similarity(GaussianProfileSimilarity(side="disease")),
    )
    assert_allclose(
        similarity(FusedSimilarity(0.3, side="disease")), 0.3 * parts[0] + 0.7 * parts[1], atol=1e-6
    )


def test_sequences_on_paper():
    side_info = SideInfo(lncrna_sequences={"L1": "AAAC", "L2": "aacnuu", "L3": "A"})
    found = similarity(SequenceSimilarity(2), side_info=side_info)
    # AA 2, AC 1 against AA 1, AC 1, TT 1.
    assert found.loc["L1", "L2"] == pytest.approx(3 / np.sqrt(5 * 3))
    assert found.loc["L3"].tolist() == [0, 0, 1, 0]


def test_names_relate_even_a_disease_that_fit_never_saw():
    builder = NameSimilarity().fit([("L", "leaf blight"), ("L", "root rot")])
    blight, rot = builder.transform([("L", "Stem Blight")])[0]
    assert blight > 0.4
    assert rot == 0


def test_without_a_hierarchy_the_supplied_matrix_or_the_identity_stands_in():
    supplied = SideInfo(
        disease_similarity=pd.DataFrame([[1, 0.3], [0.3, 1]], ["b", "a"], ["b", "a"])
    )
    assert_allclose(similarity(SemanticSimilarity(), side_info=None), np.eye(4))
    assert similarity(SemanticSimilarity(), side_info=supplied).loc["a", "b"] == pytest.approx(0.3)
    both = TREE.replace(disease_similarity=supplied.disease_similarity)
    assert similarity(SuppliedSimilarity(SemanticSimilarity()), side_info=both).loc["a", "c"] == 0


def test_a_nested_builder_keeps_its_own_side_info():
    nested = FunctionalSimilarity(SemanticSimilarity(side_info=TREE))
    assert_allclose(similarity(nested, side_info=None), similarity(FunctionalSimilarity()))


def test_too_many_nodes_are_refused(monkeypatch):
    monkeypatch.setattr(base, "MAX_DENSE_NODES", 3)
    with pytest.raises(ValueError, match=r"limit of 3.*GraphBoost"):
        similarity(GaussianProfileSimilarity())


def against_published(data, builder):
    found = builder.set_params(side_info=data.side_info).fit(*data.pairs()).similarity_
    published = data.side_info.disease_similarity.loc[found.index, found.index]
    off_diagonal = ~np.eye(len(found), dtype=bool)
    return found.to_numpy()[off_diagonal], published.to_numpy()[off_diagonal]


def test_wang_reproduces_the_published_fu_matrix(tidy):
    found, published = against_published(tidy("fu2018"), SemanticSimilarity(decay=0.8))
    assert np.mean(abs(found - published) < 1e-5) > 0.99
    assert abs(found - published).max() < 0.016


@pytest.mark.parametrize("name", ["lncrnadisease2017", "mndr2"])
def test_idssim_is_close_to_the_published_matrices(tidy, name):
    assert (
        np.corrcoef(
            *against_published(tidy(name), SemanticSimilarity("idssim", census=(3852, 29579)))
        )[0, 1]
        > 0.99
    )
