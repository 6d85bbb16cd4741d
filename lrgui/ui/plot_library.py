"""Importing pyqtgraph quickly."""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType


def import_pyqtgraph() -> None:
    """PySide makes each class when it is first used, but pyqtgraph begins by copying all of them into mirror modules.

    That would be a sixth of the start. These mirrors fetch a class when it is asked for, and there is nothing to copy.
    """
    if "pyqtgraph" in sys.modules:
        return
    modules = {name: import_module(f"PySide6.{name}") for name in ("QtCore", "QtGui", "QtWidgets")}
    for name, module in modules.items():
        mirror = sys.modules[f"pyqtgraph.Qt.{name}"] = ModuleType(f"pyqtgraph.Qt.{name}")
        vars(mirror)["__getattr__"] = partial(getattr, module)
        vars(module)["__dir__"] = list
    try:
        import_module("pyqtgraph")
    finally:
        for module in modules.values():
            del vars(module)["__dir__"]
