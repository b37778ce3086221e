"""Where a gene lies, and what it is called."""

from typing import Any

import numpy as np
import pandas as pd

from sklnc._utils import Array
from sklnc.genome._table import GenomeTable, built_once
from sklnc.graph import Graph, is_lncrna

LOCUS_FACTOR, NAME_FACTOR = "its locus", "its name and gene family"

_CHROMOSOME = 10**10  # longer than any, so that one axis holds them all
_SHARED_PROMOTER = 2_000
# A coding gene further off than this is nobody's neighbour.
_NEXT_DOOR = 100_000
_BIOTYPES = "lincrna", "antisense", "processed_transcript", "sense_intronic", "sense_overlapping"
# An annotation names a gene after its clone or its id until someone has looked at it.
_NAME_KINDS = {
    "unnamed": r".*\.\d+|ENS[A-Z]*G\d+|(XX|LL).*|LOC\d+",
    "accession": r"A[A-Z]\d{6}\.\d+",
    "linc": r"LINC\d+",
    "antisense": r".*-(AS\d*|DT)",
    "intronic": r".*-(IT|OT)\d*",
}


@built_once
def loci_of(graph: Graph) -> pd.DataFrame:
    """Return each lncRNA's row of the annotation, with the coding gene whose start is nearest.

    That adds the columns ``neighbour, distance, opposite``, and counts of the genes around. The
    ``symbol``, ``named_in``, ``former_id`` and ``former_biotype`` are those of any former
    annotation, since a model may read only what a backtest shows it too.
    """
    genes, former = graph.side_info.genes.set_index("gene"), graph.side_info.former_genes
    then = genes if former is None else former.set_index("gene").reindex(genes.index)
    genes = genes.assign(
        symbol=then["symbol"].fillna(""),
        named_in=then["named_in"],
        former_id=then["ensembl_id"],
        former_biotype=then["biotype"],
    )
    start = genes["start"].where(genes["strand"] != "-", genes["end"])
    genes["at"] = start + _CHROMOSOME * genes["chromosome"].factorize(sort=True)[0]
    placed = genes.dropna(subset="at").sort_values(["at", "ensembl_id"]).reset_index()
    coding = placed.loc[placed["biotype"] == "protein_coding", ["at", "gene", "strand"]]
    coding = coding.set_axis(["at", "neighbour", "its_strand"], axis=1).assign(its_at=coding["at"])
    near = pd.merge_asof(placed, coding, on="at", direction="nearest", tolerance=_CHROMOSOME / 4)
    near["distance"] = (near["at"] - near["its_at"]).abs()
    near["opposite"] = (near["strand"] != near["its_strand"]).where(near["distance"].notna())
    near["coding_nearby"] = _within(coding["at"], near["at"], 250_000)
    near["lncrnas_nearby"] = _within(placed["at"][is_lncrna(placed["biotype"])], near["at"], 50_000)
    near = near.assign(**_overlaps(near))
    families = family_of(
        genes["symbol"][(genes["biotype"] == "protein_coding") & (genes["symbol"] != "")]
    )
    near["neighbour_kin"] = near["neighbour"].map(families.map(families.value_counts()))
    # A linked gene that is itself coding would be its own neighbour.
    near = near.set_index("gene")[near["neighbour"].to_numpy() != near["gene"].to_numpy()]
    return genes.join(near.drop(columns=genes.columns)).reindex(graph.lncrnas.names)


@built_once
def locus_features(graph: Graph) -> pd.DataFrame:
    """Describe each lncRNA's locus and the kind of its name in the annotation."""
    if not graph.side_info.has("genes"):
        return pd.DataFrame(index=graph.lncrnas.names)
    loci = loci_of(graph)
    opposite, symbols = loci["opposite"].astype(float), loci["symbol"].fillna("")
    kinds = pd.DataFrame({k: symbols.str.fullmatch(p, case=False) for k, p in _NAME_KINDS.items()})
    kinds["other"] = ~kinds.any(axis=1)
    biotypes = loci["former_biotype"].astype(object).str.casefold()
    ids = loci["former_id"].astype(object).str.extract(r"(\d+)$")[0].astype(float)
    features = {
        **{f"is_{b}": (biotypes == b).where(biotypes.notna()) for b in _BIOTYPES},
        "log_length": np.log(loci["end"] - loci["start"] + 1),
        "log_distance": np.log(loci["distance"] + 100),
        "opposite_strand": opposite,
        "divergent": opposite * (loci["distance"] < _SHARED_PROMOTER),
        "coding_nearby": np.log1p(loci["coding_nearby"]),
        "lncrnas_nearby": np.log1p(loci["lncrnas_nearby"]),
        **{name: loci[name] for name in loci.columns if name.endswith("_overlap")},
        "neighbour_kin": np.log(loci["neighbour_kin"]),
        # Ids are given out in order, and the plainest genes were found first.
        "id_number": ids.rank(pct=True),
        **kinds.add_prefix("name_").astype(float).where(symbols != "", axis=0),
    }
    return pd.DataFrame(features).astype(float)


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


def _features(graph: Graph) -> dict[str, pd.DataFrame]:
    table = locus_features(graph)
    of_name = table.columns.str.startswith("name_")
    return {LOCUS_FACTOR: table.loc[:, ~of_name], NAME_FACTOR: table.loc[:, of_name]}


def _reasons(graph: Graph, rows: Array, cols: Array) -> list[str]:
    distinct, places = np.unique(rows, return_inverse=True)
    texts = [_describe_neighbour(locus) for locus in loci_of(graph).iloc[distinct].itertuples()]
    return [texts[place] for place in places]


def _describe_neighbour(locus: Any) -> str:
    if not locus.distance <= _NEXT_DOOR:
        return ""
    where = f"starts {locus.distance / 1000:,.1f} kb away"
    if locus.strand in ("+", "-"):
        where += ", opposite strand" if locus.opposite else ", same strand"
    return f"{locus.neighbour} ({where})"


def _facts(graph: Graph, row: int) -> dict[str, str]:
    locus = loci_of(graph).iloc[row]
    if pd.isna(locus.biotype):
        return {}
    facts = {"locus": _describe_position(locus)}
    if pd.notna(length := locus.get("length")):
        facts["length"] = f"{length:,.0f} nt, for a typical transcript"
    year = "" if pd.isna(locus.named_in) else f" in {locus.named_in:.0f}"
    facts["annotated as"] = locus.symbol and f"{locus.symbol}{year}"
    return facts | {"coding neighbour": _describe_neighbour(locus)}


def _describe_position(locus: pd.Series) -> str:
    if pd.isna(locus.start):
        return "the annotation gives no position"
    span = f"{locus.chromosome}:{locus.start:,.0f}-{locus.end:,.0f}"
    about = filter(None, [locus.strand, locus.assembly or "assembly not stated"])
    return f"{span} ({', '.join(about)})"


def _explain(graph: Graph, row: int, col: int) -> dict[str, str]:
    facts = _facts(graph, row)
    return {
        LOCUS_FACTOR: facts.get("locus", "not in the annotation"),
        NAME_FACTOR: facts.get("annotated as", ""),
    }


LOCUS = GenomeTable(
    "genes", _features, "coding_neighbour", _reasons, _facts, _explain, nonlinear=("id_number",)
)
