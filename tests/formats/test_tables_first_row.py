"""Among words, a first row is neither lost as a header nor a header fitted as a row."""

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
