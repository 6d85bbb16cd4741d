"""`lrgui.check` on particular programs. The random ones are in test_checking_at_random.py."""

from dataclasses import replace

import numpy as np
import pytest
from homework_cases import Program
from sklearn.preprocessing import PolynomialFeatures

import lrgui
from lrgui import InputError
from lrgui.cli import main
from lrgui.core.messages import set_language
from lrgui.data.frames import labelled_points
from lrgui.data.scene import Scene
from lrgui.solver.checking.judge import check_history
from lrgui.solver.fitting import fit_scene

random = np.random.default_rng(1)
X = random.normal([1, 4], [1, 2], (100, 2))
y = (X @ [1, -0.5] + 1.5 + random.logistic(size=100) > 0).astype(int)
A = np.column_stack([np.ones(100), X])


def run(design=A, start=0.0, labels=y, **program):
    return Program(**program).run(design, labels, np.full(design.shape[1], start))


def test_the_worked_example_is_correct():
    verdict = lrgui.check([1, 2, 3, 4], [0, 1, 0, 1], [[0, 0], [0, 0.025], [-0.00156169, 0.04531538]])
    assert (verdict.fault, verdict.step, verdict.rate) == (None, None, 0.1)
    assert str(verdict).startswith("Correct: gradient descent with α = 0.1 on the mean loss.")


def test_ascent_from_ones_as_in_machine_learning_in_action():
    batch = lrgui.check(A, y, run(start=1.0, rate=0.001, summed=True, steps=500)[1:, :, None])
    assert (batch.fault, batch.rate, batch.start_added) == (None, 0.1, True)
    assert "α = 0.001 on the summed loss" in str(batch)
    single = lrgui.check(A, y, run(start=1.0, optimizer="sgd", rate=0.01, steps=100))
    assert single.headline == "Correct: stochastic descent in row order with α = 0.01."


def test_the_degree_and_ngs_lambda_are_found():
    design = PolynomialFeatures(6).fit_transform(U := (X[:59] - [1, 4]) / [3, 6])
    verdict = lrgui.check(U, y[:59], run(design, labels=y[:59], rate=1, l2=1 / 59).round(6))
    assert (verdict.fault, verdict.settings.degree) == (None, 6)
    assert "λ = 1 on the sum and in Andrew Ng's course" in str(verdict)


def test_a_forgotten_mean_shows_once_the_rate_is_given():
    history = run(X_small := A / [1, 10, 40], rate=0.01, summed=True)
    assert "divide it by m = 100" in str(lrgui.check(X_small, y, history, rate=0.01))
    assert "You gave α = 0.3" in str(lrgui.check(X_small, y, history, rate=0.3))
    assert "You gave" not in str(lrgui.check(X_small, y, history, rate=1))


@pytest.mark.parametrize("optimizer", ["gd", "sgd"])
def test_the_correct_run_is_the_mended_programs_and_lrguis_own(optimizer):
    design = np.column_stack([(X - X.mean(axis=0)) / X.std(axis=0), np.ones(100)])
    program = {"design": design, "start": 0.2, "optimizer": optimizer, "l2": 0.05, "bias": 2}
    wrong, right = run(**program, mistake="bias-penalised"), run(**program)
    verdict = lrgui.check(X, y, wrong)
    assert (verdict.fault, verdict.step, verdict.reproducible) == ("bias-penalised", 1, True)
    np.testing.assert_allclose([verdict.difference.expected, verdict.difference.actual], [right[1], wrong[1]])
    np.testing.assert_allclose(verdict.weights @ A.T, wrong @ design.T, atol=1e-12)
    np.testing.assert_allclose(verdict.correct_run() @ A.T, right @ design.T, atol=1e-12)
    model = fit_scene(replace(verdict.scene, settings=replace(verdict.settings, steps=30)), verdict.start)
    np.testing.assert_allclose(model.weights @ A.T, right[-1:] @ design.T, atol=1e-12)


def test_weights_that_the_broadcast_has_spread_out():
    history = [np.zeros((3, 1))]
    for _ in range(5):
        history.append(history[-1] - 0.1 * A.T @ (1 / (1 + np.exp(-A @ history[-1])) - y) / 100)
    assert history[-1].shape == (3, 100)
    for given in (history, np.array(history[1:])):
        verdict = lrgui.check(X, y, given)
        assert (verdict.fault, verdict.step, verdict.rate) == ("broadcast", 1, 0.1)


