"""What every exported transformer and estimator promises. Exporting one enrols it."""

import copy
import pickle
import re
import traceback
from functools import cache
from unittest import SkipTest

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import estimator_checks_generator

from sklnc import SideInfo, estimators, transformers
from sklnc._base import unread_tables
from sklnc._side_tables import SIDE_TABLES
from sklnc.datasets import make_dataset
from sklnc.model_selection import PairKFold

pytestmark = pytest.mark.filterwarnings("ignore:.*(does not read|repeated pair)")

# These checks fit on random numbers, which are not labelled pairs of names. On pairs they may fail,
# but only at the input gate, with these words.
REFUSALS = {
    "X must have two columns|must hold names": """
        classifier_not_supporting_multiclass classifiers_one_label classifiers_regression_target
        complex_data dict_unchanged dont_overwrite_parameters dtype_object estimators_dtypes
        estimators_empty_data_messages estimators_nan_inf estimators_pickle
        f_contiguous_array_estimator fit2d_1feature fit2d_1sample fit2d_predict1d
        fit_score_takes_y methods_sample_order_invariance methods_subset_invariance
        n_features_in_after_fitting pipeline_consistency positive_only_tag_during_fit
        supervised_y_2d transformer_data_not_an_array transformer_general
        non_transformer_estimators_n_iter
        all_zero_sample_weights_error classifiers_one_label_sample_weights sample_weights_list
        sample_weight_equivalence_on_dense_data sample_weights_not_overwritten
    """,
    "y must hold the numbers 1|labelled both 0 and 1": """
        classifier_data_not_an_array classifiers_classes classifiers_train fit_idempotent
        fit_check_is_fitted n_features_in estimators_overwrite_params
        estimators_fit_returns_self readonly_memmap_input sample_weights_shape
        sample_weights_not_an_array sample_weights_pandas_series
    """,
}
EXPECTED_FAILURES = {f"check_{c}": why for why, checks in REFUSALS.items() for c in checks.split()}
# A booster draws its rows, so a weight of 2 is not quite a row twice.
EQUIVALENCES = [f"check_sample_weight_equivalence_on_{form}_data" for form in ("dense", "sparse")]
CLASSES = {n: getattr(m, n) for m in (transformers, estimators) for n in m.__all__}
DATA = make_dataset(30, 18, 110, random_state=1)
SEQUENCES = {
    name: "".join(np.random.default_rng(i).choice(list("ACGT"), 60))
    for i, name in enumerate(DATA.lncrnas)
}
SIDE_INFO = DATA.side_info.replace(lncrna_sequences=SEQUENCES)
X, Y = DATA.pairs()
QUICK = {
    "VGAEFeatures": {"max_epochs": 5, "n_components": 4},
    "ConvAutoencoder": {"max_epochs": 2},
    "VariationalAutoencoder": {"max_epochs": 2},
    "AttentionFusionClassifier": {"n_views": 1, "learning_rate": 0.05},
    "NewtonBoostingClassifier": {"n_estimators": 30},
    "VGHBClassifier": {"holdouts": ("mixed",), "classifier__n_estimators": 30},
    "LDNFSGBClassifier": {"classifier__n_estimators": 50},
    "IPCARFClassifier": {"classifier__n_estimators": 50},
    "CNNLDAClassifier": {"classifier__max_epochs": 8},
    "LightGCNClassifier": {"max_iter": 40, "learning_rate": 0.03},
    "SDLDAClassifier": {"classifier__max_epochs": 15, "classifier__learning_rate": 0.01},
}


def build(name, side_info=SIDE_INFO):
    if name == "PairClassifier":
        features = transformers.GraphScores(side_info=side_info)
        return estimators.PairClassifier(features, LogisticRegression(max_iter=500), random_state=0)
    model = CLASSES[name]()
    wanted = {"side_info": side_info, "random_state": 0}
    model.set_params(**{key: value for key, value in wanted.items() if key in model.get_params()})
    return model.set_params(**QUICK.get(name, {}))


ON_PAIRS = [name for name in CLASSES if get_tags(build(name)).input_tags.string]
ON_FEATURES = [name for name in CLASSES if name not in ON_PAIRS]
PAIR_TRANSFORMERS = [name for name in ON_PAIRS if name in transformers.__all__]
PAIR_ESTIMATORS = [name for name in ON_PAIRS if name in estimators.__all__]
FEATURES = np.random.default_rng(0).normal(size=(len(Y), 12)).astype("float32") + Y[:, None]


def inputs(name):
    return X if name in ON_PAIRS else pd.DataFrame(FEATURES).add_prefix("x")


def output(model, rows):
    return model.predict_proba(rows) if hasattr(model, "predict_proba") else model.transform(rows)


