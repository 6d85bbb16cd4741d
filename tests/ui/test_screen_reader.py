"""What Qt hands to a screen reader."""

import pytest
from driver import clouds
from file_driver import open_file, shown_dialog
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QWidget
from sweep import thorough

from lrgui.app.text import number
from lrgui.drawing.plot import Plot
from lrgui.ui import narrator
from lrgui.views.tabs import TABS

Role, Text = QAccessible.Role, QAccessible.Text
CONTROLS = {Role.Button, Role.ButtonMenu, Role.CheckBox, Role.RadioButton, Role.ComboBox, Role.Slider}
CONTROLS |= {Role.EditableText, Role.SpinBox, Role.Table, Role.List, Role.Tree, Role.PageTabList, Role.ProgressBar}


def description(app):
    return QAccessible.queryAccessibleInterface(app.window.canvas).text(Text.Description)


def test_the_canvas_gives_the_equation_the_status_and_the_point(app):
    assert description(app).startswith("Waiting")
    app.load(data := clouds())
    assert f"Converged, step {app.fit.step}, {app.fit.correct} of 40 correct" in description(app)
    model = app.state.model
    assert "σ(" in description(app) and all(number(abs(weight)) in description(app) for weight in model.weights[0])
    for key in ("K", "N", "N"):
        app.keys(key)
    point = description(app).splitlines()[0]
    assert point.startswith("Selected: ▲ Class 1") and f"{abs(data.x[1, 0]):.2f}"[:3] in point
    assert f"z = {number(float(model.scores(data.x[1:2])[0, 0]), 2)}" in point
    app.keys("Del")
    app.settle()
    assert "Selected" not in description(app) and "of 39 correct" in description(app)


def test_a_run_does_not_flood_the_reader(app, monkeypatch):
    monkeypatch.setattr(narrator, "monotonic", lambda: 0)
    app.load(clouds(), playing=False, rate=0.001, steps=60)
    descriptions, announced = [], []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: announced.append(event.message()))
    app.state.frame.connect(lambda: descriptions.append(description(app)))
    app.find("pace").setFocus()
    app.state.playback.set_pace(100)
    app.trigger("play")
    app.wait(lambda: app.state.at_rest)
    assert len(set(descriptions)) <= 3 < len(descriptions)
    assert [text.partition(",")[0] for text in announced] == ["Stopped"] and "step 60" in descriptions[-1]
    app.trigger("copy_table_cells")
    assert announced[1:] == ["This page has no table to copy."]


def unnamed(window):
    def has_no_name(widget):
        spoken = QAccessible.queryAccessibleInterface(widget)
        matters = isinstance(widget, Plot) or spoken.role() in CONTROLS
        inner = widget.objectName().startswith("qt_")
        name = widget.accessibleName() if spoken.role() == Role.ComboBox else spoken.text(Text.Name)  # or its value
        return matters and not inner and not any(map(str.isalnum, name))

    found = [each for each in window.findChildren(QWidget) if each.isVisible() and has_no_name(each)]
    return [f"{type(each).__name__} {each.objectName()} in {type(each.parent()).__name__}" for each in found]


@pytest.mark.parametrize("tab", ["training", "decision", *thorough(*sorted(TABS.keys() - {"training", "decision"}))])
def test_every_control_and_plot_of_a_page_has_a_name(app, tab):
    app.load(clouds(), optimizer="newton")
    app.state.view.tab, app.state.view.selected, app.state.view.touch = tab, 0, True
    found = []
    for page in TABS[tab].pages:
        app.state.view.choose(TABS[tab].page, page)
        app.catch_up()
        found += unnamed(app.window)
    assert set(found) == set()


def test_so_have_those_of_a_table_the_popovers_and_the_dialogs(app, tmp_path):
    rows = [f"{k % 7},{k % 5}.5,{'abc'[k % 3]},{'yes' if k % 4 else 'no'}" for k in range(60)]
    (path := tmp_path / "table.csv").write_text("\n".join(["age,dose,group,ill", *rows]))
    open_file(app, path)
    found = unnamed(app.window)
    app.press_button("Open", shown_dialog(app))
    app.wait(lambda: len(app.state.data))
    app.state.view.selected = 0
    for command in ("show_sliders", "model_settings", "type_weights", "columns", "rename_class", "keys", "author_add"):
        app.trigger(command)
        found += unnamed(app.window)
        if opened := QApplication.activePopupWidget() or shown_dialog(app):
            opened.close()
    app.trigger("lesson_line")
    assert set(found + unnamed(app.window)) == set()
