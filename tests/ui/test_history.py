"""A student's history in the window. The runs that it must show are worked out here, in plain NumPy."""

from dataclasses import replace

import numpy as np
import pytest
from driver import LEFT, Driver, clouds, dataset
from file_driver import open_file, same_points, shown_dialog, through_dialog, write_table
from history_cases import descent, with_ones, write_history
from page_driver import show
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from table_cases import wide

from lrgui.cli.arguments import window_parser
from lrgui.cli.window import read_for_window
from lrgui.core.messages import InputError
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import read_scene, write_scene
from lrgui.solver.checking.history import History
from lrgui.ui.figures.film import Recording
from lrgui.ui.figures.still import Figure, as_pixels
from lrgui.ui.files.question import QuestionDialog
from lrgui.views.common.your_run import your_colour

DATA = clouds(41)
RIGHT, FROZEN = descent(DATA), descent(DATA, fault="bias-frozen")
VERDICT = "Step 1 differs: the bias is never updated."


@pytest.fixture
def checked(app, tmp_path):
    app.load(DATA)
    open_file(app, write_history(tmp_path / "mine.csv", FROZEN))
    return app


def notice(app):
    return app.find("notice").text()


def seek(app, step):
    app.find("timeline").setValue(step)
    app.settle()


def pink(app, pixels):
    colour = np.array(list(bytes.fromhex(your_colour(app.state.look.theme)[1:])))
    return int((np.abs(pixels[..., :3] - colour).sum(axis=-1) < 40).sum())


def shows_yours(app, plot):
    return pink(app, as_pixels(app.find(plot).grab().toImage())) > 20


def side_by_side(app):
    _, *lines = app.find("step_both").shown()
    return np.array([[float(cell.replace("−", "-")) for cell in line[1:3]] for line in lines]).T


def answer(app, words):
    dialog = shown_dialog(app, QuestionDialog)
    QTest.mouseClick(next(each for each in dialog.findChildren(QPushButton) if words in each.text()), LEFT)
    app.settle()


def test_both_runs_play_on_the_timeline(checked):
    app = checked
    assert same_points(app.state.data, DATA) and notice(app) == VERDICT
    assert app.fit.step == app.find("timeline").maximum() == 30 and app.find("first_difference").step == 1
    for step in (17, 3):
        seek(app, step)
        assert app.state.model.weights[0] == pytest.approx(RIGHT[step], abs=1e-12)
        assert app.state.yours.model.weights[0] == pytest.approx(FROZEN[step], abs=1e-12)
        assert np.abs(with_ones(app.window.canvas.history.lines[0]) @ FROZEN[step]).max() < 1e-9
        assert app.fit.previous.theta[0] == pytest.approx(RIGHT[step - 1], abs=1e-12)
    losses = [[log_loss(DATA.y, expit(with_ones(DATA.x) @ w)) for w in run] for run in (RIGHT, FROZEN)]
    assert np.array([app.fit.trace.values, app.state.yours.runs.your_values]) == pytest.approx(np.array(losses))
    assert shows_yours(app, "canvas") and shows_yours(app, "loss")
    app.trigger("tab_landscape")
    app.settle()
    assert shows_yours(app, "contours")


def test_one_click_shows_the_first_difference_and_one_closes_it_all(checked):
    app = checked
    app.press_button("Show step 1")
    app.settle()
    assert app.fit.step == 1 and not app.state.playback.playing
    assert side_by_side(app) == pytest.approx(np.array([RIGHT[1], FROZEN[1]]), abs=1e-5)
    assert "mean of p − y" in app.find("history_advice").text()

    QTest.mouseClick(app.find("close_history_button"), LEFT)
    app.settle()
    offered = [each.text() for each in app.find("views").findChildren(QPushButton) if each.isVisible()]
    assert "Points" in offered and "Your history" not in offered
    assert notice(app) != VERDICT and not shows_yours(app, "canvas") and not app.find("first_difference").isVisible()
    app.trigger("step")
    assert app.state.model.weights[0] == pytest.approx(RIGHT[2])
    app.trigger("undo")
    app.settle()
    assert notice(app) == VERDICT and app.fit.step == 1
    app.trigger("undo")
    app.settle()
    assert app.state.homework.history is None and app.state.settings.standardize and app.state.settings.rate is None


