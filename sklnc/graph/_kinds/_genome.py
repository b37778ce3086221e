"""The kinds of the genome's three tables."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from sklnc._utils import Side, quote
from sklnc.graph._kinds._plain import DATE, Kind, PairNumbers

#: The biotypes under which GENCODE and Ensembl have filed lncRNAs, in any case.
LNCRNA_BIOTYPE = (
    r"li?nc_?rna|antisense(_rna)?|processed_transcript|sense_(intronic|overlapping)|non_coding|"
    r"3prime_overlapping_ncrna|(macro|bidirectional_promoter)_lncrna"
)
_TEXTS = ["ensembl_id", "chromosome", "strand", "biotype", "symbol", "assembly"]
_NUMBERS = "log2_fold_change", "adjusted_p", "of_former_genes", DATE
_STRANDS = {"1": "+", "+1": "+", "-1": "-"}
# DESeq2 goes up to about 30, for a gene without reads in one group.
_MAX_LOG2 = 40
_SIGNIFICANT = 0.05


def is_lncrna(biotypes: pd.Series) -> pd.Series:
    """Mark the biotypes of lncRNAs."""
    return biotypes.str.fullmatch(LNCRNA_BIOTYPE, case=False).astype(bool)


def biotypes_of(genes: pd.DataFrame) -> pd.Series:
    """Return each gene's biotype. A gene without one is taken for an lncRNA."""
    return genes.reindex(columns=["biotype"])["biotype"].astype(object).fillna("lncRNA")


def without_versions(ids: Any) -> Any:
    """Cut the version off each Ensembl id of a Series or an Index."""
    return ids.str.replace(r"\.\d+$", "", regex=True)


def without_later_symbols(genes: pd.DataFrame, year: float) -> pd.DataFrame:
    """Blank the symbols not dated to `year` or before. A gene gets one once it is studied."""
    is_later = ~(genes["named_in"] <= year) & (genes["symbol"] != "")
    return genes.assign(symbol=genes["symbol"].mask(is_later, "")) if is_later.any() else genes


class Annotation(Kind):
    """About a node: its locus. Its lncRNAs are nodes, and its other genes their neighbours.

    ``symbol`` keeps the annotation's own name through any renaming, and ``named_in`` its year.
    """

    def check(self, value: Any) -> pd.DataFrame:
        if not isinstance(value, pd.DataFrame) or "gene" not in value.columns:
            raise ValueError(f"{self.name} must be a DataFrame with the column 'gene'.")
        given, genes = value.reset_index(drop=True), self._text(value["gene"])
        texts = given.reindex(columns=_TEXTS)
        texts = texts.astype(object).assign(biotype=biotypes_of(given))
        texts = texts.fillna({"symbol": genes}).fillna("").astype(str)
        texts["ensembl_id"] = without_versions(texts["ensembl_id"])
        texts["strand"] = texts["strand"].replace(_STRANDS)
        numeric = ["start", "end", "named_in", *given.columns.intersection(["length", DATE])]
        numbers = self._numbers(given.reindex(columns=numeric), genes)
        table = pd.concat([genes.rename("gene"), texts.astype(object), numbers], axis=1)
        table = table.drop_duplicates(ignore_index=True)
        self._once_each(pd.Index(table["gene"]))
        if (backwards := table["end"] < table["start"]).any():
            raise ValueError(
                f"In {self.name}, {quote(table['gene'][backwards])} end before they start."
            )
        if not is_lncrna(table["biotype"]).any():
            raise ValueError(f"{self.name} has no lncRNA, only {quote(table['biotype'].unique())}.")
        return table

    def nodes(self, table: pd.DataFrame, side: Side) -> list[str]:
        return self.names(table[is_lncrna(biotypes_of(table))], side)

    def renamed(self, table: pd.DataFrame, side: Side, spellings: Mapping[str, str]) -> Any:
        return super().renamed(table, side, spellings).drop_duplicates("gene")

    def until(self, table: pd.DataFrame, year: float) -> pd.DataFrame:
        return without_later_symbols(super().until(table, year), year)

    def align(self, table: pd.DataFrame, names: pd.Index) -> pd.DataFrame:
        """Return the row of each name, with NaN for one that the table lacks."""
        return table.set_index("gene").reindex(names)


class FoldChanges(PairNumbers):
    """About a gene and a disease: a log2 fold change, and any ``adjusted_p`` and ``source``."""

    def check(self, value: Any) -> pd.DataFrame:
        table = self._frame(value, (*self.keys, "log2_fold_change")).drop_duplicates()
        checked = super().check(table.filter([*self.keys, *_NUMBERS]))
        for disease, changes in checked.groupby("disease")["log2_fold_change"]:
            if fault := describe_non_logs(changes.dropna().to_numpy()):
                raise ValueError(f"{self.name} for {disease!r} {fault}.")
        if "source" in table:
            sources = table.drop_duplicates(list(self.keys))["source"].astype(object).fillna("")
            checked["source"] = pd.Categorical(sources.to_numpy()[: len(checked)])
        return checked

    def nodes(self, table: pd.DataFrame, side: Side) -> list[str]:
        return table["disease"].unique().tolist() if side == "disease" else []

    def renamed(self, table: pd.DataFrame, side: Side, spellings: Mapping[str, str]) -> Any:
        return one_change_each(Kind.renamed(self, table, side, spellings))


def called_changes(table: pd.DataFrame) -> pd.Series:
    """Return the fold changes, with 0 for one that is not significant where p-values are given."""
    table = table.reindex(columns=["disease", "source", "log2_fold_change", "adjusted_p"])
    studies = table.groupby(["disease", "source"], dropna=False, observed=True)["adjusted_p"]
    called = (table["adjusted_p"] < _SIGNIFICANT) | (studies.transform("count") == 0)
    return table["log2_fold_change"].fillna(0).where(called, 0)


def one_change_each(table: pd.DataFrame) -> pd.DataFrame:
    """Keep one fold change for each gene and disease: the user's, or else the largest.

    The user's rows are marked in a column ``is_own``. A change that their study called wins,
    whatever its size and sign. One that it did not call leaves a called one in place, since a
    small study misses many real changes.
    """
    table = table.reset_index(drop=True)
    sizes = called_changes(table).abs()
    wins = table.reindex(columns=["is_own"])["is_own"].eq(True) & (sizes > 0)
    order = np.lexsort((table["log2_fold_change"], -sizes, ~wins))
    return table.iloc[order].drop_duplicates(["gene", "disease"]).sort_index()


def describe_non_logs(values: np.ndarray) -> str:
    """Say why some numbers are no log2 fold changes; empty if they may be."""
    if not len(values):
        return ""
    are_counts = values.min() >= 0 and values.max() > _MAX_LOG2 / 2 and (values % 1 == 0).all()
    if not are_counts and np.mean(np.abs(values) > _MAX_LOG2) <= 0.01:
        return ""
    kind = "raw counts" if are_counts else "counts or plain ratios"
    return f"goes up to {np.abs(values).max():,.0f}, so it holds {kind}, not log2 fold changes"
