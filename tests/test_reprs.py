"""A repr fits on a screen, however much data the object holds."""

import math

import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import FeatureUnion, make_pipeline
from sklearn.utils import estimator_html_repr

from sklnc import estimators, evaluation, model_selection, transformers
from sklnc.datasets import ReadLog, make_dataset, read_gene_list
from sklnc.graph import Graph, check_labelled
from sklnc.transformers.base import NodeRows

DATA = make_dataset(60, 30, 400, n_unstudied=20)
TABLES = {"side_info": DATA.side_info, "evidence": DATA.evidence}


def screen_lines(value):
    return sum(math.ceil(len(line) / 100) or 1 for line in repr(value).splitlines())


def test_results_and_graphs_take_a_few_lines():
    pairs, linked = check_labelled(*DATA.pairs())
    graph, log = Graph.from_pairs(pairs, linked, **TABLES), ReadLog()
    for number in range(100):
        log.note("links.csv", f"row {number} was read")
    values = [
        *(DATA, DATA.side_info, DATA.side_info.hierarchy, log),
        *(pairs, graph, graph.lncrnas, graph.evidence),
        NodeRows(graph.links.toarray()[:20], graph.links.toarray()[:20]),
        read_gene_list(DATA.lncrnas, DATA, disease=DATA.diseases[0]),
        evaluation.check_lists("degree", DATA),
        model_selection.TemporalSplit(DATA.evidence, 2015),
        model_selection.HierarchyKFold(side_info=DATA.side_info),
    ]
    assert [type(value).__name__ for value in values if screen_lines(value) > 4] == []


def test_the_ranks_of_links_name_their_models():
    result = evaluation.leave_one_link_out("degree", make_dataset(8, 6, 20), grouped=True)
    assert repr(result).startswith("LinkRanks('degree', 'hierarchy', each fitted ")


@pytest.mark.parametrize(
    "model",
    [
        estimators.GraphBoostClassifier(**TABLES),
        transformers.GraphScores(**TABLES),
        estimators.PairClassifier(FeatureUnion([("a", transformers.GraphScores(**TABLES))]), None),
    ],
    ids=lambda model: type(model).__name__,
)
def test_the_evidence_is_shown_by_its_size_and_left_in_place(model):
    assert f"evidence=<DataFrame of {len(DATA.evidence)} rows>" in repr(model)
    assert screen_lines(model) <= 8
    assert any(value is DATA.evidence for value in model.get_params().values())


def test_presets_and_models_inside_scikit_learns_fit_on_a_screen():
    search = GridSearchCV(make_pipeline(estimators.GraphBoostClassifier(**TABLES)), {})
    presets = estimators.VADLPClassifier, estimators.VGHBClassifier
    for model in (search, *(preset.as_published(DATA.side_info) for preset in presets)):
        assert screen_lines(model) <= 25
    assert DATA.evidence["pmid"][100] not in estimator_html_repr(search)


def test_a_long_repr_is_still_wrapped():
    assert repr(estimators.VGHBClassifier.as_published(DATA.side_info)).count("\n") >= 3
