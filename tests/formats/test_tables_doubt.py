"""A row that could be data is data, and real doubt gets a question."""

from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P
from sweep import sweep

from lrgui.core.encoding import Category, Encoding
from lrgui.core.messages import InputError
from lrgui.formats.tables.choice import Choice, choose, guess_choice, obvious_choice
from lrgui.formats.tables.label_file import join_label_file
from lrgui.formats.tables.numbers import Notation
from lrgui.formats.tables.points import read_features, read_points
from lrgui.formats.tables.questions import LikelyCounts, UnclearClasses, UnclearColumns, UnclearEncoding
from lrgui.formats.tables.reader import read_pasted, read_table
from lrgui.formats.tables.table import Expected

AGES = [23, 35, 28, 47, 51, 39, 62, 30, 44, 58]
DOSES = [2.5, 1.5, 4, 3.5, 1, 4.5, 2, 3, 5, 2.5]
Y = [0, 0, 1, 0, 1, 0, 1, 0, 1, 1]
X = np.column_stack([AGES, DOSES]).tolist()


def lines(*columns, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in zip(*columns, strict=True))


BODY = lines(AGES, DOSES, Y)


def opened(table, **notation):
    table = read_pasted(table) if isinstance(table, str) else read_table(table)
    choice = obvious_choice(table)
    return read_points(table, Choice(choice.features, choice.label, None, Notation(**notation)))


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("dose,n,died\n1,4,0\n2,5,1\n3,5,0\n4,6,2\n5,4,1\n6,5,2\n", "trials"),
        ("dose,died,tested\n1,0,4\n2,1,5\n3,0,5\n4,2,6\n5,1,4\n6,2,5\n", "trials"),
        ("a,b,c\n" + lines(range(10), [4, 5, 3, 2, 4, 5, 3, 6, 2, 4], [0, 1, 0, 2, 1, 3, 3, 3, 1, 2]), "trials"),
        (lines([1.69, 1.72, 1.76, 1.78], [59, 60, 62, 56], [6, 13, 18, 28]), "trials"),
        ("a,b,c\n1,0,10\n2,3,10\n3,4,10\n4,9,10\n", "trials"),
        ("x,yes,no\n1,0,3\n2,1,2\n3,2,2\n4,4,1\n5,3,1\n", "failures"),
        ("a,b,c\n" + lines(range(8), [0, 0, 1, 1, 2, 2, 3, 3], [3, 3, 2, 2, 1, 1, 0, 0]), "failures"),
        ("x,yes,no\n1,5,80\n2,9,61\n3,20,44\n", "failures"),
        ("dose,dead\n1,1\n2,4\n3,9\n4,13\n5,18\n", "trials"),
        ("group,ill,well\nnever,12,700\nsome,20,300\noften,11,90\n", "failures"),
        ("x,count,ill\n0,4,yes\n0,70,no\n2,15,yes\n2,30,no\n4,9,yes\n", "counts"),
        ("x,k,ill\n0,4,1\n0,70,0\n2,15,1\n2,30,0\n4,9,1\n4,3,0\n", "counts"),
        ("treated,patients,cured\n0,30,no\n0,12,yes\n1,9,no\n1,44,yes\n", "counts"),
        ("dose,share\n1,0\n2,0\n3,0.4\n4,0.8\n5,1\n6,1\n", "trials"),
        ("dose,share\n1,0\n2,0.25\n3,0.4\n4,0.75\n5,1\n", "trials"),
        ("dose,share\n" + lines(range(12), [f"{8 * k + 1}%" for k in range(12)]), "trials"),
    ],
)
def test_counts_are_asked_about_unless_the_columns_are_named(text, role):
    table = read_pasted(text)
    last = len(table.columns)
    assert obvious_choice(table) is None
    for named in ({}, {"label": str(last)}):
        with pytest.raises(LikelyCounts) as asked:
            choose(table, **named)
        assert role in asked.value.roles
    assert choose(table, ["1"], str(last)) == Choice((0,), last - 1)


