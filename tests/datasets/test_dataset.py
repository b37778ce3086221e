import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from sklnc.datasets import make_dataset


@given(
    st.integers(1, 12), st.integers(1, 12), st.integers(0, 100), st.sampled_from([None, 0, 1, 2.5])
)
def test_pairs_hold_every_link_and_distinct_unknown_pairs(
    n_lncrnas, n_diseases, percent, negatives
):
    n_pairs = n_lncrnas * n_diseases
    n_links = max(1, percent * n_pairs // 100)
    data = make_dataset(n_lncrnas, n_diseases, n_links, random_state=0)
    X, y = data.pairs(negatives)
    assert (len(data.lncrnas), len(data.diseases), len(data.associations)) == (
        n_lncrnas,
        n_diseases,
        n_links,
    )
    assert not X.duplicated().any()
    assert set(map(tuple, X[y == 1].to_numpy())) == set(map(tuple, data.associations.to_numpy()))
    assert len(X) == (
        n_pairs if negatives is None else min(n_pairs, n_links + round(negatives * n_links))
    )


def test_pairs_come_shuffled(demo):
    assert demo.pairs()[0]["lncrna"].head(60).nunique() > 30


def test_simulated_data_is_seeded_skewed_dated_and_plainly_invented(demo):
    assert demo.evidence.equals(make_dataset().evidence)
    assert not demo.associations.equals(make_dataset(random_state=1).associations)
    degrees = demo.associations["lncrna"].value_counts()
    assert degrees.max() > 3 * np.median(degrees)
    assert demo.evidence["year"].nunique() == 11
    assert demo.synthetic
    assert demo.lncrnas.str.startswith("SYN-").all()
    with pytest.raises(ValueError, match="only 6 pairs"):
        make_dataset(2, 3, 7)


def test_the_past_knows_nothing_of_the_future(demo):
    past = demo.until(2011)
    assert past.evidence["year"].max() == 2011
    assert set(past.lncrnas) == set(past.evidence["lncrna"]) < set(demo.lncrnas)


def test_a_misspelt_name_gets_suggestions(demo):
    with pytest.raises(ValueError, match="Did you mean 'synthetic blorquim 1'"):
        demo.find("disease", "synthetic blorqim 1")


def test_a_thin_sample_of_unknown_pairs_is_distinct_and_even():
    data = make_dataset(100, 40, 200)
    samples = [data.pairs(1.5, seed) for seed in range(40)]
    assert {(len(X.drop_duplicates()), y.sum()) for X, y in samples} == {(500, 200)}
    drawn = np.concatenate([X["lncrna"].cat.codes[y == 0] for X, y in samples])
    unknown = 40 - data.graph.degrees("lncrna")
    assert chisquare(np.bincount(drawn), unknown.astype(float) / 3800 * len(drawn)).pvalue > 0.001
