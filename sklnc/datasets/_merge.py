"""Bringing all the tables that were read under one set of names."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from sklnc._limits import check_limit
from sklnc._side_tables import GENOME_TABLES, SIDE_TABLES, SideTable
from sklnc._utils import SIDES, Side, quote
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._dates import fill_years, with_dates
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import Resolver, surest_names
from sklnc.graph import SideInfo, kind_of, on_cycles, sides_of

_PLURAL = {"lncrna": "lncRNAs", "disease": "diseases"}
_CITED = ["mirna", "disease", "pmid"]
_ROLES = {"candidates": "a node without links", "context": "kept as context, not as a candidate"}


#: The tables of each `SideInfo` keyword, each with the name of its source.
Tables = dict[str, list[tuple[str, Any]]]


def merge_tables(
    reports: pd.DataFrame, tables: Tables, resolvers: Mapping[Side, Resolver], log: ReadLog
) -> Dataset:
    """Resolve the names in `reports` and in `tables`, and join the tables of each keyword."""
    tables = _by_surest_names(tables, resolvers["lncrna"])
    side_info = {
        name: pd.concat(table for _, table in own) if own[1:] else own[0][1]
        for name, own in tables.items()
    }
    for side in SIDES:
        own = [name for name in SIDE_TABLES if name in tables and side in sides_of(name)]
        typed = {n: pd.Series(kind_of(n).names(side_info[n], side), dtype=object) for n in own}
        spellings = resolvers[side].spellings([reports[side], *typed.values()])
        # A genome of ids would drown the merges that a reader may want to check.
        routine = {name for name in spellings if name.startswith("ENS")} - set(reports[side])
        notable = {name: shown for name, shown in spellings.items() if name not in routine}
        reports = reports.assign(
            **{side: reports[side].map(spellings), f"{side}_reported_as": reports[side]}
        )
        nodes = set(reports[side].unique())
        check_limit("The input", len(nodes), _PLURAL[side])
        links = reports[reports["linked"]].drop_duplicates(list(SIDES))[side].value_counts()
        resolvers[side].report(notable, dict.fromkeys(nodes, 0) | links.to_dict(), log)
        annotated = {spellings[name] for name in typed.get("genes", ())}
        for name in own:
            for source, table in tables[name]:
                names = {spellings[typed_name] for typed_name in kind_of(name).names(table, side)}
                _report_overlap(SIDE_TABLES[name], source, side, names, nodes, annotated, log)
            side_info[name] = kind_of(name).renamed(side_info[name], side, spellings)
        side_info[f"{side}s"] = sorted(nodes.union(side_info.get(f"{side}s", ())))
    side_info["disease_hierarchy"] = _with_built_in(
        side_info.get("disease_hierarchy"), resolvers["disease"], spellings, side_info["diseases"]
    )
    if "lncrna_mirna" in tables and "mirna_disease" in tables:
        source, other = (", ".join(dict(tables[n])) for n in ("lncrna_mirna", "mirna_disease"))
        keys = set(side_info["lncrna_mirna"]["mirna"])
        lacking = sorted(keys - set(side_info["mirna_disease"]["mirna"]))
        log.note(source, f"{len(keys) - len(lacking):,} of its {len(keys):,} miRNAs are in {other}")
        log.record(source, "unmatched", "miRNAs", ((key, f"not in {other}") for key in lacking))
    for name in side_info.keys() & {"lncrna_mirna", "mirna_disease"}:
        side_info[name] = with_dates(side_info[name])
    evidence, mirna_disease = _evidence(reports, log), side_info.get("mirna_disease", ())
    return Dataset(
        evidence[list(SIDES)],
        SideInfo(**side_info),
        evidence=evidence,
        mirna_evidence=mirna_disease[_CITED] if "pmid" in mirna_disease else None,
        name=", ".join(reports["source"].unique()),
        log=log,
        resolvers=resolvers,
    )


def _by_surest_names(tables: Tables, resolver: Resolver) -> Tables:
    """Key the genome's tables, which have a symbol and an id for each row, by one of the two."""
    genes = tables["genes"][0][1] if "genes" in tables else None

    def keyed(name: str, table: pd.DataFrame) -> pd.DataFrame:
        names = surest_names(table, genes, resolver)
        if name == "genes":
            return table.assign(gene=names, symbol=table["gene"])
        table = table.assign(gene=names).drop(columns=["ensembl_id", "other_id"], errors="ignore")
        return table.set_index("gene") if name == "expression" else table

    return tables | {
        n: [(s, keyed(n, t)) for s, t in tables[n]] for n in GENOME_TABLES if n in tables
    }


def _report_overlap(
    table: SideTable,
    source: str,
    side: Side,
    names: set[str],
    nodes: set[str],
    annotated: set[str],
    log: ReadLog,
) -> None:
    what, shared, of_genome = _PLURAL[side], names & nodes, table.name in GENOME_TABLES
    is_list = table.kind == "Names"  # a list may well name only new nodes
    if of_genome and side == "disease":
        entries = ((name, "a node without links") for name in sorted(names - nodes))
        log.record(source, "unmatched", "disease(s) with fold changes but no link", entries)
        return
    if not shared and not is_list and (table.name == "genes" or not names & annotated):
        lacks = "matches no gene" if of_genome else f"shares no name with the {what}"
        advice = ""
        if of_genome and not annotated:
            advice = " Ensembl ids need --genes or --gene-aliases."
        raise ValueError(
            f"{source} {lacks} of the links. It has {quote(sorted(names)[:3]) or 'none that match'}"
            f"; the links have {quote(sorted(nodes)[:3])}.{advice}"
        )
    log.note(source, f"covers {len(shared):,} of the {len(nodes):,} {what} of the links")
    if of_genome:
        if annotated and table.name != "genes":
            unknown = ((name, "not annotated") for name in sorted(names - nodes - annotated))
            log.record(source, "unmatched", "gene(s) that the annotation lacks", unknown)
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


def _evidence(reports: pd.DataFrame, log: ReadLog) -> pd.DataFrame:
    pair = list(SIDES)
    listed = reports[reports["row"].notna()]  # a 0 in a matrix only says "not known here"
    clash = listed[~listed["linked"]].merge(listed[listed["linked"]], on=[*pair, "source"])
    if len(clash):
        first = clash.iloc[0]
        raise ValueError(
            f"{first['source']}: the pair {quote(first[pair])} is labelled 0 in row "
            f"{first['row_x']:.0f} and 1 in row {first['row_y']:.0f}."
        )
    links = reports[reports["linked"]]
    facts = links[[*pair, "source", "pmid"]].join(fill_years(links, log))
    evidence = facts.join(links.filter(like="_reported_as"))
    evidence = evidence.sort_values(list(evidence)).drop_duplicates(list(facts), ignore_index=True)
    n_links, n_papers = len(evidence.drop_duplicates(pair)), evidence["pmid"].nunique()
    papers = f", from {n_papers:,} papers" if n_papers else ""
    log.note("links", f"{len(links):,} reports merge into {n_links:,} distinct links{papers}")
    return evidence
