"""From a user's files to a `Dataset`."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

import pandas as pd

from sklnc._utils import SIDES, quote
from sklnc.datasets import _side_tables as side_tables
from sklnc.datasets._associations import read_associations
from sklnc.datasets._columns import HEADER_ROWS, header_key
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._limits import check_limit
from sklnc.datasets._log import ReadLog
from sklnc.datasets._merge import merge_tables
from sklnc.datasets._ontology import Ontology, mesh_edges, read_hierarchy
from sklnc.datasets._resolve import Resolver
from sklnc.datasets._sheets import File, FilePath

Paths = FilePath | Sequence[FilePath]


def read_dataset(
    associations: Paths,
    *,
    lncrnas: FilePath | None = None,
    diseases: FilePath | None = None,
    disease_hierarchy: FilePath | None = None,
    disease_similarity: FilePath | None = None,
    lncrna_similarity: FilePath | None = None,
    lncrna_sequences: FilePath | None = None,
    lncrna_mirna: FilePath | None = None,
    mirna_disease: FilePath | None = None,
    gene_aliases: FilePath | None = None,
    disease_synonyms: FilePath | None = None,
    species: str = "human",
    lncrna_column: str | None = None,
    disease_column: str | None = None,
) -> Dataset:
    """Read links and side information from CSV, TSV, Excel, OBO and FASTA files.

    All tables pass through one normalisation of names, and nothing is merged on a guess.
    `Dataset.log` lists what was merged, left out, ambiguous or unmatched.

    Parameters
    ----------
    associations : path or list of paths
        Lists of pairs, with PubMed ids and years if known, or named 0/1 matrices. Several files
        are merged. The exports of LncRNADisease and Lnc2Cancer are read as downloaded.
    lncrnas, diseases : path, optional
        Names that are candidates even without a link.
    disease_hierarchy : path, optional
        An OBO file, whose exact synonyms and ids also resolve names; MeSH tree numbers; or a
        table of ``child, parent``.
    disease_similarity, lncrna_similarity : path, optional
        A named square matrix. It must not have been computed from the links.
    lncrna_sequences : path, optional
        FASTA whose headers start with the gene's name, or a table of ``lncrna, sequence``.
    lncrna_mirna, mirna_disease : path, optional
        Lists of pairs, such as the exports of starBase and HMDD.
    gene_aliases : path, optional
        An HGNC table. Aliases and former symbols become approved symbols.
    disease_synonyms : path, optional
        Your own table of ``synonym, disease``, applied before the ontology.
    species : str, default="human"
        The rows to keep where there is a species column, or "all".
    lncrna_column, disease_column : str, optional
        The headers to use in `associations`, where they are unusual or ambiguous.

    Returns
    -------
    Dataset

    Raises
    ------
    ValueError
        If a file cannot be read without guessing. The message names the file and the cause.
    """
    log = ReadLog()
    headers = {"lncrna": lncrna_column, "disease": disease_column}
    reports = _read_files(associations, species, {k: v for k, v in headers.items() if v}, log)

    resolvers = {side: Resolver(side) for side in SIDES}
    if gene_aliases is not None:
        genes = side_tables.read_gene_aliases(File(gene_aliases, log), log)
        resolvers["lncrna"].vocabularies.append(genes)
    if disease_synonyms is not None:
        synonyms = side_tables.read_disease_synonyms(File(disease_synonyms, log), log)
        resolvers["disease"].vocabularies.append(synonyms)

    readers: dict[str, tuple[Any, ...]] = {
        "lncrnas": (lncrnas, side_tables.read_names, "lncrna"),
        "diseases": (diseases, side_tables.read_names, "disease"),
        "disease_similarity": (disease_similarity, side_tables.read_similarity),
        "lncrna_similarity": (lncrna_similarity, side_tables.read_similarity),
        "lncrna_sequences": (lncrna_sequences, side_tables.read_sequences),
        "lncrna_mirna": (lncrna_mirna, side_tables.read_mirna_links, "lncrna"),
        "mirna_disease": (mirna_disease, side_tables.read_mirna_links, "disease"),
    }
    tables: dict[str, tuple[str, pd.DataFrame]] = {}
    for name, (path, read, *side) in readers.items():
        if path is not None:
            file = File(path, log)
            tables[name] = file.name, read(file, *side, log)
    if disease_hierarchy is not None:
        file = File(disease_hierarchy, log)
        named = [reports["disease"], *([tables["diseases"][1]["disease"]] if diseases else [])]
        edges = _edges(read_hierarchy(file, log), pd.concat(named), resolvers["disease"])
        tables["disease_hierarchy"] = file.name, edges
    return merge_tables(reports, tables, resolvers, log)


def read_reports(paths: Paths, data: Dataset, *, species: str = "human") -> pd.DataFrame:
    """Read other databases under the names of `data`, to check candidates against.

    Parameters
    ----------
    paths : path or list of paths
        Files such as `read_dataset` takes for `associations`.
    data : Dataset
        Its aliases and synonyms are applied, and its log gets the account of the reading.
    species : str, default="human"
        As in `read_dataset`.

    Returns
    -------
    DataFrame
        One row a report, with the columns ``lncrna, disease, source, pmid, year``. Reports on
        nodes that `data` does not know are left out.
    """
    reports = _read_files(paths, species, {}, data.log)
    reports = reports[reports["linked"]]
    for side in SIDES:
        nodes = data.match(side, reports[side].unique())
        lacking = reports[~reports[side].isin(nodes)].drop_duplicates(["source", side])
        for source, rows in lacking.groupby("source"):
            entries = ((name, "not in the data") for name in rows[side])
            data.log.record(source, "unmatched", f"{side} names of this check", entries)
        reports = reports.assign(**{side: reports[side].map(nodes)}).dropna(subset=side)
    if data.evidence is None or data.evidence.reindex(columns=["pmid"])["pmid"].isna().all():
        data.log.note("check", "the links cite no papers, so a confirmation may not be independent")
    if reports.empty:
        raise ValueError("The files to check against share no lncRNA and disease with the data.")
    return reports[["lncrna", "disease", "source", "pmid", "year"]].reset_index(drop=True)


def _read_files(
    paths: Paths, species: str, chosen: Mapping[str, str], log: ReadLog
) -> pd.DataFrame:
    paths = [paths] if isinstance(paths, str | PathLike) else paths
    if not len(paths):
        raise ValueError("No file of associations was given.")
    files = [File(path, log) for path in paths]
    sheets = [sheet for file in files for sheet in file.sheets()] if chosen else []
    tops = [sheet.cells.head(HEADER_ROWS).to_numpy().ravel() for sheet in sheets]
    for side, header in chosen.items():
        if not any(header_key(cell) == header_key(header) for top in tops for cell in top):
            seen = quote(filter(None, tops[0]), 10)
            raise ValueError(
                f"No file has the {side} column {header!r}; the first cells are {seen}."
            )
    tables = [read_associations(file, species, chosen, log) for file in files]
    reports = pd.concat([table.astype({"pmid": object}) for table in tables], ignore_index=True)
    check_limit("The input", len(reports), "rows")
    if not reports["linked"].any():
        raise ValueError(f"There are no links in {quote(file.name for file in files)}.")
    return reports.astype({"linked": bool})


def _edges(
    hierarchy: Ontology | pd.DataFrame, diseases: pd.Series, resolver: Resolver
) -> pd.DataFrame:
    if isinstance(hierarchy, Ontology):
        resolver.vocabularies.append(hierarchy.vocabulary)
        return hierarchy.edges
    if "tree_number" in hierarchy:
        return mesh_edges(hierarchy, diseases.unique(), resolver.identity)
    return hierarchy
