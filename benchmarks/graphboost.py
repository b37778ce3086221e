"""GraphBoost's accuracy with one set of defaults, on seeds that chose none of them."""

import numpy as np
import pandas as pd
from _common import FETCHERS, FOUR_SPLITS, RUN, beside_data, publish, read_tidy
from sklearn.model_selection import BaseCrossValidator

from sklnc.datasets import Dataset
from sklnc.evaluation import Evaluation, evaluate
from sklnc.metrics import pooled_auc

SEEDS = range(5)


class LDAformerFolds(BaseCrossValidator):
    """LDAformer's published folds: train on the listed rows of other folds, test on the rest."""

    def split(self, X: pd.DataFrame, y: object = None, groups: object = None) -> object:
        """Yield the five folds."""
        files = [
            beside_data("tidy", "fu2018_ldaformer_folds", f"{n}.csv")
            for n in ("positives", "negatives")
        ]
        folds = X.astype(str).merge(pd.concat(map(pd.read_csv, files)), how="left")["fold"]
        for fold in range(5):
            train = folds.notna() & (folds != fold)
            yield np.flatnonzero(train), np.flatnonzero(~train)

    def get_n_splits(self, X: object = None, y: object = None, groups: object = None) -> int:
        """Count the folds."""
        return 5


def auc_among_linked(result: Evaluation) -> pd.Series:
    """Leave out test pairs with a node that is in the training rows but has no link there."""
    rows, (X, y) = [], (result.folds.X, result.folds.y)
    for model, fold, scores in result.scored():
        train, kept = X.iloc[fold.train], np.ones(len(fold.test), dtype=bool)
        for side, names in X.iloc[fold.test].items():
            kept &= ~names.isin(train[side]) | names.isin(train[side][y[fold.train] == 1])
        rows.append((model, fold.cv, pooled_auc(y[fold.test][kept], scores[kept])))
    return pd.DataFrame(rows).groupby([0, 1])[2].mean()


def table_of(name: str, data: Dataset, seeds: range, **options: object) -> list[dict[str, object]]:
    runs = [
        evaluate("graphboost", data, cv=FOUR_SPLITS, random_state=s, **RUN, **options)
        for s in seeds
    ]
    auc = pd.concat(run.scores for run in runs).groupby(["model", "cv"])["auc"].mean()
    linked = pd.concat(map(auc_among_linked, runs), axis=1).mean(axis=1)
    rows = {"GraphBoost": auc["graphboost"], "degree": auc["degree"]}
    rows |= {
        "GraphBoost, linked nodes only": linked["graphboost"],
        "degree, linked nodes only": linked["degree"],
    }
    return [{"data": name, "row": label, **values[FOUR_SPLITS]} for label, values in rows.items()]


rows = [row for name, fetch in FETCHERS.items() for row in table_of(name, fetch(), SEEDS)]
publish("graphboost-auc", pd.DataFrame(rows))

fu = FETCHERS["fu2018"]()
runs = {
    "fu2018, link": evaluate("graphboost", fu, cv="link", n_repeats=3, **RUN),
    "fu2018, hierarchy": evaluate("graphboost", fu, cv="hierarchy", **RUN),
    "fu2018, matched": evaluate("graphboost", fu, cv="matched", **RUN),
    "LDAformer's folds": evaluate(
        "graphboost", read_tidy("fu2018_412"), cv=LDAformerFolds(), **RUN
    ),
}
columns = [
    "protocol",
    "model",
    "auc",
    "aupr",
    "disease_auc",
    "disease_aupr",
    "prevalence",
    "diseases_scored",
]
publish(
    "graphboost-fu",
    pd.concat(r.summary().assign(protocol=name)[columns] for name, r in runs.items()),
)

name = "lncrnadisease3_derived"
publish("graphboost-untouched", pd.DataFrame(table_of(name, read_tidy(name), range(2))))
