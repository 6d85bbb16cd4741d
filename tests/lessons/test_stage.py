"""The stage, driven as a lecturer with a remote would."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from driver import LEFT, clouds, spin
from file_driver import open_file
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget
from scipy.special import expit
from sweep import sweep

from lrgui.core.messages import InputError
from lrgui.drawing.plot import Plot
from lrgui.lessons.course import read_lesson
from lrgui.lessons.parts import CONTROLS, object_name
from lrgui.lessons.stage import transition
from lrgui.lessons.wording import two_lines, unbroken, without_orphan
from lrgui.ui.files.exporting import copy_model
from lrgui.views.common.case import CASE
from lrgui.views.common.options import chosen_pair
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.tabs import TABS

SAMPLE = Path(__file__).with_name("samples") / "lesson-v2.toml"


def start(app, position=0, path=SAMPLE):
    open_file(app, path)
    app.window.lessons.go_to(position)
    app.settle()
    return app.window.lessons


def write(tmp_path, *steps):
    path = tmp_path / "own.toml"
    head = SAMPLE.read_text("utf-8").split("[[step]]")[0]
    path.write_text(head + "".join(f"[[step]]\n{step}\n" for step in steps), "utf-8")
    return path


def on_screen(app, kind):
    window = app.window
    return [
        each
        for each in window.findChildren(kind)
        if each.isVisible() and window.rect().contains(each.mapTo(window, each.rect().center()))
    ]


def plots(app):
    return {plot.objectName() for plot in on_screen(app, Plot)}


def test_a_step_shows_its_question_and_only_what_it_lists(app):
    start(app)
    words = [each.text() for each in app.find("lesson").findChildren(QLabel) if each.isVisible()]
    assert "What is the score at 5 hours?" in words and "Each marker is a student." in words
    assert plots(app) == {"canvas"} and app.window.plot_area.plots() == [app.find("canvas")]
    assert {each.text() for each in on_screen(app, QAbstractButton)} == {"Back", "Show everything", "Next", "×"}
    app.click(2, 0.9)
    assert len(app.state.data) == 13


def test_page_down_alone_reveals_every_line_and_answer_and_page_up_takes_lines_back(app):
    player, lines = start(app), len(DERIVATIONS["gradient"].lines)
    app.keys("PgDown")
    assert app.find("stage_number").text() == "-0.2" and app.find("stage_reply").text().startswith("✓")
    for count in range(1, lines + 1):
        app.keys("PgDown")
        assert (player.position, player.lines) == (1, count)
    app.keys("PgDown")
    assert player.position == 2 and not player.done
    app.keys("PgUp")
    app.keys("PgUp")
    assert (player.position, player.lines) == (1, lines - 1)
    for _ in range(3):
        app.keys("PgDown")
    app.settle()
    assert player.position == 2 and player.done and app.fit.status == "converged"
    app.keys("PgDown")
    app.keys("PgDown")
    assert player.answer == 1 and plots(app) == {"step_line"}
    app.keys("PgDown")
    app.settle()
    assert plots(app) == {"canvas", "loss", "sigmoid", "distribution"}
    assert app.find("lesson").isAncestorOf(app.find("lesson_text")) and not player.can_turn(1)


def test_a_typed_number_is_judged(app):
    for typed, said in ("−0.2", "✓ 0.4"), ("-0.204", "✓ 0.4"), ("-1/5", "✓ 0.4"), ("0.2", "✗ Multiply first."):
        start(app)
        app.type(app.find("stage_number"), typed)
        app.settle()
        assert " ".join(app.find("stage_reply").text().split()).startswith(said)
        assert (app.state.view.hovered == 7) == said.startswith("✓")


def test_a_word_for_a_number_is_explained_on_the_stage(app):
    start(app)
    app.type(app.find("stage_number"), "two")
    assert "“two” is not a number" in app.find("stage_caption").text()


def test_show_everything_keeps_the_state_and_goes_back(app):
    before = {name: app.find(name).geometry().size().width() for name in ("canvas", "loss", "rate", "timeline")}
    start(app, 2)
    app.press_button("Play", app.find("lesson"))
    app.press_button("Show everything")
    assert app.state.playback.playing and plots(app) == {"canvas", "loss", "sigmoid", "distribution"}
    assert app.find("lesson").isAncestorOf(app.find("lesson_text")) and "do better" in app.find("lesson_text").text()
    app.press_button("Back to the lesson")
    assert app.state.playback.playing and plots(app) == {"canvas", "loss"}
    app.keys("Ctrl+L")
    app.settle()
    assert {name: app.find(name).geometry().size().width() for name in before} == before


def test_page_down_from_the_full_window_skips_no_line_and_no_reply(app):
    for position in 0, 1:
        player = start(app, position)
        app.press_button("Show everything")
        app.keys("PgDown")
        assert (player.position, player.lines, player.typed, player.everything) == (position, 1, None, False)


@pytest.mark.parametrize("command", ["theme_dark", "present"])
def test_a_new_look_keeps_the_place(app, command):
    player = start(app, 1)
    app.keys("PgDown")
    app.trigger(command)
    app.settle()
    assert player.lines == 2 and app.find("lesson").isVisible() and len(plots(app)) == 1


def test_the_weights_glide_from_one_step_to_the_next(app, tmp_path, monkeypatch):
    monkeypatch.setattr(transition, "MILLISECONDS", 150)
    player = start(app, path=write(tmp_path, 'text = "a"', 'text = "b"\nweights = [-4, 1]'))
    player.turn(1)
    seen = [app.state.model.weights[0, 1]]
    while not app.state.playback.caught_up:
        spin()
        seen.append(app.state.model.weights[0, 1])
    assert seen[0] == pytest.approx(0.4) and seen[-1] == pytest.approx(1) and (np.diff(seen) > -1e-9).all()


@pytest.fixture
def slow_glide(app, tmp_path, monkeypatch):
    """From the sample's weights into a step with these keys. It stays in mid-move."""
    monkeypatch.setattr(transition, "MILLISECONDS", 10**6)

    def glide(keys):
        start(app, path=write(tmp_path, 'text = "a"', f'text = "b"\n{keys}', 'text = "c"')).turn(1)

    return glide


