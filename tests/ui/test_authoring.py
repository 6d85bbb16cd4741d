"""Making a lesson in the window."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from driver import LEFT, Driver, clouds, require_a_chinese_font, spin
from file_driver import open_file
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QFileDialog, QLabel, QLineEdit, QPushButton, QWidget
from sweep import sweep

from lrgui.app.home import home
from lrgui.data.examples import EXAMPLES
from lrgui.drawing.typeset import Formula
from lrgui.lessons.course import course, read_lesson
from lrgui.views.tabs import TABS

SAMPLE = Path(__file__).parents[1] / "lessons" / "samples" / "lesson-v1.toml"


def editor(app):
    return next((each for each in app.window.findChildren(QWidget, "lesson_editor") if each.isVisible()), None)


def field(app, name):
    return editor(app).findChild(QWidget, f"author_{name}")


def write(app, **texts):
    for name, text in texts.items():
        app.type(field(app, name), text)


def offers(app, name):
    box = field(app, name)
    return [box.itemText(at) for at in range(box.count())]


def pick(app, name, text):
    box: QComboBox = field(app, name)
    box.activated.emit(offers(app, name).index(text))
    app.catch_up()


def press(app, text):
    app.press_button(text, editor(app))


def add(app, question):
    app.trigger("author_add")
    write(app, question=question)


def listed(app):
    steps = field(app, "steps")
    return [steps.item(at).text() for at in range(steps.count())]


def save(app, path):
    press(app, "Save")
    dialog = editor(app).findChild(QFileDialog)
    app.type(dialog.findChild(QLineEdit, "fileNameEdit"), str(path))
    app.wait(lambda: field(app, "status").text() == f"Saved {path.name}.")
    return read_lesson(path)


def test_a_lesson_from_capture_to_stage(app, tmp_path):
    assert not app.window.findChild(QWidget, "lesson_editor")
    app.load(clouds(), degree=2, l2=0.1)
    app.state.view.selected, model, own = 3, app.state.model, app.state.data
    add(app, "<b>Which</b> & why?")
    pick(app, "asks", "Chooses an answer")
    write(app, answer_0_text="Up", answer_0_reply="No", answer_1_text="Down")
    press(app, "Save")
    assert field(app, "status").text() == "Step 1: Write the reply to answer 2."
    write(app, answer_1_reply="Yes")
    QTest.mouseClick(field(app, "right_1"), LEFT, pos=QPoint(8, field(app, "right_1").height() // 2))
    press(app, "Another view…")
    assert not editor(app)
    app.click(0.5, 0.5)
    app.state.view.show_tab("decision")
    app.press_button("Use this view")
    assert app.state.data is own and app.state.view.tab == "training"

    add(app, "How many?")
    pick(app, "asks", "Types a number")
    assert "The whole window" not in offers(app, "pictures")
    write(app, number_reply="Forty", formula="m = 40")
    QTest.keyClicks(field(app, "number_value"), "40")
    first, second = save(app, tmp_path / "own.toml").steps
    saved = first.setup.saved()
    assert np.array_equal(saved.model.weights, model.weights) and saved.model.basis == model.basis
    assert (saved.scene.settings, first.setup.highlight, first.setup.show) == (app.state.settings, 3, ("canvas",))
    assert (len(first.outcome.points.data()), first.outcome.tab, first.outcome.show) == (41, "decision", ("page",))
    assert second.setup.points is first.setup.points and (second.number.value, second.formula) == (40, "m = 40")

    press(app, "Try it")
    app.trigger("lesson_back")
    assert not editor(app) and app.find("stage_question", QLabel).text() == "<b>Which</b> & why?"
    app.trigger("lesson_leave")
    assert field(app, "steps").currentRow() == 0 and app.state.data is own


def test_steps_are_moved_copied_deleted_and_brought_back(app):
    app.load(clouds())
    add(app, "a")
    app.load(clouds(seed=1))
    add(app, "b")
    draft = app.window.authoring.draft
    for command, expected in (("↑", "ba"), ("Delete", "a"), ("Undo", "ba"), ("Duplicate", "bba"), ("Discard", "")):
        press(app, command)
        assert listed(app) == [f"{at}. {name}" for at, name in enumerate(expected, 1)]
        assert len(draft.keys["points"]) == len(set(expected))
    press(app, "Undo")
    press(app, "Delete")
    field(app, "question").setFocus()
    app.keys("Ctrl+Z")
    assert listed(app) == ["1. b", "2. b", "3. a"]
    assert np.array_equal(draft.read(draft.steps[0]).setup.points.data().x, clouds(seed=1).x)


def test_a_formula_that_cannot_be_set_is_named_and_a_failed_save_keeps_the_draft(app, tmp_path):
    app.load(clouds())
    add(app, "a")
    write(app, formula=r"\sigmoid")
    app.wait(lambda: r"\sigmoid" in field(app, "status").text())
    write(app, formula=r"\sigma")
    app.wait(lambda: editor(app).findChild(Formula).latex == r"\sigma")
    assert field(app, "status").text() == " "
    app.window.authoring.save(lambda write: write(tmp_path / "lost" / "a.toml"))
    app.wait(lambda: "no such file or folder" in field(app, "status").text())
    assert editor(app).isWindowModified()


def test_discarding_while_a_save_is_under_way_lets_go_of_the_file(app, tmp_path):
    app.load(clouds())
    add(app, "a")
    app.window.authoring.save(lambda write: write(tmp_path / "a.toml"))
    next(each for each in editor(app).findChildren(QPushButton) if each.text() == "Discard").click()
    app.wait(lambda: not app.state.jobs.busy())
    assert app.window.authoring.draft.file is None and len(read_lesson(tmp_path / "a.toml").steps) == 1


def test_a_second_click_on_delete_before_the_next_frame_does_nothing(app):
    app.load(clouds())
    add(app, "a")
    delete = next(each for each in editor(app).findChildren(QPushButton) if each.text() == "Delete")
    delete.click()
    assert not field(app, "question").isVisible()
    delete.click()
    app.window.authoring.draft.undo()
    assert len(app.window.authoring.draft.steps) == 1


def test_answers_are_added_and_removed(app):
    app.load(clouds())
    add(app, "a")
    pick(app, "asks", "Chooses an answer")
    press(app, "Add an answer")
    write(app, answer_0_text="Up", answer_1_text="Down", answer_2_text="Level")
    app.press_button("×", editor(app))
    assert app.window.authoring.draft.step["answer"] == [{"text": "Down"}, {"text": "Level"}]


def test_an_example_goes_by_its_name(app):
    app.load(EXAMPLES["berkeley"].make().data)
    add(app, "a")
    assert (app.window.authoring.draft.step["points"], app.window.authoring.draft.keys["points"]) == ("berkeley", {})


def test_every_offer_on_every_page_can_be_played(app):
    app.load(clouds(), playing=False)
    add(app, "a")
    draft = app.window.authoring.draft
    for tab in TABS.values():
        app.state.view.show_tab(tab.name)
        press(app, "Replace")
        for picture in offers(app, "pictures")[::-1]:
            pick(app, "pictures", picture)
            for controls in offers(app, "controls"):
                pick(app, "controls", controls)
                assert draft.read(draft.step).setup.tab == tab.name


def test_derivations_that_do_not_apply_cannot_be_chosen(app):
    app.load(clouds(classes=3))
    add(app, "a")
    (box := field(app, "derivation")).showPopup()
    enabled = [box.model().item(at).isEnabled() for at in range(1, box.count())]
    box.hidePopup()
    assert any(enabled) and not all(enabled)
    pick(app, "derivation", box.itemText(1 + enabled.index(True)))
    draft = app.window.authoring.draft
    assert draft.read(draft.step).setup.show == ("derivation",)
    pick(app, "derivation", "None")
    assert draft.read(draft.step).setup.show == ("canvas",)


@pytest.mark.parametrize("name", sweep(course(), "likelihood", "tables"))
def test_a_built_in_lesson_is_unchanged_by_being_looked_at(app, name):
    app.window.authoring.edit_built_in(name)
    app.catch_up()
    for _ in listed(app):
        app.settle()
        assert field(app, "status").text() == " " and not editor(app).isWindowModified()
        QTest.keyClick(field(app, "steps"), Qt.Key.Key_Down)
        app.catch_up()
    assert app.window.authoring.draft.steps == tomllib.loads(course()[name].read_text("utf-8"))["step"]


def test_editing_a_file_keeps_the_rest_and_a_new_view_owes_nothing_to_its_setup(app, tmp_path):
    (path := tmp_path / "a.toml").write_text(SAMPLE.read_text("utf-8") + "# mine\n", "utf-8")
    app.load(clouds(), playing=False)
    app.window.opener.open(path)
    app.settle()
    app.trigger("author_this")
    app.wait(lambda: editor(app))
    QTest.keyClicks(field(app, "text"), "So. ")
    add(app, "New")
    first, task, added = save(app, tmp_path / "b.toml").steps
    old = read_lesson(path).steps
    assert first.text.versions == {"en": f"So. {old[0].text}", "zh": old[0].text.versions["zh"]}
    assert task.task == old[1].task and first.outcome.weights == "best"
    assert added.setup.settings == app.state.settings != first.setup.settings


def test_a_draft_outlives_a_new_look_and_the_window(app):
    require_a_chinese_font()
    app.load(clouds())
    add(app, "Kept")
    app.window.appearance.set_theme("dark")
    app.window.appearance.set_language("zh")
    app.settle()
    assert len(app.window.findChildren(QWidget, "lesson_editor")) == 1 and field(app, "question").text() == "Kept"
    app.wait(lambda: any("Kept" in path.read_text("utf-8") for path in home().glob("drafts/*.json")))  # for a crash
    other = Driver()
    assert other.window.authoring.draft.steps == []  # it is the first window's
    app.trigger("author_new")
    other.close()
    later = Driver()
    later.trigger("author_show")
    assert listed(later) == ["1. Kept"]
    later.close()


def test_quitting_warns_of_a_draft_that_cannot_be_kept(app):
    (home() / "drafts").write_text("")
    app.load(clouds())
    add(app, "a")
    press(app, "Back to the window")
    assert not app.window.close()
    spin(50)
    assert "cannot be kept" in field(app, "status").text()


def test_the_band_of_a_table_is_in_the_step_that_captures_it(app, tmp_path):
    (path := tmp_path / "hours.csv").write_text("hours,passed\n1,0\n2,0\n3,1\n4,0\n5,1\n6,0\n7,1\n8,1\n")
    open_file(app, path)
    assert app.find("canvas").band.band
    add(app, "How sure?")
    press(app, "Try it")
    app.settle()
    assert app.state.document.source is None and app.find("canvas").band.band
