"""Numbers are written whole and in one way, and sentences hold still."""

import math

import numpy as np
from driver import dataset, spin
from page_driver import (
    FOUR,
    show,
)
from PySide6.QtWidgets import QLineEdit

from lrgui.app.numerals import brief, figure
from lrgui.drawing.page_parts import Sentence


def test_powers_of_ten_are_written_one_way():
    assert [figure(value, 8) for value in (-0.0, -1.25e-7, 3e5, -math.inf)] == [
        "0.00000000",
        "−1.2500×10⁻⁷",
        "3.0000×10⁵",
        "−∞",
    ]
    assert [brief(value) for value in (0.1, -2.5, 1e-5, 3e-5, 1.5e9)] == ["0.1", "−2.5", "10⁻⁵", "3×10⁻⁵", "1.5×10⁹"]


def test_a_sentence_that_gets_shorter_moves_nothing(app):
    app.window.resize(1024, 768)
    app.load(FOUR, playing=False)
    show(app, "factors")
    sentence = app.find("views").findChild(Sentence)
    heights = []
    for text in ("Many words. " * 20, "Few words."):
        sentence.say(text)
        spin(20)
        heights.append(app.find("factors").height())
    assert heights[0] == heights[1]


def test_a_long_rate_and_tiny_ticks_are_written_in_full(app):
    app.load(dataset(np.arange(1, 5) * 1e-6, [0, 1, 0, 1]), playing=False, rate=1.97e-9)
    field = next(each for each in app.window.findChildren(QLineEdit) if each.text() == "1.97e-09")
    assert field.width() > field.fontMetrics().horizontalAdvance(field.text()) + 12
    assert app.window.canvas.x_axis.tickStrings([0, 1e-6, -2e-6], 1, 1e-6) == ["0", "10⁻⁶", "−2×10⁻⁶"]
    assert app.window.canvas.x_axis.tickStrings([1.7e9 + 10], 1, 10) == ["1,700,000,010"]
