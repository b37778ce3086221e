"""Each public docstring is a manual: it has its sections, and each parameter in full."""

import ast
import dataclasses
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

from sklnc._docs import PLACEHOLDER, fill_doc

API_PAGE = Path(__file__).parents[1] / "docs" / "api.md"


def exported(name):
    """List what the API page renders under one heading: a module's names, or a single class."""
    target = pkgutil.resolve_name(name)
    if not inspect.ismodule(target):
        return [target]
    own = [n for n, v in vars(target).items() if getattr(v, "__module__", "") == name]
    return [getattr(target, n) for n in getattr(target, "__all__", own) if not n.startswith("_")]


PUBLIC = [v for name in re.findall(r"(?m)^::: (\S+)", API_PAGE.read_text()) for v in exported(name)]
CLASSES = {c.__name__: c for c in PUBLIC if inspect.isclass(c) and not issubclass(c, Warning)}
METHODS = [getattr(c, n) for c in CLASSES.values() for n in vars(c) if not n.startswith("_")]
FUNCTIONS = {
    f.__qualname__: f
    for f in PUBLIC + METHODS
    if inspect.isroutine(f) and f.__module__.startswith("sklnc") and f.__doc__
}


def check_parameters(target, entries):
    for name, parameter in inspect.signature(target).parameters.items():
        if name == "self" or name.startswith("_"):
            continue
        assert name in entries
        kind = entries[name]
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        assert kind, f"{name} has no type"
        default = parameter.default
        if stated := re.search(r"default=(.+)", kind):
            assert ast.literal_eval(stated[1]) == default, name
        elif kind.endswith("optional"):
            assert default in (None, (), "") or repr(default) == "<factory>", name
        else:  # only the fields of a result may leave their default unsaid
            assert default is parameter.empty or dataclasses.is_dataclass(target), name


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_has_its_sections_and_each_parameter(name, documented):
    kind = CLASSES[name]
    assert not PLACEHOLDER.search(kind.__doc__)
    assert documented(kind, "Attributes")
    assert all(documented(kind, "See Also").values() or [""]), "each says why it is related"
    assert ">>> " in kind.__doc__.partition("Examples\n")[2]
    fields = documented(kind, "Attributes") if dataclasses.is_dataclass(kind) else {}
    check_parameters(kind, fields | documented(kind, "Parameters"))


def test_a_function_with_parameters_has_each_in_full(documented):
    for name, function in FUNCTIONS.items():
        assert not PLACEHOLDER.search(function.__doc__), name
        if entries := documented(function, "Parameters"):
            check_parameters(function, entries)


def test_a_docstring_that_python_has_stripped_stays_so():
    assert fill_doc(lambda: None).__doc__ is None
