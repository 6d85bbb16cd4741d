"""Handouts, made by the command and by the window, and read in a real browser."""

import base64
import io
import os
import re
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import Future
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from browser import PROGRAM, Browser
from driver import clouds, dataset, require_a_chinese_font
from file_driver import shown_dialog
from PIL import Image, ImageColor
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sweep import sweep

from lrgui.cli import main
from lrgui.core.messages import InputError
from lrgui.core.settings import Settings
from lrgui.data.scene import Scene
from lrgui.drawing.theme import THEMES
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import write_scene
from lrgui.lessons.handout import lesson_html, scene_html
from lrgui.lessons.handout.contents import Clip, Drawing, Frame, Section, as_webp
from lrgui.lessons.handout.page import page
from lrgui.lessons.lesson import Answer, Step, Text
from lrgui.lessons.reader import MAX_STEPS, read
from lrgui.solver.fitting import fit_scene
from lrgui.views.derivations.sheet import DerivationSheet

SAMPLE = Path(__file__).parent / "samples" / "handout.toml"
X, Y = np.array([[1.0], [2], [3], [4]]), np.array([0, 1, 0, 1])


def require(program, name):
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: found.append((name, dict(attributes)))
    parser.feed(html)
    return found


def alts(html):
    return [attributes["alt"] for name, attributes in tags(html) if name == "img"]


