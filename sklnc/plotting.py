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
from sklnc._utils import Array, check_choice, other_side
from sklnc.datasets import Dataset
from sklnc.evaluation import Evaluation, ListCheck
from sklnc.evaluation._results import RECALL_LENGTHS
from sklnc.ranking._reasons import MAX_DRAWN, find_bridges, find_reasons

__all__ = [
    "plot_candidate_network",
    "plot_fold_spread",
    "plot_list_check",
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


@fill_doc
def plot_list_check(check: ListCheck, *, ax: Axes | None = None) -> Axes:
    """Draw how many hidden links the model's lists found, beside its baseline's.

    Parameters
    ----------
    check : ListCheck
        As `sklnc.evaluation.check_lists` returns.
    {ax}
    """
    ax, hits = _axes(ax), check.lists[["model_hits", "popularity_hits"]].sum()
    bars = ax.barh(
        ["This model", check.baseline.capitalize()],
        hits,
        color=[_COLOURS[0], _BASELINES["hierarchy"]],
    )
    ax.bar_label(bars, fmt="%.0f", padding=3)
    ax.margins(x=0.15)
    ax.invert_yaxis()
    found = "Held-out links" if check.year is None else f"Links first reported after {check.year}"
    ax.set_xlabel(f"{found}\nin {len(check.lists):,} top-{check.top} lists")
    return ax


@fill_doc
def plot_candidate_network(
    candidates: pd.DataFrame, data: Dataset, *, ax: Axes | None = None
) -> Axes:
    """Draw the first twenty candidates of one list on the right, and their query on the left.

    Under the query hang the known nodes that connect most candidates to it: similar diseases for a
    disease, similar lncRNAs for an lncRNA.

    Parameters
    ----------
    candidates : DataFrame
        The rows of `rank_candidates` for one query.
    data : Dataset
    {ax}
    """
    side = next(iter(candidates["ranked_for"]), None)
    if side is None or candidates["ranked_for"].nunique() > 1 or candidates[side].nunique() > 1:
        raise ValueError("Give the candidates of exactly one disease or lncRNA.")
    ax, drawn = _axes(ax), candidates.head(MAX_DRAWN)
    heights = (np.arange(len(drawn)) + 0.5) / len(drawn)
    bridges = find_bridges(find_reasons(drawn, data), side, drawn.index)

    def node(x: float, y: float, name: str, colour: str, **style: Any) -> None:
        box = {"boxstyle": "round,pad=0.3", "facecolor": colour, "edgecolor": "none"}
        ax.text(x, y, _label(name, 18), va="center", size=_SMALL, bbox=box, **style)

    # The diseases' names get the wider column.
    knee, right, width = (0.42, 0.64, 19) if side == "disease" else (0.33, 0.43, 31)
    node(0, 0.03, drawn[side].iloc[0], _COLOURS[0], color="white", weight="bold")
    for number, (name, colour) in enumerate(zip(bridges, _COLOURS, strict=False)):
        y = 0.12 + 0.88 * (number + 0.5) / len(bridges)
        ax.plot([0.01, 0.01, 0.1], [0.03, y, y], color=_COLOURS[4], label="similar")
        for end in heights[bridges[name]]:
            ax.plot([0.1, knee, right], [y, y, end], color=colour, linewidth=0.8)
        node(0.06, y, name, "#FBE9C6")
    ax.plot([], [], color="#555555", linewidth=0.8, label="known link")
    ax.scatter(np.full(len(drawn), right), heights, s=14, color="#1C2630", zorder=3)
    for rank, name, y in zip(drawn["rank"], drawn[other_side(side)], heights, strict=True):
        text = f"{rank}. {name}"
        text = _literal(text[:width] + "\u2026" * bool(text[width:]))
        ax.text(right + 0.02, y, text, va="center", size=_SMALL)
    ax.set(xlim=(-0.02, 1), ylim=(1, -0.02))
    ax.set_axis_off()
    _legend(ax, below=0, ncols=2)
    return ax


def _axes(ax: Axes | None) -> Axes:
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.figure(layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _literal(text: str) -> str:
    """Keep matplotlib from reading a name as mathematics."""
    return text.replace("$", r"\$")


def _label(name: str, width: int) -> str:
    return _literal(textwrap.fill(name, width, max_lines=3, placeholder="\u2026"))


def _legend(ax: Axes, below: float = 32, ncols: int = 1) -> None:
    """Put the legend so many points under the axes, where no curve can run through it."""
    lines = {str(line.get_label()): line for line in ax.lines}
    labels = [label for label in lines if not label.startswith("_child")]
    ax.legend(
        [lines[label] for label in labels],
        labels,
        loc="upper left",
        bbox_to_anchor=(0, 0),
        bbox_transform=ax.transAxes + ScaledTranslation(0, -below / 72, ax.figure.dpi_scale_trans),
        borderaxespad=0,
        frameon=False,
        fontsize=_SMALL,
        ncols=ncols,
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
