import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
import torch
from sklearn.exceptions import NotFittedError

from sklnc import nets
from sklnc.estimators import AttentionFusionClassifier
from sklnc.evaluation import make_model
from sklnc.metrics import pooled_auc
from sklnc.model_selection import PairKFold
from sklnc.transformers import ConvAutoencoder, VariationalAutoencoder, VGAEFeatures

RANDOM = np.random.default_rng(0)
X = RANDOM.random((200, 12), dtype="float32")
Y = RANDOM.integers(2, size=200)


@pytest.mark.parametrize("autoencoder", [ConvAutoencoder, VariationalAutoencoder])
def test_the_loss_falls_and_transform_does_not_sample(autoencoder):
    model = autoencoder(4, pooling=(2, 2), batch_size=16, learning_rate=0.02, random_state=0)
    losses = model.fit(np.outer(Y, np.tile([1.0, 0, 0], 4))).history_["train_loss"]
    assert losses.iloc[-1] < losses.iloc[0] - 0.02
    np.testing.assert_array_equal(model.transform(X), model.transform(X))


def test_training_stops_early_and_leaves_torchs_random_state_alone():
    state = torch.get_rng_state()
    model = AttentionFusionClassifier(
        max_epochs=500, patience=2, learning_rate=0.05, random_state=0
    )
    history = model.fit(X, Y).history_
    assert len(history) < 100
    assert list(history) == ["train_loss", "valid_loss"]
    assert torch.equal(torch.get_rng_state(), state)


def test_a_fit_on_the_cpu_seeds_no_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "manual_seed_all", pytest.fail)
    monkeypatch.setattr(torch.cuda, "manual_seed", pytest.fail)
    assert len(ConvAutoencoder(max_epochs=1, device="cpu").fit(X).history_) == 1


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_a_fit_leaves_the_gpus_generator_as_it_was(device):
    state = torch.cuda.get_rng_state()
    VariationalAutoencoder(max_epochs=1, device=device, random_state=0).fit(X)
    assert torch.equal(torch.cuda.get_rng_state(), state)


def test_ctrl_c_stops_a_fit_and_leaves_no_model(small, monkeypatch):
    model = VGAEFeatures(2, max_epochs=3).fit(*small.pairs())
    calls, loss = iter(range(99)), nets.VGAE.loss

    def interrupted(*args):
        if next(calls) == 4:  # in the second of the two networks
            raise KeyboardInterrupt
        return loss(*args)

    monkeypatch.setattr(nets.VGAE, "loss", interrupted)
    with pytest.raises(KeyboardInterrupt):
        model.fit(*small.pairs())
    with pytest.raises(NotFittedError):
        model.transform(small.associations)


def test_a_diverging_loss_is_an_error():
    with pytest.raises(ValueError, match="NaN or infinite"):
        VariationalAutoencoder(learning_rate=1e12, random_state=0).fit(X)


@pytest.mark.parametrize(
    ("device", "cause"), [("cuda:99", "no such GPU"), ("tpu", "device must be")]
)
def test_an_absent_device_is_an_error(device, cause):
    with pytest.raises(ValueError, match=cause):
        ConvAutoencoder(device=device).fit(X)


def test_without_a_gpu_cuda_cannot_train_but_a_model_from_one_predicts(monkeypatch):
    model = AttentionFusionClassifier(max_epochs=1, device="cpu").fit(X, Y)
    expected = model.predict_proba(X)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 0)
    np.testing.assert_array_equal(model.set_params(device="cuda").predict_proba(X), expected)
    with pytest.raises(ValueError, match="no such GPU"):
        model.fit(X, Y)


def test_unequal_views_are_refused():
    with pytest.raises(ValueError, match="n_views=5"):
        AttentionFusionClassifier(5).fit(X, Y)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("model", ["vadlp", "vghb", "cnnlda", "sdlda", "ldasr", "ldnfsgb"])
def test_a_gpu_agrees_with_the_cpu_and_its_model_opens_without_one(model, demo, tmp_path):
    pairs, labels = demo.pairs()
    train, test = next(PairKFold(random_state=0).split(pairs, labels))
    auc = {}
    for device in ("cpu", "cuda"):
        fitted = make_model(model, demo).set_params(device=device)
        fitted.fit(pairs.iloc[train], labels[train])
        auc[device] = pooled_auc(labels[test], fitted.predict_proba(pairs.iloc[test])[:, 1])
    assert auc["cuda"] == pytest.approx(auc["cpu"], abs=0.05)
    (tmp_path / "model").write_bytes(pickle.dumps(fitted))
    code = "import pickle; pickle.load(open('model', 'rb')).predict([('A', 'rot')])"
    hidden = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=hidden, check=True)
