"""Testing whether one model is better than another."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from sklnc._models import BASELINES
from sklnc._utils import check_choice
from sklnc.datasets import Dataset
from sklnc.evaluation._evaluate import evaluate
from sklnc.evaluation._results import Evaluation
from sklnc.evaluation._statistics import corrected_t, holm, rank_biserial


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
    tests += [
        (n, b) for n in further for b in BASELINES if b in names and b not in (first, *further)
    ]

    def gains(table: pd.DataFrame, unit: list[str], cv: str, tested: str, other: str) -> pd.Series:
        own = table[(table["cv"] == cv) & table["model"].isin([tested, other])]
        wide = own.pivot(index=unit, columns="model", values=metric)
        wide = wide.reindex(columns=[tested, other])
        return (wide[tested] - wide[other]).dropna()

    rows = []
    for cv in evaluation.splits:
        for tested, other in tests:
            by_fold = gains(evaluation.scores, ["fold"], cv, tested, other)
            by_disease_and_fold = gains(
                evaluation.per_disease, ["disease", "fold"], cv, tested, other
            )
            by_disease = by_disease_and_fold.groupby("disease").mean()
            # The diseases of a fold share one fit, and so its luck: the folds are the units.
            fold_means = by_disease_and_fold.groupby("fold").mean().to_numpy()
            half_width, p = corrected_t(by_fold.to_numpy(), evaluation.overlap(cv))
            effect = by_fold.mean() / (by_fold.std() or np.nan)
            across_folds = by_fold.mean(), half_width, effect, p, len(by_fold)
            across_diseases = (
                by_disease.mean(),
                rank_biserial(by_disease.to_numpy()),
                corrected_t(fold_means, evaluation.overlap(cv))[1],
                len(by_disease),
            )
            rows.append((cv, tested, other, metric, *across_folds, *across_diseases))
    columns = (
        "cv reference model metric gain gain_ci effect_size p folds "
        "disease_gain disease_effect_size disease_p diseases"
    )
    table = pd.DataFrame(rows, columns=columns.split())
    for column in ("p", "disease_p"):
        table.insert(
            table.columns.get_loc(column) + 1, f"{column}_holm", holm(table[column].to_numpy(float))
        )
    table = evaluation.marked(table)
    return table.assign(note=evaluation.leak_note) if evaluation.leak_note else table
