"""What goes into a bundle beyond the imports that PyInstaller can see, and what stays out."""

import re
from fnmatch import fnmatch
from importlib.metadata import files
from pathlib import Path, PurePath

from project import ROOT, VERSION, WORK

UNUSED_MODULES = [
    # The network and the terminal. readline is under the GPL, and hashlib has SHA-256 without OpenSSL.
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "_curses", "xmlrpc", "http.server", "ftplib", "_uuid"),
    *("tkinter", "sqlite3", "unittest", "doctest", "pdb", "pydoc_data", "setuptools", "pkg_resources", "distutils"),
    # What the libraries would use if it happened to be installed.
    *("pandas", "polars", "pyarrow", "scipy", "matplotlib", "numba", "cupy", "h5py", "IPython", "OpenGL", "colorcet"),
    *("yaml", "psutil", "pytest", "hypothesis", "sklearn", "bottleneck", "defusedxml", "charset_normalizer", "mypy"),
    *("PyQt5", "PyQt6", "PySide2", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools", "PySide6.QtDBus"),
    *("tzdata", "asyncio", "threadpoolctl", "narwhals.testing"),
    *(f"narwhals._{kind}" for kind in ("arrow", "dask", "duckdb", "ibis", "pandas_like", "polars", "spark_like")),
    *("numpy.f2py", "numpy.testing", "numpy.distutils", "onnx.reference", "onnx.backend"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.flowchart", "pyqtgraph.console", "pyqtgraph.jupyter"),
    *("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"),  # see hooks/without_opengl.py
    # Pillow only reads and writes PNG, GIF and WebP.
    *("PIL._avif", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk", "PIL.ImageTk", "PIL.ImageQt"),
]
UNUSED_FILES = ["*/opengl32sw.dll", "*.po", "*.pyi", "*/py.typed", "chardet/*.yaml"]
WITH_DATA = ["chardet", "latex2mathml", "ziafont", "ziamath"]
QT_TRANSLATIONS = ["qtbase_zh_CN.qm"]
QT_PLUGINS = [
    *(f"platforms/*q{name}*" for name in ("windows", "cocoa", "xcb", "wayland", "offscreen")),
    "platforminputcontexts/*compose*",  # dead keys
    "platforminputcontexts/*ibus*",  # typing Chinese
    "platformthemes/*",  # the desktop's file dialogs and dark mode
    "wayland-decoration-client/*",
    "wayland-shell-integration/*xdg-shell*",
    "wayland-graphics-integration-client/*wayland-egl*",
    "iconengines/*qsvgicon*",
    "imageformats/*qsvg*",
]


def hidden_imports() -> list[str]:
    """Pages are imported by name, and compiled modules hide their imports."""
    own = [path.relative_to(ROOT).with_suffix("") for path in (ROOT / "lrgui").rglob("*.py")]
    return [
        *(".".join(path.parts).removesuffix(".__init__") for path in own if path.name != "__main__"),
        *_modules_of("chardet"),
        "lrgui_resources",
        *("ziamath.fonts", "ziafont.fonts"),
    ]


def _modules_of(distribution: str) -> set[str]:
    paths = (re.fullmatch(r"([\w/]+)\.(py|.*\.so|.*\.pyd)", path.as_posix()) for path in files(distribution) or [])
    return {path[1].replace("/", ".").removesuffix(".__init__") for path in paths if path}


def data() -> list[tuple[str, str]]:
    """Each file with its folder in the bundle. lrgui's come from this clone, whatever lrgui is installed."""
    from PyInstaller.utils.hooks import collect_data_files

    found = [
        (str(path), str(path.parent.relative_to(package.parent)))
        for package in (ROOT / "lrgui", ROOT / "resources" / "lrgui_resources")
        for path in package.rglob("*")
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]
    (metadata := WORK / "METADATA").write_text(f"Metadata-Version: 2.1\nName: lrgui\nVersion: {VERSION}\n", "utf-8")
    found += [file for name in WITH_DATA for file in collect_data_files(name)]
    return [*found, (str(metadata), f"lrgui-{VERSION}.dist-info")]


def is_used(destination: str) -> bool:
    path = PurePath(destination)
    if path.parts[0].startswith("lrgui-"):  # the description of an installed lrgui, which may be of another version
        return path.as_posix() == f"lrgui-{VERSION}.dist-info/METADATA"
    if path.suffix == ".qm":
        return path.name in QT_TRANSLATIONS
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return any(path.match(pattern) for pattern in QT_PLUGINS)
    return not any(fnmatch(path.as_posix(), pattern) for pattern in UNUSED_FILES)


def used_of(found: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Of a hook's pairs of file and folder."""
    return [(file, folder) for file, folder in found if is_used(str(Path(folder, Path(file).name)))]
