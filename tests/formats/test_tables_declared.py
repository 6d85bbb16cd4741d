"""ARFF, SPSS, Stata, SAS and .npy files, formats that are only named, and labels in a second file."""

import bz2
import datetime
import gzip
import json
import lzma
import multiprocessing
import sys
from functools import partial
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import scipy.io
import statsmodels.api as sm
from sklearn.datasets import dump_svmlight_file

from lrgui.cli import main
from lrgui.core.messages import InputError
from lrgui.formats.tables.choice import choose
from lrgui.formats.tables.isolated import read_isolated
from lrgui.formats.tables.label_file import join_label_file
from lrgui.formats.tables.numbers import Notation
from lrgui.formats.tables.points import read_classes, read_points
from lrgui.formats.tables.questions import UnclearEncoding
from lrgui.formats.tables.reader import read_table

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(40, 2)) * [1, 1e-7]
Y = (RANDOM.random(40) < 0.5).astype(int)
FRAME = pd.DataFrame({"A": X[:, 0], "B": X[:, 1], "Y": Y.astype(float)})
WRITERS = {
    "sav": pyreadstat.write_sav,
    "zsav": partial(pyreadstat.write_sav, compress=True),
    "por": pyreadstat.write_por,
    "dta": pyreadstat.write_dta,
    "old dta": partial(pyreadstat.write_dta, version=8),
    "xpt": pyreadstat.write_xport,
    "sas7bdat": pyreadstat.write_sas7bdat,
}
ARFF = r"""% A comment, with 'a quote
@RELATION 'the weather'

@Attribute 'wind speed' REAL % in knots
@attribute note string
@ATTRIBUTE "day" date "dd/MM/yyyy"
@attribute rank{3,1,2}
@attribute play { 'stay in', go}
@Data
1.234, 'it\'s 5%, or so', 10/03/2024, 1, go % a remark
% between rows
?,"b",?,2,'stay in'
{0 -2e3, 1 'a, b', 4 go}
{}
7	c	"01/02/2003"	3	?
"""


@pytest.fixture(autouse=True)
def same_process(request, monkeypatch):
    """Starting one for each file is slow."""
    if "own_process" not in request.fixturenames:
        monkeypatch.setattr("lrgui.formats.tables.reader.read_isolated", lambda read, progress: read(progress))


@pytest.fixture
def own_process():
    pass


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table"  # with no suffix to go by


def cells(table):
    return [row.cells for row in table.preview()]


def data(table, *choice):
    return read_points(table, choose(table, *choice)).data


def written(path, text):
    path.write_text(text, "utf-8")
    return read_table(path)


def save(path, array):
    with path.open("wb") as file:
        np.save(file, array)
    return path


@pytest.mark.parametrize("kind", WRITERS)
def test_numbers_stay_exact(path, kind):
    WRITERS[kind](FRAME, path)
    found = data(read_table(path))
    assert found.features == ("A", "B")
    np.testing.assert_allclose(found.x, X, rtol=1e-13 * (kind == "por"))  # which is text, in base 30
    assert found.y.tolist() == Y.tolist()


@pytest.mark.parametrize("kind", ["sav", "dta"])
def test_value_labels_order_the_classes_by_code(path, kind):
    frame = pd.DataFrame({"pain": [1, 2, 5, 3], "job": [3, 4, 1, 1], "fate": [1, 0, 0, 1]})
    labels = {
        "pain": {1: "none", 5: "worst"},
        "job": {4: "other", 1: "nurse", 3: "Other"},
        "fate": {1: "died", 0: "recovered"},
    }
    WRITERS[kind](frame, path, variable_value_labels=labels)
    table = read_table(path)
    assert [each.levels for each in table.columns] == [(), ("nurse", "Other (3)", "other (4)"), ("recovered", "died")]
    found = data(table, ["pain"], "fate")
    assert (found.x[:, 0].tolist(), found.y.tolist()) == ([1, 2, 5, 3], [1, 0, 0, 1])
    assert found.classes == read_classes(table, 2, Notation()) == ("recovered", "died")


