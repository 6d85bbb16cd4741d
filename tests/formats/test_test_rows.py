"""Test rows from a second table or from a column's value: never trained on, and kept through everything."""

import json
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import lrgui
from lrgui.cli import main
from lrgui.core.messages import InputError
from lrgui.core.settings import Settings
from lrgui.data.edits import Patch
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import read_scene, write_scene
from lrgui.formats.source import chosen_again, chosen_from, without_unused_columns
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.reader import read_table
from lrgui.formats.tables.second_file import join_test_file
from lrgui.solver.problem import Problem


@pytest.fixture
def frame(tmp_path, monkeypatch):
    """The last year lies elsewhere, so that any leak into training or standardising shows."""
    monkeypatch.chdir(tmp_path)
    random, year = np.random.default_rng(0), np.repeat([2003, 2004, 2005], 40)
    frame = pd.DataFrame(
        {
            "year": year,
            "age": (random.lognormal(3, 0.5, 120) + 50 * (year == 2005)).round(2),
            "town": random.choice(["Ely", "Rye", "Wye"], 120),
            "y": random.choice(["no", "yes"], 120),
        }
    )
    frame.to_csv("all.csv", index=False)
    frame[:80].drop(columns="year").to_csv("train.csv", index=False)
    frame[80:].iloc[:, ::-1].to_csv("test.csv", index=False, sep=";", decimal=",")
    return frame


@pytest.fixture
def run(capsys):
    return lambda command: (main(shlex.split(command)), *capsys.readouterr())


def opened(path="train.csv", test="test.csv", choice=Choice((0, 1), 2)):  # noqa: B008
    table = read_table(path)
    return chosen_from(join_test_file(table, Path(test)) if test else table, choice, None)


def held_out(data):
    return Problem(Scene(data)).held_out_data


@pytest.mark.parametrize("way", ["train.csv --test test.csv", "all.csv --test-rows year=2005.0"])
def test_the_commands_train_on_the_other_rows_alone(run, frame, way):
    model = json.loads(run(f"fit {way} --label y")[1])
    oracle = smf.logit("y ~ age + town", frame[:80].assign(y=lambda f: (f.y == "yes") * 1)).fit(disp=0)
    assert model["names"] == ["age", "town=Rye", "town=Wye"] and model["samples"] == 80
    assert model["intercept"] + model["coef"][0] == pytest.approx(oracle.params.iloc[[0, 3, 1, 2]], rel=1e-6)
    penalised, alone = (json.loads(run(f"fit {each} --label y --l2 0.3")[1]) for each in (way, "train.csv"))
    assert penalised["coef"][0] == pytest.approx(alone["coef"][0], rel=1e-9)


def test_python_takes_them_in_every_way(frame):
    columns, train, test = ["age", "town"], frame[:80], frame[80:]
    alone = lrgui.fit(train[columns], train.y, l2=0.3)
    for model in (
        lrgui.fit(frame, "y", test_rows={"year": 2005}, l2=0.3),
        lrgui.fit(frame, "y", test_rows="year=2005", l2=0.3),
        lrgui.fit(frame[columns], frame.y, test_rows=frame.year > 2004, l2=0.3),
        lrgui.fit(train, "y", features=columns, test=test.iloc[:, ::-1], l2=0.3),
        lrgui.fit(train[columns], train.y, test=(test[columns].to_numpy(), test.y), l2=0.3),
    ):
        assert model.samples == 80 and model.weights == pytest.approx(alone.weights, rel=1e-9)
    assert lrgui.fit(frame, "y", holdout=0.25).samples == 90
    for words, keywords in (
        ("one way only", {"test": test, "holdout": 0.2}),
        ("nothing to test on", {"test_rows": {"year": 1999}}),
        ("True or False", {"test_rows": [1, 2]}),
        ("level “Rye” of “town”", {"test_rows": frame.town == "Rye"}),
        ("class “maybe”", {"test": test.assign(y="maybe")}),
        ("no column “age”", {"test": test.drop(columns="age")}),
        ("holds words", {"test": test.assign(age="old")}),
    ):
        with pytest.raises(InputError, match=words):
            lrgui.fit(frame, "y", **keywords)


@pytest.mark.parametrize("header", [True, False])
def test_a_second_file_gets_the_levels_and_classes_of_the_first(frame, header):
    test = frame[80:].query("town != 'Ely' and y == 'yes'").drop(columns="year")
    test.assign(town=test.town.str.upper()).to_csv("few.csv", index=False, header=header)
    held = held_out(opened(test="few.csv").data)
    assert held.x[:, 0].tolist() == test.age.tolist() and held.counts == (0, len(test))
    assert [held.encoding.text(1, code) for code in held.x[:, 1]] == test.town.tolist()


