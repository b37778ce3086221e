"""Ranking the genes of one experiment."""

from typing import Any

import pandas as pd

from sklnc.datasets import STATUSES, GeneList
from sklnc.graph import SideInfo
from sklnc.ranking._rank import rank_candidates
from sklnc.ranking.known import known_links, summarise_links

_FIRST = ["rank", "status", "gene", "as_typed", "score"]


def rank_among(model: Any, genes: GeneList) -> pd.DataFrame:
    """Rank the genes of an experiment, and say what became of each of its rows.

    Parameters
    ----------
    model : fitted classifier of pairs
        Fitted on ``genes.data``, which has the experiment's fold changes.
    genes : GeneList
        As `sklnc.datasets.read_gene_list` returns.

    Returns
    -------
    DataFrame
        One row for each row of the input: the candidates by rank, and then the others by status.
        The index is the input's order. The columns are ``rank, status, gene, as_typed, score``; the
        input's own; ``note, ensembl_id``; ``known_as`` and ``papers`` for a known gene; and those
        of `rank_candidates`. Only a candidate has a rank and a score. Of equal scores, the surer
        change comes first. An input column that has one of these names gets " (input)".

    See Also
    --------
    rank_candidates, explain_score

    Examples
    --------
    >>> from sklnc.datasets import make_dataset, read_gene_list
    >>> from sklnc.estimators import DegreeBaseline
    >>> names = ["a typo", "SYN-LNC00002", "SYN-LNC00003"]
    >>> genes = read_gene_list(names, make_dataset(), disease="synthetic blorquim 1")
    >>> rank_among(DegreeBaseline().fit(*genes.data.pairs()), genes)["status"].tolist()
    ['candidate', 'candidate', 'not recognised']
    """
    _check_fitted_on(model, genes)
    data, names = genes.data, genes.candidates.index.tolist()
    ranked = rank_candidates(model, data, disease=genes.disease, among=names, top=len(genes.genes))
    return every_row(genes, ranked, known_links(data, disease=genes.disease))


def every_row(genes: GeneList, ranked: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """Join the `ranked` candidates and the `known` links to the rows of an experiment."""
    table = genes.genes.drop(columns=["passes", "log2_fold_change", "adjusted_p"], errors="ignore")
    results = {
        "known": summarise_links(known),
        "candidate": ranked.drop(columns=["ranked_for", "asked_as"], errors="ignore"),
    }
    for status, rows in results.items():
        keyed = rows.drop(columns="disease").assign(status=status).set_index(["lncrna", "status"])
        table = table.join(keyed.convert_dtypes(), on=["gene", "status"])
    table = table.reindex(columns=dict.fromkeys([*_FIRST, "note", *table]))
    table = table.astype({"rank": "Int64", "score": float})
    own = genes.rows
    for title in own.columns.intersection(table.columns):
        new = title
        while new in own or new in table:
            new += " (input)"
        own = own.rename(columns={title: new})
    table = pd.concat([table[_FIRST], own, table.drop(columns=_FIRST)], axis=1)
    order = table[["rank"]].assign(status=table["status"].map(STATUSES.index))
    return table.loc[order.sort_values(["status", "rank"], kind="stable").index]


def _check_fitted_on(model: Any, genes: GeneList) -> None:
    """Refuse a model that was given the data as it was before the list was read."""
    wanted = genes.data.side_info.differential_expression
    if wanted is None or "log2_fold_change" not in genes.genes:
        return
    parameters = model.get_params().values() if hasattr(model, "get_params") else ()
    for side_info in (value for value in parameters if isinstance(value, SideInfo)):
        if not wanted.equals(side_info.differential_expression):
            raise ValueError(
                f"The model lacks the fold changes of {genes.name}. Give it the side_info of the "
                "GeneList's `data`, and fit it on that data."
            )
