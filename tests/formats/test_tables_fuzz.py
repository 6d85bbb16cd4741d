"""Whatever the reader is given, it ends in points or in one InputError; and well-formed tables come back exactly."""

import csv
import io
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lrgui.core.messages import InputError
from lrgui.formats.tables.choice import Choice, choose, features_for, guess_choice
from lrgui.formats.tables.numbers import Notation
from lrgui.formats.tables.points import read_points
from lrgui.formats.tables.reader import read_pasted, read_table

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=250)
CELLS = [
    "0",
    "1",
    "2",
    "1.5",
    "1,5",
    "1,234",
    "-",
    "",
    " ",
    "NA",
    "a",
    "c",
    "d",
    "id",
    "class",
    "Total",
    '"',
    "#",
    "# a",
    "(m)",
    "5%",
    "\0",
    "²",
]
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


@seeded
@given(tables, st.sampled_from([None, None, True, False]))
def test_any_text(text, header):
    with suppress(InputError):
        use(read_pasted(text, header=header))


@pytest.mark.parametrize("kind", ["xlsx", "ods", "utf-8", "utf-16", "gbk"])
def test_damaged_files(tmp_path, kind):
    frame, path = pd.DataFrame({"时间": [1.5, 2.5, 4], "y": list("aba")}), tmp_path / f"t.{kind}"
    frame.to_excel(path) if kind in ("xlsx", "ods") else frame.to_csv(path, encoding=kind)
    whole, random, refused = path.read_bytes(), np.random.default_rng(0), 0
    for _ in range(60):
        start = random.integers(len(whole))
        path.write_bytes(whole[:start] + random.bytes(2) + whole[start + random.choice([2, 9999]) :])
        try:
            use(read_table(path))
        except InputError:
            refused += 1
    assert refused


numbers = st.floats(-1e100, 1e100) | st.integers(-999, 999).map(float)
LABELS = ["yes", "type 1", 'a "b"', "x,y;z", "two\nlines", "是"]


@seeded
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
