"""Testing whether one model is better than another."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from sklnc._models import BASELINES
from sklnc._utils import check_choice
from sklnc.datasets import Dataset
from sklnc.evaluation._evaluate import evaluate
from sklnc.evaluation._results import Evaluation
from sklnc.evaluation._statistics import corrected_t, holm, rank_biserial

_COLUMNS = (
    "cv reference model metric gain gain_ci effect_size p p_holm folds "
    "disease_gain disease_effect_size disease_p disease_p_holm diseases"
)


def compare(
    models: Any,
    data: Dataset | None = None,
    *,
    reference: str | Sequence[str] | None = None,
    metric: str = "auc",
    **options: Any,
) -> pd.DataFrame:
    """Test one model against each of the others, on identical folds.

    Parameters
    ----------
    models : Evaluation, or models as for `evaluate`
        A finished evaluation, or the models to evaluate on `data`.
    data : Dataset, optional
        Needed unless `models` is an `Evaluation`.
    reference : str or list of str, optional
        The model to test. By default the first. Any further ones are tested against the baselines.
    metric : {"auc", "aupr"}, default="auc"
    **options
        Passed to `evaluate`.

    Returns
    -------
    DataFrame
        One row for each split and other model. A positive figure favours the reference.

        - Across folds, on the pooled metric: the mean ``gain``, the half-width ``gain_ci`` of its
          95% interval and ``p``, both with Nadeau and Bengio's correction, and ``effect_size``,
          the gain in standard deviations of the folds' differences.
        - Across diseases, on each one's mean over its folds: ``disease_gain`` and the
          rank-biserial ``disease_effect_size``. ``disease_p`` is the same corrected test, on each
          fold's mean over its diseases.
        - ``p_holm`` and ``disease_p_holm`` are adjusted for all rows of the table.
    """
    check_choice("metric", metric, ("auc", "aupr"))
    if isinstance(models, Evaluation):
        evaluation = models
    elif data is None:
        raise ValueError("compare needs an Evaluation, or models and data.")
    else:
        evaluation = evaluate(models, data, **options)
    names = list(evaluation.outcomes)
    first, *further = [reference] if isinstance(reference, str) else reference or names[:1]
    for name in (first, *further):
        check_choice("reference", name, names)
    tests = [(first, other) for other in names if other != first]
    baselines = [name for name in BASELINES if name in names and name not in (first, *further)]
    tests += product(further, baselines)
    rows = [
        {"cv": cv, "reference": tested, "model": other, "metric": metric}
        | _test(evaluation, cv, tested, other, metric)
        for cv in evaluation.splits
        for tested, other in tests
    ]
    table = pd.DataFrame(rows, columns=_COLUMNS.split())
    for column in ("p", "disease_p"):
        table[f"{column}_holm"] = holm(table[column].to_numpy(float))
    table = evaluation.marked(table)
    return table.assign(note=evaluation.leak_note) if evaluation.leak_note else table


def _test(evaluation: Evaluation, cv: str, tested: str, other: str, metric: str) -> dict[str, Any]:
    """Test the gain of one model over another on one split."""

    def gains(table: pd.DataFrame, unit: list[str]) -> pd.Series:
        wide = table[table["cv"] == cv].pivot(index=unit, columns="model", values=metric)
        wide = wide.reindex(columns=[tested, other])
        return (wide[tested] - wide[other]).dropna()

    by_fold = gains(evaluation.scores, ["fold"])
    half_width, p = corrected_t(by_fold, evaluation.overlap(cv))
    by_list = gains(evaluation.per_disease, ["disease", "fold"])
    by_disease = by_list.groupby("disease").mean()
    # The diseases of a fold share one fit, and so its luck: the folds are the units.
    _, disease_p = corrected_t(by_list.groupby("fold").mean(), evaluation.overlap(cv))
    return {
        "gain": by_fold.mean(),
        "gain_ci": half_width,
        "effect_size": by_fold.mean() / (by_fold.std() or np.nan),
        "p": p,
        "folds": len(by_fold),
        "disease_gain": by_disease.mean(),
        "disease_effect_size": rank_biserial(by_disease.to_numpy()),
        "disease_p": disease_p,
        "diseases": len(by_disease),
    }