def test_an_edit_sets_the_history_aside_until_it_is_taken_back(checked):
    app, configure = checked, checked.state.document.configure
    seek(app, 12)
    edits = [
        (
            lambda: app.click(*app.window.canvas.frame.value(app.window.canvas.frame.box.topLeft() + QPointF(9, 9))),
            lambda: app.trigger("undo"),
        ),
        (lambda: configure(rate=0.2), lambda: configure(rate=0.5)),
        (lambda: app.trigger("clear"), lambda: app.trigger("undo")),
    ]
    for edit, take_back in edits:
        edit()
        assert app.state.yours is None, "not even while the trainer lags"
        app.settle()
        assert "set aside" in notice(app) and not shows_yours(app, "loss")
        take_back()
        app.settle()
        assert notice(app) == VERDICT and app.fit.step == 12
    configure(threshold=0.3)
    app.settle()
    assert notice(app) == VERDICT and app.state.yours.model.threshold == 0.3
    app.state.set_weights(replace(app.state.model, weights=np.ones((1, 3))))
    app.settle()
    assert "set aside" in notice(app) and app.state.model.weights[0] == pytest.approx(1)
    app.press_button("Check it again")
    app.settle()
    assert notice(app) == VERDICT and app.fit.step == 30 and app.state.settings.threshold == 0.3


def test_an_edit_during_the_check_drops_its_verdict(app):
    app.state.open(SavedScene(Scene(DATA), history=History(FROZEN)))
    assert app.state.homework.checking
    app.state.document.configure(degree=2)
    app.state.playback.set_pace(float("inf"))
    app.settle()
    assert "set aside" in notice(app) and app.state.settings.degree == 2 and app.fit.status == "converged"


def test_it_is_saved_with_the_scene_and_by_autosave(checked, tmp_path):
    app = checked
    seek(app, 9)
    path = through_dialog(app, "save_as", tmp_path / "work.lrgui")
    app.trigger("new")
    open_file(app, path)
    assert notice(app) == VERDICT and app.fit.step == 9 and not app.window.isWindowModified()
    app.state.document.configure(rate=0.25)
    app.window.close()
    again = Driver()
    try:
        again.window.workspace.restore_last()
        again.settle()
        assert again.state.settings.rate == 0.25 and "set aside" in notice(again)
        assert np.array_equal(again.state.homework.history.rows, FROZEN)
    finally:
        again.close()


def test_a_scene_keeps_all_of_a_history_and_refuses_a_damaged_one(tmp_path):
    rows = np.array([[0, 0, 0], [1e300, -np.inf, np.nan]])
    write_scene(SavedScene(Scene(DATA), history=History(rows, 10, 41)), path := tmp_path / "a.lrgui")
    history = read_scene(path).history
    assert np.array_equal(history.rows, rows, equal_nan=True) and (history.stride, history.spread_to) == (10, 41)
    write_scene(SavedScene(Scene(DATA), history=History(rows[0])), path)
    with pytest.raises(InputError, match="a row of weights"):
        read_scene(path)


def test_figures_and_gifs_have_both_runs(checked, tmp_path):
    app = checked
    assert pink(app, as_pixels(Figure.of(app.window.plot_area, ["canvas"]).image(1))) > 200
    open_file(app, write_history(tmp_path / "short.csv", FROZEN[:5]))
    Recording(app.window.plot_area, app.fit, ["canvas"], path := tmp_path / "run.gif")
    app.wait(path.exists)
    with Image.open(path) as film:
        film.seek(film.n_frames - 1)
        assert film.n_frames == 5 and pink(app, np.array(film.convert("RGB"))) > 200


def test_every_way_in(app, tmp_path):
    def drop():
        content, none = QMimeData(), Qt.KeyboardModifier.NoModifier
        content.setUrls([QUrl.fromLocalFile(write_history(tmp_path / "mine.npy", FROZEN[:, :, None]))])
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(app.window, kind(QPointF(9, 9), Qt.DropAction.CopyAction, content, LEFT, none))

    def paste():
        QApplication.clipboard().setText("\n".join(f"step {k}: w = {w}" for k, w in enumerate(FROZEN)))
        app.trigger("paste")

    def command():
        parser, table = window_parser(with_fit_options=True), write_table(tmp_path / "data.csv", DATA)
        app.window.opener.show_read(table, *read_for_window(parser, parser.parse_args([str(table), "--history", last])))

    last = str(write_history(tmp_path / "last.csv", FROZEN[:, [1, 2, 0]], "w1,w2,b"))
    for way in (drop, paste, command, lambda: through_dialog(app, "open_history", last)):
        app.load(DATA)
        way()
        app.settle()
        assert notice(app) == VERDICT and app.state.yours.theta[0] == pytest.approx(FROZEN[-1], abs=1e-7), way


