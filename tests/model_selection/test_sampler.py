import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sklnc.estimators import DegreeBaseline
from sklnc.metrics import pooled_auc
from sklnc.model_selection import NegativeSampler


@given(st.integers(1, 30), st.integers(0, 30), st.sampled_from([0.5, 1, 3]), st.booleans())
def test_no_link_is_ever_dropped(n_links, n_unknown, ratio, match_degrees):
    X = [(f"L{i % 7}", f"rot {i // 7}") for i in range(n_links + n_unknown)]
    y = [1] * n_links + [0] * n_unknown
    sampler = NegativeSampler(ratio, match_degrees=match_degrees, random_state=0)
    kept, labels = sampler.fit_resample(X, y)
    assert labels.sum() == n_links
    assert (labels == 0).sum() == min(n_unknown, max(1, round(ratio * n_links)))
    assert len(set(map(tuple, kept))) == len(kept)
    np.testing.assert_array_equal(sampler.fit_resample(X[::-1], y[::-1])[0], kept)


def test_matching_degrees_takes_away_what_popularity_knows(demo):
    X, y = demo.pairs()
    popularity = DegreeBaseline().fit(X, y)

    def auc(match_degrees):
        kept, labels = NegativeSampler(match_degrees=match_degrees, random_state=0).fit_resample(
            X, y
        )
        return pooled_auc(labels, popularity.predict_proba(kept)[:, 1])

    assert auc(False) > 0.7
    assert abs(auc(True) - 0.5) < 0.04