@pytest.mark.parametrize("classes", [(0, 1), (0, 1, 2), (1, 2, 3), (0, 1, 2, 3, 4), (4, 6, 8), (0, 0.5, 1)])
@pytest.mark.parametrize("size", sweep([12, 40, 500], 12))
def test_numbered_classes_beside_whole_numbers_open_at_once(classes, size):
    for seed in range(20):
        random = np.random.default_rng(seed)
        y = random.permutation(np.resize(classes, size))
        table = read_pasted("age,rating,c\n" + lines(random.integers(18, 70, size), random.integers(1, 4, size), y))
        assert obvious_choice(table) == Choice((0, 1), 2), seed


@pytest.mark.parametrize("copies", [1, 300])
@pytest.mark.parametrize(
    ("encoding", "names", "classes"),
    [
        ("cp949", "나이,용량,결과", ("불합격", "합격")),
        ("cp1251", "возраст,доза,исход", ("нет", "да")),
        ("cp932", "年齢,用量,結果", ("不合格", "合格")),
        ("big5", "年齡,劑量,結果", ("陰性", "陽性")),
        ("gbk", "年龄,收入,违约", ("0", "1")),
    ],
)
def test_other_scripts_are_decoded_and_the_encoding_is_named(tmp_path, encoding, names, classes, copies):
    (tmp_path / "t").write_bytes((names + "\n" + lines(AGES, DOSES, np.take(classes, Y)) * copies).encode(encoding))
    data, remarks, *_ = opened(tmp_path / "t")
    assert (",".join([*data.features, data.label]), set(data.classes)) == (names, set(classes))
    assert remarks[0].startswith("The text is read as")


@pytest.mark.parametrize("header", ["", "student,age,y\n"])
@pytest.mark.parametrize("mark", ["#", "# "])
@pytest.mark.parametrize("separator", ",;\t")
def test_rows_that_start_with_a_hash_are_data(header, mark, separator):
    table = read_pasted((header + lines([f"{mark}{k}" for k in range(10)], AGES, Y)).replace(",", separator))
    assert read_points(table, Choice((1,), 2)).data.x.ravel().tolist() == AGES


@pytest.mark.parametrize(
    ("encoding", "names", "words"),
    [
        ("cp1250", "age,sex,y", ["mąż", "żona"]),
        ("cp1252", "age,sex,y", ["très élevé", "élevé"]),
        ("gbk", "age,sex,y", "男女"),
        ("cp949", "age,sex,y", "남여"),
        ("cp949", "age,y,결과", ["불합격", "합격"]),
    ],
)
def test_a_few_levels_or_one_name_settle_no_encoding(tmp_path, encoding, names, words):
    columns = [Y[::-1], [words[y] for y in Y]][:: -1 if names.isascii() else 1]
    (path := tmp_path / "t.csv").write_bytes((names + "\n" + lines(AGES, *columns)).encode(encoding))
    with pytest.raises(UnclearEncoding):
        read_points(read_table(path), Choice((0, 1), 2))
    data = read_points(read_table(path, encoding=encoding), Choice((0, 1), 2)).data
    assert set(words) <= {*data.classes, *(level for each in data.encoding.categories for level in each.levels)}


@pytest.mark.parametrize("words", [("Köln", "Orléans"), ("18–24", "25–34"), ("from €10", "from €20")])
def test_words_that_read_alike_in_either_latin_code_page_need_no_question(tmp_path, words):
    (path := tmp_path / "t.csv").write_bytes(("kind,y\n" + lines(words * 5, np.take(words, Y))).encode("cp1252"))
    data = read_points(read_table(path), Choice((0,), 1)).data
    assert data.encoding.categories[0].levels == data.classes == words


def test_a_level_that_a_model_has_not_seen_may_be_in_another_encoding(tmp_path):
    (path := tmp_path / "t.csv").write_bytes("city\n臺中\n".encode("big5"))
    table, known = replace(read_table(path, encoding="cp1250"), encoding_in_doubt=True), ("臺中", "臺北")
    with pytest.raises(UnclearEncoding):
        read_features(table, [0], Notation(), Encoding((Category(0, known),)))


