"""`shortlist` in Python gives the command's result."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sklnc
from sklnc import SideInfo, shortlist
from sklnc.cli import main
from sklnc.datasets import make_dataset, read_dataset
from sklnc.estimators import DegreeBaseline, GraphBoostClassifier
from sklnc.evaluation import LeakWarning, check_lists, make_model
from sklnc.evaluation.list_check import ListCheck
from sklnc.ranking import lists, rank_candidates, reasons

DISEASE = "synthetic blorquim 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def genome():
    return make_dataset(n_unstudied=450)


@pytest.fixture(scope="module")
def results(genome):
    """As PyDESeq2 returns them."""
    random, names = np.random.default_rng(0), [*genome.lncrnas[::3], "SYN-PROT00001", "<b>x</b>"]
    columns = {"log2FoldChange": random.normal(size=202), "padj": random.random(202) / 5}
    return pd.DataFrame(columns, names).round(6)


@pytest.fixture(scope="module")
def result(genome, results):
    return shortlist(genome, DISEASE, among=results, max_padj=0.15, top=10)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize(
    ("words", "arguments"),
    [
        ("--among de.csv --max-padj 0.15", {"among": "de.csv", "max_padj": 0.15}),
        ("--lncrna syn-lnc00002 --seed 3", {"lncrna": "syn-lnc00002", "random_state": 3}),
        ("--unstudied --check new.csv", {"unstudied": True, "check": "new.csv"}),
    ],
)
def test_the_files_are_the_commands(words, arguments, genome, results):
    results.to_csv("de.csv")
    pd.DataFrame({"lncrna": genome.unstudied[::2], "disease": DISEASE}).to_csv("new.csv")
    main(["rank", "--dataset", "demo", "--disease", DISEASE, *words.split(), "--out", "command"])
    events = len(genome.log.summary)
    shortlist(genome, DISEASE, **arguments).save("python")
    assert len(genome.log.summary) == events

    command, python = contents("command"), contents("python")
    records = [json.loads(files.pop("run.json")) for files in (command, python)]
    assert command == python
    for key in ("command", "seed", "data", "models", "lists", "list_checks", "files"):
        assert records[0][key] == records[1][key]


def test_a_table_in_memory_gives_the_lists_of_its_file(genome, results, result):
    results.to_csv("de.csv")
    from_file = shortlist(genome, DISEASE, among="de.csv", max_padj=0.15, top=10)
    for name in ("candidates", "unstudied", "checks"):
        pd.testing.assert_frame_equal(getattr(result, name), getattr(from_file, name))
    assert result.among["gene"][:10].tolist() == result.candidates["lncrna"].tolist()


def test_every_route_withholds_a_table_that_was_computed_from_the_links(demo):
    links = pd.crosstab(demo.associations["lncrna"], demo.associations["disease"])
    directions = links.div(np.sqrt(links.sum(axis=1)), axis=0)
    similarity = (directions @ directions.T).clip(0, 1)
    data = replace(demo, side_info=demo.side_info.replace(lncrna_similarity=similarity))
    own = GraphBoostClassifier(side_info=data.side_info, evidence=data.evidence, random_state=0)
    with pytest.warns(LeakWarning):
        by_name, by_class = (shortlist(data, DISEASE, model=m) for m in ("graphboost", own))
    with pytest.warns(LeakWarning):
        model = make_model("graphboost", data).fit(*data.training_pairs())
    clean = shortlist(demo, DISEASE).candidates["score"]
    for table in (
        by_name.candidates,
        by_class.candidates,
        rank_candidates(model, data, disease=DISEASE),
    ):
        assert table["score"].equals(clean)
    assert "withheld: 'lncrna_similarity'" in by_name.methods


def test_each_pair_is_scored_once_and_its_reasons_are_found_once(genome, results, monkeypatch):
    scored, searched = [], []
    score, find = lists.score_pairs, reasons.find_reasons
    monkeypatch.setattr(lists, "score_pairs", lambda m, p: scored.append(p) or score(m, p))
    monkeypatch.setattr(reasons, "find_reasons", lambda c, d: searched.append(c) or find(c, d))
    rare = genome.associations["disease"].value_counts().index[-1]
    result = shortlist(genome, rare, among=results, model="degree")
    result.save("out")
    assert not pd.concat(pairs.to_frame().astype(str) for pairs in scored).duplicated().any()
    assert [len(table) for table in searched] == [result.among["rank"].count()]


def test_an_unstudied_list_still_ranks_every_row_of_the_experiment(genome, results):
    both, alone = (
        shortlist(genome, DISEASE, among=results, model="degree", unstudied=unstudied)
        for unstudied in (False, True)
    )
    pd.testing.assert_frame_equal(both.among, alone.among)
    pd.testing.assert_frame_equal(both.unstudied, alone.candidates)


def test_it_explains_a_candidate_and_a_known_gene(result):
    third = result.candidates.iloc[2]
    factors = result.explain(third["lncrna"].lower())
    assert factors.loc[0, ["rank", "score"]].tolist() == [3, third["score"]]
    by_status = result.among.groupby("status")["gene"].first()
    assert set(result.explain(by_status["known"])["lncrna"]) == {by_status["known"]}
    with pytest.raises(ValueError, match="it is 'not significant'"):
        result.explain(by_status["not significant"])


def test_the_checks_have_the_figures_and_the_verdict_that_the_words_give(result):
    checks = result.checks.set_index(["unstudied", "checked_on"])
    assert checks["baseline"].groupby("unstudied").first().tolist() == ["popularity", "fold change"]
    for unstudied in (False, True):
        overall = checks.loc[unstudied, "all lists"]
        assert f"held {overall['model_hits']:.0f} of their {overall['hidden']} " in result.methods


@pytest.mark.parametrize(
    ("hits", "verdict"),
    [([3] * 5, "better"), ([9, 2, 2, 2, 1], "may be chance"), ([4, 0, 2, 2, 2], "no better")],
)
def test_a_verdict_needs_a_gain_on_many_lists(hits, verdict):
    columns = {"known": 5, "length": 9, "hidden": 9, "model_hits": hits, "popularity_hits": 2}
    check = ListCheck("disease", 9, 2015, pd.DataFrame(columns), {"model": 0, "popularity": 0})
    assert check.overall.verdict == verdict


def test_a_list_and_its_check_choose_from_the_same_genes(small, write):
    small.evidence.to_csv("links.csv", index=False)
    genes = write("genes.csv", "gene,biotype\nFROP,lncRNA\nZIB1,lncRNA\nSYN-LNC00001,lncRNA\n")
    hgnc = write("hgnc.csv", "symbol,alias,locus_type\nFROP,FRP,gene with protein product\n")
    data = read_dataset("links.csv", genes=genes, gene_aliases=hgnc, names_as_typed=True)
    offered = set()

    class Spy(DegreeBaseline):
        def predict_proba(self, X):
            offered.update(X["lncrna"])
            return super().predict_proba(X)

    listed = rank_candidates(Spy().fit(*data.pairs()), data, top=99, reasons=False)["lncrna"]
    offered.clear()
    check_lists(Spy(), data)
    assert {"FROP", "ZIB1"} & offered == {"FROP", "ZIB1"} & set(listed) == {"ZIB1"}


def test_a_change_that_the_users_study_called_wins_over_a_larger_public_one(genome):
    changes = pd.DataFrame({"gene": genome.unstudied[:2], "disease": DISEASE})
    public = SideInfo(
        genome.lncrnas, differential_expression=changes.assign(log2_fold_change=5, source="atlas")
    )
    own = pd.DataFrame({"logFC": [-1, -2], "FDR": [0.01, 0.5]}, changes["gene"])
    result = shortlist(replace(genome, side_info=public), DISEASE, among=own, model="degree")
    assert result.among.sort_index()["fold_change"].tolist() == [
        "down 2.0-fold (your table)",
        "up 32.0-fold (atlas)",
    ]


def test_a_notebook_shows_the_lists_and_keeps_names_as_text(small):
    name = "<script>x</script>"
    data = replace(small, associations=small.associations.replace({small.diseases[0]: name}))
    by_disease, by_gene = (
        shortlist(data, model="degree", **query)._repr_html_()
        for query in ({"disease": name}, {"lncrna": small.lncrnas[:5]})
    )
    for html in (by_disease, by_gene):
        assert "&lt;script&gt;x" in html
        assert "<script" not in html
    assert by_gene.count("<table") == 5


def test_saving_replaces_an_earlier_result_but_no_file_of_the_user(result, small):
    result.save("out")
    shortlist(small, model="degree").save("out")
    assert not Path("out/among.csv").exists()
    Path("out/candidates.csv").write_text("mine")
    with pytest.raises(ValueError, match="would be overwritten"):
        result.save("out")
    assert Path("out/candidates.csv").read_text() == "mine"


def test_the_record_and_the_methods_have_each_release(write):
    data = read_dataset(write("links.csv", "lncrna,disease\nZIB1,stroke\nWUG2,gout\n"))
    shortlist(data, "gout", model="degree").save("out")
    sources = json.loads(Path("out/run.json").read_text())["data"]["sources"]
    release = {source["source"]: source["release"] for source in sources}["MONDO"]
    methods = Path("out/methods.txt").read_text()
    assert f"MONDO ({release}; " in methods
    assert release[1:5].isdigit()
    assert f"sklnc {sklnc.__version__}," in methods


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"among": ["SYN-LNC00001"]}, "takes one disease"),
        ({"disease": DISEASE, "max_padj": 0.05}, "goes with among"),
        ({"disease": DISEASE, "top": 0}, "top must be"),
        ({"lncrna": "SYN-LNC00001", "unstudied": True}, "not for an lncRNA"),
    ],
)
def test_arguments_that_do_not_go_together(small, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        shortlist(small, **arguments)
