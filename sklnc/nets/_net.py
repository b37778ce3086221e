"""The skorch base that owns the seed, the device and batching."""

import copy
import math
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self

import numpy as np
import pandas as pd
import torch
from skorch import NeuralNet
from skorch.callbacks import EarlyStopping, LRScheduler
from skorch.dataset import ValidSplit
from skorch.utils import to_tensor
from torch.utils.data import Subset

from sklnc._base import ONE_THREAD
from sklnc._utils import Array, Seed, check_count, check_number, draw_seed

# Torch has one random generator a process, so two seeded fits cannot share it.
_GENERATOR_LOCK = threading.RLock()
_VALIDATION_SHARE = 0.1
_ROWS_ON_CPU, _ROWS_ON_GPU = 256, 8192


def _resolve_device(device: str) -> str:
    """Turn "auto" into a GPU if there is one, and refuse a device that is absent."""
    if device == "auto":
        return "cuda" if torch.cuda.is_available() else "cpu"
    if not isinstance(device, str) or not (match := re.fullmatch(r"cpu|cuda(?::(\d+))?", device)):
        raise ValueError(f"device must be 'auto', 'cpu', 'cuda' or 'cuda:N'; got {device!r}.")
    if device != "cpu" and int(match[1] or 0) >= torch.cuda.device_count():
        raise ValueError(f"device={device!r}, but torch finds no such GPU. Use 'auto' or 'cpu'.")
    return device


@contextmanager
def _thread_limit() -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(1 if ONE_THREAD.get() else before)
    try:
        yield
    finally:
        torch.set_num_threads(before)


class Batches:
    """Gather each batch with one index, where torch's loader fetches row by row."""

    def __init__(self, dataset: Any, batch_size: int, shuffle: bool = False) -> None:
        is_subset = isinstance(dataset, Subset)
        self.data = dataset.dataset if is_subset else dataset
        self.rows = torch.as_tensor(dataset.indices) if is_subset else torch.arange(len(dataset))
        self.batch_size, self.shuffle = batch_size, shuffle

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        order = self.rows[torch.randperm(len(self.rows))] if self.shuffle else self.rows
        for rows in order.split(self.batch_size):
            # skorch wants a target even where there is none.
            yield (
                _gather(self.data.X, rows),
                rows if self.data.y is None else _gather(self.data.y, rows),
            )


def _gather(data: Any, rows: torch.Tensor) -> Any:
    if isinstance(data, dict):
        return {name: _gather(tensor, rows) for name, tensor in data.items()}
    return data.index_select(0, rows.to(data.device))


class _Converged(Exception):
    """Training has stopped gaining."""


class _EarlyStopping(EarlyStopping):
    """skorch signals an early stop as a Ctrl-C; this tells the two apart."""

    def on_epoch_end(self, net: Any, **kwargs: Any) -> None:
        try:
            super().on_epoch_end(net, **kwargs)
        except KeyboardInterrupt:
            if self.misses_ < self.patience:
                raise
            raise _Converged from None


class Net(NeuralNet):
    """A seeded skorch net whose module has a ``loss(output, X, y)`` method.

    Unlike skorch's, its `fit` lets Ctrl-C through, and raises if the loss is not finite.
    """

    def __init__(self, module: Any, *args: Any, seed: int = 0, **kwargs: Any) -> None:
        super().__init__(module, *args, **kwargs)
        self.seed = seed

    def fit(self, X: Any, y: Any = None, **fit_params: Any) -> Self:
        """Train from scratch, leaving the process's random state as it was."""
        gpus = [] if self.device == "cpu" else [torch.device(self.device)]
        with _GENERATOR_LOCK, _thread_limit(), torch.random.fork_rng(gpus):
            # Not `torch.manual_seed`, which would also seed each GPU that is not in use.
            torch.default_generator.manual_seed(self.seed)
            for gpu in gpus:
                with torch.cuda.device(gpu):
                    torch.cuda.manual_seed(self.seed)
            self.initialize()
            self.notify("on_train_begin", X=X, y=y)
            with suppress(_Converged):
                self.fit_loop(X, y, **fit_params)
            self.notify("on_train_end", X=X, y=y)
        if not all(weights.isfinite().all() for weights in self.module_.parameters()):
            raise self._diverged()
        return self

    def get_loss(self, y_pred: Any, y_true: Any, X: Any = None, training: bool = False) -> Any:
        """Ask the module for its loss."""
        return self.module_.loss(y_pred, to_tensor(X, self.device), to_tensor(y_true, self.device))

    def on_batch_end(
        self, net: Any, batch: Any = None, training: bool = False, **kwargs: Any
    ) -> None:
        """Stop at the first loss that is not finite."""
        if not math.isfinite(
            self.history[-1]["batches"][-1]["train_loss" if training else "valid_loss"]
        ):
            raise self._diverged()

    def _diverged(self) -> ValueError:
        name = type(self.module_).__name__
        return ValueError(f"The loss of {name} turned NaN or infinite. Lower the learning rate.")


