"""A first row is neither lost as a header nor a header fitted as a row, and no answer moves to another row."""

import io
import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lrgui.cli import main

TABLES = int(os.environ.get("LRGUI_SAVED_TABLES", "40"))
WORDS = [["sunny", "rain", "fog"], ["hot", "mild", "cool", "icy"], ["female", "male"], ["New York", "Rome", "Oslo"]]
CLASSES = [["no", "yes"], ["failed", "passed"], ["cat", "dog", "owl"]]
POINTS = "1.5,2,0\n2,1.5,1\n3,3.5,0\n4.5,2,1\n2.5,4,1\n"
SEXES = "male,passed\nfemale,failed\nmale,failed\nfemale,passed\nmale,passed\n"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, "utf-8")
        code, said = main(list(map(str, arguments))), capsys.readouterr()
        return code, said.err if code else said.out

    return run


@pytest.mark.parametrize(
    ("text", "header", "samples"),
    [
        ("sex,passed\n" + SEXES, "yes", 5),
        ("sex,passed\n" + SEXES * 20, "yes", 100),
        ("other,passed\n" + SEXES, "no", 6),
        ("sunny,hot,cat\nrain,mild,dog\nfog,cool,owl\n", "no", 3),
        ("sky,air,pet\nrain,mild,dog\nfog,cool,owl\n", "yes", 2),
        ("sunny,hot,no\nrain,mild,yes\nrain,cool,yes\nfog,cool,maybe\n", "no", 4),
    ],
)
def test_a_first_row_that_could_be_either_is_asked_about(run, text, header, samples):
    code, said = run("fit", "table", table=text)
    assert code and "Does row 1 (" + text.split("\n")[0].replace(",", ", ") in said and "--header" in said
    code, said = run("fit", "table", "--header", header, "--features", 1, "--label", text.split("\n")[0].count(",") + 1)
    assert json.loads(said)["samples"] == samples


@pytest.mark.parametrize(
    ("text", "options", "samples"),
    [
        ("sex,result\n" + SEXES, [], 5),
        (SEXES, [], 5),
        ("sky\tplay\nd\tno yes\n\tclass\n" + "rain\tno\nfog\tyes\nfog\tno\n" * 3, [], 9),
        ("| sky | play |\n|---|---|\n" + "| rain | no |\n| fog | yes |\n| fog | no |\n" * 3, [], 9),
        ("sunny,no\nrain,yes\nfog,yes\n", ["--features", 1, "--label", 2], 3),
        ("sky,play\nsunny,no\nrain,yes\n", ["--features", "sky"], 2),
        ("sky,pet\nrain,dog\nfog,owl\n", ["--features", "sky", "--label", "pet"], 2),
    ],
)
def test_a_first_row_that_is_plain_is_not(run, text, options, samples):
    code, said = run("fit", "table", *options, table=text)
    assert code == 0 and json.loads(said)["samples"] == samples


def as_text(frame, gap=""):
    return frame.to_csv(header=False, index=False, na_rep=gap)


def random_frame(random):
    columns = [random.choice(WORDS[k], 60) for k in random.permutation(len(WORDS))[: random.integers(1, 4)]]
    columns += [random.normal(size=60).round(2)] * int(random.random() < 0.3)
    columns.append(random.choice(CLASSES[random.integers(len(CLASSES))], 60))
    return pd.DataFrame(dict(enumerate(columns)))


@pytest.mark.parametrize("seed", range(TABLES))
def test_a_few_new_rows_with_no_header_each_get_their_own_answer(run, seed):
    random = np.random.default_rng(seed)
    frame = random_frame(random)
    width = frame.shape[1]
    assert run("fit", "table", "--label", width, "--l2", 0.1, "-o", "w.json", table=as_text(frame))[0] == 0
    whole = pd.read_csv(io.StringIO(run("predict", "w.json", "table")[1])).iloc[:, :-1].to_numpy()

    rows = random.permutation(60)[: random.integers(1, 7)]
    few, expected = frame.iloc[rows, : width - random.integers(2)].copy(), whole[rows]
    if few.shape[1] > 1 and len(rows) > 1 and random.random() < 0.5:
        few.iloc[0, random.integers(width - 1)], expected[0] = None, np.nan
    code, said = run("predict", "w.json", "few", few=as_text(few, random.choice(["", "NA"])))
    if code:  # in one column, New York may be two cells
        assert few.shape[1] == 1 and "New York" in set(few[0]), said
    else:
        np.testing.assert_allclose(pd.read_csv(io.StringIO(said)).iloc[:, :-1], expected)


