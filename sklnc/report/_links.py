"""Where to read up on a gene, a disease or a paper."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote

import pandas as pd
from markupsafe import Markup

from sklnc.datasets import Dataset

_PAPER = re.compile(r"(PMID \d+|DOI 10\.\d+/[^\s;]*[^\s;,.)])")
_HGNC = "https://www.genenames.org"


def gene_links(data: Dataset, names: Iterable[str]) -> pd.DataFrame:
    """Return each gene's ids, its ``locus_type``, and the ``url`` of its page or of a search."""
    table = data.gene_table.records(dict.fromkeys(names))
    urls = [
        ""
        if data.synthetic
        else id_url(hgnc or ensembl) or _search(f"{_HGNC}/tools/search/#!/?query=", name)
        for name, hgnc, ensembl, _ in table.itertuples()
    ]
    return table.assign(url=urls)


def disease_links(data: Dataset, names: Iterable[str]) -> pd.DataFrame:
    """Return each disease's ``disease_id`` and ``url``: its term, or else a search for it."""
    ids = {name: data.identifier("disease", name) or "" for name in dict.fromkeys(names)}
    urls = [
        ""
        if data.synthetic
        else id_url(id_) or _search("https://www.ebi.ac.uk/ols4/search?q=", name)
        for name, id_ in ids.items()
    ]
    return pd.DataFrame({"disease_id": ids.values(), "url": urls}, list(ids), dtype=object)


def id_url(text: str) -> str:
    """Return the page of a gene's or a disease's id, or of a labelled paper; else nothing."""
    if re.fullmatch(r"HGNC:\d+", text):
        return f"{_HGNC}/data/gene-symbol-report/#!/hgnc_id/{text}"
    if re.fullmatch(r"ENS[A-Z]*G\d+", text):
        return f"https://www.ensembl.org/id/{text}"
    if match := re.fullmatch(r"MONDO:(\d+)", text):
        return f"https://purl.obolibrary.org/obo/MONDO_{match[1]}"
    if not _PAPER.fullmatch(text):
        return ""
    kind, id_ = text.split()
    return (
        f"https://pubmed.ncbi.nlm.nih.gov/{id_}/"
        if kind == "PMID"
        else f"https://doi.org/{quote(id_)}"
    )


def with_paper_links(titles: Mapping[str, str], text: str) -> Markup:
    """Escape a text, and link each labelled paper in it. Pointing at one shows any of `titles`."""

    def link(paper: str) -> Markup:
        title = Markup(' title="{}"').format(titles[paper]) if paper in titles else ""
        return Markup('<a href="{}"{}>{}</a>').format(id_url(paper), title, paper)

    parts = enumerate(_PAPER.split(text))
    return Markup().join(link(part) if i % 2 else part for i, part in parts)


def _search(address: str, name: str) -> str:
    return address + quote(name[:200], safe="")