def train(
    module: type[torch.nn.Module],
    X: Array | dict[str, Array],
    y: Array | None = None,
    *,
    max_epochs: int,
    learning_rate: float,
    batch_size: int,
    device: str,
    random_state: Seed,
    patience: int | None = None,
    weight_decay: float = 0.0,
    shuffle: bool = True,
    anneal: bool = False,
    **arguments: Any,
) -> tuple[Any, pd.DataFrame]:
    """Train ``module(**arguments)`` with Adam.

    With `patience`, a tenth of the rows is set aside, training stops after that many epochs
    without a gain on them, and the best weights are kept. With `anneal`, the learning rate falls
    along a cosine.

    Returns
    -------
    module : Module
        On the CPU, so that it unpickles on any machine.
    history : DataFrame
        The ``train_loss``, and any ``valid_loss``, of each epoch.
    """
    device, seed = _resolve_device(device), draw_seed(random_state)
    stops_early = patience is not None and len(X) * _VALIDATION_SHARE >= 1
    callbacks = []
    if stops_early:
        callbacks.append(_EarlyStopping(patience=check_count("patience", patience), load_best=True))
    if anneal:
        callbacks.append(LRScheduler("CosineAnnealingLR", T_max=max_epochs, event_name=None))
    net = Net(
        module,
        criterion=torch.nn.Identity,
        seed=seed,
        device=device,
        max_epochs=check_count("max_epochs", max_epochs),
        lr=check_number("learning_rate", learning_rate, above=True),
        batch_size=check_count("batch_size", batch_size),
        optimizer=torch.optim.Adam,
        optimizer__fused=True,
        optimizer__weight_decay=check_number("weight_decay", weight_decay),
        iterator_train=Batches,
        iterator_train__shuffle=shuffle,
        iterator_valid=Batches,
        train_split=ValidSplit(_VALIDATION_SHARE, random_state=seed) if stops_early else None,
        callbacks=callbacks,
        callbacks__print_log=None,
        verbose=0,
        **{f"module__{name}": value for name, value in arguments.items()},
    )
    net.fit(_tensors(X, device), None if y is None else _tensors(y, device))
    losses = (
        pd.DataFrame(net.history.to_list()).set_index("epoch").filter(["train_loss", "valid_loss"])
    )
    net.module_.zero_grad()
    return net.module_.cpu().eval(), losses


def apply(module: torch.nn.Module, method: str, *inputs: Array, device: str) -> Array:
    """Call a method of `module` on batches of rows, and join the results.

    A model that was trained on a GPU runs on the CPU where there is none.
    """
    device = _resolve_device(device) if torch.cuda.is_available() else "cpu"
    batch_size = _ROWS_ON_CPU
    if device != "cpu":
        module, batch_size = copy.deepcopy(module).to(device), _ROWS_ON_GPU
    function = getattr(module, method)
    with _thread_limit(), torch.inference_mode():
        batches = zip(*(_tensors(rows, "cpu").split(batch_size) for rows in inputs), strict=True)
        outputs = [function(*(rows.to(device) for rows in batch)) for batch in batches]
        return torch.cat(outputs).cpu().numpy()


def _tensors(data: Any, device: str) -> Any:
    if isinstance(data, dict):
        return {name: _tensors(array, device) for name, array in data.items()}
    return torch.from_numpy(np.require(data, requirements=["C", "W"])).to(device)
