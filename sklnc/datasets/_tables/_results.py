"""Reading a table of differential expression."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sklnc._utils import count, quote
from sklnc.datasets._names import clean
from sklnc.datasets._tables._changes import read_adjusted_p, read_changes
from sklnc.datasets._tables._columns import (
    SAMPLED_ROWS,
    Header,
    below_header,
    describe_columns,
    each_distinct,
    require_filled,
    to_numbers,
)
from sklnc.datasets._tables._contrasts import ResultOptions, choose_contrast, find_direction
from sklnc.datasets._tables._files import File
from sklnc.datasets._tables._gene_columns import (
    NO_NAME,
    gene_header,
    gene_names,
    naming_columns,
    require_genes,
    with_genes,
)
from sklnc.datasets._tables._links import LinkOptions
from sklnc.datasets._tables._sheets import Sheet, read_sheets
from sklnc.datasets._tables._statistics import find_adjusted_p, find_changes

_DESEQ2 = "gene", "baseMean", "log2FoldChange", "lfcSE", "stat", "pvalue", "padj"
_WORDS = {
    "gene_name": "names",
    "ensembl_id": "ids",
    "transcript_id": "transcript ids",
    "entrez_id": "Entrez ids",
    "log2_fold_change": "fold changes",
    "adjusted_p": "adjusted p",
    "biotype": "biotypes",
    "disease": "diseases",
}


@dataclass(frozen=True, eq=False)
class Results:
    """One comparison of a table.

    Attributes
    ----------
    sheet : Sheet
    header : Header
    genes : DataFrame
        By row number: ``gene, ensembl_id, other_id``, any ``log2_fold_change`` and ``adjusted_p``,
        and the header's other roles.
    direction : str
        What a positive change was taken to mean; empty if there are no changes.
    """

    sheet: Sheet
    header: Header
    genes: pd.DataFrame
    direction: str


def read_fold_changes(
    file: File,
    keys: Sequence[str],
    options: LinkOptions,
    disease: str | None = None,
    result_options: ResultOptions | None = None,
) -> pd.DataFrame:
    """Read the results for one `disease`, or a long table that names its diseases.

    ``attrs["direction"]`` says what a positive change was taken to mean.
    """
    headers = {sheet: result_header(sheet, ["disease", "source"]) for sheet in read_sheets(file)}
    results = read_results(headers, result_options or ResultOptions())
    sheet, table = results.sheet, results.genes
    if "log2_fold_change" not in table:
        raise sheet.error(
            "there is no column of fold changes, such as log2FoldChange or logFC. "
            f"{describe_columns(sheet, results.header.row or sheet.cells.index[0])} Raw counts "
            "need DESeq2, limma or edgeR first."
        )
    table = with_genes(table, sheet)
    if "disease" in table:
        named = require_filled(table, ["disease"], sheet)["disease"].unique()
        file.check_spelling(named)
        if disease and len(named) > 1:
            raise sheet.error(f"it has results for {quote(named)}, so give it without {disease}=.")
    elif not disease:
        raise sheet.error(f"it names no disease. Give it as DISEASE={file.name}.")
    if disease:
        table = table.assign(disease=disease)
    if "source" not in table:
        table = table.assign(source=file.name)
    sheet.decide(f"{count(len(table), 'fold change(s)')} in {quote(table['disease'].unique(), 3)}")
    table.attrs["direction"] = results.direction
    return table


def result_header(sheet: Sheet, roles: Sequence[str]) -> Header:
    """Find the genes and these `roles`. DESeq2's columns are known even without their titles."""
    header = gene_header(sheet, roles)
    if header.row or not _is_deseq2(to_numbers(sheet.cells.iloc[:SAMPLED_ROWS, 1 : len(_DESEQ2)])):
        return header
    return replace(header, titles=header.titles | dict(zip(header.titles, _DESEQ2, strict=False)))


