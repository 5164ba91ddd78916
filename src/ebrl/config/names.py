"""Catalogues name their entries as text, so that using one entry imports no other."""

from importlib import import_module
from typing import Any


def named(dotted_name: str) -> Any:
    module, _, name = dotted_name.rpartition(".")
    return getattr(import_module(module), name)
