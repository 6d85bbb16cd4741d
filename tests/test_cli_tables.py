"""The commands on tables with categories, dates and counts, against statsmodels."""

import io
import json
import shlex

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from lrgui.cli import main


@pytest.fixture
def frame(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random, rows = np.random.default_rng(0), 120
    frame = pd.DataFrame(
        {
            "id": range(rows),
            "name": [f"person {k}" for k in range(rows)],
            "age": np.where(random.random(rows) < 0.1, np.nan, random.normal(40, 9, rows)),
            "pay": random.choice(["<50K", ">=50K", "None"], rows),
            "rank": random.integers(1, 4, rows),
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 300, rows), "D"),
            "y": random.integers(0, 2, rows),
        }
    )
    frame.to_csv("t.csv", index=False)
    return frame.assign(days=(frame.day - pd.Timestamp(0)).dt.days)


@pytest.fixture
def run(capsys):
    def run(command):
        try:
            status = main(shlex.split(command))
        except SystemExit as error:
            status = error.code
        return status, *capsys.readouterr()

    return run


def assert_same(text, oracle):
    model = json.loads(text)
    np.testing.assert_allclose(sorted(model["intercept"] + model["coef"][0]), sorted(oracle.params), rtol=1e-6)
    errors = model["std_err"]["intercept"] + model["std_err"]["coef"][0]
    np.testing.assert_allclose(sorted(errors), sorted(oracle.bse), rtol=1e-4)


@pytest.mark.parametrize(
    ("options", "formula"),
    [
        ("", "age + pay + rank + days"),
        (
            "--categorical rank --reference rank=3,pay=>=50k",
            "age + C(pay, Treatment(1)) + C(rank, Treatment(3)) + days",
        ),
        ("--features pay,3,rank --categorical 5 --interactions pay:age,rank:pay", "pay * age + C(rank) * pay"),
    ],
)
def test_fit_and_predict_agree_with_statsmodels(run, frame, options, formula):
    oracle = smf.logit("y ~ " + formula, frame).fit(disp=False)
    status, out, err = run(f"fit t.csv --label y {options}")
    assert status == 0 and ("empty: id, name." in err) == ("--features" not in options)
    assert_same(out, oracle)
    run(f"fit t.csv --label y {options} -o w.json")
    frame.iloc[:, ::-1].assign(pay=frame.pay.str.upper()).drop(columns="y").to_csv("new.csv", index=False)
    predicted = pd.read_csv(io.StringIO(run("predict w.json new.csv")[1]))
    np.testing.assert_allclose(predicted["P(1)"], oracle.predict(frame), rtol=1e-6)


@pytest.mark.parametrize(
    "options", ["--label hits --trials n", "--label share --trials n", "--label hits --failures misses"]
)
def test_successes_agree_with_statsmodels(run, frame, options):
    random = np.random.default_rng(1)
    frame["n"] = random.integers(1, 9, len(frame))
    frame["hits"] = random.binomial(frame.n, 0.4)
    frame = frame.assign(misses=frame.n - frame.hits, share=(frame.hits / frame.n).round(2))
    frame[["age", "pay", *options.split()[1::2]]].to_csv("t.csv", index=False)
    assert_same(
        run(f"fit t.csv {options}")[1], smf.glm("hits + misses ~ age + pay", frame, family=sm.families.Binomial()).fit()
    )


def test_counts_are_their_rows_written_out(run, frame):
    frame.groupby(["pay", "rank", "y"]).size().rename("count").to_csv("t.csv")
    assert "--label y --counts count" in run("fit t.csv --label y")[2]
    assert_same(run("fit t.csv --counts count")[1], smf.logit("y ~ pay + rank", frame).fit(disp=False))


def test_an_unseen_level_is_named_with_its_row(run, frame, tmp_path):
    run("fit t.csv --label y --features pay,day -o w.json")
    (tmp_path / "new.csv").write_text("pay,day\nNone,2024-03-04\n,2024-03-04\nlots,2024-03-04\n")
    status, out, err = run("predict w.json new.csv")
    assert (status, out) == (1, "") and "Row 4" in err and "“lots”" in err
    (tmp_path / "new.csv").write_text("pay,day\nNone,04/03/2024\nNone,2024-03-04\n")
    assert "--dates dmy" in run("predict w.json new.csv")[2]
    _, first, second = run("predict w.json new.csv --dates dmy")[1].splitlines()
    assert first == second


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--features age --categorical rank", 1, "“rank” is not one of the features"),
        ("--features age --interactions age:pay", 1, "“pay” is not one of the features"),
        ("--interactions age:age", 1, "raise the degree"),
        ("--interactions age", 1, "lacks its “:”"),
        ("--reference rank=2", 1, "Use --categorical"),
        ("--reference pay=lots", 1, "no level “lots”"),
        ("--counts age", 1, "column “age”: a count must be a whole number"),
        ("--features age,rank --counts rank", 1, "cannot be a feature"),
        ("--counts rank --trials id", 2, "not allowed with"),
    ],
)
def test_refusals(run, frame, options, status, words):
    code, out, err = run(f"fit t.csv --label y {options}")
    assert (code, out) == (status, "") and words in err
