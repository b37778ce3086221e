"""Telling how much of a score is a leak, and how much is popularity."""

import warnings
from dataclasses import replace
from typing import Any

import pandas as pd
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline, make_pipeline

from sklnc._base import seeded
from sklnc._docs import fill_doc
from sklnc.datasets import Dataset
from sklnc.estimators import PairClassifier
from sklnc.evaluation._evaluate import evaluate
from sklnc.evaluation._folds import check_size
from sklnc.evaluation._models import name_models
from sklnc.evaluation._referee import Referee
from sklnc.evaluation._results import Evaluation

_LEAKY = "all labels"


@fill_doc
def audit(model: Any, data: Dataset, **options: Any) -> pd.DataFrame:
    """Set a model's score with features from all labels beside its leak-free score.

    Parameters
    ----------
    {model}
    {data}
    **options
        Passed to `evaluate`. By default the candidates are sampled 1:1, as in LDA-VGHB's paper,
        and the splits are "pair", "lncrna", "disease" and "both", then the harder "matched" and,
        where there is a hierarchy, "hierarchy".

    Returns
    -------
    DataFrame
        As `Evaluation.summary`. For each split, the rows are "all labels", "leak-free" and the
        baselines. The first is not a valid estimate of anything; it shows the size of the leak,
        and the column ``leaky`` marks it. ``audited`` names the model.
    """
    return audit_evaluation(model, data, **options).summary()


def audit_evaluation(model: Any, data: Dataset, **options: Any) -> Evaluation:
    """Run `audit`, and return the whole `Evaluation`."""
    check_size(data)
    seed = options.get("random_state", 0)
    ((name, model),) = name_models(model, seed).items()
    splits = ["pair", "lncrna", "disease", "both", "matched"]
    if data.side_info.hierarchy:
        splits.append("hierarchy")
    referee = Referee(data, options.get("trust_tables", False))
    with warnings.catch_warnings(action="ignore"):  # `evaluate` gives them again
        leaky = with_all_labels(
            referee.model_for(model, referee.view()), *data.training_pairs(seed)
        )
    is_free = not (referee.suspects and referee.trust_tables)
    models = {_LEAKY: leaky, "leak-free" if is_free else "training labels": model}
    options = {"cv": splits, "candidates": "balanced", **options}
    return replace(evaluate(models, data, **options), audited=name, leaky=_LEAKY)


def with_all_labels(model: Any, X: Any, y: Any) -> Any:
    """Fit a model's features on all labels and freeze them, which leaks any later test fold.

    Only the last step is refitted on a fold. A model without separate features, such as a
    factorisation, is frozen whole.
    """
    fitted = clone(model).fit(X, y)
    if isinstance(fitted, PairClassifier):
        features = make_pipeline(FrozenEstimator(fitted.features_))
        classifier = seeded(model.parts()[1], model.random_state)
        return PairClassifier(
            features, classifier, negatives=model.negatives, random_state=model.random_state
        )
    if isinstance(fitted, Pipeline) and any(
        hasattr(step, "transform") for _, step in fitted.steps[:-1]
    ):
        steps = [
            (name, FrozenEstimator(step) if hasattr(step, "transform") else step)
            for name, step in fitted.steps[:-1]
        ]
        return type(fitted)([*steps, fitted.steps[-1]])
    return FrozenEstimator(fitted)
