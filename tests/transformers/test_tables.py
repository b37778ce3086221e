"""Tables of any numbers: from Python and from files, in a Pipeline and in GraphBoost."""

import inspect

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_union
from sklearn.preprocessing import FunctionTransformer

from sklnc import SideInfo
from sklnc._base import unread_tables
from sklnc._side_tables import SIDE_TABLES
from sklnc.cli import main
from sklnc.datasets import Dataset, read_dataset
from sklnc.estimators import GraphBoostClassifier, NRLMFClassifier, PairClassifier, VGHBClassifier
from sklnc.evaluation import evaluate
from sklnc.graph import UnreadTableWarning
from sklnc.transformers import (
    DiseaseFeatures,
    GraphScores,
    LncRNAFeatures,
    PairFeatures,
    SuppliedSimilarity,
)


@pytest.fixture(scope="module")
def planted():
    """Links that follow a group of each node and a number of each pair, and tables with gaps."""
    random = np.random.default_rng(0)
    lncrnas, diseases = [f"g{i}" for i in range(120)], [f"d{j}" for j in range(60)]
    groups, distance = (
        (random.integers(3, size=n) for n in (120, 60)),
        random.normal(size=(120, 60)),
    )
    own, other = groups
    rates = np.where(own[:, None] == other, 0.2, 0.02) * np.exp(-distance)
    pairs = pd.MultiIndex.from_product([lncrnas, diseases], names=["lncrna", "disease"]).to_frame(
        index=False
    )

    def noisy(values, index):
        table = pd.DataFrame(values + random.normal(0, 0.3, values.shape), index)
        return table.mask(random.random(values.shape) < 0.1)

    side_info = SideInfo(
        lncrna_features=noisy(np.eye(3)[own], lncrnas),
        disease_features=noisy(np.eye(3)[other], diseases),
        pair_features=pairs.assign(distance=distance.ravel()).sample(frac=0.9, random_state=0),
    )
    return Dataset(pairs[(random.random(rates.shape) < rates).ravel()], side_info)


def test_every_declared_table_is_a_keyword_and_an_option(capsys):
    main(["rank", "--help"])
    options = capsys.readouterr().out
    for name in SIDE_TABLES:
        assert all(name in inspect.signature(f).parameters for f in (SideInfo, read_dataset))
        assert f"--{name.replace('_', '-')} " in options


@pytest.mark.parametrize(
    ("cv", "tables"),
    [
        ("lncrna", ["lncrna_features"]),
        ("disease", ["disease_features"]),
        ("both", ["lncrna_features", "disease_features"]),
        ("pair", ["pair_features"]),
        ("both", ["pair_features"]),
    ],
)
def test_graphboost_uses_each_table(planted, cv, tables):
    side_info = SideInfo(**{name: getattr(planted.side_info, name) for name in tables})
    models = [GraphBoostClassifier(side_info=side_info), GraphBoostClassifier()]
    with_table, without, _ = evaluate(models, planted, cv=cv, n_splits=2).summary()["auc"]
    assert with_table > without + 0.06


def test_graphboost_takes_more_features_of_either_sign_with_gaps(planted):
    table = planted.side_info.pair_features
    more = FunctionTransformer(lambda X: X.astype(str).merge(table, how="left")[["distance"]])
    models = [GraphBoostClassifier(features=more), GraphBoostClassifier()]
    with_more, without, _ = evaluate(models, planted, cv="both", n_splits=2).summary()["auc"]
    assert with_more > without + 0.1


@pytest.mark.parametrize("dated", [False, True])
def test_a_pair_classifier_of_graphboosts_parts_is_the_same_model(demo, dated):
    X, y = demo.pairs()
    shared = {"negatives": 10.0, "holdouts": ("pair", "lncrna", "both"), "random_state": 0}
    model = GraphBoostClassifier(
        side_info=demo.side_info, evidence=demo.evidence if dated else None, **shared
    )
    twin = PairClassifier(*model.parts(), **shared).fit(X, y)
    assert twin.forecasts_ == dated
    np.testing.assert_allclose(twin.predict_proba(X), model.fit(X, y).predict_proba(X), atol=1e-5)


def test_the_transformers_fill_and_mark_gaps():
    side_info = SideInfo(
        disease_features=pd.DataFrame({"onset": [1, 3, None]}, ["rot", "wilt", "scab"]),
        pair_features=pd.DataFrame({"lncrna": "A", "disease": ["rot", "wilt"], "r": [0.5, 1.5]}),
    )
    X = [("A", "rot"), ("A", "scab"), ("B", "new")]
    table = DiseaseFeatures(side_info=side_info).set_output(transform="pandas").fit_transform(X)
    assert list(table) == ["disease_onset", "disease_onset_gap", "disease_without_numbers"]
    assert table.to_numpy().tolist() == [[1, 0, 0], [2, 1, 1], [2, 1, 1]]
    assert PairFeatures(side_info=side_info).fit_transform(X).tolist() == [[0.5, 0], [1, 1], [1, 1]]
    assert LncRNAFeatures(side_info=side_info).fit_transform(X).tolist() == [[1]] * 3


