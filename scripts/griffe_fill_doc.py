"""A griffe extension for the API reference, which would else show `fill_doc`'s placeholders."""

import inspect
from typing import Any

import griffe

from sklnc._docs import PLACEHOLDER


class FillDoc(griffe.Extension):
    """Take each docstring that has a placeholder from the imported object, not from the source."""

    def on_instance(self, *, obj: griffe.Object, **kwargs: Any) -> None:
        """Replace the docstring of an object that griffe has just read."""
        if obj.docstring and PLACEHOLDER.search(obj.docstring.value):
            obj.docstring.value = inspect.cleandoc(griffe.dynamic_import(obj.path).__doc__)
