from pathlib import Path

import pytest
from driver import clouds, require_a_chinese_font
from file_driver import open_file
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget
from student import is_cut_off
from sweep import sweep

from lrgui.core.messages import InputError
from lrgui.drawing.widgets import ButtonRow
from lrgui.lessons.course import course
from lrgui.lessons.parts import CONTROLS
from lrgui.views.common.options import PLOTS
from lrgui.views.tabs import CHOICES, OPTIONS, TABS

SAMPLE = Path(__file__).with_name("samples") / "lesson-v1.toml"
PAGES = {name: tuple(tab.pages) if len(tab.pages) > 1 else () for name, tab in TABS.items()}


def start(app, name, position=0):
    """One of the first release's own lessons, whose steps are shown above the full window."""
    open_file(app, SAMPLE.with_name("course-v1") / f"{name}.toml")
    app.window.lessons.go_to(position)
    app.settle()
    return app.window.lessons


def write(tmp_path, *steps):
    path = tmp_path / "own.toml"
    path.write_text(
        SAMPLE.read_text("utf-8").split("[[step]]")[0] + "".join(f"[[step]]\n{s}\n" for s in steps), "utf-8"
    )
    return path


def rings(app):
    return [ring for ring in app.window.findChildren(QWidget, "lesson_ring") if ring.isVisible()]


def test_leaving_brings_back_the_work_and_its_undo_history(app):
    app.load(clouds(), l2=0.5)
    app.click(2, -2)
    app.state.view.tab = "decision"
    app.settle()
    data, weights, choices = app.state.data, app.state.model.weights, app.choices
    losses = app.fit.trace.values.tolist()
    assert not app.find("lesson").isVisible()

    start(app, "line")
    app.click(7, 9)
    start(app, "odds", 2)
    assert app.find("lesson").isVisible() and not app.state.document.undo_stack.done
    app.press_button("×", app.find("lesson"))
    app.settle()

    assert app.state.data is data and app.state.model.weights == pytest.approx(weights)
    assert (app.state.settings.l2, app.state.view.tab, app.choices) == (0.5, "decision", choices)
    assert not app.find("lesson").isVisible() and not rings(app)
    assert app.fit.trace.values.tolist() == losses and len(losses) > 2
    app.state.playback.seek(0)
    app.settle()
    assert app.fit.step == 0 and not app.state.model.weights.any()
    app.trigger("undo")
    assert len(app.state.data) == len(data) - 1


def test_back_and_jumping_give_the_steps_own_setup(app):
    player = start(app, "line", 1)
    app.click(7, 9)
    app.press_button("Fail")
    app.state.document.configure(degree=3)
    app.state.view.tab = "theory"
    app.state.view.tool = "erase"
    app.state.view.choose(OPTIONS["log_loss"], True)
    app.keys("PgDown")
    app.keys("PgUp")
    state = app.state
    assert (len(state.data), state.settings.degree, state.view.tab, state.view.tool, app.choices) == (
        18,
        1,
        "training",
        "point",
        {"details": True, "effects_table": True, "step_nudge": -5},  # as in the first release
    )
    assert state.model.weights[0] == pytest.approx([-10, 1, 1]) and player.answer is None

    menu = app.find("lesson_count").menu()
    menu.aboutToShow.emit()
    menu.actions()[3].trigger()
    app.settle()
    assert app.find("lesson_count").text().startswith("4 / 6") and state.model.weights[0] == pytest.approx([-6, 1, 0.5])


def test_a_presenter_goes_through_the_course_and_never_out_of_it(app):
    player, (first, second, *_, last) = app.window.lessons, course()
    app.trigger(f"lesson_{first}")
    app.keys("PgUp")
    assert (player.name, player.position) == (first, 0)
    app.trigger(f"lesson_{second}")
    app.keys("PgUp")
    assert (player.name, player.position) == (first, len(player.lesson.steps) - 1)
    for _ in range(1 + player.has_more):
        app.keys("PgDown")
    assert (player.name, player.position) == (second, 0)

    app.trigger(f"lesson_{last}")
    player.go_to(len(player.lesson.steps) - 1)
    for _ in range(8):
        app.keys("PgDown")
    assert player.name == last
    app.press_button("Finish", app.find("lesson"))
    assert player.lesson is None and not len(app.state.data)


