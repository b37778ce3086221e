"""The HTML reports."""

import base64
import io
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import jinja2
import matplotlib
import pandas as pd
from matplotlib.figure import Figure

import sklnc
from sklnc import plotting
from sklnc._utils import other_side
from sklnc.datasets import Dataset
from sklnc.evaluation import SPLITS, Evaluation, ListCheck
from sklnc.ranking import find_reasons, query_of
from sklnc.report._tables import format_table
from sklnc.report._trust import ListNote, describe_check, describe_lists

# A browser copes with this much; the CSV file has everything.
_MAX_ROWS, _MAX_NETWORKS = 2_000, 5

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("sklnc.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def rank_page(
    candidates: pd.DataFrame,
    data: Dataset,
    *,
    model: str,
    checks: Sequence[ListCheck] = (),
    notes: Sequence[ListNote] | None = None,
    unstudied: pd.DataFrame | None = None,
) -> str:
    """Write the report on a ranking, as one page that opens offline.

    Parameters
    ----------
    candidates : DataFrame
        As `rank_candidates` or `confirm_candidates` returns.
    data : Dataset
    model : str
        The model's name.
    checks : sequence of ListCheck, optional
        As `check_lists` returns.
    notes : sequence of ListNote, optional
        As `describe_lists` returns; by default for these `candidates` and `checks`.
    unstudied : DataFrame, optional
        Lists of unstudied lncRNAs, to show beside those of `candidates`.

    Returns
    -------
    str
    """
    tables = {False: candidates} if unstudied is None else {False: candidates, True: unstudied}
    if notes is None:
        notes = [
            note
            for kind, table in tables.items()
            for note in describe_lists(table, data, checks=checks, unstudied=kind)
        ]
    # A query's list of unstudied lncRNAs stands right after its main one.
    order = list(dict.fromkeys((note.side, note.name) for note in notes))
    found = {kind: _Rows(table, data, _MAX_ROWS // len(tables)) for kind, table in tables.items()}
    lists: list[dict[str, Any]] = []
    for note in sorted(notes, key=lambda note: order.index((note.side, note.name))):
        own = found.get(note.unstudied, found[False])
        rows = own.shown.iloc[own.groups.get((note.side, note.name), [])]
        draw = partial(plotting.plot_candidate_network, rows, data)
        drawn = len(rows) and len(lists) < _MAX_NETWORKS and not note.unstudied
        lists.append(
            {
                "note": note,
                "offers": other_side(note.side),
                "rows": [r | {"reasons": own.reasons[i]} for i, r in rows.to_dict("index").items()],
                "is_cut": rows.empty and (note.side, note.name) in own.listed,
                "file": "candidates.csv" if own is found[False] else "unstudied.csv",
                "network": _image(draw, 7.5, 6.1) if drawn else None,
            }
        )
    return _render(
        "rank.html",
        data,
        model=model,
        lists=lists,
        n_queries=len(order),
        n_shown=len(found[False].shown),
        n_candidates=len(candidates),
        confirming="confirmed" in candidates,
        specific="specificity" in candidates,
        checks=[
            (describe_check(c), c, _image(partial(plotting.plot_list_check, c), 5.5, 1.5))
            for c in checks
        ],
    )


class _Rows:
    """The first rows of a table of candidates, by list, with their reasons."""

    def __init__(self, candidates: pd.DataFrame, data: Dataset, limit: int) -> None:
        self.shown = shown = candidates.head(limit)
        self.reasons: dict[Any, dict[str, list[Any]]] = {index: {} for index in shown.index}
        for reason in find_reasons(shown, data).itertuples():
            self.reasons[reason.Index].setdefault(reason.kind, []).append(reason)
        self.groups = shown.groupby([shown["ranked_for"], query_of(shown)]).indices
        self.listed = set(zip(candidates["ranked_for"], query_of(candidates), strict=True))


def evaluation_page(
    evaluation: Evaluation, *, comparison: pd.DataFrame | None = None, is_audit: bool = False
) -> str:
    """Write the report on an evaluation or an audit, as one page that opens offline.

    Parameters
    ----------
    evaluation : Evaluation
    comparison : DataFrame, optional
        As `compare` returns.
    is_audit : bool, default=False
        Explain the rows of an audit.

    Returns
    -------
    str
    """
    figures = {
        "ROC curves": plotting.plot_roc,
        "Precision against recall": plotting.plot_precision_recall,
        "Recall in each disease's top k": plotting.plot_recall_at_k,
        "AUC in each fold": plotting.plot_fold_spread,
    }
    splits = []
    for cv, table in evaluation.summary().groupby("cv", sort=False):
        drawn = figures if table["folds_scored"].any() else {}
        splits.append(
            {
                "name": cv,
                "question": SPLITS.get(cv, ""),
                "protocol": table.loc[table["folds_scored"].idxmax()],
                "table": format_table(
                    table.drop(
                        columns=["cv", "candidates", "prevalence", "diseases_scored"]
                    ).dropna(axis=1, how="all")
                ),
                "figures": {
                    t: _image(partial(f, evaluation, cv), 4.6, 3.5) for t, f in drawn.items()
                },
            }
        )
    return _render(
        "evaluation.html",
        evaluation.data,
        splits=splits,
        failures=evaluation.failures,
        comparison=None if comparison is None or comparison.empty else format_table(comparison),
        is_audit=is_audit,
    )


def _render(template: str, data: Dataset, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(data=data, version=sklnc.__version__, **values)


def _image(draw: Callable[..., Any], width: float, height: float) -> str:
    """Draw a figure, and return it as a data address, in which nothing can run."""
    figure, svg = Figure((width, height), layout="constrained"), io.BytesIO()
    with (
        matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "sklnc"}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, with its own fonts
        draw(ax=figure.add_subplot())
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
