"""Models with categories, dates and many features, run by the programs that they are exported for."""

import json
import re
import runpy
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pandas as pd
import pytest
from model_cases import mixed_case, model_of
from sweep import sweep

import lrgui
from lrgui.core.encoding import Category, Encoding
from lrgui.core.features import Basis
from lrgui.core.messages import InputError
from lrgui.data.examples import EXAMPLES
from lrgui.data.frames import Roles, labelled_points
from lrgui.formats.results import write_points
from lrgui.formats.tables.choice import guess_choice
from lrgui.formats.tables.points import read_points
from lrgui.formats.tables.reader import read_table
from lrgui.formats.weights import TEXT_FORMATS, weights_json, write_weights
from lrgui.solver.float32 import likely_points, needs_float64

CASES = [mixed_case(seed) for seed in range(24)]
formula, latex, text = (TEXT_FORMATS[kind].function for kind in ("spreadsheet", "latex", "text"))


def wide(features, classes=2, degree=1):
    names = tuple(f"feature {j}" for j in range(features))
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(3, features)).round(3), columns=names)
    return model_of(names, Basis.raw(features, degree), classes), table


def with_levels(*levels):
    """Of an age and one category."""
    return model_of(("age", "kind"), Basis.raw(2, 1, Encoding((Category(1, levels),))))


def module_of(model, folder):
    write_weights(model, folder / "w.py")
    return runpy.run_path(str(folder / "w.py"))


@pytest.mark.parametrize("widest", sweep([100, 1000], 100))
def test_the_module_takes_frames_dictionaries_rows_and_arrays(widest, tmp_path):
    for model, table in [*CASES, wide(widest, 8)]:
        module, p = module_of(model, tmp_path), model.predict_proba(table)
        shuffled, rows = table.iloc[:, ::-1].assign(other=0), table.to_numpy(object)
        for given in (shuffled, table.to_dict("list"), rows, rows.tolist(), table.astype(str)):
            np.testing.assert_allclose(module["predict_proba"](given), p, rtol=1e-12, atol=1e-13)
        assert list(module["predict"](table)) == list(model.predict(table))


def test_the_module_matches_and_refuses_as_predict_does(tmp_path):
    model = with_levels("New York", "2", "-0.5", "True", "None", "Straße")
    module = module_of(model, tmp_path)
    values = [" new  YORK", "ＮＥＷ York", 2, 2.0, "+2.00", "−.5", np.float32(-0.5), True, "none", "STRASSE", b"2"]
    rows = [[1, value] for value in values]
    assert np.allclose(module["predict_proba"](rows), model.predict_proba(rows))
    for row, cause in [([1, "York"], "'York' of 'kind'"), ([1, None], "kind"), ([1, ""], "kind"), ([None, 2], "age")]:
        with pytest.raises(ValueError, match=cause):
            module["predict"]([row])
    with pytest.raises(ValueError, match="needs the columns"):
        module["predict"](pd.DataFrame({"years": [1], "kind": [2]}))


def test_the_recipe_for_scikit_learn():
    recipe = (Path(__file__).parents[2] / "docs/files.md").read_text("utf-8").split("```python")[1].split("```")[0]
    for model, table in CASES:
        exec(recipe, scope := {"X": table, "y": model.predict(table), "w": json.loads(weights_json(model))})
        np.testing.assert_allclose(scope["p"], model.predict_proba(table), atol=1e-11)


def onnx_runner(model, folder):
    write_weights(model, folder / "w.onnx")
    pytest.importorskip("onnx").checker.check_model(folder / "w.onnx", full_check=True)
    session = pytest.importorskip("onnxruntime").InferenceSession(folder / "w.onnx")

    def run(*columns):
        inputs = zip(session.get_inputs(), columns, strict=True)
        types = {"tensor(string)": object, "tensor(double)": float, "tensor(float)": np.float32}
        return session.run(None, {each.name: np.array(column, types[each.type]) for each, column in inputs})

    return run


def test_onnx_takes_a_column_for_each_feature(tmp_path):
    for model, table in CASES:
        columns = [table[name] for name in table]
        columns = [(c - pd.Timestamp(0)) / pd.Timedelta(days=1) if c.dtype.kind == "M" else c for c in columns]
        p, labels = onnx_runner(model, tmp_path)(*columns)
        np.testing.assert_allclose(p, model.predict_proba(table), atol=1e-7)
        assert list(labels) == list(model.predict(table))


@pytest.mark.parametrize(("features", "degree"), [(3, 1), (7, 4), (1000, 1)])
def test_onnx_takes_many_numbers_as_one_matrix(features, degree, tmp_path):
    model, table = wide(features, 8, degree)
    np.testing.assert_allclose(onnx_runner(model, tmp_path)(table)[0], model.predict_proba(table), atol=1e-5)