@pytest.mark.parametrize("place", [0, 1])
def test_a_column_of_ones_leaves_the_canvas_and_the_verdict_outlasts_it(app, tmp_path, place):
    order = np.insert([1, 2], place, 0)
    app.load(data := replace(DATA, x=with_ones(DATA.x)[:, order], features=("p", "q", "r")))
    open_file(app, write_history(tmp_path / "mine.csv", FROZEN[:, order]))
    assert notice(app) == VERDICT and same_points(app.state.data, DATA)
    write_scene(app.state.saved(), tmp_path / "a.lrgui")
    app.trigger("undo")
    assert same_points(app.state.data, data)
    open_file(app, tmp_path / "a.lrgui")
    assert notice(app) == VERDICT and app.state.yours.theta[0] == pytest.approx(FROZEN[-1])


def test_a_history_is_checked_alike_once_its_column_of_ones_is_back(app):
    data = replace(DATA, x=with_ones(DATA.x)[:, [1, 0, 2]], features=("p", "q", "r"))
    app.state.restore(SavedScene(Scene(data), history=History(FROZEN[:, [1, 0, 2]])))
    app.settle()
    while not same_points(app.state.data, data):
        app.trigger("undo")
    app.press_button("Check it again")
    app.settle()
    assert notice(app) == VERDICT


def test_with_many_features_each_point_is_on_its_true_side_of_both_boundaries(app, tmp_path):
    app.load(data := wide(120, 8), playing=False)
    open_file(app, write_history(tmp_path / "mine.csv", rows := descent(data, fault="no-sigmoid", rate=0.3)))
    canvas, own = app.window.canvas, with_ones(data.x) @ rows[-1]
    (x0, y0), (x1, y1) = canvas.history.lines[0][[0, -1]]
    across, up = canvas.places(np.arange(len(data)))
    sides = (x1 - x0) * (up - y0) - (y1 - y0) * (across - x0)
    assert abs(np.corrcoef(sides, own)[0, 1]) == pytest.approx(1) and len(set(np.sign(sides * own))) == 1
    assert across == pytest.approx(with_ones(data.x) @ descent(data, rate=0.3)[-1])


def test_a_run_that_overflows_is_drawn_and_the_correct_one_goes_on(app, tmp_path):
    app.load(data := dataset(30 * DATA.x[:, 0], DATA.y))
    rows = descent(data, fault="no-sigmoid", steps=200, rate=0.1)
    assert np.isnan(rows[-1]).all()
    open_file(app, write_history(tmp_path / "mine.csv", rows))
    assert "sigmoid is missing" in notice(app) and app.fit.step == 200 and app.state.yours.model is None
    assert app.find("loss").frame.view[1][1] < 10 * app.fit.trace.values.max()
    app.choose(step_page="history")
    for tab in ("training", "step", "landscape"):
        app.trigger(f"tab_{tab}")
        for step in (1, 45, 200):
            seek(app, step)
            assert not app.window.grab().isNull()


def test_rows_that_are_many_steps_apart_keep_their_step_numbers(app, tmp_path):
    app.load(DATA)
    open_file(app, write_history(tmp_path / "mine.csv", np.c_[0:31:5, RIGHT[::5]], "step,b,w1,w2"))
    assert notice(app).startswith("Correct") and app.fit.step == 30
    app.trigger("step_back")
    assert app.fit.step == 25 and app.state.model.weights[0] == pytest.approx(RIGHT[25])


def test_the_numbers_side_by_side_are_in_the_units_that_the_program_had(app, tmp_path):
    scaled = replace(DATA, x=(DATA.x - DATA.x.min(axis=0)) / np.ptp(DATA.x, axis=0))
    app.load(DATA)
    open_file(app, write_history(tmp_path / "mine.csv", rows := descent(scaled, fault="no-sigmoid")))
    app.press_button("Show step 1")
    seek(app, 8)
    assert side_by_side(app) == pytest.approx(np.array([descent(scaled)[8], rows[8]]), abs=1e-5)


