# PyInstaller's recipe, which build.py runs.

import sys
from importlib import import_module

import contents
import notices
from project import FOLDER, HERE, NOTICES, ROOT, RUNTIME, SYSTEM
from PyInstaller.utils.hooks import collect_data_files

system = import_module(f"{SYSTEM}.pack")
found = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT), str(ROOT / "resources")],
    hookspath=[str(HERE / "hooks")],
    hiddenimports=contents.hidden_imports(),
    excludes=contents.UNUSED_MODULES,
    datas=contents.own_data() + [file for name in contents.WITH_DATA for file in collect_data_files(name)],
)
binaries = [entry for entry in found.binaries if contents.is_used(entry[0]) and system.is_needed(*entry[:2])]
dropped = {entry[0] for entry in found.binaries} - {entry[0] for entry in binaries}
datas = [entry for entry in found.datas if contents.is_used(entry[0]) and entry[1] not in dropped]  # or a link to one
licences = notices.write(source for _, source, kind in [*found.pure, *binaries, *datas] if kind != "SYMLINK")

modules = PYZ(found.pure)
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, contents_directory=RUNTIME, upx=False, **options)
    for options in system.programs()
]
folder = COLLECT(*programs, binaries, datas, name=FOLDER.name, upx=False)
if sys.platform == "darwin":
    BUNDLE(folder, [(NOTICES, str(licences), "DATA")], **system.app())
system.finish(licences)
