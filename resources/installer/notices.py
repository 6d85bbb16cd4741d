"""The licences of everything that goes into a bundle, found from the files themselves."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from project import HERE, NOTICES, ROOT, RUNTIME, WORK

Section = tuple[str, str]  # a title and its text

OWN = (ROOT / "lrgui", ROOT / "resources", WORK)
PYTHON, STANDARD_LIBRARY = Path(sys.base_prefix).resolve(), Path(sysconfig.get_path("stdlib")).resolve()
MICROSOFT = ("Microsoft Visual C++ runtime", "Copyright Microsoft Corporation. Distributable code of Visual Studio.")


def write(sources: Iterable[str]) -> Path:
    wheels = {Path(str(file.locate())).resolve(): each.name for each in distributions() for file in each.files or []}
    paths = {Path(source).resolve() for source in sources if source not in (None, "-")}  # "-" is a bare namespace
    names = {wheels[path] for path in paths if path in wheels} | {"pyinstaller"}  # its launcher is the program
    others = {path for path in paths - wheels.keys() if not any(map(path.is_relative_to, OWN))}
    sections = [
        *(_of_wheel(distribution(name)) for name in sorted(names, key=str.lower)),
        _of_python(),
        *sorted({section for path in others if (section := _of_library(path))}),
        ("Example data", _read(ROOT / "resources" / "lrgui_resources" / "examples" / "CREDITS.txt")),
        *((path.stem.replace("Inside-", "Inside "), _read(path)) for path in sorted((HERE / "licences").glob("*.txt"))),
    ]
    preface = _read(HERE / "preface.txt").format(runtime=RUNTIME, qt=distribution("shiboken6").version)
    parts = [preface, "\n".join(f"  {title}" for title, _ in sections)]
    parts += [f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text.strip()}" for title, text in sections]
    (path := WORK / NOTICES).write_text("\n\n".join(parts) + "\n", "utf-8")
    return path


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def _of_wheel(wheel: Distribution) -> Section:
    about = wheel.metadata
    records = [file for file in wheel.files or [] if file.parts[0].endswith(".dist-info")]
    texts = [_read(Path(str(file.locate()))) for file in records if re.search("(?i)licen|copying|notice", str(file))]
    head = [f"{key}: {about[key]}" for key in ("License-Expression", "License", "Author") if key in about]
    crates = [line for file in records if file.name.endswith(".cyclonedx.json") for line in _crates(file.read_text())]
    if crates:
        texts.append("\n".join(["Compiled into it, under licences whose texts are in this file:", *crates]))
    return f"{wheel.name} {wheel.version}", "\n\n".join(["\n".join(head), *texts])


def _crates(bill_of_materials: str) -> Iterator[str]:
    for part in json.loads(bill_of_materials).get("components", []):
        terms = ", ".join(each.get("expression") or each["license"].get("id", "") for each in part.get("licenses", []))
        yield f"  {part['name']} {part.get('version', '')} ({terms}), by {part.get('author') or 'its authors'}"


def _of_python() -> Section:
    places = (STANDARD_LIBRARY / "LICENSE.txt", PYTHON / "LICENSE.txt", PYTHON / "LICENSE_PYTHON.txt")
    path = next(filter(Path.exists, places), None) or sys.exit("This Python has no LICENSE.txt to hand on.")
    return f"Python {sys.version.split()[0]}", _read(path)


def _of_library(path: Path) -> Section | None:
    """None for a part of Python."""
    if path.is_relative_to(STANDARD_LIBRARY) or path.name.lower().startswith(("libpython", "python")):
        return None
    if path.name.lower().startswith(("vcruntime", "msvcp")):
        return MICROSOFT
    if section := _conda_files().get(path) or _of_system_package(path):
        return section
    if not path.is_relative_to(PYTHON):
        print(f"WARNING: no licence was found for {path}. Add it to resources/installer/licences/.", file=sys.stderr)
    return None


@cache
def _conda_files() -> dict[Path, Section]:
    found = {}
    for record in (json.loads(_read(path)) for path in (PYTHON / "conda-meta").glob("*.json")):
        folder = Path(record.get("extracted_package_dir", ""), "info", "licenses")
        texts = [f"License: {record.get('license')}", *(_read(path) for path in folder.rglob("*") if path.is_file())]
        section = f"{record['name']} {record['version']}", "\n\n".join(texts)
        found |= {PYTHON / file: section for file in record["files"]}
    return found


def _of_system_package(path: Path) -> Section | None:
    if shutil.which("dpkg") and (owner := _output("dpkg", "-S", f"*/{path.parent.name}/{path.name}")):
        name = owner.partition(":")[0]
        texts = [Path("/usr/share/doc", name, "copyright")]
    elif shutil.which("rpm") and (name := _output("rpm", "-qf", "--qf=%{NAME}", str(path))):
        texts = [Path(line) for line in _output("rpm", "-qL", name).splitlines()]
    else:
        return None
    text = "\n\n".join(_read(each) for each in texts if each.is_file())
    return (name, text) if text else None


def _output(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    return "" if done.returncode else done.stdout
