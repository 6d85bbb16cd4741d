"""A table in each of its forms, read back by that form's own reader."""

import csv
import io
import math
from xml.etree import ElementTree

import numpy as np
import pytest

from lrgui.formats.cells import cell_text
from lrgui.formats.tabular import Rounded, Tabular

AWKWARD = ["=1+1", "a,b", 'say "x"', "a|b", "<b>&amp;</b>", "*a* _b_ `c`", r"50% \ $x_1$", "[1](2)", "年龄"]
TABLE = Tabular("T <1>", ["name", "w"], [[name, 0.1 * k - 1 / 3] for k, name in enumerate(AWKWARD)], ["n & m"])


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_spreadsheet_gets_every_digit_and_no_formula(separator):
    header, *rows = csv.reader(io.StringIO(TABLE.csv(separator)), delimiter=separator)
    assert header == ["name", "w"]
    assert [[cell_text(name), float(w)] for name, w in rows] == TABLE.rows
    assert rows[0][0] == "'=1+1"


def test_each_kind_of_number():
    cells = [np.int64(3), np.float32(0.5), -0.0, math.nan, -math.inf, 1e-7, Rounded(-1 / 3, "-0.33")]
    table = Tabular("", list("abcdefg"), [cells])
    assert table.csv().splitlines()[1] == "3,0.5,0.0,,−∞,1e-07,-0.3333333333333333"
    assert table.text().splitlines()[1].split() == ["3", "0.5", "0.0", "-inf", "1e-07", "-0.33"]
    assert r"$3$ & $0.5$ & $0.0$ &   & $-\infty$ & $1 \times 10^{-7}$ & $-0.33$ \\" in table.latex()


def test_text_lines_up_in_a_terminal():
    table = Tabular("Title", ["名称", "n"], [["e\u0301\x1b\nb", 5], ["年龄段", 120]], ["A note."])
    assert table.text() == "Title\n\n名称      n\ne\u0301 b       5\n年龄段  120\n\nA note.\n"


def test_html_holds_the_texts_as_text():
    page = ElementTree.fromstring(f'<div xmlns:x="x">{TABLE.html()}</div>')
    assert [[row[0].text, float(row[1].text)] for row in page.find("table/tbody")] == TABLE.rows
    assert [page.findtext("table/caption"), page.findtext("p")] == ["T <1>", "n & m"]
    assert "T &lt;" not in TABLE.html(titled=False)
    assert ">&#x27;=1+1<" in TABLE.html(titled=False)  # Calc would run it


def test_markdown_holds_the_texts_as_text():
    table = Tabular("", ["a_b", "n"], [["*x*|<i>_y_", 1]], ["1. Not a list"])
    assert table.markdown().splitlines() == [
        "| a_b               |   n |",
        "| ----------------- | --: |",
        r"| \*x\*\|\<i\>\_y\_ |   1 |",
        "",
        r"1\. Not a list",
    ]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        (r"50% & \x_{1}", r"50\% \& $\backslash$x\_\{1\}"),
        ("ℓ z′", r"$\ell$ z$'$"),
        ("[a]--b", "{}[a]-{}-b"),
        ("∂J/∂w₁₂ 10⁻⁵", r"$\partial$J/$\partial$w$_{12}$ 10$^{-5}$"),
    ],
)
def test_latex_holds_the_texts_as_text(name, written):
    assert written + r" \\" in Tabular("", ["a"], [[name]]).latex().splitlines()
