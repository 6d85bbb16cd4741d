"""The manual's commands and code are run, and its links are followed."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.datasets import load_iris

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
COMMAND = re.compile(r"^ *lrgui ((?:fit|predict|report) (?![A-Z]).*)$", re.MULTILINE)
PRINTED = re.compile(r"print\(.*\)  # (.*)")


def pages_with(pattern):
    return pytest.mark.parametrize(
        "page", [path for path in PAGES if re.search(pattern, PAGES[path])], ids=lambda p: p.name
    )


@pages_with(PRINTED)
def test_the_python_prints_what_the_page_says(page, capsys, tmp_path, monkeypatch):
    code = "".join(re.findall(r"```python\n(.*?)```", PAGES[page], re.DOTALL))
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == PRINTED.findall(code)


@pages_with(COMMAND)
def test_the_commands_succeed(page, tmp_path):
    iris = load_iris(as_frame=True)
    iris.data.assign(species=iris.target_names[iris.target]).to_csv(tmp_path / "iris.csv", index=False)
    for name in ("hours.csv", "four.csv"):
        (tmp_path / name).write_text("hours,passed\n1,0\n2,1\n3,0\n4,1\n")
    (tmp_path / "doses.csv").write_text("dose,tested,died\n1,5,1\n2,5,2\n3,5,4\n")
    students = "".join(f"{k % 3 % 2},{2 + k % 7 / 4},{1 + k % 4}\n" for k in range(60))
    (tmp_path / "admissions.csv").write_text("admit,gpa,rank\n" + students)
    days = "".join(f"{k % 3 % 2},{k % 7 / 4},{2003 + k // 20}\n" for k in range(60))
    (tmp_path / "prices.csv").write_text("rose,lag,year\n" + days)
    (tmp_path / "new.csv").write_text("hours\n2.5\n")
    for command in COMMAND.findall(PAGES[page]):
        words = shlex.split(command)
        result = subprocess.run([sys.executable, "-m", "lrgui", *words], cwd=tmp_path, capture_output=True)
        assert result.returncode == 0, result.stderr
        assert (tmp_path / words[-1]).stat().st_size if "-o" in words else result.stdout


@pages_with(r"\]\(")
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", PAGES[page])
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_files_that_the_architecture_names_exist():
    names = re.findall(r"`((?!tests)[a-z]+/[a-z_/]+\.py)`", PAGES[ROOT / "docs" / "architecture.md"])
    assert names and [name for name in names if not (ROOT / "lrgui" / name).exists()] == []
