"""Unused plugins are dropped before their libraries are looked for, or they would bring Qt Quick and Qt Network."""

from contents import used_of
from PyInstaller.utils.hooks.qt import add_qt6_dependencies

hiddenimports, binaries, datas = add_qt6_dependencies(__file__)
binaries = used_of(binaries)