@pytest.mark.parametrize("keys", ['weights = "zero"', "weights = [0, 1, 2]\nsettings.degree = 2"])
def test_a_glide_never_shows_a_model_that_does_not_suit_its_step(app, slow_glide, keys):
    slow_glide(keys)
    assert app.state.model is app.state.snapshot.model
    chosen_pair(app.state)


def test_passing_weights_are_neither_saved_nor_copied(app, slow_glide):
    slow_glide("weights = [-4, 1]")
    assert app.state.model.weights[0, 1] < 0.5 and app.state.saved().model.weights[0, 1] == pytest.approx(1)
    app.wait(lambda: app.fit)
    copy_model(app.window.workspace, "spreadsheet")
    gliding, app.state.playback.passing = QApplication.clipboard().text(), None
    copy_model(app.window.workspace, "spreadsheet")
    assert gliding == QApplication.clipboard().text()


def test_an_edit_cuts_a_glide_short(app, slow_glide):
    slow_glide("weights = [-4, 1]")
    app.state.document.configure(degree=2)
    app.wait(lambda: app.state.playback.caught_up)
    assert app.state.model.basis.degree == 2


def test_a_question_takes_digits_at_once_and_leaves_the_lecturers_keys_alone(app):
    player = start(app)
    app.trigger("theme_dark")
    app.settle()
    app.keys("Right")
    app.wait(lambda: app.fit.step == 1)
    app.keys("Space")
    assert app.state.playback.playing
    for key in ("7", "Return"):
        app.keys(key)
    app.settle()
    assert player.typed == 7
    QTest.keyClicks(QApplication.focusWidget(), "-0.2")
    assert app.find("stage_number").text() == "-0.2"
    app.keys("PgDown")
    assert player.position == 0 and app.find("stage_reply").text().startswith("✓")


def test_the_keys_go_back_to_the_training_when_a_control_goes(app):
    player = start(app, 2)
    app.find("play_button").setFocus()
    player.go_to(1)
    app.settle()
    assert app.window.focusWidget() in (None, app.window)


def test_controls_under_the_words_leave_the_type_as_it_is(app, tmp_path):
    player = start(app, path=write(tmp_path, 'text = "a"', 'text = "b"\nshow = ["canvas", "sliders", "play"]'))
    size = app.find("stage_text").font().pixelSize()
    player.turn(1)
    app.settle()
    assert app.find("stage_text").font().pixelSize() == size


def test_a_task_can_wait_for_a_case(app, tmp_path):
    task = 'text = "x"\npoints = "penguin_sexes"\ntab = "decision"\npage = "predict"\ntry.text = "t"\ntry.done = "d"\n'
    task += 'try.until.case = { "Body mass (kg)" = { min = 5 }, Species = "Gentoo" }\nweights = "best"'
    player = start(app, path=write(tmp_path, task))
    for mass, species, done in ((4, "Gentoo", False), (6, "Adélie", False), (6, "Gentoo", True)):
        app.state.view.choose(CASE, {"Body mass (kg)": mass, "Species": species})
        app.settle()
        assert player.done == done


def test_a_dot_goes_to_its_step(app):
    player, dots = start(app), app.find("stage_dots")
    QTest.mouseClick(dots, LEFT, pos=dots.centre(3).toPoint())
    assert player.position == 3


def test_tab_never_reaches_what_is_out_of_sight(app):
    start(app, 2)
    for _ in range(12):
        app.keys("Tab")
        assert QApplication.focusWidget() in on_screen(app, QWidget)


@pytest.mark.parametrize("tab", sweep(TABS, "training", "decision"))
def test_every_part_can_be_shown(app, tmp_path, tab):
    tab = TABS[tab]
    parts = [(name, "") for name in CONTROLS if len(tab.pages) == 1]
    for key, page in tab.pages.items():
        parts += [
            (name, f'points = "clouds"\nweights = "zero"\ntab = "{tab.name}"\npage = "{key}"')
            for name in page.highlights
        ]
    player = start(app, path=write(tmp_path, *(f'text = "x"\nshow = ["{name}"]\n{where}' for name, where in parts)))
    for position, (name, _) in enumerate(parts):
        player.go_to(position)
        app.settle()
        assert app.find("lesson").isAncestorOf(app.find(object_name(name))), name