def slope(x, y):
    return f"{LogisticRegression(C=np.inf, tol=1e-10).fit(x, y).coef_[0, 0]:.3f}".replace("-", "−")


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    path = tmp_path_factory.mktemp("handout") / "page.html"
    no_display = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-m", "lrgui", "handout", SAMPLE, "-o", path, "--lang", "en"]
    result = subprocess.run(command, env=no_display, capture_output=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
    return path


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    require(PROGRAM, "chromium")
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture(params=sweep([1280, 360], 360))
def browser(request, chromium, handout):
    """The page must never break its own policy, raise an error, or be wider than the screen."""
    chromium.open(handout, request.param)
    yield chromium
    assert chromium.heard("Log.entryAdded", "Runtime.exceptionThrown") == []
    assert chromium.value("document.documentElement.scrollWidth") == request.param


def test_a_typed_number_gets_its_reply_and_only_the_right_one_the_outcome(browser):
    browser.click("#step-1 input")
    for typed, reply, weight in (
        ("", "Type a number", "0.400"),
        ("1/", "Type a number", "0.400"),
        ("1/5", "✗ Multiply first.", "0.400"),
        ("-0.206", "✗ Multiply first.", "0.400"),
        ("−0,205", "✓ Two less 2.2.", "0.700"),
    ):
        browser.type(typed)
        browser.press("Enter")
        assert [reply in each for each in browser.seen("#step-1 .said")] == [True]
        assert [weight in each for each in browser.seen("#step-1 figure img", "alt")] == [True]


def test_a_derivation_goes_line_by_line_with_the_keyboard(browser):
    p, pictures = expit(0.4 * X[:, 0] - 2.2), []
    assert browser.seen("#step-2 .value") == [f"{-np.log(p[3]):.3f}"]  # of the highlighted point
    browser.click("#step-2 .line")
    for count in range(2, browser.value("document.querySelectorAll('.line').length") + 1):
        browser.press(*["Tab"] * (1 if count == 2 else 0), "Enter")
        assert len(browser.seen("#step-2 .line")) == count
        pictures += browser.seen("#step-2 figure img", "src")
    assert len(set(pictures)) == len(pictures) == count - 1
    assert browser.seen("#step-2 .value")[-1] == f"−{-np.mean((p - Y) * X[:, 0]):.3f}"
    assert browser.seen("#step-2 .next") == [] and browser.value("document.activeElement.matches('.line')")


def test_a_solution_plays_its_run_to_the_optimum_and_the_timeline_winds_it(browser):
    assert browser.seen("#step-3 .said, #step-3 .player") == []
    browser.click("#step-3 .solve")
    assert browser.seen("#step-3 .said") == ["✓ The loss is at its lowest."]
    browser.wait(lambda: browser.seen("#step-3 .status") != ["step 0"])
    browser.click("#step-3 input")
    assert browser.seen("#step-3 .play") == ["Play"]
    browser.press("Home", "ArrowRight")
    assert browser.seen("#step-3 .status") == ["step 1"]
    browser.press(*["ArrowRight"] * 12)
    assert "Converged" in browser.seen("#step-3 input", "ariaValueText")[0]
    assert slope(X, Y) in browser.seen("#step-3 figure img", "alt")[0]


def test_each_answer_has_its_own_reply(browser):
    browser.click("#step-4 .answer")
    assert browser.seen("#step-4 .said") == ["✗ Look at the sign."]
    browser.press("Tab", "Enter")
    assert browser.seen("#step-4 .said") == ["✓ The gradient is negative."]
    assert browser.seen("#step-4 .answer", "ariaPressed") == ["false", "true"]


def test_text_stays_text_and_nothing_is_loaded(chromium, handout):
    chromium.open(handout)
    assert [chromium.value("document.title")] == chromium.seen("h1") == [tomllib.loads(SAMPLE.read_text())["title"]]
    assert chromium.value("document.querySelectorAll('b, i, u, script').length") == 1
    assert chromium.seen(".caption") == ["<!-- Each marker is a student."]
    assert chromium.value("[...document.images].every(each => each.naturalWidth > 0 && each.alt.length > 3)")
    asked = [each["request"]["url"] for each in chromium.heard("Network.requestWillBeSent")]
    assert [url for url in asked if not url.startswith("data:")] == [handout.as_uri()]
    Image.new("RGB", (1, 1)).save(handout.with_name("beside.png"))
    load = "Object.assign(new Image(), {onload: () => say(true), onerror: () => say(false), src: 'beside.png'})"
    assert chromium.value(f"new Promise(say => {load})") is False


def test_print_and_a_browser_without_scripts_reveal_everything(chromium, handout):
    require(shutil.which("pdftotext"), "pdftotext")
    chromium.open(handout)
    printed = subprocess.run(["pdftotext", "-", "-"], input=chromium.pdf(), capture_output=True).stdout.decode()
    chromium.open(handout, scripts=False)
    for text in (printed, chromium.seen("main")[0]):
        for words in ("Answer:", "Two less", "Line 4", "at its lowest", "Converged", "the sign", "is negative"):
            assert words in " ".join(text.split())
        assert "Next line" not in text and "Multiply first" not in text


def test_the_pictures_are_drawn_and_ask_for_no_pointer(handout):
    html = handout.read_text("utf-8")
    for content in re.findall(r'data:image/webp;base64,([^"]+)', html):
        assert np.asarray(Image.open(io.BytesIO(base64.b64decode(content)))).std() > 10
    assert "Hover" not in html
    assert "<img" not in html.partition('id="step-5"')[2]


@pytest.fixture(scope="module")
def old_lesson():
    """The sections of one with two tasks, three rings, and a task that names a feature in Chinese."""
    setup = {"points": "four_points", "settings": {"optimizer": "newton"}}
    tasks = [{"l2": 0.5, "status": "converged"}, {"points": 9, "correct": {"min": 1}}]
    steps = [{"text": "A", "try": {"text": "B", "until": until, "done": "C"}} for until in tasks]
    steps[1] |= {"tab": "theory", "page": "odds", "weights": [-1, 1]}
    parts = ["canvas", "loss", "correct"]
    steps += [{"text": "A", "weights": [-1, 1], "show": parts, "highlight": part} for part in parts]
    task = {"text": "B", "until": {"across": "年龄"}, "done": "C"}
    steps += [{"text": "A", "points": "wide", "show": ["canvas"], "try": task}]
    wide = {"features": ["a", "b", {"en": "age", "zh": "年龄"}], "rows": [[0, 0, 0, 0], [1, 2, 3, 1]]}
    keys = {"format": "lrgui-lesson", "version": 1, "title": "Old", "setup": setup, "step": steps}
    keys["points"] = {"wide": wide}
    return lesson_html(read(keys, check_formulas=True), "Old").split("<section")[1:]


def test_a_version_1_lesson_shows_the_window_and_only_solutions_that_work(old_lesson):
    first, second = old_lesson[:2]
    assert 'class="outcome run"' in first and "Sigmoid" in alts(first)[1]
    assert 'class="outcome' not in second and len(alts(second)) == 2 and "odds" in alts(second)[1].lower()


def test_a_task_has_its_solution_in_whichever_language_it_names_a_feature(old_lesson):
    assert 'class="outcome' in old_lesson[5]


def test_a_highlight_is_ringed_in_its_picture_or_in_the_status(old_lesson):
    def ringed_rows(section):
        content = re.search(r'data:image/webp;base64,([^"]+)', section)[1]
        pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(content))).convert("RGB"), int)
        near = abs(pixels - ImageColor.getrgb(THEMES["light"].warning)).max(axis=2) < 40
        return np.flatnonzero(near.mean(axis=1) > 0.9) / len(pixels)

    sections = old_lesson[2:5]
    canvas, loss, correct = map(ringed_rows, sections)
    assert canvas[0] < 0.02 and canvas[-1] == pytest.approx(loss[0], abs=0.03) and loss[-1] > 0.85
    assert not len(correct) and ['class="ringed">3 of 4' in each for each in sections] == [False, False, True]


