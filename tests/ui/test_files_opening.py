import threading
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
import statsmodels.api as sm
from driver import LEFT, clouds, spin
from file_driver import (
    cell,
    click_cell,
    column_list,
    open_file,
    pick,
    recent,
    same_points,
    shown_dialog,
    through_dialog,
    title,
    write_table,
)
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QLineEdit, QListWidget

import lrgui
from lrgui.formats.weights import write_weights
from lrgui.training.pace import FLAT_OUT
from lrgui.ui.files.progress import run_with_progress

NAMED = replace(clouds(), features=("hours", "sleep"), classes=("fail", "pass"))
WIDE = "a,b,c,species\n" + "".join(f"{k % 7}.5,{k * k % 11}.25,{k}.125,{'xyz'[k % 3]}\n" for k in range(30))


@pytest.fixture(autouse=True)
def flat_out(app):
    app.state.playback.set_pace(FLAT_OUT)


def press(app, text):
    app.press_button(text, shown_dialog(app))
    app.settle()


def test_an_obvious_table_trains_to_the_optimum_whatever_was_set_before(app, tmp_path):
    app.load(clouds(seed=5), playing=False, l2=3.0, degree=4, rate=1e-6, steps=2, holdout=0.5)
    through_dialog(app, "open", write_table(tmp_path / "marks.csv", NAMED))
    expected = sm.Logit(NAMED.y.astype(float), sm.add_constant(NAMED.x)).fit(disp=0).params
    assert app.state.model.weights[0] == pytest.approx(expected, rel=1e-5)
    assert title(app) == "marks.csv – lrgui"
    app.trigger("undo")
    assert app.state.settings.degree == 4


def test_paste_is_unsaved_work_and_counts_rows_left_out(app):
    QApplication.clipboard().setText("h\tok\n1\tno\n2\tyes\nNA\tno\n3\tno\n4\tyes\n")
    app.keys("Ctrl+V")
    app.settle()
    assert app.state.data.x.ravel().tolist() == [1, 2, 3, 4]
    assert "missing value: 1" in app.state.view.notice.text
    assert app.window.isWindowModified()


def test_a_dropped_file_is_copied_not_moved(app, tmp_path):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(write_table(tmp_path / "a b.csv", NAMED)))])
    for kind in (QDragEnterEvent, QDropEvent):
        actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
        event = kind(QPointF(9, 9), actions, content, LEFT, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(app.window, event)
        assert event.dropAction() == Qt.DropAction.CopyAction
    app.settle()
    assert same_points(app.state.data, NAMED)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.csv", None, "gone.csv"),
        ("torn.lrgui", b"PK\x03\x04torn", "damaged"),
        ("w.json", b'{"coef": [1, 2]', "JSON"),
        ("one.csv", b"a\n1\n2\n3\n", "one column"),
        ("lesson.toml", b"title = ", "lesson.toml"),
        ("typo.csv", b"a,y\n1,0\n2,1\n3,0\n4,1\nfive,0\n", "five"),
    ],
)
def test_an_unusable_file_is_explained_and_changes_nothing(app, tmp_path, name, content, cause):
    app.load(NAMED)
    if content:
        (tmp_path / name).write_bytes(content)
    open_file(app, tmp_path / name)
    assert cause in app.state.view.notice.text
    assert app.state.data is NAMED


def test_columns_and_classes_are_chosen_and_changed_later_without_the_file(app, tmp_path):
    (path := tmp_path / "wide.csv").write_text(WIDE)
    open_file(app, path)
    assert cell(app, "c", "First values").data().startswith("0.125  ·  1.125")
    click_cell(app, "b")
    shown_dialog(app).findChild(QListWidget).item(1).setCheckState(Qt.CheckState.Unchecked)
    press(app, "Open")
    assert (app.state.data.features, app.state.data.classes, len(app.state.data)) == (("a", "c"), ("x", "z"), 20)
    path.unlink()
    app.state.document.configure(l2=0.5)
    app.trigger("columns")
    app.settle()
    click_cell(app, "c")
    press(app, "Open")
    assert (app.state.data.features, app.state.data.classes, app.state.settings.l2) == (("a",), ("x", "z"), 0.5)


def test_the_dialog_stays_open_and_names_a_bad_choice(app, tmp_path):
    (path := tmp_path / "wide.csv").write_text(WIDE)
    open_file(app, path)
    for name in "abc":
        click_cell(app, name)
    press(app, "Open")
    assert "at least one feature" in shown_dialog(app).findChild(QLabel, "message").text()
    press(app, "Cancel")
    assert not len(app.state.data)


