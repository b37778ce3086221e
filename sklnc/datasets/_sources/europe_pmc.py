"""Europe PMC: the titles, which `_literature` downloads. Their release is their date."""

from sklnc.datasets._sources import Source

SOURCE = Source(
    name="Europe PMC",
    release="",
    citation="Rosonovski et al. 2024",
    reference="Rosonovski S et al. Europe PMC in 2023. Nucleic Acids Res 2024;52:D1668. "
    "doi:10.1093/nar/gkad1085",
    terms="the titles of papers.",
)