def test_a_label_file_settles_no_encoding_of_the_table(tmp_path):
    (tmp_path / "x.csv").write_bytes(("age,sex\n" + lines(AGES, "男女" * 5)).encode("gbk"))
    (tmp_path / "y.csv").write_text(lines(Y))
    with pytest.raises(UnclearEncoding):
        read_points(join_label_file(read_table(tmp_path / "x.csv"), tmp_path / "y.csv"), Choice((0, 1), 2))


def test_the_people_in_a_household_are_no_count_of_rows():
    rows = lines([*AGES[:9], AGES[0]], [2, 4, 1, 3, 5, 2, 2, 4, 1, 3], Y)  # two of the same age, one in each class
    assert opened("age,people,y\n" + rows).data.features == ("age", "people")


def test_among_words_alone_a_row_that_starts_with_a_hash_is_data():
    table = read_pasted("rank,sky,y\n" + "# 1,rain,no\n# 2,sun,yes\nrest,sun,no\n" * 3)
    assert (len(read_points(table, Choice((0, 1), 2)).data), table.remarks) == (9, ())


def test_but_not_one_that_is_commented_out_and_one_with_a_label_of_its_own_is_asked_about():
    table = read_pasted("sky,y\n" + "rain,no\nsun,yes\n" * 3 + "# sun,no\n# a break, for tea\nsun,no\n")
    assert (len(table), table.remarks) == (8, ("Comments skipped, in rows: 8.",))
    with pytest.raises(UnclearClasses, match="Is row 9 a comment"):
        read_points(table, Choice((0,), 1))
    assert read_points(table, Choice((0,), 1, ("no", "yes"))).data.encoding.categories[0].levels == ("rain", "sun")


@pytest.mark.parametrize(
    ("text", "names", "height"),
    [
        ("dose;kind;y\n" + "6,9;blue;yes\n2,5;red;no\n" * 20, ["dose", "kind", "y"], 40),
        ("y;kind;size;dose\n" + "no;Doe, J.;big;6,9\nyes;Roe, R.;big;2,5\n" * 20, ["y", "kind", "size", "dose"], 40),
        ('"day" "y"\n' + "2024-03-10 TRUE\n2024-05-02 FALSE\n" * 20, ["day", "y"], 40),
        ("y,day\n0,10.03.2024\n1,20.03.2024\n1,\n,25.03.2024\n", ["y", "day"], 4),
        (",size,y\n0,low,C\n1,mid,A\n2,mid,B\n3,high,A\n", ["x1", "size", "y"], 4),
        ("y,first day\nNA,2023-11-05\n" + "no,2024-03-10\nyes,2024-05-02\n" * 3, ["y", "first day"], 7),
        ("kind,size,y\nc,,type 1\n" + "a,4,type 1\nb,7,type 2\n" * 3, ["kind", "size", "y"], 7),
        ("kind,size,y\nc,,t\n" + "c,4,t\nb,7,f\n" * 3, ["kind", "size", "y"], 7),
        ("A trial,\nday,y\n2024-03-10,cat\n2024-05-02,dog\n2024-06-02,owl\n", ["day", "y"], 3),
        ("y,body mass\n" + "type 1,34\ntype 2,61\n" * 20, ["y", "body mass"], 40),
        ("level,y\nlow,0\naverage,0\nlow,1\naverage,1\ntotal,1\n", ["level", "y"], 5),
        ("group,y\nAge: young,0\nAge: old,1\nAge: young,\n", ["group", "y"], 3),
        ("code,y\nA12,no\n\n" + "A12,no\nB7,yes\n007,no\n" * 3, ["code", "y"], 10),
        ("dose,y\nlow,no\n\nlow,no\n" + "1,no\n2,yes\n" * 3, ["dose", "y"], 8),
    ],
)
def test_tables_with_few_numbers(text, names, height):
    table = read_pasted(text)
    assert ([column.name for column in table.columns], len(table)) == (names, height)


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_a_cell_merged_both_ways_counts_in_each_row_but_a_title_does_not(tmp_path, engine):
    rows = [["Trial"], [], ["age", "y", ""], [20, "no"], [30], [40, "yes"], [50], [], ["Made in the spring"], []]
    merged = {(0, 0): (2, 3), (3, 1): (2, 2), (5, 1): (2, 2), (8, 0): (2, 3)}
    if engine == "odf":
        book, sheet = OpenDocumentSpreadsheet(), Table(name="s")
        for i, row in enumerate(rows):
            sheet.addElement(cells := TableRow())
            for j, value in enumerate(row or [""]):
                height, width = merged.get((i, j), (1, 1))
                cells.addElement(cell := TableCell(valuetype="string", numberrowsspanned=height))
                cell.setAttribute("numbercolumnsspanned", width)
                cell.addElement(P(text=str(value)))
        book.spreadsheet.addElement(sheet)
    else:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for (i, j), (height, width) in merged.items():
            book.active.merge_cells(None, i + 1, j + 1, i + height, j + width)
    book.save(str(tmp_path / "t"))
    data, remarks, *_ = opened(tmp_path / "t")
    assert (data.x.ravel().tolist(), data.y.tolist()) == ([20, 30, 40, 50], [0, 0, 1, 1])
    assert remarks == ("Rows skipped above the data: 1.", "Notes or totals skipped below the data, in rows: 9.")


