"""The genes of one experiment, set against a data set."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any, Literal

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc._utils import check_number, count, quote
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._genes import identify_genes
from sklnc.datasets._tables import File, FilePath, InMemory, ResultOptions, is_date, read_gene_rows
from sklnc.graph import SideInfo, one_change_each

#: What becomes of a row, in the order in which `sklnc.ranking.rank_among` lists them.
STATUSES = ("candidate", "known", "not significant", "not recognised", "not an lncRNA")

_STATISTICS = ["log2_fold_change", "adjusted_p"]
_SOURCE = "your table"


@dataclass(frozen=True, eq=False, repr=False)
class GeneList:
    """The genes of one experiment on one disease, as `read_gene_list` returns them.

    Attributes
    ----------
    data : Dataset
        The data to fit on. It has the list's fold changes as those of the disease, any of its
        lncRNAs that were no candidates before, and the account of the reading in its log.
    disease : str
        As it was read.
    name : str
        The file's name.
    rows : DataFrame
        Every row of the input, with its columns. A plain list has none.
    genes : DataFrame
        For each of the `rows`: ``as_typed``; the ``gene`` that it means, and its ``ensembl_id``;
        its ``status``; a ``note``; whether it is an lncRNA that ``passes`` the cut-offs, known or
        not; and any ``log2_fold_change`` and ``adjusted_p``.
    cut_offs : str
        Those that were set, in words.
    direction : str
        What a positive change was taken to mean, in words; empty if there are no changes.

    See Also
    --------
    read_gene_list : Makes one.
    sklnc.ranking.rank_among : Ranks its candidates.

    Examples
    --------
    >>> data = Dataset([("LNC-A", "rot"), ("LNC-B", "wilt")])
    >>> genes = read_gene_list(["LNC-A", "LNC-B"], data, disease="rot")
    >>> genes.genes["status"].tolist(), genes.candidates.index.tolist()
    (['known', 'candidate'], ['LNC-B'])
    """

    data: Dataset
    disease: str
    name: str
    rows: pd.DataFrame
    genes: pd.DataFrame
    cut_offs: str = ""
    direction: str = ""

    @cached_property
    def candidates(self) -> pd.DataFrame:
        """The statistics of each candidate, by name. The surest and largest changes come first."""
        own = self.genes[self.genes["status"] == "candidate"]
        table = own.reindex(columns=_STATISTICS).astype(float)
        order = np.lexsort((-table["log2_fold_change"].abs(), table["adjusted_p"]))
        return own.iloc[order].drop_duplicates("gene").set_index("gene").filter(_STATISTICS)

    def __repr__(self) -> str:
        return f"GeneList({self.name}: {len(self.genes):,} rows, for {self.disease})"


@fill_doc
def read_gene_list(
    genes: FilePath | pd.DataFrame | Iterable[str],
    data: Dataset,
    *,
    disease: str,
    max_padj: float | None = None,
    min_log2fc: float | None = None,
    group: str | None = None,
    positive_in: Literal["disease", "control"] | None = None,
    log_base: str | int | None = None,
    encoding: str | None = None,
) -> GeneList:
    """Read the genes of an experiment, to rank only those. No row is left out.

    Parameters
    ----------
    genes : path, DataFrame or list of str
        Symbols or Ensembl ids: a plain list, or the results of DESeq2, limma or edgeR as saved.
    data : Dataset
        Its annotation and aliases say which gene a row means. It is left as it is.
    disease : str
        What the experiment was on, as `Dataset.read_queries` takes it.
    max_padj, min_log2fc : float, optional
        An lncRNA with a larger adjusted p, a smaller change either way, or a blank is "not
        significant". By default none is.
    group : str, optional
        The cluster, contrast or sheet to read, where the table has several.
    positive_in : str, optional
        Whether a positive change in the table means higher in the "disease" or in the "control".
        By default the disease, unless the table says otherwise.
    log_base : str or int, optional
        That the changes are logarithms to the base 2, "e" or 10, whatever their title.
    {encoding}

    Returns
    -------
    GeneList

    Raises
    ------
    ValueError
        If no row is recognised, or a cut-off lacks its column.

    See Also
    --------
    sklnc.ranking.rank_among : Ranks the candidates of the result.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> data = make_dataset(n_unstudied=50)
    >>> names = ["syn-lnc00160", "SYN-PROT00001", "a typo"]
    >>> read_gene_list(names, data, disease="synthetic blorquim 1").genes["status"].tolist()
    ['candidate', 'not an lncRNA', 'not recognised']
    """
    (disease,) = data.find("disease", disease)
    data = data.with_own_log()
    file = _open(genes, data, encoding)
    rows, table = read_gene_rows(file, ResultOptions(group, positive_in, log_base))
    direction = table.attrs["direction"]
    table = table.join(identify_genes(data, table))
    if (unknown := table["gene"] == "").all():
        advice = ""
        if not data.side_info.has("genes"):
            advice = " --dataset human, --genes or --gene-aliases know more names and ids."
        raise ValueError(
            f"No gene of {file.name} is recognised. It has {quote(table['as_typed'][:3])}; the "
            f"data has {quote(data.lncrnas[:3])}.{advice}"
        )
    passes, cut_offs = _apply_cut_offs(table, max_padj, min_log2fc, file.name)
    side_info = _with_lncrnas(data, table[table["is_lncrna"]])
    if "log2_fold_change" in table and table["is_lncrna"].any():
        own = table[~unknown].filter(["gene", *_STATISTICS])
        own = own.assign(disease=disease, source=_SOURCE, is_own=True)
        changes = one_change_each(pd.concat([own, side_info.differential_expression]))
        side_info = side_info.replace(differential_expression=changes)
    data = replace(data, side_info=side_info)

    known = data.lncrnas[data.known_for("disease", [disease]).toarray()[0]]
    causes = {
        "not recognised": unknown,
        "not an lncRNA": ~table["is_lncrna"],
        "known": table["gene"].isin(known),
        "not significant": ~passes,
    }
    status = np.select(list(causes.values()), list(causes), "candidate")
    ids = table["known_id"].where(table["known_id"] != "", table["ensembl_id"])
    if (by_symbol := (table["ensembl_id"] != "") & (table["ensembl_id"] != ids)).any():
        text = f"{count(by_symbol.sum(), 'gene(s)')} matched by name alone, as the ids differ"
        data.log.decide(file.name, f"{text} (such as {quote(table['ensembl_id'][by_symbol][:2])})")
    table = table.assign(
        status=status,
        note=_notes(table, by_symbol),
        ensembl_id=ids,
        passes=passes & table["is_lncrna"],
    )
    table = table.filter(
        ["as_typed", "gene", "ensembl_id", "status", "note", "passes", *_STATISTICS]
    )
    lost = table.loc[unknown, ["as_typed", "note"]].to_numpy().tolist()
    data.log.record(file.name, "unmatched", "row(s) that are not recognised", map(tuple, lost))
    return GeneList(data, disease, file.name, rows, table, cut_offs, direction)


def _open(genes: Any, data: Dataset, encoding: str | None) -> File:
    if isinstance(genes, str | PathLike):
        return File(genes, data.log, encoding, role="among")
    return InMemory(genes, data.log)


def _apply_cut_offs(
    table: pd.DataFrame, max_padj: float | None, min_log2fc: float | None, source: str
) -> tuple[pd.Series, str]:
    def column(name: str, what: str) -> pd.Series:
        if name not in table:
            raise ValueError(f"{source} has no column of {what}, so it takes no cut-off on them.")
        return table[name]

    passes, words = pd.Series(True, table.index), []
    if max_padj is not None:
        passes &= column("adjusted_p", "adjusted p") <= check_number("max_padj", max_padj, 0, 1)
        words.append(f"an adjusted p of at most {max_padj:g}")
    if min_log2fc is not None:
        sizes = column("log2_fold_change", "log2 fold changes").abs()
        passes &= sizes >= check_number("min_log2fc", min_log2fc)
        words.append(f"an absolute log2 fold change of at least {min_log2fc:g}")
    return passes, " and ".join(words)


def _with_lncrnas(data: Dataset, lncrnas: pd.DataFrame) -> SideInfo:
    """Make candidates of the lncRNAs that are newer than the data's annotation."""
    side_info, new = data.side_info, lncrnas.drop_duplicates("gene")
    new = new.loc[~new["gene"].isin(data.lncrnas), ["gene", "ensembl_id"]]
    if new.empty:
        return side_info
    if (genes := side_info.genes) is None:
        return side_info.replace(lncrnas=[*data.lncrnas, *new["gene"]])
    # Without a symbol, as today's would make it look better studied than its annotated peers.
    genes = pd.concat([genes, new[~new["gene"].isin(genes["gene"])].assign(symbol="")])
    is_new = genes["gene"].isin(new["gene"])
    return side_info.replace(genes=genes.assign(biotype=genes["biotype"].mask(is_new, "lncRNA")))


def _notes(table: pd.DataFrame, by_symbol: pd.Series) -> list[str]:
    unknown, typed = table["gene"] == "", table["as_typed"]
    remarks = {
        "it names no gene": typed == "",
        "a spreadsheet seems to have made it a date": unknown & typed.map(is_date),
        "matched by name, as its id is not the data's": by_symbol,
        "several rows mean this gene": ~unknown & table["gene"].duplicated(keep=False),
    }
    columns = [np.where(holds, remark, "").tolist() for remark, holds in remarks.items()]
    return ["; ".join(filter(None, own)) for own in zip(table["note"], *columns, strict=True)]
