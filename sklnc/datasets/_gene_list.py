"""The genes of one experiment, set against a data set."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any, Literal

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc._utils import check_number, quote
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._names import GeneKind, identify_rows, kind_by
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
        Names or ids of genes: a plain list, or the results of DESeq2 or the like as saved.
    data : Dataset
        Its gene table says which gene a row means. It is left as it is.
    disease : str
        What the experiment was on, as `Dataset.read_queries` takes it.
    max_padj, min_log2fc : float, optional
        An lncRNA with a larger adjusted p, a smaller change either way, or a blank is "not
        significant". By default none is.
    {result_options}
    {encoding}

    Returns
    -------
    GeneList

    Raises
    ------
    ValueError
        If no row is recognised, the genes are of another species, or a cut-off lacks its column.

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
    table = table.assign(**_identify(data, table, file.name))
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
    status = pd.Series("candidate", table.index, dtype=object)
    status[~passes] = "not significant"
    status[table["gene"].isin(known)] = "known"
    status[~table["is_lncrna"]] = "not an lncRNA"
    status[unknown] = "not recognised"
    table = table.assign(status=status, passes=passes & table["is_lncrna"])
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


def _identify(data: Dataset, rows: pd.DataFrame, source: str) -> pd.DataFrame:
    """Give each row its ``gene``, ``is_lncrna``, ``ensembl_id`` and ``note``."""
    genes, typed = data.gene_table, rows["as_typed"]
    nodes = data.graph.lncrnas.names
    reported = data.associations["lncrna"].unique().tolist()
    found = identify_rows(genes, rows.assign(gene=typed), source, reported)
    # What the gene table lacks may be a name of the links, or else a likely twin of an lncRNA.
    lacking = typed[(found["gene"] == "") & (found["note"] == "") & (typed != "")].unique().tolist()
    as_node = _as_nodes(data, lacking)
    stated = rows.get("biotype", pd.Series("", rows.index))
    is_reported, is_node, results = set(reported), set(nodes), []
    for name, gene, note, biotype in zip(typed, found["gene"], found["note"], stated, strict=True):
        if not gene and not note:
            gene, note = as_node.get(name, ("", ""))
        kind = genes.kind(gene)
        if kind is GeneKind.UNKNOWN and gene not in is_node:
            # Only the table's own biotype can vouch for such a gene.
            kind = kind_by(biotype)
            if kind is GeneKind.UNKNOWN:
                gene, note = "", note or _why_unknown(name, gene)
            else:
                gene, note = (
                    gene or name,
                    "" if kind is GeneKind.LNCRNA else biotype.replace("_", " "),
                )
        is_lncrna = kind in (GeneKind.LNCRNA, GeneKind.UNKNOWN)
        if kind is not GeneKind.OTHER and gene in is_reported:
            is_lncrna = True
        notes = [genes.doubt_of_kind(gene), note]
        if kind is GeneKind.WITHDRAWN and not is_lncrna:
            gene, notes = "", ["an lncRNA that has been withdrawn from the annotation"]
        results.append((gene, is_lncrna and bool(gene), "; ".join(filter(None, notes))))
    table = pd.DataFrame(results, rows.index, ["gene", "is_lncrna", "note"])
    is_repeated = (table["gene"] != "") & table["gene"].duplicated(keep=False)
    table.loc[is_repeated, "note"] = (table["note"] + "; several rows mean this gene").str.lstrip(
        "; "
    )
    ids = genes.records(table["gene"])["ensembl_id"].set_axis(rows.index)
    return table.assign(ensembl_id=ids.where(ids != "", rows["ensembl_id"]))


def _as_nodes(data: Dataset, names: list[str]) -> dict[str, tuple[str, str]]:
    """Find the node of each name that has one or that has just one likely twin, with a note."""
    if not names:
        return {}
    twins = data.covers("lncrna", names, data.lncrnas.tolist()).tolil().rows
    nodes = {
        name: (data.lncrnas[own[0]], "read as its likely twin")
        for name, own in zip(names, twins, strict=True)
        if len(own) == 1
    }
    return nodes | {name: (node, "") for name, node in data.match("lncrna", names).items()}


def _why_unknown(typed: str, gene: str) -> str:
    if gene:
        return "no table says what kind of gene it is"
    if not typed:
        return "it names no gene"
    if is_date(typed):
        return "a spreadsheet seems to have made it a date"
    return "no gene that the data knows has this name or id"
