"""Runs at the start. pyqtgraph imports Qt's OpenGL modules (10 MB) to subclass a widget that lrgui never makes."""

import sys
from types import ModuleType

for _name in ("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"):
    sys.modules[_name] = ModuleType(_name)
sys.modules["PySide6.QtOpenGLWidgets"].QOpenGLWidget = type("QOpenGLWidget", (), {})
