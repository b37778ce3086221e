"""Leak-free prediction of lncRNA-disease links, as scikit-learn parts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sklnc import _cache  # noqa: F401  (first, to note how the code stands before any is loaded)

if TYPE_CHECKING:
    from sklnc.graph import SideInfo
    from sklnc.shortlists import Shortlist, shortlist

__version__ = "0.3.0"
__all__ = ["Shortlist", "SideInfo", "__version__", "shortlist"]

_HOMES = {"SideInfo": "graph", "Shortlist": "shortlists", "shortlist": "shortlists"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `sklnc --help` does not wait for pandas.
    if name in _HOMES:
        return getattr(import_module(f"sklnc.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'sklnc' has no attribute {name!r}")
