"""Importing PySide and pyqtgraph quickly."""

import builtins
import sys
from functools import partial
from importlib import import_module
from types import ModuleType


def import_pyside() -> None:
    """PySide hooks `import` for its `__feature__` switch, and then reads the source of every module that follows.

    That would be a tenth of the start. lrgui uses no such feature; a script that loaded PySide first keeps the hook.
    """
    plain = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain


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