def test_tables_still_open_at_once(app, tmp_path):
    (tmp_path / "xor.csv").write_text("0,0,0\n0,1,1\n1,0,1\n1,1,0\n")
    np.savetxt(tmp_path / "sorted.csv", np.c_[np.linspace(0, 5, 20), np.linspace(0, 2, 20), np.arange(20) > 9])
    write_table(tmp_path / "named.csv", replace(clouds(7), features=("w1", "w2")))
    for name, count in (("xor", 4), ("sorted", 20), ("named", 7)):
        app.load(DATA, playing=False)
        open_file(app, tmp_path / f"{name}.csv")
        assert len(app.state.data) == count and not shown_dialog(app) and app.state.homework.history is None


def test_a_table_without_a_label_is_no_history_unless_it_has_the_width_of_one(app, tmp_path):
    open_file(app, write_history(tmp_path / "column.csv", DATA.x[:, 0]))
    assert "only one column" in notice(app)
    app.load(DATA, playing=False)
    open_file(app, write_history(tmp_path / "features.csv", DATA.x))
    assert shown_dialog(app).objectName() == "table_dialog"


def test_real_doubt_is_a_question(app, tmp_path):
    app.load(DATA)
    open_file(app, write_history(tmp_path / "noise.csv", np.random.default_rng(0).normal(size=(2, 3))))
    assert same_points(app.state.data, DATA) and app.state.homework.history is None
    answer(app, "A history")
    assert app.state.yours and same_points(app.state.data, DATA)


def test_a_history_without_its_data_changes_nothing(app, tmp_path):
    open_file(app, path := write_history(tmp_path / "mine.csv", FROZEN))
    assert "Open the data" in notice(app) and not len(app.state.data)
    app.load(data := clouds(30, features=1))
    open_file(app, write_history(path, np.c_[FROZEN, FROZEN, FROZEN, FROZEN]))
    assert "12 numbers" in notice(app) and same_points(app.state.data, data) and app.state.homework.history is None
    app.press_button("Open it as points")
    app.settle()
    assert shown_dialog(app).objectName() == "table_dialog"


def test_a_bare_vector_opens_once_its_bias_is_known(app, tmp_path):
    best = LogisticRegression(tol=1e-12).fit(DATA.x, DATA.y)
    optimum, other = np.r_[best.intercept_, best.coef_[0]].round(4), np.array([0.3, 2.0, -1.5])
    cases = [(optimum, [optimum[[1, 2, 0]]], ""), (optimum, optimum, ""), (other, [other[[1, 0, 2]]], "x1,bias,x2")]
    for wanted, rows, header in [*cases, (other, [other[[1, 2, 0]]], None)]:
        app.load(DATA, playing=False)
        open_file(app, write_history(tmp_path / "w.csv", rows, header or ""))
        if header is None:
            assert not app.state.model.weights.any()
            answer(app, f"last. That gives {np.sum((with_ones(DATA.x) @ other > 0) == DATA.y)} of 41")
        assert app.state.model.weights[0] == pytest.approx(wanted) and not app.state.playback.playing
        assert same_points(app.state.data, DATA)


@pytest.mark.parametrize(("presenting", "width"), [(False, 1024), (True, 1024), (True, 1366)])
def test_its_page_needs_no_scrolling_on_a_small_screen(app, tmp_path, monkeypatch, presenting, width):
    monkeypatch.setattr(QScreen, "size", lambda _: QSize(width, 768))
    if presenting:
        app.trigger("present")
    app.window.resize(width, 768)
    app.load(data := wide(120, 8), playing=False)
    open_file(app, write_history(tmp_path / "mine.csv", descent(data, fault="no-sigmoid", rate=1e9)))
    for details in (False, True):
        show(app, "history", details=details)
        area = app.find("views").currentWidget()
        assert "sigmoid" in app.find("history_advice").text()
        assert app.find("step_history").isVisible() or details or (presenting and width == 1024)
        assert area.verticalScrollBar().maximum() == area.horizontalScrollBar().maximum() == 0, details


def test_it_waits_out_a_lesson(checked):
    app = checked
    seek(app, 7)
    app.window.lessons.start_named("1")
    app.settle()
    assert app.state.homework.history is None and np.array_equal(app.state.own_work().history.rows, FROZEN)
    app.window.lessons.leave()
    app.settle()
    assert notice(app) == VERDICT and app.fit.step == 7
