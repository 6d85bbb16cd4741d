"""The same table, saved in many ways, gives the same points; what is unclear gives a message."""

import datetime
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

from lrgui.core.messages import InputError
from lrgui.formats.tables.choice import Choice, choose, features_for, guess_choice, header_question, obvious_choice
from lrgui.formats.tables.numbers import Notation
from lrgui.formats.tables.points import read_classes, read_features, read_points
from lrgui.formats.tables.questions import AmbiguousNumbers, UnclearClasses, UnclearEncoding
from lrgui.formats.tables.reader import MAX_BYTES, read_pasted, read_table

X = [[0.5, 12.25], [-1.5, 3.0], [2.75, 8.5], [4.0, -0.125], [1.25, 7.5], [3.5, 1.0]]
Y = [0, 1, 0, 1, 1, 0]
HEADER = "hours,sleep,result\n"
BODY = "".join(f"{a},{b},{['fail', 'pass'][y]}\n" for (a, b), y in zip(X, Y, strict=True))
CLEAN = HEADER + BODY
FRAME = pd.DataFrame(X, columns=["hours", "sleep"]).assign(result=np.array(["fail", "pass"])[Y])


def points(text, features=None, label=None, **options):
    table = read_pasted(text, header=options.pop("header", None))
    columns = choose(table, features, label)
    return read_points(
        table, Choice(columns.features, columns.label, options.pop("classes", None), Notation(**options))
    )


def column(cells, separator="\t", **options):
    text = f"x{separator}y\n" + "".join(f"{cell}{separator}{'ab'[k % 2]}\n" for k, cell in enumerate(cells))
    return points(text, **options).data.x[:, 0].tolist()


def check(table, features=("hours", "sleep")):
    data, remarks, *_ = read_points(table, obvious_choice(table))
    assert (data.x.tolist(), data.y.tolist(), data.features, data.classes) == (X, Y, features, ("fail", "pass"))
    assert not any("left out" in remark for remark in remarks)


def numbered(separator):
    return "".join(f'"{k}",{line}'.replace(",", separator) for k, line in enumerate(BODY.splitlines(True), 1))


FORMS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    **{f"separator {s!r}": CLEAN.replace(",", s) for s in (";", "\t", "|", " ", "   ", ", ", " | ", "\t ", "，")},
    **{f"decimal comma {s!r}": CLEAN.replace(",", s).replace(".", ",") for s in ";\t| "},
    "quoted decimal comma": '"' + CLEAN.replace(",", '","').replace(".", ",").replace("\n", '"\n"')[:-1],
    "space after quotes": CLEAN.replace("fail", '"fail" '),
    "title": "Exam results, spring term\n\n" + CLEAN,
    "padded title": "Exam results,,\nRows,6,\n,,\n" + CLEAN,
    "groups above names": "Inputs,Inputs,Output\n" + CLEAN,
    "units below names": HEADER + "(h),(h),\n" + BODY,
    "comments": "# made in 2024, by the lab, at night\n" + CLEAN.replace("2.75", "# a break\n2.75"),
    "numpy header": "# " + CLEAN.replace(",", " "),
    "excel hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank rows": "\n" + CLEAN.replace("2.75", "\n  \n,,\n2.75") + ",,\n\n",
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator in data": HEADER + BODY.replace("\n", ",\n"),
    "leading separator": "".join("," + line for line in CLEAN.splitlines(True)),
    "totals and a note": CLEAN + "Total,32.125,6\n\nSource: the registry\n",
    "r row names": '"",' + HEADER + numbered(","),
    "r write.table": HEADER.replace(",", " ") + numbered(" "),
    "index": "编号," + HEADER + numbered(","),
    "pandas": FRAME.iloc[::-1].reset_index(drop=True).iloc[::-1].to_csv(),
    "orange": "hours\tsleep\tresult\nc\tc\tfail pass\n\t\tclass\n" + BODY.replace(",", "\t"),
    "orange without flags": "hours\tsleep\tresult\nc\tc\td\n\t\t\n" + BODY.replace(",", "\t"),
    "orange prefixes": "C#hours,C#sleep,cD#result\n" + BODY,
    "markdown": "```\n"
    + "".join(f"| {r} |\n" for r in (HEADER + "---,---,---\n" + BODY).replace(",", " | ").splitlines())
    + "```",
    "true minus": CLEAN.replace("-", "−"),
    "spellings": CLEAN.replace("12.25,fail", "12.25, FAIL ").replace("3.0", "３．０").replace("8.5", "85e-1"),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_one_table(form):
    check(read_pasted(FORMS[form]))


