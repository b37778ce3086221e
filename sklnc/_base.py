"""Behaviour that transformers and estimators share."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from copy import copy
from functools import partial, wraps
from typing import Any, Self, TypeVar, cast

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.frozen import FrozenEstimator
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted
from threadpoolctl import threadpool_limits

from sklnc._side_tables import SIDE_TABLES
from sklnc._utils import Seed, count, draw_seed, quote
from sklnc.graph import Pairs, SideInfo, check_pairs

Method = TypeVar("Method", bound=Callable[..., Any])

ONE_THREAD = ContextVar("one_thread", default=False)

# These serve even if no model reads them: they name the candidates, and hide what is known.
_ALWAYS_USED = {"lncrnas", "diseases", "disease_hierarchy"}


def all_or_nothing(fit: Method) -> Method:
    """Leave an estimator unfitted, not half fitted, when `fit` fails or Ctrl-C stops it."""

    @wraps(fit)
    def guarded(self: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            return fit(self, *args, **kwargs)
        except BaseException:
            for name in [name for name in vars(self) if name.endswith("_")]:
                delattr(self, name)
            raise

    return cast(Method, guarded)


@contextmanager
def one_thread() -> Iterator[None]:
    """Compute on one thread. Torch may not be loaded yet, so the nets read `ONE_THREAD`."""
    token = ONE_THREAD.set(True)
    try:
        with threadpool_limits(1):
            yield
    finally:
        ONE_THREAD.reset(token)


def parts_of(estimator: Any) -> Iterator[Any]:
    """Yield the estimators that one holds directly, fitted or not."""
    waiting = list(vars(estimator).values()) if hasattr(estimator, "get_params") else []
    for value in waiting:
        if isinstance(value, list | tuple | dict):
            waiting += value.values() if isinstance(value, dict) else value
        elif hasattr(value, "get_params") and not isinstance(value, type):
            yield value


def with_each_parameter(value: Any, change: Callable[[str, Any], Any], name: str = "") -> Any:
    """Clone an estimator with ``change(name, value)`` for its parameters, at any depth.

    That includes those in lists and dicts, such as a grid, but not those of a frozen estimator.
    """
    if type(value) in (list, tuple):
        return type(value)(with_each_parameter(item, change, name) for item in value)
    if type(value) is dict:
        return {
            k: with_each_parameter(v, change, str(k).rpartition("__")[2]) for k, v in value.items()
        }
    if isinstance(value, FrozenEstimator):
        return value
    if isinstance(value, type) or not hasattr(value, "get_params"):
        return change(name, value)
    twin = clone(value)
    old = twin.get_params(deep=False)
    new = with_each_parameter(old, change)
    twin.set_params(**{key: new[key] for key in old if new[key] is not old[key]})
    return change(name, twin)


def is_skorch(value: Any) -> bool:
    """Recognise a skorch net, without loading torch for a model that has none."""
    return "skorch" in sys.modules and isinstance(value, sys.modules["skorch"].NeuralNet)


def seeded(estimator: Any, random_state: Seed) -> Any:
    """Clone an estimator, and seed each of its parts and splitters that has no seed of its own."""
    seed = draw_seed(random_state)

    def seed_if_unset(name: str, value: Any) -> Any:
        if is_skorch(value):
            from sklnc._skorch import with_seed

            return with_seed(value, seed)
        is_random = hasattr(value, "get_n_splits") and getattr(value, "shuffle", True)
        if is_random and getattr(value, "random_state", 0) is None:
            value = copy(value)
            value.random_state = seed
        return seed if name == "random_state" and value is None else value

    return with_each_parameter(estimator, seed_if_unset)


class Default(BaseEstimator):
    """Stands for a part that is left at its default, but for some parameters.

    The default may depend on parameters that are set later, so it is built only when needed.
    """

    def __init__(self, **changes: Any) -> None:
        self._changes = changes

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters that differ from the default's."""
        return dict(sorted(self._changes.items()))

    def set_params(self, **params: Any) -> Self:
        """Change more parameters."""
        self._changes |= params
        return self

    def __repr__(self) -> str:
        return f"Default({', '.join(f'{k}={v!r}' for k, v in self.get_params().items())})"