def test_missing_codes_and_dates(path):
    days = [datetime.date(2024, 3, 10), None, datetime.date(1900, 1, 2)]
    times = [datetime.datetime(2024, 3, 10, 8, 30), datetime.datetime(2024, 3, 11), None]
    frame = pd.DataFrame({"age": [30, 98, 1.234], "day": days, "seen": times, "y": [0, 1, 9]})
    missing = {"age": [{"lo": 97, "hi": 99}], "y": [9]}
    pyreadstat.write_sav(
        frame, path, missing_ranges=missing, variable_value_labels={"y": {0: "否", 1: "是", 9: "拒答"}}
    )
    table = read_table(path)
    assert cells(table) == [
        ["30", "2024-03-10", "2024-03-10 08:30:00", "否"],
        ["", "", "2024-03-11", "是"],
        ["1.234", "1900-01-02", "", ""],
    ]
    assert table.columns[3].levels == ("否", "是")
    pyreadstat.write_dta(pd.DataFrame({"x": [1.5, "a", 2.0]}), path, missing_user_values={"x": ["a"]})
    assert cells(read_table(path)) == [["1.5"], [""], ["2"]]


def test_a_sas_catalogue_gives_the_labels(path, monkeypatch):
    pyreadstat.write_sas7bdat(FRAME, path, variable_format={"Y": "FATE8."})
    path.with_name("formats.sas7bcat").write_bytes(b"damaged")
    assert "cannot be read" in read_table(path).remarks[0]
    about = SimpleNamespace(value_labels={"FATE": {1.0: "died", 0.0: "recovered"}})  # only SAS can write a catalogue
    monkeypatch.setattr(pyreadstat, "read_sas7bcat", lambda *_, **__: ({}, about))
    assert data(read_table(path)).classes == ("recovered", "died")


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_arff(path, encoding, newline):
    path.write_text(ARFF, encoding, newline=newline)
    table = read_table(path)
    assert [each.name for each in table.columns] == ["wind speed", "note", "day", "rank", "play"]
    assert [each.levels for each in table.columns[2:]] == [(), ("3", "1", "2"), ("stay in", "go")]
    assert table.preview() == [
        (10, ["1.234", "it's 5%, or so", "2024-03-10", "1", "go"]),
        (12, ["?", "b", "?", "2", "stay in"]),
        (13, ["-2e3", "a, b", "?", "3", "go"]),
        (14, ["0", "?", "?", "3", "stay in"]),
        (15, ["7", "c", "2003-02-01", "3", "?"]),
    ]
    found = data(table, ["wind speed"], "play")
    assert (found.x[:, 0].tolist(), found.y.tolist()) == ([1.234, -2000, 0], [1, 1, 0])


@pytest.mark.parametrize(
    ("first", "second", "positive"),
    [("z", "a", "a"), ("yes", "no", "yes"), ("TRUE", "FALSE", "TRUE"), ("1", "-1", "1"), ("1", "2", "2")],
)
def test_listed_classes_keep_their_order_unless_they_are_yes_and_no(path, first, second, positive):
    header = f"@relation r\n@attribute x real\n@attribute y {{{first},{second}}}\n@data\n"
    table = written(path, header + f"1,{second}\n{{0 2}}\n")
    assert cells(table)[1] == ["2", first]
    assert data(table).classes[1] == positive
    orange = written(path, f"x\ty\nc\t{first} {second}\n\tclass\n1\t{second}\n2\t{first}\n")
    assert data(orange).classes[1] == positive


@pytest.mark.parametrize("header", ["x\trank\ty\nc\td\td\n\t\tclass\n", "C#x\tD#rank\tcD#y\n"])
def test_orange_discrete_columns_have_levels(path, header):
    table = written(path, header + "1.5\t10\tyes\n2.5\t2\tno\n3.5\t?\tno\n")
    assert [each.levels for each in table.columns] == [(), ("2", "10"), ("no", "yes")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1, go %", "1, run %", "Row 10, column “play”: “run” is not among"),
        ("10/03/2024", "2024", "Row 10, column “day”"),
        ("note string", "note relational", "Row 5.*relational"),
        ("{}", "{5 1}", "Row 14"),
        ("{}", "{0 1}, {5}", "Row 14"),
        ("{}", "1,2", "Row 14 has 2 cells"),
        ('"b"', '"b', "Row 12"),
        ("@Data", "", "Row 10"),
    ],
)
def test_a_fault_in_arff_is_placed(path, old, new, message):
    with pytest.raises(InputError, match=message):
        written(path, ARFF.replace(old, new))


