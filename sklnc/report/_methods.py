"""A paragraph on how a ranking was made, to paste into a paper."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import pandas as pd

import sklnc
from sklnc._utils import count
from sklnc.datasets import Dataset, GeneList, list_sources
from sklnc.estimators import GraphBoostClassifier
from sklnc.report.words import describe_check

if TYPE_CHECKING:
    from sklnc.shortlists import Shortlist

_USES = {
    "associations": "known links",
    "lncrnas": "further lncRNAs",
    "diseases": "further diseases",
    "gene_aliases": "gene symbols",
    "disease_names": "disease names",
    "papers": "the pairs that titles name",
    "genes": "genes",
    "gene_names": "positions and further names of genes",
    "former_genes": "the genes to train on",
    "differential_expression": "fold changes",
    "lncrna_mirna": "lncRNA-miRNA interactions",
    "mirna_disease": "miRNA-disease associations",
}


def write_methods(result: Shortlist) -> str:
    """Write a paragraph on how a shortlist was made, and then one reference a line.

    A file of your own stands under its name, with a mark where its citation belongs.
    """
    data, model, sources = result.data, result.question.fitted, list_sources(result.data)
    uses = {use: _listed(_named(own)) for use, own in sources.groupby("used_for", sort=False)}
    confirming = uses.pop("check", None)
    uses.pop("among", None)
    queries = dict.fromkeys(listing.name for listing in result.listings if listing.typed)
    asked = f"Candidates for {_listed(queries)}" if queries else "Candidates"
    texts = [
        f"{asked} were ranked with sklnc {sklnc.__version__}, using {_model(model)}.",
        _training(data),
    ]
    if data.synthetic:
        texts.append(f"The data was {data.name}, in which every name is invented.")
    if uses:
        texts.append(f"The input was: {'; '.join(f'{_use(u)} from {s}' for u, s in uses.items())}.")
    if leak_note := result.question.screen():
        texts.append(f"A table was {leak_note}.")
    texts.append(
        "A pair that was already known, also under a synonym or a subtype of the disease, was not "
        "a candidate."
    )
    if result.genes:
        texts.append(_among(result.genes))
    texts += map(describe_check, result.list_checks.values())
    if confirming:
        texts.append(
            f"Candidates were looked up in {confirming}, not counting the papers that the model "
            "was trained on."
        )
    texts.append("Scores order the candidates, and are not probabilities.")
    references = sorted({*sources["reference"], _reference(model)} - {""})
    return "\n\n".join(filter(None, [" ".join(texts), "\n".join(references)])) + "\n"


def _training(data: Dataset) -> str:
    text = (
        f"It was trained on {count(len(data.associations), 'known link(s)')} among "
        f"{count(len(data.lncrnas), 'lncRNA(s)')} and {count(len(data.diseases), 'disease(s)')}"
    )
    years = pd.Series() if data.evidence is None else data.evidence.get("year", pd.Series())
    if years.notna().any():
        text += f", reported up to {years.max():.0f}"
    return f"{text}, with all other pairs treated as unknown."


def _use(keyword: str) -> str:
    return _USES.get(keyword, keyword.replace("_", " ").replace("lncrna", "lncRNA"))


def _named(sources: pd.DataFrame) -> Iterable[str]:
    return dict.fromkeys(
        f"{row.source} ({row.release}; {row.citation})" if row.citation else f"{row.source} [cite]"
        for row in sources.itertuples()
    )


def _listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def _model(model: Any) -> str:
    seed = getattr(model, "random_state", None)
    name = type(model).__name__
    if isinstance(model, GraphBoostClassifier):
        name = (
            "its GraphBoost model, which combines gradient-boosted trees and monotone linear "
            "models on cross-fitted scores of the link graph and the side tables"
        )
    return f"{name} (random seed {seed})" if isinstance(seed, int) else name


def _reference(model: Any) -> str:
    """Return the first reference in a model's own docstring."""
    section = inspect.cleandoc(type(model).__doc__ or "").partition("References\n----------\n")[2]
    return " ".join(section.split("\n\n")[0].split())


def _among(genes: GeneList) -> str:
    text = (
        f"The ranking was restricted to the {count(len(genes.candidates), 'candidate lncRNA(s)')} "
        f"among the {count(len(genes.genes), 'gene(s)')} of {genes.name} [cite]"
    )
    text += f" that had {genes.cut_offs}." if genes.cut_offs else "."
    if "log2_fold_change" in genes.genes:
        text += f" Its fold changes counted as those of {genes.disease}"
        text += " where the adjusted p was under 0.05." if "adjusted_p" in genes.genes else "."
        text += f" In it, {genes.direction}."
    return text
