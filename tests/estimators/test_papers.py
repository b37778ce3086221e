"""The papers' models: their published settings, and what a grid or a device can reach."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score

from sklnc import SideInfo, estimators, nets
from sklnc.estimators import (
    IPCARFClassifier,
    LDNFSGBClassifier,
    SDLDAClassifier,
    VADLPClassifier,
    VGHBClassifier,
)
from sklnc.evaluation import make_model
from sklnc.model_selection import PairKFold

NEURAL = [
    getattr(estimators, f"{name}Classifier")
    for name in ("VGHB", "VADLP", "CNNLDA", "SDLDA", "LDASR", "LDNFSGB")
]


def brief(model):
    """Cut every training short."""
    lengths = {"max_epochs": 2, "n_estimators": 10}
    names = {key: key.rpartition("__")[2] for key in model.get_params()}
    return model.set_params(
        **{key: lengths[name] for key, name in names.items() if name in lengths}
    )


def test_vghb_as_published_has_the_authors_settings(small):
    model = VGHBClassifier.as_published(small.side_info)
    features, booster = clone(model).parts()
    svd, vgae = features["svd"], features["vgae"]
    assert (model.negatives, model.holdouts) == (1, None)
    assert (svd.n_components, vgae.n_components, vgae.hidden_size) == (32, 32, 100)
    assert (vgae.max_epochs, vgae.learning_rate, vgae.n_neighbors) == (250, 0.001, None)
    assert (booster.n_estimators, booster.learning_rate, booster.subsample) == (1000, 0.001, 0.8)
    assert (booster.min_depth, booster.max_depth, booster.fourier_probability) == (1, 25, 0)
    assert vgae.side_info is small.side_info


def test_vadlp_as_published_trains_as_the_paper_says(small, monkeypatch):
    calls, train = [], nets.train
    monkeypatch.setattr(nets, "train", lambda *a, **k: calls.append(k) or train(*a, **k))
    model = brief(VADLPClassifier.as_published(small.side_info, random_state=0))
    model.fit(*small.pairs())
    *encoders, last = calls
    assert [call["learning_rate"] for call in calls] == [1e-4] * 4
    assert all(call["final_relu"] for call in encoders)
    assert (last["dropout"], last["weight_decay"], last["encoders"]) == (0.5, 0, [])
    assert not last["anneal"]
    assert not last["normalize"]
    walks = model.features_["topology"]["pairs"].transform(small.associations)
    np.testing.assert_allclose(walks.sum(axis=1), 2, rtol=1e-4)  # two steady states, as they are


@pytest.mark.parametrize("preset", [VGHBClassifier, VADLPClassifier])
def test_as_published_finds_nothing_in_random_labels(preset, noise):
    model = brief(preset.as_published(random_state=0))
    aucs = cross_val_score(model, *noise, cv=PairKFold(2, random_state=0), scoring="roc_auc")
    assert aucs.mean() == pytest.approx(0.5, abs=0.06)


def test_as_published_takes_changes_and_can_be_named(small):
    model = VGHBClassifier.as_published(feature_set="linear", classifier__max_depth=3)
    assert (model.parts()[1].max_depth, model.parts()[1].n_estimators) == (3, 1000)
    named = make_model("sklnc.estimators:VADLPClassifier.as_published", small)
    assert named.side_info is small.side_info
    assert not named.fine_tune


@pytest.mark.parametrize("preset", [*NEURAL, IPCARFClassifier])
def test_a_preset_lists_every_parameter_of_its_parts(preset):
    listed = preset().get_params()
    for name, part in zip(("features", "classifier"), preset().parts(), strict=True):
        assert {f"{name}__{key}" for key in part.get_params()} <= listed.keys()


@pytest.mark.parametrize(
    ("preset", "name", "value"),
    [
        (VGHBClassifier, "features__svd__n_components", 3),
        (VGHBClassifier, "features__vgae__hidden_size", 7),
        (VGHBClassifier, "features__vgae__lncrna_similarity__profile__gamma", 9.0),
        (VGHBClassifier, "features__vgae__disease_similarity__base__fallback__decay", 0.1),
        (VADLPClassifier, "features__topology__normalize", False),
        (VADLPClassifier, "features__attributes__disease_similarity__fallback__decay", 0.1),
        (VADLPClassifier, "variational_autoencoder__pooling", (4, 2)),
        (SDLDAClassifier, "features__n_components", 100),
        (LDNFSGBClassifier, "features__encoder__n_components", 4),
        (estimators.CNNLDAClassifier, "classifier__channels", (4, 4)),
    ],
)
def test_a_grid_changes_a_parameter_deep_in_a_preset(small, preset, name, value):
    X, y = small.pairs()
    side_info = SideInfo(disease_hierarchy=small.side_info.disease_hierarchy)
    model = brief(preset(side_info=side_info, random_state=0))
    if "holdouts" in model.get_params():
        model.set_params(holdouts=["pair"])
    fold = [next(PairKFold(random_state=0).split(X, y))]
    search = GridSearchCV(
        model,
        {name: [model.get_params()[name], value]},
        cv=fold,
        scoring="neg_log_loss",
        refit=False,
        error_score="raise",
    )
    default, changed = search.fit(X, y).cv_results_["mean_test_score"]
    assert default != changed
    assert clone(model).set_params(**{name: value}).get_params()[name] == value


def test_a_parts_own_parameter_overrides_the_presets_and_the_others_follow_it():
    model = VGHBClassifier().set_params(features__svd__n_components=3).set_params(n_components=5)
    assert [part.n_components for _, part in model.parts()[0].transformer_list] == [3, 5]


@pytest.mark.parametrize("preset", [*NEURAL, VGHBClassifier.as_published])
def test_setting_every_listed_parameter_changes_nothing(preset, small):
    X, y = small.pairs()
    model = brief(preset(side_info=small.side_info, random_state=0))
    twin = clone(model).set_params(**clone(model).get_params())
    assert_array_equal(twin.fit(X, y).predict_proba(X), model.fit(X, y).predict_proba(X))


def test_vadlp_refuses_features_that_lack_its_inputs(small):
    with pytest.raises(ValueError, match="'topology' and 'attributes'"):
        VADLPClassifier(features=VGHBClassifier().parts()[0]).fit(*small.pairs())


@pytest.mark.parametrize("preset", NEURAL)
def test_every_network_of_a_preset_trains_on_its_device(preset, small, monkeypatch):
    devices, train = [], nets.train
    monkeypatch.setattr(
        nets, "train", lambda *a, **k: devices.append(k["device"]) or train(*a, **k)
    )
    brief(preset(device="cpu")).fit(*small.pairs())
    assert set(devices) == {"cpu"}
    with pytest.raises(ValueError, match="no such GPU"):
        preset(device="cuda:99").fit(*small.pairs())


def test_a_part_keeps_a_device_of_its_own():
    model = VADLPClassifier(device="cuda").set_params(classifier__device="cpu")
    classifier = model.parts()[1]
    assert classifier.device == "cpu"
    assert {encoder.device for encoder, _ in classifier.encoders} == {"cuda"}


def test_the_rivals_liken_a_disease_without_links_only_to_its_relatives():
    side_info = SideInfo(disease_hierarchy=[("red rot", "rot"), ("new rot", "rot")])
    X = [(lncrna, disease) for lncrna in "AB" for disease in ("red rot", "wilt", "scab")]
    rows = LDNFSGBClassifier(side_info=side_info).parts()[0]["similarities"]["disease"]
    similarity = rows.fit([*X, ("A", "new rot")], [1, 1, 0, 1, 0, 0, 0]).similarity_
    assert similarity.loc["red rot", "wilt"] > 0
    assert similarity.loc["new rot", "red rot"] > 0
    assert similarity.loc["new rot", ["wilt", "scab"]].tolist() == [0, 0]