def test_a_derivation_opens_on_the_users_own_points_and_changes_nothing(app):
    app.load(data := clouds())
    app.trigger("derive_gradient")
    app.settle()
    assert app.state.data is data and app.state.suspended is None
    assert app.find("stage_question").text() == DERIVATIONS["gradient"].question
    app.press_button("×", app.find("lesson"))
    assert app.state.data is data and len(plots(app)) == 4


def test_each_derivation_opens_from_its_tab(app):
    app.load(clouds())
    opened = set()
    for tab in TABS.values():
        app.state.view.tab = tab.name
        app.settle()
        for why in [each for each in on_screen(app, QAbstractButton) if each.objectName() == "why"]:
            why.menu().aboutToShow.emit()
            for action in why.menu().actions():
                action.trigger()
                opened.add(app.window.lessons.step.derivation)
            app.window.lessons.leave()
    assert opened == set(DERIVATIONS)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ('text = "x"\nshow = ["derivation"]', "no derivation"),
        ('text = "x"\nshow = ["step_update"]', "not on this step's page"),
        ('text = "x"\nshow = ["lost"]', "show"),
        ('derivation = "gradient"\nshow = []', "needs the stage"),
        ('caption = "x"', "missing"),
        ('text = "x"\nthen.play = true', "has none"),
        ('text = "x"\nnumber = {value = 1, reply = "r"}\ntry = {text = "t", until.step = 1, done = "d"}', "one thing"),
    ],
)
def test_a_mistake_is_named_with_its_step(tmp_path, step, words):
    with pytest.raises(InputError, match=f"Step 2.*{words}"):
        read_lesson(write(tmp_path, 'text = "fine"', step))


def accent_near(app, x, y):
    """How many pixels of the accent colour the canvas has round a place."""
    canvas, accent = app.find("canvas"), app.state.look.theme.accent
    picture, spot = canvas.grab().toImage(), canvas.frame.point(x, y).toPoint()
    around = product(range(spot.x() - 4, spot.x() + 5), range(spot.y() - 4, spot.y() + 5))
    return sum(picture.pixelColor(*at).name() == accent.lower() for at in around)


def test_the_canvas_marks_the_probe(app):
    player = app.window.lessons
    player.start_named("classes")
    player.go_to(next(at for at, step in enumerate(player.lesson.steps) if step.setup.probe is not None))
    app.settle()
    first, second = player.setup.probe, player.step.outcome.probe
    assert accent_near(app, *first) and not accent_near(app, *second)
    app.keys("PgDown")
    app.settle()
    assert accent_near(app, *second) and not accent_near(app, *first)


def test_the_marked_point_is_read_off_the_curve_only_once_the_answer_is_out(app):
    app.window.lessons.start_named("sigmoid")
    app.settle()
    assert not accent_near(app, 6, expit(2))
    app.keys("PgDown")
    app.settle()
    assert accent_near(app, 6, expit(2))


def test_a_short_lesson_can_follow_a_late_step_of_a_long_one(app, tmp_path):
    app.window.lessons.start_named("gradient")
    app.window.lessons.go_to(9)
    app.settle()
    seen, player = [], app.window.lessons
    player.before_a_move = lambda _: seen.append(player.step)  # as any widget may, when the move draws it
    open_file(app, write(tmp_path, 'text = "One"'))
    assert seen == list(player.lesson.steps)


@pytest.mark.parametrize(
    ("heading", "lines"),
    [
        ("在同一院系内，女性也吃亏吗？", ["在同一院系内，", "女性也吃亏吗？"]),
        ("这一行在似然函数中的因子是什么？", ["这一行在似然函数中的", "因子是什么？"]),
        ("学多久，才够？", ["学多久，才够？"]),
    ],
)
def test_a_chinese_heading_breaks_after_a_phrase(heading, lines):
    assert two_lines(heading, len, 12).split("\n") == lines


def test_no_chinese_character_is_left_alone_on_the_last_line():
    assert without_orphan("它们合称为梯度。").replace("\N{WORD JOINER}", "-") == "它们合称为梯-度。"
    assert without_orphan("乘以学时，再取平均。").replace("\N{WORD JOINER}", "-") == "乘以学时，再-取-平-均。"
    assert without_orphan("the probability p.") == "the probability\N{NO-BREAK SPACE}p."


def test_an_equation_breaks_only_when_it_is_long_and_then_before_its_equals_sign():
    assert unbroken("so z = x − 4").count(" ") == 1
    assert unbroken("∂J/∂w").split("\N{WORD JOINER}") == ["∂J/", "∂w"]
    assert [part[0] for part in unbroken("(0.5 − 1 + 1.5 − 2) / 4 = −0.25").split(" ")] == ["(", "="]
