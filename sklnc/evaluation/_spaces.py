"""What `evaluate(tune=...)` searches for each model: its few weightiest parameters.

Sizes that only buy time, such as the number of trees or of epochs, stay put.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

Space: TypeAlias = Mapping[str, Sequence[Any]]

_NEGATIVES = {"negatives": [1, 2, 3]}
_CODES = _NEGATIVES | {"features__encoder__n_components": [16, 32, 128]}
_NET = {
    "classifier__learning_rate": [0.0003, 0.001, 0.003, 0.01],
    "classifier__weight_decay": [0, 0.0001, 0.001, 0.01],
}
_FUSION: Space = {
    "n_components": [3, 5, 10, 20, 50],
    "similarity_weight": [0.1, 0.3, 1, 3, 10],
    "weight_penalty": [1e3, 1e5],
}

#: The parameters to search, by the model's name on the command line. The baselines have none.
SEARCH_SPACES: dict[str, Space] = {
    "graphboost": {
        "negatives": [3, 10, 20],
        "classifier__trees__learning_rate": [0.05, 0.12, 0.25],
        "classifier__penalties": [(0.1, 0.3, 1, 50), (1, 3, 10, 500), (10, 30, 100, 5000)],
    },
    "vghb": {
        "n_components": [5, 10, 32],
        "alpha": [0.2, 0.5, 0.8],
        "classifier__learning_rate": [0.03, 0.1],
        "classifier__max_depth": [2, 4, 6],
    },
    "vadlp": {
        "restart_probability": [0.5, 0.8, 0.9],
        "classifier__learning_rate": [0.002, 0.005, 0.01],
        "classifier__dropout": [0.2, 0.5],
        "negatives": [1, 2],
    },
    "sdlda": _NEGATIVES | _NET,
    "cnnlda": _NEGATIVES | _NET,
    "ldnfsgb": {
        **_CODES,
        "classifier__learning_rate": [0.002, 0.005, 0.02],
        "classifier__l2_regularization": [1, 10, 100],
    },
    "ipcarf": {
        **_CODES,
        "classifier__min_samples_leaf": [1, 3, 10],
        "classifier__max_features": ["log2", "sqrt", 0.2],
    },
    "ldasr": _CODES | {"classifier__subset_size": [2, 3, 8]},
    "ping": {"alpha": [tenths / 10 for tenths in range(11)]},
    "simclda": {
        "lncrna_energy": [0.2, 0.4, 0.6, 0.8, 0.95],
        "disease_energy": [0.2, 0.4, 0.6, 0.8, 0.95],
    },
    "ldap": {"C": [0.03, 0.1, 0.2, 0.5, 2, 5, 10, 30]},
    "mflda": _FUSION,
    "selmfdf": _FUSION,
    "nrlmf": {
        "n_components": [10, 50, 100],
        "l2_penalty": [0.125, 0.5, 2, 8],
        "lncrna_smoothing": [0.03, 0.25, 2],
        "disease_smoothing": [0.03, 0.125, 2],
        "n_neighbors": [5, 15],
    },
    "lightgcn": {
        "n_components": [16, 32, 64],
        "n_layers": [1, 2, 3],
        "dropout": [0.1, 0.3, 0.5],
        "weight_decay": [3e-6, 2e-5, 1e-4],
    },
}
