"""Bringing the genome's tables under the gene table's names."""

from collections.abc import Sequence

import pandas as pd

from sklnc._utils import quote
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import GeneKind, GeneTable, identify_rows
from sklnc.graph import biotypes_of, is_lncrna

#: Tables, each with the name of its source.
Sourced = list[tuple[str, pd.DataFrame]]


def named_annotation(table: pd.DataFrame, genes: GeneTable, is_former: bool) -> pd.DataFrame:
    """Give each gene one row under its name today, with the annotation's own as ``symbol``."""
    names = genes.catalogue.former if is_former else genes.catalogue.annotation
    table = table.reset_index(drop=True).assign(gene=names, symbol=table["gene"].to_numpy())
    found = [genes.genes[name] for name in names]
    is_main = table["ensembl_id"] == [g.former_id if is_former else g.ensembl_id for g in found]
    if not is_former:  # HGNC's word makes an lncRNA, and so a candidate
        biotypes = biotypes_of(table)
        is_listed = pd.Series([gene.kind is GeneKind.LNCRNA for gene in found])
        table["biotype"] = biotypes.mask(is_listed & ~is_lncrna(biotypes), "lncRNA")
    return pd.concat([table[is_main], table[~is_main]]).drop_duplicates("gene").sort_index()


def named_measurements(
    tables: Sourced, genes: GeneTable, linked: Sequence[str], log: ReadLog
) -> Sourced:
    """Name each row's ``gene``. One that the gene table lacks is a linked name, or as typed."""
    by_key, named = {genes.key(name): name for name in linked}, []
    for source, table in tables:
        found = identify_rows(genes, table, source, linked)["gene"]
        is_unknown = found == ""
        found[is_unknown] = [by_key.get(genes.key(n), n) for n in table["gene"][is_unknown]]
        _report_overlap(source, set(found), set(found[is_unknown]), genes, set(linked), log)
        named.append((source, table.assign(gene=found)))
    return named


def joined_expression(tables: Sourced) -> pd.DataFrame:
    """Join tables of levels. A gene's transcripts add up, and its other rows are averaged."""
    levels = []
    units: dict[str, str] = {}
    for _, table in tables:
        numbers = table.drop(columns=["ensembl_id", "other_id"], errors="ignore").set_index("gene")
        numbers.attrs, unit = {}, table.attrs.get("unit", "")
        ids = table.get("other_id", pd.Series([""]))
        if ids.str.startswith("ENS").all() and "log" not in unit:
            numbers = numbers.groupby(level=0, sort=False).sum(min_count=1)
        levels.append(numbers)
        units |= dict.fromkeys(numbers.columns, unit)
    joined = pd.concat(levels).groupby(level=0, sort=False).mean()
    joined.attrs["units"] = units
    return joined


def _report_overlap(
    source: str,
    names: set[str],
    unknown: set[str],
    genes: GeneTable,
    linked: set[str],
    log: ReadLog,
) -> None:
    is_annotated = bool(genes.catalogue.annotation)
    if not names & linked and not (is_annotated and names - unknown):
        advice = "" if is_annotated else " Ensembl ids need --genes or --gene-aliases."
        raise ValueError(
            f"{source} matches no gene of the links. It has {quote(sorted(names)[:3])}; the links "
            f"have {quote(sorted(linked)[:3])}.{advice}"
        )
    log.note(source, f"covers {len(names & linked):,} of the {len(linked):,} lncRNAs of the links")
    if is_annotated:
        entries = ((name, "not annotated") for name in sorted(unknown - linked))
        log.record(source, "unmatched", "gene(s) that the annotation lacks", entries)
