import shutil
import subprocess
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from canvas_cases import passengers
from driver import clouds, dataset, spin
from file_driver import open_file
from page_driver import show, take_steps, visible
from PIL import Image, ImageSequence
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QLineEdit, QPushButton
from sweep import thorough

from lrgui.drawing.number_table import NumberTable
from lrgui.drawing.plot import Plot
from lrgui.drawing.widgets import NOT_IN_FIGURES
from lrgui.ui.figures import PAGE
from lrgui.ui.figures.film import Recording, filmed_steps
from lrgui.ui.figures.still import Figure, as_pixels
from lrgui.ui.files.workspace import SAVES
from lrgui.views.tabs import TABS

PAGES = [page for tab in TABS.values() for page in tab.pages]
SOME_PAGES = ["training", "points", "loss_surface", "coefficients"]
some_pages_or_all = pytest.mark.parametrize("pages", [SOME_PAGES, *thorough(PAGES)], ids=["some", "all"])


def answer(app, path):
    dialog = next(each for each in app.window.findChildren(QFileDialog) if each.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    app.state.jobs.finish(SAVES)


def difference(first, second):
    """The mean, from 0 to 255, of two pictures made small."""
    small = [np.asarray(each.convert("RGB").resize((150, 90), Image.Resampling.BOX), float) for each in (first, second)]
    return np.abs(small[0] - small[1]).mean()


def on_screen(app, name):
    return Image.fromarray(as_pixels(app.find(name).grab().toImage()))


def test_a_png_is_the_plot_at_a_high_resolution(app, tmp_path):
    app.load(clouds())
    app.window.figures.save(["canvas"])
    answer(app, tmp_path / "图")
    with Image.open(tmp_path / "图.png") as image:
        assert image.width >= 2400
        margin = 6 * image.width // (app.window.canvas.width() + 12)
        inner = image.crop((margin, margin, image.width - margin, margin + margin // 6 * app.window.canvas.height()))
        assert difference(inner, on_screen(app, "canvas")) < 1.5
    assert "图.png" in app.state.view.notice.text


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Poppler is not installed")
def test_a_pdf_shows_the_same_and_its_text_is_text(app, tmp_path):
    app.load(clouds())
    app.trigger("save_figure")
    answer(app, tmp_path / "all.pdf")
    subprocess.run(["pdftoppm", "-png", "-singlefile", "all.pdf", "all"], cwd=tmp_path, check=True)
    with Image.open(tmp_path / "all.png") as page:
        assert difference(page, Image.fromarray(as_pixels(Figure.of(app.window.plot_area, None).image()))) < 2
    text = subprocess.run(["pdftotext", "all.pdf", "-"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert "distribution" in text


def words_in(app, names, folder):
    Figure.of(app.window.plot_area, names).save(folder / "figure.svg")
    return [text.text for text in ElementTree.parse(folder / "figure.svg").iterfind(".//{*}text")]


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="librsvg is not installed")
@some_pages_or_all
def test_another_renderer_draws_every_page_as_the_image_has_it(app, tmp_path, pages):
    app.load(clouds(), holdout=0.3, optimizer="newton")
    app.trigger("save_figure")
    answer(app, tmp_path / "all.svg")
    assert len(ElementTree.parse(tmp_path / "all.svg").findall(".//{*}image")) == 1  # the shading alone
    for page in pages:
        show(app, page)
        figure = Figure.of(app.window.plot_area, None if page == "training" else [PAGE])
        figure.save(tmp_path / "all.svg")
        subprocess.run(["rsvg-convert", "-z", "2", "all.svg", "-o", "all.png"], cwd=tmp_path, check=True)
        with Image.open(tmp_path / "all.png") as drawn:
            both = drawn, Image.fromarray(as_pixels(figure.image(2)))
            small = [np.asarray(each.convert("L").reduce(48), float) for each in both]
        assert np.abs(small[0] - small[1]).max() < 12, page  # anywhere, so that one lost title would show


def test_the_legend_names_what_is_drawn_and_nothing_else(app, tmp_path):
    data = clouds()
    app.load(dataset(data.x, data.y, classes=("<b>&\x01", "及格")))
    plain = words_in(app, ["canvas"], tmp_path)
    assert {"及格", "ringed: classified wrongly", "decision boundary"} <= set(plain)
    assert "<b>&" in "".join(plain)
    assert "hollow: not trained on" not in plain
    assert not {"及格", "training"} & set(words_in(app, ["loss"], tmp_path))
    assert "used in this step" not in plain
    app.load(data, playing=False, optimizer="sgd")
    take_steps(app, 3)
    assert {"used in this step", "earlier steps"} <= set(words_in(app, ["canvas"], tmp_path))
    app.load(data, holdout=0.3)
    assert "hollow: not trained on" in words_in(app, ["canvas"], tmp_path)
    assert {"training", "held out"} <= set(words_in(app, ["loss"], tmp_path))


def test_a_plot_of_the_race_names_its_runners_even_when_it_fills_the_window(app, tmp_path):
    app.load(clouds())
    show(app, "race")
    app.window.plot_area.enlarge(app.find("race_losses"))
    app.settle()
    assert {"Gradient descent", "Newton"} <= set(words_in(app, None, tmp_path))


@some_pages_or_all
def test_every_page_is_exported_with_its_words_and_tables_and_without_its_buttons(app, tmp_path, pages):
    app.load(passengers(), optimizer="newton")
    for page in pages:
        show(app, page)
        words = words_in(app, [PAGE], tmp_path)
        written = "".join("".join(words).split())
        labels = [each.text() for each in visible(app, QLabel) if not each.property(NOT_IN_FIGURES)]
        texts = [text for text in labels if text != "nudge h"]  # a slider's, with no value
        texts += [cell for table in visible(app, NumberTable) for line in table.shown() for cell in line[1:]]
        texts += [each.text() for each in visible(app, QLineEdit)] + [each.title[:12] for each in visible(app, Plot)]
        assert [text for text in texts if "".join(text.split()) not in written] == [], page
        assert not {each.text() for each in visible(app, QPushButton) if not each.isCheckable()} & set(words), page


def test_a_figure_has_a_short_table_whole_and_says_what_it_leaves_of_a_long_one(app, tmp_path):
    app.load(clouds(20))
    show(app, "points", details=True)
    before = app.find("step_points").shown()
    assert "▲ 20" not in [line[0] for line in before]
    assert "▲20" in "".join(words_in(app, [PAGE], tmp_path)).replace(" ", "")
    assert app.find("step_points").shown() == before
    app.load(clouds(200))
    show(app, "points", details=True)
    assert f"lines 1 to {len(app.find('step_points').shown()) - 2} of 200" in words_in(app, [PAGE], tmp_path)


def test_a_lessons_stage_is_exported_and_not_the_window_behind_it(app, tmp_path):
    open_file(app, Path(__file__).parents[1] / "lessons/samples/lesson-v2.toml")
    words = words_in(app, None, tmp_path)
    assert "What is the score at 5 hours?" in " ".join(" ".join(words).split()) and "pass" in words
    assert not {"Sigmoid", "Next"} & set(words)


def test_a_copy_has_no_hover_marks(app):
    app.load(clouds())
    app.keys("Ctrl+Shift+C")
    plain = QApplication.clipboard().image()
    QApplication.clipboard().clear()
    app.hover(*app.state.data.x[3])
    assert app.state.view.hovered is not None
    app.keys("Ctrl+Shift+C")
    assert plain.width() >= 2400
    assert QApplication.clipboard().image() == plain
    QApplication.clipboard().clear()


@pytest.mark.parametrize(("action", "name"), [("save_figure", "a.bmp"), ("record", "a.mp4")])
def test_another_suffix_is_refused(app, tmp_path, action, name):
    app.load(clouds())
    app.trigger(action)
    answer(app, tmp_path / name)
    assert "must end in" in app.state.view.notice.text
    assert not list(tmp_path.iterdir())


def test_a_recording_runs_from_the_start_to_the_end_and_changes_nothing(app, tmp_path):
    app.load(clouds(), optimizer="newton", playing=False)
    start = Image.fromarray(as_pixels(Figure([app.window.canvas]).image(1)))
    app.trigger("play")
    app.settle()
    end, steps = Image.fromarray(as_pixels(Figure([app.window.canvas]).image(1))), app.fit.step
    app.state.playback.seek(2)
    app.settle()
    before = app.state.snapshot, app.state.playback.playing, len(app.state.document.undo_stack.done)
    app.window.figures.record(["canvas"])
    answer(app, tmp_path / "run.gif")
    app.wait(lambda: app.state.view.notice)
    with Image.open(tmp_path / "run.gif") as film:
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(film)]
    assert 4 <= len(frames) <= steps + 1
    assert max(difference(frames[0], start), difference(frames[-1], end)) < 1.5 < 5 < difference(start, end)
    assert (app.state.snapshot, app.state.playback.playing, len(app.state.document.undo_stack.done)) == before


def test_a_cancelled_recording_leaves_nothing(app, tmp_path):
    app.load(clouds())
    app.trigger("record")
    answer(app, tmp_path / "run.gif")
    app.wait(lambda: app.window.findChild(QDialog, "progress"))
    app.press_button("Cancel", app.find("progress"))
    app.wait(lambda: not app.window.findChild(Recording))
    app.settle()
    assert not list(tmp_path.iterdir())
    assert sum(thread.name == "trainer" for thread in threading.enumerate()) == 1


def test_closing_the_window_ends_a_recording(app, tmp_path):
    """The fixture fails if a thread is left."""
    app.load(clouds())
    app.trigger("record")
    answer(app, tmp_path / "run.gif")
    spin(50)
    assert app.window.findChild(Recording)


def test_with_no_run_it_says_so(app):
    app.trigger("record")
    assert "no run" in app.state.view.notice.text


@pytest.mark.parametrize("last", [0, 1, 59, 60, 1_000_000])
def test_a_film_has_both_ends_and_few_frames(last):
    steps = filmed_steps(last)
    assert (steps[0], steps[-1]) == (0, last)
    assert len(steps) <= 60
