"""Leak-free prediction of lncRNA-disease links, as scikit-learn parts."""

from typing import TYPE_CHECKING, Any

from sklnc import _cache  # noqa: F401  (first, to note how the code stands before any is loaded)

if TYPE_CHECKING:
    from sklnc.graph import SideInfo

__version__ = "0.1.0"
__all__ = ["SideInfo", "__version__"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `sklnc --help` does not wait for pandas.
    if name == "SideInfo":
        from sklnc.graph import SideInfo

        return SideInfo
    raise AttributeError(f"module 'sklnc' has no attribute {name!r}")
