"""Ranking an experiment's genes, and explaining one pair."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import FeatureUnion
from sklearn.preprocessing import FunctionTransformer

from sklnc.datasets import make_dataset, read_dataset, read_gene_list
from sklnc.estimators import DegreeBaseline, PairClassifier
from sklnc.evaluation import check_lists, make_model
from sklnc.genome import CHANGE_FACTOR
from sklnc.ranking import (
    explain_score,
    known_facts,
    known_links,
    rank_among,
    rank_candidates,
)
from sklnc.transformers import GraphScores
from sklnc.transformers.factors import Factor

DISEASE = "synthetic blorquim 1"


@pytest.fixture(scope="module")
def genome():
    return make_dataset(120, 20, 400, n_unstudied=150)


@pytest.fixture(scope="module")
def genes(genome):
    random, names = np.random.default_rng(0), [*genome.lncrnas[::2], "SYN-PROT00001", "a typo"]
    table = pd.DataFrame({"symbol": names, "score": "mine"})
    table["logFC"], table["FDR"] = random.normal(0, 2, len(names)), random.random(len(names)) / 5
    return read_gene_list(table, genome, disease=DISEASE)


@pytest.fixture(scope="module")
def model(genes):
    return make_model("graphboost", genes.data).fit(*genes.data.training_pairs())


def test_every_row_comes_back_and_the_candidates_keep_the_order_of_the_whole_list(genes, model):
    table = rank_among(model, genes)
    back = table.sort_index()
    assert back["as_typed"].tolist() == back["symbol"].tolist() == genes.rows["symbol"].tolist()
    assert set(table["score (input)"]) == {"mine"}
    ranked = table[table["status"] == "candidate"]
    assert ranked["rank"].tolist() == list(range(1, len(ranked) + 1))
    assert table.drop(ranked.index)[["rank", "score"]].isna().all(axis=None)
    assert ranked["score"].is_unique

    whole = rank_candidates(model, genes.data, disease=DISEASE, top=999).set_index("lncrna")
    for ours, theirs in (("overall_rank", "rank"), ("score", "score"), ("specificity",) * 2):
        assert ranked[ours].tolist() == whole.loc[ranked["gene"], theirs].tolist()
    known = table[table["status"] == "known"].iloc[0]
    papers = known_links(genes.data, disease=DISEASE, lncrna=known["gene"])["pmid"]
    assert set(known["papers"].split("; ")) == set(papers)


def test_equal_scores_go_by_the_surer_change(genes):
    table = rank_among(DegreeBaseline().fit(*genes.data.pairs()), genes)
    assert table["FDR"][table["score"] == table["score"].min()].is_monotonic_increasing


def test_a_model_without_the_table_s_fold_changes_is_refused(genome, genes):
    with pytest.raises(ValueError, match="lacks the fold changes"):
        rank_among(make_model("degree", genome).fit(*genome.pairs()), genes)


def test_a_check_among_some_genes_looks_only_for_their_links(genome):
    chosen = genome.lncrnas[::2]
    whole, even, odd = (
        check_lists("degree", genome, top=5, among=among).lists["hidden"]
        for among in (None, chosen, genome.lncrnas.drop(chosen))
    )
    assert (even + odd).equals(whole)
    assert 0 < even.sum() < whole.sum()


def test_the_factors_add_up_to_the_scores(genes, model):
    X = genes.data.pairs()[0].head(300)
    parts = model.features_.transform_by_factor(X)
    np.testing.assert_allclose(sum(parts.values()), model.features_.transform(X), atol=1e-5)
    assert set(parts) >= {
        Factor.STUDIED,
        CHANGE_FACTOR,
        "its level of expression",
        "expression like this disease's lncRNAs",
    }


def test_the_effects_add_up_and_credit_a_fold_change_only_where_there_is_one(genes, model):
    data = genes.data
    listed = rank_candidates(model, data, disease=DISEASE, unstudied=True, top=999)
    scores = rank_candidates(model, data, disease=DISEASE, top=999).set_index("lncrna")["score"]
    effects = {}
    for kind, rows in (
        ("up", listed["fold_change"].str.match("up")),
        ("", listed["fold_change"] == ""),
    ):
        lncrna = listed["lncrna"][rows].iloc[0]
        factors = explain_score(model, data, disease=DISEASE, lncrna=lncrna).set_index("factor")
        gap = logit(scores[lncrna]) - logit(scores.drop(lncrna)).mean()
        assert factors["effect"].sum() == pytest.approx(gap, abs=0.01)
        assert factors["rank"].iloc[0] == 1 + (scores > scores[lncrna]).sum()
        effects[kind] = factors.loc[CHANGE_FACTOR]
    assert effects["up"]["effect"] > 0 > effects[""]["effect"]
    assert effects["up"]["rank_without"] > effects["up"]["rank"]


def test_a_planted_feature_of_another_model_gets_the_credit(small):
    favourites = small.associations["lncrna"].value_counts().index[:8]
    planted = FunctionTransformer(lambda X: X[["lncrna"]].isin(list(favourites)).to_numpy(float))
    flat = FunctionTransformer(lambda X: np.ones((len(X), 2)))
    features = FeatureUnion([("flat", flat), ("planted", planted)])
    model = PairClassifier(features, LogisticRegression(), random_state=0).fit(*small.pairs())
    best = rank_candidates(model, small, disease=small.diseases[0], top=1).iloc[0]
    factors = explain_score(model, small, disease=best["disease"], lncrna=best["lncrna"])
    assert factors["factor"].tolist() == ["planted"]
    assert factors["effect"].item() > 0


def test_every_score_of_every_table_has_a_factor(small):
    numbers = {
        s: pd.DataFrame({"x": range(len(n))}, n)
        for s, n in (("lncrna", small.lncrnas), ("disease", small.diseases))
    }
    side_info = small.side_info.replace(
        **{f"{side}_features": table for side, table in numbers.items()},
        **{
            f"{s}_similarity": pd.DataFrame(np.eye(len(t)), t.index, t.index)
            for s, t in numbers.items()
        },
        lncrna_sequences=dict.fromkeys(small.lncrnas, "ACGTTGCA" * 9),
    )
    X, y = small.pairs()
    scores = GraphScores(side_info=side_info, evidence=small.evidence).fit(X, y)
    assert {Factor.SEQUENCE, Factor.SUPPLIED} <= set(scores.transform_by_factor(X.head()))


def test_known_links_are_exactly_the_pairs_that_are_not_offered(small):
    links = known_links(small, disease=small.diseases)
    hidden = small.known_for("disease", small.diseases.tolist()).nonzero()
    assert set(zip(links["disease"], links["lncrna"], strict=True)) == set(
        zip(small.diseases[hidden[0]], small.lncrnas[hidden[1]], strict=True)
    )
    with pytest.raises(ValueError, match="is known for"):
        explain_score(None, small, **links.loc[0, ["disease", "lncrna"]])


def test_a_known_pair_says_under_which_names_and_in_which_papers(write):
    text = (
        "lncrna,disease,pmid,year\nANZIB,stomach cancer,11,2011\nZIB1,gastric cancer,12,2012\n"
        "ZIB1,gastric adenocarcinoma,13,2013\nWUG2,gastric cancer,14,2014\n"
    )
    aliases = write("hgnc.tsv", "hgnc_id\tsymbol\talias_symbol\nHGNC:901\tZIB1\tANZIB\n")
    data = read_dataset(write("links.csv", text), gene_aliases=aliases)
    columns = ["lncrna_reported_as", "disease_reported_as", "relation", "pmid"]
    assert known_links(data, disease="stomach cancer", lncrna="anzib")[
        columns
    ].to_numpy().tolist() == [
        ["ZIB1", "gastric cancer", "same", "12"],
        ["ANZIB", "stomach cancer", "same", "11"],
        ["ZIB1", "gastric adenocarcinoma", "related name", "13"],
    ]
    broader = known_links(data, disease="gastric adenocarcinoma", lncrna="WUG2")
    assert broader["relation"].tolist() == ["broader disease"]
    facts = known_facts(data, lncrna="anzib").set_index("fact")["value"].to_dict()
    assert facts == {
        "ids": "HGNC:901",
        "reported as": "ANZIB",
        "links": "linked to 2 diseases, by 3 papers",
        "papers": "3 papers, on any disease or none",
    }
