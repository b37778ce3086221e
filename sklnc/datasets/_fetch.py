"""The three public benchmarks. They state no licence, so the package holds none of their data."""

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import DiseaseResolver
from sklnc.datasets._sources import Parsed, Reading, credit
from sklnc.datasets._sources.benchmarks import BENCHMARKS
from sklnc.datasets._tables import FilePath, mesh_edges
from sklnc.graph import Hierarchy, SideInfo

# The 405-disease release drops the seven whose published similarity to every other is 0.
_FU_DROPPED = [
    f"DOID:{n}" for n in ("0060689", "0080144", "0080146", "0110408", "5680", "5715", "5719")
]
_FU_DECAY = 0.8

_FU_DESCR = """\
240 lncRNAs, 405 diseases, 2,687 links and 495 miRNAs. {credits}

Each link is passed up the ontology, so 74% follow from others, and a random split lets a model
read test links off the training links. 59 lncRNAs have no link. The disease similarity is Wang's
with decay 0.8, rebuilt from the hierarchy; it is within 0.016 of the published one."""
_MESH_DESCR = """\
{counts}. {credits}

The disease similarity is the published IDSSIM matrix. The published lncRNA similarity is left out,
because it is computed from all the labels. Every node has a link, many diseases only one. The two
MeSH sets are not independent: they share 537 links."""


@fill_doc
def fetch_fu2018(data_home: FilePath | None = None) -> Dataset:
    """Load VADLP's benchmark: 240 lncRNAs, 405 diseases, 495 miRNAs, the Disease Ontology.

    Parameters
    ----------
    {data_home}

    Returns
    -------
    Dataset
        Its `DESCR` gives the makers, the terms and the quirks.

    Raises
    ------
    OSError
        If a download fails. The message says which file to put where.
    """
    tables, log = _read("fu2018", data_home)
    links, ontology = tables["associations"], tables["disease_hierarchy"]
    sponges, mirnas = tables["lncrna_mirna"], tables["mirna_disease"]
    ids = links.columns.drop(_FU_DROPPED)
    names = pd.Index([ontology.vocabulary.lookup(id_) for id_ in ids], dtype=object)
    links, mirnas = (matrix[ids].set_axis(names, axis=1) for matrix in (links, mirnas))

    whole = Hierarchy(ontology.edges)
    above = whole.terms[np.unique(whole.ancestry(names).indices)]
    edges = ontology.edges[ontology.edges["child"].isin(above)]
    edges = edges.replace({name: ontology.ids[name] for name in above.difference(names)})
    side_info = SideInfo(
        lncrnas=links.index,
        diseases=names,
        disease_hierarchy=edges,
        disease_similarity=pd.DataFrame(whole.similarity(names, _FU_DECAY), names, names),
        lncrna_mirna=_marked(sponges, "lncrna", "mirna"),
        mirna_disease=_marked(mirnas, "mirna", "disease"),
    )
    return Dataset(
        _marked(links, "lncrna", "disease"),
        side_info,
        name="fu2018",
        DESCR=_FU_DESCR.format(credits=credit(BENCHMARKS["fu2018"])),
        log=log,
        resolvers={"disease": DiseaseResolver(ontology=ontology.vocabulary)},
    )


@fill_doc
def fetch_lncrnadisease(data_home: FilePath | None = None) -> Dataset:
    """Load LDA-VGHB's first benchmark: 82 lncRNAs, 157 diseases, MeSH.

    Parameters
    ----------
    {data_home}

    See Also
    --------
    fetch_fu2018 : Returns and fails in the same way.
    """
    return _fetch_mesh_set("lncrnadisease", "82 lncRNAs, 157 diseases and 605 links", data_home)


@fill_doc
def fetch_mndr(data_home: FilePath | None = None) -> Dataset:
    """Load LDA-VGHB's second benchmark: 89 lncRNAs, 190 diseases, MeSH.

    Parameters
    ----------
    {data_home}

    See Also
    --------
    fetch_fu2018 : Returns and fails in the same way.
    """
    return _fetch_mesh_set("mndr", "89 lncRNAs, 190 diseases and 1,529 links", data_home)


def _fetch_mesh_set(name: str, counts: str, data_home: FilePath | None) -> Dataset:
    tables, log = _read(name, data_home)
    links, trees = tables["associations"], tables["disease_hierarchy"]
    # An ancestor outside the set goes by its lowest tree number.
    others = trees[~trees["disease"].isin(links.columns)]
    ids = (
        others.sort_values("tree_number")
        .drop_duplicates("disease")
        .set_index("disease")["tree_number"]
    )
    edges = mesh_edges(trees, links.columns, identity=str)
    side_info = SideInfo(
        lncrnas=links.index,
        diseases=links.columns,
        disease_hierarchy=edges.apply(lambda end: end.map(ids).fillna(end)),
        disease_similarity=tables["disease_similarity"],
    )
    return Dataset(
        _marked(links, "lncrna", "disease"),
        side_info,
        name=name,
        DESCR=_MESH_DESCR.format(counts=counts, credits=credit(BENCHMARKS[name])),
        log=log,
        resolvers={"disease": DiseaseResolver()},
    )


def _read(name: str, data_home: FilePath | None) -> tuple[Parsed, ReadLog]:
    """Parse a benchmark's files. Its log keeps only their checksums."""
    log = ReadLog()
    tables: Parsed = {}
    for source in BENCHMARKS[name]:
        tables |= source.parse(Reading(source, data_home, log, tables))
    return tables, ReadLog(checksums=log.checksums)


def _marked(matrix: pd.DataFrame, row_role: str, column_role: str) -> pd.DataFrame:
    rows, cols = np.nonzero(matrix.to_numpy())
    return pd.DataFrame({row_role: matrix.index[rows], column_role: matrix.columns[cols]})
