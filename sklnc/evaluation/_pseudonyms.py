"""Keeping today's gene names out of a backtest: a gene gets its symbol once it is studied."""

import pandas as pd

from sklnc.datasets import Dataset


def pseudonyms(data: Dataset) -> dict[str, str]:
    """Give the lncRNAs numbers, in an order that owes nothing to their names.

    Names that are only as the papers typed them have no hindsight, and get no number.
    """
    side_info = data.side_info
    if not (side_info.has("genes") or data.gene_table.has_aliases):
        return {}
    facts: dict[str, list[str]] = {name: [] for name in [*data.lncrnas, *side_info.names("lncrna")]}
    tables: list[tuple[pd.DataFrame | None, list[str]]] = [
        (side_info.genes, ["gene", "ensembl_id", "chromosome", "start"]),
        (data.evidence, ["lncrna", "disease", "pmid", "year", "lncrna_reported_as"]),
        (side_info.lncrna_mirna, ["lncrna", "mirna"]),
    ]
    for table, columns in tables:
        for name, *fact in () if table is None else table.filter(columns).to_numpy().tolist():
            facts.get(name, []).append(str(fact))
    ordered = sorted(facts, key=lambda name: sorted(facts[name]))
    return {name: f"#{number:07}" for number, name in enumerate(ordered)}