@pytest.mark.parametrize("key", ["W", "M"])
def test_next_works_from_a_popover_and_takes_nothing_along(app, key):
    player = start(app, "line", 3)
    app.keys(key)
    field = QApplication.activePopupWidget().findChild(QLineEdit)
    field.setFocus()
    QTest.keyClicks(field, "7")
    QTest.keyClick(field, Qt.Key.Key_PageDown)
    app.settle()
    assert (player.position, QApplication.activePopupWidget(), app.state.settings.l2) == (4, None, 0)
    assert app.state.model.weights[0] == pytest.approx([-6.5, 0.2, 1.4])


def test_a_highlighted_plot_is_scrolled_into_view(app):
    def is_whole(name):
        picture = app.find(name).viewport()
        return picture.visibleRegion().boundingRect() == picture.rect()

    app.window.resize(1024, 580)
    start(app, "sigmoid", 3)
    assert is_whole("distribution") and not is_whole("loss")
    app.keys("PgUp")
    app.settle()
    assert is_whole("loss")


def test_answering_from_the_keyboard(app):
    player = start(app, "line", 2)
    app.keys("Alt+4")
    assert player.answer is None
    app.keys("Alt+3")
    assert app.find("lesson_reply").text().startswith("✓") and app.state.model.intercept == pytest.approx([-7])


@pytest.mark.parametrize("command", sweep(["language_zh", "theme_dark", "larger", "present"], "language_zh", "present"))
def test_a_rebuild_in_mid_step_loses_nothing(app, command):
    if command == "language_zh":
        require_a_chinese_font()
    player = start(app, "line", 5)
    app.click(7, 9)
    app.keys("Right")
    weights = app.state.model.weights
    app.trigger(command)
    app.settle()
    assert (player.position, len(app.state.data), app.fit.step) == (5, 19, 1)
    assert app.state.model.weights == pytest.approx(weights)
    assert app.state.data.classes[1] == ("通过" if command == "language_zh" else "pass")
    assert app.find("lesson_text").text() == str(player.step.text) and not is_cut_off(app.find("lesson_text"))
    assert len(rings(app)) == 1
    app.keys("PgUp")
    assert player.position == 4


def test_a_file_is_opened_like_any_other_and_its_text_stays_text(app):
    app.window.opener.open(SAMPLE)
    app.settle()
    app.keys("PgDown")
    app.keys("PgDown")
    text = app.find("lesson_text")
    assert "<b>yourself</b> &" in text.text() and text.textFormat() == Qt.TextFormat.PlainText
    app.keys("Space")
    app.settle()
    assert app.find("lesson_reply").text() == "✓ It has converged." and not rings(app)


def test_a_faulty_file_or_name_changes_nothing(app, tmp_path):
    player = start(app, "odds", 1)
    app.window.opener.open(write(tmp_path, 'text = "x"\ntab = "plot"'))
    app.settle()
    assert "Step 1, “tab”" in app.find("notice").text()
    with pytest.raises(InputError, match="line"):
        player.start_named("nothing")
    assert (player.file.stem, player.position) == ("odds", 1)


def test_the_longest_texts_fit_at_one_height(app, tmp_path):
    answer = f'[[step.answer]]\ntext = "{"Wide " * 8}"\nreply = "{"word " * 60}"\nright = true\n'
    app.window.resize(1024, 768)
    open_file(app, write(tmp_path, 'text = "Short."', f'text = "{"word " * 120}"\n' + answer * 4))
    height = app.find("lesson").height()
    app.keys("PgDown")
    app.keys("Alt+4")
    app.settle()
    assert (app.find("lesson").height(), app.window.width(), app.window.height()) == (height, 1024, 768)
    assert not is_cut_off(app.find("lesson_text")) and not is_cut_off(app.find("lesson_reply"))


def test_a_marked_point_yields_to_the_pointer(app):
    start(app, "sigmoid", 1)
    app.hover(1, 0)
    assert app.state.view.hovered == 0
    app.hover(2, 0.6)
    assert app.state.view.hovered == 9


