"""The known facts that speak for a candidate."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from sklnc._utils import SIDES, Array
from sklnc.datasets import Dataset
from sklnc.genome import tables_of
from sklnc.graph import Graph, check_pairs
from sklnc.graph.linalg import dense, expand_rows, products, scale, unit_rows
from sklnc.graph.profiles import centred_kmer_profiles, semantic_columns
from sklnc.ranking.known import cite, known_links, papers_on, summarise_links

# The kinds of reason that rest on links. Each of the genome's tables adds one.
_KINDS = "similar_diseases", "similar_lncrnas", "shared_mirnas"
_PER_KIND = 3
_MAX_PAPERS = 3
_MIN_SIMILARITY = 0.1
# Under these, diseases share only the top of an ontology, or a few famous genes.
_MIN_KINSHIP, _MIN_BY_LINKS, _MIN_SHARED = 0.25, 0.15, 3
_CANDIDATES_PER_CHUNK = 20_000

Found = tuple[Array, Array, Array]  # the candidate, the other node, and the reason's strength


class Reason(NamedTuple):
    """A node or a short text, with the papers behind it."""

    name: str
    papers: str

    def __str__(self) -> str:
        return f"{self.name} ({self.papers})" if self.papers else self.name


def find_reasons(candidates: pd.DataFrame, data: Dataset) -> pd.DataFrame:
    """List the known facts that speak for each candidate, the strongest three of each kind.

    These are facts in the data, the same for every model, not an account of a model's workings.

    - ``similar_diseases``: the lncRNA's links to diseases that are close to this one in the
      hierarchy, in their links, or in a supplied similarity.
    - ``similar_lncrnas``: lncRNAs linked to this disease that share the lncRNA's diseases or, if
      it has none, resemble it in sequence.
    - ``shared_mirnas``: miRNAs that go with both, those with the fewest partners first.
    - ``fold_change, highest_in, coding_neighbour``, given the genome's tables: the change in this
      disease or a relative, the tissue with the highest expression, and the coding gene that starts
      within 100 kb. Their `name` is a short text, and they have no strength.

    Parameters
    ----------
    candidates : DataFrame
        With the columns ``lncrna`` and ``disease``.
    data : Dataset

    Returns
    -------
    DataFrame
        One row a reason, under its candidate's index, with the columns ``kind, name, strength``
        and ``pmids``: the latest papers behind the link that the reason rests on.
    """
    if candidates.empty:
        return pd.DataFrame(columns=["kind", "name", "strength", "pmids"])
    graph, rows, cols = data.graph.locate(check_pairs(candidates[list(SIDES)]))
    kinds = (
        (_similar_diseases, graph.diseases.names, data.evidence, ("lncrna", "disease")),
        (_similar_lncrnas, graph.lncrnas.names, data.evidence, ("disease", "lncrna")),
        (_shared_mirnas, data.side_info.mirnas, data.mirna_evidence, ("disease", "mirna")),
    )
    tables = []
    by_disease = np.argsort(cols, kind="stable")
    for kind, (find, names, evidence, (own, other)) in zip(_KINDS, kinds, strict=True):
        found = []
        for part in np.array_split(by_disease, 1 + len(cols) // _CANDIDATES_PER_CHUNK):
            candidate, node, strength = _strongest(*find(graph, rows[part], cols[part]))
            found.append((part[candidate], node, strength))
        candidate, node, strength = map(np.concatenate, zip(*found, strict=True))
        links = pd.DataFrame(
            {own: candidates[own].to_numpy()[candidate], other: names[node]}, dtype=object
        )
        columns = {
            "kind": kind,
            "name": names[node],
            "strength": strength,
            "pmids": _papers(links, evidence),
        }
        tables.append(pd.DataFrame(columns, index=candidates.index[candidate]))
    for table in tables_of(data.side_info):
        texts = table.reasons(graph, rows, cols)
        facts = {
            "kind": table.reason,
            "name": texts,
            "strength": np.nan,
            "pmids": [()] * len(texts),
        }
        tables.append(pd.DataFrame(facts, candidates.index).query("name != ''"))
    return pd.concat(tables).sort_index(kind="stable")


class Reasons:
    """The reasons for some candidates, found once for all the lists that have them."""

    def __init__(self, candidates: pd.DataFrame, data: Dataset) -> None:
        self.kinds = [*_KINDS, *(table.reason for table in tables_of(data.side_info))]
        distinct = candidates[list(SIDES)].drop_duplicates(ignore_index=True)
        pairs = list(zip(distinct["lncrna"].tolist(), distinct["disease"].tolist(), strict=True))
        self._found: dict[tuple[str, str], dict[str, list[Reason]]] = {pair: {} for pair in pairs}
        for place, kind, name, _, pmids in find_reasons(distinct, data).itertuples():
            reason = Reason(name, ", ".join(map(cite, pmids)))
            self._found[pairs[place]].setdefault(kind, []).append(reason)
        self._has_papers = data.evidence is not None and "pmid" in data.evidence.dropna(
            axis=1, how="all"
        )
        #: The papers on each candidate's gene, as `papers_on` lists them.
        self.papers = papers_on(data, distinct["lncrna"])
        self._retracted = _retracted_papers(distinct, data)

    def of(self, lncrna: str, disease: str) -> dict[str, list[Reason]]:
        """Return one candidate's reasons, by kind."""
        return self._found[lncrna, disease]

    def added_to(self, table: pd.DataFrame) -> pd.DataFrame:
        """Give some of the candidates a column for each kind, and those on their papers."""
        found = list(map(self.of, table["lncrna"].tolist(), table["disease"].tolist()))
        texts = {k: ["; ".join(map(str, own.get(k, ()))) for own in found] for k in self.kinds}
        table = table.join(pd.DataFrame(texts, table.index, dtype=str))
        if self._has_papers:
            counts = self.papers["lncrna"].value_counts()
            table["n_papers"] = counts.reindex(table["lncrna"], fill_value=0).to_numpy()
        if self._retracted is not None:
            pairs = zip(table["lncrna"].tolist(), table["disease"].tolist(), strict=True)
            table["retracted"] = pd.Series(
                [self._retracted.get(p, "") for p in pairs], table.index, str
            )
        return table