@pytest.mark.parametrize("dtype", ["<f8", ">f8", "f4", "f2", "i1", ">i8", "u8", "?"])
@pytest.mark.parametrize("order", "CF")
def test_npy_is_exact(path, dtype, order):
    rng = np.random.default_rng(1)
    array = np.c_[rng.random((9000, 2)) * 100, rng.integers(2, size=9000)].astype(dtype, order=order)
    found = data(read_table(save(path, array)), ["1", "2"], "3")
    assert np.array_equal(np.c_[found.x, found.y], array.astype(float))


def test_npy_keeps_extremes_and_refuses_infinity(path):
    x = [5e-324, 1e-5, 1e16, 1e22, -1e100, 100.0, 0.1 + 0.2]
    assert data(read_table(save(path, np.c_[[*x, np.nan], [0, 1] * 4]))).x[:, 0].tolist() == x
    with pytest.raises(InputError, match=r"Row 2.*inf"):
        data(read_table(save(path, np.array([[np.nan, 0], [np.inf, 1]]))))


@pytest.mark.filterwarnings("ignore:Stored array in format 3.0")
def test_structured_npy(path):
    fields = [("学时", "f8"), ("day", "M8[D]"), ("code", "S2"), ("y", ">U3")]
    table = read_table(save(path, np.array([(1.5, "2024-03-10", b"a", "是"), (2, "NaT", b"", "no")], fields)))
    assert [each.name for each in table.columns] == ["学时", "day", "code", "y"]
    assert cells(table) == [["1.5", "2024-03-10", "a", "是"], ["2", "", "", "no"]]


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.array([{}, 1]), "Python objects"),
        (np.zeros(2, [("a", "O")]), "Python objects"),
        (np.zeros(2, complex), "complex128"),
        (np.zeros((2, 2, 2)), r"\(2, 2, 2\)"),
        (np.zeros((0, 2)), "no rows"),
        (np.zeros(2_000_001, bool), "2,000,000 rows"),
        (np.zeros((1, 20_000), bool), "16,384 columns"),
    ],
)
def test_arrays_that_are_no_tables(path, array, message):
    with pytest.raises(InputError, match=message):
        read_table(save(path, array))


def test_too_many_rows_are_refused_on_the_word_of_the_header(path):
    pyreadstat.write_sav(FRAME, path)
    content = path.read_bytes()
    path.write_bytes(content[:80] + (3_000_000).to_bytes(4, "little") + content[84:])
    with pytest.raises(InputError, match="2,000,000 rows"):
        read_table(path)