def test_sheet_and_header_can_be_chosen(app, tmp_path):
    book = openpyxl.Workbook()
    for sheet, first in ((book.active, 1), (book.create_sheet("Later"), 100)):
        for k in range(12):
            sheet.append([first + k + 0.5, k * k + 0.25, k % 5 + 0.5, k % 2])
    book.save(tmp_path / "book.xlsx")
    open_file(app, tmp_path / "book.xlsx")
    pick(app, "sheet", "Later")
    shown_dialog(app).findChild(QCheckBox, "header").click()
    app.settle()
    press(app, "Open")
    assert app.state.data.x[:, 0].tolist() == [100.5 + k for k in range(1, 12)]


def test_the_encoding_can_be_changed_and_a_failed_rereading_changes_nothing(app, tmp_path):
    (path := tmp_path / "瓜.csv").write_bytes(WIDE.replace("a,b,c,species", "密度,含糖率,重量,类别").encode("gbk"))
    open_file(app, path)
    pick(app, "encoding", "CP1252")
    assert column_list(app).model().index(0, 0).data() != "密度"
    pick(app, "encoding", "GB18030")
    path.unlink()
    shown_dialog(app).findChild(QCheckBox, "header").click()
    app.settle()
    assert "Could not read" in shown_dialog(app).findChild(QLabel, "message").text()
    assert shown_dialog(app).findChild(QCheckBox, "header").isChecked()
    press(app, "Open")
    assert app.state.data.features == ("密度", "含糖率", "重量")


def test_an_encoding_in_doubt_is_chosen_by_nothing_but_its_box(app, tmp_path):
    (path := tmp_path / "t.csv").write_bytes(("sex,y\n" + "mąż,0\nżona,1\nmąż,1\nżona,0\n" * 3).encode("cp1250"))
    open_file(app, path)
    for _ in range(2):
        shown_dialog(app).findChild(QCheckBox, "header").click()
        app.settle()
    assert "another encoding" in shown_dialog(app).findChild(QLabel, "message").text()
    pick(app, "encoding", "CP1250")
    press(app, "Open")
    assert app.state.data.encoding.categories[0].levels == ("mąż", "żona")


def test_ambiguous_numbers_ask_for_the_decimal_mark(app, tmp_path):
    (path := tmp_path / "n.tsv").write_text("a\ty\n1,250\t0\n2,500\t1\n3,750\t0\n4,125\t1\n")
    open_file(app, path)
    pick(app, "decimal", "Comma")
    press(app, "Open")
    assert app.state.data.x.ravel().tolist() == [1.25, 2.5, 3.75, 4.125]


def message(app):
    return shown_dialog(app).findChild(QLabel, "message").text()


def test_counts_are_asked_about_and_can_be_opened_anyway(app, tmp_path):
    (path := tmp_path / "t.csv").write_text("dose,n,died\n1,4,0\n2,5,1\n3,5,0\n4,6,2\n5,4,1\n")
    open_file(app, path)
    click_cell(app, "n", "Role", "Number")
    assert "“n” and “died” count cases" in message(app) and not len(app.state.data)
    press(app, "Open anyway")
    assert app.state.data.classes == ("0", "1", "2")


@pytest.mark.parametrize(
    ("text", "remedy", "feature", "rows"),
    [
        ("2019,result\n" + "1,no\n2,yes\n3,no\n4,yes\n" * 2, "names, tick", "2019", 8),
        ("sex,passed\n" + "male,passed\nfemale,failed\nmale,failed\n" * 3, "names, tick", "sex", 9),
        ("fog,owl\nsun,cat\nsun,dog\nrain,cat\nrain,dog\nhail,hen\n", "data, untick", "x1", 6),
    ],
)
def test_a_first_row_in_doubt_is_asked_about(app, tmp_path, text, remedy, feature, rows):
    (path := tmp_path / "t.csv").write_text(text)
    open_file(app, path)
    assert "names or data" in message(app) and remedy in message(app)
    shown_dialog(app).findChild(QCheckBox, "header").click()
    app.settle()
    click_cell(app, feature, "Role", "Category")
    press(app, "Open")
    assert (app.state.data.features, len(app.state.data)) == ((feature,), rows)


def test_a_last_row_that_may_be_a_total_is_asked_about(app, tmp_path):
    (path := tmp_path / "t.csv").write_text("x,y\n1,0\n2,1\n3,0\n4,1\n10,2\n")
    open_file(app, path)
    assert "Is row 6 a total" in message(app)
    press(app, "Open")
    assert app.state.data.counts == (2, 2, 1)


def test_one_click_leaves_out_a_missing_code_and_the_dialog_brings_it_back(app, tmp_path):
    (path := tmp_path / "t.csv").write_text("age,y\n21,0\n34,1\n-999,1\n45,0\n52,1\n")
    open_file(app, path)
    app.press_button("Leave out −999")
    app.settle()
    assert app.state.data.x.ravel().tolist() == [21, 34, 45, 52] and app.state.view.ranges[0][0] > 0
    app.trigger("columns")
    app.settle()
    app.type(shown_dialog(app).findChild(QLineEdit, "missing"), "")
    app.settle()
    assert len(app.state.data) == 5


