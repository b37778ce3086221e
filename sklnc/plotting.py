"""Figures on matplotlib axes. Each function draws one, and returns its axes."""

import textwrap
from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from sklearn.metrics import precision_recall_curve, roc_curve

from sklnc._utils import Array, check_choice, other_side
from sklnc.datasets import Dataset
from sklnc.evaluation import Evaluation, ListCheck
from sklnc.evaluation._results import RECALL_LENGTHS
from sklnc.ranking import find_reasons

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
_MAX_DRAWN, _MAX_BRIDGES = 20, 6


def plot_roc(evaluation: Evaluation, cv: str | None = None, *, ax: Axes | None = None) -> Axes:
    """Draw each model's pooled ROC curve, averaged over the folds of one split.

    Parameters
    ----------
    evaluation : Evaluation
    cv : str, optional
        The split. By default the first.
    ax : Axes, optional
        Where to draw. By default a new figure.

    Returns
    -------
    Axes
    """

    def curve(labels: Array, scores: Array) -> Array:
        return np.interp(_GRID, *roc_curve(labels, scores)[:2])

    ax = _mean_curves(evaluation, cv, ax, curve, "auc", "AUC")
    ax.plot([0, 1], [0, 1], color="#DDDDDD", linewidth=1, zorder=0)
    ax.set(xlabel="False positive rate", ylabel="True positive rate")
    return ax


