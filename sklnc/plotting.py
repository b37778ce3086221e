"""Figures on matplotlib axes. Each function draws one, and returns its axes."""

import textwrap
from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation

from sklnc._docs import fill_doc
from sklnc._ranks import tied_blocks
from sklnc._utils import Array, check_choice
from sklnc.evaluation import RECALL_LENGTHS, Evaluation

__all__ = [
    "plot_fold_spread",
    "plot_precision_recall",
    "plot_recall_at_k",
    "plot_roc",
]

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"
_BASELINES = {"degree": "#555555", "hierarchy": "#AAAAAA"}
_GRID = np.linspace(0, 1, 201)
_SMALL = 9


@fill_doc
def plot_roc(evaluation: Evaluation, cv: str | None = None, *, ax: Axes | None = None) -> Axes:
    """Draw each model's pooled ROC curve, averaged over the folds of one split.

    Parameters
    ----------
    {plotted}
    {ax}

    Returns
    -------
    Axes
    """

    def curve(rows: Array, hits: Array) -> Array:
        return np.interp(_GRID, (rows - hits) / (rows - hits)[-1], hits / hits[-1])

    ax = _mean_curves(evaluation, cv, ax, curve, "auc", "AUC")
    ax.plot([0, 1], [0, 1], color="#DDDDDD", linewidth=1, zorder=0)
    ax.set(xlabel="False positive rate", ylabel="True positive rate")
    return ax


@fill_doc
def plot_precision_recall(
    evaluation: Evaluation, cv: str | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw each model's pooled precision against recall.

    Parameters
    ----------
    {plotted}
    {ax}
    """

    def curve(rows: Array, hits: Array) -> Array:
        # Steps, as average precision takes them; straight lines between points would flatter.
        at = np.searchsorted(hits / hits[-1], np.maximum(_GRID, 1e-9))
        return hits[at] / rows[at]

    ax = _mean_curves(evaluation, cv, ax, curve, "aupr", "AP")
    ax.axhline(
        _of_split(evaluation.scores, evaluation, cv)["prevalence"].mean(),
        color="#DDDDDD",
        linewidth=1,
        zorder=0,
    )
    ax.set(xlabel="Recall", ylabel="Precision")
    return ax


@fill_doc
def plot_recall_at_k(
    evaluation: Evaluation, cv: str | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw the mean share of a disease's links in its top k.

    Parameters
    ----------
    {plotted}
    {ax}
    """
    ax, table = _axes(ax), _of_split(evaluation.per_disease, evaluation, cv)
    longest = table["n_pairs"].max()
    lengths = [k for i, k in enumerate(RECALL_LENGTHS) if i < 2 or RECALL_LENGTHS[i - 1] < longest]
    for name, label, style in _styles(evaluation):
        own = table[table["model"] == name].groupby("fold")[[f"recall_at_{k}" for k in lengths]]
        if len(own):
            ax.plot(
                lengths,
                own.mean().mean(),
                marker="o",
                markersize=3,
                label=_label(label, 45),
                **style,
            )
    ax.set(
        xlabel="List length k",
        ylabel="Recall in each disease's top k",
        xlim=(0, None),
        ylim=(0, 1.02),
    )
    _legend(ax)
    return ax


@fill_doc
def plot_fold_spread(
    evaluation: Evaluation, cv: str | None = None, *, metric: str = "auc", ax: Axes | None = None
) -> Axes:
    """Draw each fold's `metric`, and the mean.

    Parameters
    ----------
    {plotted}
    metric : str, default="auc"
        A column of `Evaluation.scores`.
    {ax}
    """
    ax, table = _axes(ax), _of_split(evaluation.scores, evaluation, cv)
    check_choice("metric", metric, table.select_dtypes("number"))
    for place, (name, _, style) in enumerate(_styles(evaluation)):
        values = table.loc[table["model"] == name, metric].dropna()
        ax.scatter(values, np.full(len(values), place), color=style["color"], alpha=0.6, s=18)
        ax.scatter(values.mean(), place, color="black", marker="|", s=250)
    ax.set_yticks(
        range(len(evaluation.outcomes)),
        [_label(label, 18) for _, label, _ in _styles(evaluation)],
        size=_SMALL,
    )
    ax.set(
        xlabel=f"{metric.upper()}: each fold, and the mean",
        ylim=(len(evaluation.outcomes) - 0.5, -0.5),
    )
    return ax


def _axes(ax: Axes | None) -> Axes:
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.figure(layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _label(name: str, width: int) -> str:
    """Wrap a name, and keep matplotlib from reading it as mathematics."""
    return textwrap.fill(name, width, max_lines=3, placeholder="\u2026").replace("$", r"\$")


def _legend(ax: Axes) -> None:
    """Put the legend under the axes, where no curve can run through it."""
    lines = {str(line.get_label()): line for line in ax.lines}
    labels = [label for label in lines if not label.startswith("_child")]
    ax.legend(
        [lines[label] for label in labels],
        labels,
        loc="upper left",
        bbox_to_anchor=(0, 0),
        bbox_transform=ax.transAxes + ScaledTranslation(0, -0.45, ax.figure.dpi_scale_trans),
        borderaxespad=0,
        frameon=False,
        fontsize=_SMALL,
    )


def _styles(evaluation: Evaluation) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Yield each model's name, its label and its line."""
    styles = cycle((colour, dash) for dash in ("-", "-.", ":") for colour in _COLOURS)
    for name in evaluation.outcomes:
        colour, dash = (_BASELINES[name], "--") if name in _BASELINES else next(styles)
        yield name, evaluation.label(name), {"color": colour, "linestyle": dash}


def _of_split(table: pd.DataFrame, evaluation: Evaluation, cv: str | None) -> pd.DataFrame:
    check_choice("cv", cv or evaluation.splits[0], evaluation.splits)
    return table[table["cv"] == (cv or evaluation.splits[0])]


def _corners(labels: Array, scores: Array) -> tuple[Array, Array]:
    """Count the rows and the links down the ranking, before and after each score of a link."""
    _, _, above, size, hits = tied_blocks(labels == 1, scores, np.zeros(len(labels), np.int8))
    rows, links = np.c_[above, above + size], np.c_[hits.cumsum() - hits, hits.cumsum()]
    return np.r_[0, rows.ravel(), len(labels)], np.r_[0, links.ravel(), hits.sum()]


def _mean_curves(
    evaluation: Evaluation,
    cv: str | None,
    ax: Axes | None,
    curve: Callable[[Array, Array], Array],
    metric: str,
    short: str,
) -> Axes:
    ax = _axes(ax)
    curves: dict[str, list[Array]] = {name: [] for name in evaluation.outcomes}
    means = _of_split(evaluation.scores, evaluation, cv).groupby("model")[metric].mean()
    for name, fold, scores in evaluation.scored(cv or evaluation.splits[0]):
        if 0 < fold.test_links < len(scores):
            curves[name].append(curve(*_corners(evaluation.folds.labels(fold.test_rows), scores)))
    for name, label, style in _styles(evaluation):
        if curves[name]:
            ax.plot(
                _GRID,
                np.mean(curves[name], axis=0),
                label=f"{_label(label, 32)}, {short} {means[name]:.3f}",
                **style,
            )
    ax.set(xlim=(0, 1), ylim=(0, 1.02))
    _legend(ax)
    return ax
