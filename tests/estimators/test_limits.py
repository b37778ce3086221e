"""Past a limit on its size, a model refuses before any heavy work; at the limit it fits."""

import pytest

from sklnc import SideInfo, transformers
from sklnc._limits import LIMITS
from sklnc.cli import main
from sklnc.datasets import make_dataset
from sklnc.estimators.baselines import _ldap, _lightgcn, _mflda
from sklnc.evaluation import make_model
from sklnc.transformers import _svd, _three_layers, base

TALL, WIDE = make_dataset(30, 12, 90), make_dataset(12, 30, 90)
DENSE = ["vghb", "sdlda", "ldnfsgb", "ipcarf", "ldasr", "simclda", "ldap", "mflda", "nrlmf"]
ADVICE = r".*\(--model graphboost\)"


@pytest.fixture
def no_heavy_work(monkeypatch):
    def heavy(*args, **kwargs):
        pytest.fail("the work began before the refusal")

    monkeypatch.setattr(base.Similarity, "derive", heavy)
    monkeypatch.setattr(_svd, "truncated_svd", heavy)
    monkeypatch.setattr(_mflda, "dense", heavy)
    monkeypatch.setattr(_lightgcn.Graph, "weigh", heavy)


def fit(name, data):
    return make_model(name, data).fit(*data.pairs())


@pytest.mark.parametrize("name", DENSE)
def test_too_many_lncrnas_for_a_dense_matrix(name, monkeypatch, no_heavy_work):
    monkeypatch.setattr(base, "MAX_DENSE_NODES", 29)
    with pytest.raises(ValueError, match="30 lncrna nodes is over the limit of 29" + ADVICE):
        fit(name, TALL)


@pytest.mark.parametrize("name", [*DENSE, "lightgcn"])
def test_too_many_diseases_for_a_dense_matrix(name, monkeypatch, no_heavy_work):
    monkeypatch.setattr(base, "MAX_DENSE_NODES", 29)
    with pytest.raises(ValueError, match=r"30 disease nodes is over the limit of 29\. Give fewer"):
        fit(name, WIDE)


def test_lightgcn_with_sequences_has_the_limit_on_lncrnas(monkeypatch, no_heavy_work):
    monkeypatch.setattr(base, "MAX_DENSE_NODES", 29)
    side_info = SideInfo(lncrna_sequences={TALL.lncrnas[0]: "ACGTACGT"})
    with pytest.raises(ValueError, match="30 lncrna nodes"):
        make_model("lightgcn", TALL).set_params(side_info=side_info).fit(*TALL.pairs())


def test_a_matrix_model_fits_at_the_limit(monkeypatch):
    monkeypatch.setattr(base, "MAX_DENSE_NODES", 30)
    assert len(fit("nrlmf", TALL).embeddings_["lncrna"]) == 30


def test_the_limit_is_that_of_the_features_in_use(monkeypatch):
    monkeypatch.setattr(base, "MAX_DENSE_NODES", 29)
    model = make_model("vghb", TALL).set_params(
        feature_set="linear", holdouts=None, classifier__n_estimators=2
    )
    assert len(model.fit(*TALL.pairs()).embeddings_["lncrna"]) == 30


@pytest.mark.parametrize("name", ["vadlp", "cnnlda"])
def test_too_many_nodes_for_three_layers(name, monkeypatch, no_heavy_work):
    n_nodes = 30 + 12 + len(TALL.side_info.mirnas)
    monkeypatch.setattr(_three_layers, "MAX_NODES", n_nodes - 1)
    with pytest.raises(ValueError, match=f"{n_nodes} lncRNAs, diseases and miRNAs" + ADVICE):
        fit(name, TALL)


def test_too_many_links_for_ldap(monkeypatch, no_heavy_work):
    monkeypatch.setattr(_ldap, "MAX_LINKS", 89)
    with pytest.raises(ValueError, match="90 links are over the limit of 89" + ADVICE):
        fit("ldap", TALL)


@pytest.mark.parametrize("name", ["sdlda", "ldnfsgb", "ipcarf", "ldasr", "cnnlda"])
def test_too_many_features_for_a_model(name, monkeypatch, no_heavy_work):
    monkeypatch.setattr(base, "MAX_FEATURE_BYTES", 1000)
    with pytest.raises(ValueError, match="features of 180 pairs" + ADVICE):
        fit(name, TALL)


def test_too_many_features_for_fit_transform(monkeypatch, no_heavy_work):
    monkeypatch.setattr(base, "MAX_FEATURE_BYTES", 4 * 360 * 2 * (30 + 12) - 1)
    with pytest.raises(ValueError, match="features of 360 pairs"):
        transformers.RandomWalkTopology().fit_transform(*TALL.pairs())


def test_the_command_refuses_before_it_checks_on_fewer_links(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(_ldap, "MAX_LINKS", 899)
    monkeypatch.setattr(_ldap, "check_dense", lambda *args: pytest.fail("a fit began"))
    assert main(["rank", "--dataset", "demo", "--model", "ldap", "--out", str(tmp_path)]) == 1
    assert "900 links are over the limit of 899" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["ping", "lightgcn"])
def test_too_many_pairs_for_a_matrix_of_scores(name, monkeypatch, no_heavy_work):
    X, y = TALL.pairs()
    monkeypatch.setitem(LIMITS, "pairs", 359)
    with pytest.raises(ValueError, match="360 pairs, over the limit of 359" + ADVICE):
        make_model(name, TALL).fit(X, y)


@pytest.mark.parametrize("command", ["evaluate", "audit", "loo"])
def test_too_many_pairs_to_evaluate_get_advice_that_the_command_can_follow(
    command, monkeypatch, tmp_path, capsys
):
    monkeypatch.setitem(LIMITS, "pairs", 100)
    assert main([command, "--dataset", "demo", "--out", str(tmp_path)]) == 1
    assert "over the limit of 100. Evaluate on fewer lncRNAs" in capsys.readouterr().err
