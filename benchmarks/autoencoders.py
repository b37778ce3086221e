"""How much of their input the papers' autoencoders rebuild."""

import numpy as np
import pandas as pd
import torch
from _common import FETCHERS, publish
from scipy.special import expit

from sklnc.datasets import Dataset
from sklnc.estimators import VGHBClassifier
from sklnc.transformers import (
    ConvAutoencoder,
    FusedSimilarity,
    NodeAttributeEmbedder,
    VariationalAutoencoder,
)


def vgae_figures(data: Dataset, model: VGHBClassifier) -> dict[str, float]:
    X, y = data.pairs()
    vgae, figures = model.parts()[0]["vgae"].set_params(random_state=0).fit(X, y), {}
    for side in ("lncrna", "disease"):
        vectors = getattr(vgae.featurizer_, f"{side}s")
        similarity = FusedSimilarity(side=side, side_info=data.side_info).fit(X, y).similarity_
        apart = ~np.eye(len(vectors), dtype=bool)
        wanted, products = similarity.to_numpy()[apart], (vectors @ vectors.T)[apart]
        error = np.mean((expit(products + vgae.intercept_[side]) - wanted) ** 2)
        figures[f"{side} correlation"] = np.corrcoef(products, wanted)[0, 1]
        figures[f"{side} explained"] = 1 - error / wanted.var()
    return figures


def explained(autoencoder: ConvAutoencoder, features: np.ndarray) -> float:
    unseen, seen = np.split(np.random.default_rng(0).permutation(features), [len(features) // 5])
    network = autoencoder.fit(seen).module_
    with torch.no_grad():
        rebuilt = network.decoder(torch.tensor(autoencoder.transform(unseen))) * network.scale
    return 1 - np.mean((rebuilt.numpy() - unseen) ** 2) / np.mean((seen.mean(axis=0) - unseen) ** 2)


graphs, pairs = {}, {}
for name, fetch in FETCHERS.items():
    data = fetch()
    graphs[name, "default"] = vgae_figures(data, VGHBClassifier(side_info=data.side_info))
    graphs[name, "as_published()"] = vgae_figures(data, VGHBClassifier.as_published(data.side_info))
    features = NodeAttributeEmbedder(side_info=data.side_info).fit_transform(*data.pairs(1))
    kinds = ConvAutoencoder, VariationalAutoencoder
    pairs[name] = {kind.__name__: explained(kind(random_state=0), features) for kind in kinds}
for block, rows, keys in ("vgae", graphs, ["data", "model"]), ("vae", pairs, "data"):
    table = pd.DataFrame(rows).T.astype(float).rename_axis(keys)
    publish(f"{block}-learns", table.reset_index())