def test_the_longest_lesson_stays_under_3_mb():
    """Noise does not compress, and a quotation mark takes six bytes."""
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (90, 90, 3), np.uint8))
    drawing, words = Drawing('"' * 500, 90, 90, as_webp(noise)), Text({"": "&" * 300})
    formula = Drawing("<" * 300, 90, 90, drawing.webp, b" " * 50_000)
    step = Step(None, words, words, answers=(Answer(words, words),) * 4)
    run = Clip(tuple(Frame((drawing, drawing), f"step {at}") for at in range(6)), is_run=True)
    html = page("Long", [Section(step, run, run, formula)] * MAX_STEPS, {})
    assert len(html.encode()) < 3_000_000
    assert html.count(">step 0<") == html.count(">step 5<") == 2 * MAX_STEPS


def test_runs_lose_frames_before_pictures_lose_pixels():
    drawing = Drawing("A", 9, 9, Future())
    drawing.webp.set_result(b"x" * 100_000)
    run = Clip(tuple(Frame((drawing,), f"step {at}") for at in range(40)), is_run=True)
    html = page("", [Section(Step(None), run)], {})
    assert 2_500_000 < len(html) < 3_000_000 and ">step 0<" in html and ">step 39<" in html


def test_a_trained_scene_runs_from_zero_in_the_language_asked_for(qapp, tmp_path, capsysbinary):
    require_a_chinese_font()
    scene = Scene(dataset(X, Y), Settings(optimizer="newton"))
    write_scene(SavedScene(scene, fit_scene(scene), 5), tmp_path / "four.lrgui")
    assert main(["handout", str(tmp_path / "four.lrgui"), "--lang", "zh"]) == 0
    html = capsysbinary.readouterr().out.decode()
    assert "0.000" in alts(html)[0] and slope(X, Y) in alts(html)[-2]
    assert 'lang="zh-Hans"' in html and "已收敛" in html


def test_a_scene_with_no_run_says_why():
    with pytest.raises(InputError, match="class"):
        scene_html(SavedScene(Scene(dataset(X, 0 * Y, classes=("a", "b")))))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing"], "There is no lesson “nothing”"),
        (["points.csv"], "points.csv is neither"),
        (["lost.toml"], "lost.toml"),
        (["1", "-o", "page.pdf"], "must end in .html"),
        (["1", "-o", "lost/page.html"], "no such file or folder"),
    ],
)
def test_the_command_refuses_at_once(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["handout", *arguments]) == 1
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


def save(app, command, path):
    app.trigger(command)
    dialog = shown_dialog(app, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def test_the_window_saves_its_run_and_a_derivation_on_its_points_and_changes_nothing(app, tmp_path):
    app.load(data := clouds(), optimizer="newton")
    app.settle()
    app.state.playback.seek(2)
    app.trigger("derive_gradient")
    app.settle()
    before = app.state.snapshot, app.state.view.ranges, len(app.state.document.undo_stack.done)
    for name in ("run", "lesson"):
        app.state.view.say(None)
        save(app, f"handout_{name}", tmp_path / f"{name}.html")
        app.wait(lambda: app.state.view.notice)
    assert slope(data.x, data.y) in alts((tmp_path / "run.html").read_text("utf-8"))[-2]
    values = re.findall('class="value">([^<]*)', (tmp_path / "lesson.html").read_text("utf-8"))
    assert all(values)
    assert values == [" ".join(value.split()) for value in app.window.findChild(DerivationSheet).values]
    assert (app.state.snapshot, app.state.view.ranges, len(app.state.document.undo_stack.done)) == before


def test_cancel_ends_the_drawing_and_leaves_no_file(app, tmp_path, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *args, **keys: started.append(start(*args, **keys)) or started[-1])
    app.window.lessons.start_named("1")
    app.catch_up()
    save(app, "handout_lesson", tmp_path / "page.html")
    app.wait(lambda: started and app.window.findChild(QDialog, "progress"))
    app.press_button("Cancel", app.find("progress"))
    app.wait(lambda: started[0].returncode is not None)
    assert started[0].returncode != 0 and not list(tmp_path.iterdir())


def test_with_no_run_the_window_says_so(app):
    app.trigger("handout_run")
    assert "no run" in app.state.view.notice.text and not app.window.commands["handout_lesson"].isEnabled()
