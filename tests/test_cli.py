import io
import json
import os
import select
import signal
import subprocess
import sys
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import lrgui
from lrgui.cli import main
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.examples import EXAMPLES
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import write_scene

FOUR = "x,y\n1,0\n2,1\n3,0\n4,1\n"
OPTIMUM = [-2.27046066, 0.90818426]
LRGUI = [sys.executable, "-m", "lrgui"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs terminals and signals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "four.csv").write_text(FOUR)
    return tmp_path


@pytest.fixture
def run(capsys):
    def run(command):
        try:
            status = main(command.split())
        except SystemExit as error:
            status = error.code
        return status, *capsys.readouterr()

    return run


def weights(text):
    model = json.loads(text)
    return model["intercept"] + model["coef"][0]


def test_fit_prints_the_optimum(run):
    status, out, err = run("fit four.csv")
    assert (status, err) == (0, "")
    assert weights(out) == pytest.approx(OPTIMUM)


def test_a_step_from_a_negative_start_matches_the_formula(run):
    out = run("fit four.csv --optimizer gd --rate 0.1 --steps 1 --start -1,2 --no-standardize")[1]
    design, start = np.array([[1, 1], [1, 2], [1, 3], [1, 4]]), np.array([-1, 2])
    gradient = design.T @ (1 / (1 + np.exp(-design @ start)) - [0, 1, 0, 1]) / 4
    assert weights(out) == pytest.approx(start - 0.1 * gradient)


def test_classes_threshold_and_remarks(run, folder):
    (folder / "t").write_text("x,y\n1,-1\n2,1\n3,-1\n4,1\nNA,1\n")
    assert weights(run("fit t --classes -1,1")[1]) == pytest.approx(OPTIMUM)
    _, out, err = run("fit t --classes 1,-1 --threshold 0.3")
    assert weights(out) == pytest.approx(-np.array(OPTIMUM))
    assert json.loads(out)["threshold"] == 0.3 and "missing value: 1" in err


def test_a_missing_code_is_pointed_out_and_left_out(run, folder):
    (folder / "t").write_text(FOUR + "-999,1\n")
    assert "--missing=-999" in run("fit t")[2]
    run("fit t --missing -999,-9 -o w.json")
    assert weights((folder / "w.json").read_text()) == pytest.approx(OPTIMUM)
    assert run("predict w.json t --missing -999")[1].splitlines()[-1] == ",,"


@pytest.mark.parametrize(
    ("text", "option", "answer"),
    [
        ("x,n,dead\n1,4,0\n2,5,1\n3,5,0\n4,6,2\n5,4,1\n", "--label dead --trials n", "--features x --label dead"),
        ("x,count,y\n1,9,0\n1,2,1\n2,3,0\n2,7,1\n", "--counts", "--features x --label y"),
        (FOUR + "10,2\n", "--classes", "--classes 0,1,2"),
        ("2019,result\n" + "1,u\n2,v\n3,u\n4,v\n" * 2, "--header", "--header yes"),
    ],
)
def test_a_question_names_the_option_that_answers_it(run, folder, text, option, answer):
    (folder / "t").write_text(text)
    status, out, err = run("fit t")
    assert (status, out) == (1, "") and option in err
    assert run(f"fit t {answer}")[0] == 0


def test_percentages_reach_old_and_new_weights_as_they_were_fitted(run, folder):
    (folder / "t").write_text("x,y\n1%,0\n2%,1\n3%,0\n4%,1\n")
    run("fit t -o new.json")
    assert weights((folder / "new.json").read_text()) == pytest.approx([OPTIMUM[0], 100 * OPTIMUM[1]])
    (folder / "old.json").write_text(json.dumps(json.loads(run("fit four.csv")[1]) | {"version": 1}))
    expected = 1 / (1 + np.exp(-OPTIMUM[0] - OPTIMUM[1] * np.arange(1, 5)))
    for name, value in (("new", "0.01"), ("old", "1")):
        _, out, err = run(f"predict {name}.json t")
        np.testing.assert_allclose(pd.read_csv(io.StringIO(out))["P(1)"], expected, rtol=1e-6)
        assert f"is read as {value}." in err