def test_a_second_files_dates_have_the_order_of_the_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("day,y\n01/25/2024,0\n02/03/2024,1\n")
    (tmp_path / "b.csv").write_text("day,y\n03/04/2024,1\n")
    held = held_out(opened("a.csv", "b.csv", Choice((0,), 1)).data)
    assert held.encoding.text(0, held.x[0, 0]) == "2024-03-04"


def test_a_second_file_is_counted_as_the_first_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("dose,n,share\n1,10,0.2\n2,10,0.5\n3,10,0.9\n")
    (tmp_path / "b.csv").write_text("n,share,dose\n7,0,0\n5,1,4\n")
    held = held_out(opened("a.csv", "b.csv", Choice((0,), 2, trials=1)).data)
    assert (held.x.ravel().tolist(), held.y.tolist(), held.cases.tolist()) == ([0, 4], [0, 1], [7, 5])


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("age,town,y\n1,Ely,no\n2,Hay,no\n", "", "In t.csv: Test row 3 has the level “Hay” of “town”"),
        ("age,town,y\n1,Ely,no\n2,Rye,maybe\n", "", "Test row 3 is of the class “maybe”"),
        ("age,y\n1,no\n2,yes\n", "", "are not there: town"),
        ("age,town,y\n1,Ely,\n2,Rye,\n", "", "“y” has no values"),
        ("1,no\n2,yes\n", "", "It has 2, but the table has 3"),
        ("age,town,y\n1,Ely,no\n2,Ely,no\nold,Rye,no\n", "", "In t.csv: Row 4, column “age”"),
        ("age,town,y\n1,Ely,no\n", "--holdout 0.2", "one way only"),
    ],
)
def test_a_faulty_second_file_is_named(run, frame, tmp_path, text, options, words):
    (tmp_path / "t.csv").write_text(text)
    status, _, said = run(f"fit train.csv --label y --test t.csv {options}")
    assert status and words in said


def test_classes_and_codes_that_are_left_out_are_left_out_of_the_second_file(frame, tmp_path):
    (tmp_path / "t.csv").write_text("age,town,y\n1,Ely,no\n2,Hay,maybe\n-9,Ely,yes\n4,Rye,yes\n")
    choice = Choice((0, 1), 2, ("yes", "no"))
    chosen = opened(test="t.csv", choice=replace(choice, notation=replace(choice.notation, missing=("-9",))))
    assert held_out(chosen.data).x[:, 0].tolist() == [1, 4] and held_out(chosen.data).y.tolist() == [1, 0]
    assert "In t.csv: Rows left out for a missing value: 1 (4)." in chosen.points.remarks


def test_a_value_that_no_row_has_is_named(run, frame):
    assert "Its values are: 2003, 2004, 2005" in run("fit all.csv --label y --test-rows year=2015")[2]


@pytest.mark.parametrize("second", [True, False])
def test_they_survive_edits_saving_forgetting_and_other_columns(frame, second):
    chosen = opened() if second else opened("all.csv", None, Choice((1, 2), 3, test_rows=(0, "2005")))
    erase = Patch(np.array([0, 81]))  # row 2 of the table; and row 3 of a second file, which the table has too
    assert erase.inverse(chosen.data).apply(erase.apply(chosen.data)).test.tolist() == chosen.data.test.tolist()
    data = erase.apply(chosen.data)
    data = Patch.adding(data, np.array([[7.0, 0]]), 1).apply(data)
    write_scene(SavedScene(Scene(data), source=without_unused_columns(chosen.source)), "s.lrgui")
    saved = read_scene("s.lrgui")
    choice = saved.source.choice
    again = chosen_again(saved.source, saved.scene.data, choice.with_features(choice.features[:1]), 1)
    problem = Problem(Scene(again.data, Settings(holdout=0.5)))
    assert problem.data.x.ravel().tolist() == [*frame.age[1:80], 7] and not any(again.lost)
    assert problem.held_out_data.x.ravel().tolist() == frame.age[80:].drop(81).tolist()
    assert Problem(Scene(problem.data)).held_out_objective is None


def test_edits_of_one_second_file_do_not_reach_the_next(frame):
    chosen = opened()
    frame[100:].to_csv("other.csv", index=False)
    table = opened(test="other.csv").source.table
    again = chosen_again(chosen.source, Patch(np.array([81])).apply(chosen.data), chosen.source.choice, 1, None, table)
    assert held_out(again.data).x[:, 0].tolist() == frame.age[100:].tolist()
