"""Models by name, and what a run records about them."""

import inspect
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

import numpy as np
import pandas as pd

from sklnc import estimators
from sklnc._base import seeded
from sklnc._docs import fill_doc
from sklnc._models import BASELINES, MODELS
from sklnc._utils import Seed
from sklnc.datasets import Dataset


@fill_doc
@dataclass(frozen=True)
class Recipe:
    """A model by its name, to be built anew from what each fold may see.

    Parameters
    ----------
    {recipe}

    Attributes
    ----------
    name, random_state, use_evidence
        As given. They cannot be changed.

    See Also
    --------
    make_model : Builds one from all of a data set.
    Referee : Decides what it is built from.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> Recipe("graphboost", use_evidence=False).build(make_dataset(12, 8, 30)).evidence is None
    True
    """

    name: str
    random_state: Seed = 0
    use_evidence: bool = True

    @property
    def is_built_in(self) -> bool:
        """Whether the name is one of sklnc's models, not a user's own."""
        return self.name.casefold() in MODELS

    def build(self, data: Dataset) -> Any:
        """Build the unfitted model."""
        if not self.is_built_in and ":" not in self.name:
            choices = f"{', '.join(MODELS)} or package.module:Class"
            raise ValueError(f"There is no model {self.name!r}. Use {choices}.")
        offered = {
            "side_info": data.side_info,
            "evidence": data.evidence if self.use_evidence else None,
            "random_state": self.random_state,
        }
        try:
            if self.is_built_in:
                factory = getattr(estimators, MODELS[self.name.casefold()])
            else:
                factory = resolve_name(self.name)
            accepted = inspect.signature(factory).parameters
            model = factory(**{name: offered[name] for name in offered if name in accepted})
            return seeded(model, self.random_state)
        except Exception as error:  # the user's module can raise anything
            raise ValueError(f"Cannot build the model {self.name!r}: {error}") from error


def name_models(models: Any, random_state: Seed) -> dict[str, Any]:
    """Turn one model or name, a list of them, or a dict, into recipes and seeded estimators."""
    if not isinstance(models, Mapping):
        listed = list(dict.fromkeys(models)) if isinstance(models, list | tuple) else [models]
        short = {kind: name for name, kind in MODELS.items()}
        seen: Counter[str] = Counter()
        models = {}
        for model in listed:
            kind = type(model).__name__
            name = model.name if isinstance(model, Recipe) else short.get(kind, kind)
            name = model if isinstance(model, str) else name
            seen[name] += 1
            models[name if seen[name] == 1 else f"{name} {seen[name]}"] = model
    return {
        name: Recipe(model, random_state) if isinstance(model, str) else seeded(model, random_state)
        for name, model in models.items()
    }


def with_baselines(named: dict[str, Any], data: Dataset) -> dict[str, Any]:
    """Add the degree baseline and, where there is a hierarchy, the hierarchy baseline."""
    baselines = BASELINES if data.side_info.hierarchy else BASELINES[:1]
    return named | {name: Recipe(name) for name in baselines if name not in named}


def name_predictions(predictions: Any, taken: Collection[str]) -> dict[str, pd.DataFrame]:
    """Part tables of scores by model. One whose name is `taken` is also named after its table."""
    if not isinstance(predictions, Mapping):
        predictions = {} if predictions is None else {"predictions": predictions}
    named: dict[str, pd.DataFrame] = {}
    for source, table in predictions.items():
        models = table.get("model", pd.Series()).fillna("").astype(str)
        parts = (
            table.groupby(models.to_numpy(), sort=False)
            if models.nunique() > 1
            else [(source, table)]
        )
        for model, own in parts:
            if not model:
                raise ValueError(f"Some predictions in {source!r} name no model.")
            name = f"{model} ({source})" if model != source and model in (*taken, *named) else model
            if name in (*taken, *named):
                raise ValueError(f"Both a model and predictions are called {name!r}.")
            named[name] = own
    return named


def describe_model(model: Any) -> dict[str, Any]:
    """Return a model's class and parameters as plain values, and the engine of a fitted one."""
    parameters = model.get_params()
    if isinstance(model, estimators.PairClassifier):
        for name, part in zip(("features", "classifier"), model.parts(), strict=True):
            parameters |= {name: part} | {f"{name}__{k}": v for k, v in part.get_params().items()}
    description = {
        "class": f"{type(model).__module__}.{type(model).__qualname__}",
        "parameters": {name: plain(value) for name, value in parameters.items()},
    }
    return description | ({"engine": engine} if (engine := engine_of(model)) else {})


def engine_of(model: Any) -> str:
    """Name the boosting engine that ran inside a fitted model, if one did."""
    return next((part.engine_ for part in _fitted_parts(model) if hasattr(part, "engine_")), "")


def _fitted_parts(model: Any) -> Iterator[Any]:
    yield model
    inner = [getattr(model, name, None) for name in ("classifier_", "best_estimator_")]
    for part in [*inner, *(step for _, step in getattr(model, "steps", ()))]:
        if part is not None:
            yield from _fitted_parts(part)


def plain(value: Any) -> Any:
    """Return a parameter as a value that JSON can hold."""
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, pd.DataFrame):
        return f"DataFrame of {len(value)} rows"
    if hasattr(value, "get_params"):
        return type(value).__name__
    if isinstance(value, np.generic):
        value = value.item()
    exact = (
        value is None
        or isinstance(value, str | int)
        or (isinstance(value, float) and np.isfinite(value))
    )
    return value if exact else repr(value)