def test_a_column_of_unsaved_formulas_is_not_left_out_as_text(tmp_path):
    book = openpyxl.Workbook()
    for row in [("age", "square", "dose", "y"), *zip(AGES, (f"=A{k}^2" for k in range(2, 12)), DOSES, Y, strict=True)]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="Row 2, column “square”: the formula"):
        read_points(table := read_table(tmp_path / "t.xlsx"), choose(table, label="y"))


def test_a_row_that_is_commented_out_is_named():
    data, remarks, *_ = opened("age,dose,y\n" + BODY + "# 40,1,1\n" + BODY)
    assert len(data) == 20 and remarks == ("Comments skipped, in rows: 12.",)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name,h\nAnn,2\nBob,1\nCy,5\nMax,2\n", [2, 1, 5, 2]),
        ("name,h\nAnn,2\nBob,1\nMax,5\n", [2, 1, 5]),
        ("state,h\nNY,2\nCA,1\nSD,5\n", [2, 1, 5]),
        ("name,h\nAnn,2\nCy,5\nMax,2\nTotal,9\n", [2, 5, 2]),
        ("name,h\nAnn,2\nCy,5\nMin,2\nMax,5\n", [2, 5]),
        ("name,h\nMin,1\nMax,2\n", [1, 2]),
        ("level,h\naverage,3\n", [3]),
        ("level,h\nlow,1\nhigh,2\naverage,3\n", [1, 2, 3]),
        ("level,h\nlow,1\nhigh,2\nAverage,1.5\n", [1, 2]),
        ("level,h\nminimum,4\nlow,1\nhigh,2\nmaximum,3\n", [4, 1, 2, 3]),
        ("loss,h\nnone,30\npartial,12\ntotal,7\n", [30, 12, 7]),
        ("loss,h\nnone,30\npartial,12\nTotal,42\n", [30, 12]),
        ("loss,h\nnone,30\npartial,12\nAll,42\n", [30, 12]),
        ("code,h\n" + lines("ABCDEFGHIJ", AGES) + "ALL,40\n", [*AGES, 40]),
        ("name,h\nAnn,\nBob,1\nCy,5\n", [np.nan, 1, 5]),
        ("name,h\nAnn,NA\nBob,\nCy,5\n", [np.nan, np.nan, 5]),
        ("name,h\nAnn\nBob,1\nCy,5\n", [np.nan, 1, 5]),
        ("name,h\n,\nBob,1\nCy,5\n", [np.nan, 1, 5]),
        ("name,h\n,(hours)\nAnn,-\nBob,1\nCy,5\n", [np.nan, 1, 5]),
        ("Ann,\nBob,1\nCy,5\n", [np.nan, 1, 5]),
        ("Ann,NA\nBob,1\nCy,5\n", [np.nan, 1, 5]),
        ("Results, by site\n\nh\n1,03\n2,5\n", [1.03, 2.5]),
        ("level,kind,h\nlow,a,1\nlow,a,2\ntotal,b,9\naverage,c,5\n", [1, 2, 9, 5]),
        ("h\n1,7\nNA\n2,5\n", [1.7, np.nan, 2.5]),
        ("kind,h\n(none),\nred,1\nblue,5\n", [np.nan, 1, 5]),
        ("level,y,h\nlow,no,1\nhigh,yes,3\naverage,no,2\n", [1, 3, 2]),
        ("h\n\n1\n5\n", [np.nan, 1, 5]),
        ("h\nNA\n1\n5\n", [np.nan, 1, 5]),
        ("h\n-\n1\n5\n", [np.nan, 1, 5]),
    ],
)
def test_each_row_keeps_its_place(text, expected):
    table = read_pasted(text)
    np.testing.assert_array_equal(read_features(table, [len(table.columns) - 1], Notation()).x.ravel(), expected)


