"""GraphBoost's accuracy with one set of defaults, on seeds that chose none of them."""

import numpy as np
import pandas as pd
from _common import FETCHERS, FOUR_SPLITS, RUN, beside_data, publish, read_tidy
from sklearn.model_selection import BaseCrossValidator

from sklnc.datasets import Dataset
from sklnc.evaluation import evaluate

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


def table_of(name: str, data: Dataset, seeds: range) -> list[dict[str, object]]:
    rows = []
    for suffix, unlinked in {"": False, ", unlinked nodes too": True}.items():
        options = {"cv": FOUR_SPLITS, "test_unlinked": unlinked, **RUN}
        scores = pd.concat(
            evaluate("graphboost", data, random_state=s, **options).scores for s in seeds
        )
        auc = scores.groupby(["model", "cv"])["auc"].mean()
        labels = {"graphboost": "GraphBoost", "degree": "degree"}
        rows += [
            {"data": name, "row": label + suffix, **auc[m][FOUR_SPLITS]}
            for m, label in labels.items()
        ]
    return rows


rows = [row for name, fetch in FETCHERS.items() for row in table_of(name, fetch(), SEEDS)]
publish("graphboost-auc", pd.DataFrame(rows))

fu = FETCHERS["fu2018"]()
runs = {
    "fu2018, link": evaluate("graphboost", fu, cv="link", n_repeats=3, **RUN),
    "fu2018, hierarchy": evaluate("graphboost", fu, cv="hierarchy", **RUN),
    "fu2018, matched": evaluate("graphboost", fu, cv="matched", **RUN),
    "LDAformer's folds": evaluate(
        "graphboost", read_tidy("fu2018_412"), cv=LDAformerFolds(), test_unlinked=True, **RUN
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