@pytest.mark.parametrize("kind", [*WRITERS, "npy"])
def test_a_file_that_was_cut_short_is_refused(path, kind):
    save(path, X) if kind == "npy" else WRITERS[kind](FRAME, path)
    content = path.read_bytes()
    used = [k for k, byte in enumerate(content) if byte]
    path.write_bytes(content[: used[-len(used) // 4]])
    with pytest.raises(InputError):
        read_table(path)


def test_an_old_file_takes_an_encoding(path, own_process):
    pyreadstat.write_dta(pd.DataFrame({"x": [1.0], "y": ["WORD"]}), path, version=8)
    path.write_bytes(path.read_bytes().replace(b"WORD", "及格".encode("gbk")))
    assert cells(read_table(path, encoding="gbk")) == [["1", "及格"]]
    with pytest.raises(UnclearEncoding):
        read_table(path, encoding="utf-8")


def test_a_reader_that_dies_is_an_input_error():
    with pytest.raises(InputError, match="damaged"):
        read_isolated(sys.exit, None)


def test_cancelling_ends_the_reader(path, own_process):
    pyreadstat.write_sav(FRAME, path)
    others = multiprocessing.active_children()
    with pytest.raises(ZeroDivisionError):
        read_table(path, progress=lambda share: share / 0)
    assert multiprocessing.active_children() == others


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_r_files_are_named(path, pack):
    for start, line in ((b"RDX3\nX\n\0\0\0\3", r'load\("table"\)'), (b"X\n\0\0\0\3", "readRDS")):
        path.write_bytes(pack(start))
        with pytest.raises(InputError, match=line):
            read_table(path)


def test_matlab_files_are_named(path):
    scipy.io.savemat(path, {"X": X, "y": Y}, appendmat=False)
    with pytest.raises(InputError, match=r"MATLAB.*writematrix"):
        read_table(path)


def test_the_line_for_libsvm_converts_it(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    dump_svmlight_file(np.tile(X, (5, 1)), np.tile(Y, 5), str(path), comment="a note")
    with pytest.raises(InputError, match="libsvm") as refusal:
        read_table(path)
    exec(str(refusal.value).partition("Python: ")[2], {})
    np.testing.assert_allclose(data(read_table("table.npy")).x[:40], X)
    assert len(written(path, "1 10:30 17:45\n0 9:15 12:00\n")) == 2  # times of day


@pytest.mark.parametrize(
    "write",
    [
        lambda path: np.savetxt(path, Y),
        lambda path: save(path, Y),
        lambda path: save(path, np.array(["no", "yes"])[Y]),
        lambda path: np.savetxt(path, np.array(["cat", "dog"])[Y], "%s"),
        lambda path: pd.Series(np.array(["cat", "dog"])[Y], name="pet").to_csv(path, index=False),
        lambda path: pd.Series(Y, name="x1").to_csv(path),
    ],
)
def test_labels_in_a_second_file(path, write):
    write(labels := path.with_name("labels"))
    found = data(join_label_file(read_table(save(path, X)), labels))
    assert (found.x.tolist(), found.y.tolist()) == (X.tolist(), Y.tolist())


def test_blank_lines_shift_no_label_silently(path):
    def joined(features, text):
        (labels := path.with_name("labels")).write_text(text)
        table = join_label_file(written(path, features), labels)
        return read_points(table, choose(table))

    four = "1.5,1\n2.5,7\n3.5,2\n4.5,4\n"
    for text, kept in (("0\n\n1\n0\n", [1.5, 3.5, 4.5]), ("\n0\n1\n0\n", [2.5, 3.5, 4.5])):
        points = joined(four, text)
        assert (points.data.x[:, 0].tolist(), points.data.y.tolist()) == (kept, [0, 1, 0])
        assert "missing value: 1" in points.remarks[-1]
    with pytest.raises(InputError, match=r"4 rows, but labels has 5.*row 2 is blank"):
        joined(four, "0\n\n1\n0\n1\n")
    with pytest.raises(InputError, match="4 rows, but labels has 3"):
        joined(four, "0\n1\n0\n")
    assert "row 3 takes its label from row 2" in joined(four.replace("\n", "\n\n", 1), "0\n1\n0\n1\n").remarks[0]


def test_ids_in_another_order_pair_no_labels(path):
    table, labels = written(path, "id,x\n7,1.5\n8,2.5\n9,3.5\n"), path.with_name("labels")
    labels.write_text("ID,y\n7,0\n9,0\n8,1\n")
    with pytest.raises(InputError, match="“ID” is 8 in row 3, and 9 in row 3 of labels"):
        join_label_file(table, labels)
    labels.write_text("ID,y\n7,0\n8.0,1\n9,0\n")
    assert data(join_label_file(table, labels)).y.tolist() == [0, 1, 0]


def test_fit_with_a_label_file(path, capfd):
    np.savetxt(path, X[:, 0])
    pd.DataFrame({"won": Y, "lost": 1 - Y}).to_csv(labels := path.with_name("labels.csv"), index=False)
    command, before = ["fit", str(path), "--label-file", str(labels)], labels.read_bytes()
    assert main(command) == 1
    assert "1 won, 2 lost" in capfd.readouterr().err
    assert main([*command, "--label", "won", "-o", str(labels)]) == 1
    assert labels.read_bytes() == before
    out = path.with_name("out.json")
    assert main([*command, "--label", "won", "-o", str(out)]) == 0
    weights = json.loads(out.read_text())
    expected = sm.Logit(Y, sm.add_constant(X[:, 0])).fit(disp=0).params
    np.testing.assert_allclose(weights["intercept"] + weights["coef"][0], expected, rtol=1e-6)
