"""A paragraph on how a ranking was made, to paste into a paper."""

import inspect
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

import sklnc
from sklnc._utils import count
from sklnc.datasets import Dataset, GeneList, list_sources
from sklnc.estimators import GraphBoostClassifier
from sklnc.evaluation import ListCheck
from sklnc.report._trust import describe_check

_USES = {
    "associations": "known links",
    "lncrnas": "further lncRNAs",
    "diseases": "further diseases",
    "gene_aliases": "gene symbols",
    "disease_names": "disease names",
    "genes": "loci",
    "differential_expression": "fold changes",
    "lncrna_mirna": "lncRNA-miRNA interactions",
    "mirna_disease": "miRNA-disease associations",
}


def write_methods(
    model: Any,
    data: Dataset,
    *,
    queries: Sequence[str] = (),
    among: GeneList | None = None,
    checks: Sequence[ListCheck] = (),
    leak_note: str = "",
) -> str:
    """Write a methods paragraph for a ranking, with the sources' releases and references.

    A file of your own stands under its name, with a mark where its citation belongs.

    Parameters
    ----------
    model : estimator
        The one that ranked.
    data : Dataset
    queries : list of str, optional
        The diseases or lncRNAs that were asked for.
    among : GeneList, optional
        The experiment that the candidates were chosen from.
    checks : sequence of ListCheck, optional
        As `check_lists` returns.
    leak_note : str, optional
        `Referee.note`, if a table was withheld.

    Returns
    -------
    str
        The paragraph, and then one reference a line.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> write_methods(GraphBoostClassifier(random_state=0), make_dataset())[:37]
    'Candidates were ranked with sklnc 0.1'
    """
    sources = list_sources(data)
    uses = {use: _listed(_named(own)) for use, own in sources.groupby("used_for", sort=False)}
    confirming = uses.pop("check", None)
    uses.pop("among", None)
    given = "; ".join(f"{_use(use)} from {own}" for use, own in uses.items())
    years = pd.Series() if data.evidence is None else data.evidence.get("year", pd.Series())
    asked = f" for {_listed(queries)}" if queries else ""
    sentences = [
        f"Candidates{asked} were ranked with sklnc {sklnc.__version__}, using {_model(model)}.",
        f"It was trained on {count(len(data.associations), 'known link(s)')} among "
        f"{count(len(data.lncrnas), 'lncRNA(s)')} and {count(len(data.diseases), 'disease(s)')}"
        + (f", reported up to {years.max():.0f}" if years.notna().any() else "")
        + ", with all other pairs treated as unknown.",
        f"The data was {data.name}, in which every name is invented." * data.synthetic,
        f"The input was: {given}." * bool(given),
        f"A table was {leak_note}." * bool(leak_note),
        "A pair that was already known, also under a synonym or a subtype of the disease, was not "
        "a candidate.",
        _among(among) if among else "",
        *map(describe_check, checks),
        f"Candidates were looked up in {confirming}, not counting the papers that the model was "
        "trained on." * bool(confirming),
        "Scores order the candidates, and are not probabilities.",
    ]
    references = sorted({*sources["reference"], _reference(model)} - {""})
    return (
        "\n\n".join(filter(None, [" ".join(filter(None, sentences)), "\n".join(references)])) + "\n"
    )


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
    return name + f" (random seed {seed})" * isinstance(seed, int)


def _reference(model: Any) -> str:
    """Return the first reference in a model's own docstring."""
    section = inspect.cleandoc(type(model).__doc__ or "").partition("References\n----------\n")[2]
    return " ".join(section.split("\n\n")[0].split())


def _among(among: GeneList) -> str:
    changes = f" Its fold changes counted as those of {among.disease}"
    changes += " where the adjusted p was under 0.05." if "adjusted_p" in among.genes else "."
    return (
        f"The ranking was restricted to the "
        f"{count(len(among.candidates), 'candidate lncRNA(s)')} among the "
        f"{count(len(among.genes), 'gene(s)')} of {among.name} [cite]"
        + f" that had {among.cut_offs}" * bool(among.cut_offs)
        + "."
        + changes * ("log2_fold_change" in among.genes)
    )
