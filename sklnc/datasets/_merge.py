"""Bringing all the tables that were read under one set of names."""

from dataclasses import replace
from typing import Any

import pandas as pd

from sklnc._limits import check_limit
from sklnc._side_tables import GENOME_TABLES, SIDE_TABLES, SideTable
from sklnc._utils import SIDES, Side, quote
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._dates import with_dates
from sklnc.datasets._genome import joined_expression, named_annotation, named_measurements
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import GeneTable, Resolver
from sklnc.datasets._published import Literature
from sklnc.datasets._reports import is_curated, to_evidence
from sklnc.graph import SideInfo, kind_of, on_cycles, sides_of

_PLURAL = {"lncrna": "lncRNAs", "disease": "diseases"}
_CITED = ["mirna", "disease", "pmid"]
_ROLES = {"candidates": "a node without links", "context": "kept as context, not as a candidate"}


#: The tables of each `SideInfo` keyword, each with the name of its source.
Tables = dict[str, list[tuple[str, Any]]]


def merge_tables(
    reports: pd.DataFrame,
    tables: Tables,
    genes: GeneTable,
    diseases: Resolver,
    literature: Literature,
    log: ReadLog,
) -> Dataset:
    """Resolve the names in `reports` and in `tables`, and join the tables of each keyword."""
    side_info = {name: _stacked(own) for name, own in tables.items() if name not in GENOME_TABLES}
    # The genome's tables name genes in their own way, so they join once the links are read.
    reports, gene_names = _resolve(genes, reports, tables, side_info, log)
    side_info |= _genome(tables, genes, reports["lncrna"].unique().tolist(), log)
    reports, spellings = _resolve(diseases, reports, tables, side_info, log)
    side_info["disease_hierarchy"] = _with_built_in(
        side_info.get("disease_hierarchy"), diseases, spellings, side_info["diseases"]
    )
    if "lncrna_mirna" in tables and "mirna_disease" in tables:
        source, other = (", ".join(dict(tables[n])) for n in ("lncrna_mirna", "mirna_disease"))
        keys = set(side_info["lncrna_mirna"]["mirna"])
        lacking = sorted(keys - set(side_info["mirna_disease"]["mirna"]))
        log.note(source, f"{len(keys) - len(lacking):,} of its {len(keys):,} miRNAs are in {other}")
        log.record(source, "unmatched", "miRNAs", ((key, f"not in {other}") for key in lacking))
    for name in side_info.keys() & {"lncrna_mirna", "mirna_disease"}:
        table = side_info[name]
        is_retracted = table.reindex(columns=["pmid"])["pmid"].isin(literature.retracted_papers)
        side_info[name] = with_dates(table[~is_retracted])
    evidence, retracted = to_evidence(reports, literature.retracted_papers, log)
    mirna_disease = side_info.get("mirna_disease", ())
    mentions = literature.mentions[~literature.mentions["pmid"].isin(literature.retracted_papers)]
    mentions = mentions.assign(lncrna=[gene_names.get(n, n) for n in mentions["lncrna"].tolist()])
    return Dataset(
        evidence[list(SIDES)],
        SideInfo(**side_info),
        evidence=evidence,
        mirna_evidence=mirna_disease[_CITED] if "pmid" in mirna_disease else None,
        name=", ".join(reports["source"].unique()),
        literature=replace(literature, mentions=mentions, retracted=retracted),
        log=log,
        resolvers={"lncrna": genes, "disease": diseases},
    )


def _stacked(tables: list[tuple[str, Any]]) -> Any:
    return pd.concat(table for _, table in tables) if tables[1:] else tables[0][1]


