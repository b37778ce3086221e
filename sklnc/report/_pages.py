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
from sklnc.ranking import find_reasons
from sklnc.report._tables import format_table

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
    candidates: pd.DataFrame, data: Dataset, *, model: str, checks: Sequence[ListCheck] = ()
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

    Returns
    -------
    str
    """
    shown = candidates.head(_MAX_ROWS)
    reasons: dict[Any, dict[str, list[Any]]] = {index: {} for index in shown.index}
    for reason in find_reasons(shown, data).itertuples():
        reasons[reason.Index].setdefault(reason.kind, []).append(reason)
    queries = shown["disease"].where(shown["ranked_for"] == "disease", shown["lncrna"])
    lists: list[dict[str, Any]] = []
    for (side, query), rows in shown.groupby([shown["ranked_for"], queries], sort=False):
        draw = partial(plotting.plot_candidate_network, rows, data)
        own = [c.lists.loc[query] for c in checks if c.side == side and query in c.lists.index]
        lists.append(
            {
                "query": query,
                "offers": other_side(side),
                "rows": [row | {"reasons": reasons[i]} for i, row in rows.to_dict("index").items()],
                "network": _image(draw, 7.5, 6.1) if len(lists) < _MAX_NETWORKS else None,
                "check": own[0] if own else None,
            }
        )
    return _render(
        "rank.html",
        data,
        model=model,
        lists=lists,
        n_shown=len(shown),
        n_candidates=len(candidates),
        confirming="confirmed" in candidates,
        checks=[
            (describe_check(c), c, _image(partial(plotting.plot_list_check, c), 5.5, 1.5))
            for c in checks
        ],
    )


def describe_check(check: ListCheck) -> str:
    """Say in a sentence or two what a `ListCheck` found."""
    totals = check.lists.sum()
    training, links = "With a fifth of the links hidden", "hidden links"
    if check.year is not None:
        training, links = f"Trained on the reports up to {check.year}", "links first reported later"
    model, popularity = totals["model_hits"], totals["popularity_hits"]
    verdict = (
        ""
        if round(model) > round(popularity)
        else " Here the model does no better than popularity."
    )
    return (
        f"{training}, the top-{check.top} lists of {len(check.lists):,} "
        f"{'disease' if check.side == 'disease' else 'lncRNA'}{'s' * (len(check.lists) > 1)} held "
        f"{model:,.0f} of their {totals['hidden']:,.0f} {links} ({model / totals['length']:.1%} of "
        f"the listed candidates). Lists by popularity alone held {popularity:,.0f} "
        f"({popularity / totals['length']:.1%}).{verdict}"
    )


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
