"""What the pages share: their templates, and figures that can run nothing."""

import base64
from typing import Any

import jinja2

import sklnc
from sklnc.datasets import Dataset

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("sklnc.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"thousands": "{:,.0f}".format}


def render(template: str, data: Dataset, **values: Any) -> str:
    """Fill in a page."""
    return TEMPLATES.get_template(template).render(data=data, version=sklnc.__version__, **values)


def as_image(svg: bytes) -> str:
    """Return a drawing as a data address. As an image, it can run nothing."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()


def drawing(template: str, **values: Any) -> str:
    """Fill in a drawing. A shortlist's page has these, since matplotlib is slow to load."""
    return as_image(TEMPLATES.get_template(template).render(**values).strip().encode())
