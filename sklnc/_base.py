"""Behaviour that transformers and estimators share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, Self, TypeVar, cast

from sklearn.base import BaseEstimator, clone
from sklearn.utils import Tags
from threadpoolctl import threadpool_limits

from sklnc._utils import Seed, draw_seed

Method = TypeVar("Method", bound=Callable[..., Any])

ONE_THREAD = ContextVar("one_thread", default=False)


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


def seeded(estimator: Any, random_state: Seed) -> Any:
    """Clone an estimator, and seed each of its parts that has no seed of its own."""
    estimator = clone(estimator)
    unset = [
        name
        for name, value in estimator.get_params().items()
        if name.rpartition("__")[2] == "random_state" and value is None
    ]
    estimator.set_params(**dict.fromkeys(unset, draw_seed(random_state)))
    return estimator


class Composite(BaseEstimator):
    """An estimator with parameters that are estimators, where None stands for a default."""

    def _default_parts(self) -> dict[str, Any]:
        return {}

    def _part(self, name: str) -> Any:
        part = getattr(self, name, None)
        return self._default_parts()[name] if part is None else part

    def set_params(self, **params: Any) -> Self:
        """Set parameters. ``part__name`` also reaches into a part left at its default."""
        super().set_params(**{key: value for key, value in params.items() if "__" not in key})
        nested = {key: value for key, value in params.items() if "__" in key}
        for name in {key.partition("__")[0] for key in nested} & set(self.get_params(deep=False)):
            if getattr(self, name) is None and name in self._default_parts():
                setattr(self, name, self._part(name))
        return super().set_params(**nested)


class OnPairs(Composite):
    """An estimator whose `X` is pairs of names."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.categorical = True
        tags.target_tags.required = True
        return tags
