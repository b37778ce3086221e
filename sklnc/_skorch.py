"""Seeding a user's own skorch net. Importing this loads torch."""

from typing import Any, Self

import numpy as np
import torch
from skorch import NeuralNetBinaryClassifier
from skorch.callbacks import Callback


class SeedTorch(Callback):
    """A skorch callback that makes a net's fit repeatable.

    It seeds the starting weights, the batches and the dropout, and afterwards puts the process's
    random state back. A module that is given as an object, not as a class, keeps its own starting
    weights. `PairClassifier` and `evaluate` add this callback to any net that lacks it.

    Parameters
    ----------
    seed : int, default=0
        For the random generators of torch.

    Attributes
    ----------
    state_ : Tensor or None
        The process's random state, which is held while the net trains.

    See Also
    --------
    sklnc.estimators.PairClassifier : Seeds a net by its own `random_state`.

    Examples
    --------
    >>> from skorch import NeuralNetClassifier
    >>> net = NeuralNetClassifier(torch.nn.LazyLinear, callbacks=[SeedTorch(7)])
    """

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def initialize(self) -> Self:
        """Seed torch. Skorch initialises its callbacks before it builds the module."""
        self.state_: Any = torch.get_rng_state()
        torch.manual_seed(self.seed)
        return self

    def on_train_end(self, net: Any, X: Any = None, y: Any = None, **kwargs: Any) -> None:
        """Put the random state of the CPU back."""
        if self.state_ is not None:
            torch.set_rng_state(self.state_)
        self.state_ = None


def with_seed(net: Any, seed: int) -> Any:
    """Give an unfitted net a `SeedTorch`, unless it has one."""
    callbacks = net.callbacks if isinstance(net.callbacks, list | tuple) else []
    if any(isinstance(c[-1] if isinstance(c, tuple | list) else c, SeedTorch) for c in callbacks):
        return net
    net.callbacks = [*callbacks, SeedTorch(seed)]  # `set_params` would initialise them now
    return net


def label_type(net: Any) -> type:
    """Return the type in which a net's usual loss takes its labels."""
    return np.float32 if isinstance(net, NeuralNetBinaryClassifier) else np.int64