def _retracted_papers(pairs: pd.DataFrame, data: Dataset) -> dict[tuple[str, str], str] | None:
    """Cite the retracted papers that reported each pair; None if the data knows of none at all."""
    if data.literature.retracted.empty:
        return None
    reports = known_links(data, disease=pairs["disease"].unique(), retracted=True)
    reports = reports[reports["relation"] != "broader disease"].merge(pairs.astype(object))
    return summarise_links(reports).set_index(list(SIDES))["papers"].to_dict()


def _similar_diseases(graph: Graph, rows: Array, cols: Array) -> Found:
    candidate, cells = expand_rows(graph.links, rows)
    linked = graph.links.indices[cells]
    asked = cols[candidate]
    # A gene that is linked to everything says little about two diseases that share it.
    profiles, degrees = graph.profiles("disease"), np.maximum(graph.degrees("lncrna"), 1)
    directions = unit_rows(scale(profiles, cols=np.log1p(graph.diseases.n_fitted / degrees)))
    shared, similarity = (products(m, m).at(linked, asked) for m in (profiles, directions))
    similarity[(shared < _MIN_SHARED) | (similarity < _MIN_BY_LINKS)] = 0
    kinships = [semantic_columns(graph).at(linked, asked)] if graph.side_info.hierarchy else []
    if graph.side_info.has("disease_similarity"):
        kinships.append(graph.aligned("disease_similarity")[asked, linked])
    for kinship in kinships:
        similarity = np.maximum(similarity, kinship * (kinship >= _MIN_KINSHIP))
    close = similarity > 0
    return candidate[close], linked[close], similarity[close]


def _similar_lncrnas(graph: Graph, rows: Array, cols: Array) -> Found:
    directions, by_disease = unit_rows(graph.links), graph.profiles("disease")
    found = []
    for own in np.split(np.arange(len(cols)), np.flatnonzero(np.diff(cols)) + 1):
        col = cols[own[0]]
        linked = by_disease.indices[by_disease.indptr[col] : by_disease.indptr[col + 1]]
        similarity = dense(directions[rows[own]] @ directions[linked].T)
        unlinked = np.diff(directions.indptr)[rows[own]] == 0
        if unlinked.any() and graph.side_info.has("lncrna_sequences"):
            kmers = centred_kmer_profiles(graph)
            similarity[unlinked] = kmers[rows[own][unlinked]] @ kmers[linked].T
        i, j = np.nonzero(similarity >= _MIN_SIMILARITY)
        found.append(_strongest(own[i], linked[j], similarity[i, j]))
    candidate, node, strength = map(np.concatenate, zip(*found, strict=True))
    return candidate, node, strength


def _shared_mirnas(graph: Graph, rows: Array, cols: Array) -> Found:
    lncrnas, diseases = (graph.mirna_profiles(side) for side in SIDES)
    shared = lncrnas[rows].multiply(diseases[cols]).tocoo()
    partners = lncrnas.sum(axis=0) * diseases.sum(axis=0)
    return shared.row, shared.col, partners[shared.col] ** -0.5


def _strongest(candidate: Array, node: Array, strength: Array) -> Found:
    order = np.lexsort((node, -strength, candidate))
    place = np.arange(len(order)) - np.searchsorted(candidate[order], candidate[order])
    kept = order[place < _PER_KIND]
    return candidate[kept], node[kept], strength[kept]


def _papers(links: pd.DataFrame, evidence: pd.DataFrame | None) -> list[tuple[str, ...]]:
    """Return the latest papers that report each of `links`."""
    papers: dict[tuple[str, ...], tuple[str, ...]] = {}
    if evidence is not None and "pmid" in evidence:
        cited = evidence.reindex(columns=[*links, "pmid", "year"]).dropna(subset="pmid")
        cited = cited.astype(dict.fromkeys(links, object)).merge(links.drop_duplicates())
        cited = cited.assign(pmid=cited["pmid"].astype(str)).sort_values(
            ["year", "pmid"], ascending=False
        )
        for *link, pmid in cited[[*links, "pmid"]].drop_duplicates().to_numpy().tolist():
            papers[tuple(link)] = (*papers.get(tuple(link), ()), pmid)[:_MAX_PAPERS]
    return [papers.get(tuple(link), ()) for link in links.to_numpy().tolist()]
