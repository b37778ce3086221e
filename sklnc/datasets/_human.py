"""The human genome with its literature, from public sources."""

import inspect
import warnings
from dataclasses import replace
from typing import Any

from sklnc._docs import fill_doc
from sklnc._side_tables import SIDE_TABLES
from sklnc.datasets._dataset import Dataset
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
    starbase,
)
from sklnc.datasets._tables import FilePath

#: In the order in which they are read.
HUMAN = [
    module.SOURCE
    for module in (
        lncrnadisease,
        lnc2cancer,
        hmdd,
        starbase,
        hgnc,
        ensembl,
        gencode,
        gtex,
        gepia2,
        cls3,
    )
]

_DESCR = f"""\
Every annotated human lncRNA, with its locus, expression, and fold changes in 28 cancers. The
literature ends in 2020, so search for newer papers on a candidate before you start work on it.

{credit(HUMAN)}

GEPIA2 lists only changes of twofold or more. It went online in 2017 and people choose genes from
it, so the lists partly foresee where people will look."""


@fill_doc
def fetch_human(
    data_home: FilePath | None = None, *, associations: Paths = (), **files: Any
) -> Dataset:
    """Load every annotated human lncRNA, with its biology and the literature up to 2020.

    Parameters
    ----------
    {data_home}
    associations : path or list of paths, optional
        Your own links, which add to the public ones.
    **files
        Any other argument of `read_dataset`. Your tables add to the public ones, but your `genes`
        takes the place of the annotation.

    Returns
    -------
    Dataset
        Its `DESCR` gives the makers, the dates and the terms.
    """
    given = inspect.signature(read_dataset).bind(associations, **files)
    given.apply_defaults()
    base = _read_sources(data_home)
    base.log.settle()
    base.log.decide("human", "the literature ends in 2020; search for newer papers on a candidate")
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
            elif name in SIDE_TABLES:
                base.tables.setdefault(name, []).append((reading.label, table))
            else:
                setattr(base.genes, name, table)
    return base