@pytest.mark.parametrize("words", [["Mid", "Mid", "Min", "Max"], ["(none)", "all", "all"], ["B7", "007", "007"]])
def test_each_row_of_a_lone_column_of_words_is_kept(words):
    assert [row.cells[0] for row in read_pasted(lines(["kind", *words])).preview()] == words


@pytest.mark.parametrize(
    "text", [",kind\n7,red\n3,blue\n", '"kind"\n"1"\t2.5\n"2"\t1.5\n', "A small trial\nkind\nred\nblue\n"]
)
def test_a_row_with_the_names_of_a_model_is_the_header(tmp_path, text):
    (path := tmp_path / "t.csv").write_text(text)
    table = read_table(path, expected=Expected(["Kind"]))
    assert (table.columns[-1].name, len(table)) == ("kind", 2)


def test_decimal_commas_under_one_name_are_not_the_row_names_of_r(tmp_path):
    (path := tmp_path / "t.csv").write_text("dose\n1,2\n2,0\n")
    with pytest.raises(InputError, match="1 names, but the rows below it have 2 cells"):
        read_table(path, expected=Expected(["dose"]))


def test_a_level_named_like_a_total_is_kept_wherever_a_block_ends():
    rows = ["level,h\n", *["low,1\n", "average,2\n"] * 2000]
    first = len(read_pasted("".join(rows)).blocks[0].numbers)
    table = read_pasted("".join(rows[: 1 + first]) + "average,1.5\n")
    assert [len(block.numbers) for block in table.blocks] == [first, 1]


def test_the_names_of_counted_rows_are_a_feature_only_alone():
    towns, tested, ill = [f"town {k}" for k in "abcdefghij"], AGES, [3, 9, 4, 7, 12, 5, 20, 6, 8, 15]
    table = read_pasted("town,rain,tested,ill\n" + lines(towns, DOSES, tested, ill))
    assert choose(table, label="ill", trials=2).features == guess_choice(table).features == (1,)
    assert choose(read_pasted("town,tested,ill\n" + lines(towns, tested, ill)), label="ill", trials=1).features == (0,)
    assert choose(read_pasted("town,rain,n,y\n" + lines(towns, DOSES, ill, Y)), label="y", counts=2).features == (1,)


@pytest.mark.parametrize("cell", ["#DIV/0!", "inf", "absent"])
def test_a_faulty_first_row_does_not_replace_the_header(cell):
    table = read_pasted(f"daily dose,age\n{cell},45\n" + lines(DOSES, AGES))
    assert [column.name for column in table.columns] == ["daily dose", "age"] and len(table) == 11


def test_nor_does_a_rare_first_row_of_words():
    table = read_pasted("sky,air\nsunny,hot\n" + "rain,mild\n" * 3)
    assert [column.name for column in table.columns] == ["sky", "air"] and len(table) == 4


def test_a_word_in_the_first_row_of_a_named_case_is_no_unit():
    with pytest.raises(InputError, match="Row 2, column “h”: “absent”"):
        read_features(read_pasted("name,h\nAnn,absent\nBob,1\nCy,5\n"), [1], Notation())


