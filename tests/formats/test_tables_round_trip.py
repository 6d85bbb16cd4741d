"""However a table was saved, the commands read that very table, once their questions are answered."""

import io
import json
import os
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from saved_tables import WRITERS, as_workbook, random_truth
from sklearn.linear_model import LogisticRegression

from lrgui.cli import main

TABLES = int(os.environ.get("LRGUI_SAVED_TABLES", "12"))  # for each way of saving


class Refused(Exception):
    pass


def design(truth, names):
    """The model's columns, from the truth. A level is called as in `site=Rome`."""
    columns = {}
    for name in truth.features:
        values = truth.frame[name].map(lambda v: (v - date(1970, 1, 1)).days if isinstance(v, date) else v)
        levels = {value for value in values if isinstance(value, str)}
        own = {f"{name}={level}": (values == level).where(values.isin(levels)) for level in levels}
        assert len(own.keys() - set(names)) == bool(levels), (list(own), names)  # all but the reference
        columns |= own or {name: values}
    return pd.DataFrame({name: columns[name] for name in names}).astype(float).to_numpy()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")  # where it starts at the optimum
@pytest.mark.parametrize("seed", range(TABLES))
@pytest.mark.parametrize("write", WRITERS)
def test_a_saved_table_comes_back(write, seed, tmp_path, capsys):
    random = np.random.default_rng([seed, WRITERS.index(write)])
    truth = random_truth(random)
    complete, classes = truth.complete, sorted(set(truth.frame.y.dropna()))
    saved, path, weights = write(truth, random), tmp_path / "table", tmp_path / "weights.json"

    def run(table, *arguments):
        path.write_bytes(table.content)
        arguments, answers = list(map(str, arguments)), table.answers | {"--classes": ",".join(map(str, classes))}
        while main(arguments):
            asked = capsys.readouterr().err
            option = next((each for each in answers if each in asked), None)
            if not option:
                raise Refused(asked)
            arguments += [option, answers.pop(option)]
        return capsys.readouterr().out

    features = ",".join(f'"{name}"' for name in truth.features)
    named = ["--features", features] if len(truth.frame) < 14 or random.integers(2) else []
    options = [path, "--label", "y", *named, "--l2", 0.1]
    weights.write_text(run(saved, "fit", *options), "utf-8")
    model = json.loads(weights.read_text("utf-8"))
    assert (model["features"], model["samples"]) == (truth.features, complete.sum())

    x, labels = design(truth, model["names"]), truth.frame.y[complete]
    assert model["classes"] == classes
    usable, y = ~np.isnan(x).any(axis=1), list(map(classes.index, labels))
    center, scale = x[complete].mean(axis=0), x[complete].std(axis=0)
    oracle = LogisticRegression(C=10 / len(y), solver="newton-cholesky", tol=1e-12)
    oracle.fit((x[complete] - center) / scale, y)
    expected = np.full((len(x), len(classes)), np.nan)
    expected[usable] = oracle.predict_proba((x[usable] - center) / scale)

    deviance = -2 * np.log(expected[complete][range(len(y)), y]).sum()
    run(saved, "report", *options, "-o", tmp_path / "report.json")
    assert json.loads((tmp_path / "report.json").read_text("utf-8"))["deviance"] == pytest.approx(deviance, 1e-6)

    def check_predictions(table, rows):
        predicted = pd.read_csv(io.StringIO(run(table, "predict", weights, path))).iloc[:, :-1]
        np.testing.assert_allclose(predicted, np.insert(rows, list(table.blank_rows), np.nan, axis=0), atol=1e-6)

    check_predictions(saved, expected)
    few = random.permutation(np.flatnonzero(truth.frame[truth.features].notna().any(axis=1)))[: random.integers(4)]
    few = [*few, random.choice(np.flatnonzero(complete))]  # a last row with one cell may be a note
    unlabelled = write(replace(truth, frame=truth.frame.iloc[few][truth.features]), random)
    too_little = len(truth.features) == 1 or "a,b" in truth.features  # for a few lines to show their separator
    with suppress(Refused) if too_little and write is not as_workbook else nullcontext():
        check_predictions(unlabelled, expected[few])