@pytest.mark.parametrize("title", ["", "My data\n", "Some data of my own\n"])
@pytest.mark.parametrize("separator", [",", " ", "\t"])
def test_without_a_header(title, separator):
    check(read_pasted(title + BODY.replace(",", separator)), ("x1", "x2"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk"])
@pytest.mark.parametrize("classes", [("否", "是"), ("负", "正"), ("阴性", "阳性"), ("不及格", "及格")])
def test_chinese_in_any_encoding(tmp_path, encoding, classes):
    header = "时间,睡眠,结果\n"
    (tmp_path / "t").write_bytes(
        (header + BODY.replace("fail", classes[0]).replace("pass", classes[1])).encode(encoding)
    )
    table = read_table(tmp_path / "t")
    data = read_points(table, obvious_choice(table)).data
    assert (data.classes, data.y.tolist(), data.features[0]) == (classes, Y, "时间")


@pytest.mark.parametrize("name", ["Größe", "température", "años", "Qualität", "µm", "°C", "prix €", "élève"])
def test_western_names(tmp_path, name):
    (tmp_path / "t").write_bytes(CLEAN.replace("hours", name).encode("cp1252"))
    check(read_table(tmp_path / "t"), (name, "sleep"))


def test_the_encoding_shows_late_or_is_chosen(tmp_path):
    (tmp_path / "t").write_bytes(("1.5,no\n" * 50_000 + "2.5,café\n").encode("cp1252"))
    assert read_classes(read_table(tmp_path / "t"), 1, Notation()) == ("no", "café")
    (tmp_path / "t").write_bytes(CLEAN.replace("hours", "часы").encode("cp1251"))
    check(read_table(tmp_path / "t", encoding="cp1251"), ("часы", "sleep"))
    for encoding, words in [("utf-8", "not all in utf-8"), ("klingon", "no encoding"), ("hex", "no encoding")]:
        with pytest.raises(InputError, match=words):
            read_table(tmp_path / "t", encoding=encoding)


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_workbooks(tmp_path, suffix):
    with pd.ExcelWriter(tmp_path / f"t.{suffix}") as book:
        pd.DataFrame([["About"], ["A class of six"]]).to_excel(book, sheet_name="Cover", index=False, header=False)
        FRAME.to_excel(book, sheet_name="Data", startrow=2, startcol=1)
        pd.DataFrame({"a": [0.1 + 0.7, datetime.date(2024, 1, 2)], "b": [True, False]}).to_excel(
            book, sheet_name="Odd", startrow=1
        )
    path = (tmp_path / f"t.{suffix}").rename(tmp_path / "misnamed.csv")
    table = read_table(path)
    check(table)
    assert (table.sheets, table.sheet) == (("Cover", "Data", "Odd"), "Data")
    with pytest.raises(InputError, match="Row 4, column “a”: “2024-01-02"):
        read_points(read_table(path, sheet="3"), Choice((1,), 2))
    with pytest.raises(InputError, match="Cover, Data, Odd"):
        read_table(path, sheet="Nope")


def test_old_excel(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for row, cells in enumerate([FRAME.columns, *FRAME.to_numpy()]):
        for place, cell in enumerate(cells):
            sheet.write(row, place, cell)
    book.save(tmp_path / "t.xls")
    check(read_table(tmp_path / "t.xls"))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1.234", "2,5"], [1234, 2.5]),
        (["1.234", "5.678"], [1.234, 5.678]),
        (["1,234", "1,234,567", "12,34,567"], [1234, 1234567, 1234567]),
        (["1.234,5", "0,125"], [1234.5, 0.125]),
        (["1 234,5", "12\u202f000"], [1234.5, 12000]),
        (["1'234.5", "'7"], [1234.5, 7]),
        (["$1,200.50", "-$3", "$-4"], [1200.5, -3, -4]),
        (["12%", "7.5 %"], [0.12, 0.075]),
        (["1,5E-03", "+2"], [0.0015, 2]),
    ],
)
def test_number_styles(cells, values):
    assert column(cells) == values


@pytest.mark.parametrize(
    ("cells", "separator"), [(["1,234", "5"], "\t"), (["1.234", "5.678"], ";"), (["1.234", "987"], "\t")]
)
def test_an_ambiguous_number_needs_a_choice(cells, separator):
    with pytest.raises(AmbiguousNumbers, match="Row 2"):
        column(cells, separator)
    assert {column(cells, separator, decimal=mark)[0] for mark in ".,"} == {1.234, 1234}


def test_one_typo_does_not_turn_decimals_into_thousands():
    with pytest.raises(AmbiguousNumbers, match="Row 2"):
        column(["1.234", "2.345", "1,5", "3.456"])


def test_other_columns_settle_the_decimal_mark():
    data, remarks, *_ = points("a;b;y\n1.234;0,5;u\n987;1,5;v\n")
    assert data.x.tolist() == [[1234, 0.5], [987, 1.5]]
    assert "“1.234” is read as 1234" in remarks[0]


@pytest.mark.parametrize(
    "cell", ["abc", "#DIV/0!", "1_0", "inf", "1e200", "1,5", "2024-01-02", "1.2.2024", "3:30", "5%", "10²", "1 2", "<5"]
)
@pytest.mark.parametrize("before", [2, 20_000])
def test_text_among_numbers_is_located(cell, before):
    with pytest.raises(InputError, match=f"Row {before + 2}, column “x”"):
        column(["0.5"] * before + [cell, "1.5"])


@pytest.mark.parametrize("first", ["0.5x,12.25,fail", "abc,12.25,fail", "abc,12,fail"])
@pytest.mark.parametrize("header", ["", HEADER])
def test_a_mistyped_first_row_is_no_header(first, header):
    with pytest.raises(InputError, match="is not a number"):
        points(f"{header}{first}\n{BODY}")


@pytest.mark.parametrize("header", ["", HEADER])
def test_missing_values_are_counted(header):
    data, remarks, *_ = points(header + ",1,pass\n#N/A,?,fail\n" + BODY + "1,2,\n3,nan,odd\n")
    assert (data.x.tolist(), data.classes) == (X, ("fail", "pass"))
    assert len(remarks) == 1 and "missing value: 4 (" in remarks[0]


def test_a_mistyped_number_beside_a_word_label():
    body = "7, True\n8, False\n9, True\n"
    assert points("x, y\n" + body).data.features == ("x",)
    for first in ("x, y\nabout 5", "5x", "inf"):
        with pytest.raises(InputError, match="is not a number"):
            points(f"{first}, True\n{body}")


def test_ragged_rows():
    data, remarks, *_ = points(CLEAN + "1.5,1\n" + BODY)
    assert len(data) == 12 and "too few cells: 1 (8)" in remarks[0]
    assert points("hours,sleep,result,note\n" + BODY + "1,2,pass,late\n", ["1", "2"], "3").data.counts == (3, 4)
    for text, words in [
        (CLEAN + "1,5,2,pass\n", "Row 8 has 4 cells"),
        ("x,y\n1,5,0\n1,7,1\n2,5,1\n", "2 names"),
        (CLEAN.replace("2.75", '"2.75'), "Row 4: a quotation mark"),
        (CLEAN.replace("2.75", r'"2 \"cm\""'), "Row 4: a backslash"),
    ]:
        with pytest.raises(InputError, match=words):
            points(text)


def test_totals_without_a_word():
    text = "x,y\n1,0\n2,1\n3,1\n4,0\n5,1\n15,3\n"
    with pytest.raises(UnclearClasses, match="row 7"):
        points(text)
    assert [len(points(text, classes=classes).data) for classes in (("0", "1"), ("0", "1", "3"))] == [5, 6]
    assert points("grade,x\naverage,1\ngood,2\ngood,3\naverage,4\n", ["x"], "grade").data.counts == (2, 2)


def test_numbers_as_names():
    data, remarks, *_ = points("0,1,2\n" + BODY * 2)
    assert (data.features, len(data)) == (("x1", "x2"), 12)
    assert "taken as the header" in remarks[0]
    text = "2019,2020,result\n" + BODY * 2
    assert "row 1 (2019, 2020, result)" in str(header_question(read_pasted(text)))
    assert obvious_choice(read_pasted(text)) is None
    assert points(text, header=True).data.features == ("2019", "2020")


def test_the_header_can_be_overruled():
    assert points("1,2,0\n3,4,1\n5,7,0\n", header=True).data.x.tolist() == [[3, 4], [5, 7]]
    assert len(points("2019,2020,result\n" + BODY * 2, header=False).data) == 13


def test_index_columns():
    rows = "".join(f"{k},{k * k / 2},{k % 2}\n" for k in range(1, 13))
    for header in ("", "id,x2,y\n", ",x2,y\n", "PassengerId,x2,y\n"):
        data, remarks, *_ = points(header + rows)
        assert data.features == ("x2",) and "not a feature" in remarks[0]
    assert points("day,x,y\n" + rows).data.features == ("day", "x")
    assert points("id,x,y\n" + rows, ["id"]).data.features == ("id",)
    assert points("1,1,0\n2,2,1\n3,3,0\n4,4,1\n").data.features == ("x1", "x2")


def test_labels():
    data, remarks, *_ = points("x,y\n" + "1,Yes\n2,no\n3,yes\n4, yes\n5,yes\n" * 30 + "6,yse\n")
    assert data.classes == ("no", "yes", "yse") and "“yse” occurs only once, in row 152" in remarks[0]
    assert points("x;y\n1;1,0\n2;0,0\n3;1\n").data.y.tolist() == [1, 0, 1]
    assert points("x,y\n1,+\n2,-\n").data.classes == ("-", "+")
    assert points("x,y\n1,1\n2,1\n").data.counts == (0, 2)
    assert points(CLEAN, classes=("pass", "fail")).data.y.tolist() == [1 - y for y in Y]


def test_a_wide_table_is_guessed_and_can_be_chosen_again():
    table = read_pasted(
        "id,name,class,a,a,flag\n" + "".join(f"{k},n{k},{'uv'[k % 2]},{k / 2},{-k},{k % 3}\n" for k in range(40))
    )
    assert obvious_choice(table) is None and guess_choice(table) == Choice((3, 4, 5), 2)
    assert [(c.name, c.kind) for c in table.columns[:5]] == [
        ("id", "index"), ("name", "text"), ("class", "text"), ("a (4)", "number"), ("a (5)", "number")
    ]  # fmt: skip
    assert table.preview(1) == [(2, ["0", "n0", "u", "0.0", "0", "0"])]
    assert read_points(table, Choice((4,), 5)).data.counts == (14, 13, 13)
    assert len(read_classes(table, 1, Notation())) == 40
    assert read_points(table, Choice((3,), 1, ("n7", "n2"))).data.x.tolist() == [[1], [3.5]]
    with pytest.raises(InputError, match="1 id, 2 name, 3 class"):
        choose(table)
    with pytest.raises(InputError, match="different columns"):
        read_points(table, Choice((3, 3), 2))


@pytest.mark.parametrize(
    ("text", "names", "expected"),
    [
        ("Sleep,who,HOURS\n1,a,2\n", ("hours", "sleep"), [[2, 1]]),
        ("1.5,2\n3,4\n", ("hours", "sleep"), [[1.5, 2], [3, 4]]),
        ("a,b,y\n1.5,2,pass\n", ("x1", "x2"), [[1.5, 2]]),
        ("9,8,7,pass\n5,4,3,fail\n", ("x3", "x1"), [[7, 9], [3, 5]]),
        ("hours\n1,5\n2,25\n", ("hours",), [[1.5], [2.25]]),
        ("hours\n1\n\n3\n", ("hours",), [[1], [np.nan], [3]]),
        ("a,b\n1,2\n,\n3,\n", ("a", "b"), [[1, 2], [np.nan, np.nan], [3, np.nan]]),
        ("who,a\nAnn Lee,1\nBo Chen,\n", ("a",), [[1], [np.nan]]),
        ("a,b\n1,2\n", ("hours", "sleep"), None),
        ("1,5\n2,5\n", ("x1",), None),
        ("1.5,2,3,4\n", ("x1", "x2"), None),
    ],
)
def test_a_models_features_are_found(text, names, expected):
    table = read_pasted(text)
    if expected is None:
        with pytest.raises(InputError, match="The model needs"):
            features_for(table, names, ("fail", "pass"))
    else:
        places = features_for(table, names, ("fail", "pass"))
        np.testing.assert_array_equal(read_features(table, places, Notation()).x, expected)


def test_progress_rises_and_can_cancel():
    heard = []
    table = read_pasted(BODY * 10_000, progress=heard.append)
    assert len(heard) > 3 and heard == sorted(heard) and heard[-1] == 1

    def cancel(_share):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        read_pasted(BODY, progress=cancel)
    with pytest.raises(TimeoutError):
        read_points(table, Choice((0,), 2), cancel)


def test_limits(tmp_path):
    assert len(read_pasted("1,0\n" * 2_000_000)) == 2_000_000
    with pytest.raises(InputError, match="2,000,000 rows"):
        read_pasted("1,0\n" * 2_000_001)
    with pytest.raises(InputError, match="more than 8 classes"):
        points("".join(f"1.5,{k}\n" for k in range(9)))
    with (tmp_path / "big").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w") as archive:
        archive.writestr("sheet.xml", "")
        archive.filelist[0].file_size = MAX_BYTES + 1
    for name in ("big", "big.xlsx"):
        with pytest.raises(InputError, match="200 MB"):
            read_table(tmp_path / name)


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"", "empty"), (HEADER.encode(), "no rows"), (bytes(range(256)), "not a table"), (b"PK\x03\x04...", "workbook")],
)
def test_what_is_no_table(tmp_path, content, words):
    (tmp_path / "t").write_bytes(content)
    with pytest.raises(InputError, match=words):
        read_table(tmp_path / "t")


