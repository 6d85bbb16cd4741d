"""The Chinese catalogue is complete and current. After changing a text, run `python resources/translate.py`."""

import ast
import re
import runpy
from pathlib import Path
from string import Formatter

import pytest

from lrgui.cli import main
from lrgui.core.messages import set_language, tr

ROOT = Path(__file__).parents[1]
TOOL = runpy.run_path(str(ROOT / "resources" / "translate.py"))
HAN = "[\u4e00-\u9fff]"


@pytest.fixture(scope="module")
def catalogue():
    return TOOL["catalogue"]()


@pytest.fixture(scope="module")
def pairs(catalogue):
    return {message.id: message.string for message in catalogue if message.id and message.string}


def placeholders(text):
    """With their format specs, in both of Python's styles."""
    fields = {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None}
    return fields | set(re.findall(r"%(?:\(\w+\))?[rs]", text))


def test_every_text_is_translated(catalogue):
    assert len(catalogue) > 500
    assert TOOL["untranslated"](catalogue) == []


def test_the_compiled_catalogue_is_current(catalogue):
    current = TOOL["MO"].read_bytes() == TOOL["compiled"](catalogue)
    assert current, "run python resources/translate.py"


def test_translations_keep_their_placeholders(pairs):
    assert [text for text, chinese in pairs.items() if placeholders(text) != placeholders(chinese)] == []


def test_translations_are_chinese_with_its_punctuation(pairs):
    assert {text for text, chinese in pairs.items() if not re.search(HAN, chinese)} <= {
        *("Adam", "LaTeX", "Softmax", "scikit-learn", "L1", "L2", "“{key}”: {reason}", "{point}: {value}"),
        *(", ##list", "; ##between clauses"),
    }
    assert [chinese for chinese in pairs.values() if re.search(f"{HAN}[,.:;?!]", chinese)] == []


def faults_in_calls(source):
    """Text that is built before it is looked up is never found, and a placeholder with no value raises."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("tr", "phrase"):
            text, given = call.args[0], {keyword.arg for keyword in call.keywords}
            if isinstance(text, ast.Constant):
                sound = given <= {None} or given == {name for name, *_ in placeholders(text.value)}
            else:
                sound = call.func.id == "tr" and isinstance(text, ast.Name | ast.Attribute | ast.Subscript)
            if not sound:
                yield ast.unparse(call)


def test_only_whole_literals_are_translated():
    for wrong in ('tr(f"{n} points")', 'tr("a" + b)', 'tr("a" if b else "c")', 'tr("{a}", b=1)', "phrase(a)"):
        assert list(faults_in_calls(wrong))
    assert [call for path in ROOT.glob("lrgui/**/*.py") for call in faults_in_calls(path.read_text("utf-8"))] == []


def test_a_hint_tells_two_senses_apart_and_is_never_shown():
    assert tr("Training##tab") == tr("Training") == "Training"
    set_language("zh")
    assert (tr("Training##tab"), tr("Training")) == ("训练", "训练中")


@pytest.mark.parametrize(
    "command", ["-h", "fit -h", "predict -h", "fit", "fit a b", "fit a --loss x", "fit a --l2 x", "fit a --l2", "fit a"]
)
def test_the_command_line_speaks_chinese(command, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        raise SystemExit(main(["--lang", "zh", *command.split()]))
    said = "".join(capsys.readouterr())
    assert re.search(HAN, said)
    assert re.findall(r"\b(?:usage|error|arguments?|invalid|expected|default|show|the)\b", said) == []


@pytest.mark.parametrize(
    ("variables", "option", "usage"),
    [
        ({"LANG": "zh_CN.UTF-8"}, [], "用法"),
        ({"LANG": "zh_CN.UTF-8"}, ["--lang", "en"], "usage"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, [], "usage"),
        ({"LANGUAGE": "de:zh_CN:en"}, [], "用法"),
        ({"LANGUAGE": "en_GB:zh_CN"}, [], "usage"),
        ({}, [], "usage"),
    ],
)
def test_the_command_line_follows_the_locale(variables, option, usage, capsys, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    with pytest.raises(SystemExit):
        main([*option, "--help"])
    assert capsys.readouterr().out.startswith(usage)


def test_both_readmes_have_the_same_commands_and_links():
    def commands_and_links(name):
        text = (ROOT / name).read_text("utf-8")
        return re.findall(r"```.*?```|\]\(docs/.*?\)", text, re.DOTALL)

    assert commands_and_links("README.zh.md") == commands_and_links("README.md")


def test_no_text_has_the_gamma_that_looks_like_y(pairs):
    lessons = [path.read_text("utf-8") for path in (ROOT / "resources" / "lrgui_resources" / "lessons").iterdir()]
    assert [text for text in (*pairs, *pairs.values(), *lessons) if "\N{GREEK SMALL LETTER GAMMA}" in text] == []