@pytest.mark.parametrize("seed", range(30))
def test_gaps_anywhere_shift_no_row(seed):
    random = np.random.default_rng(seed)
    x = random.integers(0, 200, (12, 2)) / random.choice([1, 4])
    x[:4][random.random((4, 2)) < 0.6] = np.nan
    names = random.permutation(["Ann", "Bo Li", "Max", "# 7", "Min", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"])
    cells = np.where(np.isnan(x), random.choice(["", "NA", "?", ".a", "#NULL!"]), np.char.mod("%g", x))
    table = read_pasted("name,a,b\n" + lines(names, *cells.T))
    np.testing.assert_array_equal(read_features(table, [1, 2], Notation()).x, x)


@pytest.mark.parametrize("header", [None, True])
def test_a_typo_in_the_first_label_does_not_replace_the_header(header):
    table = read_pasted("age,score,y\n5,60,pas\n" + lines(AGES, AGES, np.take(["fail", "pass"], Y)), header=header)
    assert ([column.name for column in table.columns], len(table)) == (["age", "score", "y"], 11)
    assert not table.unclear_header


@pytest.mark.parametrize(
    "above",
    [
        'Q1,Q2,Q3\nYour age?,Your dose?,Any better?\n"{""Id"":""1""}","{""Id"":""2""}","{""Id"":""3""}"\n',
        "Q1,Q2,Q3\nYour age?,Your dose?,Any better?\n",
        "Q1,Q2,Q3\nyears,mg,code\n",
        "Q1,Q2,Q3\n(1),(2),(3)\n",
        "# made,at,night\n# Q1,Q2,Q3\n",
        "A small trial, spring term, first group\nQ1,Q2,Q3\n",
    ],
)
def test_names_among_other_rows_of_words(above):
    data = opened(above + BODY).data
    assert (data.features, data.x.tolist()) == (("Q1", "Q2"), X)


@pytest.mark.parametrize("separator", ", \t")
@pytest.mark.parametrize("names", [AGES[::-1], [f"{k}." for k in range(10)], [f"1.{k}" for k in range(10)]])
def test_the_row_names_of_r(separator, names):
    data = opened(f'"age"{separator}"y"\n' + lines([f'"{name}"' for name in names], AGES, Y, separator=separator)).data
    assert (data.features, data.x.ravel().tolist()) == (("age",), AGES)


@pytest.mark.parametrize("last", [[True, False] * 5, [0, 1] * 5, list("uv") * 5])
@pytest.mark.parametrize(("header", "place"), [("y,age,smoker", 0), ("age,outcome,smoker", 1)])
def test_a_label_that_is_not_last_is_asked_about(header, place, last):
    table = read_pasted(header + "\n" + lines(*([AGES, Y] if place else [Y, AGES]), last))
    assert obvious_choice(table) is None and guess_choice(table).label == place
    for features in (None, ["age"]):
        with pytest.raises(UnclearColumns):
            choose(table, features)


def test_sodium_is_a_name_and_not_a_missing_value():
    assert opened("Na,type\n" + lines(AGES, list("uv") * 5)).data.features == ("Na",)


def test_a_key_and_its_value_above_two_names():
    assert opened("Author,Ann\nage,y\n" + lines(AGES, Y)).data.features == ("age",)


def test_the_y_beside_an_x_is_a_coordinate():
    assert opened("x,y,c\n0,0,a\n0,1,b\n1,0,b\n1,1,a\n").data.features == ("x", "y")


def workbook(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return book


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_only_when_asked_for(tmp_path, state):
    book = workbook(tmp_path / "t.xlsx", [[k + 0.5, k % 2] for k in range(30)])
    for row in zip(AGES[:4], Y, strict=False):
        (book["mine"] if "mine" in book else book.create_sheet("mine")).append(row)
    book["Sheet"].sheet_state, book.active = state, 1
    book.save(tmp_path / "t.xlsx")
    assert opened(tmp_path / "t.xlsx").data.x.ravel().tolist() == AGES[:4]
    assert len(read_table(tmp_path / "t.xlsx", sheet="Sheet")) == 30


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("rows", [range(10), [0], [9]])
def test_a_formula_with_no_stored_value_is_located(tmp_path, place, rows):
    cells = [[*x, y] for x, y in zip(X, Y, strict=True)]
    for row in rows:
        cells[row][place] = "=IF(E1<2,1,0)"
    workbook(tmp_path / "t.xlsx", [["a", "b", "y"], *cells])
    with pytest.raises(InputError, match=rf"Row {rows[0] + 2}, column “{'aby'[place]}”: the formula “=IF\(E1<2"):
        opened(tmp_path / "t.xlsx")


def test_merged_labels_and_formulas_in_an_ods(tmp_path):
    book, sheet = OpenDocumentSpreadsheet(), Table(name="s")
    book.spreadsheet.addElement(sheet)
    sheet.addElement(blank := TableRow(numberrowsrepeated=2))
    blank.addElement(TableCell())
    for k, age in enumerate(AGES):
        label = CoveredTableCell() if k % 5 else TableCell(valuetype="string", numberrowsspanned=5)
        if not k % 5:
            label.addElement(P(text="yes" if k else "no"))
        sheet.addElement(row := TableRow())
        number = TableCell(valuetype="float", value=age)
        for cell in (TableCell(numbercolumnsrepeated=2), number, label, TableCell(formula="of:=[.C3]*2")):
            row.addElement(cell)
    book.save(tmp_path / "t.ods")
    table = read_table(tmp_path / "t.ods")
    data = read_points(table, Choice((2,), 3)).data
    assert (data.x.ravel().tolist(), data.y.tolist()) == (AGES, [0] * 5 + [1] * 5)
    with pytest.raises(InputError, match=r"Row 3.*no stored value"):
        read_points(table, Choice((4,), 3))


def test_percentages_are_the_very_numbers_of_the_workbook(tmp_path):
    shares = [k / 1000 for k in range(1, 1001)]
    workbook(tmp_path / "t.xlsx", [(share, k % 2) for k, share in enumerate(shares)])
    text = "x,y\n" + lines([f"{share:.1%}" for share in shares], [0, 1] * 500)
    assert opened(text).data.x.tolist() == opened(tmp_path / "t.xlsx").data.x.tolist()
    assert opened(text).remarks == ("In the column “x”, “0.1%” is read as 0.001.",)
    assert opened(text, percent_as_points=True).data.x.ravel().tolist() == [k / 10 for k in range(1, 1001)]


def test_brackets_are_negative():
    cells = ['"($1,900.50)"', "$5.00", "$(6.00)", "($0.25)"]
    assert opened("x,y\n" + lines(cells, Y[:4])).data.x.ravel().tolist() == [-1900.5, 5, -6, -0.25]
    with pytest.raises(InputError, match="not a number"):
        opened("x,y\n1,0\n2,1\n(-3),0\n")


@pytest.mark.parametrize("row", ["#NULL!,2,1", "30,.a,1", "30,2,.z", "30,2,#NULL!"])
def test_the_missing_values_of_spss_and_stata(row):
    assert opened(f"age,dose,y\n{row}\n{BODY}{row}\n").data.x.tolist() == X


@pytest.mark.parametrize(
    ("row", "code"),
    [("-999,2,1", "-999"), ("-999.0,2,1", "-999"), ("30,99,1", "99"), ("-9,2,0", "-9"), ("30,2,-99", "-99")],
)
def test_a_code_is_pointed_out_and_can_be_left_out(row, code):
    text = f"age,dose,y\n{BODY}{row}\n"
    assert (len(opened(text).data), opened(text).suspects) == (11, (code,))
    without = opened(text, missing=(code,))
    assert (without.data.x.tolist(), without.suspects) == (X, ())


def test_codes_may_be_words_and_need_no_unit_and_ordinary_nines_pass():
    assert opened("x,y\n$1,0\n-999,1\n$2,1\nrefused,0\n$3,0\n", missing=("-999", "Refused")).data.counts == (2, 1)
    assert opened(f"age,dose,y\n{BODY}99,2,1\n").suspects == ()