@cache
def fitted(name):
    return build(name).fit(inputs(name), Y)


@pytest.mark.parametrize("name", CLASSES)
def test_each_of_scikit_learns_checks_passes_or_is_a_declared_failure(name):
    failures = {}
    for model, check in estimator_checks_generator(build(name, None)):
        try:
            check(model)
        except SkipTest:
            assert check.func.__name__ == "check_array_api_input"  # unless SciPy is set up for it
        except (Exception, pytest.fail.Exception) as error:
            failures[check.func.__name__] = "".join(traceback.format_exception(error))
    expected = EXPECTED_FAILURES if name in ON_PAIRS else {}
    if name == "NewtonBoostingClassifier":
        expected = dict.fromkeys(EQUIVALENCES, "not equivalent")
    assert failures.keys() <= expected.keys()
    assert [title for title, text in failures.items() if not re.search(expected[title], text)] == []


@pytest.mark.parametrize("name", CLASSES)
def test_each_documented_attribute_exists_after_fit(name, documented):
    missing = {a for a in documented(CLASSES[name], "Attributes") if not hasattr(fitted(name), a)}
    # Its vectors are those of its features, and `GraphScores` have none.
    assert missing == ({"embeddings_"} if name == "PairClassifier" else set())


@pytest.mark.parametrize("name", CLASSES)
def test_pickle_keeps_the_result(name):
    model, rows = fitted(name), inputs(name)
    assert_array_equal(output(pickle.loads(pickle.dumps(model)), rows), output(model, rows))


@pytest.mark.parametrize("name", CLASSES)
def test_a_clone_on_shuffled_rows_gives_the_same_result_and_leaves_them_untouched(name):
    order = np.random.default_rng(0).permutation(len(Y))
    if name in ON_PAIRS:
        order = np.r_[order, order[:50]]
    rows, labels = inputs(name).iloc[order], Y[order]
    before = copy.deepcopy((rows, labels))
    twin = clone(fitted(name))
    with pytest.raises(NotFittedError):
        output(twin, rows)
    assert_array_equal(output(twin.fit(rows, labels), rows), output(fitted(name), rows))
    pd.testing.assert_frame_equal(rows, before[0])
    assert_array_equal(labels, before[1])
    assert not rows.attrs


@pytest.mark.parametrize("name", ON_PAIRS)
def test_every_form_of_pairs_is_read_alike(name):
    expected = output(fitted(name), X)
    for form in (
        X.astype(str),
        X.to_numpy(),
        X.to_numpy(str),
        list(map(tuple, X.to_numpy())),
        X.set_axis(["gene", "illness"], axis=1),
    ):
        assert_array_equal(output(fitted(name), form), expected)


@pytest.mark.parametrize("name", ON_PAIRS)
def test_swapped_columns_are_an_error(name):
    assert fitted(name).feature_names_in_.tolist() == ["lncrna", "disease"]
    with pytest.raises(ValueError, match="swapped"):
        output(fitted(name), X.iloc[:, ::-1])


@pytest.mark.parametrize("name", ON_PAIRS)
def test_unseen_names_get_a_result_that_no_other_row_changes(name):
    lncrna, disease = X.iloc[0]
    rows = [(lncrna, disease), ("NEW-1", disease), (lncrna, "synthetic wug"), ("NEW-2", "new wug")]
    assert np.isfinite(output(fitted(name), rows)).all()
    # A tree would turn a rounding error into a step, so compare what it is given.
    model = getattr(fitted(name), "features_", fitted(name))
    assert_allclose(output(model, rows), np.vstack([output(model, [r]) for r in rows]), atol=2e-4)


@pytest.mark.parametrize("name", ON_PAIRS)
def test_works_without_side_info_and_on_tiny_data(name):
    rows = [("A", "rot"), ("A", "wilt"), ("B", "rot"), ("B", "wilt"), ("C", "rot"), ("C", "scab")]
    model = build(name, None).fit(rows, [1, 0, 1, 1, 0, 0])
    assert np.isfinite(output(model, [*rows, ("D", "mould")])).all()


@pytest.mark.parametrize("name", ON_PAIRS)
def test_bad_labels_are_refused_and_leave_no_model(name):
    model = copy.deepcopy(fitted(name))
    with pytest.raises(ValueError, match="no links"):
        model.fit(X, np.zeros(len(X)))
    with pytest.raises(NotFittedError):
        output(model, X)