def read_results(headers: dict[Sheet, Header], options: ResultOptions) -> Results:
    """Read the one comparison that is meant, of the sheets that look most like results."""
    merits = {sheet: _merit(sheet, header) for sheet, header in headers.items()}
    sheets = [sheet for sheet in headers if merits[sheet] == max(merits.values())]
    for sheet in sheets:
        require_genes(sheet, headers[sheet])
    contrast = choose_contrast({sheet: headers[sheet] for sheet in sheets}, options.group)
    sheet, header, change = contrast.sheet, contrast.header, contrast.change
    sheet.leave_out(other for other in headers if other is not sheet)
    body = below_header(sheet, header.row, header.titles).loc[contrast.rows]
    genes, places = gene_names(body, header), dict(header.places)
    sheet.file.check_spelling(genes["gene"])
    for role in places.keys() & {"biotype", "disease", "source"}:
        genes[role] = each_distinct(body[places[role]], clean)
    if "biotype" in genes:
        genes["biotype"] = genes["biotype"].replace(NO_NAME, "")
    if not header.row:
        _account_for_no_header(sheet, header, has_changes=change is not None)
    direction = ""
    if change:
        sign, direction = find_direction(contrast, options.positive_in)
        genes["log2_fold_change"] = sign * read_changes(contrast, change, options.log_base)
        places["log2_fold_change"] = change.column
    elif options.positive_in or options.log_base:
        raise sheet.error("it has no fold changes, so it takes no --positive-in or --log-base.")
    if column := find_adjusted_p(sheet, header, change):
        genes["adjusted_p"], places["adjusted_p"] = read_adjusted_p(contrast, column), column
    header = replace(header, places=places)
    if sheet.cells.shape[1] > 1:
        sheet.decide(f"{count(len(genes), 'gene(s)')}; {_describe(header)}")
    if change:
        counted = "all changes count, as there is no adjusted p"
        if "adjusted_p" in genes and genes["adjusted_p"].notna().any():
            counted = "changes with an adjusted p under 0.05 count"
        sheet.decide(f"{direction}; {counted}")
    return Results(sheet, header, genes, direction)


def distinct_titles(header: Header) -> dict[int, str]:
    """Add the column's number to a title that is blank, or that an earlier column has."""
    titles = pd.Series(header.titles, dtype=object)
    numbered = (titles + " column " + titles.index.astype(str)).str.strip()
    return titles.mask((titles == "") | titles.duplicated(), numbered).to_dict()


def _merit(sheet: Sheet, header: Header) -> tuple[bool, bool, bool]:
    if not (naming := naming_columns(header)):
        return False, False, False
    # A sheet of notes has sentences, where one of genes has single words.
    names = sheet.cells.loc[header.row + 1 :, naming[-1]].head(SAMPLED_ROWS)
    is_of_words = names.str.strip().str.contains(" ").mean() < 0.5
    return True, bool(find_changes(sheet, header)), bool(is_of_words)


def _is_deseq2(numbers: np.ndarray) -> bool:
    """Recognise DESeq2's six columns by how they hang together."""
    numbers = numbers[np.isfinite(numbers).all(axis=1)]
    if not len(numbers) or numbers.shape[1] < len(_DESEQ2) - 1:
        return False
    mean, change, error, wald, p, adjusted = numbers.T
    in_range = (mean >= 0) & (error > 0) & (p >= 0) & (p <= adjusted) & (adjusted <= 1)
    # Shrinkage makes a change smaller than its statistic says, but leaves its sign.
    agrees = (change * wald >= 0) & (np.abs(change) <= 2 * np.abs(wald * error) + 0.1)
    return bool(in_range.all() and agrees.mean() > 0.9)


def _account_for_no_header(sheet: Sheet, header: Header, has_changes: bool) -> None:
    numbers = to_numbers(sheet.cells.head(SAMPLED_ROWS).drop(columns=naming_columns(header)))
    n_columns = np.isfinite(numbers).any(axis=0).sum()
    if has_changes:
        sheet.decide("it has no header, but its numbers are DESeq2's, as Galaxy saves them")
    elif n_columns > 1:
        raise sheet.error(
            "it has no header to say which of its numbers are the fold changes. Add a first row "
            "with titles such as gene, log2FoldChange and padj, or give the genes alone."
        )
    elif n_columns:
        sheet.decide("its numbers are not used, as no header says what they are")


def _describe(header: Header) -> str:
    """Say which column was read as what."""
    titles, places = distinct_titles(header), header.places
    found = [f"{word} from {titles[places[r]]!r}" for r, word in _WORDS.items() if r in places]
    if "log2_fold_change" not in places:
        found.append("no column of fold changes")
    return "; ".join(found)
