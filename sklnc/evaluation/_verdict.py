"""Which model is the best on each split, and whether it clears the baselines."""

from functools import cache

import numpy as np
import pandas as pd

from sklnc._models import BASELINES
from sklnc.evaluation._compare import compare
from sklnc.evaluation._results import Evaluation

_LEVEL = 0.05
_COLUMNS = (
    "cv model auc baseline baseline_auc p clears lower_aupr_than contenders "
    "runner_up runner_up_auc leads"
)


def best_models(evaluation: Evaluation) -> pd.DataFrame:
    """Find the model with the highest AUC on each split, and test it against every baseline.

    The winner was chosen on the same folds, so its p is multiplied by the number of contenders. A
    model that failed in a fold does not contend, and neither does an audit's leaky row.

    Parameters
    ----------
    evaluation : Evaluation

    Returns
    -------
    DataFrame
        One row for each split with a contender: its ``model`` and ``auc``; the strongest
        ``baseline`` and ``baseline_auc``; the largest ``p`` against any baseline, as in `compare`;
        whether it ``clears`` them all at 0.05; a baseline that it has a ``lower_aupr_than``; the
        number of ``contenders``; the ``runner_up``, its AUC, and whether the winner ``leads`` it
        by more than chance.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> from sklnc.evaluation import evaluate
    >>> best_models(evaluate("ping", make_dataset()))[["cv", "model", "baseline"]]
         cv model   baseline
    0  pair  ping  hierarchy
    """
    # One comparison covers all splits, and a model often wins several.
    tests_of = cache(lambda name: compare(evaluation, reference=name).set_index(["cv", "model"]))
    rows = []
    for cv, table in evaluation.summary().groupby("cv", sort=False):
        is_whole = table["folds_scored"] == max(table["folds_scored"].max(), 1)
        table = table[is_whole & (table["model"] != evaluation.leaky)].set_index("model")
        table = table.sort_values("auc", ascending=False, kind="stable")
        baselines = table[table.index.isin(BASELINES)]
        # An earlier run's predictions bring its baselines along, as "degree (predictions.csv)".
        contenders = table[[str(name).partition(" (")[0] not in BASELINES for name in table.index]]
        if contenders.empty or baselines.empty:
            continue
        best, n = contenders.iloc[0], len(contenders)
        tests = tests_of(best.name).loc[cv]
        p = np.minimum(tests["p"][baselines.index].max(skipna=False) * n, 1)
        trails = baselines["aupr"].max() > best["aupr"]
        row = {
            "cv": cv,
            "model": best.name,
            "auc": best["auc"],
            "baseline": baselines.index[0],
            "baseline_auc": baselines["auc"].iloc[0],
            "p": p,
            "clears": bool(best["auc"] > baselines["auc"].iloc[0] and p < _LEVEL),
            "lower_aupr_than": baselines["aupr"].idxmax() if trails else "",
            "contenders": n,
        }
        if n > 1:
            second = contenders.iloc[1]
            leads = bool(tests["p"][second.name] * (n - 1) < _LEVEL)
            row |= {"runner_up": second.name, "runner_up_auc": second["auc"], "leads": leads}
        rows.append(row)
    return pd.DataFrame(rows, columns=_COLUMNS.split())