TEN = pd.DataFrame({"a": [1.5, 7, 2, 8, 3, 9, 2.5, 6, 4, 5.5], "b": [4, 9, 5, 7, 4, 8, 6, 5, 7, 9], "y": [0, 1] * 5})


@pytest.mark.parametrize("below", ["4.85,6.4,0.5\n", "4.9,6.4,Average\n", "48.5,64,5\n4.85,6.4,0.5\n"])
def test_summaries_without_a_word_are_asked_about(below):
    with pytest.raises(UnclearClasses, match="row 12"):
        points(TEN.to_csv(index=False) + below)


@pytest.mark.parametrize("index", [range(10), list("ABCDEFGHIJ")])
def test_summaries_are_no_points(index):
    below = "Total (n=10),48.5,64,5\nMoyenne,4.85,6.4,0.5\nSD,2.6,1.9,0.53\nMax,9,9,1\n"
    data, remarks, *_ = points(TEN.set_axis(index).to_csv() + below)
    assert (data.x.tolist(), data.classes) == (TEN[["a", "b"]].to_numpy().tolist(), ("0", "1"))
    assert "totals" in remarks[0]


def test_what_only_resembles_a_summary_is_kept():
    assert points("x,y\n1,a\n2,a\n3,b\n4,b\n10,c\n11,c\n").data.counts == (2, 2, 2)
    assert len(points(TEN.set_axis(list("ABCDEFGHIJ")).to_csv() + "Max,3.25,6,1\n").data) == 11


