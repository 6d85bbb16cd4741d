"""What holds for the pages of every tab."""

import gc
import weakref
from dataclasses import replace

import pytest
from driver import clouds, dataset
from page_driver import FOUR, said, show
from PySide6.QtCore import QCoreApplication, QEvent
from sweep import thorough
from table_cases import counted, levels_only, mixed, wide

from lrgui.core.optimizers import OPTIMIZERS
from lrgui.data.dataset import Dataset
from lrgui.views.landscape.options import LANDSCAPE
from lrgui.views.tabs import TABS
from lrgui.views.theory.options import THEORY

pytestmark = pytest.mark.usefixtures("rough_landscape")


def test_every_page_survives_awkward_scenes_and_choices(app, qtbot):
    """An error in drawing or on a worker fails the test through pytest-qt."""
    app.window.resize(1024, 768)
    keys = [
        "landscape_x",
        "landscape_y",
        "race_rates",
        "theory_mu",
        "theory_gamma",
        "theory_z",
        "theory_shift",
        "theory_reference",
    ]
    scenes = [
        (dataset([-1000, 1000], [0, 1]), {"standardize": False, "rate": 0.1}, 1e9),
        (dataset([(0, 0), (1, 1), (0, 1), (1, 0)], [0, 0, 1, 1]), {}, "text"),
        (dataset([(1, 5), (2, 5), (3, 5), (4, 5)], [0, 2, 0, 2]), {"standardize": False}, 0),
        (clouds(30, classes=3), {"degree": 2, "holdout": 0.3, "rate": 1e9, "loss": "squared"}, -1),
        (Dataset(), {}, None),
    ]
    for data, settings, choice in scenes:
        app.load(data, steps=20, **settings)
        app.state.restore(replace(app.state.saved(), options=dict.fromkeys(keys, choice)))  # as from a file
        for page in [*LANDSCAPE.pages, *THEORY.pages]:
            app.state.view.hovered = 1 if len(data) else None
            show(app, page, race_optimizers=["newton"])
            assert not app.find("views").grab().isNull()
            assert app.window.size().toTuple() == (1024, 768)


SEPARATED = dataset([[-1, 0], [-2, 1], [-1, -1], [1, 0], [2, 1], [1, 2]], [0, 0, 0, 1, 1, 1])


PAGES = {
    "step": ("points", "update", "check"),
    "likelihood": ("factors", "costs"),
    "decision": ("threshold", "holdout", "coefficients", "predict", "fit"),
}


SCENES = [
    *((clouds(30, 3), {"optimizer": name, "degree": 2, "l2": 0.01, "holdout": 0.3}) for name in OPTIMIZERS),
    (SEPARATED, {"optimizer": "newton", "holdout": 0.2}),
    (FOUR, {"optimizer": "momentum", "rate": 1e12, "l2": 1e6, "standardize": False}),
    (dataset([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]), {"optimizer": "bfgs"}),
    (dataset([[1, 5], [2, 5], [3, 5], [4, 5]], [0, 2, 0, 2]), {"optimizer": "newton", "loss": "squared"}),
    (clouds(80, 8), {"optimizer": "adam", "degree": 6}),
]


def test_every_page_survives_awkward_scenes_and_fits_a_small_window(app):
    app.window.resize(1024, 768)
    for data, settings in SCENES:
        app.load(data, steps=12, **settings)
        app.state.view.hovered = len(data) - 1
        for page in sum(PAGES.values(), ()):
            show(app, page)
            assert "once training has started" not in said(app)
            assert app.window.size().toTuple() == (1024, 768)
    app.trigger("clear")
    for page in sum(PAGES.values(), ()):
        show(app, page)
        assert "Add points of two classes" in said(app)


@pytest.mark.parametrize(
    "scenes",
    [
        [(mixed(classes=3), {"degree": 2, "optimizer": "bfgs", "l2": 0.1}), (levels_only(), {"standardize": False})],
        *thorough(
            [(counted(mixed(30), 10**7), {"optimizer": "sgd", "holdout": 0.3}), (wide(40, 45), {"loss": "squared"})]
        ),
    ],
    ids=["categories", "huge counts and many features"],
)
def test_every_page_survives_tables_and_a_change_of_columns(app, scenes):
    app.window.resize(1024, 768)
    for data, settings in scenes:
        app.load(data, steps=3, **settings)
        for page in (page for tab in TABS.values() for page in tab.pages):
            app.state.view.hovered = len(data) - 1
            show(app, page, race_optimizers=["newton"], step_weight=40)
            assert "once training has started" not in said(app)
            assert app.window.size().toTuple() == (1024, 768)


@pytest.mark.parametrize("tab", TABS)
def test_hidden_pages_let_go_of_old_points(app, tab):
    app.state.view.tab = "step"
    app.load(clouds(5_000), playing=False, holdout=0.2)
    for page in TABS[tab].pages:
        show(app, page, race_optimizers=["newton"])
    show(app, "costs" if tab == "step" else "points")
    problem = weakref.ref(app.fit.problem)
    app.state.document.configure(degree=2)
    app.settle()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert problem() is None


def test_a_setting_that_prevents_training_is_named_and_can_be_undone(app):
    app.load(FOUR, holdout=0.75)
    show(app, "holdout")
    assert "only one class is left" in said(app)
    app.press_button("Use all points", app.find("views"))
    app.settle()
    assert len(app.fit.problem.data) == 4
