"""Lists over the whole genome: the model, the reasons, the checks and the command."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from sklnc import SideInfo
from sklnc.cli import main
from sklnc.datasets import Dataset, make_dataset
from sklnc.estimators import DegreeBaseline, GraphBoostClassifier
from sklnc.evaluation import Referee, backtest, check_lists
from sklnc.ranking import rank_candidates
from sklnc.ranking.known import fold_change_lenders
from sklnc.transformers import FoldChangeFeatures


@pytest.fixture(scope="module")
def genome():
    return make_dataset(300, 30, 600, n_unstudied=300)


@pytest.fixture(scope="module")
def tiny():
    genes = pd.DataFrame(
        [
            ("ZIB1", "1", 1_000, 2_000, "+", "lncRNA"),
            ("WUG2", "1", 40_000, 50_000, "-", "lncRNA"),
            ("DAX3", "2", 50_000, 60_000, "+", "lncRNA"),
            ("FROP", "1", 51_500, 70_000, "+", "protein_coding"),
        ],
        columns=["gene", "chromosome", "start", "end", "strand", "biotype"],
    )
    side_info = SideInfo(
        genes=genes,
        expression=pd.DataFrame({"leaf": [50, 0], "root": [3, 0]}, ["WUG2", "DAX3"]),
        differential_expression=pd.DataFrame(
            [("WUG2", "rot", 2, 0.01, "a study"), ("DAX3", "rot", 5, 0.5, "a study")],
            columns=["gene", "disease", "log2_fold_change", "adjusted_p", "source"],
        ),
        disease_hierarchy=[("root rot", "rot")],
    )
    return Dataset([("ZIB1", "root rot"), ("ZIB1", "blight")], side_info)


def test_the_genome_leaves_the_simulated_links_as_they_are(genome):
    assert genome.evidence.equals(make_dataset(300, 30, 600).evidence)


def test_a_subtype_borrows_fold_changes_and_a_stranger_has_none(tiny):
    features = FoldChangeFeatures(side_info=tiny.side_info).set_output(transform="pandas")
    X = [("WUG2", "rot"), ("WUG2", "root rot"), ("WUG2", "blight"), ("DAX3", "rot")]
    table = features.fit(tiny.associations).transform(X)
    assert table["fold_is_up"].tolist() == [1, 1, 0, 0]
    assert table["fold_known"].tolist() == [1, 1, 0, 1]


def test_a_class_borrows_from_all_its_subtypes():
    changes = [("ZIB1", "leaf rot", 2), ("WUG2", "deep root rot", 2)]
    edges = [("leaf rot", "rot"), ("root rot", "rot"), ("deep root rot", "root rot")]
    data = Dataset(
        [("ZIB1", "rot")], SideInfo(differential_expression=changes, disease_hierarchy=edges)
    )
    assert fold_change_lenders(data, ["rot", "root rot", "leaf rot"]) == {
        "rot": ["deep root rot", "leaf rot"],
        "root rot": ["deep root rot"],
        "leaf rot": ["leaf rot"],
    }


def test_the_memory_of_fold_changes_follows_their_rows():
    genes, diseases = ([f"{kind}{i}" for i in range(4_000)] for kind in ("ZIB", "rot "))
    changes = pd.DataFrame({"gene": genes, "disease": diseases, "log2_fold_change": 4.0})
    edges = [(disease, "rot") for disease in diseases]
    side_info = SideInfo(genes, differential_expression=changes, disease_hierarchy=edges)
    tracemalloc.start()
    features = FoldChangeFeatures(side_info=side_info).fit_transform(changes[["gene", "disease"]])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (features[:, 0] == 2).all()
    assert peak < len(genes) * len(diseases)  # a byte a pair


def test_the_reasons_from_biology(tiny):
    model = DegreeBaseline().fit(*tiny.pairs())
    found = rank_candidates(model, tiny, disease="root rot", unstudied=True).set_index("lncrna")
    kinds = ["fold_change", "highest_in", "coding_neighbour"]
    assert found.loc["WUG2", kinds].tolist() == [
        "up 4.0-fold (borrowed from rot, a study)",
        "leaf",
        "FROP (starts 1.5 kb away, opposite strand)",
    ]
    assert found.loc["DAX3", kinds].tolist() == ["", "", ""]


def test_specificity_tells_a_disease_s_own_gene_from_everyone_s(genome):
    disease, (own, anyone) = genome.diseases[0], genome.unstudied[:2]

    class Planted:
        def decision_function(self, X):
            is_own = np.where(X["disease"] == disease, 2, -2) * (X["lncrna"] == own)
            return is_own + np.asarray(X["lncrna"] == anyone)

    found = rank_candidates(Planted(), genome, disease=disease, top=2)
    assert dict(zip(found["lncrna"], found["specificity"], strict=True)) == {own: 1, anyone: 0}


def test_graphboost_finds_the_planted_genes_among_the_unstudied(genome):
    past = genome.until(2014)
    X, y = genome.pairs()
    y, X = y[new := X["lncrna"].isin(past.unstudied).to_numpy()], X[new]
    model = GraphBoostClassifier(side_info=past.side_info, evidence=past.evidence, random_state=0)
    assert roc_auc_score(y, model.fit(*past.pairs()).predict_proba(X)[:, 1]) > 0.8


def test_unstudied_lists_are_checked_against_the_fold_change(genome):
    check = check_lists("graphboost", genome, unstudied=True)
    totals = check.lists.sum()
    assert (check.baseline, check.year) == ("fold change", 2018)
    assert min(totals["model_hits"], totals["fold_change_hits"]) > 3 * totals["hidden"] * 20 / 350


def test_a_backtest_reads_no_symbol_that_is_later_than_its_cut(genome):
    order = np.random.default_rng(0).permutation(len(genome.lncrnas))
    names = {gene: f"R{n}" for gene, n in zip(genome.lncrnas, order, strict=True)}
    # The worst case: whatever will be linked has a symbol of one family.
    names |= {gene: f"{names[gene]}-AS1" for gene in genome.associations["lncrna"]}
    renamed = genome.with_genes_renamed(names)
    genes = renamed.side_info.genes.drop(columns="symbol")
    renamed = replace(renamed, side_info=renamed.side_info.replace(genes=genes))
    pd.testing.assert_frame_equal(*(backtest("graphboost", d, 2016) for d in (genome, renamed)))

    dated = replace(genome, side_info=genome.side_info.replace(genes=genes.assign(named_in=2015)))
    seen = [Referee(dated).view(year=y).side_info.genes["symbol"].any() for y in (2014, 2015)]
    assert seen == [False, True]


def test_unstudied_needs_a_disease_and_such_genes(tiny):
    with pytest.raises(ValueError, match="not for an lncRNA"):
        rank_candidates(None, tiny, lncrna="ZIB1", unstudied=True)
    with pytest.raises(ValueError, match="Every lncRNA of the data has a link"):
        rank_candidates(None, Dataset(tiny.associations), unstudied=True)


def test_the_command_shows_both_lists_or_the_unstudied_alone(tmp_path, capsys):
    command = ["rank", "--dataset", "demo", "--disease", "synthetic blorquim 1"]
    command += ["--model", "degree", "--out", str(tmp_path)]
    main(command)
    beside = pd.read_csv(tmp_path / "unstudied.csv")
    assert set(beside["lncrna"]) <= set(make_dataset(n_unstudied=450).unstudied)
    for text in (capsys.readouterr().out, (tmp_path / "report.html").read_text()):
        assert text.count("Unstudied lncRNAs for synthetic blorquim 1") == 1
    main([*command, "--unstudied"])
    assert pd.read_csv(tmp_path / "candidates.csv").equals(beside)
    assert not (tmp_path / "unstudied.csv").exists()


def test_the_command_takes_results_by_disease(write, tmp_path):
    links = write("links.csv", "lncrna,disease\nZIB1,rot\nWUG2,blight\n")
    results = write("a=b.csv", "gene,logFC\nZIB1,1\nWUG2,3\n")
    command = ["rank", "--associations", str(links), "--model", "degree", "--disease", "rot"]
    main([*command, "--differential-expression", f"rot={results}", "--out", str(tmp_path / "out")])
    found = pd.read_csv(tmp_path / "out" / "candidates.csv")
    assert found["fold_change"].tolist() == ["up 8.0-fold (a=b.csv)"]
