"""From titles to pairs."""

import html
import re
from collections.abc import Iterable
from itertools import product

import pandas as pd

from sklnc._cache import without_collection
from sklnc._utils import SIDES, quote
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._names import GeneTable, Resolver, clean
from sklnc.datasets._titles._diseases import DiseaseFinder
from sklnc.datasets._titles._genes import GeneFinder

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_SPLIT_HYPHEN = re.compile(r"\t+-\t*|-\t+| -(?=\w)")
_OTHER_SPECIES = re.compile(
    r"\b(?:arabidopsis|plant|rice|maize|wheat|cotton|tomato|soybean|yeast|drosophila|elegans|insect"
    r"|silkworm|zebrafish|carp|trout|salmon|tilapia|shrimp|chicken|broiler|hen|duck|goose"
    r"|(?<!guinea )pig|piglet|porcine|swine|cattle|cow|bovine|yak|buffalo|sheep|ovine|goat|horse"
    r"|equine|dog|canine|feline)s?\b(?!-derived| extract| serum)"
)
_HUMAN_OR_MODEL = re.compile(r"\b(?:human|patient|model|xenograft|m(?:ouse|ice|urine)\b|rats?\b)")


class TitleReader:
    """Reads titles with a gene table and MONDO. The linked names, as typed, count as names too."""

    def __init__(
        self,
        genes: GeneTable,
        diseases: Resolver,
        linked_genes: Iterable[str],
        linked_diseases: Iterable[str],
    ) -> None:
        with without_collection():
            self._genes = GeneFinder(genes, linked_genes)
            self._diseases = DiseaseFinder(diseases, linked_diseases)

    def read(self, papers: pd.DataFrame) -> pd.DataFrame:
        """List each paper's pairs. Where a title names no disease, the ``disease`` is empty."""
        if lacking := [column for column in ("pmid", "year", "title") if column not in papers]:
            raise ValueError(f"papers needs 'pmid', 'year' and 'title'; it lacks {quote(lacking)}.")
        with without_collection():
            rows = [
                (*pair, position)
                for position, title in enumerate(papers["title"].tolist())
                if isinstance(title, str)
                for pair in self._pairs(title)
            ]
        pairs = pd.DataFrame(rows, columns=[*SIDES, "position"])
        cited = papers[["pmid", "year"]].iloc[pairs.pop("position").astype(int)]
        return _distinct(pairs.astype(str).join(cited.reset_index(drop=True)))

    def _pairs(self, title: str) -> Iterable[tuple[str, str]]:
        title = _plain_text(title)
        genes, rest = self._genes.find(title)
        if not genes or _is_about_other_species(title.lower()):
            return ()
        return product(genes, self._diseases.find(rest) or [""])


def mine_titles(papers: pd.DataFrame, data: Dataset) -> pd.DataFrame:
    """Find the pairs of an lncRNA and a disease that the titles of papers name.

    Each lncRNA of a title is paired with each of its diseases, whatever the title says of them. So
    a pair has been studied, but need not be a link.

    Parameters
    ----------
    papers : DataFrame
        With the columns ``pmid, year, title``. A title may be missing, or hold markup.
    data : Dataset
        Its gene table and its own names are looked for, and so are MONDO's diseases.

    Returns
    -------
    DataFrame
        One row for each distinct pair of a paper, with the columns ``lncrna, disease, pmid, year``.
        The names are those of `data`, with MONDO's label for a disease that it lacks.

    See Also
    --------
    current_papers : The titles of the literature on lncRNAs.

    Examples
    --------
    >>> data = Dataset([("ZIB1", "asthma")])
    >>> title = "LncRNA <i>ZIB-1</i> drives NSCLC by sponging miR-1"
    >>> mine_titles(pd.DataFrame({"pmid": [7], "year": [2024], "title": [title]}), data)
      lncrna                        disease  pmid  year
    0   ZIB1  non-small cell lung carcinoma     7  2024
    """
    # A candidate without a link is a name too, unless the gene table speaks for it.
    genes = {*data.associations["lncrna"], *data.lncrnas.difference(list(data.gene_table.genes))}
    diseases = set(data.diseases)
    if data.evidence is not None:
        genes.update(data.evidence.get("lncrna_reported_as", ()))
        diseases.update(data.evidence.get("disease_reported_as", ()))
    pairs = TitleReader(data.gene_table, data.resolver("disease"), genes, diseases).read(papers)
    pairs = pairs[pairs["disease"] != ""].copy()
    for side in SIDES:
        nodes = data.match(side, pairs[side].unique())
        pairs[side] = [nodes.get(name, name) for name in pairs[side]]
    return _distinct(pairs)


def _plain_text(title: str) -> str:
    """Strip markup, which may come escaped. A tag parts two words, unless a hyphen joins them."""
    title = _TAG.sub("\t", html.unescape(html.unescape(title))).replace("\u2014", ", ")
    return clean(_SPLIT_HYPHEN.sub("-", title) if "\t" in title or " -" in title else title)


def _is_about_other_species(title: str) -> bool:
    return bool(_OTHER_SPECIES.search(title)) and not _HUMAN_OR_MODEL.search(title)


def _distinct(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs.drop_duplicates([*SIDES, "pmid"], ignore_index=True)