def _resolve(
    resolver: Resolver,
    reports: pd.DataFrame,
    tables: Tables,
    side_info: dict[str, Any],
    log: ReadLog,
) -> tuple[pd.DataFrame, dict[str, str]]:
    """Rename one side in `side_info`. Return the renamed reports, and each name's spelling."""
    side = resolver.side
    own = [name for name in SIDE_TABLES if name in side_info and side in sides_of(name)]
    typed = [pd.Series(kind_of(name).names(side_info[name], side), dtype=object) for name in own]
    # The curated reports come first, so that new titles never change how a node is spelt.
    spellings = resolver.spellings([reports[side][is_curated(reports)], reports[side], *typed])
    reports = reports.assign(
        **{side: reports[side].map(spellings), f"{side}_reported_as": reports[side]}
    )
    nodes = set(reports[side].unique())
    check_limit("The input", len(nodes), _PLURAL[side])
    links = reports[reports["linked"]].drop_duplicates(list(SIDES))[side].value_counts()
    # A genome of ids would drown the merges that a reader may want to check.
    in_links = set(reports[f"{side}_reported_as"])
    notable = {n: shown for n, shown in spellings.items() if n in in_links or n[:3] != "ENS"}
    resolver.report(notable, dict.fromkeys(nodes, 0) | links.to_dict(), log)
    annotated = set(resolver.catalogue.annotation) if isinstance(resolver, GeneTable) else set()
    for name in own:
        for source, table in tables.get(name, ()):
            names = {spellings[typed_name] for typed_name in kind_of(name).names(table, side)}
            _report_overlap(SIDE_TABLES[name], source, side, names, nodes, annotated, log)
        side_info[name] = kind_of(name).renamed(side_info[name], side, spellings)
    side_info[f"{side}s"] = sorted(nodes.union(side_info.get(f"{side}s", ())))
    return reports, spellings


def _genome(tables: Tables, genes: GeneTable, linked: list[str], log: ReadLog) -> dict[str, Any]:
    named = {}
    for name in tables.keys() & {"genes", "former_genes"}:
        ((source, table),) = tables[name]
        named[name] = named_annotation(table, genes, is_former=name == "former_genes")
    if "genes" in named:
        source, names = tables["genes"][0][0], set(named["genes"]["gene"])
        _report_overlap(SIDE_TABLES["genes"], source, "lncrna", names, set(linked), set(), log)
    if own := tables.get("expression"):
        named["expression"] = joined_expression(named_measurements(own, genes, linked, log))
    if own := tables.get("differential_expression"):
        named["differential_expression"] = _stacked(named_measurements(own, genes, linked, log))
    return named


def _report_overlap(
    table: SideTable,
    source: str,
    side: Side,
    names: set[str],
    nodes: set[str],
    annotated: set[str],
    log: ReadLog,
) -> None:
    what, shared = _PLURAL[side], names & nodes
    is_list = table.kind == "Names"  # a list may well name only new nodes
    if table.kind == "FoldChanges":
        entries = ((name, "a node without links") for name in sorted(names - nodes))
        log.record(source, "unmatched", "disease(s) with fold changes but no link", entries)
        return
    if not (shared or is_list or names & annotated):
        lacks = "matches no gene" if table.genome_wide else f"shares no name with the {what}"
        raise ValueError(
            f"{source} {lacks} of the links. It has {quote(sorted(names)[:3]) or 'none that match'}"
            f"; the links have {quote(sorted(nodes)[:3])}."
        )
    log.note(source, f"covers {len(shared):,} of the {len(nodes):,} {what} of the links")
    if table.genome_wide:
        return
    if not is_list:
        lacking = ((node, f"not in {source}") for node in sorted(nodes - names))
        log.record(source, "unmatched", f"{what} of the links", lacking)
    if role := _ROLES.get(table.role):
        entries = ((name, role) for name in sorted(names - nodes - annotated))
        log.record(source, "unmatched", f"of its {what}, each {role}", entries)


def _with_built_in(
    own: pd.DataFrame | None, resolver: Resolver, spellings: dict[str, str], nodes: list[str]
) -> pd.DataFrame:
    """Add the built-in hierarchy to the user's, but for edges that contradict theirs."""
    ends = ["child", "parent"]
    own = pd.DataFrame(columns=ends, dtype=object) if own is None else own
    added = resolver.edges(spellings, sorted(set(nodes) - set(own["child"])))
    edges = pd.concat([own, pd.DataFrame(added, columns=ends, dtype=object)], ignore_index=True)
    return edges[(edges.index < len(own)) | ~on_cycles(edges)] if added else own
