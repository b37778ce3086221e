"""GraphBoost's scores where a disease x disease matrix would be too large."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge

from sklnc.graph import linalg
from sklnc.transformers import GraphScores
from sklnc.transformers._scores import _neighbours, _walks


def fitted(data, **params):
    return GraphScores(side_info=data.side_info, **params).fit(*data.pairs())


def test_blocks_of_columns_give_the_scores_of_whole_matrices(small, monkeypatch):
    X, _ = small.pairs()
    whole = fitted(small).transform(X)
    monkeypatch.setattr(linalg, "_BLOCK_CELLS", 50)
    np.testing.assert_allclose(fitted(small).transform(X), whole, atol=1e-6)


def test_each_disease_keeps_its_nearest_neighbours(demo, monkeypatch):
    whole = _neighbours.disease_kernels(fitted(demo).graph_)
    monkeypatch.setattr(_neighbours, "_MAX_DENSE", 10)
    monkeypatch.setattr(_neighbours, "_NEIGHBOURS", 6)
    scores = fitted(demo)
    for name, kernel in _neighbours.disease_kernels(scores.graph_).items():
        assert sparse.issparse(kernel)
        is_nearest = np.argsort(np.argsort(-whole[name], axis=0, kind="stable"), axis=0) < 6
        np.testing.assert_array_equal(kernel.toarray(), whole[name] * is_nearest)
    pairs = demo.pairs()[0][:200].astype(str).to_numpy().tolist()
    with_a_new_name = scores.transform([*pairs, ("LNC-new", "synthetic blorquim 1b")])
    np.testing.assert_allclose(with_a_new_name[:-1], scores.transform(pairs), atol=1e-5)


@pytest.mark.parametrize("disease", [0, 3, 9, 17])
def test_ease_regresses_on_the_best_linked_diseases(small, disease, monkeypatch):
    monkeypatch.setattr(_walks, "_MAX_HUBS", 6)
    scores = fitted(small).featurizer_
    links = scores.context.graph.links.toarray()
    hubs = np.argsort(-links.sum(axis=0), kind="stable")[:6]
    found = scores.by_name(np.arange(len(links)), np.full(len(links), disease))
    found = {name: values * np.abs(values) for name, values in found.items() if "ease_f" in name}
    ridge, target = Ridge(100, fit_intercept=False), links[:, disease]
    others = links[:, hubs[hubs != disease]]
    expected = ridge.fit(others, target).predict(others)
    np.testing.assert_allclose(found["ease_from_diseases"], expected, atol=1e-5)
    expected = ridge.fit(links[1:, hubs], target[1:]).predict(links[:1, hubs])
    np.testing.assert_allclose(found["ease_from_lncrnas"][0], expected, atol=1e-5)
