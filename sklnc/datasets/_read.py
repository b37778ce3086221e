"""From a user's files to a `Dataset`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from sklnc._docs import fill_doc
from sklnc._limits import check_limit
from sklnc._side_tables import SIDE_TABLES
from sklnc._utils import SIDES, quote
from sklnc.datasets import _tables
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._literature import read_papers
from sklnc.datasets._log import ReadLog
from sklnc.datasets._merge import Tables, merge_tables
from sklnc.datasets._names import (
    DiseaseResolver,
    GeneSources,
    GeneTable,
    Lexicon,
    Resolver,
    Vocabulary,
)
from sklnc.datasets._published import Literature
from sklnc.datasets._reports import read_titles
from sklnc.datasets._tables import File, FilePath, LinkOptions, Ontology, ResultOptions

Paths = FilePath | Sequence[FilePath]
Results = FilePath | Mapping[str, FilePath] | Sequence[FilePath | tuple[str, FilePath]]


@fill_doc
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
    genes: FilePath | None = None,
    former_genes: FilePath | None = None,
    expression: FilePath | None = None,
    differential_expression: Results | None = None,
    lncrna_features: FilePath | None = None,
    disease_features: FilePath | None = None,
    pair_features: FilePath | None = None,
    gene_aliases: FilePath | None = None,
    disease_synonyms: FilePath | None = None,
    papers: FilePath | pd.DataFrame | None = None,
    species: str = "human",
    lncrna_column: str | None = None,
    disease_column: str | None = None,
    label_column: str | None = None,
    group: str | None = None,
    positive_in: Literal["disease", "control"] | None = None,
    log_base: str | int | None = None,
    encoding: str | None = None,
    names_as_typed: bool = False,
) -> Dataset:
    """Read links and side information from CSV, TSV, Excel, NumPy, MATLAB, OBO and FASTA files.

    All tables pass through one normalisation of names, with MONDO as the diseases' vocabulary and
    hierarchy. Nothing is merged on a guess. `Dataset.log` says how each file was read, and lists
    what was merged, left out, ambiguous or unmatched.

    Parameters
    ----------
    associations : path or list of paths
        Lists of pairs, with PubMed ids and years if known, or 0/1 matrices. Several files
        are merged. The exports of LncRNADisease and Lnc2Cancer are read as downloaded. Here and
        elsewhere, ``data.mat:links`` names one of several matrices in a MATLAB file.
    lncrnas, diseases : path, optional
        Names that are candidates even without a link. In their order, they also name the rows and
        columns of any matrix that has no names.
    disease_hierarchy : path, optional
        An OBO file, whose exact synonyms and ids also resolve names; MeSH tree numbers; or a
        table of ``child, parent``. It adds to MONDO.
    disease_similarity, lncrna_similarity : path, optional
        A named square matrix. It must not have been computed from the links.
    lncrna_sequences : path, optional
        FASTA whose headers start with the gene's name, or a table of ``lncrna, sequence``.
    lncrna_mirna, mirna_disease : path, optional
        Lists of pairs, such as the exports of starBase and HMDD, or 0/1 matrices.
    genes : path, optional
        A GENCODE or Ensembl GTF or GFF3, or a table of genes. Each lncRNA becomes a candidate.
    former_genes : path, optional
        An older annotation. Backtests use it in place of `genes`, and models read only its names.
    expression : path, optional
        GTEx's GCT, or genes x samples.
    differential_expression : dict, path or list, optional
        DESeq2, limma or edgeR results by disease, or a table of ``gene, disease,
        log2_fold_change``. A list may mix such tables with ``(disease, path)``.
    lncrna_features, disease_features, pair_features : path, optional
        Any numbers, with gaps, in one row for each name or each pair of ``lncrna, disease``. They
        must not have been computed from the links.
    gene_aliases : path, optional
        An HGNC table. It gives each gene's approved symbol and its kind.
    disease_synonyms : path, optional
        Your own table of ``synonym, disease``, applied before any ontology.
    papers : path or DataFrame, optional
        Titles, as `update_papers` keeps them or PubMed saves them as CSV. A pair that one names is
        a link, which weighs half as much as a curated one.
    {species}
    lncrna_column, disease_column : str, optional
        The headers to use in `associations`, where they are unusual or ambiguous. For a file
        without a header, the columns' numbers, from 1.
    label_column : str, optional
        The header of the column that says which rows are links, or "none" if all are.
    {result_options}
    {encoding}
    names_as_typed : bool, default=False
        Use no built-in vocabulary or hierarchy. Only case and punctuation fold, and only the
        aliases and ontology that you give apply.

    Returns
    -------
    Dataset

    Raises
    ------
    ValueError
        If a file cannot be read without guessing. The message names the file and the cause.
    """
    return read_onto(BuiltIn(), **locals())


@dataclass
class BuiltIn:
    """What a public data set has read, for a user's files to add to."""

    log: ReadLog = field(default_factory=ReadLog)
    reports: list[pd.DataFrame] = field(default_factory=list)
    tables: Tables = field(default_factory=dict)
    genes: GeneSources = field(default_factory=GeneSources)
    retracted_papers: frozenset[str] = frozenset()