def test_every_highlight_rings_a_widget_of_its_own(app, tmp_path):
    names = (*PLOTS, *CONTROLS.keys() - {"columns"})  # which only a table has
    open_file(app, write(tmp_path, *(f'text = "x"\nhighlight = "{name}"' for name in names)))
    targets = set()
    for _ in names:
        app.settle()
        (ring,) = rings(app)
        targets.add(ring.target)
        assert ring.geometry().contains(ring.target.geometry())
        middle = ring.target.mapTo(app.window, ring.target.rect().center())
        assert app.window.childAt(middle) is not ring
        app.keys("PgDown")
    assert len(targets) == len(names)


def test_the_format_knows_the_windows_tabs_and_pages(app):
    shown, views = {}, app.find("views")
    for position in range(views.count()):
        views.setCurrentIndex(position)
        app.settle()
        rows = [row for row in views.widget(position).findChildren(ButtonRow) if row.accessibleName() == "Page"]
        more = views.widget(position).findChild(QWidget, "more_pages")
        further = more.menu().actions() if more else ()
        titles = [each.text() for each in (*(rows[0].buttons.values() if rows else ()), *further)]
        shown[app.state.view.tab] = sorted(titles)
    assert shown == {tab: sorted(TABS[tab].pages[page].title.partition("##")[0] for page in PAGES[tab]) for tab in TABS}


@pytest.mark.parametrize("points", sweep(["seeds", "three_classes"], "three_classes"))
def test_every_page_stands_the_most_extreme_choices(app, tmp_path, points):
    choices = """
        log_steps = true; log_loss = true; pair = [6, 7]; step_digits = true; step_ascent = true; step_weight = 223
        step_nudge = -15; landscape_x = 223; landscape_y = 223; landscape_held = "current"; race_kind = "rates"
        race_optimizers = ["adam", "adam"]; race_rates = [1e-12, 1e12, 1e12]; race_axis = "passes"
        decision_points = "held_out"; theory_mu = -1e100; theory_gamma = 1e-100; theory_offset = 1e100
        theory_z = 1e100; theory_shift = -1; theory_reference = 7
        across = "no such"; up = ""; curves = "x1"; held = {x1 = 1e100, x2 = "word"}; proportions = true
        details = true; band = true; resamples = 1
        sliders = true; layers = ["least_squares", "residuals", "rings", "score", "sides"]
        effects_table = false; effects_per_sd = true; effects_row = 10000
        surface_x = "no such"; surface_y = "x1"; surface_turn = -180; surface_tilt = 90
        landscape_turn = 90; landscape_tilt = 5; landscape_apart = true; penalty_kind = "degree"
        case = {x1 = -1e100, x2 = "word"}
        fit_view = "calibration"; fit_class = 7; fit_pearson = true
    """
    keys = "".join(f"choices.{key.strip()}\n" for key in choices.strip().replace("\n", ";").split(";"))
    pages = [(tab, page) for tab in PAGES for page in PAGES[tab] if TABS[tab].pages[page].offered(app.state)]
    steps = [f'text = "x"\npoints = "{points}"\ntab = "{tab}"\npage = "{page}"\n{keys}' for tab, page in pages]
    open_file(app, write(tmp_path, *steps, 'text = "x"\nchoices.enlarged = "loss"'))
    assert set(CHOICES) - set(app.choices) == {"enlarged"}
    for tab, page in pages:
        app.settle()
        assert (app.state.view.tab, app.choices[f"{tab}_page"]) == (tab, page)
        app.keys("PgDown")
    app.settle()
    assert app.window.plot_area.enlarged is app.find("loss")


@pytest.mark.parametrize(
    ("lesson", "position", "name"),
    [("gradient", 1, "step_update"), ("overfitting", 4, "holdout_l2"), ("classes", 3, "softmax_reference")],
)
def test_what_a_task_needs_is_in_view_on_a_small_screen(app, lesson, position, name):
    app.window.resize(1024, 740)
    start(app, lesson, position)
    target = app.find(name)
    assert target.visibleRegion().boundingRect().height() == target.height()
