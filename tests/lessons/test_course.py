"""The course as a whole, and every screen of it on a projector."""

import os
import re
from itertools import product
from pathlib import Path

import pytest
from driver import require_a_chinese_font
from file_driver import open_file
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QAbstractButton, QLabel, QScrollBar, QWidget
from student import is_cut_off
from sweep import sweep

from lrgui.core.messages import LANGUAGES
from lrgui.drawing.plot import Plot
from lrgui.lessons.course import built_in, course, summary
from lrgui.lessons.parts import DERIVATION, PAGE, object_name
from lrgui.training.pace import FLAT_OUT
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.derivations.sheet import DerivationSheet

LEAST_PLOT = QSize(230, 150)  # inside its axes
LEAST_TYPE, LEAST_FORMULA = 17, 21  # pixels


def test_the_short_path_comes_first_and_takes_45_minutes_at_most():
    further = [summary(name).further for name in course()]
    assert further == sorted(further)
    assert sum(summary(name).minutes for name in course() if not summary(name).further) <= 45


@pytest.mark.parametrize("name", course())
def test_a_lesson_allows_enough_time(name):
    """Words are read aloud at 150 a minute. A line of a derivation takes 15 seconds, a question or a task 30."""
    seconds = 0
    for step in built_in(name).steps:
        said = [step.question, step.text, *(answer.reply for answer in step.answers if answer.right)]
        said += [step.task.text, step.task.done] if step.task else [step.number.reply] if step.number else []
        seconds += 0.4 * sum(len(text.written_in("en").split()) for text in said)
        seconds += 15 * len(step.lines) + 30 * step.asks
    assert seconds <= 60 * summary(name).minutes < seconds + 120


def test_every_derivation_is_taught_and_every_lesson_is_walked_through():
    assert {step.derivation for name in course() for step in built_in(name).steps} >= set(DERIVATIONS)
    walks = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_course_*.py"))
    assert sorted(re.findall(r'study\("(.+)"\)', walks)) == sorted(course())


def faults_of(app):
    stage, player = app.find("lesson"), app.window.lessons
    if not player.shown:
        yield "not on the stage"
        return
    for part in player.shown:
        if part not in (PAGE, DERIVATION) and not stage.isAncestorOf(app.find(object_name(part))):
            yield f"{part} is missing"
    for widget in filter(QWidget.isVisible, stage.findChildren(QWidget)):
        name, parent = widget.objectName() or type(widget).__name__, widget.parentWidget()
        whole = parent.rect().contains(widget.geometry())
        whole &= app.window.rect().contains(QRect(widget.mapTo(app.window, QPoint()), widget.size()))
        if isinstance(widget, QScrollBar):
            yield f"{parent.parentWidget().objectName()} scrolls"
        elif isinstance(widget, DerivationSheet) and widget.em < LEAST_FORMULA:
            yield f"the derivation is set in {widget.em} pixels"
        elif isinstance(widget, Plot):
            inside = widget.frame.box.size().toSize()
            if not whole or inside.expandedTo(LEAST_PLOT) != inside:
                yield f"{name} has only {inside.toTuple()}"
        elif isinstance(widget, QLabel | QAbstractButton) and widget.text():
            wraps = isinstance(widget, QLabel) and widget.wordWrap()
            needed = widget.fontMetrics().size(0, widget.text()).width()
            if not whole or (is_cut_off(widget) if wraps else needed > widget.width()):
                yield f"“{widget.text()[:30]}” is clipped"
            if name in ("stage_text", "stage_reply") and widget.font().pixelSize() < LEAST_TYPE:
                yield f"{name} is set in {widget.font().pixelSize()} pixels"


@pytest.mark.parametrize(
    ("name", "code", "width"),
    sweep(product(course(), LANGUAGES, (1024, 1366)), ("likelihood", "en", 1024), ("decisions", "zh", 1366)),
)
def test_no_screen_scrolls_or_clips_while_presenting(app, monkeypatch, name, code, width):
    """PageDown alone drives it. With LRGUI_SCREENS set to a folder, each screen is saved there."""
    monkeypatch.setattr(QScreen, "size", lambda _: QSize(width, 768))
    if code == "zh":
        require_a_chinese_font()
        app.trigger("language_zh")
    app.trigger("present")
    app.window.resize(width, 768)
    app.trigger(f"lesson_{name}")
    player, faults, screen = app.window.lessons, [], 0
    assert (app.state.look.presenting, app.state.look.scale, app.window.width()) == (True, 1.25, width)
    while player.name == name:
        if player.lines >= len(player.step.lines):
            app.state.playback.set_pace(FLAT_OUT)
            app.settle(unless=lambda: app.fit and app.fit.step > 3_000)
            app.state.playback.set_playing(False)
            app.settle()
            faults += [f"step {player.position + 1}: {fault}" for fault in faults_of(app)]
            if folder := os.environ.get("LRGUI_SCREENS"):
                app.window.grab().save(f"{folder}/{name}-{code}-{width}-{(screen := screen + 1):02}.png")
            if not player.has_more and player.step.task:
                assert player.done or "command" in player.step.task.until, f"step {player.position + 1} has no solution"
        if not player.has_more and player.position + 1 == len(player.lesson.steps):
            break
        app.keys("PgDown")
    assert faults == []


@pytest.mark.parametrize("lesson", ["decisions", "overfitting.toml", "gradient.toml"])
def test_the_full_window_under_a_lesson_does_not_scroll_on_a_small_projector(app, monkeypatch, lesson):
    """Show everything, and version 1 lessons, which have no stage."""
    monkeypatch.setattr(QScreen, "size", lambda _: QSize(1024, 768))
    app.trigger("present")
    app.window.resize(1024, 768)
    player = app.window.lessons
    if lesson in course():
        player.start_named(lesson)
    else:
        open_file(app, Path(__file__).parent / "samples" / "course-v1" / lesson)
    for position in range(4):
        player.go_to(position)
        player.show_everything(bool(player.shown))
        app.state.playback.set_playing(False)
        app.settle()
        assert not [bar for bar in app.find("views").findChildren(QScrollBar) if bar.isVisible()], position
        if player.everything:
            assert app.state.look.scale == 1.25
            app.press_button("Back to the lesson")
            assert player.shown
    player.leave()
    app.state.playback.set_playing(False)
    app.settle()
    assert (app.state.look.scale, app.window.height()) == (1.25, 768)
