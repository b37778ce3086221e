"""The papers' autoencoders must rebuild their input better than its mean does."""

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score

from sklnc import datasets
from sklnc.estimators import VGHBClassifier
from sklnc.transformers import (
    ConvAutoencoder,
    FusedSimilarity,
    NodeAttributeEmbedder,
    VariationalAutoencoder,
    VGAEFeatures,
)


@pytest.fixture(scope="module", params=["demo", "lncrnadisease", "mndr", "fu2018"])
def data(request):
    if request.param == "demo":
        return request.getfixturevalue("demo")
    request.getfixturevalue("public")
    return getattr(datasets, f"fetch_{request.param}")()


def rebuilt_similarities(vgae, data):
    """Yield, for each side, the products' correlation with it and the share of it explained."""
    X, y = data.pairs()
    vgae.fit(X, y)
    for side, vectors in (
        ("lncrna", vgae.featurizer_.lncrnas),
        ("disease", vgae.featurizer_.diseases),
    ):
        similarity = FusedSimilarity(side=side, side_info=data.side_info).fit(X, y).similarity_
        apart = ~np.eye(len(vectors), dtype=bool)
        wanted, products = similarity.to_numpy()[apart], (vectors @ vectors.T)[apart]
        error = np.mean((expit(products + vgae.intercept_[side]) - wanted) ** 2)
        yield np.corrcoef(products, wanted)[0, 1], 1 - error / wanted.var()


@pytest.mark.parametrize("n_components", [10, 32])
def test_the_vgae_rebuilds_the_similarity(data, n_components):
    vgae = VGAEFeatures(n_components, side_info=data.side_info, random_state=0)
    for correlation, explained in rebuilt_similarities(vgae, data):
        assert correlation > 0.65
        assert explained > 0.4


def test_so_does_the_published_one_on_the_whole_graph(data):
    vgae = VGHBClassifier.as_published(data.side_info).parts()[0]["vgae"]
    lncrnas, diseases = rebuilt_similarities(vgae.set_params(random_state=0), data)
    assert diseases[0] > 0.5
    assert min(lncrnas[1], diseases[1]) > 0.1


def test_an_untrained_vgae_does_not(demo):
    vgae = VGAEFeatures(max_epochs=1, learning_rate=1e-12, side_info=demo.side_info, random_state=0)
    assert max(explained for _, explained in rebuilt_similarities(vgae, demo)) < 0.05


def test_a_well_trained_vgae_carries_no_training_label_past_the_masks(noise):
    X, y = noise
    vgae = VGAEFeatures(max_epochs=200, learning_rate=0.02, holdout="pair", random_state=0)
    forest = RandomForestClassifier(20, min_samples_leaf=3, random_state=0)
    folds = StratifiedKFold(2, shuffle=True, random_state=0)
    aucs = cross_val_score(forest, vgae.fit_transform(X, y), y, cv=folds, scoring="roc_auc")
    assert aucs.mean() < 0.56


@pytest.mark.parametrize("n_neighbors", [3, 999, None])
def test_the_vgae_encodes_a_listed_node_without_links_as_it_does_a_new_one(small, n_neighbors):
    X, y = small.pairs()
    rows = [*X.to_numpy().tolist(), ["LISTED", small.diseases[0]]]
    vgae = VGAEFeatures(4, n_neighbors=n_neighbors, max_epochs=3, random_state=0).fit(rows, [*y, 0])
    listed, new = vgae.transform([rows[-1], ["NEW", small.diseases[0]]])
    assert np.abs(new[:4]).max() > 0
    assert_allclose(listed, new, atol=1e-6)


def decoded(model, features):
    with torch.no_grad():
        codes = torch.tensor(model.transform(features))
        return model.module_.decoder(codes).numpy() * model.module_.scale


@pytest.mark.parametrize("autoencoder", [ConvAutoencoder, VariationalAutoencoder])
def test_an_autoencoder_beats_the_column_means_on_rows_it_has_not_seen(data, autoencoder):
    features = NodeAttributeEmbedder(side_info=data.side_info).fit_transform(*data.pairs(1))
    features = np.random.default_rng(0).permutation(features)[:1500]
    seen, unseen = features[200:], features[:200]
    model = autoencoder(random_state=0).fit(seen)
    error = np.mean((decoded(model, unseen) - unseen) ** 2)
    assert error < 0.9 * np.mean((seen.mean(axis=0) - unseen) ** 2)


@pytest.mark.parametrize("scale", [1e-4, 1e4])
def test_the_vae_learns_features_of_any_scale_and_a_small_spread(scale):
    random = np.random.default_rng(0)
    features = scale * (1 + random.normal(0, 0.1, (600, 1)) * random.normal(size=16))
    model = VariationalAutoencoder(4, pooling=(2, 2), batch_size=16, random_state=0).fit(features)
    assert np.mean((decoded(model, features) - features) ** 2) < 0.3 * features.var(axis=0).mean()


@pytest.mark.parametrize("final_relu", [True, False])
def test_a_final_relu_rebuilds_nothing_negative(final_relu):
    features = np.random.default_rng(0).normal(size=(50, 12))
    model = ConvAutoencoder(final_relu=final_relu, max_epochs=1, random_state=0).fit(features)
    assert (decoded(model, features).min() >= 0) == final_relu
