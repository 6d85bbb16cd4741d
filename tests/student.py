"""Goes through a lesson in the real window, and keeps count of which of its numbers have been checked."""

import re

import numpy as np
from driver import LEFT, spin
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QSlider, QWidget

from lrgui.training.pace import FLAT_OUT

DECIMAL = re.compile(r"\d+\.\d+")


def is_cut_off(label):
    return label.heightForWidth(label.width()) > label.height() and bool(label.text())


class Student:
    def __init__(self, app, name):
        self.app, self.state, self.player = app, app.state, app.window.lessons
        app.trigger(f"lesson_{name}")
        self._arrive()

    @property
    def step(self):
        return self.player.step

    @property
    def fit(self):
        return self.app.fit

    @property
    def weights(self):
        return self.state.model.weights[0]

    @property
    def points(self):
        return self.state.data.x, self.state.data.y

    def p(self, *x):
        return self.state.model.predict_proba([x])[0, 1]

    def next(self):
        self._depart()
        position = self.player.position
        self.reveals()
        self.app.keys("PgDown")
        assert self.player.position == position + 1
        self._arrive()

    def reveals(self):
        """The rest of the derivation."""
        while self.player.lines < len(self.step.lines):
            self.app.keys("PgDown")

    def finish(self):
        self._depart()
        assert self.player.position == len(self.player.lesson.steps) - 1

    def _arrive(self):
        self._checked = set()
        self.state.playback.set_pace(FLAT_OUT)
        self.app.catch_up()
        assert " ".join(str(self.step.text).split()) in " ".join(self._read("text"))
        assert self.state.view.tab == self.step.setup.tab
        assert not self.player.done
        if isinstance(self.step.setup.highlight, str):
            assert any(ring.isVisible() for ring in self.app.window.findChildren(QWidget, "lesson_ring"))
        self._look()

    def _depart(self):
        """Every decimal number that the step states as true has been worked out again."""
        step = self.step
        assert not step.asks or self._words("reply").text().startswith("✓")
        assert set(DECIMAL.findall(self._said([answer for answer in step.answers if answer.right]))) <= self._checked

    def _said(self, answers):
        step = self.step
        texts = [step.question, step.text, step.caption, *((step.task.text, step.task.done) if step.task else ())]
        texts += [step.number.reply] if step.number else []
        return " ".join(map(str, texts + [text for answer in answers for text in (answer.text, answer.reply)]))

    def _words(self, name):
        return self.app.find(f"stage_{name}" if self.player.shown else f"lesson_{name}")

    def _read(self, name):
        """Word by word, without the marks that only keep a line from breaking."""
        return self._words(name).text().replace("\N{WORD JOINER}", "").split()

    def _look(self):
        spin(1)
        assert not is_cut_off(self._words("text"))
        assert not is_cut_off(self._words("reply"))

    def reads(self, *claims):
        """Pairs of a number as the step writes it and the value that it stands for."""
        words = self._said(self.step.answers)
        for written, value in zip(claims[::2], claims[1::2], strict=True):
            assert re.search(rf"(?<![\d.]){re.escape(written)}(?!\.?\d)", words), written
            assert f"{value:.{len(written.partition('.')[2])}f}".replace("-", "−") == written
            self._checked.add(written.lstrip("−"))

    def answers(self, *, endless=False):
        """Each wrong answer, then the right one."""
        self.reveals()
        for answer in sorted(self.step.answers, key=lambda answer: answer.right):
            self.app.press_button(str(answer.text), self.app.find("lesson"))
            self.state.playback.set_pace(FLAT_OUT)
            sign, *words = self._read("reply")
            assert (sign, words) == ("✓" if answer.right else "✗", str(answer.reply).split())
            self._look()
        self.app.catch_up() if endless else self.app.settle()

    def enters(self, value):
        """The answer to a typed question, worked out independently."""
        self.reveals()
        self.app.type(self.app.find("stage_number"), repr(float(value)))
        assert self._read("reply") == ["✓", *str(self.step.number.reply).split()]
        self.app.settle()

    def is_done(self, *, endless=False):
        if not endless:
            self.app.settle()
        self.app.wait(lambda: self.player.done or self.state.at_rest)
        assert self._read("reply") == ["✓", *str(self.step.task.done).split()]
        self._look()

    def plays(self):
        self.app.keys("Space")
        self.is_done()

    def control(self, name, kind=QWidget, inside=None):
        found = (inside or self.app.window).findChildren(kind)
        return next(
            each
            for each in found
            if name in (each.accessibleName(), each.property("text")) and each.isVisible() and each.isEnabled()
        )

    def types(self, name, text):
        self.app.type(self.control(name, QLineEdit), text)

    def slides(self, name, share):
        slider = self.control(name, QSlider)
        slider.setValue(round(slider.minimum() + share * (slider.maximum() - slider.minimum())))
        self.app.catch_up()

    def slides_to(self, name, weight):
        """A weight's slider, whose scale is read from where it stands now."""
        slider, at = self.control(name, QSlider), float(self.control(name, QLineEdit).text())
        slider.setValue(round(weight * slider.value() / at))
        self.app.catch_up()

    def in_popover(self, key, name, text=None):
        """Opens it with `key`, types in the field or presses the button called `name`, and closes it."""
        self.app.keys(key)
        popover = QApplication.activePopupWidget()
        if text is None:
            control = self.control(name, QAbstractButton, popover)
            QTest.mouseClick(control, LEFT, pos=QPoint(8, control.height() // 2))
        else:
            self.app.type(self.control(name, QLineEdit, popover), text)
        QTest.keyClick(popover, Qt.Key.Key_Escape)
        self.app.window.activateWindow()
        self.app.catch_up()

    def drags(self, start, end):
        self.app.settle()
        self.app.drag(self.app.pixel(*start), self.app.pixel(*np.add(start, end) / 2), self.app.pixel(*end))
