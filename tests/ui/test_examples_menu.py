import numpy as np
import pytest
from driver import clouds
from PySide6.QtWidgets import QLineEdit

from lrgui.data.examples import EXAMPLES


def test_each_opens_with_its_note_and_undo_takes_it_back(app):
    app.load(mine := clouds(), playing=False)
    for name, example in EXAMPLES.items():
        app.trigger(f"example_{name}")
        assert np.array_equal(app.state.data.x, example.make().data.x)
        assert app.state.settings == example.settings
        assert example.note in app.find("notice").text()
        assert (example.credit or "") in app.find("notice").text()
        assert example.title in app.window.windowTitle()
        assert app.window.commands["vary_example"].isEnabled() == example.generated
        app.trigger("undo")
        assert np.array_equal(app.state.data.x, mine.x)
        assert not app.window.commands["vary_example"].isEnabled()


def test_the_trap_starts_from_its_own_weights(app):
    app.trigger("example_trap")
    assert app.fit.problem.model(app.fit.trace.thetas[0]).coef.tolist() == [[2]]


def test_varying_keeps_the_model(app):
    app.trigger("example_moons")
    app.press_button("Vary…")
    app.state.document.configure(degree=3)
    app.type(app.find("example_size", QLineEdit), "50")
    app.type(app.find("example_noise", QLineEdit), "0.1")
    app.press_button("Another sample")
    assert np.array_equal(app.state.data.x, EXAMPLES["moons"].make(50, 0.1, 1).data.x)
    assert (app.state.settings.degree, app.find("example_seed", QLineEdit).text()) == (3, "1")


@pytest.mark.parametrize(
    ("field", "text"),
    [("size", "2"), ("size", "1e30"), ("size", "9.5"), ("size", "inf"), ("noise", "nan"), ("seed", "-1")],
)
def test_an_unusable_number_changes_nothing(app, field, text):
    app.trigger("example_clouds")
    data = app.state.data
    app.trigger("vary_example")
    app.type(app.find(f"example_{field}", QLineEdit), text)
    app.wait(lambda: app.state.view.notice.warning, 5)
    assert app.state.data is data
