"""The usual hook imports every part of pyqtgraph, and takes its colour maps and examples' data along."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("pyqtgraph", includes=["icons/*.png", "icons/*.svg"])
