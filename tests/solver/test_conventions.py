"""A book's own numbers give the book's own answers."""

import json
from itertools import product

import numpy as np
import pytest
from core_cases import blobs, problem_of
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from textbook_programs import regularised_fit, summed_ascent, with_ones

import lrgui
from lrgui.cli import main
from lrgui.core.conventions import CONVENTIONS
from lrgui.core.messages import InputError
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.settings import Settings
from lrgui.data.holdout import held_out_mask
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import write_scene
from lrgui.solver.cross_validation import draw_folds, validate_penalty

X, Y = blobs(0, 53)
X = X * [0.4, 0.9] + [0.3, 0]


def close(expected, within=1e-11):
    return pytest.approx(expected, abs=within)


@pytest.mark.parametrize("strength", [1, 100])
def test_ngs_lambda_gives_his_weights_and_his_cost(strength):
    model, his = lrgui.fit(X, Y, degree=4, convention="ng", l2=strength), regularised_fit(with_ones(X, 4), Y, strength)
    assert model.weights[0] == close(his.x, 1e-6) and model.objective == close(his.fun)


@pytest.mark.parametrize(("optimizer", "batch"), [("gd", None), ("sgd", 1), ("minibatch", 10)])
@pytest.mark.parametrize("strength", [0, 3])
def test_the_summed_books_steps_in_row_order(optimizer, batch, strength):
    options = {"rate": 0.01, "steps": 120, "batch": 10, "l2": strength, "start": "ones"}
    model = lrgui.fit(X, Y, convention="sum", optimizer=optimizer, shuffle=False, **options)
    assert model.weights[0] == close(summed_ascent(with_ones(X), Y, 0.01, 120, batch, strength))


def test_adam_is_given_the_summed_gradient():
    design, theta, mean, square = with_ones(X), np.zeros(3), 0, 0
    for n in range(1, 6):
        g = design.T @ (expit(design @ theta) - Y)
        mean, square = 0.9 * mean + 0.1 * g, 0.999 * square + 0.001 * g**2
        theta = theta - 0.05 * mean / (1 - 0.9**n) / (np.sqrt(square / (1 - 0.999**n)) + 1e-8)
    assert lrgui.fit(X, Y, convention="sum", optimizer="adam", rate=0.05, steps=5).weights[0] == close(theta, 1e-13)


@pytest.mark.parametrize(("classes", "ratio", "balance"), [(2, 0, False), (3, 0, True), (2, 0.4, False), (2, 1, True)])
def test_c_is_scikit_learns(classes, ratio, balance):
    x, y = blobs(1, 61, classes)
    oracle = LogisticRegression(
        C=0.3, l1_ratio=ratio, class_weight="balanced" if balance else None, solver="saga", tol=1e-11, max_iter=10**5
    )
    assert lrgui.fit(x, y, C=0.3, l1_ratio=ratio, balance=balance).coef == close(oracle.fit(x, y).coef_, 1e-6)


def test_m_counts_the_cases_that_are_trained_on():
    counts, seen = 1 + np.arange(53) % 4, ~held_out_mask(53, 0.3, 0)
    oracle = LogisticRegression(C=0.2, tol=1e-12)
    assert lrgui.fit(X, Y, counts=counts, C=0.2).coef == close(oracle.fit(X, Y, counts).coef_, 1e-6)
    assert lrgui.fit(X, Y, holdout=0.3, C=0.2).coef == close(oracle.fit(X[seen], Y[seen]).coef_, 1e-6)
    model = lrgui.fit(
        X, Y, counts=counts, convention="sum", optimizer="sgd", shuffle=False, steps=200, rate=0.1, start="ones"
    )
    assert model.weights[0] == close(summed_ascent(with_ones(X).repeat(counts, 0), Y.repeat(counts), 0.1, 200, 1))


def test_each_fold_gets_the_very_number_that_is_typed():
    problem = problem_of(X, Y, convention="sklearn", standardize=False)
    *_, answer = validate_penalty(problem, 0)
    strength = answer.values[answer.best]
    for fold, inside in enumerate(each > 0 for each in draw_folds(problem.data, 0)):
        oracle = LogisticRegression(C=1 / strength, tol=1e-12).fit(X[~inside], Y[~inside])
        assert answer.losses[fold, answer.best] == close(log_loss(Y[inside], oracle.predict_proba(X[inside])), 1e-5)


@pytest.mark.parametrize(("optimizer", "convention"), list(product(OPTIMIZERS, CONVENTIONS)))
def test_converting_changes_no_step(optimizer, convention):
    x, y = blobs(2, 48, 3)
    ours = Settings(optimizer, rate=0.3, steps=4, l2=0.05, l1=0.01)
    theirs = ours.in_convention(convention, 48)
    assert theirs.in_convention("mean", 48) == ours
    assert lrgui.fit(x, y, **vars(theirs)).weights == close(lrgui.fit(x, y, **vars(ours)).weights, 1e-5)


def test_too_large_a_summed_rate_is_reported():
    assert lrgui.fit(X, Y, convention="sum", optimizer="gd", rate=1).status == "diverged"


def test_standardising_follows_the_convention_unless_the_model_would_change_unasked():
    assert [Settings.among({"convention": name}).standardize for name in CONVENTIONS] == [True, False, False, False]
    assert Settings.among({"convention": "ng", "standardize": True}).changed(9, convention="sum").standardize
    assert Settings.among({"convention": "ng"}).changed(9, convention="mean").standardize
    assert not Settings.among({"convention": "ng", "l2": 1}).changed(9, convention="mean").standardize
    assert not Settings.among({"C": np.inf}).penalty


@pytest.mark.parametrize(
    "options",
    [{"C": 0}, {"C": 1, "l2": 1}, {"C": 1, "convention": "mean"}, {"l1_ratio": 0.5}, {"convention": "bishop"}],
)
def test_what_cannot_be_meant_is_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        lrgui.fit(X, Y, **options)


@pytest.mark.parametrize("suffix", [".json", ".npz"])
def test_exported_settings_stay_the_means_and_the_users_come_back(suffix, tmp_path):
    model = lrgui.fit(X, Y, convention="sum", optimizer="gd", rate=0.01, steps=9, l2=2, l1=1)
    for path in (tmp_path / "w.json", tmp_path / f"w{suffix}"):
        lrgui.save(model, path)
    assert lrgui.load(path).settings == model.settings
    keys = json.loads((tmp_path / "w.json").read_text())
    assert [keys["settings"][name] for name in ("rate", "l2", "l1")] == close([0.53, 2 / 53, 1 / 53])
    assert keys["as_given"] == {"convention": "sum", "rate": 0.01, "l2": 2, "l1": 1}
    assert lrgui.fit(X, Y, **keys["settings"]).weights == close(model.weights)


@pytest.mark.parametrize(
    "options",
    ["t.csv --convention ng --l2 2", "t.csv --C 1/2", "t.csv --l2 2/53 --no-standardize", "s.lrgui --convention ng"],
)
def test_the_commands(options, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    np.savetxt("t.csv", np.c_[X, Y], delimiter=",")
    write_scene(SavedScene(problem_of(X, Y, l2=2 / 53, standardize=False).scene), "s.lrgui")
    assert main(["fit", *options.split()]) == 0
    keys = json.loads(capsys.readouterr().out)
    assert keys["intercept"] + keys["coef"][0] == close(regularised_fit(with_ones(X), Y, 2).x, 1e-6)
    assert main(["report", *options.split()]) == 0
    report = " ".join(capsys.readouterr().out.split())
    assert "0.0377358" in report and ("C = 0.5" in report or "C 0.5" in report)