@pytest.mark.parametrize("name", ["student", "Student No.", "样本编号"])
def test_other_names_for_an_index(name):
    assert points(TEN[["a", "y"]].rename_axis(name).to_csv()).data.features == ("a",)


def test_a_label_in_front_of_a_few_whole_numbers_is_asked_about():
    table = read_pasted(TEN[["y", "a", "b"]].rename(columns={"y": "passed"}).to_csv(index=False))
    assert obvious_choice(table) is None and guess_choice(table) == Choice((1, 2), 0)
    with pytest.raises(InputError, match="1 passed, 2 a, 3 b"):
        choose(table)
    assert obvious_choice(read_pasted(TEN.assign(y="").to_csv(index=False))) is None


@pytest.mark.parametrize(
    ("header", "features"),
    [
        ("a\tb\ty\nc\tc\td\n\tmeta\tclass\n", ("a",)),
        ("a\tb\ty\nc\tc\td\nignore\t\tclass\n", ("b",)),
        ("C#a\tmC#b\tcD#y\n", ("a",)),
        ("a\tb\ty\nc\t4 5 6 7 8 9\t0 1\n\t\tclass\n", ("a", "b")),
        ("A title\ntime\tt\ty\n", ("time", "t")),
    ],
)
def test_what_orange_says_of_its_columns(header, features):
    data = points(header + TEN.to_csv(sep="\t", index=False, header=False)).data
    assert (data.features, data.counts) == (features, (5, 5))


