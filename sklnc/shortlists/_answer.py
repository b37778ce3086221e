"""Working out a shortlist: one fit, one ranking, one search for reasons and one check."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from typing import Any, Literal

import pandas as pd

from sklnc._beside import beside, is_small_process
from sklnc._docs import fill_doc
from sklnc.datasets import Dataset, GeneList, read_gene_list, read_reports
from sklnc.genome import tables_of
from sklnc.ranking import confirm_candidates, count_confirmed, known_links
from sklnc.ranking.among import every_row
from sklnc.ranking.lists import ListKind, Ranker
from sklnc.ranking.queries import Queries
from sklnc.ranking.reasons import Reasons
from sklnc.shortlists._listing import make_listings
from sklnc.shortlists._question import Question
from sklnc.shortlists._shortlist import Shortlist

# Among fewer genes than so many lists' worth, any ranking finds much the same links.
_LISTS_TO_CHECK = 5

FilePath = str | PathLike[str]
#: Marks a step of the work by its name, and may yield a callback for its progress.
Step = Callable[[str], AbstractContextManager[Any]]


@fill_doc
def shortlist(
    data: Dataset,
    disease: str | Iterable[str] | None = None,
    *,
    lncrna: str | Iterable[str] | None = None,
    among: FilePath | pd.DataFrame | Iterable[str] | None = None,
    max_padj: float | None = None,
    min_log2fc: float | None = None,
    group: str | None = None,
    positive_in: Literal["disease", "control"] | None = None,
    log_base: str | int | None = None,
    top: int = 20,
    unstudied: bool = False,
    check: FilePath | Iterable[FilePath] = (),
    model: Any = "graphboost",
    trust_tables: bool = False,
    random_state: int = 0,
) -> Shortlist:
    """List new candidates with their reasons, and check such lists, as ``sklnc rank`` does.

    Parameters
    ----------
    data : Dataset
        Such as `sklnc.datasets.fetch_human` returns. It is left as it is.
    disease, lncrna : str or list of str, optional
        Names, abbreviations or ids. Each gets its own list. With neither, every disease does.
    among : path, DataFrame or list of str, optional
        Rank only these genes, for the one `disease`: a list, or the results of an experiment, such
        as PyDESeq2 and scanpy return. Its fold changes then count as that disease's.
    max_padj, min_log2fc : float, optional
        Of `among`, rank only the genes with at most this adjusted p, and at least this change.
    {result_options}
    {top}
    unstudied : bool, default=False
        List only lncRNAs that have no link to any disease.
    check : path or list of paths, optional
        Other databases, to confirm candidates.
    {model}
    {trust_tables}
    random_state : int, default=0
        Seeds the model.

    Returns
    -------
    Shortlist

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> result = shortlist(make_dataset(30, 20, 100), "synthetic blorquim 1", top=3)
    >>> result.candidates["rank"].tolist()
    [1, 2, 3]
    """
    queries = Queries.read(data, disease, lncrna)
    about: Dataset | GeneList = data
    of_table: dict[str, Any] = {
        "max_padj": max_padj,
        "min_log2fc": min_log2fc,
        "group": group,
        "positive_in": positive_in,
        "log_base": log_base,
    }
    if among is not None:
        if len(diseases := queries.named.get("disease", [])) != 1 or "lncrna" in queries.names:
            raise ValueError("among takes one disease, which its genes are for, and no lncrna.")
        about = read_gene_list(among, data, disease=diseases[0], **of_table)
    elif idle := [name for name, value in of_table.items() if value is not None]:
        raise ValueError(f"{idle[0]} goes with among.")
    question = Question(about, model, trust_tables, random_state)
    check = [check] if isinstance(check, str | PathLike) else list(check)
    options = {
        "disease": queries.typed("disease"),
        "lncrna": queries.typed("lncrna"),
        "among": question.genes.name if question.genes else None,
        **of_table,
        "top": top,
        "unstudied": unstudied,
        "check": check,
        "model": question.model_name,
        "trust_tables": trust_tables,
        "seed": random_state,
    }
    reports = read_reports(check, question.data) if check else None
    return answer(question, Request(queries, top, unstudied, reports, options))


@dataclass(frozen=True, eq=False)
class Request:
    """The lists that are wanted.

    Attributes
    ----------
    queries : Queries
    top, unstudied
        As `shortlist` takes them.
    reports : DataFrame or None
        Other databases, as `read_reports` returns them.
    options : dict
        All that was asked for, as run.json records it.
    """

    queries: Queries
    top: int
    unstudied: bool
    reports: pd.DataFrame | None
    options: dict[str, Any]


def answer(
    question: Question,
    request: Request,
    step: Step = lambda name: nullcontext(),
    on_two_cores: bool = False,
) -> Shortlist:
    """Make the shortlist. With `on_two_cores`, a copy of a small process does the check."""
    data, queries, kinds = question.data, request.queries, _kinds(question, request)
    question.screen()  # before the copy is made, which needs that too
    to_rank = [*kinds, _every_gene(question.genes)] if question.genes else kinds
    to_check = {_as_checked(k, question.genes): queries.named[k.side] for k in kinds}
    has_room = on_two_cores and is_small_process()
    with beside(partial(question.check, to_check), has_room) as wait_for_checks:
        with step("Fitting"):
            model = question.fitted
        with step("Ranking") as progress:
            ranker = Ranker(model, data, progress=progress)
            tables = ranker.rank(to_rank, queries.names)
            reasons = Reasons(pd.concat(tables.values()), data)
            tables = {k: reasons.added_to(ranker.with_specificity(k, t)) for k, t in tables.items()}
        with step("Checking on hidden links"):
            checks = {k: check for k, check in zip(kinds, wait_for_checks(), strict=True) if check}

    known, retracted = (_reports(data, queries, retracted) for retracted in (False, True))
    rows = pd.DataFrame()
    if question.genes:
        rows = every_row(question.genes, tables[_every_gene(question.genes)], known)
    lists = {kind: queries.with_spellings(tables[kind]) for kind in kinds}
    confirmed = {}
    if (reports := request.reports) is not None:
        for kind, table in lists.items():
            lists[kind] = table = confirm_candidates(table, data, reports)
            if len(table):
                confirmed[kind] = count_confirmed(table, data, reports, kind.genes)
    listings = list(make_listings(data, queries, lists, checks, confirmed))
    return Shortlist(
        question, request.options, lists, listings, checks, reasons, known, retracted, rows
    )


def _kinds(question: Question, request: Request) -> list[ListKind]:
    """List the main kind for each side, and then that of any unstudied lncRNAs beside it."""
    data, sides = question.data, request.queries.names
    genes = tuple(question.genes.candidates.index) if question.genes else None
    kinds = [ListKind(side, request.top, request.unstudied, genes) for side in sides]
    has_unstudied = "disease" in sides and tables_of(data.side_info) and len(data.unstudied)
    if has_unstudied and not request.unstudied:
        kinds.append(replace(kinds[0], unstudied=True))
    return kinds


def _as_checked(kind: ListKind, genes: GeneList | None) -> ListKind:
    """Let the check choose among an experiment's genes, known or not, if they are enough."""
    passing = sorted(set(genes.genes["gene"][genes.genes["passes"]])) if genes else []
    is_enough = len(passing) >= _LISTS_TO_CHECK * kind.top
    return replace(kind, genes=tuple(passing) if is_enough else None)


def _every_gene(genes: GeneList) -> ListKind:
    """Return the kind of list that has room for all the candidates of an experiment."""
    return ListKind("disease", len(genes.genes), genes=tuple(genes.candidates.index))


def _reports(data: Dataset, queries: Queries, retracted: bool) -> pd.DataFrame:
    """List the reports on the queries. If every disease is one, each report stands once."""
    if not any(queries.named.values()):
        return known_links(data, retracted=retracted)
    links = [
        known_links(data, retracted=retracted, **{side: sorted(names)})
        for side, names in queries.names.items()
    ]
    return pd.concat(links).drop_duplicates(ignore_index=True)
