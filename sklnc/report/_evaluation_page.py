"""The page of an evaluation or an audit."""

from typing import Any

import numpy as np
import pandas as pd

from sklnc._utils import count
from sklnc.evaluation import SPLITS, Evaluation, best_models
from sklnc.report._html import render
from sklnc.report._tables import format_table

# So many figures fit beside a model's name on A4. Any more go into a further table.
_MAX_FIGURES = 7
_NOT_SHOWN = (
    "cv candidates prevalence diseases_scored folds_scored folds_unscored note audited leaky"
)
_AT_HALF = ["precision", "recall", "accuracy", "f1"]
_LEFT_OUT = {
    "both": "pairs of one held-out node and one other",
    "hierarchy": "pairs whose label the hierarchy gives away",
    "matched": "unknown pairs that match no link's popularity",
}


def evaluation_page(evaluation: Evaluation, *, comparison: pd.DataFrame | None = None) -> str:
    """Write the report on an evaluation or an audit, as one page that opens offline.

    Parameters
    ----------
    evaluation : Evaluation
    comparison : DataFrame, optional
        As `compare` returns.

    Returns
    -------
    str
    """
    summary, answers = evaluation.summary(), describe_best(evaluation)
    splits = [_split(evaluation, cv, table) for cv, table in summary.groupby("cv", sort=False)]
    return render(
        "evaluation.html",
        evaluation.data,
        evaluation=evaluation,
        answers=answers,
        splits=splits,
        tests=[] if comparison is None or comparison.empty else _tests(evaluation, comparison),
        is_audit=bool(evaluation.audited),
    )


def describe_best(evaluation: Evaluation) -> dict[str, str]:
    """Say for each split which model is the best, and whether it clears the baselines."""
    answers = dict.fromkeys(
        evaluation.splits, "No model but the baselines was scored in every fold."
    )
    for best in best_models(evaluation).itertuples():
        name, figures = evaluation.label(best.model), f"AUC {best.auc:.3f}"
        against = f"{figures} against {best.baseline_auc:.3f} for {best.baseline}"
        subject = f"{name} is the best of {best.contenders}, and" if best.contenders > 1 else name
        verdict = "clears" if best.clears else "does not clear"
        text = f"{subject} {verdict} the baselines: {against}"
        if best.auc > best.baseline_auc:
            test = "too few folds to test" if np.isnan(best.p) else f"p = {best.p:.2g}"
            text += f" ({test})" if best.clears else f", which may be chance ({test})"
        text += "."
        if best.lower_aupr_than:
            text += f" Its AUPR is below that of {best.lower_aupr_than}."
        if best.contenders > 1:
            lead = "is more than chance" if best.leads else "may be chance"
            second = f"{evaluation.label(best.runner_up)} ({best.runner_up_auc:.3f})"
            text += f" Its lead over {second} {lead}."
        answers[best.cv] = text
    return answers


def describe_pairs(evaluation: Evaluation, cv: str) -> str:
    """Say how many pairs a fold of one split trained on, tested and left out."""
    y, folds = evaluation.folds.y, [fold for fold in evaluation.folds.folds if fold.cv == cv]
    sizes = []
    for fold in folds:
        is_unused = np.ones(len(y), dtype=bool)
        is_unused[fold.train_rows.index] = is_unused[fold.test_rows.index] = False
        used = (len(fold.train_rows), fold.train_links), (len(fold.test_rows), fold.test_links)
        sizes.append([*used, (is_unused.sum(), y[is_unused].sum())])
    trained, tested, unused = (
        f"{count(pairs, 'pair(s)')} ({count(links, 'link(s)')})"
        for pairs, links in np.mean(sizes, axis=0)
    )
    text = f"Of {len(y):,} pairs, the average fold trained on {trained}, tested {tested}"
    if not any(left_out for _, _, (left_out, _) in sizes):
        return f"{text} and left out none."
    causes = []
    if folds[0].candidates == "balanced":
        causes.append("unknown pairs that were not sampled")
    if cv in _LEFT_OUT:
        causes.append(_LEFT_OUT[cv])
    if not evaluation.folds.test_unlinked:
        causes.append("any pair of a node that lost its last link by chance")
    text += f" and left out {unused}"
    return f"{text}: {'; '.join(causes)}." if causes else f"{text}."


def _tests(evaluation: Evaluation, comparison: pd.DataFrame) -> list[pd.DataFrame]:
    """Part a comparison into the tests across folds and those across diseases."""
    shown = comparison.drop(columns=["note", "audited", "leaky"], errors="ignore")
    for column in ("reference", "model"):
        shown[column] = shown[column].map(evaluation.label)
    by_disease = shown.filter(like="disease").columns
    return [
        format_table(shown.drop(columns=by_disease)),
        format_table(shown[["cv", "reference", "model", *by_disease]]),
    ]


def _split(evaluation: Evaluation, cv: str, table: pd.DataFrame) -> dict[str, Any]:
    from sklnc.report._figures import draw_split  # which loads matplotlib

    labels = table["model"].map(evaluation.label)
    protocol = table.loc[table["folds_scored"].idxmax()]
    shown = table.assign(model=labels).drop(columns=_NOT_SHOWN.split(), errors="ignore")
    texts = format_table(shown.dropna(axis=1, how="all"))
    names, at_half = texts.pop("model").to_frame(), texts.columns.intersection(_AT_HALF)
    groups = {"Ranking": texts.columns.drop(at_half), "At a score of 0.5": at_half}
    tables = [
        (title, names.join(texts[part]))
        for title, columns in groups.items()
        if len(columns)
        for part in np.array_split(columns.to_numpy(), -(-len(columns) // _MAX_FIGURES))
    ]
    unscored = [count(n, "fold(s) not scored") if n else "" for n in table["folds_unscored"]]
    notes = zip(labels, unscored, table["note"], strict=True)
    return {
        "name": cv,
        "question": SPLITS.get(cv, ""),
        "protocol": protocol,
        "pairs": describe_pairs(evaluation, cv),
        "tables": tables,
        "notes": {label: "; ".join(filter(None, own)) for label, *own in notes if any(own)},
        "figures": draw_split(evaluation, cv) if protocol["folds_scored"] else {},
    }
