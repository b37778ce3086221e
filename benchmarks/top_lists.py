"""The top 50 for every disease in Python: the first pass, the full score, and a peer's ALS.

It needs ``pip install implicit``, and the copy of release 0.1.0 that scale.py has made.
"""

import time
from typing import Any

import numpy as np
import pandas as pd
from _common import OUT, publish, run_measured
from implicit.cpu.als import AlternatingLeastSquares
from scipy import sparse
from threadpoolctl import threadpool_limits

from sklnc.datasets import Dataset, fetch_human, make_dataset
from sklnc.evaluation import make_model
from sklnc.graph import is_among
from sklnc.metrics import pooled_auc
from sklnc.ranking import rank_candidates

TOP = 50
# Each version runs this in a process of its own, and writes its seconds and its scores.
GRAPHBOOST = """
import time, numpy as np, pandas as pd
from sklnc.datasets import Dataset
from sklnc.estimators import GraphBoostClassifier
from sklnc.ranking import rank_candidates
data, start = Dataset(pd.read_csv("train.csv")), time.perf_counter()
model = GraphBoostClassifier(random_state=0).fit(*data.pairs(negatives=10))
rank_candidates(model, data, top=50, reasons=False)
seconds = time.perf_counter() - start
np.savez("result.npz", seconds=seconds, scores=model.predict_proba(pd.read_csv("test.csv"))[:, 1])
"""


def als(train: Dataset, test: pd.DataFrame, **settings: Any) -> tuple[float, np.ndarray]:
    links, start = sparse.csr_matrix(train.graph.profiles("disease")), time.perf_counter()
    with threadpool_limits(1, "blas"):  # as its makers advise
        model = AlternatingLeastSquares(random_state=0, **settings)
        model.fit(links, show_progress=False)
        model.recommend(np.arange(links.shape[0]), links, TOP)
    seconds = time.perf_counter() - start
    rows, cols = (train.nodes(side).get_indexer(test[side]) for side in test)
    return seconds, (model.item_factors[rows] * model.user_factors[cols]).sum(axis=1)


def share_kept(data: Dataset, **options: Any) -> float:
    """Compare every fourth list with that of the full score."""
    model = make_model("graphboost", data).fit(*data.training_pairs())
    options |= {"top": TOP, "reasons": False}
    whole = rank_candidates(model, data, disease=data.diseases[::4], exhaustive=True, **options)
    return is_among(whole, rank_candidates(model, data, **options)).mean()


data = Dataset(make_dataset(20_000, 2_000, 200_000, random_state=11).associations)
train = Dataset(data.associations.sample(frac=0.8, random_state=0))
X, y = data.pairs(negatives=1)
is_test = ~is_among(X, train.associations) & X["lncrna"].isin(train.lncrnas)
is_test &= X["disease"].isin(train.diseases)
train.associations.to_csv(OUT / "train.csv", index=False)
X[is_test].to_csv(OUT / "test.csv", index=False)

results = {}
for name, options in {"": {}, ", 0.1.0": {"source": OUT / "scale" / "0.1.0"}}.items():
    run_measured("-c", GRAPHBOOST, **options)
    with np.load(OUT / "result.npz") as result:
        results[f"GraphBoost{name}"] = float(result["seconds"]), result["scores"]
results["ALS, its defaults"] = als(train, X[is_test])
# Chosen on the test pairs, which flatters the peer.
grid = [
    als(train, X[is_test], factors=k, regularization=r, alpha=10)
    for k in (8, 16, 32)
    for r in (10, 100)
]
results["ALS, the best of six settings"] = max(grid, key=lambda r: pooled_auc(y[is_test], r[1]))
rows = [(name, f"{s:.1f}", pooled_auc(y[is_test], scores)) for name, (s, scores) in results.items()]
publish("top-lists", pd.DataFrame(rows, columns=["model", "seconds", "auc"]))

human = fetch_human(papers=False)
shares = {
    "20,000 x 2,000, links alone": share_kept(data),
    "8,000 x 800, with side tables and dates": share_kept(
        make_dataset(8_000, 800, 40_000, random_state=11)
    ),
    "human": share_kept(human),
    "human, unstudied": share_kept(human, unstudied=True),
}
cells = [(name, f"{share:.2%}") for name, share in shares.items()]
publish("first-pass", pd.DataFrame(cells, columns=["data", "of the full score's top 50"]))
