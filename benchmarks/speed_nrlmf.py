"""Our NRLMF and GraphBoost against bipartite_learn's NRLMF, on the same inputs in one run.

That package pins scikit-learn 1.3.0, so it is installed into an environment of its own.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from _common import FETCHERS, OUT, publish, seconds

from sklnc.estimators import GraphBoostClassifier, NRLMFClassifier
from sklnc.estimators.baselines._kernels import fill_unlinked, side_similarity
from sklnc.graph import Graph, check_labelled, check_pairs
from sklnc.metrics import pooled_auc
from sklnc.model_selection import PairKFold

PEER = OUT / "peer" / "bin" / "python"
# Its class defaults. It does not halve the Laplacian, so its smoothing of 0.1 is our 0.2.
OURS = {
    "n_components": 10,
    "l2_penalty": 0.625,
    "lncrna_smoothing": 0.2,
    "disease_smoothing": 0.2,
    "learning_rate": 1.0,
}


def one_fold(data: object, train: np.ndarray, test: np.ndarray) -> dict[str, float]:
    X, y = data.pairs()
    graph = Graph.from_pairs(*check_labelled(X.iloc[train], y[train]), data.side_info)
    _, rows, cols = graph.locate(check_pairs(X.iloc[test]))
    sides = {
        f"{side}s": side_similarity(graph, side).astype(float) for side in ("lncrna", "disease")
    }
    exchange = OUT / "nrlmf.npz"
    np.savez(
        exchange,
        links=graph.links.toarray().astype(float),
        **{k: v.clip(0, 1) for k, v in sides.items()},
    )
    subprocess.run([PEER, Path(__file__).with_name("_peer_nrlmf.py"), exchange], check=True)
    peer = np.load(exchange)
    # Both get the paper's rule for nodes without links, which that package leaves to its caller.
    u, v = (fill_unlinked(peer[name], sides[name], graph.degrees(name[:-1]) > 0) for name in sides)

    ours = NRLMFClassifier(side_info=data.side_info, random_state=0, **OURS)
    boost = GraphBoostClassifier(side_info=data.side_info, random_state=0)
    return {
        "peer s": float(peer["seconds"]),
        "our s": seconds(lambda: ours.fit(X.iloc[train], y[train]), repeats=3),
        "GraphBoost s": seconds(lambda: boost.fit(X.iloc[train], y[train])),
        "peer auc": pooled_auc(y[test], (u @ v.T)[rows, cols]),
        "our auc": pooled_auc(y[test], ours.predict_proba(X.iloc[test])[:, 1]),
    }


if not PEER.exists():
    subprocess.run([sys.executable, "-m", "venv", PEER.parent.parent], check=True)
    subprocess.run(
        [PEER, "-m", "pip", "install", "-q", "bipartite_learn==0.7.5", "numpy<2"], check=True
    )
rows = {}
for name, fetch in FETCHERS.items():
    data = fetch()
    folds = PairKFold(random_state=0).split(*data.pairs())
    rows[name] = pd.DataFrame([one_fold(data, train, test) for train, test in folds]).mean()
table = pd.DataFrame(rows).T.rename_axis("data").reset_index()
table["our speed-up"] = table["peer s"] / table["our s"]
table["GraphBoost / peer"] = table["GraphBoost s"] / table["peer s"]
publish("speed-nrlmf", table)
