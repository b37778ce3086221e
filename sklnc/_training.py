"""The one way in which an estimator trains and runs a network. Torch is loaded only then."""

from typing import Any

import numpy as np

from sklnc._base import with_each_parameter
from sklnc._utils import Array, check_count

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

        return nets.apply(module, getattr(type(module), method), *inputs, device=self.device)
