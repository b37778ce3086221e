"""Telling for certain whether a model is the one whose folds were kept."""

import io
import pickle
import site
import sys
import sysconfig
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import joblib

import sklnc
from sklnc._cache import CODE_STAMP

_LIBRARIES = "numpy scipy pandas scikit-learn imbalanced-learn lightgbm snapml torch skorch joblib"


@cache
def versions() -> dict[str, str]:
    """Return the versions of the packages that can change a figure."""
    found = {n: p.version for n in _LIBRARIES.split() for p in metadata.distributions(name=n)}
    return {"sklnc": sklnc.__version__, **found}


def fingerprint(model: Any) -> str | None:
    """Hash a model's parameters and the versions of its code; None if any code is the user's own.

    That code has no version. It may have been edited, and it may read anything.
    """
    try:
        finder = _ModuleFinder()
        finder.dump(model)
        stamps = [_library_stamp(module) for module in sorted(finder.modules)]
        return joblib.hash((model, stamps, versions(), CODE_STAMP))
    except Exception:  # also whatever does not pickle, such as a lambda
        return None


class _ModuleFinder(pickle.Pickler):
    """Notes the module of every class and function in an object, since pickling meets them all."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO())
        self.modules: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        if module := getattr(value, "__module__", None):
            self.modules.add(module)
        return NotImplemented


def _library_stamp(module: str) -> tuple[int, int] | None:
    """Return the size and time of an installed module, which change if it is installed again."""
    file = getattr(sys.modules[module], "__file__", None) or ""
    package = module.partition(".")[0]
    if package == "sklnc" or (not file and package in sys.stdlib_module_names):
        return None
    homes = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    if module == "__main__" or not any(Path(file).is_relative_to(home) for home in homes):
        raise ValueError(f"{module} is the user's own code.")
    stat = Path(file).stat()
    return stat.st_size, stat.st_mtime_ns