def test_a_model_says_which_tables_it_does_not_read(planted, recwarn):
    GraphBoostClassifier(side_info=planted.side_info).fit(*planted.pairs())
    assert not recwarn
    with pytest.warns(UnreadTableWarning, match="NRLMFClassifier does not read 'lncrna_features'"):
        NRLMFClassifier(side_info=planted.side_info).fit(*planted.pairs())
    model = PairClassifier(
        GraphScores(side_info=planted.side_info), GraphBoostClassifier().parts()[1]
    )
    with pytest.warns(UnreadTableWarning, match="mine does not read 'pair_features'") as caught:
        evaluate({"mine": model}, planted, n_splits=2)
    assert len(caught) == 1


def test_a_builder_reads_the_matrix_of_the_side_that_its_parent_asks_for():
    matrix = pd.DataFrame([[1.0]], ["A"], ["A"])
    model = VGHBClassifier(side_info=SideInfo(lncrna_similarity=matrix, disease_similarity=matrix))
    assert unread_tables(model) == ["lncrna_similarity"]
    model.set_params(features__vgae__lncrna_similarity=SuppliedSimilarity())
    assert unread_tables(model) == []
    assert len(unread_tables(model.set_params(feature_set="linear"))) == 2


def test_a_users_own_code_may_read_any_table(planted):
    class Mine(NRLMFClassifier):
        pass

    assert unread_tables(Mine(side_info=planted.side_info)) == []
    union = make_union(GraphScores(side_info=planted.side_info), FunctionTransformer(len))
    assert unread_tables(PairClassifier(union, LogisticRegression())) == []


@pytest.mark.parametrize(
    "text",
    [
        "gene,length,gc\nA,200,0.5\nb,NA,0.25\n",
        "Title\n;length;gc\nlncRNA-A;200;0,5\nB;;0,25\n",
        'length,gc\n"A",200,.5\n"B",NaN,2.5e-1\n',
        '"","note","lncRNA","length","gc"\n"1","x","A",200,0.5\n"2","y","B",#N/A,0.25\n',
    ],
)
def test_features_are_read_as_people_save_them(write, text):
    links = write("links.csv", "lncrna,disease\nA,rot\nB,rot\n")
    table = read_dataset(
        links, lncrna_features=write("features.csv", text)
    ).side_info.lncrna_features
    assert table.fillna(-1).to_dict("index") == {
        "A": {"length": 200, "gc": 0.5},
        "B": {"length": -1, "gc": 0.25},
    }


@pytest.mark.parametrize(
    ("table", "text", "cause"),
    [
        (
            "lncrna_features",
            "gene,x\nA,1\nB,2\nC,high\n",
            "row 4: 'high' under 'x' is not a number",
        ),
        ("lncrna_features", "gene,x\nA,1\nA,2\n", "row 3: 'A' has a second row"),
        ("lncrna_features", "gene,x\nZ,1\n", "shares no name with the lncRNAs"),
        ("disease_features", "disease,x\nrot,high\n", "no column holds numbers"),
        ("pair_features", "lncrna,x,y\nA,1,2\n", "a column for each of: lncrna, disease"),
    ],
)
def test_bad_files_name_the_cause(write, table, text, cause):
    links = write("links.csv", "lncrna,disease\nA,rot\n")
    with pytest.raises(ValueError, match=cause):
        read_dataset(links, names_as_typed=True, **{table: write("table.csv", text)})


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"lncrna_features": pd.DataFrame({"x": ["high"]}, ["A"])}, "'high' under 'x' for 'A'"),
        ({"lncrna_features": pd.DataFrame({"x": [np.inf]}, ["A"])}, "finite number"),
        ({"disease_features": pd.DataFrame({"x": [1, 2]}, ["rot"] * 2)}, "more than once"),
        (
            {"pair_features": pd.DataFrame({"lncrna": ["A"], "disease": ["rot"]})},
            "columns of numbers",
        ),
    ],
)
def test_bad_frames_name_the_cause(tables, cause):
    with pytest.raises(ValueError, match=cause):
        SideInfo(**tables)


def test_the_command_takes_all_three(planted, tmp_path, capsys):
    planted.associations.to_csv(tmp_path / "links.csv", index=False)
    line = ["rank", "--associations", str(tmp_path / "links.csv"), "--disease", "d1"]
    for name in ("lncrna_features", "disease_features", "pair_features"):
        getattr(planted.side_info, name).to_csv(tmp_path / name, index=name != "pair_features")
        line += [f"--{name.replace('_', '-')}", str(tmp_path / name)]
    assert main([*line, "--out", str(tmp_path / "out")]) == 0
    assert not capsys.readouterr().err
    assert main([*line, "--model", "ping", "--out", str(tmp_path / "out")]) == 0
    assert "does not read 'lncrna_features'" in capsys.readouterr().err
