"""Uses a built bundle, so that whatever was wrongly left out of it shows. It needs only Python's standard library."""

import json
import math
import os
import struct
import subprocess
import sys
import tempfile
import time
import zipfile
from argparse import ArgumentParser
from pathlib import Path

from project import NOTICES, ROOT, VERSION

PATIENCE = 180  # seconds
SCENE = ROOT / "tests" / "formats" / "samples" / "version2-table.lrgui"
NAMES = ("学习时间", "是否通过考试")
# One in four passes at x = 0 and three in four at x = 1, so b = −ln 3 and w = 2 ln 3.
ROWS = [(0, 0), (0, 0), (0, 0), (0, 1), (1, 0), (1, 1), (1, 1), (1, 1)]


class Failure(Exception):
    pass


def expect(condition: object, otherwise: object) -> None:
    if not condition:
        raise Failure(otherwise)


class Bundle:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder, self.home = program, folder, folder / "home"
        # Nothing may be borrowed from the Python that runs this.
        ours = ("PYTHON", "CONDA", "VIRTUAL_ENV", "WINEPATH", "LD_LIBRARY_PATH")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment |= {"PATH": "", "LANGUAGE": "en", "LRGUI_HOME": str(self.home)}

    def start(self, program: Path, *arguments: object) -> subprocess.Popen[bytes]:
        command, pipe = [program, *map(str, arguments)], subprocess.PIPE
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, stdin=pipe, stdout=pipe, stderr=pipe)

    def run(self, *arguments: object) -> str:
        with self.start(self.program, *arguments) as process:
            try:
                output, remarks = process.communicate(timeout=PATIENCE)
            finally:
                process.kill()
        expect(process.returncode == 0, f"{arguments}: exit {process.returncode}\n{remarks.decode(errors='replace')}")
        return output.decode()

    def made(self, name: str, *arguments: object) -> bytes:
        self.run(*arguments, "-o", name)
        return (self.folder / name).read_bytes()


def write_workbook(path: Path) -> None:
    head = "".join(f'<c t="inlineStr"><is><t>{name}</t></is></c>' for name in NAMES)
    rows = "".join(f"<row><c><v>{x}</v></c><c><v>{y}</v></c></row>" for x, y in ROWS)
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="a" Type="{}/{}" Target="{}"/></Relationships>'
    sheets = '<sheets><sheet name="a" r:id="a"/></sheets>'
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", link.format(kinds, "officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link.format(kinds, "worksheet", "a.xml"))
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{kinds}">{sheets}</workbook>')
        book.writestr("xl/a.xml", f"<worksheet><sheetData><row>{head}</row>{rows}</sheetData></worksheet>")


def write_spss(path: Path) -> None:
    head = struct.pack(
        "<64s5id84s", b"$FL2@(#) SPSS DATA FILE", 2, 2, 0, 0, len(ROWS), 100, b"01 Jan 2000:00:00".ljust(84)
    )
    columns = [struct.pack("<6i8s", 2, 0, 0, 0, 0x50802, 0x50802, name.ljust(8)) for name in (b"X", b"Y")]
    rows = [struct.pack("<2d", *row) for row in ROWS]
    path.write_bytes(b"".join([head, *columns, struct.pack("<2i", 999, 0), *rows]))


def version_and_languages(bundle: Bundle) -> None:
    expect((said := bundle.run("--version").strip()) == f"lrgui {VERSION}", said)
    expect("逻辑回归" in (said := bundle.run("--lang", "zh", "--help")), said)


def tables(bundle: Bundle) -> None:
    """The SPSS file is read by a second copy of the program."""
    for name, feature in [("成绩.csv", NAMES[0]), ("成绩.xlsx", NAMES[0]), ("成绩.sav", "X")]:
        model = json.loads(bundle.run("fit", name))
        found = model["intercept"][0], model["coef"][0][0]
        expect(math.dist(found, (-math.log(3), 2 * math.log(3))) < 1e-6, f"{name}: {found}")
        expect(model["features"] == [feature], f"{name}: {model['features']}")


def separation(bundle: Bundle) -> None:
    """Only the linear programme can tell that these are separated."""
    rows = "a,b,y 3,2,1 1000,1,1 1000,3,1 1000,0,1 3,1000,0 0,1,0 3,0,0"
    (bundle.folder / "far.csv").write_text(rows.replace(" ", "\n"), "ascii")
    expect((status := json.loads(bundle.run("fit", "far.csv"))["status"]) == "separated", status)


def exports(bundle: Bundle) -> None:
    for suffix, mark in {
        "json": b"coef",
        "csv": b"2.197",
        "npz": b"coef.npy",
        "py": b"def ",
        "onnx": b"Softmax",
    }.items():
        expect(mark in bundle.made(f"权重.{suffix}", "fit", "成绩.csv"), suffix)
    expect("0.75" in (said := bundle.run("predict", "权重.npz", "成绩.csv")) or "0.7499" in said, said)
    expect("AIC" in (said := bundle.run("report", "成绩.csv")), said)


def handouts(bundle: Bundle) -> None:
    """A second copy of the program draws them, with the window's own plots and formulas."""
    for source in ("gradient", SCENE):
        page = bundle.made("讲义.html", "handout", source, "--lang", "zh").decode()
        expect("image/webp" in page and 'lang="zh' in page, source)


def window(bundle: Bundle) -> None:
    """A table is noted as recent once the window has started, read it in the background and shown it."""
    windowed = bundle.program.with_name("lrgui-window.exe") if sys.platform == "win32" else bundle.program
    preferences, log = bundle.home / "preferences.ini", bundle.home / "errors.log"
    with bundle.start(windowed, "成绩.sav") as process:
        deadline, opened = time.monotonic() + PATIENCE, False
        while not opened and process.poll() is None and time.monotonic() < deadline and not log.exists():
            time.sleep(0.2)
            opened = preferences.exists() and b".sav" in preferences.read_bytes()
        time.sleep(2)  # for the first frames
        running = process.poll() is None
        process.kill()
        remarks = process.communicate()[1].decode(errors="replace")
    expect(opened and running, f"the window did not open the table\n{remarks}")
    expect(not log.exists(), remarks)


def contents(bundle: Bundle) -> None:
    top = bundle.program.parents[1] if bundle.program.parent.name == "MacOS" else bundle.program.parent
    text = next(top.rglob(NOTICES)).read_text("utf-8")
    for part in ("GNU LESSER GENERAL PUBLIC LICENSE", "PYTHON SOFTWARE FOUNDATION", "numpy", "PySide6"):
        expect(part in text, f"{NOTICES} lacks {part}")
    expect(not (found := list(top.rglob("*readline*"))), found)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="lrgui, lrgui.exe or lrgui.app/Contents/MacOS/lrgui")
    program, failed = parser.parse_args().program.resolve(), False
    sys.stdout.reconfigure(errors="backslashreplace")
    with tempfile.TemporaryDirectory(prefix="lrgui 检查 ", ignore_cleanup_errors=True) as name:
        bundle = Bundle(program, folder := Path(name))
        (folder / "成绩.csv").write_text("\n".join(f"{x},{y}" for x, y in [NAMES, *ROWS]), "gbk")
        write_workbook(folder / "成绩.xlsx")
        write_spss(folder / "成绩.sav")
        for check in (version_and_languages, contents, tables, separation, exports, handouts, window):
            try:
                check(bundle)
                print("ok    ", check.__name__, flush=True)
            except (Failure, subprocess.TimeoutExpired) as error:
                failed = True
                print("FAILED", check.__name__, error, flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
