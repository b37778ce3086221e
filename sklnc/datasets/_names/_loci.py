"""Joining the genome's tables to the links: by Ensembl id where there is one, else by symbol."""

from collections.abc import Callable, Sequence

import pandas as pd

from sklnc.datasets._names._resolve import Resolver, Vocabulary
from sklnc.graph import biotypes_of, is_lncrna


def annotation_vocabulary(
    source: str, genes: pd.DataFrame, key: Callable[[str], str], authorities: Sequence[Vocabulary]
) -> Vocabulary:
    """Lead each gene's id and symbol to one name: an authority's for the id, or else the symbol.

    A gene whose symbol is not its alone goes by its id.
    """

    def approved(name: str) -> str | None:
        return next(filter(None, (authority.lookup(name) for authority in authorities)), None)

    by_id, by_symbol = genes["ensembl_id"].map(approved), genes["gene"].map(approved)
    names = by_id.astype(object).fillna(by_symbol).fillna(genes["gene"])
    lncrnas = is_lncrna(biotypes_of(genes))
    # A coding gene's symbol may be an alias of an lncRNA.
    clashes = names.map(key).duplicated(keep=False) | (by_symbol.notna() & ~lncrnas)
    names = names.mask(clashes & by_id.isna() & (genes["ensembl_id"] != ""), genes["ensembl_id"])
    free = by_symbol.isna() & ~genes["gene"].map(key).duplicated(keep=False)
    aliases = [
        *zip(genes["ensembl_id"], names, strict=True),
        *zip(genes["gene"][free], names[free], strict=True),
    ]
    return Vocabulary(source, key, names, (pair for pair in aliases if pair[0]))


def surest_names(table: pd.DataFrame, genes: pd.DataFrame | None, resolver: Resolver) -> pd.Series:
    """Name each row by its id if that is known, else as the annotation names its symbol."""
    ids, symbols = table["ensembl_id"], table["gene"]
    if genes is not None:
        genes = genes[genes["ensembl_id"] != ""].drop_duplicates("gene", keep=False)
        symbols = symbols.map(genes.set_index("gene")["ensembl_id"]).astype(object).fillna(symbols)
    known = {i for i in ids.unique() if i and any(v.lookup(i) for v in resolver.vocabularies)}
    return ids.where(ids.isin(known), symbols).astype(object)
