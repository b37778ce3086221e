"""Measuring how often shortlists would have been right on this very data."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc._utils import Side
from sklnc.datasets import Dataset
from sklnc.evaluation._models import name_models
from sklnc.evaluation._referee import Referee
from sklnc.evaluation.checker import Checker
from sklnc.evaluation.list_check import ListCheck
from sklnc.evaluation.trials import Trial
from sklnc.ranking.lists import ListKind


@fill_doc
def backtest(
    model: Any,
    data: Dataset,
    years: int | Sequence[int],
    *,
    top: int = 20,
    unstudied: bool = False,
    trust_tables: bool = False,
    random_state: int = 0,
) -> pd.DataFrame:
    """Train up to a year, and count the later discoveries in each disease's top candidates.

    The model sees `Dataset.until` that year, and no gene symbol that an alias table gave later.
    Links without a date are neither trained on nor counted. A link that was
    known under another name, such as a subtype, is no candidate and no discovery.

    Parameters
    ----------
    {model}
    data : Dataset
        With dated evidence.
    years : int or sequence of int
        The last training year of each run.
    {top}
    {unstudied}
    {trust_tables}
    random_state : int, default=0
        Seeds a model that has no seed.

    Returns
    -------
    DataFrame
        One row a year: the ``diseases`` with a later link, those ``later_links``, and the model's
        ``hits`` and average precision, pooled (``aupr``) and per disease (``disease_aupr``). The
        same three follow for ``popularity`` and, among unstudied genes, for the ``fold_change``.
    """
    (model,) = name_models(model, random_state).values()
    referee, kind, rows = Referee(data, trust_tables), ListKind("disease", top, unstudied), []
    for year in np.atleast_1d(years).tolist():
        check = Trial.of_year(model, referee, year).check(kind)
        if np.isnan(check.model_aupr):
            raise ValueError(f"No link between nodes known in {year} was first reported later.")
        hidden = check.lists["hidden"]
        row = {"year": year, "diseases": (hidden > 0).sum(), "later_links": hidden.sum()}
        for name, aupr in check.aupr.items():
            prefix = "" if name == "model" else f"{name}_"
            row[f"{prefix}hits"] = check.lists[f"{name}_hits"].sum()
            row[f"{prefix}aupr"] = aupr
            row[f"{prefix}disease_aupr"] = check.lists[f"{name}_aupr"].mean()
        rows.append(row | {"note": referee.note} if referee.note else row)
    return pd.DataFrame(rows)


@fill_doc
def check_lists(
    model: Any,
    data: Dataset,
    *,
    side: Side = "disease",
    top: int = 20,
    include: Iterable[str] = (),
    unstudied: bool = False,
    among: Iterable[str] | None = None,
    trust_tables: bool = False,
    random_state: int = 0,
) -> ListCheck | None:
    """Measure, with one more fit, how often lists of this length find links on this data.

    If enough links are dated, the latest are hidden. Otherwise a random fifth is, chosen so that
    the hierarchy gives none away. On large data a sample of the lists is checked.

    Parameters
    ----------
    {model}
    {data}
    {top}
    {unstudied}
    {trust_tables}
    {seed_of_model}
    side : {"disease", "lncrna"}, default="disease"
        What each list is for.
    include : list of str, optional
        Lists to check even if the rest are sampled.
    among : list of str, optional
        Let the diseases' lists hold only these lncRNAs. They must not be chosen by their links.

    Returns
    -------
    ListCheck or None
        None if the data has too few links to hide any.
    """
    kind = ListKind(side, top, unstudied, None if among is None else tuple(among))
    return Checker(model, Referee(data, trust_tables), random_state).check({kind: include})[0]
