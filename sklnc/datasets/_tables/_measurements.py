"""Reading what was measured of each gene: expression and fold changes."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from sklnc._utils import count, quote
from sklnc.datasets._tables import _rows as rows
from sklnc.datasets._tables._columns import (
    Header,
    describe_columns,
    read_columns,
    require_filled,
    to_numbers,
)
from sklnc.datasets._tables._files import File
from sklnc.datasets._tables._headers import header_key, locate
from sklnc.datasets._tables._links import LinkOptions
from sklnc.datasets._tables._matrix import matrix_header
from sklnc.datasets._tables._numbers import numbers_in
from sklnc.datasets._tables._sheets import Sheet, read_sheets
from sklnc.graph import describe_non_logs

ENSEMBL_ID = r"(?i)ENS[A-Z]*G\d+(?:\.\d+)?(?:_\w+)?"
NO_NAME = ["", "NA", "nan", "None", "-", "."]

_NO_SAMPLE = re.compile(r"(gene|exonic|effective)?(length|width|start|end|strand)|chr\w*|entrez\w*")


def read_expression(file: File, keys: Sequence[str], options: LinkOptions) -> pd.DataFrame:
    """Read a GCT file or genes x samples, as ``gene, ensembl_id`` and a column for each sample."""
    sheet, header = find_genes(file, [])
    genes = read_gene_names(sheet, header)
    # An untitled column before the names only numbers the rows.
    others = {c: t for c, t in header.titles.items() if t or c > min(header.places.values())}
    about = {c: title for c, title in others.items() if _NO_SAMPLE.fullmatch(header_key(title))}
    sheet.record("left out", "column(s) that are no sample", ((t, "") for t in about.values()))
    columns = [c for c in others if c not in about and c not in header.places.values()]
    levels = numbers_in(sheet, header, genes.index, columns)
    shape = f"{count(len(genes), 'gene(s)')} in {count(levels.shape[1], 'sample(s)')}"
    file.log.decide(sheet.source, f"expression of {shape}")
    return genes.join(levels)


def read_fold_changes(
    file: File, keys: Sequence[str], options: LinkOptions, disease: str | None = None
) -> pd.DataFrame:
    """Read the results for one `disease`, or a long table that names its diseases."""
    sheet, header = find_genes(file, ["log2_fold_change", "adjusted_p", "disease", "source"])
    if "log2_fold_change" not in header.places:
        raise sheet.error(
            "there is no column of log2 fold changes, such as log2FoldChange or logFC. "
            f"{describe_columns(sheet, header.row or sheet.cells.index[0])} Raw counts need "
            "DESeq2, limma or edgeR first, and plain ratios their logarithm."
        )
    table = read_gene_names(sheet, header)
    if "disease" in table:
        named = require_filled(table, ["disease"], sheet)["disease"].unique()
        if disease and len(named) > 1:
            raise sheet.error(f"it has results for {quote(named)}, so give it without {disease}=.")
    elif not disease:
        raise sheet.error(f"it names no disease. Give it as DISEASE={file.name}.")
    table = table.assign(**read_statistics(sheet, header, table.index))
    title = header.titles[header.places["log2_fold_change"]]
    table = table.assign(disease=disease) if disease else table
    counted = "all count, as there is no adjusted p"
    if "adjusted_p" in table:
        counted = f"those with {header.titles[header.places['adjusted_p']]!r} under 0.05 count"
    diseases = quote(table["disease"].unique(), 3)
    file.log.decide(
        sheet.source, f"{len(table):,} fold changes ({title!r}) in {diseases}; {counted}"
    )
    return table if "source" in table else table.assign(source=file.name)


def read_statistics(sheet: Sheet, header: Header, index: pd.Index) -> dict[str, pd.Series]:
    """Parse the fold changes and the adjusted p of some rows, as far as the header has them."""
    found: dict[str, pd.Series] = {
        role: numbers_in(sheet, header, index, [header.places[role]], strict=True).iloc[:, 0]
        for role in ("log2_fold_change", "adjusted_p")
        if role in header.places
    }
    if "log2_fold_change" in found:
        changes = found["log2_fold_change"].dropna().to_numpy()
        if fault := describe_non_logs(changes) or "is empty" * (not len(changes)):
            title = header.titles[header.places["log2_fold_change"]]
            raise sheet.error(f"the column {title!r} {fault}.")
    return found


def find_genes(file: File, roles: list[str]) -> tuple[Sheet, Header]:
    """Find the header with these `roles`, the Ensembl ids by their spelling, and the symbols."""
    headers = {sheet: gene_header(sheet, roles) for sheet in read_sheets(file)}
    sheet = max(headers, key=lambda sheet: (len(headers[sheet].places), sheet.cells.shape[1] > 1))
    others = ((other.source, "") for other in headers if other is not sheet)
    file.log.record(file.name, "left out", "further sheet(s)", others)
    if not headers[sheet].places.keys() & {"gene_name", "ensembl_id"}:
        raise sheet.error("no column holds gene symbols or Ensembl ids.")
    return sheet, headers[sheet]


def read_gene_names(sheet: Sheet, header: Header) -> pd.DataFrame:
    """Read the columns of a header. ``gene`` is the symbol or, for want of one, ``ensembl_id``."""
    table = read_columns(sheet, header, [])
    names = table.reindex(columns=["gene_name", "ensembl_id"], fill_value="").replace(NO_NAME, "")
    genes = names["gene_name"].where(names["gene_name"] != "", names["ensembl_id"])
    nameless = ((f"row {row}", "") for row in table.index[genes == ""])
    sheet.record("left out", "row(s) without a gene", nameless)
    is_total = genes.map(rows.is_total).astype(bool)
    totals = ((name, f"row {row}: left out") for row, name in genes[is_total].items())
    sheet.record("warning", "row(s) of totals, left out", totals)
    rows.warn_of_dates(genes.unique().tolist(), sheet)
    table = table.drop(columns=names.columns, errors="ignore")
    return table.assign(gene=genes, ensembl_id=names["ensembl_id"])[(genes != "") & ~is_total]


def gene_header(sheet: Sheet, roles: list[str]) -> Header:
    """Find the columns of these `roles` in one sheet, and those that name the genes."""
    row, titles = matrix_header(sheet)
    sample = sheet.cells.loc[row + 1 :].head(500)
    places = {}
    for role, found in locate(titles, roles, {}).items():
        if found[1:]:
            columns = quote(titles[column] for column in found)
            raise sheet.error(f"the {role} could be in any of {columns}. Keep one.")
        places[role] = found[0]
    if sample.empty:
        return Header(row, titles, places)
    text_share = pd.Series(np.isnan(to_numbers(sample, blank=0)).mean(axis=0), sample.columns)
    texts = {c: sample[c].str.strip() for c in sample if text_share[c] and c not in places.values()}
    ids = [c for c, cells in texts.items() if cells.str.fullmatch(ENSEMBL_ID).mean() > 0.5]
    # A column of descriptions may have the title "name", and one of symbols may be mostly blank.
    words = {
        c: titles[c] for c in texts if c not in ids[:1] and texts[c].str.contains(" ").mean() <= 0.5
    }
    untitled = [] if ids else [column for column in words if text_share[column] > 0.5]
    titled = locate(words, ["gene_name"], {}).get("gene_name", untitled)
    if not ids and not titled and _are_ids(sheet.cells.loc[row + 1 :].iloc[:, 0]):
        titled = [sample.columns[0]]
    naming = {"ensembl_id": ids, "gene_name": titled}
    return Header(row, titles, places | {role: c[0] for role, c in naming.items() if c})


def _are_ids(cells: pd.Series) -> bool:
    """Tell Entrez ids from row numbers, which stay near the number of rows."""
    return bool(cells.str.isdecimal().all() and cells.astype(float).max() > 1000 + 2 * len(cells))