@pytest.mark.parametrize(
    ("levels", "seen", "unseen"),
    [
        (("Male", "female"), ["male", "FEMALE"], ["", "mal"]),
        (("0", "2.5"), [0, 2.5], [1, np.nan]),
        (("False", "True"), [False, True], [2]),
        (("only",), ["only"], ["other"]),
    ],
)
def test_onnx_refuses_an_unseen_level(levels, seen, unseen, tmp_path):
    run = onnx_runner(model := with_levels(*levels), tmp_path)
    assert np.allclose(run([1] * len(seen), seen)[0], model.predict_proba([[1, each] for each in seen]))
    for value in unseen:
        with pytest.raises(Exception, match="unseen level of kind"):
            run([1], [value])


def test_codes_among_words_keep_their_zeros(tmp_path):
    table = pd.DataFrame({"code": ["007", "A1", "010"] * 4})
    model = lrgui.fit(table, [0, 1, 0, 1, 0, 1, 1, 1, 0, 0, 1, 0], categorical=["code"])
    assert model.names == ["code=010", "code=A1"]
    assert np.allclose(onnx_runner(model, tmp_path)(table.code)[0], model.predict_proba(table))


def test_float32_is_judged_among_categories_and_many_features():
    model = with_levels("a", "b")
    assert not needs_float64(model, likely_points(model))
    for basis in (model.basis, Basis(1, (0.0,) * 40, (2.0,) * 40)):
        late = replace(basis, center=(1.7e9, *basis.center[1:]))
        timed = model_of(tuple(map(str, range(len(late.center)))), late)
        assert needs_float64(timed, likely_points(timed))


def calculated(sheets, folder):
    """For each model and its rows, what LibreOffice makes of the formulas: numbers, or NaN for an error."""

    def cell(value):
        if isinstance(value, str):
            lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
            return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'
        if value is None:
            return "<table:table-cell/>"
        kind = "boolean" if isinstance(value, bool) else "date" if isinstance(value, pd.Timestamp) else "float"
        attribute = {"boolean": "boolean-value", "date": "date-value", "float": "value"}[kind]
        written = value.isoformat() if kind == "date" else str(value).lower()
        return f'<table:table-cell office:value-type="{kind}" office:{attribute}="{written}"/>'

    lines, places = [], []
    for model, rows in sheets:
        formulas = formula(model).split("\t")
        places.append((slice(len(lines), len(lines) + len(rows)), slice(len(rows[0]), len(rows[0]) + len(formulas))))
        for row in rows:
            filled = [re.sub(r"\$([A-Z]+)2", rf"[.\g<1>{len(lines) + 1}]", each) for each in formulas]
            cells = [*map(cell, row), *(f"<table:table-cell table:formula={quoteattr('of:' + f)}/>" for f in filled)]
            lines.append(f"<table:table-row>{''.join(cells)}</table:table-row>")
    spaces = {"office": 1.0, "table": 1.0, "text": 1.0, "of": 1.2}
    declared = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:{v}"' for name, v in spaces.items()
    )
    (folder / "a.fods").write_text(
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {declared} office:version="1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body><office:spreadsheet>'
        f"<table:table>{''.join(lines)}</table:table></office:spreadsheet></office:body></office:document>",
        "utf-8",
    )
    profile, as_csv = (
        f"-env:UserInstallation={(folder / 'profile').as_uri()}",
        "csv:Text - txt - csv (StarCalc):44,34,76",
    )
    command = ["soffice", profile, "--headless", "--convert-to", as_csv, "a.fods"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    cells = pd.read_csv(folder / "a.csv", header=None, dtype=str)
    return [cells.iloc[place].apply(pd.to_numeric, errors="coerce").to_numpy(float) for place in places]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_agrees_and_gives_errors_for_gaps_and_unseen_levels(tmp_path):
    sheets = []
    for model, table in [*CASES, wide(30, 3), wide(200)]:
        if len(model.names) * (len(model.classes) - 1) <= 200 and (len(model.names) < 50 or not model.basis.encoding):
            sheets.append((model, table.replace("two\nlines", "two lines").to_numpy(object).tolist()))
    odd = with_levels("a*", "0", "2.50", "True", "1+-2", "long " * 80 + "level")
    sheets.append((odd, [[1, each] for each in ("a*", 0, "0", 2.5, "2.50", "True", "1+-2", "long " * 80 + "level")]))
    sheets.append((with_levels("False", "True"), [[1, False], [1, True]]))
    faulty = [[1, "abc"], [1, "*"], [1, None], [1, 7], [None, "a*"], ["text", "a*"]]
    *answers, errors = calculated([*sheets, (odd, faulty)], tmp_path)
    assert len(sheets) > 20 and errors.shape == (6, 2) and np.isnan(errors).all()
    for (model, rows), columns in zip(sheets, answers, strict=True):
        p = model.predict_proba(rows)
        np.testing.assert_allclose(columns, p if p.shape[1] > 2 else np.c_[p[:, 1], p[:, 1] > 0.4], atol=1e-10)


def test_a_formula_goes_past_column_z_until_it_is_too_long():
    columns = re.findall(r"\$([A-Z]+)2<>", formula(wide(54)[0]))
    assert columns[25:28] + columns[51:54] == ["Z", "AA", "AB", "AZ", "BA", "BB"]
    assert max(map(len, formula(wide(200)[0]).split("\t"))) <= 8192
    with pytest.raises(InputError, match="8,192 characters"):
        formula(wide(300)[0])


def test_text_and_latex_write_a_level_as_an_indicator():
    model = replace(with_levels("no", "yes", "a\nz = 1"), weights=np.array([[1, 2, -3, 4.5]]))
    assert text(model).splitlines()[:2] == [
        'kind ∈ {no, yes, "a\\nz = 1"}',
        'z = 1.0 + 2.0·age - 3.0·[kind = yes] + 4.5·[kind = "a\\nz = 1"]',
    ]
    assert r"z &= 1 + 2\,x_1 - 3\,[x_2 = \text{yes}] + 4.5\,[x_2 = \text{a z = 1}]" in latex(model)
    assert r"\,x_{12}" in latex(wide(12)[0])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_pdflatex_typesets_any_mix_at_any_width(tmp_path):
    blocks = [latex(model) for model, _ in [*CASES, wide(30), wide(1000, 2), (with_levels("a", "W" * 90), None)]]
    body = "\n\\newpage\n".join(rf"\[{block}\]" if "aligned" in block else block for block in blocks)
    page = r"\documentclass{article}\usepackage{amsmath}\begin{document}" + body + r"\end{document}"
    (tmp_path / "a.tex").write_text(page, "utf-8")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "a.tex"], cwd=tmp_path, capture_output=True)
    assert not re.findall(rb"(?m)^(?:!|Overfull \\hbox|Missing character).*", (tmp_path / "a.log").read_bytes())
    assert done.returncode == 0