def test_holdout(run, folder):
    (folder / "t").write_text(FOUR + FOUR[4:] * 24)
    assert json.loads(run("fit t --holdout 0.2")[1])["samples"] == 80


def test_python_holds_out_the_same_rows(run, folder):
    table = pd.DataFrame({"x": np.random.default_rng(0).normal(size=50), "y": np.arange(50) % 2})
    table.to_csv(folder / "t", index=False)
    command = json.loads(run("fit t --holdout 0.3 --seed 7")[1])
    same, other = (lrgui.fit(table, "y", holdout=0.3, seed=seed).coef for seed in (7, 8))
    assert same == pytest.approx(np.array(command["coef"]), rel=1e-9) and other != pytest.approx(same)


def test_a_scene_brings_its_settings(run, folder):
    data = Dataset(np.array([[1.0], [2], [3], [4]]), np.array([0, 1, 0, 1], np.uint8), ("x",))
    write_scene(SavedScene(Scene(data, Settings(l2=0.5, standardize=False))), folder / "s.lrgui")
    oracle = LogisticRegression(C=0.5, tol=1e-10).fit(data.x, data.y)
    assert weights(run("fit s.lrgui")[1]) == pytest.approx([*oracle.intercept_, *oracle.coef_[0]], rel=1e-4)
    assert weights(run("fit s.lrgui --l2 0 --optimizer newton")[1]) == pytest.approx(OPTIMUM)
    assert run("fit s.lrgui --label 2")[0] == 2


@pytest.mark.parametrize("suffix", ["json", "csv", "npz"])
def test_predict_keeps_one_row_for_each(run, folder, suffix):
    (folder / "new").write_text("who;X\nAnn;2,5\nBo;\nCy;10\n")
    assert run(f"fit four.csv -o w.{suffix}") == (0, "", "")
    status, out, err = run(f"predict w.{suffix} new")
    assert status == 0 and "missing: 1" in err
    expected = 1 / (1 + np.exp(-OPTIMUM[0] - OPTIMUM[1] * np.array([2.5, np.nan, 10])))
    np.testing.assert_allclose(pd.read_csv(io.StringIO(out))["P(1)"], expected, rtol=1e-6)
    assert run(f"predict w.{suffix} new --features 2 -o p.csv")[:2] == (0, "")
    assert (folder / "p.csv").read_text("utf-8-sig") == out


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("fit absent.csv", 1, "Could not read"),
        ("fit .", 1, "it is a folder"),
        ("predict . four.csv", 1, "it is a folder"),
        ("fit wide", 1, "1 a, 2 b, 3 c, 4 y. Use --label"),
        ("fit wide --features a,z", 1, "no column “z”"),
        ("fit wide --features c", 1, "--decimal point"),
        ("fit wide --features a", 1, "class"),
        ("fit four.csv --start 1,2,3", 1, "start needs 2"),
        ("fit four.csv --sheet 1", 1, "workbook"),
        ("fit absent.csv -o w.doc", 1, ".json"),
        ("fit absent.csv -o nowhere/w.json", 1, "Could not write"),
        ("fit four.csv -o ./four.csv", 1, "not overwritten"),
        ("predict w.json four.csv -o four.csv", 1, "not overwritten"),
        ("predict w.json four.csv -o p.xlsx", 1, ".csv"),
        ("predict w.json wide", 1, "needs the features x"),
        ("predict w.json wide --features a,b", 1, "one column for each"),
        ("predict four.csv four.csv", 1, "four.csv"),
        ("fit", 2, "FILE"),
        ("fit four.csv --degree 7", 2, "from 1 to 6"),
        ("fit four.csv --l2 nan", 2, "l2"),
        ("fit four.csv --start a,b", 2, "list of numbers"),
        ("fit four.csv --optimizer magic", 2, "newton"),
        ("fit four.csv --lang xx", 2, "zh"),
    ],
)
def test_refusals(run, folder, command, status, words):
    (folder / "wide").write_text("a;b;c;y\n1;2;1,234;u\n3;4;5;u\n")
    run("fit four.csv -o w.json")
    code, out, err = run(command)
    assert (code, out) == (status, "") and words in err
    assert status == 2 or err.count("\n") == 1
    assert (folder / "four.csv").read_text() == FOUR