@pytest.fixture(scope="module")
def every_table():
    data, random = make_dataset(30, 18, 110, n_unstudied=10), np.random.default_rng(0)
    tables = {
        "lncrna_sequences": {n: "".join(random.choice(list("ACGT"), 60)) for n in data.lncrnas}
    }
    for side in ("lncrna", "disease"):
        names = tables[f"{side}s"] = data.graph.nodes(side).names
        numbers = random.random((len(names), 3))
        tables[f"{side}_features"] = pd.DataFrame(numbers, names, list("abc"))
        tables[f"{side}_similarity"] = pd.DataFrame(rbf_kernel(numbers), names, names)
    tables["pair_features"] = data.associations.assign(peaks=random.random(len(data.associations)))
    side_info = data.side_info.replace(former_genes=data.side_info.genes.iloc[::2], **tables)
    assert side_info.tables == list(SIDE_TABLES)
    return side_info, *data.pairs(negatives=2, random_state=0)


@pytest.mark.parametrize("name", ON_PAIRS)
def test_a_table_that_is_said_to_be_unread_changes_no_result(name, every_table):
    side_info, rows, labels = every_table
    model = build(name, side_info)
    unread = unread_tables(model)
    assert unread or name == "GraphBoostClassifier"
    twin = build(name, side_info.replace(**dict.fromkeys(unread)))
    assert_array_equal(output(twin.fit(rows, labels), rows), output(model.fit(rows, labels), rows))


@pytest.mark.parametrize("name", transformers.__all__)
def test_features_are_flat_float32_with_names(name):
    rows = inputs(name).set_axis(range(5, len(Y) + 5))
    model = build(name).set_output(transform="pandas")
    for table in (model.fit_transform(rows, Y), model.transform(rows)):
        assert list(table.columns) == list(model.get_feature_names_out())
        assert table.columns.is_unique
        assert table.index.equals(rows.index)
        assert set(table.dtypes) == {np.dtype("float32")}


@pytest.mark.parametrize("name", PAIR_TRANSFORMERS)
def test_a_rows_mask_ignores_its_position_and_its_duplicates(name):
    order = np.r_[np.arange(len(Y))[::-1], 0:20]
    expected = build(name).fit_transform(X, Y)[order]
    assert_allclose(build(name).fit_transform(X.iloc[order], Y[order]), expected, atol=1e-6)


# The two embeddings take their axes from all the training links; the forest below covers them.
@pytest.mark.parametrize("name", sorted(set(PAIR_TRANSFORMERS) - {"SVDFeatures", "VGAEFeatures"}))
def test_flipping_a_label_leaves_that_rows_training_features_unchanged(name):
    features = build(name).fit_transform(X, Y)
    for row in (*np.flatnonzero(Y)[:3], *np.flatnonzero(Y == 0)[:2]):
        flipped = np.where(np.arange(len(Y)) == row, 1 - Y, Y)
        assert_allclose(build(name).fit_transform(X, flipped)[row], features[row], atol=1e-6)


def forest_auc(features, labels):
    forest = RandomForestClassifier(30, min_samples_leaf=3, random_state=0)
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    return cross_val_score(forest, features, labels, cv=folds, scoring="roc_auc").mean()


@pytest.mark.parametrize("name", PAIR_TRANSFORMERS)
def test_a_forest_finds_nothing_in_the_training_features_of_random_labels(name, noise):
    rows, labels = noise
    assert forest_auc(build(name, None).fit_transform(rows, labels), labels) < 0.58


def test_that_forest_does_find_a_leak(noise):
    rows, labels = noise
    assert forest_auc(build("GraphScores", None).fit(rows, labels).transform(rows), labels) > 0.9


@pytest.mark.parametrize(
    "name", sorted(set(PAIR_ESTIMATORS) - {"DegreeBaseline", "HierarchyBaseline"})
)
def test_hidden_links_of_planted_blocks_rank_first(name):
    """All nodes have the same degree, so popularity cannot pass this."""
    cells = [(i, j) for i in range(40) for j in range(30)]
    rows = pd.DataFrame([(f"LNC-{i}", f"rot {j}") for i, j in cells])
    labels = np.array([i % 2 == j % 2 for i, j in cells], dtype=int)
    train, test = next(PairKFold(random_state=0).split(rows, labels))
    side_info = None
    if name == "SIMCLDAClassifier":  # which sees the diseases only through their similarity
        side_info = SideInfo(disease_hierarchy=[(f"rot {j}", f"kind {j % 2}") for j in range(30)])
    model = build(name, side_info).fit(rows.iloc[train], labels[train])
    assert roc_auc_score(labels[test], model.predict_proba(rows.iloc[test])[:, 1]) > 0.9


@pytest.mark.parametrize("name", PAIR_ESTIMATORS)
def test_predictions_are_scores_from_0_to_1(name):
    scores = fitted(name).predict_proba(X)
    assert ((scores >= 0) & (scores <= 1)).all()
    assert_allclose(scores.sum(axis=1), 1)
    assert_array_equal(fitted(name).predict(X), scores[:, 1] > 0.5)
