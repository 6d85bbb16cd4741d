"""Choosing columns: in the dialog, and in the popover while training goes on."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from driver import LEFT, Driver, clouds
from file_driver import cell, click_cell, click_entry, column_list, open_file, shown_dialog, type_path, write_table
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLabel, QLineEdit

import lrgui
from lrgui.app.home import home
from lrgui.data.edits import Patch
from lrgui.formats.weights import write_weights
from lrgui.training.pace import FLAT_OUT


@pytest.fixture
def people(tmp_path):
    random = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "name": [f"<b>Person</b> {k}" for k in range(90)],
            "age": random.integers(18, 70, 90).astype(float),
            "sex": random.choice(["female", "male"], 90),
            "deck": random.integers(1, 4, 90),
            "survived": random.integers(2, size=90),
        }
    )
    frame.loc[::9, "age"] = np.nan
    frame.to_csv(tmp_path / "people.csv", index=False)
    return frame


def enter(app):
    QTest.keyClick(shown_dialog(app).focusWidget(), Qt.Key.Key_Return)
    app.window.activateWindow()
    app.settle()


@pytest.fixture
def opened(app, people, tmp_path):
    app.state.playback.set_pace(FLAT_OUT)
    open_file(app, tmp_path / "people.csv")
    assert "80 of 90 rows remain" in message(app)
    assert cell(app, "age", "Rows left out").data() == "10"
    enter(app)
    return app


def message(app):
    return next(each for each in app.window.findChildren(QLabel, "message") if each.isVisible()).text()


def open_popover(app):
    """Needed again after a menu: without a screen, closing one popup closes all."""
    QTest.mouseClick(app.find("columns_button"), LEFT)
    app.settle()
    return QApplication.activePopupWidget()


def test_each_change_in_the_popover_is_fitted_at_once_and_can_be_undone(opened, people):
    app = opened
    assert app.find("columns_button").text() == "Columns: age, sex, deck ▾"
    for heading, entry in (("Role", "Category"), ("Reference", "3")):
        open_popover(app)
        click_cell(app, "deck", heading, entry)
    open_popover(app)
    app.find("interactions").menu().popup(app.window.pos())
    click_entry("age × sex")
    app.settle()
    expected = smf.logit("survived ~ age * sex + C(deck, Treatment(3))", people).fit(disp=0)
    assert app.state.model.names == ["age", "sex=male", "deck=1", "deck=2", "age:sex=male"]
    assert app.state.model.weights[0] == pytest.approx(expected.params.iloc[[0, 4, 1, 2, 3, 5]], rel=1e-4)
    assert "missing value: 10" in app.state.view.notice.text
    open_popover(app)
    click_cell(app, "age")
    assert (len(app.state.data), cell(app, "age", "Rows left out").data()) == (90, "+10")
    app.keys("Ctrl+Z")
    app.settle()
    assert len(app.state.model.names) == 5 and cell(app, "age", "Role").data() == "Number ▾"


def test_a_choice_that_cannot_be_fitted_is_explained_and_changes_nothing(opened):
    app, data = opened, opened.state.data
    open_popover(app)
    app.press_button("Tick none")
    app.settle()
    assert "at least one feature" in message(app) and app.state.data is data
    click_cell(app, "sex")
    assert app.state.data.features == ("sex",) and "Rows: 90" in message(app)


def test_an_edit_that_cannot_be_kept_is_named(opened):
    app = opened
    app.state.document.patch(Patch.changing(0, app.state.data.x[0] + [0.5, 0, 0], 0))
    edited = app.state.data
    popover = open_popover(app)
    click_cell(app, "age")
    popover.close()
    assert "moved points: 1" in app.state.view.notice.text
    app.press_button("Undo")
    assert app.state.data is edited


def test_the_table_is_kept_once_and_is_within_reach_at_the_next_launch(opened):
    def kept():
        opened.window.workspace.autosave.flush()
        [path] = (home() / "kept").glob("*.table")
        return path.name, path.stat().st_mtime_ns

    first = kept()
    opened.state.document.patch(Patch(removed=np.array([0])))
    assert kept() == first
    opened.window.workspace.autosave.recovery.close()  # as a crash would
    later = Driver()
    try:
        later.state.playback.set_pace(FLAT_OUT)
        later.window.workspace.restore_last()
        later.settle()
        open_popover(later)
        click_cell(later, "age")
        assert (later.state.data.features, len(later.state.data)) == (("sex", "deck"), 89)
        later.press_button("Forget the unused columns")
        later.settle()
        later.window.workspace.autosave.flush()
        assert not any(b"Person" in path.read_bytes() for path in (home() / "kept").iterdir())
    finally:
        later.close()


def test_loaded_weights_keep_the_table_and_bring_their_own_roles(opened, people, tmp_path):
    app, rows = opened, people.dropna()
    write_weights(lrgui.fit(rows[["sex", "deck"]], rows.survived, categorical=["deck"]), tmp_path / "w.json")
    open_file(app, tmp_path / "w.json")
    open_popover(app)
    assert [cell(app, name, "Role").data() for name in ("age", "deck")] == ["Unused ▾", "Category ▾"]
    click_cell(app, "age")
    assert app.state.model.names == ["age", "sex=male", "deck=2", "deck=3"] and not app.state.view.notice.warning


def test_a_plain_table_adds_no_button(app, tmp_path):
    open_file(app, write_table(tmp_path / "plain.csv", clouds()))
    assert len(app.state.data) == 40 and not app.find("columns_button").isVisible()


def test_trials_are_proposed_and_can_become_failures_by_keyboard(app, tmp_path):
    app.state.playback.set_pace(FLAT_OUT)
    (path := tmp_path / "t.csv").write_text("dose,n,died\n1,4,0\n2,5,1\n3,5,3\n4,6,2\n5,4,4\n")
    open_file(app, path)
    assert [cell(app, name, "Role").data() for name in ("n", "died")] == ["Trials ▾", "Successes y ▾"]
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Space):
        QTest.keyClick(column_list(app), key)
    click_entry("Failures")
    enter(app)
    counts, x = [[0, 4], [1, 5], [3, 5], [2, 6], [4, 4]], sm.add_constant(np.arange(1.0, 6))
    assert app.state.model.weights[0] == pytest.approx(sm.GLM(counts, x, sm.families.Binomial()).fit().params, 1e-4)


def test_labels_come_from_another_file(app, tmp_path):
    np.save(tmp_path / "x.npy", np.array([[17.3, 1], [2.5, 4], [3.5, 9], [4.5, 7]], np.float32))
    (tmp_path / "y.dat").write_text("0\n1\n1\n0\n")
    open_file(app, tmp_path / "x.npy")
    dialog = shown_dialog(app)
    assert cell(app, "x1", "First values").data().startswith("17.3  ·  2.5")
    assert not dialog.findChild(QCheckBox, "header").isVisible()
    app.press_button("Labels from another file…", dialog)
    type_path(app, tmp_path / "y.dat")
    app.press_button("Open", dialog)
    app.wait(lambda: len(app.state.data))
    assert (app.state.data.features, app.state.data.y.tolist()) == (("x1", "x2"), [0, 1, 1, 0])


def test_the_encoding_of_a_label_file_can_be_chosen(app, tmp_path):
    (tmp_path / "x.csv").write_text("a,b,c\n1.5,2,7\n2.5,1,3\n3.5,9,4\n4.5,3,8\n")
    (tmp_path / "y.csv").write_bytes("결과\n불합격\n합격\n합격\n불합격\n".encode("cp949"))
    open_file(app, tmp_path / "x.csv")
    dialog = shown_dialog(app)
    app.press_button("Labels from another file…", dialog)
    type_path(app, tmp_path / "y.csv")
    box = dialog.findChild(QComboBox, "encoding")
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText("CP949 (Korean)"), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    app.settle()
    app.press_button("Open", dialog)
    app.wait(lambda: len(app.state.data))
    assert (app.state.data.classes, app.state.data.y.tolist()) == (("불합격", "합격"), [0, 1, 1, 0])


def test_of_500_columns_those_found_can_be_ticked_together(app, tmp_path):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(12, 500)).round(2), columns=[f"g{k}" for k in range(500)])
    frame.assign(label=np.arange(12) % 2).to_csv(tmp_path / "wide.csv", index=False)
    open_file(app, tmp_path / "wide.csv")
    dialog = shown_dialog(app)
    assert dialog.width() <= 1024 and dialog.height() <= 768 - 40
    app.press_button("Tick none", dialog)
    QTest.keyClicks(dialog.findChild(QLineEdit, "search"), "g49")
    app.press_button("Tick all", dialog)
    app.press_button("Open", dialog)
    app.wait(lambda: len(app.state.data))
    assert app.state.data.features == ("g49", *(f"g49{k}" for k in range(10)))


def test_free_text_is_called_so_and_not_ticked_with_the_rest(app, people, tmp_path):
    tickets = [f"PC {k}" if k % 4 == 0 else str(11_000 + k) for k in range(90)]
    people.assign(ticket=tickets).to_csv(tmp_path / "people.csv", index=False)
    open_file(app, tmp_path / "people.csv")
    app.press_button("Tick all", shown_dialog(app))
    app.settle()
    for name in ("name", "ticket"):
        assert [cell(app, name, heading).data() for heading in ("Role", "Rows left out")] == ["Unused ▾", "free text"]


def test_a_menu_that_outlasts_its_dialog_does_no_harm(app, people, tmp_path):
    open_file(app, tmp_path / "people.csv")
    click_cell(app, "deck", "Role")
    dialog, menu = shown_dialog(app), QApplication.activePopupWidget()
    dialog.reject()
    next(action for action in menu.actions() if action.text() == "Category").trigger()
    QApplication.sendPostedEvents(dialog, QEvent.Type.DeferredDelete)
    app.settle()
    assert not len(app.state.data) and app.state.view.notice is None
