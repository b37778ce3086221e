"""Which gene each row of a table of measurements means.

Unlike in a paper on lncRNAs, a coding gene's symbol here means that gene, whoever has it as alias.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from sklnc._utils import quote
from sklnc.datasets._names._genes import GeneTable
from sklnc.datasets._names._kinds import GeneKind

_SPECIES = {"": "human", "MUS": "mouse", "RNO": "rat", "DAR": "zebrafish", "SSC": "pig"}
_SPECIES_CODE = r"^ENS([A-Z]*)[GT]\d{11}"
# Between the genes of one probe, as GEO and Affymetrix write them.
_SEVERAL = re.compile(r"\s*(?:///|;)\s*")


class _Match(NamedTuple):
    gene: str = ""
    note: str = ""
    is_by_alias: bool = False


def identify_rows(
    table: GeneTable, rows: pd.DataFrame, source: str, reported: Sequence[str] = ()
) -> pd.DataFrame:
    """Return the ``gene`` of each row, which is empty if it is unknown, and a ``note``.

    `rows` has ``gene``, ``ensembl_id`` and any ``other_id``. `reported` names the linked genes.
    """
    rows = rows.reindex(columns=["gene", "ensembl_id", "other_id"]).astype(object).fillna("")
    distinct = rows.drop_duplicates()
    _check_species(table, distinct, source)
    reader = _RowReader(table, distinct["gene"].tolist(), set(reported))
    found = {row: reader.identify(*row) for row in distinct.itertuples(index=False, name=None)}
    matches = [found[row][:2] for row in rows.itertuples(index=False, name=None)]
    return pd.DataFrame(matches, rows.index, ["gene", "note"], dtype=object)


class _RowReader:
    """Tries a row's ids, today's names, former symbols and aliases, in that order."""

    def __init__(self, table: GeneTable, typed: list[str], reported: set[str]) -> None:
        self.table, self.genes, self.reported = table, table.genes, reported
        catalogue, keys = table.catalogue, set(map(table.key, typed))
        # Releases give a name such as AC012345.1 to different genes. The table's other names
        # show which release it is of. Those that fit it equally well count alike.
        fits = [len(keys & symbols.keys()) for symbols in catalogue.old_symbols]
        self.releases = [
            [
                symbols
                for symbols, own in zip(catalogue.old_symbols, fits, strict=True)
                if own == fit
            ]
            for fit in sorted(set(fits), reverse=True)
        ]

    def identify(self, typed: str, ensembl_id: str, other_id: str) -> _Match:
        named = self._by_name(typed)
        if found := self.table.by_id(ensembl_id.casefold()):
            return self._by_gene_id(found[0], ensembl_id, named)
        if (found := self.table.by_id(other_id.casefold())) and not self._is_withdrawn(found[0]):
            return _Match(found[0]) if other_id.startswith("ENS") else self._as_lncrna(found[0])
        if not named.gene:
            return _Match(found[0]) if found else named
        own_id = self.genes[named.gene].ensembl_id
        if not (ensembl_id and own_id):
            return named
        # An alias may be any gene's symbol, so it does not count against an id.
        if named.is_by_alias:
            return _Match(note=f"an alias of {named.gene}, whose id differs")
        return _Match(named.gene, "matched by name, as its id is not the data's")

    def _by_gene_id(self, name: str, ensembl_id: str, named: _Match) -> _Match:
        differs = named.gene not in ("", name) and not named.is_by_alias
        if differs and (self._is_withdrawn(name) or self.genes[named.gene].former_id == ensembl_id):
            return _Match(named.gene, "matched by name, which has moved to another id")
        # Papers and the public tables know this locus under its pseudogene's symbol.
        if (namesake := self.genes[name].namesake) in self.reported:
            return _Match(namesake)
        return _Match(name)

    def _by_name(self, typed: str) -> _Match:
        if len(parts := _SEVERAL.split(typed)) > 1:
            return self._one_of_several(parts)
        key = self.table.key(typed)
        # R turns hyphens into dots, Seurat underscores into hyphens, and both number repeats.
        spellings = [key, self.table.transcript_gene(key), key.replace(".", "-", 1)]
        for spelling in filter(None, [*spellings, re.sub(r"\.\d$", "", key)]):
            if match := self._look_up(spelling):
                return match
        return _Match()

    def _look_up(self, key: str) -> _Match | None:
        catalogue = self.table.catalogue
        searches = [
            catalogue.names.get(key),
            catalogue.previous.get(key),
            *([g for symbols in alike for g in symbols.get(key, ())] for alike in self.releases),
            self.table.by_id(key),
        ]
        if found := next(filter(None, searches), None):
            return self._choose(found, "the symbol of several genes; give its Ensembl id")
        if found := catalogue.aliases.get(key):
            found = self.table.possible_lncrnas(found) or found
            match = self._choose(found, f"left alone: an alias of {', '.join(sorted(found))}")
            return match._replace(is_by_alias=True)
        return None

    def _choose(self, names: list[str], doubt: str) -> _Match:
        """Take the one gene of a name. Of several that are no lncRNAs, any will do."""
        names = [name for name in dict.fromkeys(names) if not self._is_withdrawn(name)] or names
        if len(names) == 1:
            return self._as_lncrna(names[0])
        return _Match(note=doubt) if self.table.possible_lncrnas(names) else _Match(names[0])

    def _as_lncrna(self, name: str) -> _Match:
        """Take a pseudogene's symbol for the lncRNA that the annotation has under it."""
        gene = self.genes[name]
        if gene.namesake and gene.kind is not GeneKind.LNCRNA and name not in self.reported:
            return _Match(gene.namesake, f"the lncRNA at the locus of the pseudogene {name}")
        return _Match(name)

    def _one_of_several(self, parts: list[str]) -> _Match:
        """Let a probe of several genes count for the one lncRNA among them."""
        genes = {self._by_name(part).gene: part for part in parts}
        lncrnas = self.table.possible_lncrnas(filter(None, genes))
        if len(lncrnas) > 1:
            return _Match(note=f"it measures several lncRNAs: {', '.join(lncrnas)}")
        if not (gene := next(iter(lncrnas or filter(None, genes)), "")):
            return _Match()
        others = ", ".join(part for name, part in genes.items() if name != gene)
        return _Match(gene, f"it also measures {others}" if others else "")

    def _is_withdrawn(self, name: str) -> bool:
        gene = self.genes[name]
        return bool(gene.former_biotype) and not (gene.biotype or gene.locus_type)


