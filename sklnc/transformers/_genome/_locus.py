"""Where a gene lies, and what it is called."""

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc._utils import Array
from sklnc.graph import Graph, is_lncrna
from sklnc.transformers._genome._base import GeneFeatures, with_gaps_filled

_CHROMOSOME = 10**10  # longer than any, so that one axis holds them all
_SHARED_PROMOTER = 2_000
_BIOTYPES = "lincrna", "antisense", "processed_transcript", "sense_intronic", "sense_overlapping"
# An annotation names a gene after its clone or its id until someone has looked at it.
_NAME_KINDS = {
    "unnamed": r".*\.\d+|ENS[A-Z]*G\d+|(XX|LL).*|LOC\d+",
    "accession": r"A[A-Z]\d{6}\.\d+",
    "linc": r"LINC\d+",
    "antisense": r".*-(AS\d*|DT)",
    "intronic": r".*-(IT|OT)\d*",
}


def loci_of(graph: Graph) -> pd.DataFrame:
    """Return each lncRNA's row of the annotation, with the coding gene whose start is nearest.

    That adds the columns ``neighbour, distance, opposite``, and counts of the genes around.
    """

    def build() -> pd.DataFrame:
        genes = graph.side_info.genes.set_index("gene")
        start = genes["start"].where(genes["strand"] != "-", genes["end"])
        genes["at"] = start + _CHROMOSOME * genes["chromosome"].factorize(sort=True)[0]
        placed = genes.dropna(subset="at").sort_values(["at", "ensembl_id"]).reset_index()
        coding = placed.loc[placed["biotype"] == "protein_coding", ["at", "gene", "strand"]]
        coding = coding.set_axis(["at", "neighbour", "its_strand"], axis=1).assign(
            its_at=coding["at"]
        )
        near = pd.merge_asof(
            placed, coding, on="at", direction="nearest", tolerance=_CHROMOSOME / 4
        )
        near["distance"] = (near["at"] - near["its_at"]).abs()
        near["opposite"] = (near["strand"] != near["its_strand"]).where(near["distance"].notna())
        near["coding_nearby"] = _within(coding["at"], near["at"], 250_000)
        near["lncrnas_nearby"] = _within(
            placed["at"][is_lncrna(placed["biotype"])], near["at"], 50_000
        )
        near = near.assign(**_overlaps(near))
        families = family_of(genes["symbol"][genes["biotype"] == "protein_coding"])
        near["neighbour_kin"] = near["neighbour"].map(families.map(families.value_counts()))
        # A linked gene that is itself coding would be its own neighbour.
        near = near.set_index("gene")[near["neighbour"].to_numpy() != near["gene"].to_numpy()]
        return genes.join(near.drop(columns=genes.columns)).reindex(graph.lncrnas.names)

    return graph.once("loci", build)


def locus_features(graph: Graph) -> pd.DataFrame:
    """Describe each lncRNA's locus and the kind of its name in the annotation."""

    def build() -> pd.DataFrame:
        if not graph.side_info.has("genes"):
            return pd.DataFrame({"locus_known": np.zeros(len(graph.lncrnas), dtype=np.float32)})
        loci = loci_of(graph)
        opposite, symbols = loci["opposite"].astype(float), loci["symbol"].fillna("")
        kinds = pd.DataFrame(
            {k: symbols.str.fullmatch(p, case=False) for k, p in _NAME_KINDS.items()}
        )
        kinds["other"] = ~kinds.any(axis=1)
        features = {
            **{f"is_{b}": loci["biotype"].str.casefold() == b for b in _BIOTYPES},
            "log_length": np.log(loci["end"] - loci["start"] + 1),
            "log_distance": np.log(loci["distance"] + 100),
            "opposite_strand": opposite,
            "divergent": opposite * (loci["distance"] < _SHARED_PROMOTER),
            "coding_nearby": np.log1p(loci["coding_nearby"]),
            "lncrnas_nearby": np.log1p(loci["lncrnas_nearby"]),
            **{name: loci[name] for name in loci.columns if name.endswith("_overlap")},
            "neighbour_kin": np.log(loci["neighbour_kin"]),
            # Ids are given out in order, and the plainest genes were found first.
            "id_number": loci["ensembl_id"].str.extract(r"(\d+)$")[0].astype(float).rank(pct=True),
            **kinds.add_prefix("name_").astype(float).where(symbols != "", axis=0),
        }
        known = loci["biotype"].notna()
        table = with_gaps_filled(graph, pd.DataFrame(features).astype(float).where(known, axis=0))
        return table.assign(locus_known=known.astype(np.float32))

    return graph.once("locus features", build)


def family_of(symbols: pd.Series) -> pd.Series:
    """Cut each symbol down to its family, such as HOX or SNHG."""
    return symbols.fillna("").str.replace(r"(?<=..)[A-Z]?\d.*|-.*", "", regex=True)


def _overlaps(genes: pd.DataFrame) -> dict[str, Array]:
    """Mark the genes that begin, or end, inside a coding gene on their own strand or the other."""
    offset = genes["at"] // _CHROMOSOME * _CHROMOSOME
    left, right = (genes[end].fillna(0) + offset for end in ("start", "end"))
    forward, coding = genes["strand"] != "-", genes["biotype"] == "protein_coding"
    marks = {}
    for end, at in (("start", genes["at"]), ("end", right.where(forward, left))):
        plus, minus = (
            np.searchsorted(np.sort(left[own]), at) > np.searchsorted(np.sort(right[own]), at)
            for own in (coding & forward, coding & ~forward)
        )
        marks[f"{end}_sense_overlap"] = np.where(forward, plus, minus)
        marks[f"{end}_antisense_overlap"] = np.where(forward, minus, plus)
    return marks


def _within(positions: pd.Series, centres: pd.Series, reach: int) -> Array:
    return positions.searchsorted(centres + reach) - positions.searchsorted(centres - reach)


@fill_doc
class LocusFeatures(GeneFeatures):
    """The lncRNA's locus in ``side_info.genes``: biotype, length, neighbours and kind of name.

    A gene that the table lacks gets the medians, and 0 in the last column.

    Parameters
    ----------
    side_info : SideInfo, optional
        Holds the table.

    Attributes
    ----------
    {fitted_transformer}

    See Also
    --------
    ExpressionFeatures : How much the gene is expressed, and where.
    FoldChangeFeatures : How the gene changes in a disease.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> data = make_dataset(n_unstudied=50)
    >>> LocusFeatures(side_info=data.side_info).fit(data.associations).get_feature_names_out()[5]
    'log_length'
    """

    _reads_tables = ("genes",)

    def _table(self, graph: Graph) -> pd.DataFrame:
        return locus_features(graph)
