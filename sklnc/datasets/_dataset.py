"""Known links with all that goes with them."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sklnc._limits import check_limit
from sklnc._utils import SIDES, Array, Seed, Side, other_side, quote
from sklnc.datasets._arrays import name_matrices
from sklnc.datasets._dates import with_dates
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import GeneKind, GeneSources, GeneTable, Resolver
from sklnc.datasets._published import Literature
from sklnc.datasets._sampling import draw_pairs
from sklnc.graph import DATE, Graph, SideInfo, check_pairs, evidence_for, is_past, sort_names
from sklnc.graph.linalg import binary_matrix

# The pairs to fit on are sampled past this many, keeping at least so many for each link.
_TRAINING_PAIRS = 2_000_000
_TRAINING_NEGATIVES = 10


@dataclass(repr=False, eq=False)
class Dataset:
    """Known links, their evidence and side information.

    Attributes
    ----------
    associations : DataFrame
        One row a known link, with the columns ``lncrna`` and ``disease``.
    side_info : SideInfo
        What does not depend on the labels.
    evidence : DataFrame or None
        One row a report, with the columns ``lncrna, disease, source, pmid, year``. From files it
        also has ``year_estimated``, for a year that comes from the size of the PubMed id, and the
        names as the file has them, in ``lncrna_reported_as`` and ``disease_reported_as``. It may
        have a paper's ``title``, ``direction`` and ``method``, and a ``weight`` for training.
    mirna_evidence : DataFrame or None
        The papers behind ``side_info.mirna_disease``, as ``mirna, disease, pmid``. They date it.
    name, DESCR : str
        A short label, and the source, terms and quirks of the data.
    synthetic : bool
        Whether the data is simulated.
    log : ReadLog
        What reading did to the input.
    lncrnas, diseases : Index
        The sorted candidates: every name in the links or the side information, but for those
        that only a miRNA table or the hierarchy has.
    resolvers : dict
        What reads the names of the "lncrna" and the "disease" side. See `resolver`.
    literature : Literature
        The titles that name only a gene (``mentions``), the ``retracted`` reports, which are no
        evidence, and the day up to which the titles are complete (``as_of``).

    See Also
    --------
    read_dataset : Makes one from files.
    make_dataset : Simulates one.
    Dataset.from_matrix : Makes one from a matrix in memory.

    Examples
    --------
    >>> data = Dataset([("LNC-A", "rot"), ("LNC-B", "wilt")], name="two links")
    >>> data
    Dataset(two links: 2 lncRNAs, 2 diseases, 2 links)
    >>> X, y = data.pairs()
    >>> len(X), int(y.sum())
    (4, 2)
    """

    associations: pd.DataFrame
    side_info: SideInfo = field(default_factory=SideInfo)
    evidence: pd.DataFrame | None = None
    mirna_evidence: pd.DataFrame | None = None
    name: str = "unnamed data"
    DESCR: str = ""
    synthetic: bool = False
    log: ReadLog = field(default_factory=ReadLog)
    resolvers: Mapping[Side, Resolver] = field(default_factory=dict)
    literature: Literature = field(default_factory=Literature)

    def __post_init__(self) -> None:
        table = self.associations
        if isinstance(table, pd.DataFrame) and set(SIDES) <= set(table.columns):
            table = table[list(SIDES)]
        if not len(table):
            raise ValueError("A data set needs at least one link; there are no links.")
        links = check_pairs(table)
        self.associations = links.take(links.distinct()).to_frame().astype(str)
        self.side_info = self.side_info or SideInfo()
        mirnas = None if self.mirna_evidence is None else self.side_info.mirna_disease
        if mirnas is not None and DATE not in mirnas:
            dated = with_dates(mirnas.merge(self.mirna_evidence, how="left"))
            if DATE in dated:
                self.side_info = self.side_info.replace(mirna_disease=dated)
        self.lncrnas, self.diseases = (
            sort_names([*names, *self.side_info.names(side, via_mirnas=False)])
            for side, names in zip(SIDES, (links.lncrnas, links.diseases), strict=True)
        )
        check_limit("The data", len(self.lncrnas), "lncRNAs")
        check_limit("The data", len(self.diseases), "diseases")

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        lncrnas: Iterable[Any] | None = None,
        diseases: Iterable[Any] | None = None,
        *,
        name: str = "a matrix",
        **tables: Any,
    ) -> "Dataset":
        """Make a data set of a 0/1 matrix whose rows are lncRNAs, and whose columns are diseases.

        Names are taken exactly as given. Every row and column is a node, even without a link.

        Parameters
        ----------
        matrix : array-like, sparse matrix or DataFrame of shape (n_lncrnas, n_diseases)
            1 for a known link, 0 for an unknown pair.
        lncrnas, diseases : list of str, optional
            The names of the rows and of the columns. By default a DataFrame's own, or else the
            positions from 0, as in ``lncrna_007``, which sort in the matrix's order.
        name : str, default="a matrix"
            A short label.
        **tables
            Any tables of `SideInfo`. ``lncrna_similarity``, ``disease_similarity``,
            ``lncrna_features`` and ``disease_features`` may also be dense or sparse matrices in the
            order of `matrix`. So may ``lncrna_mirna`` and ``mirna_disease``, of 0 and 1. None may
            have been computed from the links.

        Returns
        -------
        Dataset

        Examples
        --------
        >>> data = Dataset.from_matrix([[1, 0], [1, 1], [0, 0]], disease_similarity=np.eye(2))
        >>> data.lncrnas.tolist()
        ['lncrna_0', 'lncrna_1', 'lncrna_2']
        >>> len(data.associations)
        3
        """
        links, tables = name_matrices(matrix, lncrnas, diseases, tables)
        return cls(links, SideInfo().replace(**tables), name=name)

    def pairs(
        self, negatives: float | None = None, random_state: Seed = 0
    ) -> tuple[pd.DataFrame, Array]:
        """Return links and unknown pairs as `X` and `y`.

        The rows are shuffled, or a default inner `cv` would hold out whole lncRNAs.

        Parameters
        ----------
        negatives : float, optional
            Sample this many unknown pairs for each link. By default all are returned.
        random_state : int, RandomState or None, default=0
            Seeds the sample and the order.

        Returns
        -------
        X : DataFrame
            The categorical columns ``lncrna`` and ``disease``.
        y : ndarray
            1 for a known link, 0 for an unknown pair.
        """
        return draw_pairs(self.associations, self.lncrnas, self.diseases, negatives, random_state)

    def training_pairs(self, random_state: Seed = 0) -> tuple[pd.DataFrame, Array]:
        """Return `pairs` to fit on: all of them, or on large data the links and a large sample."""
        ratio = max(_TRAINING_NEGATIVES, _TRAINING_PAIRS / len(self.associations))
        return self.pairs(None if self.n_pairs <= _TRAINING_PAIRS else ratio, random_state)

    @cached_property
    def graph(self) -> Graph:
        """All the links as a graph. Models never read it; their labels come through `fit`."""
        links = check_pairs(self.associations)
        return Graph.from_pairs(links, np.ones(len(links), dtype=bool), self.side_info)

    @cached_property
    def unstudied(self) -> pd.Index:
        """The `lncrnas` that have no link to any disease and are in no title, under any name."""
        linked = [
            *self.associations["lncrna"].unique(),
            *self.literature.mentions["lncrna"].unique(),
        ]
        return self.lncrnas[
            self.covers("lncrna", sorted({*linked}), self.lncrnas.tolist()).sum(axis=0) == 0
        ]

    @cached_property
    def gene_table(self) -> GeneTable:
        """What reads the names of genes, and knows their kinds."""
        if isinstance(table := self.resolvers.get("lncrna"), GeneTable):
            return table
        return GeneTable(GeneSources(annotation=self.side_info.genes), as_typed=True)

    @cached_property
    def not_lncrnas(self) -> pd.Index:
        """Those of `lncrnas` that no list offers, since the gene table has them as other genes.

        A coding gene or a small RNA is never offered. A pseudogene, a withdrawn lncRNA, or one that
        was found to encode a peptide is offered only if it has a link.
        """
        kinds = pd.Index(map(self.gene_table.kind, self.lncrnas), dtype=object)
        needs_link = kinds.isin([GeneKind.IF_REPORTED, GeneKind.WITHDRAWN])
        if needs_link.any():
            needs_link &= self.lncrnas.isin(self.unstudied)
        return self.lncrnas[needs_link | (kinds == GeneKind.OTHER)]

    @cached_property
    def last_years(self) -> dict[str, int]:
        """The year in which each dated source of the evidence ends."""
        evidence = pd.DataFrame() if self.evidence is None else self.evidence
        reports = evidence.reindex(columns=["source", "year"]).dropna()
        return reports.groupby("source")["year"].max().astype(int).to_dict()

    @cached_property
    def partial_sources(self) -> frozenset[str]:
        """The sources that cite no paper, and only say by which year their links were known."""
        evidence = pd.DataFrame() if self.evidence is None else self.evidence
        reports = evidence.reindex(columns=["source", "pmid", "year_estimated"])
        is_deadline = reports["pmid"].isna() & reports["year_estimated"].eq(True)
        return frozenset(reports["source"][is_deadline].dropna())

    @property
    def n_pairs(self) -> int:
        """The number of lncRNAs times the number of diseases."""
        return len(self.lncrnas) * len(self.diseases)

    def with_own_log(self) -> "Dataset":
        """Return the same data with a copy of its log, for a further reading to add to."""
        twin = copy(self)
        twin.log = self.log.copy()
        return twin

    def with_links(self, keep: Array) -> "Dataset":
        """Keep the marked rows of `associations` and their evidence, and every node."""
        links = self.associations[keep]
        side_info = self.side_info.replace(lncrnas=self.lncrnas, diseases=self.diseases)
        evidence = None if self.evidence is None else evidence_for(self.evidence, links)
        return replace(self, associations=links, side_info=side_info, evidence=evidence)

    def without(self, tables: Sequence[str]) -> "Dataset":
        """Return the data without some of its side tables."""
        if not tables:
            return self
        return replace(self, side_info=self.side_info.replace(**dict.fromkeys(tables)))

    def until(self, year: int) -> "Dataset":
        """Return the data as it stood at the end of `year`: the reports dated up to then.

        Its candidates are the nodes that had a link by then, and those of the genome's tables. Any
        other name is in a list, a similarity or a table of features because it was going to be
        studied. The side tables are those of `SideInfo.until`.
        """
        if self.evidence is None or "year" not in self.evidence:
            raise ValueError(f"{self.name} has no dated evidence.")
        evidence = self.evidence[is_past(self.evidence["year"], year)]
        if evidence.empty:
            raise ValueError(f"{self.name} has no link dated {year} or earlier.")
        linked = {side: evidence[side].unique() for side in SIDES}
        side_info = self.side_info.until(year).among(linked)
        past = replace(self, associations=evidence, side_info=side_info, evidence=evidence)
        past.literature = self.literature.until(year)
        if "lncrna" in self.resolvers:
            past.resolvers = {**self.resolvers, "lncrna": self.gene_table.in_the_past()}
        return past

    def with_genes_renamed(self, names: Mapping[str, str]) -> "Dataset":
        """Return the data with some lncRNAs called otherwise, and without their aliases."""

        def renamed(links: pd.DataFrame) -> pd.DataFrame:
            links = links.assign(lncrna=[names.get(name, name) for name in links["lncrna"]])
            return links.sort_values(list(SIDES), kind="stable", ignore_index=True)

        mentions = self.literature.mentions
        mentions = mentions.assign(lncrna=[names.get(name, name) for name in mentions["lncrna"]])
        return replace(
            self,
            associations=renamed(self.associations),
            side_info=self.side_info.renamed("lncrna", names),
            evidence=None if self.evidence is None else renamed(self.evidence),
            resolvers={"disease": self.resolver("disease")},
            literature=replace(self.literature, mentions=mentions),
        )

    def nodes(self, side: Side) -> pd.Index:
        """Return `lncrnas` or `diseases`."""
        return self.lncrnas if side == "lncrna" else self.diseases

    def resolver(self, side: Side) -> Resolver:
        """Return what reads the names of one side."""
        return self.gene_table if side == "lncrna" else self.resolvers.get(side) or Resolver(side)

    def match(self, side: Side, names: Iterable[str]) -> dict[str, str]:
        """Map each name that this data knows, in any spelling, alias or id, to its node."""
        known = [*self.nodes(side), *self.side_info.names(side)]
        if side == "disease" and self.side_info.hierarchy:
            known += self.side_info.hierarchy.terms.tolist()
        return self.resolver(side).match(names, known)

    def find(self, side: Side, names: str | Iterable[str]) -> list[str]:
        """Return the distinct names that some queries are read as. See `read_queries`."""
        return list(dict.fromkeys(self.read_queries(side, names).values()))

    def read_queries(self, side: Side, names: str | Iterable[str]) -> dict[str, str]:
        """Map each query, as typed, to the name that it is read as.

        A query is a name, an alias, an abbreviation or an id. A disease of the vocabulary needs
        no link; if the data has the cancer, carcinoma or neoplasm of the same site, it is that.

        Raises
        ------
        ValueError
            If a query has no meaning, or several. The message suggests near names.
        """
        names = [names] if isinstance(names, str) else [str(name) for name in names]
        resolver = self.resolver(side)
        found = resolver.match(names, self.nodes(side))
        for name in (name for name in names if name not in found):
            by_links = self.associations[side].value_counts(sort=False).sort_index()
            meant = resolver.interpret(name, by_links.sort_values(ascending=False).index.tolist())
            if not (node := self.match(side, [meant or name]).get(meant or name, meant)):
                raise self._unknown(side, name)
            found[name] = node
        return {name: found[name] for name in names}

    def identifier(self, side: Side, name: str) -> str | None:
        """Return the id of a name in the built-in vocabulary, if it has one."""
        return self.resolver(side).identifier(name)

    def covers(
        self, side: Side, names: Sequence[str], queries: Sequence[str], *, broader: bool = True
    ) -> sparse.csr_array:
        """Mark, for each of `names` (rows), the `queries` for which its links are not new.

        A disease counts for itself and for its ancestors. Unless names are read as typed, it also
        counts for its synonyms, for any name that it narrows, and for the cancer, carcinoma or
        neoplasm that it is the twin of. With `broader`, the cancer of an organ also counts for
        each tumour of that organ. A gene counts for its likely twins, as `ZIB-1` for `ZIB1`.
        """
        rows, columns = (pd.Index(axis, dtype=object) for axis in (names, queries))
        shape = len(rows), len(columns)
        cells = np.array(list(self.resolver(side).covers(names, queries, broader)), dtype=int)
        marks = binary_matrix(np.arange(len(rows)), columns.get_indexer(rows), shape)
        marks += binary_matrix(cells.ravel()[::2], cells.ravel()[1::2], shape)
        if side == "disease" and self.side_info.hierarchy:
            marks += self.side_info.hierarchy.ancestors(rows, among=columns)
        return marks.sign()

    def known_for(
        self,
        side: Side,
        queries: Sequence[str],
        links: pd.DataFrame | None = None,
        *,
        broader: bool = True,
    ) -> sparse.csr_array:
        """Mark, for each query (rows), the `lncrnas` or `diseases` that are not new to it.

        Those are the pairs that `links`, by default the data's own, cover. See `covers`.
        """
        other = other_side(side)
        linked, partners = self._partners(side, queries, links, broader)
        choices = self.covers(other, partners, self.nodes(other).tolist(), broader=broader)
        return (linked @ choices).astype(bool)

    def count_links(self, side: Side, queries: Sequence[str]) -> Array:
        """Count the nodes that are linked to each query, its synonyms or its subtypes."""
        return np.diff(self._partners(side, queries, None, broader=False)[0].indptr)

    def _partners(
        self, side: Side, queries: Sequence[str], links: pd.DataFrame | None, broader: bool
    ) -> tuple[sparse.csr_array, list[str]]:
        links = self.associations if links is None else links
        (rows, names), (cols, partners) = (pd.factorize(links[s]) for s in (side, other_side(side)))
        covered = self.covers(side, names.tolist(), queries, broader=broader).T.tocsr()
        return covered @ binary_matrix(rows, cols, (len(names), len(partners))), partners.tolist()

    def _unknown(self, side: Side, name: str) -> ValueError:
        folded = {node.casefold(): node for node in self.nodes(side)}
        near = difflib.get_close_matches(name.casefold(), folded, n=3)
        near = near or [node for node in folded if name.casefold() in node][:3]
        hints = dict.fromkeys([*(folded[n] for n in near), *self.resolver(side).suggestions(name)])
        hint = f"Did you mean {quote(hints)}?" if hints else f"It has {quote(folded.values())}."
        if side == "disease" and re.fullmatch(r"(?i)(?!mondo)[a-z]+[:_]\w+|[cd]\d{6,9}", name):
            hint = "An id that is not MONDO's needs its ontology, as --disease-hierarchy."
        if side == "lncrna" and (doubt := self.gene_table.doubt_of_kind(name)):
            hint = f"It is {doubt}."
        what = "lncRNA" if side == "lncrna" else "disease"
        return ValueError(f"The data has no {what} {name!r}. {hint}")

    def __repr__(self) -> str:
        return (
            f"Dataset({self.name}: {len(self.lncrnas):,} lncRNAs, {len(self.diseases):,} diseases, "
            f"{len(self.associations):,} links)"
        )
