"""The examples with categories and counts, against statsmodels and the published numbers."""

from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from lrgui.core.settings import Settings
from lrgui.data.examples import EXAMPLES
from lrgui.data.scene import Scene
from lrgui.solver.fitting import fit_scene

WOMEN = "admitted + I(applied - admitted) ~ I(1 * (sex == 'female'))"
PENGUINS = (
    "I(1 * (sex == 'male')) ~ I(body_mass_g / 1000) + I(1 * (species == 'Gentoo')) + I(1 * (species == 'Chinstrap'))"
)


def best(name):
    return fit_scene(Scene(EXAMPLES[name].make().data, Settings("newton")))


@pytest.mark.parametrize(
    ("name", "file", "formula", "cases"),
    [
        ("beetles", "beetles", "killed + I(exposed - killed) ~ log_dose", 481),
        ("berkeley_overall", "berkeley", WOMEN, 4526),
        ("berkeley", "berkeley", WOMEN + "".join(f" + I(1 * (department == '{d}'))" for d in "BCDEF"), 4526),
        ("penguin_sexes", "penguins", PENGUINS, 333),
    ],
)
def test_the_fit_is_that_of_statsmodels(name, file, formula, cases):
    table = pd.read_csv(files("lrgui_resources") / f"examples/{file}.csv").dropna()
    peer, model = smf.glm(formula, table, family=sm.families.Binomial()).fit(tol=1e-12), best(name)
    assert (model.status, model.samples) == ("converged", cases)
    np.testing.assert_allclose([model.weights[0], model.std_err[0]], [peer.params, peer.bse], rtol=1e-6)


def test_the_notes_are_true():
    b, w = best("beetles").weights[0]
    assert (round(b, 2), round(w, 2), round(-b / w, 2)) == (-60.72, 34.27, 1.77)
    assert best("berkeley_overall").predict_proba(["Men", "Women"])[:, 1].round(2).tolist() == [0.45, 0.3]
    assert np.exp(best("berkeley").coef[0, 0]).round(1) == 1.1
    assert list(best("penguin_sexes").predict([[4.5, "Adélie"], [4.5, "Gentoo"]])) == ["Male", "Female"]
    assert [round(150 * (1 - best(name).accuracy)) for name in ("iris", "iris_measurements")] == [6, 2]