@pytest.mark.parametrize("seed", range(TABLES))
def test_a_few_test_rows_with_no_header_are_all_scored(run, seed):
    random = np.random.default_rng(seed)
    frame = random_frame(random)
    for k in range(random.integers(4)):  # such as a name or a note, which no two rows share
        frame.insert(0, f"note {k}", [f"{k}-{row}th" for row in range(60)])
    count = random.integers(1, 7)
    files = {"table": as_text(frame[count:]), "few": as_text(frame[:count])}
    code, said = run("report", "table", "--label", frame.shape[1], "--test", "few", "-o", "r.json", **files)
    assert code == 0, said
    assert json.loads(Path("r.json").read_text("utf-8"))["test"]["samples"] == count


def test_a_mistyped_level_in_the_first_new_row_is_named(run):
    table = as_text(pd.DataFrame({0: WORDS[0] * 8, 1: WORDS[1] * 6, 2: ["no", "yes", "yes"] * 8}))
    assert run("fit", "table", "--label", 3, "--l2", 0.1, "-o", "w.json", table=table)[0] == 0
    code, said = run("predict", "w.json", "few", few="suny,hot\nrain,mild\n")
    assert code and "suny" in said


def rows_of(text):
    return text.replace(" / ", "\n") + "\n"


def fitted(run, text, *options):
    code, said = run("fit", "table", "--l2", 0.1, "-o", "w.json", *options, table=text)
    assert code == 0, said
    return json.loads(Path("w.json").read_text("utf-8"))


def probabilities(said):
    return pd.read_csv(io.StringIO(said)).iloc[:, -2].to_numpy()


def by_hand(model, x):
    return 1 / (1 + np.exp(-(np.reshape(x, (len(x), -1)) @ np.ravel(model["coef"]) + model["intercept"])))


@pytest.mark.parametrize("seed", range(TABLES))
def test_dates_tell_a_header_from_data_as_numbers_do(run, seed):
    random = np.random.default_rng(seed)
    days = random.permutation(700)[: random.choice([4, 6, 30])] + 19_000.0
    frame = pd.DataFrame({"date": pd.to_datetime(days, unit="D"), "spam": np.resize(["ham", "spam"], len(days))})
    header, gap = bool(random.integers(2)), int(random.integers(2))
    frame.loc[: gap - 1, "spam"] = None
    model = fitted(run, text := frame.to_csv(index=False, header=header, na_rep=random.choice(["", "NA"])))
    assert (model["features"], model["samples"]) == (["date" if header else "x1"], len(days) - gap)
    for new in (text, as_text(frame[["date"]])):
        np.testing.assert_allclose(probabilities(run("predict", "w.json", "new", new=new)[1]), by_hand(model, days))


@pytest.mark.parametrize(
    ("new", "options", "x"),
    [
        ("1, / 2,5 / 3,4", [], [[1, np.nan], [2, 5], [3, 4]]),
        ("0, / 2,5 / 3,4", [], [[0, np.nan], [2, 5], [3, 4]]),
        ("5,NA,1", [], [[5, np.nan]]),
        ("absent,gone / 2,5", ["--missing", "absent,gone"], [[np.nan, np.nan], [2, 5]]),
        (" / ".join([",0"] + ["2.5,0"] * 30), [], [[np.nan, 0]] + [[2.5, 0]] * 30),
    ],
)
def test_a_gap_in_the_first_new_row_shifts_no_row_and_no_column(run, new, options, x):
    model = fitted(run, POINTS)
    code, said = run("predict", "w.json", "new", *options, new=rows_of(new))
    assert code == 0, said
    np.testing.assert_allclose(probabilities(said), by_hand(model, x))


