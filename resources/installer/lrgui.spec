# PyInstaller's recipe, which build.py runs.

import sys
from importlib import import_module

import contents
import notices
from project import FOLDER, HERE, NOTICES, ROOT, RUNTIME, SYSTEM

system = import_module(f"{SYSTEM}.pack")
found = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT), str(ROOT / "resources")],
    hookspath=[str(HERE / "hooks")],
    runtime_hooks=[str(HERE / "hooks" / "without_opengl.py")],
    hiddenimports=contents.hidden_imports(),
    excludes=contents.UNUSED_MODULES,
    datas=contents.data() + getattr(system, "fonts", list)(),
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
