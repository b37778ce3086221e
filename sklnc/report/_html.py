"""What the pages share: their templates, and figures that can run nothing."""

import base64
import io
import warnings
from collections.abc import Callable
from typing import Any

import jinja2
import matplotlib
from matplotlib.figure import Figure

import sklnc
from sklnc.datasets import Dataset
from sklnc.report._links import with_paper_links

# At this width, in inches, a figure's labels can be read on a phone.
_WIDTH = 4.0

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("sklnc.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"papers": with_paper_links, "thousands": "{:,.0f}".format}


def render(template: str, data: Dataset, **values: Any) -> str:
    """Fill in a page."""
    return TEMPLATES.get_template(template).render(data=data, version=sklnc.__version__, **values)


def image(draw: Callable[..., Any], height: float) -> str:
    """Draw a figure that is so many inches high, and return it as a data address."""
    figure, svg = Figure((_WIDTH, height), layout="constrained"), io.BytesIO()
    with (
        matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "sklnc"}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, with its own fonts
        draw(ax=figure.add_subplot())
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