@pytest.mark.parametrize("suffix", ["xlsx", "xls"])
def test_merged_titles_names_and_labels(tmp_path, suffix):
    merged = [(0, 0, 1, 3, "Exam"), (2, 2, 1, 2, "Inputs"), (2, 3, 3, 3, "y"), (4, 8, 3, 3, "no"), (9, 13, 3, 3, "yes")]
    rows = enumerate([["a", "b"], *TEN[["a", "b"]].to_numpy().tolist()], 3)
    cells = merged + [(i, i, j, j, value) for i, row in rows for j, value in enumerate(row, 1)]
    book = xlwt.Workbook() if suffix == "xls" else openpyxl.Workbook()
    sheet = book.add_sheet("s") if suffix == "xls" else book.active
    for top, bottom, left, right, value in cells:
        if suffix == "xls":
            sheet.write_merge(top, bottom, left, right, value)
        else:
            sheet.cell(top + 1, left + 1, value)
            sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(tmp_path / "t")
    table = read_table(tmp_path / "t")
    data = read_points(table, obvious_choice(table)).data
    assert (data.features, data.label, data.y.tolist()) == (("a", "b"), "y", [0] * 5 + [1] * 5)


def test_two_rows_of_names_saved_as_text():
    data = points("Inputs,,result\nhours,sleep,\n" + BODY).data
    assert (data.features, data.label) == (("hours", "sleep"), "result")


