"""The one way in which an estimator trains and runs a network. Torch is loaded only then."""

from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from sklnc._base import all_or_nothing, with_each_parameter
from sklnc._utils import Array, check_count, content_order

_SETTINGS = (
    "max_epochs",
    "patience",
    "learning_rate",
    "weight_decay",
    "batch_size",
    "anneal",
    "device",
    "random_state",
)


def on_device(part: Any, device: str) -> Any:
    """Clone a part, and put each network in it that has no device of its own on `device`."""
    return with_each_parameter(
        part, lambda name, value: device if name == "device" and value == "auto" else value
    )


def layer_sizes(**parameters: Any) -> dict[str, tuple[int, ...]]:
    """Check parameters that give a size for each of two layers, and return them as plain ints."""
    for name, sizes in parameters.items():
        if np.shape(sizes) != (2,):
            raise ValueError(f"{name} must be two whole numbers; got {sizes!r}.")
    return {name: tuple(check_count(name, n) for n in sizes) for name, sizes in parameters.items()}


class NetMixin:
    """For an estimator whose parameters include `device` and other settings of `nets.train`."""

    device: str

    def _train(self, module: str, X: Any, y: Array | None = None, **arguments: Any) -> Any:
        """Train the module of this name in `sklnc.nets`; return it and the history of its loss."""
        from sklnc import nets

        settings = {name: value for name, value in vars(self).items() if name in _SETTINGS}
        return nets.train(getattr(nets, module), X, y, **(settings | arguments))

    def _apply(self, module: Any, method: str, *inputs: Array) -> Array:
        """Call a method of a trained module on batches of rows."""
        from sklnc import nets

        return nets.apply(module, method, *inputs, device=self.device)


class Autoencoder(NetMixin, ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Trains a torch autoencoder on features, and returns its codes."""

    _module: ClassVar[str]
    n_components: int

    @all_or_nothing
    def fit(self, X: Any, y: Any = None) -> Self:
        """Train on the rows of `X`. Their order does not matter, and `y` is not read."""
        X = validate_data(self, X, dtype=np.float32)
        self._n_features_out = check_count("n_components", self.n_components)
        X = self._prepare(X[content_order(X)])
        self.module_, self.history_ = self._train(self._module, X, **self._arguments(X))
        return self

    def transform(self, X: Any) -> Array:
        """Return the float32 codes of the rows of `X`."""
        check_is_fitted(self)
        X = self._prepare(validate_data(self, X, dtype=np.float32, reset=False))
        return self._apply(self.module_, "encode", X)

    def _prepare(self, X: Array) -> Array:
        return X

    def _arguments(self, X: Array) -> dict[str, Any]:
        """Return the arguments of the module."""
        return {"n_features": X.shape[1], "n_components": self._n_features_out}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags
