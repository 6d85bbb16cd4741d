"""Categories, dates and counts from a table, the proposal, and what each column costs in rows."""

import gc
import struct
import weakref
from dataclasses import replace
from datetime import date, datetime

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from lrgui.core.messages import InputError
from lrgui.formats.tables.choice import Choice, choose, guess_choice, obvious_choice
from lrgui.formats.tables.gaps import column_levels, find_gaps
from lrgui.formats.tables.numbers import Notation
from lrgui.formats.tables.points import read_features, read_points
from lrgui.formats.tables.questions import AmbiguousDates
from lrgui.formats.tables.reader import read_pasted, read_table
from lrgui.formats.tables.table import Block


def table_of(**columns):
    return read_pasted(pd.DataFrame(columns).to_csv(index=False))


def feature(cells, **roles):
    """The points of a table whose first column has these cells."""
    table = table_of(a=cells, b=np.arange(len(cells)) * 0.5, y=np.arange(len(cells)) % 2)
    return read_points(table, Choice((0,), 2, **roles))


def names(table, places):
    return [table.columns[k].name for k in places]


def passengers(rows=300):
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "PassengerId": range(1, rows + 1),
            "Survived": random.integers(0, 2, rows),
            "Pclass": random.integers(1, 4, rows),
            "Name": [f"Passenger, no. {k}" for k in range(rows)],
            "Sex": random.choice(["male", "female"], rows),
            "Age": np.where(random.random(rows) < 0.2, np.nan, random.integers(1, 80, rows)),
            "Ticket": [f"{'PC ' * (k % 4 == 0)}{17000 + 7 * k}" for k in range(rows)],
            "Ship": "Titanic",
            "Cabin": np.where(random.random(rows) < 0.8, None, random.choice(["A", "B"], rows)),
            "Embarked": np.where(random.random(rows) < 0.05, None, random.choice(["S", "C", "Q"], rows)),
        }
    )


def test_levels_are_spelt_and_ordered_as_classes_are():
    data = feature(["Red", " red", "dark  blue", "Red", "None", "Dark blue", "dark  blue", "RED"]).data
    assert data.encoding.category[0].levels == ("dark  blue", "None", "Red")
    assert data.x[:, 0].tolist() == [2, 2, 0, 2, 1, 0, 0, 2]
    assert feature(["pass", "miss", "pass", "miss"]).data.encoding.category[0].levels == ("miss", "pass")
    assert feature(["10", "9", "9.0", "2"], categorical=(0,)).data.encoding.category[0].levels == ("2", "9", "10")


def test_na_is_never_dropped_in_silence():
    regions = feature(["EU", "NA", "AS", "NA", "EU", "AS"])
    assert regions.data.encoding.category[0].levels == ("AS", "EU", "NA") and regions.suspects == ("NA",)
    assert len(feature(["EU", "NA", "AS", "NA", "EU", "AS"], notation=Notation(missing=("NA",))).data) == 4
    sexes = feature(["male", "NA", "female", "male", "female"])
    assert sexes.data.table_rows.tolist() == [2, 4, 5, 6]
    assert any("NA is read as a missing value" in remark for remark in sexes.remarks)


def test_declared_levels_keep_their_order_and_their_na(tmp_path):
    head = "@relation r\n@attribute size {small,NA,large}\n@attribute y {yes,no}\n@data\n"
    (tmp_path / "t.arff").write_text(head + "large,yes\nsmall,no\nNA,yes\n?,no\nsmall,yes\nlarge,no\n")
    table = read_table(tmp_path / "t.arff")
    data = read_points(table, Choice((0,), 1)).data
    assert data.encoding.category[0].levels == column_levels(table, 0, Notation()) == ("small", "NA", "large")
    assert (data.x[:, 0].tolist(), data.y.tolist()) == ([2, 0, 1, 0, 2], [1, 0, 1, 1, 0])


@pytest.mark.parametrize("strays", [[150], range(150, 400)])
def test_a_word_among_numbers_is_an_error_that_names_its_cell(strays):
    table = table_of(a=["absent" if k in strays else k / 4 for k in range(400)], b=range(400), c=0.5, y=[0, 1] * 200)
    for features in (["a"], None):
        with pytest.raises(InputError, match="Row 152, column “a”: “absent” is not a number"):
            read_points(table, choose(table, features, "y"))
    assert 0 not in guess_choice(table).features


def test_a_reference_that_is_left_out_gives_way_with_a_remark():
    table = table_of(g=list("abcabc"), x=[1, 2, None, 4, 5, None], y=[0, 1, 0, 1, 0, 1])
    choice = Choice((0,), 2, reference=((0, "C"),), interactions=((0, 1),))
    assert read_points(table, choice).data.encoding.category[0].reference == 2
    points = read_points(table, replace(choice, features=(1, 0)))
    assert points.data.encoding.category[1][1:] == (("a", "b"), 0) and points.data.encoding.interactions == ((0, 1),)
    assert any("the reference is “a”" in remark for remark in points.remarks)


@pytest.mark.parametrize(
    "style", ["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%m/%d/%Y %I:%M %p"]
)
def test_dates_are_days_since_1970(style):
    moments = pd.to_datetime(["2024-03-04 00:30", "1969-12-01 12:00", "2024-02-29 18:45", "2000-01-01 06:00"])
    data = feature([*moments.strftime(style), "NA"]).data
    days = ((moments if "%p" in style else moments.normalize()) - pd.Timestamp(0)) / pd.Timedelta(days=1)
    assert data.encoding.dates == (0,) and data.x[:, 0].tolist() == days.tolist()


def test_the_order_of_day_and_month_is_never_guessed():
    cells = ["01/01/1970", "01/02/1970", "03/01/1970"]
    with pytest.raises(AmbiguousDates, match=r"Row 3.*01/02/1970"):
        feature(cells)
    assert feature(cells, notation=Notation(dates="dmy")).data.x[:, 0].tolist() == [0, 31, 2]
    assert feature(cells, notation=Notation(dates="mdy")).data.x[:, 0].tolist() == [0, 1, 59]
    assert feature([*cells * 3000, "13/01/1970"]).data.x[:3, 0].tolist() == [0, 31, 2]
    for last, words in (("01/13/1970", "order of day"), ("30/02/1970", "not a date"), ("1/2/70", "four digits")):
        with pytest.raises(InputError, match=f"Row 4.*{words}"):
            feature(["01/01/1970", "13/01/1970", last])


def test_a_workbook_s_dates(tmp_path):
    days = [date(1970, 1, 3), datetime(1970, 1, 5, 12), date(1970, 2, 1)]
    pd.DataFrame({"day": days, "x": [1.5, 2, 3], "y": [0, 1, 0]}).to_excel(tmp_path / "t.xlsx", index=False)
    assert read_points(read_table(tmp_path / "t.xlsx"), Choice((0,), 2)).data.x[:, 0].tolist() == [2, 4.5, 31]


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_way_reads_every_number_as_python_does(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(1500, 6)) * 10.0 ** random.integers(-30, 30, (1500, 6))
    cells = np.array([list(map(repr, row)) for row in x.tolist()], object)
    odd = ["", "NA", " ", "-", "?", ".5", "5.", "007", "+3", " 2 ", "1E5", "1e-400", "9007199254740993", "9" * 30]
    for cell in odd[seed::2]:
        cells[random.integers(1500), random.integers(6)] = cell
    table = table_of(**dict(zip("abcdef", cells.T, strict=True)), word=random.choice(["1e5", "é", ""], 1500))
    wanted = [[np.nan if cell in odd[:5] else float(cell) for cell in row] for row in cells]
    np.testing.assert_array_equal(read_features(table, [5, 0, 1, 2, 3, 4], Notation()).x, np.roll(wanted, 1, 1))


@pytest.mark.parametrize("cell", ["true", "[1]", "1 2", "1e", "1-2", "1e101", "1e999", "1.2.3"])
def test_the_quick_way_lets_nothing_else_through(cell):
    with pytest.raises(InputError, match="Row 32, column “a”"):
        feature([*np.arange(30) / 4, cell])


def test_the_proposal_takes_no_identifier_text_constant_or_near_empty_column():
    table = table_of(**passengers())
    for choice in (guess_choice(table), choose(table, label="Survived")):
        assert names(table, [*choice.features, choice.label]) == ["Pclass", "Sex", "Age", "Embarked", "Survived"]
    assert names(table, guess_choice(table).categorical) == ["Pclass"]


def test_the_proposal_sees_rare_values_and_leaves_out_what_restates_the_label():
    random = np.random.default_rng(0)
    change, rare = random.normal(size=5000), np.arange(5000) == 1234
    table = table_of(x=random.normal(size=5000), rare=rare * 1, change=change, up=change > 0, year=2024)
    assert guess_choice(table) == Choice((0, 1), 3)
    assert guess_choice(table_of(x=change, sex=random.choice(["f", "m"], 5000), z=-change, fraud=rare * 1)).label == 3