@pytest.mark.parametrize("last", ["average,40", "average,"])
def test_a_level_that_the_model_knows_is_no_total(run, last):
    table = rows_of("low,30.5,0 / average,35,1 / high,50,0 / low,45,1 / average,20,0 / high,25,1")
    fitted(run, table, "--label", 3)
    alone = probabilities(run("predict", "w.json", "new", new=rows_of(f"{last} / low,40"))[1])[0]
    together = probabilities(run("predict", "w.json", "new", new=rows_of(f"low,40 / high,40 / {last}"))[1])
    np.testing.assert_allclose(together[2:], [alone])


@pytest.mark.parametrize(
    "text",
    [
        "0,1 / 1,0 / 1,1 / 2,0 / 2,1 / 3,0 / 3,1 / 3,1 / 2,0",
        "2019,2020,result / 1,2,yes / 3,4,no / 5,6,yes / 3,3,no",
        "7,8,l / 1,2,1 / 3,4,0 / 5,6,1 / 3,3,0",
        "1,2,3,result" + " / 1,5,2,yes / 4,2,3,no / 2,2,1,no" * 4,
        "NA,cat / 4.7,owl / 4.6,owl",
        "Rome,young,owl / Oslo,old,cat / Oslo,old,cat / Oslo,mid,dog",
        "sky,smoker,passed" + " / rain,smoker,failed / fog,never,passed / fog,smoker,failed" * 9,
        "400.5,401.5,class" + " / 0.1,0.2,0 / 0.3,0.1,1" * 15,
    ],
)
def test_a_first_row_that_only_chance_sets_apart_is_asked_about(run, text):
    code, said = run("fit", "table", "--label", 2, table=rows_of(text))
    assert code and "Does row 1 (" in said


@pytest.mark.parametrize(
    ("table", "new"),
    [
        ("smoker,y" + " / smoker,0 / never,1 / never,0" * 3, "smoker / never / smoker"),
        ("smoker,no / never,yes / never,no / smoker,yes", "smoker,result / never,yes / smoker,no"),
        ("rain,no / fog,yes / fog,no / rain,yes", "snow / rain / fog"),
        ("1,no / 2,yes / 3,no / 4,yes", "absent,no / 2,yes / 3,no"),
        ("1,no / 2,yes / 3,no / 4,yes", "<1 / 2 / 3"),
        ("1,2,0 / 2,1,1 / 3,3,0 / 4,2,1", "5,abc / 1,2 / 3,4"),
    ],
)
def test_so_is_a_first_new_row_that_would_shift_the_others(run, table, new):
    fitted(run, rows_of(table))
    code, said = run("predict", "w.json", "new", new=rows_of(new))
    assert code and "Does row 1 (" in said


def test_so_is_a_first_test_row(run):
    few = rows_of("0,1,2" + " / 1,1,1 / 2,2,0 / 1,2,2 / 2,1,2" * 2)
    code, said = run("fit", "table", "--test", "few", table=POINTS + "3,3,2\n4,4,2\n", few=few)
    assert code and "In few: Does row 1 (" in said


def test_the_name_of_the_label_answers_the_question(run):
    model = fitted(run, "sex,passed\n" + SEXES, "--label", "passed")
    assert (model["features"], model["samples"]) == (["sex"], 5)


def test_so_does_the_length_of_a_label_file(run):
    Path("labels").write_text(rows_of("0" + " / 1 / 2" * 5), "utf-8")
    model = fitted(run, "".join(f"{k / 2}\n" for k in range(10)), "--label-file", "labels")
    assert (model["classes"], model["samples"]) == ([1, 2], 10)


def test_a_spreadsheet_error_is_no_name(run):
    code, said = run("fit", "table", table=rows_of("#VALUE!,no / 2,yes / 3,no / 4,yes"))
    assert code and "Row 1" in said and "#VALUE!" in said


def test_labels_are_not_taken_for_a_feature_with_their_number(run):
    model = fitted(run, POINTS, "--features", 2, "--label", 3)
    code, said = run("predict", "w.json", "new", new="5.8,0\n0.4,1\n")
    assert code and "--features" in said
    said = run("predict", "w.json", "table")[1]
    np.testing.assert_allclose(probabilities(said), by_hand(model, np.loadtxt("table", delimiter=",")[:, 1]))