def _check_species(table: GeneTable, rows: pd.DataFrame, source: str) -> None:
    """Refuse a table most of whose genes are of another species than the data's."""
    ids = rows["ensembl_id"].where(rows["ensembl_id"] != "", rows["other_id"])
    codes = ids.str.extract(_SPECIES_CODE)[0]
    own_id = next((gene.ensembl_id for gene in table.genes.values() if gene.ensembl_id), "")
    if own := re.match(_SPECIES_CODE, own_id):
        is_foreign = (
            codes.notna() & (codes != own[1]) & ~ids.str.casefold().isin(table.catalogue.ids)
        )
        if 2 * is_foreign.sum() > len(rows):
            species = _SPECIES.get(codes[is_foreign].mode()[0], "another species'")
            raise _foreign(source, species, ids[is_foreign], _SPECIES.get(own[1], "not"))
    # Mouse symbols differ from human ones by their case.
    is_mouse = rows["gene"].isin(table.mouse_symbols) & ~rows["gene"].isin(table.genes)
    if 2 * is_mouse.sum() > len(rows):
        advice = "If they are human after all, write them in capitals."
        raise _foreign(source, "mouse", rows["gene"][is_mouse], "human", advice)


def _foreign(source: str, species: str, names: pd.Series, own: str, advice: str = "") -> ValueError:
    return ValueError(
        f"{source} has {species} genes, such as {quote(names[:3])}, and the data is {own}. Few "
        "lncRNAs are conserved, and an equal symbol does not make them the same gene. Give the "
        f"orthologues. {advice}".strip()
    )
