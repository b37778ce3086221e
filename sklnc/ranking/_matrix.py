"""The scores of all pairs, laid out as a matrix."""

from typing import Any

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc._limits import check_limit
from sklnc._utils import batches
from sklnc.datasets import Dataset
from sklnc.graph import Pairs
from sklnc.ranking.lists import score_pairs


@fill_doc
def score_matrix(model: Any, data: Dataset) -> pd.DataFrame:
    """Score every pair, with a row for each lncRNA and a column for each disease.

    Known links are scored too, by a model that has seen them. So the matrix cannot measure the
    model: use `sklnc.evaluation.evaluate` for that, and `rank_candidates` for what is new.

    Parameters
    ----------
    {fitted_model}
    data : Dataset
        Its `lncrnas` and `diseases` are the rows and the columns.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> from sklnc.estimators import DegreeBaseline
    >>> data = Dataset.from_matrix([[1, 0], [1, 1]], ["A", "B"], ["rot", "wilt"])
    >>> score_matrix(DegreeBaseline().fit(*data.pairs()), data).round(2)
    disease   rot  wilt
    lncrna
    A        0.67  0.57
    B        0.75  0.67
    """
    check_limit("The matrix of scores", data.n_pairs, "pairs")
    n_diseases, scores = len(data.diseases), np.empty(data.n_pairs)
    for block in batches(data.n_pairs):
        cells = np.divmod(np.arange(block.start, block.stop), n_diseases)
        scores[block] = score_pairs(model, Pairs(data.lncrnas, data.diseases, *cells))
    axes = data.lncrnas.rename("lncrna"), data.diseases.rename("disease")
    return pd.DataFrame(scores.reshape(-1, n_diseases), *axes, copy=False)
