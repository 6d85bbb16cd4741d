"""Whatever the reader is given, it ends in points or in one InputError; and well-formed tables come back exactly."""

import csv
import io
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrgui.core.messages import InputError
from lrgui.formats.tables.choice import Choice, choose, features_for, guess_choice
from lrgui.formats.tables.numbers import Notation, is_missing, parse_number
from lrgui.formats.tables.parsed import words_of
from lrgui.formats.tables.plain import Cells
from lrgui.formats.tables.points import read_points
from lrgui.formats.tables.reader import read_pasted
from lrgui.formats.tables.table import Block, Row

CELLS = [*"012", "1.5", "1,5", "1,234", "", *'- acd"#\0²', "NA", "id", "class", "Total", "# a", "(m)", "5%"]
cells = st.sampled_from(CELLS) | st.sampled_from(CELLS[:4]) | st.text(max_size=3)
tables = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)),
    st.integers(1, 4).flatmap(
        lambda width: st.lists(
            st.lists(cells, min_size=width, max_size=width) | st.lists(cells, max_size=5), max_size=12
        )
    ),
    st.sampled_from(",;\t |"),
)


def use(table):
    assert len(table.preview(10**6)) == len(table)
    assert len({column.name for column in table.columns}) == len(table.columns)
    with suppress(InputError):
        features_for(table, ("x1",), ("0", "1"))
    for pick in (guess_choice, choose):
        with suppress(InputError):
            data = read_points(table, pick(table)).data
            assert np.isfinite(data.x).all() and len(data.x) == sum(data.counts) > 0


@given(tables, st.sampled_from([None, None, True, False]))
def test_any_text(text, header):
    with suppress(InputError):
        use(read_pasted(text, header=header))


numbers = st.floats(-1e100, 1e100) | st.integers(-999, 999).map(float)
LABELS = ["yes", "type 1", 'a "b"', "x,y;z", "two\nlines", "是"]


@given(
    st.lists(st.tuples(numbers, numbers, st.sampled_from(LABELS)), min_size=2, max_size=12),
    st.sampled_from(",;\t| "),
    st.sampled_from(".,"),
    st.booleans(),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_written_tables_come_back_exactly(rows, separator, mark, header, quoting):
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if separator == " " else quoting  # or the commas in a label could be the separator
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerows([["a b", "c2", "d"]] * header)
    writer.writerows([repr(a).replace(".", mark), repr(b).replace(".", mark), label] for a, b, label in rows)
    data = read_points(read_pasted(text.getvalue()), Choice((0, 1), 2, notation=Notation(mark))).data
    assert [(*x, data.classes[y]) for x, y in zip(data.x.tolist(), data.y, strict=True)] == rows


@pytest.mark.parametrize("labels", [["a", "b"], LABELS])
@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"sep": " "}, {"quoting": csv.QUOTE_NONNUMERIC}])
def test_long_tables_agree_with_pandas(labels, options):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(9000, 2)), columns=["u", "v"]).assign(y=random.choice(labels, 9000))
    frame.loc[::97, "v"] = np.nan
    table = read_pasted(frame.to_csv(index=False, na_rep="NA", **options))
    data = read_points(table, choose(table)).data
    np.testing.assert_array_equal(data.x, frame.dropna()[["u", "v"]])
    assert np.array(data.classes)[data.y].tolist() == frame.dropna().y.tolist()


ODD = [
    "",
    "NA",
    "nan",
    "inf",
    "true ",
    "null ",
    '"1"',
    "[1]",
    "1_0",
    "1,2",
    "1.2",
    "1 2",
    ".5",
    "007",
    "+1",
    " 1 ",
    "²",
    "-",
]
ODD += ["1-2", "--1", "1.2.3", "-.5", "-,5", "1e5", "999999999999999", "-.9999999999999", "-. "]
HARD = ["9007199254740993", "2.2250738585072011e-308", "4.9e-324", "1e23", "1e101", "1" + "0" * 70, "1" * 25, "0e999"]


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("cell", ODD + HARD)
def test_the_quick_way_reads_a_cell_as_the_careful_one_or_leaves_its_column(cell, mark):
    found = Cells(Block.of([Row(1, ["7", "3"]), Row(2, [cell, "4"])])).numbers([0, 1], mark)
    number = parse_number(cell, mark)
    assert found[1].tolist() == [3, 4]
    if is_missing(cell):
        assert np.isnan(found[0][1])
    elif number and number.value <= 1e100 and len(cell) < 64 and {".": ",", ",": "."}[mark] not in cell:
        assert found[0].tolist() == [7, number.value]
    else:
        assert 0 not in found


@pytest.mark.parametrize("longest", [7, 15, 63])
def test_the_quick_way_is_exact_for_any_number_of_digits(longest):
    random = np.random.default_rng(0)
    values = random.normal(size=20_000) * 10.0 ** random.integers(-longest // 3, longest, 20_000)
    styles = [f".{count}{'fe'[count % 2 * (longest > 15)]}" for count in random.integers(longest, size=20_000)]
    cells = [cell for cell in map(format, values, styles) if len(cell) <= longest]
    found = Cells(Block.of([Row(1, [cell]) for cell in cells])).numbers([0], ".")
    assert len(cells) > 2000 and found[0].tolist() == list(map(float, cells))


@pytest.mark.parametrize("stem", ["", "seven b", "八个字节以上", "x" * 70])
@pytest.mark.parametrize("count", [2, 40])
def test_words_that_differ_only_at_their_end_stay_apart(stem, count):
    words = [f"{stem}{k}z" for k in np.random.default_rng(0).integers(count, size=3000)]
    table = read_pasted("x,word\n" + "".join(f"1.5,{word}\n" for word in words), header=True)
    found = words_of(table, 1, Notation())
    assert [found.spellings[k] for k in found.codes] == words
