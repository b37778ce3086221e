"""The human genome with its literature, from public sources."""

import inspect
import warnings
from dataclasses import replace
from typing import Any, Literal

import pandas as pd

from sklnc._docs import fill_doc
from sklnc._side_tables import SIDE_TABLES
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._literature import current_papers
from sklnc.datasets._read import BuiltIn, Paths, read_dataset, read_onto
from sklnc.datasets._sources import (
    Parsed,
    Reading,
    cls3,
    credit,
    ensembl,
    gencode,
    gepia2,
    gtex,
    hgnc,
    hmdd,
    lnc2cancer,
    lncrnadisease,
    lncrnadisease3,
    retractions,
    starbase,
)
from sklnc.datasets._tables import FilePath

# In the order in which they are read.
_MODULES = (
    *(lncrnadisease, lnc2cancer, lncrnadisease3, retractions, hmdd, starbase),
    *(hgnc, ensembl, gencode, gtex, gepia2, cls3),
)
HUMAN = [module.SOURCE for module in _MODULES]

_DESCR = f"""\
Every annotated human lncRNA, with its locus, expression, and fold changes in 28 cancers. The
curated links end between 2018 and 2023. Later ones come from the titles of papers in Europe PMC.

{credit(HUMAN)}

GEPIA2 lists only changes of twofold or more. It went online in 2017 and people choose genes from
it, so the lists partly foresee where people will look."""


@fill_doc
def fetch_human(
    data_home: FilePath | None = None,
    *,
    associations: Paths = (),
    papers: FilePath | pd.DataFrame | Literal[False] | None = None,
    **files: Any,
) -> Dataset:
    """Load every annotated human lncRNA, with its biology and its literature.

    Parameters
    ----------
    {data_home}
    associations : path or list of paths, optional
        Your own links, which add to the public ones.
    papers : path, DataFrame or False, optional
        Titles, to use in place of the `current_papers`, which are downloaded on first use and once
        a month. False takes none.
    **files
        Any other argument of `read_dataset`. Your tables add to the public ones, but your `genes`
        takes the place of the annotation.

    Returns
    -------
    Dataset
        Its `DESCR` gives the makers, the dates and the terms.
    """
    papers = current_papers(data_home) if papers is None else papers
    titles = None if papers is False else papers
    given = inspect.signature(read_dataset).bind(associations, papers=titles, **files)
    given.apply_defaults()
    base = _read_sources(data_home)
    base.log.settle()
    if titles is None:
        text = "no titles of recent papers are on disk; `sklnc update` or --papers FILE adds them"
        base.log.decide("human", text)
    return replace(read_onto(base, **given.arguments), name="human", DESCR=_DESCR)


def _read_sources(data_home: FilePath | None) -> BuiltIn:
    base = BuiltIn()
    earlier: Parsed = {}
    for source in HUMAN:
        reading = Reading(source, data_home, base.log, earlier)
        # The log has the warnings, and the user can mend none.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            parsed = source.parse(reading)
        earlier |= parsed
        for name, table in parsed.items():
            if name == "associations":
                base.reports.append(table)
            elif name == "retracted_papers":
                base.retracted_papers = table
            elif name in SIDE_TABLES:
                base.tables.setdefault(name, []).append((reading.label, table))
            else:
                setattr(base.genes, name, table)
    return base
