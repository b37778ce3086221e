"""Handing features, labels and weights to any classifier, in the form that it needs."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.model_selection import check_cv
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from sklnc._base import is_skorch
from sklnc._utils import Array
from sklnc.estimators._rounds import cross_fitted
from sklnc.estimators._weights import rows_by_weight
from sklnc.graph.linalg import dense


def as_input(classifier: Any, blocks: list[Any]) -> Any:
    """Stack blocks of features. Sparse ones stay so, if the classifier says that it takes them."""
    is_sparse = any(map(sparse.issparse, blocks))
    if is_sparse:
        X = sparse.csr_matrix(sparse.vstack([sparse.csr_array(block) for block in blocks]))
    else:
        X = np.vstack(blocks) if blocks[1:] else np.asarray(blocks[0])
    if is_skorch(_last_step(classifier)[1]):
        return dense(X)
    return X.toarray() if is_sparse and not get_tags(classifier).input_tags.sparse else X


def column_names(features: Any, n_columns: int) -> list[str]:
    """Name the fitted features. If some have no names, number all after the first transformer's."""
    try:
        return list(features.get_feature_names_out())
    except AttributeError:
        names = [f"first__{name}" for name in cross_fitted(features)[0].get_feature_names_out()]
        return names + [f"x{column}" for column in range(len(names), n_columns)]


def fit_weighted(
    classifier: Any, X: Any, y: Array, weights: Array | None, pairs: Array | None = None
) -> Any:
    """Fit with `weights`; if the last step takes none, on rows in proportion to them.

    `pairs` numbers each row's pair, where a pair has several.
    """
    prefix, last = _last_step(classifier)
    rows, arguments = None, {}
    if weights is not None and has_fit_parameter(last, "sample_weight"):
        arguments[f"{prefix}sample_weight"] = weights
    elif weights is not None:
        rows = rows_by_weight(weights, y)
    if is_skorch(last):
        from sklnc._skorch import label_type

        # By default skorch neither shuffles its batches nor draws its validation rows at random.
        rows = np.random.default_rng(0).permutation(len(y) if rows is None else rows)
        y = y.astype(label_type(last))
    if rows is not None:
        X, y, pairs = X[rows], y[rows], rows if pairs is None else pairs[rows]
    if pairs is not None:
        keep_repeats_together(classifier, pairs, y)
    classifier.fit(X, y, **arguments)
    return classifier


def keep_repeats_together(classifier: Any, pairs: Array, y: Array) -> None:
    """Make an inner cross-validation split the `pairs`, so that it tests on none it trained on."""
    if "cv" in classifier.get_params(deep=False) and classifier.cv != "prefit":
        _, first, places = np.unique(pairs, return_index=True, return_inverse=True)
        folds = check_cv(classifier.cv, y[first], classifier=True).split(first[:, None], y[first])
        splits = [tuple(np.flatnonzero(np.isin(places, part)) for part in fold) for fold in folds]
        classifier.set_params(cv=splits)
    else:
        for _, step in getattr(classifier, "steps", ()):
            if hasattr(step, "get_params"):
                keep_repeats_together(step, pairs, y)


def _last_step(classifier: Any) -> tuple[str, Any]:
    """Return the prefix of the parameters of a pipeline's last step, and that step."""
    prefix = ""
    while hasattr(classifier, "steps"):
        name, classifier = classifier.steps[-1]
        prefix += f"{name}__"
    return prefix, classifier
