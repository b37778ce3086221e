"""What a data set knows of a gene's identity: its ids, its kind, and which gene a row means."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sklnc._utils import Array
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._names import Gene, Resolver
from sklnc.graph import is_lncrna

_UNLISTED = Gene("", "", None, "", "")


def gene_records(data: Dataset, names: Sequence[str]) -> pd.DataFrame:
    """Look genes up in the data's annotation and HGNC table.

    Parameters
    ----------
    data : Dataset
    names : list of str
        As the data has them.

    Returns
    -------
    DataFrame
        Indexed by name: ``hgnc_id, ensembl_id``, HGNC's ``locus_type`` and the annotation's
        ``biotype``. What neither knows is empty.
    """
    resolver, index = data.resolver("lncrna"), pd.Index(names, dtype=object)
    listed = pd.DataFrame(
        [resolver.gene(n) or _UNLISTED for n in index], index, Gene._fields, object
    )
    annotated = _annotation(data).set_index("gene").reindex(index).fillna("")
    # The annotation's id is the one that the gene's other tables were joined by.
    ids = annotated["ensembl_id"].where(annotated["ensembl_id"] != "", listed["ensembl_id"])
    ids = ids.mask((ids == "") & index.str.fullmatch(r"ENS[A-Z]*G\d+"), index.to_series())
    return listed[["hgnc_id"]].assign(
        ensembl_id=ids, locus_type=listed["locus_type"], biotype=annotated["biotype"]
    )


def identify_genes(data: Dataset, rows: pd.DataFrame) -> pd.DataFrame:
    """Say which ``gene`` each row of an experiment means, and whether it ``is_lncrna``.

    `rows` has ``as_typed, ensembl_id`` and perhaps ``biotype``. An unknown gene is empty. The other
    columns are its id in the data, as ``known_id``, and a ``note`` on its kind or on a doubt.
    """
    genes, remarks = _name_rows(data, rows["as_typed"], rows["ensembl_id"])
    stated = rows.reindex(columns=["biotype"], fill_value="")["biotype"].astype(object)
    genes = genes.mask(by_table := (genes == "") & (stated != ""), rows["as_typed"])
    resolver = data.resolver("lncrna")
    records = gene_records(data, genes.tolist()).set_axis(rows.index)
    biotype = records["biotype"].where(records["biotype"] != "", stated)
    by_hgnc = pd.Series([(resolver.gene(g) or _UNLISTED).is_lncrna for g in genes], rows.index)
    is_long, is_other = is_lncrna(biotype) | is_lncrna(stated), by_hgnc.eq(False)
    # The first case that holds decides. Papers on lncRNAs also take in pseudogenes, and genes since
    # found to encode a peptide. But they call others after a coding neighbour, which is not the
    # gene that a row of counts means.
    cases, answers = zip(
        (genes == "", False),
        (by_hgnc.eq(True), True),
        (genes.isin(data.associations["lncrna"]), is_long | biotype.str.contains("^$|pseudogene")),
        (is_other, False),
        (biotype != "", is_long),
        strict=True,
    )
    found = np.select(cases, answers, genes.isin(data.graph.lncrnas.names)).astype(bool)
    kind = records["locus_type"].where(is_other, biotype).str.replace("_", " ")
    note = np.select(
        [(genes != "") & ~found, is_other, by_table],
        [kind, "HGNC lists it as: " + kind, ""],
        remarks,
    )
    columns = {"gene": genes, "is_lncrna": found, "known_id": records["ensembl_id"], "note": note}
    return pd.DataFrame(columns)


def _name_rows(data: Dataset, typed: pd.Series, ids: pd.Series) -> tuple[pd.Series, Array]:
    """Return each row's gene, which is empty if it is unknown, and any doubt about that."""
    find = _Finder(data.resolver("lncrna"), _annotation(data), data.graph.lncrnas.names)
    genes = pd.Series(map(find, typed, ids), typed.index, dtype=object)
    is_open = (genes == "") & (typed != "")
    genes[is_open] = _twins(data, typed[is_open].tolist())
    # An alias may be any gene's symbol, so it does not count against an id.
    own_ids = gene_records(data, genes.tolist())["ensembl_id"].to_numpy()
    is_alias = ~np.fromiter(map(find.is_symbol, typed, genes), bool)
    clashes = is_alias & (ids != "") & (own_ids != "") & (ids != own_ids)
    doubts = typed[genes == ""].map(find.doubt).reindex(typed.index).astype(object)
    remarks = [doubts, "an alias of " + genes + ", whose id differs", "read as its likely twin"]
    return genes.mask(clashes, ""), np.select([genes == "", clashes, is_open], remarks, "")


class _Finder:
    """Finds a gene by its id, by today's symbol, by the annotation's symbol, or by an alias.

    Unlike in a paper on lncRNAs, a coding gene's symbol means that gene, whoever has it as alias.
    """

    def __init__(self, resolver: Resolver, annotation: pd.DataFrame, nodes: pd.Index) -> None:
        self.resolver, key = resolver, resolver.key
        self.by_id = dict(zip(annotation["ensembl_id"], annotation["gene"], strict=True))
        self.by_id.pop("", None)
        self.by_name = {key(name): name for name in [*annotation["gene"], *nodes]}
        symbols = annotation["symbol"].map(key)
        # Many small RNAs share a symbol, and it does not matter which of them is meant.
        self.shared = set(
            symbols[symbols.duplicated(keep=False) & is_lncrna(annotation["biotype"])]
        )
        own = ~symbols.isin(self.shared)
        self.by_symbol = dict(zip(symbols[own], annotation["gene"][own], strict=True))

    def __call__(self, typed: str, ensembl_id: str) -> str:
        if gene := self.by_id.get(ensembl_id) or self._preferred(ensembl_id):
            return gene
        if listed := self.resolver.gene(typed):
            return self.by_name.get(self.resolver.key(typed), listed.symbol)
        return (
            self.by_symbol.get(self.resolver.key(typed))
            or self._preferred(typed)
            or self.resolver.other_gene(typed)
        )

    def is_symbol(self, typed: str, gene: str) -> bool:
        key = self.resolver.key(typed)
        return key == self.resolver.key(gene) or self.by_symbol.get(key) == gene

    def doubt(self, typed: str) -> str:
        if self.resolver.key(typed) in self.shared:
            return "the symbol of several genes; give its Ensembl id"
        doubts = (vocabulary.doubt(typed) for vocabulary in self.resolver.vocabularies)
        return next(filter(None, doubts), "")

    def _preferred(self, name: str) -> str:
        name = self.resolver.preferred(name)
        return self.by_name.get(self.resolver.key(name), name if self.resolver.gene(name) else "")


def _twins(data: Dataset, names: list[str]) -> list[str]:
    """Take each name for its likely twin, as a query is, if it has just one."""
    twins = data.covers("lncrna", names, data.lncrnas.tolist()).tolil().rows if names else []
    return [data.lncrnas[own[0]] if len(own) == 1 else "" for own in twins]


def _annotation(data: Dataset) -> pd.DataFrame:
    genes, columns = data.side_info.genes, ["gene", "symbol", "ensembl_id", "biotype"]
    return (pd.DataFrame(columns=columns) if genes is None else genes[columns]).astype(object)