@pytest.mark.parametrize("rows", [3, 30])
@pytest.mark.parametrize("header", ["", "b,w"])
@pytest.mark.parametrize("data", ["four.csv", "words.csv", "s.lrgui"])
def test_check_says_when_its_files_are_swapped(run, folder, data, header, rows):
    design, history = np.array([[1, 1], [1, 2], [1, 3], [1, 4]]), [np.zeros(2)]
    while len(history) < rows:
        history.append(history[-1] - 0.1 * design.T @ (1 / (1 + np.exp(-design @ history[-1])) - [0, 1, 0, 1]) / 4)
    np.savetxt("h.csv", history, delimiter=",", header=header, comments="")
    (folder / "words.csv").write_text(FOUR.replace(",0", ",no").replace(",1", ",yes"))
    write_scene(SavedScene(EXAMPLES["four_points"].make()), folder / "s.lrgui")
    status, out, err = run(f"check h.csv {data}")
    assert (status, out) == (1, "") and err.endswith(f"Give the data first: lrgui check {data} h.csv\n")
    assert run(f"check {data} h.csv")[1].startswith("Correct")
    assert "data first" not in run("check h.csv h.csv")[2] + run(f"check {data} words.csv")[2]


def test_version_and_help(run):
    assert run("--version")[:2] == (0, f"lrgui {version('lrgui')}\n")
    for command, word in [("", "lrgui predict"), ("fit", "--holdout"), ("--lang en predict", "WEIGHTS")]:
        status, out, _ = run(f"{command} --help")
        assert status == 0 and word in out


def test_output_is_utf8_in_any_locale_and_qt_stays_unloaded(folder):
    (folder / "t").write_bytes("时间,好\n1,否\n2,是\n3,否\n4,是\n?,是\n".encode("gbk"))
    script = (
        "import sys; from lrgui.cli import main; assert 'numpy' not in sys.modules; main(['fit', 't']);"
        "assert 'PySide6' not in sys.modules"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.decode("utf-8"))["classes"] == ["否", "是"]


def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*LRGUI, "fit", "four.csv"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
def test_a_long_fit_shows_progress_and_ctrl_c_ends_it(folder):
    screen, terminal = os.openpty()
    options = ["--optimizer", "gd", "--rate", "1e-12", "--steps", "2000000000", "-o", "w.json"]
    with subprocess.Popen(
        [*LRGUI, "fit", "four.csv", *options],
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert select.select([screen], [], [], 30)[0] and b"Step" in os.read(screen, 999)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
        finally:
            process.kill()
    assert b"Traceback" not in os.read(screen, 9999) and not (folder / "w.json").exists()
    os.close(screen)
    os.close(terminal)


def test_commands_run_without_standard_streams(run, folder, monkeypatch):
    for command, status in [("fit four.csv -o w.json", 0), ("predict w.json four.csv", 0), ("fit", 2), ("fit no", 1)]:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", None)
            patch.setattr(sys, "stderr", None)
            assert run(command)[0] == status
            sys.stdout.close()
            sys.stderr.close()
    assert weights((folder / "w.json").read_text()) == pytest.approx(OPTIMUM)


def test_a_window_that_cannot_open_says_why():
    script = "import sys; sys.modules['PySide6.QtCore'] = None; from lrgui.cli import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 1 and "Install lrgui again" in done.stderr and "Traceback" not in done.stderr