def test_old_and_new_weights_meet_percentages_on_their_own_scale(app, tmp_path):
    (path := tmp_path / "t.csv").write_text("x1,y\n10%,0\n20%,1\n30%,0\n40%,1\n")
    open_file(app, path)
    for x, old in (([10, 20, 30, 40], True), ([10, 20, 30, 40], True), ([0.1, 0.2, 0.3, 0.4], False)):
        write_weights(replace(lrgui.fit(np.c_[x], [0, 1, 0, 1]), percent_as_points=old), tmp_path / "w.json")
        open_file(app, tmp_path / "w.json")
        assert app.state.data.x.ravel() == pytest.approx(x)
        assert (app.fit.status, app.state.model.percent_as_points) == ("converged", old)


def weights_file(path, data, *, threshold=0.5, **options):
    model = lrgui.fit(data.x, data.y, **options)
    model = replace(model, features=data.features, classes=data.classes, labels=None, threshold=threshold)
    write_weights(model, path)
    return model


@pytest.mark.parametrize("suffix", [".json", ".csv", ".npz"])
@pytest.mark.parametrize("on_points", [False, True])
def test_loaded_weights_are_shown_exactly_and_paused(app, tmp_path, suffix, on_points):
    model = weights_file(tmp_path / f"w{suffix}", NAMED, degree=3, threshold=0.3)
    if on_points:
        app.load(clouds(seed=3))
    open_file(app, tmp_path / f"w{suffix}")
    assert app.state.model.predict_proba(NAMED.x) == pytest.approx(model.predict_proba(NAMED.x), abs=1e-11)
    assert (app.state.playback.playing, app.state.settings.degree, app.state.settings.threshold) == (False, 3, 0.3)
    assert len(app.state.data) == 40 * on_points


def test_weights_meet_their_columns_and_classes_by_name(app, tmp_path):
    model = weights_file(tmp_path / "w.json", NAMED)
    app.load(replace(NAMED, x=NAMED.x[:, ::-1], features=("sleep", "hours")).with_classes([1, 0]))
    open_file(app, tmp_path / "w.json")
    assert app.fit.status == "converged"
    assert app.state.model.weights == pytest.approx(model.weights, rel=1e-12)


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        (clouds(features=1), "features hours, sleep"),
        (replace(NAMED, features=("age", "sleep")), "features hours, sleep"),
        (clouds(classes=3), "classes fail, pass"),
        (replace(NAMED, classes=("cat", "dog")), "classes fail, pass"),
    ],
)
def test_weights_that_do_not_suit_the_points_can_be_shown_alone(app, tmp_path, points, cause):
    model = weights_file(tmp_path / "w.json", replace(NAMED, x=NAMED.x + 60))
    app.load(points)
    open_file(app, tmp_path / "w.json")
    assert cause in app.state.view.notice.text
    assert app.state.data is points
    app.press_button("Show them alone")
    assert np.array_equal(app.state.model.weights, model.weights)
    corners = [(x, y) for x in app.state.view.ranges[0] for y in app.state.view.ranges[1]]
    assert set(app.state.model.predict(corners)) == {"fail", "pass"}


def test_recent_files_reopen(app, tmp_path):
    open_file(app, write_table(tmp_path / "a&b, c.csv", NAMED))
    app.trigger("new")
    [entry] = recent(app)
    assert entry.text() == "a&&b, c.csv"
    entry.trigger()
    app.settle()
    assert same_points(app.state.data, NAMED)


def test_opening_leaves_a_lesson(app, tmp_path):
    app.window.lessons.start_named("1")
    open_file(app, write_table(tmp_path / "a.csv", NAMED))
    assert app.state.suspended is None
    assert same_points(app.state.data, NAMED)


@pytest.mark.parametrize("how", ["cancel", "close"])
def test_a_long_task_shows_progress_and_can_be_stopped(app, how):
    stopped, results = threading.Event(), []

    def work(progress):
        try:
            while not stopped.wait(0.005):
                progress(0.25)
        finally:
            stopped.set()

    run_with_progress(app.state, app.window, "Reading", work, results.append)
    app.wait(lambda: shown_dialog(app))
    bar = shown_dialog(app).bar
    assert QApplication.activeModalWidget() is None
    assert bar.value() == bar.maximum() / 4
    press(app, "Cancel") if how == "cancel" else app.window.windowHandle().close()
    assert stopped.wait(5)
    spin()
    assert not results