@pytest.mark.parametrize("name", ["a", "y"])
def test_a_workbooks_error_is_located_but_not_available_is_missing(tmp_path, name):
    def read(error):
        frame = TEN.astype(object)
        frame.loc[3, name] = error
        frame.to_excel(tmp_path / "t.xlsx", index=False)
        return read_points(read_table(tmp_path / "t.xlsx"), Choice((0, 1), 2))

    with pytest.raises(InputError, match=f"Row 5, column “{name}”: “#DIV/0!”"):
        read("#DIV/0!")
    assert read("#N/A").remarks == ("Rows left out for a missing value: 1 (5).",)


def test_a_stray_cell_far_out_is_refused_but_mere_formatting_is_not(tmp_path):
    FRAME.to_excel(tmp_path / "t.xlsx", index=False)
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    book.active["XFD6000"].number_format = "0.00"
    book.save(tmp_path / "t.xlsx")
    check(read_table(tmp_path / "t.xlsx"))
    book.active["XFD6000"] = "x"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="column XFD and row 6,000"):
        read_table(tmp_path / "t.xlsx")


@pytest.mark.parametrize("header", ["", "x,y,label\n"])
@pytest.mark.parametrize(
    ("encoding", "classes"),
    [("gbk", ("否", "是")), ("gbk", ("不及格", "及格")), ("big5", ("陰性", "陽性")), ("cp1252", ("no", "sí"))],
)
def test_labels_alone_are_read_rightly_or_asked_about(tmp_path, header, encoding, classes):
    path = tmp_path / "t.csv"
    path.write_bytes((header + "".join(f"{k}.5,{k % 7}.25,{classes[k % 2]}\n" for k in range(40))).encode(encoding))
    try:
        table = read_table(path)
        data = read_points(table, choose(table)).data
    except UnclearEncoding:
        table = read_table(path, encoding=encoding)
        data = read_points(table, choose(table)).data
    assert data.classes == classes
