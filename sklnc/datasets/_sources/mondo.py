"""MONDO: the names and the hierarchy of diseases. A dependency holds it, and names the release."""

from sklnc.datasets._sources import Source

SOURCE = Source(
    name="MONDO",
    release="",
    citation="Vasilevsky et al. 2022",
    reference="Vasilevsky NA et al. Mondo: unifying diseases for the world, by the world. medRxiv "
    "2022. doi:10.1101/2022.04.13.22273750",
    terms="disease names. CC BY 4.0.",
)
