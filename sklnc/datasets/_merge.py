"""Bringing all the tables that were read under one set of names."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from sklnc._side_tables import SIDE_TABLES, SideTable
from sklnc._utils import SIDES, Side, quote
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._dates import fill_years
from sklnc.datasets._limits import check_limit
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import Resolver
from sklnc.graph import SideInfo, kind_of, on_cycles, sides_of

_PLURAL = {"lncrna": "lncRNAs", "disease": "diseases"}
_ROLES = {"candidates": "a node without links", "context": "kept as context, not as a candidate"}


def merge_tables(
    reports: pd.DataFrame,
    tables: Mapping[str, tuple[str, Any]],
    resolvers: Mapping[Side, Resolver],
    log: ReadLog,
) -> Dataset:
    """Resolve the names in `reports` and in `tables`: `(source, table)` by `SideInfo` keyword."""
    side_info = {name: table for name, (_, table) in tables.items()}
    for side in SIDES:
        own = [name for name in SIDE_TABLES if name in tables and side in sides_of(name)]
        typed = {n: pd.Series(kind_of(n).names(side_info[n], side), dtype=object) for n in own}
        spellings = resolvers[side].spellings([reports[side], *typed.values()])
        reports = reports.assign(**{side: reports[side].map(spellings)})
        nodes = set(reports[side].unique())
        check_limit("The input", len(nodes), _PLURAL[side])
        links = reports[reports["linked"]].drop_duplicates(list(SIDES))[side].value_counts()
        resolvers[side].report(spellings, dict.fromkeys(nodes, 0) | links.to_dict(), log)
        for name in own:
            names = {spellings[typed_name] for typed_name in typed[name].unique()}
            _report_overlap(SIDE_TABLES[name], tables[name][0], side, names, nodes, log)
            side_info[name] = kind_of(name).renamed(side_info[name], side, spellings)
        side_info[f"{side}s"] = sorted(nodes.union(side_info.get(f"{side}s", ())))
    side_info["disease_hierarchy"] = _with_built_in(
        side_info.get("disease_hierarchy"), resolvers["disease"], spellings, side_info["diseases"]
    )
    if "lncrna_mirna" in tables and "mirna_disease" in tables:
        (source, sponged), (other, causal) = tables["lncrna_mirna"], tables["mirna_disease"]
        keys = set(sponged["mirna"])
        lacking = sorted(keys - set(causal["mirna"]))
        log.note(source, f"{len(keys) - len(lacking):,} of its {len(keys):,} miRNAs are in {other}")
        log.record(source, "unmatched", "miRNAs", ((key, f"not in {other}") for key in lacking))
    evidence, mirna_disease = _evidence(reports, log), side_info.get("mirna_disease", ())
    return Dataset(
        evidence[list(SIDES)],
        SideInfo(**side_info),
        evidence=evidence,
        mirna_evidence=mirna_disease if "pmid" in mirna_disease else None,
        name=", ".join(reports["source"].unique()),
        log=log,
        resolvers=resolvers,
    )


def _report_overlap(
    table: SideTable, source: str, side: Side, names: set[str], nodes: set[str], log: ReadLog
) -> None:
    what, shared = _PLURAL[side], names & nodes
    is_list = table.kind == "Names"  # a list may well name only new nodes
    if not shared and not is_list:
        raise ValueError(
            f"{source} shares no name with the {what} of the links. "
            f"It has {quote(sorted(names)[:3]) or 'none that match'}; "
            f"the links have {quote(sorted(nodes)[:3])}."
        )
    log.note(source, f"covers {len(shared):,} of the {len(nodes):,} {what} of the links")
    if not is_list:
        lacking = ((node, f"not in {source}") for node in sorted(nodes - names))
        log.record(source, "unmatched", f"{what} of the links", lacking)
    if role := _ROLES.get(table.role):
        entries = ((name, role) for name in sorted(names - nodes))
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
    links = links[[*pair, "source", "pmid"]].join(fill_years(links, log))
    evidence = links.drop_duplicates().sort_values(list(links), ignore_index=True)
    n_links, n_papers = len(evidence.drop_duplicates(pair)), evidence["pmid"].nunique()
    papers = f", from {n_papers:,} papers" if n_papers else ""
    log.note("links", f"{len(links):,} reports merge into {n_links:,} distinct links{papers}")
    return evidence
