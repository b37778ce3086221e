"""GTEx: each gene's expression in healthy tissues."""

from sklnc.datasets._sources import Parsed, PublicFile, Reading, Source

_MEDIANS = PublicFile(
    used_for="expression",
    commit="DKundnani/FeatureCorr/23d37498c5cf39e1894515c7dfb139fb076f220d",
    path="data/GTEX.RData",
    sha256="b907785d736845bfd1064e9c6a36dc6338a6cb01319f93e930fb0d7d9c5bf04f",
)


def _parse(reading: Reading) -> Parsed:
    table = reading.r_table(_MEDIANS)
    levels = table.select_dtypes("number").astype(float)
    # R has made dots of the brackets and hyphens.
    tissues = levels.columns.str.replace(r"[_ ]+", " ", regex=True)
    levels.columns = tissues.str.replace(r" \.(.*)\.$", r" (\1)", regex=True).str.replace(".", "-")
    levels = levels.assign(gene=table["Description"].astype(object), ensembl_id="")
    levels.attrs["unit"] = "TPM"
    return {"expression": levels}


SOURCE = Source(
    name="GTEx",
    release="v7 tissue medians, as packaged in FeatureCorr",
    label="GTEx v7",
    citation="GTEx Consortium 2017",
    reference="GTEx Consortium. Genetic effects on gene expression across human tissues. Nature "
    "2017;550:204. doi:10.1038/nature24277",
    terms="expression, as TPM in 53 tissues. D. Kundnani's package is under GPL-3.",
    files=[_MEDIANS],
    parse=_parse,
)