def read_onto(base: BuiltIn, **given: Any) -> Dataset:
    """Add the files that all the arguments of `read_dataset` name to `base`."""
    log, as_typed = base.log, given["names_as_typed"]
    open_file = partial(File, log=log, encoding=given["encoding"])
    columns = {role: given[f"{role}_column"] for role in (*SIDES, "label")}
    options = LinkOptions(given["species"], {role: str(v) for role, v in columns.items() if v})
    read = partial(_read_table, given=given, open_file=open_file, options=options)
    if not given["differential_expression"] and _result_options(given) != ResultOptions():
        raise ValueError("group, positive_in and log_base go with differential_expression.")

    # The lists come first, since they may name the rows and columns of any other table.
    tables = {f"{side}s": read(f"{side}s") for side in SIDES if given[f"{side}s"]}
    options.lists = {name.removesuffix("s"): own[0][1] for name, own in tables.items()}
    reports = _read_files(
        given["associations"], partial(open_file, role="associations"), options, base.reports
    )
    tables |= {name: read(name) for name in SIDE_TABLES if given[name] and name not in tables}
    for role, header in options.columns.items():
        if role not in options.found and header.casefold() != "none":
            raise ValueError(
                f"No file has the {role} column {header!r}. {' '.join(log.headlines())}"
            )
    aliases = given["gene_aliases"] and open_file(given["gene_aliases"], role="gene_aliases")
    genes = GeneTable(_gene_sources(base, tables, aliases), as_typed)
    for name, public in base.tables.items():
        # Two annotations may be of different assemblies, so the user's stands alone.
        if SIDE_TABLES[name].kind != "Annotation" or name not in tables:
            tables[name] = tables.get(name, []) + public

    synonyms = None
    if given["disease_synonyms"]:
        file = open_file(given["disease_synonyms"], role="disease_synonyms")
        synonyms = _tables.read_disease_synonyms(file)
    ontology, lexicon = None, None
    for source, found in tables.get("disease_hierarchy", ()):
        named = [*reports["disease"].unique(), *options.lists.get("disease", ())]
        identity = _diseases(synonyms, None, None, as_typed).identity
        edges, ontology, lexicon = _hierarchy(found, named, identity)
        tables["disease_hierarchy"] = [(source, edges)]
    diseases = _diseases(synonyms, ontology, lexicon, as_typed)

    literature = Literature(retracted_papers=base.retracted_papers)
    if given["papers"] is not None:
        papers = read_papers(given["papers"], log, given["encoding"])
        reports, mentions = read_titles(papers, reports, genes, diseases, log)
        retracted = base.retracted_papers.union(papers.table.query("kind == 'retracted'")["pmid"])
        literature = Literature(mentions, retracted_papers=retracted, as_of=papers.as_of)
    return merge_tables(reports, tables, genes, diseases, literature, log)


@fill_doc
def read_reports(
    paths: Paths, data: Dataset, *, species: str = "human", encoding: str | None = None
) -> pd.DataFrame:
    """Read other databases under the names of `data`, to check candidates against.

    Parameters
    ----------
    paths : path or list of paths
        Files such as `read_dataset` takes for `associations`.
    data : Dataset
        Its aliases and synonyms are applied, and its log gets the account of the reading.
    {species}
    {encoding}

    Returns
    -------
    DataFrame
        One row a report, with the columns ``lncrna, disease, source, pmid, year``. A name that
        `data` does not know stays as typed, since it may be a subtype or a twin of one it knows.
    """
    open_file = partial(File, log=data.log, encoding=encoding, role="check")
    reports = _read_files(paths, open_file, LinkOptions(species))
    is_retracted = reports["pmid"].isin(data.literature.retracted_papers)
    entries = ((pmid, "retracted") for pmid in reports["pmid"][is_retracted].unique())
    data.log.record("check", "left out", "retracted paper(s)", entries)
    reports, shared = reports[reports["linked"] & ~is_retracted], False
    for side in SIDES:
        nodes = data.match(side, reports[side].unique())
        lacking = reports[~reports[side].isin(nodes)].drop_duplicates(["source", side])
        for source, rows in lacking.groupby("source"):
            entries = ((name, "not in the data") for name in rows[side])
            data.log.record(source, "unmatched", f"{side} names of this check", entries)
        reports = reports.assign(**{side: reports[side].map(nodes).fillna(reports[side])})
        shared |= bool(nodes)
    if not shared:
        raise ValueError("The files to check against share no lncRNA or disease with the data.")
    if data.evidence is None or data.evidence.reindex(columns=["pmid"])["pmid"].isna().all():
        text = "the links cite no papers, so a confirmation may not be independent"
        data.log.note("check", text, len(data.associations))
    return reports[["lncrna", "disease", "source", "pmid", "year"]].reset_index(drop=True)