def plot_precision_recall(
    evaluation: Evaluation, cv: str | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw each model's pooled precision against recall. See `plot_roc` for the parameters."""

    def curve(labels: Array, scores: Array) -> Array:
        precision, recall, _ = precision_recall_curve(labels, scores)
        # Steps, as average precision takes them; straight lines between points would flatter.
        return precision[::-1][np.searchsorted(recall[::-1], np.maximum(_GRID, 1e-9))]

    ax = _mean_curves(evaluation, cv, ax, curve, "aupr", "AP")
    ax.axhline(
        _of_split(evaluation.scores, evaluation, cv)["prevalence"].mean(),
        color="#DDDDDD",
        linewidth=1,
        zorder=0,
    )
    ax.set(xlabel="Recall", ylabel="Precision")
    return ax


def plot_recall_at_k(
    evaluation: Evaluation, cv: str | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw the mean share of a disease's links in its top k. See `plot_roc` for the parameters."""
    ax, table = _axes(ax), _of_split(evaluation.per_disease, evaluation, cv)
    longest = table["n_pairs"].max()
    lengths = [k for i, k in enumerate(RECALL_LENGTHS) if i < 2 or RECALL_LENGTHS[i - 1] < longest]
    for name, style in _styles(evaluation):
        own = table[table["model"] == name].groupby("fold")[[f"recall_at_{k}" for k in lengths]]
        if len(own):
            ax.plot(
                lengths, own.mean().mean(), marker="o", markersize=3, label=_literal(name), **style
            )
    ax.set(xlabel="List length k", ylabel="Recall in each disease's top k", ylim=(0, 1.02))
    _legend(ax)
    return ax


def plot_fold_spread(
    evaluation: Evaluation, cv: str | None = None, *, metric: str = "auc", ax: Axes | None = None
) -> Axes:
    """Draw each fold's `metric`, a column of `Evaluation.scores`, and the mean. See `plot_roc`."""
    ax, table = _axes(ax), _of_split(evaluation.scores, evaluation, cv)
    check_choice("metric", metric, table.select_dtypes("number"))
    for place, (name, style) in enumerate(_styles(evaluation)):
        values = table.loc[table["model"] == name, metric].dropna()
        ax.scatter(values, np.full(len(values), place), color=style["color"], alpha=0.6, s=18)
        ax.scatter(values.mean(), place, color="black", marker="|", s=250)
    ax.set_yticks(range(len(evaluation.outcomes)), map(_literal, evaluation.outcomes))
    ax.set(
        xlabel=f"{metric.upper()} in each fold, and the mean",
        ylim=(len(evaluation.outcomes) - 0.5, -0.5),
    )
    return ax


def plot_list_check(check: ListCheck, *, ax: Axes | None = None) -> Axes:
    """Draw how many hidden links the model's lists found, beside its baseline's.

    Parameters
    ----------
    check : ListCheck
        As `sklnc.evaluation.check_lists` returns.
    ax : Axes, optional
        Where to draw. By default a new figure.
    """
    ax, hits = _axes(ax), check.lists[["model_hits", "popularity_hits"]].sum()
    bars = ax.barh(
        ["This model", f"{check.baseline.capitalize()} alone"],
        hits,
        color=[_COLOURS[0], _BASELINES["hierarchy"]],
    )
    ax.bar_label(bars, fmt="%.0f", padding=3)
    ax.margins(x=0.1)
    ax.invert_yaxis()
    found = "Held-out links" if check.year is None else f"Links first reported after {check.year}"
    ax.set_xlabel(f"{found} in {len(check.lists):,} top-{check.top} lists")
    return ax


def plot_candidate_network(
    candidates: pd.DataFrame, data: Dataset, *, ax: Axes | None = None
) -> Axes:
    """Draw the first twenty candidates of one list around their query, clockwise from the top.

    Between them lie the known nodes that connect most candidates to the query: similar diseases
    for a disease, similar lncRNAs for an lncRNA.

    Parameters
    ----------
    candidates : DataFrame
        The rows of `rank_candidates` for one query.
    data : Dataset
    ax : Axes, optional
        Where to draw. By default a new figure.
    """
    side = next(iter(candidates["ranked_for"]), None)
    if side is None or candidates["ranked_for"].nunique() > 1 or candidates[side].nunique() > 1:
        raise ValueError("Give the candidates of exactly one disease or lncRNA.")
    ax, drawn = _axes(ax), candidates.head(_MAX_DRAWN)
    # A place in the plane is a complex number.
    places = pd.Series(1j * np.exp(-2j * np.pi * np.arange(len(drawn)) / len(drawn)), drawn.index)
    reasons = find_reasons(drawn, data)
    reasons = reasons[reasons["kind"] == f"similar_{side}s"]
    bridges = reasons["name"].value_counts().head(_MAX_BRIDGES).index
    pull = {name: places[reasons.index[reasons["name"] == name]].sum() for name in bridges}
    bridges = sorted(bridges, key=lambda name: np.angle(pull[name]) % (2 * np.pi))

    def line(start: complex, end: complex, label: str, **style: Any) -> None:
        ax.plot([start.real, end.real], [start.imag, end.imag], label=label, zorder=1, **style)

    def node(place: complex, name: str, colour: str, **style: Any) -> None:
        box = {"boxstyle": "round,pad=0.3", "facecolor": colour, "edgecolor": "none"}
        ax.text(
            place.real, place.imag, _label(name, 16), ha="center", va="center", bbox=box, **style
        )

    for (_, row), place in zip(drawn.iterrows(), places, strict=True):
        line(0j, place, "candidate", color=_COLOURS[0], linestyle=":", linewidth=0.8, alpha=0.6)
        ax.scatter(place.real, place.imag, s=40, color=_COLOURS[0], zorder=2)
        align = "center" if abs(place.real) < 0.1 else "left" if place.real > 0 else "right"
        text = _label(f"{row['rank']}. {row[other_side(side)]}", 18)
        reach = 1.12 if align == "center" else 1.06
        ax.text(reach * place.real, reach * place.imag, text, ha=align, va="center", fontsize=8)
    for number, name in enumerate(bridges):
        place = 0.58 * np.exp(2j * np.pi * (number + 0.5) / len(bridges) + 0.3j)
        line(0j, place, "similar", color=_COLOURS[4], linewidth=1.5)
        for end in places[reasons.index[reasons["name"] == name]]:
            line(place, end, "known link", color="#999999", linewidth=0.6)
        node(place, name, "#FBE9C6", fontsize=7)
    node(0j, drawn[side].iloc[0], _COLOURS[0], color="white", fontsize=9, fontweight="bold")
    ax.set(xlim=(-1.65, 1.65), ylim=(-1.42, 1.25), aspect="equal")
    ax.set_axis_off()
    _legend(ax, loc="lower center", ncols=3)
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


def _legend(ax: Axes, **options: Any) -> None:
    lines = {str(line.get_label()): line for line in ax.lines}
    labels = [label for label in lines if not label.startswith("_child")]
    ax.legend([lines[label] for label in labels], labels, frameon=False, fontsize=8, **options)


def _styles(evaluation: Evaluation) -> Iterator[tuple[str, dict[str, Any]]]:
    styles = cycle((colour, dash) for dash in ("-", "-.", ":") for colour in _COLOURS)
    for name in evaluation.outcomes:
        colour, dash = (_BASELINES[name], "--") if name in _BASELINES else next(styles)
        yield name, {"color": colour, "linestyle": dash}


def _of_split(table: pd.DataFrame, evaluation: Evaluation, cv: str | None) -> pd.DataFrame:
    check_choice("cv", cv or evaluation.splits[0], evaluation.splits)
    return table[table["cv"] == (cv or evaluation.splits[0])]


def _mean_curves(
    evaluation: Evaluation,
    cv: str | None,
    ax: Axes | None,
    curve: Callable[[Array, Array], Array],
    metric: str,
    label: str,
) -> Axes:
    ax = _axes(ax)
    curves: dict[str, list[Array]] = {name: [] for name in evaluation.outcomes}
    means = _of_split(evaluation.scores, evaluation, cv).groupby("model")[metric].mean()
    for name, fold, scores in evaluation.scored(cv or evaluation.splits[0]):
        curves[name].append(curve(evaluation.folds.y[fold.test], scores))
    for name, style in _styles(evaluation):
        if curves[name]:
            ax.plot(
                _GRID,
                np.mean(curves[name], axis=0),
                label=f"{_literal(name)} ({label} {means[name]:.3f})",
                **style,
            )
    ax.set(xlim=(0, 1), ylim=(0, 1.02))
    _legend(ax)
    return ax
