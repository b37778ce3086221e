"""Bringing all the tables that were read under one set of names."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from sklnc._utils import SIDES, Side, quote
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._dates import fill_years
from sklnc.datasets._limits import check_limit
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import Resolver
from sklnc.graph import Hierarchy, SideInfo, on_cycles

_PLURAL = {"lncrna": "lncRNAs", "disease": "diseases"}


def merge_tables(
    reports: pd.DataFrame,
    tables: Mapping[str, tuple[str, pd.DataFrame]],
    resolvers: Mapping[Side, Resolver],
    log: ReadLog,
) -> Dataset:
    """Resolve the names in `reports` and in `tables`: `(source, table)` by `SideInfo` keyword."""
    side_info: dict[str, Any] = {}
    for side in SIDES:
        own = {name: entry for name, entry in tables.items() if _side_of(name) == side}
        typed = {name: _names_in(name, table) for name, (_, table) in own.items()}
        spellings = resolvers[side].spellings([reports[side], *typed.values()])
        reports = reports.assign(**{side: reports[side].map(spellings)})
        nodes = set(reports[side].unique())
        check_limit("The input", len(nodes), _PLURAL[side])
        links = reports[reports["linked"]].drop_duplicates(list(SIDES))[side].value_counts()
        resolvers[side].report(spellings, dict.fromkeys(nodes, 0) | links.to_dict(), log)
        for name, (source, table) in own.items():
            _report_overlap(name, source, set(typed[name].map(spellings)), nodes, log)
            side_info[name] = _renamed(name, table, spellings, source, log)
        listed = side_info.get(f"{side}s", pd.DataFrame({side: []}))
        side_info[f"{side}s"] = sorted(nodes.union(listed[side]))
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


def _side_of(table: str) -> Side:
    return "lncrna" if table.startswith("lncrna") else "disease"


def _names_in(name: str, table: pd.DataFrame) -> pd.Series:
    if name.endswith("similarity"):
        return pd.Series([*table.index, *table.columns], dtype=object)
    if name == "disease_hierarchy":
        return pd.concat([table["child"], table["parent"]])
    return table[_side_of(name)]


def _report_overlap(name: str, source: str, names: set[str], nodes: set[str], log: ReadLog) -> None:
    what = _PLURAL[_side_of(name)]
    shared = names & nodes
    is_list = name in ("lncrnas", "diseases")  # a list may well name only new nodes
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
    if name != "disease_hierarchy":
        role = "kept as context, not as a candidate" if "mirna" in name else "a node without links"
        log.record(
            source,
            "unmatched",
            f"of its {what}, each {role}",
            ((n, role) for n in sorted(names - nodes)),
        )


def _renamed(
    name: str, table: pd.DataFrame, spellings: dict[str, str], source: str, log: ReadLog
) -> pd.DataFrame:
    if name.endswith("similarity"):
        return _renamed_similarity(name, table, spellings)
    if name == "disease_hierarchy":
        # A typed cycle is refused. One that comes of joining synonyms only loses its edges.
        Hierarchy(table.apply(lambda end: end.map(_one_case(spellings))))
        edges = table.apply(lambda end: end.map(spellings))
        return edges[~on_cycles(edges)]
    side = _side_of(name)
    table = table.assign(**{side: table[side].map(spellings)})
    if name == "lncrna_sequences":
        table = table.assign(length=table["sequence"].str.len()).sort_values(["length", "sequence"])
        shorter = table.duplicated("lncrna", keep="last")
        entries = ((gene, "the longest is kept") for gene in table["lncrna"][shorter])
        log.record(source, "left out", "shorter sequence(s) of an lncRNA", entries)
        return table[~shorter]
    return table


def _one_case(spellings: dict[str, str]) -> dict[str, str]:
    first = {name.casefold(): name for name in reversed(spellings)}
    return {name: first[name.casefold()] for name in spellings}


def _renamed_similarity(name: str, table: pd.DataFrame, spellings: dict[str, str]) -> pd.DataFrame:
    """Average the rows, and the columns, of synonyms."""
    renamed = table.rename(index=spellings, columns=spellings)
    if renamed.index.is_unique:
        return renamed
    checked = getattr(
        SideInfo(**{name: table.rename(index=(c := _one_case(spellings)), columns=c)}), name
    )
    return checked.groupby(spellings).mean().T.groupby(spellings).mean().T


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
