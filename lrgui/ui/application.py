"""Starting Qt, or saying why it cannot start."""

import ctypes
import gc
import os
import sys
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from lrgui.app.failure import has_console, log, show_without_qt
from lrgui.core.messages import InputError, tr
from lrgui.ui.plot_library import import_pyqtgraph, import_pyside

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0"
)
FEDORA_PACKAGES = "libglvnd-egl libglvnd-glx libxkbcommon-x11 xcb-util-cursor xcb-util-keysyms xcb-util-wm"


def application() -> "QApplication":
    """Qt, set up to share the interpreter with a busy trainer."""
    try:
        import_pyside()
        from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
        from PySide6.QtGui import QFontDatabase, QFontInfo, QIcon
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(_missing_library(error)) from error
    import_pyqtgraph()
    from pyqtgraph.util.garbage_collector import GarbageCollector

    from lrgui.ui.open_events import pass_on_open_events

    def explain_abort(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:  # Qt aborts as soon as this returns
            print(f"lrgui: {(reason := _why_no_window(text))}", file=sys.stderr, flush=True)
            if not has_console():
                log(reason)
                show_without_qt(reason)
            os._exit(1)

    earlier_handler = qInstallMessageHandler(explain_abort)
    # macOS sends the arguments again as files to open, and Qt drops only those that it has been told of.
    app = QApplication.instance() or QApplication([*sys.argv[:1], *(each for each in sys.argv[1:] if each[:1] != "-")])
    qInstallMessageHandler(earlier_handler)
    assert isinstance(app, QApplication)
    if not hasattr(app, "collector"):
        app.setApplicationName("lrgui")
        app.setStyle("Fusion")
        QIcon.setThemeSearchPaths([":/icons"])  # searching the desktop's themes would freeze the first file dialog
        pass_on_open_events(app)
        if not QFontInfo(app.font()).family():  # a system with no font at all; the formula typesetter brings one
            QFontDatabase.addApplicationFont(str(files("ziafont") / "fonts" / "DejaVuSans.ttf"))
        sys.setswitchinterval(0.0005)
        # Left to itself, the collector could run on the trainer's thread and destroy Qt objects there.
        app.collector = GarbageCollector(interval=2)  # type: ignore[attr-defined]
        gc.freeze()  # the libraries are here to stay, and searching them would take several frames
    return app


def _why_no_window(qt_reason: str) -> str:
    from PySide6.QtCore import QLibraryInfo

    if sys.platform != "linux" or os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb":
        return qt_reason
    try:
        ctypes.CDLL(str(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")))
    except OSError as error:
        if os.environ.get("DISPLAY"):
            return _missing_library(error)
    return tr(
        "There is no display to open the window on. Start lrgui from a desktop, or connect with ssh -X. "
        "“lrgui fit FILE” needs no display."
    )


def _missing_library(error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError):
        return tr("Part of lrgui is missing ({error}). Install lrgui again.", error=error)
    if sys.platform == "win32":
        advice = tr(
            "lrgui needs Windows 10 (version 1809) or later. Install lrgui again, and if that does not help, "
            "the Microsoft Visual C++ Redistributable."
        )
    elif sys.platform == "darwin":
        advice = tr("lrgui needs macOS 13 or later. Install lrgui again on this Mac.")
    else:
        advice = tr(
            "On Debian or Ubuntu: sudo apt install {debian}\nOn Fedora: sudo dnf install {fedora}",
            debian=DEBIAN_PACKAGES,
            fedora=FEDORA_PACKAGES,
        )
    return tr("Qt needs a system library that is missing ({error}).\n{advice}", error=error, advice=advice)