class Composite(BaseEstimator):
    """An estimator with parameters that are estimators, where None stands for a default."""

    def _default_parts(self) -> dict[str, Any]:
        return {}

    def _part(self, name: str) -> Any:
        part = vars(self).get(name)
        if not isinstance(part, Default | None):
            return part
        default = self._default_parts()[name]
        return default if part is None else default.set_params(**clone(part).get_params())

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Get parameters. With `deep`, also those of a part left at its default."""
        params: dict[str, Any] = super().get_params(deep)
        with suppress(ValueError):  # no default suits a bad parameter, which `fit` will refuse
            for name in self._default_parts() if deep else ():
                if isinstance(params.get(name, 0), Default | None):
                    params |= {f"{name}__{k}": v for k, v in self._part(name).get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Set parameters. ``part__name`` also reaches into a part left at its default."""
        super().set_params(**{key: value for key, value in params.items() if "__" not in key})
        nested = {key: value for key, value in params.items() if "__" in key}
        for name in sorted({key.partition("__")[0] for key in nested}):
            if (
                isinstance(vars(self).get(name, 0), Default | None)
                and name in self._default_parts()
            ):
                prefix = f"{name}__"
                own = {
                    k.removeprefix(prefix): nested.pop(k) for k in params if k.startswith(prefix)
                }
                clone(self._part(name)).set_params(**own)  # refuses an unknown parameter now
                setattr(self, name, clone(getattr(self, name) or Default()).set_params(**own))
        return super().set_params(**nested)


class _Size:
    """Stands for a table in a repr."""

    def __init__(self, table: pd.DataFrame) -> None:
        self.n_rows = len(table)

    def __repr__(self) -> str:
        return f"<DataFrame of {count(self.n_rows, 'row(s)')}>"


def _abridged(value: Any, name: str = "") -> Any:
    """Copy an estimator, only to be printed, with the size of any `evidence` in its place."""
    if name == "evidence" and isinstance(value, pd.DataFrame):
        return _Size(value)
    if type(value) in (list, tuple):
        return type(value)(map(_abridged, value))
    if not isinstance(value, BaseEstimator):
        return value
    twin, parameters = object.__new__(type(value)), value.get_params(deep=False)
    vars(twin).update(
        {k: _abridged(v, k) if k in parameters else v for k, v in vars(value).items()}
    )
    return twin


class _AbridgedRepr:
    """scikit-learn's repr, without the rows of the evidence.

    A plain method would not do: scikit-learn wraps the lines only of a class whose repr is its own.
    """

    def __get__(self, estimator: Any, owner: type | None = None) -> Any:
        if estimator is None:
            return BaseEstimator.__repr__
        return partial(BaseEstimator.__repr__, _abridged(estimator))


class OnPairs(Composite):
    """An estimator whose `X` is pairs of names."""

    __repr__ = _AbridgedRepr()

    #: The side tables that it reads itself, as opposed to through its parts.
    _reads_tables: tuple[str, ...] = ()

    def _parts_in_use(self) -> list[Any]:
        """List the estimators through which it may read further side tables."""
        return []

    def _note_input(self, X: Any, pairs: Pairs, warn: bool = True) -> None:
        """Remember the columns that `fit` got, and `warn` if it got a pair twice."""
        self.n_features_in_ = 2
        if hasattr(self, "feature_names_in_"):
            delattr(self, "feature_names_in_")
        if all(isinstance(name, str) for name in getattr(X, "columns", [0])):
            self.feature_names_in_ = np.array(X.columns, dtype=object)
        if warn and (n_repeats := pairs.count_repeats()):
            warnings.warn(
                f"X has {count(n_repeats, 'repeated pair(s)')}. A splitter that goes by rows, such "
                "as StratifiedKFold, then tests on pairs that were trained on. Use those of "
                "sklnc.model_selection, or oversample inside the Pipeline.",
                stacklevel=4,
            )

    def _check_input(self, X: Any) -> Pairs:
        """Validate the pairs for a fitted estimator."""
        check_is_fitted(self)
        given, fitted = (
            list(getattr(X, "columns", ())),
            list(getattr(self, "feature_names_in_", ())),
        )
        if given != fitted and any(a == b for a, b in zip(given, fitted[::-1], strict=False)):
            raise ValueError(
                f"The columns {quote(given)} are swapped. The feature names must be in the same "
                f"order as they were in fit: {quote(fitted)}."
            )
        return check_pairs(X)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.categorical = True
        tags.target_tags.required = True
        return tags


def unread_tables(model: Any) -> list[str]:
    """List the side tables that a model was given, and that none of its parts reads."""
    given = [value for value in model.get_params().values() if isinstance(value, SideInfo)]
    tables = dict.fromkeys(table for side_info in given for table in side_info.tables)
    used = _ALWAYS_USED | _tables_read(model)
    return [table for table in tables if table not in used]


def _tables_read(estimator: Any) -> set[str]:
    package = type(estimator).__module__.partition(".")[0]
    is_users_own = package not in ("sklnc", "sklearn", "imblearn")
    if is_users_own or isinstance(estimator, FunctionTransformer):
        return set(SIDE_TABLES)  # it declares nothing, and may read anything
    if isinstance(estimator, OnPairs):
        return set(estimator._reads_tables).union(*map(_tables_read, estimator._parts_in_use()))
    return {table for part in parts_of(estimator) for table in _tables_read(part)}