def read_scores(path: FilePath, log: ReadLog) -> pd.DataFrame:
    """Read a table of ``cv, fold, lncrna, disease, score`` and any ``model``, names as typed."""
    table = _tables.read_table(File(path, log), ["cv", "fold", *SIDES, "score"], ["model"])
    folds, scores = _tables.to_numbers(table[["fold", "score"]]).T
    return table.assign(fold=folds, score=scores)


def _each_file(files: Results) -> list[tuple[str | None, FilePath]]:
    """List each file, after any disease that it was given for."""
    if isinstance(files, Mapping):
        return list(files.items())
    listed = [files] if isinstance(files, str | PathLike) else files
    return [entry if isinstance(entry, tuple) else (None, entry) for entry in listed]


def _read_table(
    name: str, given: dict[str, Any], open_file: Callable[..., File], options: LinkOptions
) -> list[tuple[str, Any]]:
    """Read each file that was given for a side table."""
    declared, found = SIDE_TABLES[name], []
    reader = getattr(_tables, declared.reader)
    sift = _tables.gene_lines if declared.kind == "Annotation" else None
    for disease, path in _each_file(given[name]):
        file = open_file(path, sift=sift, role=name, in_parts=declared.kind == "Square")
        if declared.kind == "FoldChanges":
            table = reader(file, declared.keys, options, disease, _result_options(given))
            found.append((file.name, table.assign(is_own=True)))
        else:
            found.append((file.name, reader(file, declared.keys, options)))
    return found


def _result_options(given: dict[str, Any]) -> ResultOptions:
    return ResultOptions(given["group"], given["positive_in"], given["log_base"])


def _gene_sources(base: BuiltIn, own: Tables, aliases: File | None) -> GeneSources:
    """Gather the annotations. A public one that the user's replaces still gives names and ids."""
    sources = replace(base.genes)
    if aliases:
        sources.hgnc = [_tables.read_gene_aliases(aliases), *sources.hgnc]
        sources.labels = [aliases.name, *sources.labels]
    for name, role in (("genes", "annotation"), ("former_genes", "former")):
        annotations = [*own.get(name, ()), *base.tables.get(name, ())]
        if annotations:
            setattr(sources, role, annotations[0][1])
            sources.releases = [*(table for _, table in annotations[1:]), *sources.releases]
        if annotations and name == "genes":
            sources.labels = [annotations[0][0], *sources.labels]
    return sources


def _read_files(
    paths: Paths,
    open_file: Callable[[FilePath], File],
    options: LinkOptions,
    others: Sequence[pd.DataFrame] = (),
) -> pd.DataFrame:
    paths = [paths] if isinstance(paths, str | PathLike) else paths
    if not len(paths) + len(others):
        raise ValueError("No file of associations was given.")
    tables = [*others, *(_tables.read_links(open_file(path), SIDES, options) for path in paths)]
    reports = pd.concat(tables, ignore_index=True).astype({"linked": bool})
    check_limit("The input", len(reports), "rows")
    if not reports["linked"].any():
        raise ValueError(f"There are no links in {quote(Path(path).name for path in paths)}.")
    return reports


def _hierarchy(
    found: Ontology | pd.DataFrame, diseases: list[str], identity: Callable[[str], str]
) -> tuple[pd.DataFrame, Vocabulary | None, Lexicon]:
    if isinstance(found, Ontology):
        edges, vocabulary, synonyms = found.edges, found.vocabulary, found.synonyms
    else:
        edges = _tables.mesh_edges(found, diseases, identity) if "tree_number" in found else found
        vocabulary, synonyms = None, []
    pairs = edges[["child", "parent"]].to_numpy()
    labels = [(term, term) for term in np.unique(pairs)]
    return edges, vocabulary, Lexicon(pairs.tolist(), [*labels, *synonyms])


def _diseases(
    synonyms: Vocabulary | None,
    ontology: Vocabulary | None,
    lexicon: Lexicon | None,
    as_typed: bool,
) -> Resolver:
    if as_typed:
        return Resolver("disease", [v for v in (synonyms, ontology) if v])
    return DiseaseResolver(synonyms, ontology, lexicon)