def test_a_rate_that_is_too_large_is_no_fault():
    verdict = lrgui.check(X, y, run(rate=5))
    assert verdict.fault is None and "α is too large" in str(verdict)
    assert lrgui.check(X, y, run(rate=verdict.overshoot.safe_rate)).overshoot is None
    history = run(rate=100, l2=1, steps=400)
    verdict = lrgui.check(X, y, history)
    assert np.isnan(history[-1]).any() and (verdict.fault, verdict.rate) == (None, 100)
    assert "α is too large" in str(verdict) and "overflowed" in str(verdict)


def test_an_overflow_at_once_still_blames_the_rate():
    history = run(rate=5000, steps=3)
    history[2:] = np.nan  # as exp(z) / (1 + exp(z)) gives
    verdict = lrgui.check(X, y, history)
    assert verdict.fault == "undecided" and "α is too large" in str(verdict)


def test_nan_from_nowhere_is_not_blamed_on_the_rate():
    history = run()
    history[20:] = np.nan
    verdict = lrgui.check(X, y, history)
    assert (verdict.fault, verdict.step) == ("unknown", 20) and "yours nan" in str(verdict)


def test_one_wrong_step_among_many_is_found():
    history = run(steps=2500, rate=0.01)
    history[2345:, 1] += 1e-5
    verdict = lrgui.check(X, y, history)
    assert (verdict.fault, verdict.step, verdict.rate) == ("unknown", 2345, 0.01)
    assert "which yours may not be" not in str(verdict)


def test_a_first_step_that_does_nothing_is_not_the_start():
    history = run(optimizer="sgd", rate=0.01, mistake="no-sigmoid", labels=np.r_[0, y[1:]])[1:]
    assert not history[0].any() and lrgui.check(X, np.r_[0, y[1:]], history).fault == "no-sigmoid"


def test_a_penalty_that_is_not_divided_by_m_shows_once_the_convention_is_given():
    forgetful, right = run(l2=1), run(l2=1 / 100)
    assert "100 times too strong" in str(lrgui.check(X, y, forgetful, convention="ng", l2=1))
    assert "100 times too strong" in str(lrgui.check(X, y, forgetful, C=1))
    assert lrgui.check(X, y, right, convention="ng", l2=1).advice == lrgui.check(X, y, forgetful, l2=1).advice == []


def test_a_layout_that_no_step_bears_out_is_not_stated_as_the_students():
    verdict = lrgui.check(X[:20], y[:20], run(A[:20], labels=y[:20], mistake="tanh"))
    assert verdict.fault == "unknown" and "which yours may not be" in str(verdict)


@pytest.mark.parametrize(("rate", "stride", "first"), [(0.001, 100, 100), (0.001, 10, 0), (0.01, 10, 1)])
def test_skipped_steps_that_zigzag_on_exam_marks_are_correct(rate, stride, first):
    marks = np.random.default_rng(2).uniform(30, 100, (100, 2))
    passed = (marks.sum(axis=1) + np.random.default_rng(3).logistic(0, 5, 100) > 122).astype(int)
    history = run(np.c_[np.ones(100), marks], labels=passed, rate=rate, steps=20 * stride)[first::stride]
    verdict = lrgui.check(marks, passed, history)
    assert (verdict.fault, verdict.rate, verdict.stride) == (None, rate, stride)


def test_the_other_scalings_of_ngs_course():
    marks = X + 20
    for scaling, U in (("centred", (marks - marks.mean(0)) / np.ptp(marks, axis=0)), ("largest", marks / marks.max(0))):
        verdict = lrgui.check(marks, y, history := run(design := np.c_[A[:, 0], U]))
        assert (verdict.fault, verdict.rate, verdict.scaling) == (None, 0.1, scaling)
        np.testing.assert_allclose(np.c_[A[:, 0], marks] @ verdict.weights[-1], design @ history[-1])


def test_the_same_array_each_time():
    verdict = lrgui.check(X, y, [run()[-1]] * 10)
    assert verdict.fault == "unchanged" and "w.copy()" in str(verdict)


@pytest.mark.parametrize("history", [run(steps=1), run(rate=0.001).round(2), run(mistake="stale", steps=1)])
def test_too_little_is_not_called_correct(history):
    assert lrgui.check(X, y, history).fault == "undecided"


