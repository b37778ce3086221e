"""The three public benchmarks. They state no licence, so the package holds none of their data."""

from pathlib import Path

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._download import fetch_files
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import DiseaseResolver
from sklnc.datasets._tables import (
    File,
    FilePath,
    LinkOptions,
    find_matrix,
    find_mesh_trees,
    mesh_edges,
    read_obo,
    read_sheets,
    read_similarity,
)
from sklnc.graph import Hierarchy, SideInfo

# The 405-disease release drops the seven whose published similarity to every other is 0.
_FU_DROPPED = [
    f"DOID:{n}" for n in ("0060689", "0080144", "0080146", "0110408", "5680", "5715", "5719")
]
_FU_DECAY = 0.8

_FU_DESCR = """\
240 lncRNAs, 405 diseases, 2,687 links and 495 miRNAs, from Fu, Wang, Domeniconi et al.,
Bioinformatics 34(9):1529 (2018), as kept in the LDAformer repository (Zhou et al. 2022). Names and
hierarchy: Disease Ontology (Schriml et al.), release 2016-01-07, CC BY 3.0. The links state no
licence.

Each link is passed up the ontology, so 74% follow from others, and a random split lets a model
read test links off the training links. 59 lncRNAs have no link. The disease similarity is Wang's
with decay 0.8, rebuilt from the hierarchy; it is within 0.016 of the published one."""
_MESH_DESCR = """\
{counts}, from {origin}, as prepared for IDSSIM (Fan et al. 2020) and released with LDA-VGHB (Peng
et al. 2024). Hierarchy: MeSH (US National Library of Medicine). No licence is stated.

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
    paths, log = fetch_files("fu2018", data_home), ReadLog()
    ontology = read_obo(File(paths["disease_ontology"], log))
    links, sponges, mirnas = (
        _read_matrix(paths[role], log)
        for role in ("lncrna_disease", "lncrna_mirna", "mirna_disease")
    )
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
        DESCR=_FU_DESCR,
        log=ReadLog(checksums=log.checksums),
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
    counts = "82 lncRNAs, 157 diseases and 605 links"
    description = _MESH_DESCR.format(counts=counts, origin="the LncRNADisease database")
    return _fetch_mesh_set("lncrnadisease", description, data_home)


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
    counts = "89 lncRNAs, 190 diseases and 1,529 links"
    return _fetch_mesh_set("mndr", _MESH_DESCR.format(counts=counts, origin="MNDR v2.0"), data_home)


def _fetch_mesh_set(name: str, description: str, data_home: FilePath | None) -> Dataset:
    paths, log = fetch_files(name, data_home), ReadLog()
    links = _read_matrix(paths["lncrna_disease"], log)
    trees = find_mesh_trees(read_sheets(File(paths["mesh_trees"], log))[0])
    assert trees is not None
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
        disease_similarity=read_similarity(
            File(paths["disease_similarity"], log), ["disease"], LinkOptions()
        ),
    )
    associations = _marked(links, "lncrna", "disease")
    return Dataset(
        associations,
        side_info,
        name=name,
        DESCR=description,
        log=ReadLog(checksums=log.checksums),
        resolvers={"disease": DiseaseResolver()},
    )


def _read_matrix(path: Path, log: ReadLog) -> pd.DataFrame:
    return find_matrix(read_sheets(File(path, log))[0]).to_frame() == 1


def _marked(matrix: pd.DataFrame, row_role: str, column_role: str) -> pd.DataFrame:
    rows, cols = np.nonzero(matrix.to_numpy())
    return pd.DataFrame({row_role: matrix.index[rows], column_role: matrix.columns[cols]})
