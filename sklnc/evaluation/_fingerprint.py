"""Telling for certain whether a model is the one whose folds were kept."""

import dis
import io
import pickle
import re
import site
import sys
import sysconfig
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import joblib

import sklnc
from sklnc._cache import own_sources

_LIBRARIES = "numpy scipy pandas scikit-learn imbalanced-learn lightgbm snapml torch skorch joblib"
# Code that calls one of these depends on something that is neither code nor a parameter.
_READS_FILES = re.compile(
    r"open|load(?!_state).*|read.*|from_?(file|pretrained)|genfromtxt|exec|.*import.*"
)


@cache
def versions() -> dict[str, str]:
    """Return the versions of the packages that can change a figure."""
    found = {n: p.version for n in _LIBRARIES.split() for p in metadata.distributions(name=n)}
    return {"sklnc": sklnc.__version__, **found}


def fingerprint(model: Any) -> str | None:
    """Hash a model's parameters and all the code behind them; None if that cannot be certain."""
    try:
        (code := _Code()).dump(model)
        return joblib.hash((model, code.found, versions(), own_sources()))
    except Exception:  # such as a lambda, or code that reads a file
        return None


class _Code(pickle.Pickler):
    """Follows an object to the code that it refers to, as that stands in memory.

    A library counts by its file. The user's own code counts by its content, with every value,
    helper and module that it names, so an edit anywhere in it shows.
    """

    def __init__(self) -> None:
        super().__init__(io.BytesIO())
        self.found: dict[str, Any] = {}

    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, type | FunctionType | ModuleType) or value is str:
            return NotImplemented
        return str, (self._describe(value),)

    def _describe(self, value: Any) -> Any:
        """Return something that can be hashed in place of `value`, and note the code in it."""
        if isinstance(value, staticmethod | classmethod | property):
            return self._describe(value.fget if isinstance(value, property) else value.__func__)
        if not isinstance(value, type | FunctionType | ModuleType):
            (inner := _Code()).found = self.found
            inner.dump(value)
            return joblib.hash(value)
        module = value if isinstance(value, ModuleType) else sys.modules[value.__module__]
        name = f"{module.__name__}:{getattr(value, '__qualname__', '')}"
        if _is_library(module.__name__):
            file = getattr(module, "__file__", None)
            self.found[module.__name__] = file and (
                Path(file).stat().st_mtime,
                Path(file).stat().st_size,
            )
            return name
        if isinstance(value, FunctionType):
            name += f":{joblib.hash(_content(value.__code__))}"
        if name not in self.found or "<" in name:
            self.found[name] = None  # ends a cycle
            self.found[name] = {key: self._describe(part) for key, part in _parts(value).items()}
        return name


def _parts(value: Any) -> dict[str, Any]:
    """Return what a function, a class or a module depends on."""
    if not isinstance(value, FunctionType):
        own = {
            k: v
            for k, v in vars(value).items()
            if isinstance(v, FunctionType) or not _is_internal(k)
        }
        return own | {f"base {i}": base for i, base in enumerate(getattr(value, "__bases__", ()))}
    names = _names(value.__code__)
    cells = (cell.cell_contents for cell in value.__closure__ or ())
    return {
        **{name: value.__globals__[name] for name in sorted(names & value.__globals__.keys())},
        **dict(zip(value.__code__.co_freevars, cells, strict=True)),
        "defaults": (value.__defaults__, value.__kwdefaults__),
    }


def _is_internal(name: str) -> bool:
    """Recognise what Python and scikit-learn add to a class or a module."""
    return name.startswith(("__", "_abc_", "_sklearn_")) or name.endswith("_request")


def _content(code: CodeType) -> tuple[Any, ...]:
    constants = [_content(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    return (
        code.co_code,
        code.co_names,
        [sorted(map(repr, c)) if isinstance(c, frozenset) else c for c in constants],
    )


def _names(code: CodeType) -> set[str]:
    """Return the names that some code uses, or refuse code that reaches outside them."""
    imported = [step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME"]
    if any(map(_READS_FILES.fullmatch, code.co_names)) or not all(map(_is_library, imported)):
        raise ValueError("the code reads a file, or imports the user's code as it runs")
    return set(code.co_names).union(*(_names(c) for c in code.co_consts if isinstance(c, CodeType)))


def _is_library(module: str) -> bool:
    top = module.partition(".")[0]
    if top == "sklnc" or top in sys.stdlib_module_names:
        return True
    file = getattr(sys.modules.get(top), "__file__", None) or (
        top and top not in sys.modules and getattr(find_spec(top), "origin", None)
    )
    homes = [
        sysconfig.get_path("purelib"),
        sysconfig.get_path("platlib"),
        site.getusersitepackages(),
    ]
    return bool(file) and any(Path(str(file)).is_relative_to(home) for home in homes)
