import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.pipeline import FeatureUnion

from sklnc import SideInfo
from sklnc.graph.linalg import best_match_similarity, dense
from sklnc.model_selection import TemporalSplit
from sklnc.transformers import (
    FunctionalSimilarity,
    GraphScores,
    NodeAttributeEmbedder,
    RandomWalkTopology,
    SemanticSimilarity,
    SVDFeatures,
    VGAEFeatures,
    base,
)


@pytest.fixture(scope="module")
def blocks(small):
    X, y = small.pairs()
    graph = small.graph
    lncrnas = FunctionalSimilarity(side_info=small.side_info).fit(X, y).similarity_.to_numpy()
    diseases = SemanticSimilarity(side_info=small.side_info).fit(X).similarity_.to_numpy()
    targets = graph.mirna_profiles("disease").T.tocsr()
    mirnas = best_match_similarity(targets, diseases)
    return (
        lncrnas,
        diseases,
        mirnas,
        dense(graph.links),
        dense(graph.mirna_profiles("lncrna")),
        dense(targets),
    )


@pytest.mark.parametrize("restart", [0.1, 0.8])
def test_walks_equal_the_papers_iteration(small, blocks, restart):
    Sl, Sd, Sm, A, LM, MD = blocks
    W = np.block([[Sl, A, LM], [A.T, Sd, MD.T], [LM.T, MD, Sm]]).astype(float)
    U = (W / W.sum(axis=1, keepdims=True)).T

    def walk(node):
        p = start = np.eye(len(W))[node]
        while abs((new := (1 - restart) * U @ p + restart * start) - p).sum() > 1e-9:
            p = new
        return p

    topology = RandomWalkTopology(restart, normalize=False, side_info=small.side_info).fit(
        *small.pairs()
    )
    pair = [(small.lncrnas[3], small.diseases[5])]
    assert_allclose(topology.transform(pair)[0], np.r_[walk(3), walk(30 + 5)], atol=1e-6)
    rows = topology.set_params(normalize=True).fit(*small.pairs()).transform(pair).reshape(2, -1)
    assert (rows[0, 3], rows[1, 35]) == (0, 0)
    assert_allclose(rows.max(axis=1), 1, rtol=1e-6)


def test_attributes_are_the_papers_two_rows(small, blocks):
    Sl, Sd, _, A, LM, MD = blocks
    embedder = NodeAttributeEmbedder(side_info=small.side_info).fit(*small.pairs())
    found = embedder.transform([(small.lncrnas[3], small.diseases[5])])[0]
    assert_allclose(found, np.r_[Sl[3], LM[3], A[3], A[:, 5], MD[:, 5], Sd[5]])


def test_svd_features_rebuild_the_matrix_and_are_zero_past_its_rank(small):
    X, y = small.pairs()
    svd = SVDFeatures(25).fit(X, y)
    u, v = np.hsplit(svd.transform(X), 2)
    assert_allclose((u * svd.singular_values_ * v).sum(axis=1), y, atol=1e-4)
    assert not u[:, 18:].any()


@pytest.mark.parametrize("transformer", [SVDFeatures(4), GraphScores(), NodeAttributeEmbedder()])
def test_an_unseen_lncrna_looks_like_a_masked_one(small, transformer):
    X, y = small.pairs()
    transformer.set_params(holdout="lncrna").set_output(transform="pandas")
    masked = transformer.fit_transform(X, y).filter(
        regex="^lncrna_(svd|is_new|degree|edge_disease)"
    )
    unseen = transformer.transform([("NEW", small.diseases[0])])[masked.columns]
    assert masked.shape[1]
    assert (masked.to_numpy() == unseen.to_numpy()).all()


def test_members_of_a_union_mask_a_row_alike(small):
    union = FeatureUnion([("svd", SVDFeatures(4)), ("scores", GraphScores())]).set_output(
        transform="pandas"
    )
    table = union.fit_transform(*small.pairs())
    silent = (table.filter(like="lncrna_svd") == 0).all(axis=1)
    assert 0 < silent.mean() < 1
    assert silent.equals(table["scores__lncrna_unlinked"] == 1)


def test_the_vgae_learns_and_a_grid_reaches_its_similarity(small):
    X, y = small.pairs()
    vgae = VGAEFeatures(4, side_info=small.side_info, random_state=0)
    before = vgae.fit(X, y).transform(X)
    losses = vgae.history_["disease"]["train_loss"]
    assert losses.tail(10).mean() < losses.head(10).mean()
    after = vgae.set_params(disease_similarity__alpha=1.0).fit(X, y).transform(X)
    assert_allclose(after[:, :4], before[:, :4])
    assert not np.allclose(after[:, 4:], before[:, 4:])


def test_a_feature_matrix_past_the_limit_is_refused(small, monkeypatch):
    monkeypatch.setattr(base, "MAX_FEATURE_BYTES", 1000)
    with pytest.raises(ValueError, match="sample fewer unknown pairs"):
        SVDFeatures().fit_transform(*small.pairs())


def test_graph_scores_on_paper():
    side_info = SideInfo(disease_hierarchy=[("red rot", "rot"), ("dry rot", "rot"), ("rot", "ill")])
    links = [
        ("A", "red rot"),
        ("B", "red rot"),
        ("B", "rot"),
        ("C", "rot"),
        ("C", "dry rot"),
        ("C", "ill"),
    ]
    scores = GraphScores(side_info=side_info).set_output(transform="pandas").fit(links, [1] * 6)
    row = scores.transform([("A", "rot")]).iloc[0]
    assert row["disease_degree"] == pytest.approx(np.log1p(2))
    assert (row["linked_children"], row["ancestor_agreement"]) == (1, -1)
    # A - red rot - B - rot is the only path, and red rot and B each split it in two.
    assert row["walk_from_lncrna"] == pytest.approx(np.sqrt(1 / 4))


@pytest.mark.parametrize("flip", [False, True])
def test_ease_equals_one_ridge_regression_for_each_node(small, flip):
    X, y = small.pairs()
    A, X = dense(small.graph.links), X.to_numpy()
    i, j = np.argwhere(A == 0)[7]
    pair = np.array([[small.lncrnas[i], small.diseases[j]]])
    if flip:
        A, X, pair, i, j = A.T, X[:, ::-1], pair[:, ::-1], j, i

    def ridge(M, row, column):
        others = np.delete(M, column, axis=1)
        gram = others.T @ others + 100 * np.eye(others.shape[1])
        return others[row] @ np.linalg.solve(gram, others.T @ M[:, column])

    found = (
        GraphScores()
        .set_output(transform="pandas")
        .fit(X, y)
        .transform(pair)
        .filter(like="ease_from")
        .iloc[0]
    )
    assert_allclose(np.sign(found) * found**2, [ridge(A, i, j), ridge(A.T, j, i)], atol=1e-6)


def test_no_evidence_of_test_links_or_of_later_years_reaches_the_scores(demo):
    X, y = demo.pairs()
    train, test = next(TemporalSplit(demo.evidence, 2016, random_state=0).split(X, y))

    def features(evidence):
        return GraphScores(evidence=evidence).fit(X.iloc[train], y[train]).transform(X.iloc[test])

    past = demo.evidence[demo.evidence["year"] <= 2016]
    assert_allclose(features(demo.evidence), features(past))
    assert not np.allclose(features(past), features(past.assign(year=2016)))