def test_the_proposal_keeps_most_rows_and_reads_3_plus_as_a_level():
    rows = np.arange(90)
    gappy = {name: np.where(rows % 3 == k, np.nan, np.sin(rows + k)) for k, name in enumerate("abc")}
    table = table_of(**gappy, children=np.resize(["0", "1", "2", "3+", "0"], 90), y=rows // 3 % 2)
    choice = guess_choice(table)
    assert choice == Choice((0, 3), 4, categorical=(3,)) and len(read_points(table, choice).data) == 60


@pytest.mark.parametrize(
    ("text", "roles", "cases"),
    [
        ("dose,n,died\n1,4,0\n2,5,1\n3,5,3\n4,6,6\n", {"label": 2, "trials": 1}, (10, 10)),
        ("dose,died,tested\n1,0,4\n2,1,5\n3,3,5\n4,5,6\n", {"label": 1, "trials": 2}, (11, 9)),
        ("dose,n,share\n1,4,0.25\n2,3,0.33\n3,5,0.6\n4,6,1\n", {"label": 2, "trials": 1}, (7, 11)),
        ("snoring,yes,no\nnever,5,80\nsome,9,61\noften,20,44\n", {"label": 1, "failures": 2}, (185, 34)),
        ("x,count,ill\n0,4,yes\n0,70,no\n2,15,yes\n2,0,no\n4,9,yes\n", {"label": 2, "counts": 1}, (70, 28)),
    ],
)
def test_the_proposal_counts_where_the_table_shows_it(text, roles, cases):
    table = read_pasted(text)
    assert guess_choice(table) == Choice((0,), **roles) and obvious_choice(table) is None
    assert read_points(table, guess_choice(table)).data.counts == cases


def test_orange_s_weight_is_counts():
    text = "x\tw\ty\nc\tc\td\n\tweight\tclass\n1\t9\t0\n1\t2\t1\n2\t3\t0\n2\t7\t1\n"
    table = read_pasted(text)
    assert obvious_choice(table) == choose(table, ["x"], "y") == Choice((0,), 2, counts=1)
    table = read_pasted(text.replace("9", "0.5"))
    with pytest.raises(InputError, match=r"Row 4.*whole number"):
        read_points(table, choose(table))
    assert "weights are not used" in read_points(table, choose(table, ["x"], "y")).remarks[-1]


def test_spss_weights_count_and_yes_is_y_1_whatever_its_code(tmp_path, monkeypatch):
    monkeypatch.setattr("lrgui.formats.tables.reader.read_isolated", lambda read, progress: read(progress))
    frame = pd.DataFrame({"town": ["a" * 1000, "b"] * 2, "w": [3, 4, 5, 6], "ill": [1, 1, 2, 2]})
    pyreadstat.write_sav(frame, path := tmp_path / "t.sav", variable_value_labels={"ill": {1: "yes", 2: "no"}})
    assert read_table(path).marked_counts is None
    content = bytearray(path.read_bytes())
    struct.pack_into("=i", content, 76, 128)  # WEIGHT BY this slot: the town takes 127
    path.write_bytes(content)
    table = read_table(path)
    data = read_points(table, choose(table)).data
    assert (data.features, data.classes, data.counts) == (("town",), ("no", "yes"), (11, 7))


@pytest.mark.parametrize("features", [(4,), (4, 5), (5, 8, 9)])
def test_what_each_column_costs_is_what_pandas_drops(features):
    frame = passengers()
    table = read_pasted(frame.to_csv(index=False).replace("\n7,", "\n" + "," * 9 + "\n7,"))

    def dropped(places):
        return len(frame) - len(frame.iloc[:, [*places, 1]].dropna())

    gaps = find_gaps(table, choice := Choice(features, 1))
    assert gaps.left_out == dropped(features) == gaps.rows - len(read_points(table, choice).data)
    assert gaps.change == tuple(dropped(set(features) ^ {k}) - dropped(features) for k in range(10))
    assert list(gaps.problems) == [6]
    kept = find_gaps(table, choice := Choice(features, 2, ("3", "1")))
    assert kept.rows == sum(frame.Pclass != 2) == kept.left_out + len(read_points(table, choice).data)


def test_columns_are_parsed_once_and_go_with_their_table(monkeypatch):
    table = table_of(**passengers())
    find_gaps(table, Choice((4,), 1))
    monkeypatch.setattr(Block, "bounds", None)
    assert read_points(table, Choice((2, 4, 5, 9), 1)).data.features == ("Pclass", "Sex", "Age", "Embarked")
    with pytest.raises(InputError, match="Ticket"):
        read_points(table, Choice((6,), 1))
    alive = weakref.ref(table)
    del table
    gc.collect()
    assert alive() is None


def test_too_many_features_are_refused_before_any_is_parsed(monkeypatch):
    table = read_pasted("\n".join(",".join([f"{k}.5"] * 1001 + [str(k % 2)]) for k in range(4)))
    monkeypatch.setattr(Block, "bounds", None)
    for attempt in (lambda: choose(table, label="1002"), lambda: read_points(table, Choice(tuple(range(1001)), 1001))):
        with pytest.raises(InputError, match="1,001 weights"):
            attempt()


def test_among_many_whole_numbers_only_a_name_shows_counts():
    random = np.random.default_rng(0)
    pixels = {f"p{k}": random.integers(0, 256, 40) for k in range(60)} | {"edge": 255, "digit": np.arange(40) % 5}
    assert len(choose(table_of(**pixels), label="digit").features) == 60
    assert guess_choice(table_of(**{"trials": 9} | pixels)).trials == 0
