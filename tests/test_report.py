"""The report and the intervals of predictions, from the command line and from Python."""

import gc
import io
import json
import pickle
import shutil
import subprocess
import weakref
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn import metrics

import lrgui
from lrgui.cli import main
from lrgui.core.model import MOST_COVARIED
from lrgui.formats import reporting_model
from lrgui.formats.weights.keys import MAX_BYTES

OPTIONS = "--label admit --features gre,gpa,rank --categorical rank"
FORMULA = "admit ~ gre + gpa + C(rank)"


@pytest.fixture(autouse=True)
def frame(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(4)
    table = pd.DataFrame({"gre": random.normal(580, 110, 300).round(), "gpa": random.uniform(2, 4, 300).round(2)})
    table["rank"], table["year"] = random.integers(1, 5, 300), random.integers(2001, 2006, 300)
    table["admit"] = (table.gre / 300 + table.gpa - table["rank"] / 2 - 4 > random.logistic(size=300)).astype(int)
    table.to_csv("t.csv", index=False)
    return table


@pytest.fixture
def run(capsys):
    return lambda command: (main(command.split()), *capsys.readouterr())


def fitted(frame, **options):
    return lrgui.fit(frame, "admit", features=["gre", "gpa", "rank"], categorical=["rank"], **options)


def oracle(frame, formula=FORMULA):
    return smf.glm(formula, frame, family=sm.families.Binomial()).fit(tol=1e-13)


def test_the_numbers_are_those_of_statsmodels_and_scikit_learn(run, frame):
    assert run(f"report t.csv {OPTIONS} --test-rows year=2005 -o r.json")[0] == 0
    report, train, test = json.loads(Path("r.json").read_text()), frame[frame.year < 2005], frame[frame.year == 2005]
    best, order = oracle(train), [0, 4, 5, 1, 2, 3]
    found = pd.DataFrame(report["coefficients"]).set_index("name").drop(columns="class")
    expected = np.c_[best.params, best.bse, best.tvalues, best.pvalues, best.conf_int()]
    assert list(found.index) == ["(intercept)", "gre", "gpa", "rank=2", "rank=3", "rank=4"]
    assert found.to_numpy() == pytest.approx(np.c_[expected, np.exp(expected[:, [0, 4, 5]])][order], rel=1e-6)
    keys = ("deviance", "null_deviance", "aic", "bic", "mcfadden", "cox_snell")
    wanted = best.deviance, best.null_deviance, best.aic, best.bic_llf, *map(best.pseudo_rsquared, ("mcf", "cs"))
    assert [report[key] for key in keys] == pytest.approx(wanted)
    assert report["tests"]["rank"]["chi2"] == pytest.approx(oracle(train, "admit ~ gre + gpa").deviance - best.deviance)
    for results, rows in ((report, train), (report["test"], test)):
        p = best.predict(rows)
        assert results["samples"] == len(rows)
        assert results["confusion"] == metrics.confusion_matrix(rows.admit, p > 0.5).tolist()
        scores = metrics.accuracy_score(rows.admit, p > 0.5), metrics.roc_auc_score(rows.admit, p)
        assert (results["accuracy"], results["auc"]) == pytest.approx(scores)
        assert results["loss"] == pytest.approx(metrics.log_loss(rows.admit, p))
    assert report["withheld"] == {}


def test_the_command_and_python_write_the_same(run, frame):
    report = fitted(frame).summary()
    assert run(f"report t.csv {OPTIONS}")[1] == report.text() == f"{report}\n"
    for suffix, text in ((".md", report.markdown()), (".tex", report.latex()), (".txt", report.text())):
        run(f"report t.csv {OPTIONS} -o r{suffix}")
        assert Path(f"r{suffix}").read_text("utf-8") == text
        assert f"{oracle(frame).aic:.3f}" in text
    run(f"report t.csv {OPTIONS} -o r.csv")
    table = pd.read_csv("r.csv").set_index(["section", "name"])
    assert table.estimate["fit", "aic"] == pytest.approx(report["aic"], rel=1e-13)
    assert table.df["feature_test", "rank"] == 3
    assert table.odds_ratio["coefficient", "gpa"] == pytest.approx(np.exp(oracle(frame).params["gpa"]))


def test_a_report_never_replaces_its_input_or_guesses_a_format(run):
    Path("u.csv").write_text(Path("t.csv").read_text())
    for output, word in (("t.csv", "is the input"), ("u.csv", "is the input"), ("r.docx", ".tex")):
        status, _, error = run(f"report t.csv {OPTIONS} --test u.csv -o {output}")
        assert status == 1 and word in error


@pytest.mark.parametrize(
    ("options", "word"),
    [
        ({"l2": 0.1}, "penalty"),
        ({"l1": 0.02}, "penalty"),
        ({"balance": True}, "Balancing"),
        ({"loss": "squared"}, "log loss"),
        ({"optimizer": "gd", "steps": 2}, "only at the optimum"),
    ],
)
def test_what_has_no_meaning_is_withheld_with_its_reason(frame, options, word):
    model = fitted(frame, **options)
    report = model.summary()
    keys = json.loads(report.json())
    for key in ("tests", "aic", "bic", "hosmer_lemeshow"):
        assert keys[key] is None and word in keys["withheld"][key]
    assert [each["estimate"] for each in keys["coefficients"]] == model.weights[0].tolist()
    assert {each["std_err"] for each in keys["coefficients"]} == {None}
    assert all(keys["withheld"]["std_err"] in text for text in (report.text(), report.csv()))
    assert keys["deviance"] == pytest.approx(2 * 300 * metrics.log_loss(frame.admit, model.predict_proba(frame)))
    with pytest.raises(lrgui.InputError, match="no standard errors"):
        model.predict_interval(frame)


@pytest.mark.parametrize(("offset", "unit"), [(0, 1e-3), (1e9, 1)])
def test_separated_classes_still_give_every_format(offset, unit):
    x = offset + unit * np.random.default_rng(0).normal(size=200)
    report = lrgui.fit(x, x > offset).summary()
    assert "separated" in report["withheld"]["tests"] and report["auc"] == 1
    assert all("separated" in text for text in (report.json(), report.csv(), report.latex(), report._repr_html_()))


@pytest.mark.parametrize("suffix", [None, ".json", ".csv", ".npz"])
def test_each_class_is_set_against_the_first_also_after_saving(frame, suffix):
    model = lrgui.fit(frame[["gre", "gpa"]], frame["rank"])
    if suffix:
        lrgui.save(model, "w" + suffix)
        model = lrgui.load("w" + suffix)
    best, report = sm.MNLogit(frame["rank"], sm.add_constant(frame[["gre", "gpa"]])).fit(disp=0), model.summary()
    found = pd.DataFrame(report["coefficients"])
    assert list(found["class"]) == [2] * 3 + [3] * 3 + [4] * 3
    assert [*found.estimate, *found.std_err] == pytest.approx(np.r_[best.params.T, best.bse.T].ravel(), rel=1e-6)
    assert report["aic"] == (None if suffix else pytest.approx(best.aic))
    assert ("need the data" in str(report)) == bool(suffix)


def test_names_stay_text(frame):
    report = lrgui.fit({"=<b>a_|%</b>": frame.gpa}, frame.admit).summary()
    assert "<b>a_" not in (html := report._repr_html_()) and "&lt;b&gt;a_|%&lt;/b&gt;</td>" in html
    assert r"\<b\>a\_\|%" in report.markdown() and r"a\_$\vert$\%" in report.latex() and ",'=<b>" in report.csv()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_the_latex_fits_an_article(frame):
    wide = np.random.default_rng(0).normal(size=(300, 70))
    fitted(frame, interactions=["gpa:rank"]).summary().save("a.tex")
    lrgui.fit(wide, frame.admit).summary().save("b.tex")
    long = {
        "monthly household income after tax": wide[:, 0] * 1e4,
        "HOME TOWN": frame["rank"],
        "at": 1.7e9 + wide[:, 1],
    }
    lrgui.fit(long, frame.admit, categorical=["HOME TOWN"], interactions=[("HOME TOWN", "at")]).summary().save("c.tex")
    Path("main.tex").write_text(r"\documentclass{article}\begin{document}\input{a}\input{b}\input{c}\end{document}")
    log = subprocess.run(["pdflatex", "-halt-on-error", "main.tex"], capture_output=True, check=True).stdout
    assert b"Overfull" not in log and "multicolumn" not in Path("a.tex").read_text("utf-8")
    assert Path("b.tex").read_text("utf-8").count("x70 ") == 3


def test_a_model_does_not_keep_large_data_alive(frame, monkeypatch):
    monkeypatch.setattr(reporting_model, "MOST_KEPT", 100)
    x, y = frame[["gre", "gpa"]].to_numpy().copy(), frame.admit.to_numpy()
    asked, unasked, alive = lrgui.fit(x, y), lrgui.fit(x, y), weakref.ref(x)
    aic = asked.summary()["aic"]
    assert aic == pytest.approx(oracle(frame, "admit ~ gre + gpa").aic)
    del x
    gc.collect()
    assert alive() is None and asked.summary()["aic"] == aic
    assert "does not keep large data" in unasked.summary()["withheld"]["aic"]


def test_data_that_has_changed_is_noticed_and_a_pickle_has_none(frame, monkeypatch):
    assert "need the data" in pickle.loads(pickle.dumps(fitted(frame))).summary()["withheld"]["aic"]
    monkeypatch.setattr(reporting_model, "MOST_KEPT", 100)
    model = fitted(frame)
    frame["gpa"] += 1
    assert "has changed" in model.summary()["withheld"]["aic"]


@pytest.mark.parametrize("suffix", [".json", ".csv", ".npz"])
def test_intervals_are_those_of_statsmodels(run, frame, suffix):
    run(f"fit t.csv {OPTIONS} --interactions gpa:rank -o w{suffix}")
    frame.assign(gpa=frame.gpa.where(frame.index != 5)).to_csv("new.csv", index=False)
    found = pd.read_csv(io.StringIO(run(f"predict w{suffix} new.csv --interval")[1]))
    expected = oracle(frame, "admit ~ gre + gpa * C(rank)").get_prediction(frame).conf_int()
    assert list(found) == ["P(0)", "P(1)", "predicted", "low", "high"]
    assert lrgui.load("w" + suffix).predict_interval(frame) == pytest.approx(expected, rel=1e-7)
    expected[5] = np.nan
    assert found[["low", "high"]].to_numpy() == pytest.approx(expected, rel=1e-7, nan_ok=True)


def test_a_feature_far_from_zero_keeps_its_interval_in_a_file(frame):
    lrgui.save(lrgui.fit(frame.gpa + 1e8, frame.admit), "w.json")
    expected = oracle(frame, "admit ~ gpa").get_prediction(frame).conf_int()
    assert lrgui.load("w.json").predict_interval(frame.gpa + 1e8) == pytest.approx(expected, rel=1e-5)


def test_the_largest_covariance_fits_in_a_file():
    random = np.random.default_rng(0)
    x = random.normal(size=(2_000, MOST_COVARIED - 1))
    model = lrgui.fit(x, random.integers(2, size=len(x)))
    lrgui.save(model, "w.csv")
    assert Path("w.csv").stat().st_size < MAX_BYTES / 2
    assert lrgui.load("w.csv").predict_interval(x[:3]) == pytest.approx(model.predict_interval(x[:3]))


def test_weights_that_give_no_interval_say_why(run):
    run(f"fit t.csv {OPTIONS} -o w.json")
    keys = json.loads(Path("w.json").read_text())
    for root, word in ((None, "lack “covariance_root”"), ([[1], [2, 3]], "covariance_root")):
        Path("w.json").write_text(json.dumps(keys | {"covariance_root": root}))
        status, output, error = run("predict w.json t.csv --interval")
        assert (status, output) == (1, "") and word in error
    run("fit t.csv --features gpa --label rank -o w.json")
    assert "two classes" in run("predict w.json t.csv --interval")[2]


def test_predict_gives_the_accuracy_where_there_are_labels(run, frame):
    run(f"fit t.csv {OPTIONS} -o w.json")
    right = (oracle(frame).predict(frame) > 0.5) == frame.admit
    assert f"“admit”: {right.sum()} of 300 rows" in run("predict w.json t.csv")[2]
    frame.assign(admit=frame.admit.where(frame.index >= 10)).iloc[:, ::-1].to_csv("gaps.csv", index=False)
    assert f"{right[10:].sum()} of 290 rows" in run("predict w.json gaps.csv")[2]
    frame.rename(columns={"admit": "smokes"}).to_csv("other.csv", index=False)
    assert "Accuracy" not in run("predict w.json other.csv")[2]
    assert f"“smokes”: {right.sum()} of 300" in run("predict w.json other.csv --label smokes")[2]
    assert "none of the model's classes" in run("predict w.json t.csv --label year")[2]
    frame.assign(admit=frame["rank"] - 1).to_csv("successes.csv", index=False)
    assert "Accuracy" not in run("predict w.json successes.csv")[2]


def test_the_features_that_l1_drops_are_named(frame):
    model = fitted(frame, l1=0.05)
    dropped = [name for name, weight in zip(model.names, model.coef[0], strict=True) if weight == 0]
    assert 0 < len(dropped) < len(model.names)
    assert f"exactly 0: {', '.join(dropped)}." in " ".join(model.summary().text().split())
    assert "Dropped" not in fitted(frame, l2=0.05).summary().text()