@pytest.mark.parametrize("rows", [np.r_[0:301:50], np.r_[0, 1:301:50], np.r_[1:300:50, 300], np.r_[50:301:50]])
def test_every_fiftieth_step(rows):
    verdict = lrgui.check(X, y, run(steps=300)[rows])
    assert (verdict.fault, verdict.rate, verdict.steps.tolist()) == (None, 0.1, sorted({0, *rows}))


def test_either_word_may_be_the_class_one():
    verdict = lrgui.check(X, np.where(y, "cat", "dog"), run())
    assert verdict.fault is None and "y = 1 is the class “cat”" in str(verdict)
    assert lrgui.check(X, 1 - y, run()).fault == "swapped"
    assert lrgui.check(X, y + 1, run(labels=y + 1)).fault == "labels"


@pytest.mark.parametrize("optimizer", ["gd", "sgd", "newton"])
def test_counts_are_their_rows_written_out(optimizer):
    counts = 1 + np.arange(100) % 3
    rate, steps = (1, 4) if optimizer == "newton" else (0.1, 30)
    history = run(A.repeat(counts, axis=0), labels=y.repeat(counts), optimizer=optimizer, rate=rate, steps=steps)
    verdict = lrgui.check(X, y, history, counts=counts)
    assert (verdict.fault, verdict.rate, verdict.settings.optimizer) == (None, rate, optimizer)


def test_a_bare_vector_is_read_the_way_that_fits():
    model, scene = lrgui.fit(X, y), Scene(labelled_points(X, y)[0])
    verdict = check_history(scene, np.roll(model.weights[0], -1)[:, None])
    assert (verdict.fault, verdict.bias, verdict.at_optimum) == ("undecided", "last", True)
    np.testing.assert_allclose(verdict.weights, model.weights)


def test_it_can_be_interrupted():
    def stop():
        raise TimeoutError

    with pytest.raises(TimeoutError):
        check_history(Scene(labelled_points(X, y)[0]), run(), stop)


@pytest.mark.parametrize(
    ("labels", "history", "cause"),
    [
        (y, np.c_[run(), run()[:, 0]], "has 4 numbers, but these data need 3"),
        (y, run()[:, 1:], "has 2 numbers, but these data need 3"),
        (y, run().T, "transpose it"),
        (y, np.linspace(0.7, 0.3, 50), "a record of the loss"),
        (y, np.linspace(0.7, 0.3, 50)[:, None], "a record of the loss"),
        (y, run()[-1], "One vector"),
        (y, [], "empty"),
        (y, None, "nothing but numbers"),
        (y, [["a", "b", "c"]] * 3, "nothing but numbers"),
        (y, [[0, 0, 0], [1, 2]], "Row 2 of the history has 2 numbers"),
        (y, [[0, 0, 0], [1, 2, 3], [1, np.nan, 3], [1, 2, 3]], "Row 3 of the history has a weight that is missing"),
        (y, np.ones((5, 3, 4)), "not a table of 3 × 4"),
        (np.arange(100) % 3, run(), "two classes"),
    ],
)
def test_unusable_input_names_its_cause(labels, history, cause):
    with pytest.raises(InputError, match=cause):
        lrgui.check(X, labels, history)


def test_its_words_follow_the_language_and_names_stay_text():
    verdict = lrgui.check({"<b>a": X[:, 0], "c": X[:, 1]}, y, run(mistake="sign"))
    assert "w(&lt;b&gt;a)" in verdict._repr_html_() and "<b>a" not in verdict._repr_html_()
    assert repr(verdict) == "<Verdict fault='sign' step=1 rate=0.1: Step 1 differs: the steps go uphill.>"
    set_language("zh")
    try:
        assert str(verdict).startswith("第 1 步不一致")
    finally:
        set_language("en")


def test_the_command(tmp_path, capsys):
    np.savetxt(data := tmp_path / "data.csv", np.c_[A, y], delimiter=",")

    def command(history, *options):
        np.savetxt(tmp_path / "history.txt", history, "%.8f")
        status = main(["check", str(data), str(tmp_path / "history.txt"), "--label", "4", *options])
        return status, *capsys.readouterr()

    assert command(run(), "--exit-code")[:2] == (0, f"{lrgui.check(X, y, run())}\n")
    assert command(run(mistake="rounded"))[0] == 0
    status, output, _ = command(run(mistake="rounded"), "--exit-code")
    assert status == 3 and "rounded to 0 or 1" in output
    assert command(run(steps=1), "--exit-code")[0] == 4
    status, output, error = command(np.ones((4, 9)))
    assert (status, output) == (1, "") and "has 9 numbers" in error
