"""One past: a backtest, a split in time and a model's own history cut the tables alike."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sklnc import SideInfo
from sklnc.datasets import make_dataset, read_dataset
from sklnc.estimators import DegreeBaseline, GraphBoostClassifier
from sklnc.evaluation import backtest, evaluate
from sklnc.graph import PastMask
from sklnc.model_selection import TemporalSplit
from sklnc.transformers import GraphScores, LncRNAFeatures, PairFeatures

DATED = "lncrna_mirna", "mirna_disease", "genes", "expression", "differential_expression"


@pytest.fixture(scope="module")
def genome():
    return make_dataset(120, 30, 900, n_unstudied=60)


def dated(side_info, years, tables=DATED):
    changed = {name: getattr(side_info, name) for name in tables}
    return side_info.replace(
        **{name: t.assign(known_since=np.resize(years, len(t))) for name, t in changed.items()}
    )


@given(st.integers(2009, 2021))
def test_any_table_keeps_its_undated_rows_and_those_known_by_then(genome, year):
    side_info = dated(genome.side_info, [2012, np.nan, 2016, 2020])
    for name in DATED:
        years = getattr(side_info, name)["known_since"]
        assert len(getattr(side_info.until(year), name)) == (years.isna() | (years <= year)).sum()


def test_a_fact_is_known_since_its_first_report():
    rows = pd.DataFrame({"mirna": list("aabb"), "disease": "rot"})
    side_info = SideInfo(mirna_disease=rows.assign(known_since=[2019, 2011, 2019, None]))
    assert side_info.until(2005).mirna_disease["mirna"].tolist() == ["b"]
    assert side_info.until(2011).mirna_disease["mirna"].tolist() == ["a", "b"]


def test_papers_date_the_mirna_tables(small, write):
    cited = pd.DataFrame({"mirna": ["a", "b"], "disease": "rot", "pmid": ["20300000", "30000000"]})
    side_info = small.side_info.replace(mirna_disease=cited)
    past = replace(small, side_info=side_info, mirna_evidence=cited).until(2015)
    assert past.side_info.mirna_disease["mirna"].tolist() == ["a"]

    sponges = write("sponges.csv", "lncrna,mirna,pmid\nZIB1,mir-1,20300000\nZIB1,mir-2,30000000\n")
    data = read_dataset(write("links.csv", "lncrna,disease\nZIB1,rot\n"), lncrna_mirna=sponges)
    assert data.side_info.until(2015).lncrna_mirna["mirna"].tolist() == ["mir1"]


def test_a_date_is_no_feature_and_the_past_lacks_a_later_number():
    X = pd.DataFrame({"lncrna": ["ZIB1", "WUG2"], "disease": "rot"})
    numbers = {"peaks": [1.0, 5.0], "known_since": [2010, 2020]}
    side_info = SideInfo(
        lncrna_features=pd.DataFrame(numbers, X["lncrna"]), pair_features=X.assign(**numbers)
    )
    for kind in (LncRNAFeatures, PairFeatures):
        features = kind(side_info=side_info).fit(X)
        assert features.transform(X).tolist() == [[1, 0], [5, 0]]
        assert features.transform(X, mask=PastMask(2015))[:, 1].tolist() == [0, 1]


def test_a_models_own_history_is_as_blind_to_later_rows_as_a_backtest(genome):
    side_info = dated(genome.side_info, [2010, 2020], ["mirna_disease", "differential_expression"])
    X, y = genome.pairs()

    def scores(side_info):
        fitted = GraphScores(side_info=side_info, evidence=genome.evidence).fit(X, y)
        return fitted.transform(X.head(200), mask=PastMask(2015))

    np.testing.assert_allclose(scores(side_info), scores(side_info.until(2015)), atol=1e-5)
    assert np.abs(scores(side_info) - scores(genome.side_info)).max() > 0.1


@pytest.mark.parametrize("table", DATED)
def test_a_table_that_is_newer_than_all_the_history_still_fits(genome, table):
    side_info = dated(genome.side_info, [2030], [table])
    model = GraphBoostClassifier(side_info=side_info, evidence=genome.evidence, random_state=0)
    X, y = genome.pairs()
    assert np.isfinite(model.fit(X, y).predict_proba(X)).all()
    assert model.forecasts_


def test_a_users_model_gets_the_same_past_in_a_backtest_and_in_a_split_in_time(genome):
    data, seen = replace(genome, side_info=dated(genome.side_info, [2010, 2020])), []

    class Spy(DegreeBaseline):
        def fit(self, X, y):
            tables = self.side_info.mirna_disease, self.side_info.genes
            seen.append((*(t["known_since"].max() for t in tables), tables[1]["symbol"].any()))
            return super().fit(X, y)

    for side_info in (data.side_info, data.side_info.replace(lncrna_mirna=None)):
        backtest(Spy(side_info=side_info), data, 2015)
        evaluate(Spy(side_info=side_info), data, cv=TemporalSplit(data.evidence, 2015))
    assert seen == [(2010, 2010, False)] * 4
