"""VADLP against the same network under skorch's defaults, on fully built pair matrices."""

from typing import Any
from unittest.mock import patch

import pandas as pd
import torch
from _common import publish, run_measured, seconds
from scipy.special import expit
from skorch import NeuralNet
from skorch.callbacks import LRScheduler
from skorch.dataset import ValidSplit

from sklnc import nets
from sklnc._utils import draw_seed
from sklnc.datasets import fetch_fu2018
from sklnc.estimators import VADLPClassifier
from sklnc.metrics import per_disease_scores
from sklnc.model_selection import LinkKFold
from sklnc.nets._layers import PooledConv, Upsampling


class PlainNet(NeuralNet):
    """skorch as it comes, told only where the loss is."""

    def get_loss(self, y_pred: Any, y_true: Any, X: Any = None, training: bool = False) -> Any:
        """Ask the module."""
        return self.module_.loss(y_pred, X, y_true)


def plain_train(module: Any, X: Any, y: Any = None, **arguments: Any) -> tuple[Any, None]:
    """Stand in for `nets.train`: the same epochs and batches, with default loader and layout."""
    torch.manual_seed(draw_seed(arguments.pop("random_state")))
    del arguments["device"]
    annealing = [LRScheduler("CosineAnnealingLR", T_max=arguments["max_epochs"])]
    settings = {
        "callbacks": annealing if arguments.pop("anneal", False) else [],
        "max_epochs": arguments.pop("max_epochs"),
        "batch_size": arguments.pop("batch_size"),
        "lr": arguments.pop("learning_rate"),
        "optimizer__weight_decay": arguments.pop("weight_decay", 0),
        "train_split": ValidSplit(0.1, random_state=0) if arguments.pop("patience") else None,
    }
    network = module(**arguments)
    for weights in network.parameters():
        weights.data = torch.empty(weights.shape).copy_(weights.data)
    net = PlainNet(
        network,
        torch.nn.Identity,
        torch.optim.Adam,
        iterator_train__shuffle=True,
        verbose=0,
        **settings,
    )
    return net.fit(X, y).module_.eval(), None


def plain_pooled_conv(layer: PooledConv, pairs: torch.Tensor) -> torch.Tensor:
    wide = torch.nn.Conv2d.forward(layer, pairs)
    return torch.nn.functional.max_pool2d(wide, (1, layer.pooling), ceil_mode=True)


def plain_scores(model: VADLPClassifier) -> Any:
    net = PlainNet(model.classifier_.module_, torch.nn.Identity).initialize()
    return expit(net.predict(model.features_.transform(X)).astype(float))


def measure(device: str, score: Any, train: Any, test: Any, seed: int) -> dict[str, float]:
    model, scores = VADLPClassifier(side_info=data.side_info, device=device, random_state=seed), []
    fit = seconds(lambda: model.fit(X.iloc[train], y[train]))
    scoring = seconds(lambda: scores.append(score(model)))
    quality = per_disease_scores(y[test], scores[0][test], X.iloc[test]).mean()
    return {
        "fit s": fit,
        "scoring s": scoring,
        "disease auc": quality["auc"],
        "disease aupr": quality["aupr"],
    }


data = fetch_fu2018()
X, y = data.pairs()
VADLPClassifier(holdouts=None).fit(X[:2000], y[:2000])  # loads torch's lazy parts before any timing
rows = []
for seed, fold in enumerate(LinkKFold(random_state=0).split(X, y)):
    for device in ["cpu", "cuda"] if torch.cuda.is_available() else ["cpu"]:
        ours = measure(device, lambda model: model.predict_proba(X)[:, 1], *fold, seed)
        rows.append({"run": f"sklnc, {device}"} | ours)
    with (
        patch.object(nets, "train", plain_train),
        patch.object(PooledConv, "forward", plain_pooled_conv),
        patch.object(Upsampling, "forward", torch.nn.ConvTranspose2d.forward),
    ):
        rows.append({"run": "skorch's defaults, cpu"} | measure("cpu", plain_scores, *fold, seed))
table = pd.DataFrame(rows).groupby("run", sort=False, as_index=False).mean()
for step in ("fit", "scoring"):
    table[f"{step} speed-up"] = table[f"{step} s"].iloc[-1] / table[f"{step} s"]
publish("speed-vadlp", table)

job = (
    "from sklnc import datasets, estimators; data = datasets.fetch_fu2018(); X, y = data.pairs();"
    "estimators.VADLPClassifier(side_info=data.side_info, device='cpu').fit(X, y).predict_proba(X)"
)
publish(
    "memory-vadlp",
    f"Fitting on all links and scoring all pairs peaks at {run_measured('-c', job)[1]:.2f} GB.\n",
)
