"""The results of a run, each figure with its protocol."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from sklnc._models import BASELINES
from sklnc._utils import Array, check_choice, quote
from sklnc.datasets import Dataset
from sklnc.evaluation._folds import Fold, Folds
from sklnc.evaluation._models import describe_model
from sklnc.evaluation._run import Outcome
from sklnc.evaluation._statistics import corrected_t
from sklnc.metrics import per_disease_scores, per_lncrna_scores, pooled_scores

RECALL_LENGTHS = (10, 20, 30, 60, 90, 120, 150, 180, 210, 240)
# The columns of `scores` that are means over one side's lists, and those that they are means of.
_BY_DISEASE = {"disease_auc": "auc", "disease_aupr": "aupr", "recall_at_30": "recall_at_30"}
_BY_DISEASE |= {metric: metric for metric in ("mrr", "hits_at_10", "ndcg_at_10")}
_BY_LNCRNA = {f"lncrna_{metric}": metric for metric in ("mrr", "hits_at_10", "ndcg_at_10")}
_RANKING = ["auc", "aupr", *_BY_DISEASE, *_BY_LNCRNA]
_THRESHOLD = ["precision", "recall", "accuracy", "f1"]


@dataclass(eq=False, repr=False)
class Evaluation:
    """What `evaluate` returns.

    Attributes
    ----------
    data : Dataset
    models : dict
        The unfitted estimators, by name.
    folds : Folds
        The pairs and the folds that all models shared.
    outcomes : dict
        For each model and fold, the scores of the test rows and the times.
    leak_note : str
        What became of any side table that seems to have been computed from the links.
    tuning : DataFrame
        With `tune`, one row for each model, fold and ``setting`` that was tried: its changed
        ``parameters`` as JSON, its ``inner_score``, and whether it was ``chosen``.
    audited, leaky : str
        In an audit: its model, and which of the `models` is that one with the test labels.

    See Also
    --------
    evaluate : Makes one.
    compare : Tests its models against each other.
    sklnc.report.evaluation_page : Writes its report.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> from sklnc.evaluation import evaluate
    >>> result = evaluate("ping", make_dataset(20, 12, 60), n_splits=2)
    >>> result.summary()[["cv", "model", "folds_scored"]]
         cv      model  folds_scored
    0  pair       ping             2
    1  pair     degree             2
    2  pair  hierarchy             2
    """

    data: Dataset
    models: dict[str, Any]
    folds: Folds
    outcomes: dict[str, dict[Fold, Outcome]]
    leak_note: str = ""
    tuning: pd.DataFrame = field(default_factory=pd.DataFrame)
    audited: str = ""
    leaky: str = ""

    def __repr__(self) -> str:
        return f"Evaluation({quote(self.outcomes)} on {self.data.name}, by {quote(self.splits)})"

    @property
    def splits(self) -> list[str]:
        """The names of the splits."""
        return list(dict.fromkeys(fold.cv for fold in self.folds.folds))

    @property
    def failures(self) -> dict[str, str]:
        """The first error of each model that failed in any fold."""
        errors = ((name, o.error) for name, own in self.outcomes.items() for o in own.values())
        return {name: error for name, error in reversed(list(errors)) if error}

    def label(self, name: str) -> str:
        """Name a model for a reader. In an audit that says whose row it is, and if it leaks."""
        if not self.audited or name in BASELINES:
            return name
        role = f"{name}: leaky" if name == self.leaky else name
        return f"{self.audited} ({role})"

    def marked(self, table: pd.DataFrame) -> pd.DataFrame:
        """In an audit, add to a table which model is ``audited``, and if a row is ``leaky``."""
        if not self.audited:
            return table
        return table.assign(audited=self.audited, leaky=table["model"] == self.leaky)

    def scored(self, cv: str | None = None) -> Iterator[tuple[str, Fold, Array]]:
        """Yield the model's name, the fold and the test scores of each fold that has scores."""
        if cv is not None:
            check_choice("cv", cv, self.splits)
        for name, own in self.outcomes.items():
            for fold in self.folds.folds:
                if cv in (None, fold.cv) and (scores := own[fold].scores) is not None:
                    yield name, fold, scores

    @cached_property
    def per_disease(self) -> pd.DataFrame:
        """The figures of each model, fold and disease. See `metrics.per_disease_scores`."""
        return self._per_node(per_disease_scores)

    @cached_property
    def per_lncrna(self) -> pd.DataFrame:
        """The figures of each model, fold and lncRNA. See `metrics.per_lncrna_scores`."""
        return self._per_node(per_lncrna_scores)

    def _per_node(self, score: Callable[..., pd.DataFrame]) -> pd.DataFrame:
        pairs, labels = self.folds.pairs, self.folds.labels
        tables = [
            score(labels(fold.test_rows), scores, pairs(fold.test_rows), RECALL_LENGTHS)
            .reset_index()
            .assign(model=name, cv=fold.cv, fold=fold.number)
            for name, fold, scores in self.scored()
            if len(scores)
        ]
        if not tables:
            cause = next(
                iter(self.failures.values()),
                "no test fold has both a link and an unknown pair, between nodes that have a "
                "training link (--test-unlinked adds the others)",
            )
            raise ValueError(f"No fold could be scored: {cause}.")
        return pd.concat(tables, ignore_index=True)

    @cached_property
    def scores(self) -> pd.DataFrame:
        """One row for each model and fold, with its protocol.

        ``auc`` and ``aupr`` (average precision) are pooled over the fold's pairs. ``disease_auc``,
        ``disease_aupr``, ``recall_at_30``, ``mrr``, ``hits_at_10`` and ``ndcg_at_10`` are means
        over the ``diseases_scored``; the last three with ``lncrna_`` in front, over the lncRNAs.
        Precision, recall, accuracy and F1, at a score of 0.5, are given where the candidates are
        sampled 1:1. ``note`` says why a fold has no figures.
        """
        keys = ["model", "cv", "fold"]
        by_disease = self.per_disease.groupby(keys).agg(
            **{name: (metric, "mean") for name, metric in _BY_DISEASE.items()},
            diseases_scored=("auc", "size"),
        )
        by_lncrna = self.per_lncrna.groupby(keys).agg(
            **{name: (metric, "mean") for name, metric in _BY_LNCRNA.items()}
        )
        rows = [self._row(name, fold) for name in self.outcomes for fold in self.folds.folds]
        table = pd.DataFrame(rows).join(by_disease, on=keys).join(by_lncrna, on=keys)
        table["diseases_scored"] = table["diseases_scored"].fillna(0).astype(int)
        first = [*keys, *(metric for metric in (*_RANKING, *_THRESHOLD) if metric in table)]
        return self.marked(table[[*first, *table.columns.drop([*first, "note"]), "note"]])

    def summary(self) -> pd.DataFrame:
        """Average `scores` over the folds: one row for each split and model.

        ``auc_ci`` and ``aupr_ci`` are half-widths of 95% intervals, widened for the overlap of
        the training sets. A model whose details are unconfirmed is noted as "in the style of".
        """
        rows = []
        for (cv, name), table in self.scores.groupby(["cv", "model"], sort=False):
            scored = table.dropna(subset="auc")
            row = {"cv": cv, "model": name}
            for metric in table.columns.intersection([*_RANKING, *_THRESHOLD]):
                row[metric] = scored[metric].mean()
                if metric in ("auc", "aupr"):
                    row[f"{metric}_ci"], _ = corrected_t(scored[metric], self.overlap(cv))
            notes = list(table["note"].unique()[:3])
            if getattr(self.models.get(name), "in_the_style_of", False):
                notes.insert(0, "in the style of its paper")
            row |= {
                "candidates": table["candidates"].iloc[0],
                "prevalence": scored["prevalence"].mean(),
                "diseases_scored": scored["diseases_scored"].mean(),
                "folds_scored": len(scored),
                "folds_unscored": len(table) - len(scored),
                "note": "; ".join(filter(None, notes)),
            }
            rows.append(row)
        order = {cv: place for place, cv in enumerate(self.splits)}
        return self.marked(pd.DataFrame(sorted(rows, key=lambda row: order[row["cv"]])))

    def overlap(self, cv: str) -> float:
        """Return the ratio of test to training links in a split, at least that of k folds."""
        folds = [fold for fold in self.folds.folds if fold.cv == cv]
        ratio = sum(f.test_links for f in folds) / max(sum(f.train_links for f in folds), 1)
        return max(float(ratio), 1 / max((folds[0].n_splits or np.inf) - 1, 1))

    def predictions(self) -> pd.DataFrame:
        """List each test pair's score: ``lncrna, disease, label, model, cv, fold, score``."""
        tables = [
            self.folds.rows(fold.test).assign(
                model=name, cv=fold.cv, fold=fold.number, score=scores
            )
            for name, fold, scores in self.scored()
        ]
        return pd.concat(tables, ignore_index=True)

    def record(self) -> dict[str, Any]:
        """Describe the models, their engines and times, and any failures, as plain values."""
        models = {}
        for name, model in self.models.items():
            outcomes = self.outcomes[name].values()
            models[name] = describe_model(model) | {
                "fit_seconds": round(sum(outcome.fit_seconds for outcome in outcomes), 3),
                "score_seconds": round(sum(outcome.score_seconds for outcome in outcomes), 3),
                "folds_resumed": sum(outcome.resumed for outcome in outcomes),
            }
            if unread := max((outcome.unread for outcome in outcomes), key=len):
                models[name]["tables_not_read"] = unread
            if engine := max(outcome.engine for outcome in outcomes):
                models[name]["engine"] = engine
        return {"models": models, "failures": self.failures, "leak_note": self.leak_note}

    def _row(self, name: str, fold: Fold) -> dict[str, Any]:
        outcome, labels = self.outcomes[name][fold], self.folds.labels(fold.test_rows)
        n_links, scores = fold.test_links, outcome.scores
        row = {"model": name, "cv": fold.cv, "fold": fold.number, "auc": np.nan, "aupr": np.nan}
        row |= {"candidates": fold.candidates, "test_pairs": len(labels), "test_links": n_links}
        row |= {"prevalence": n_links / max(len(labels), 1), "note": self.leak_note}
        if outcome.error:
            return row | {"note": f"failed: {outcome.error}"}
        if scores is None or not 0 < n_links < len(labels):
            lacks = "unknown pair" if 0 < n_links == len(labels) else "link"
            return row | {"note": f"a fold has no {lacks}"}
        row |= pooled_scores(labels, scores)
        if fold.candidates != "all":
            called = scores > 0.5
            hits = labels[called].sum()
            row["precision"] = hits / max(called.sum(), 1)
            row["recall"] = hits / n_links
            row["accuracy"] = np.mean(called == labels)
            row["f1"] = 2 * hits / (called.sum() + n_links)
        return row
