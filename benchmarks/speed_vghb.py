"""The whole default LDA-VGHB fit, against the paper's booster settings alone on the same rows."""

import pandas as pd
from _common import publish, seconds
from sklearn.base import BaseEstimator

from sklnc.datasets import fetch_lncrnadisease, fetch_mndr
from sklnc.estimators import VGHBClassifier
from sklnc.metrics import pooled_auc
from sklnc.model_selection import PairKFold


class Keep(BaseEstimator):
    """A last step that only keeps its rows."""

    def fit(self, X: object, y: object) -> "Keep":
        """Keep the rows."""
        self.rows_ = X, y
        return self


def measure(data: object) -> dict[str, object]:
    X, y = data.pairs(negatives=1)
    train, test = next(PairKFold(random_state=0).split(X, y))
    ours = VGHBClassifier(side_info=data.side_info, random_state=0)
    our_time = seconds(lambda: ours.fit(X.iloc[train], y[train]), repeats=5)
    row = {
        "data": data.name,
        "default fit s": our_time,
        "default auc": pooled_auc(y[test], ours.predict_proba(X.iloc[test])[:, 1]),
    }
    # The paper's shape: each training pair once, as four vectors of 32.
    features = VGHBClassifier.as_published(data.side_info, random_state=0)
    booster = features.parts()[1].set_params(random_state=0)
    features.set_params(classifier=Keep()).fit(X.iloc[train], y[train])
    their_time = seconds(lambda: booster.fit(*features.classifier_.rows_))
    scores = booster.predict_proba(features.features_.transform(X.iloc[test]))[:, 1]
    return row | {
        "paper's booster s": their_time,
        "paper's booster auc": pooled_auc(y[test], scores),
        "speed-up": their_time / our_time,
    }


publish(
    "speed-vghb", pd.DataFrame([measure(fetch()) for fetch in (fetch_lncrnadisease, fetch_mndr)])
)
