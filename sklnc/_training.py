"""The one way in which an estimator trains and runs a network. Torch is loaded only then."""

from typing import Any

from sklnc._utils import Array

_SETTINGS = (
    "max_epochs",
    "patience",
    "learning_rate",
    "weight_decay",
    "batch_size",
    "device",
    "random_state",
)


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