@pytest.mark.parametrize("unit", ["D", "s", "ms"])
def test_exported_points_keep_their_words_dates_and_counts(unit, tmp_path):
    random = np.random.default_rng(0)
    when = np.datetime64("1969-12-01") + random.integers(90 if unit == "D" else 10**9, size=40).astype(f"m8[{unit}]")
    table = {"count": random.choice(["=1+1", 'a,"b"', "是"], 40), "when": when, "hits": random.integers(6, size=40)}
    model = lrgui.fit(table, "hits", trials=[5] * 40)
    data = labelled_points(table, "hits", Roles(trials=[5] * 40))[0]
    write_points(tmp_path / "p.csv", data, model)
    back = pd.read_csv(tmp_path / "p.csv", parse_dates=["when"])
    assert list(back) == ["count", "when", "hits", "count_", "P(0)", "P(1)", "predicted"]
    assert set(back["count"]) == {"'=1+1", 'a,"b"', "是"} and set(back.when) == set(pd.to_datetime(when))
    again = lrgui.fit(back, "hits", features=["count", "when"], counts="count_")
    assert again.samples == 200 and np.allclose(again.predict_proba(back)[:, 1], back["P(1)"], rtol=0, atol=1e-10)


def dated():
    random = np.random.default_rng(0)
    when = np.datetime64("2024-01-01") + random.integers(10**10, size=60).astype("m8[ms]")
    table = {"band": random.choice(["-5 to 0", "+ve", "@home"], 60), "when": when, "y": random.integers(2, size=60)}
    return labelled_points(table, "y", Roles(counts=random.integers(1, 9, 60)))[0]


@pytest.mark.parametrize("name", ["clouds", "iris_measurements", "penguin_sexes", "beetles", "berkeley", "dated"])
def test_exported_points_open_as_they_were(name, tmp_path):
    def cases(data):
        rows = zip(data.x.tolist(), data.y, data.cases if data.cases is not None else [1] * len(data), strict=True)
        return [([data.encoding.text(j, v, 17) for j, v in enumerate(x)], data.classes[y], n) for x, y, n in rows]

    data = dated() if name == "dated" else EXAMPLES[name].make().data
    write_points(tmp_path / "p.csv", data, replace(model_of(data.features, data.basis(1)), classes=data.classes[:2]))
    table = read_table(tmp_path / "p.csv")
    back = read_points(table, guess_choice(table)).data
    assert (back.features, back.label, cases(back)) == (data.features, data.label, cases(data))
