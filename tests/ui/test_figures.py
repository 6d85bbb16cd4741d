import shutil
import subprocess
import threading

import numpy as np
import pytest
from driver import clouds, spin
from PIL import Image, ImageSequence
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from lrgui.ui.figures.film import Recording, filmed_steps
from lrgui.ui.figures.still import Figure, as_pixels


def answer(app, path):
    dialog = next(each for each in app.window.findChildren(QFileDialog) if each.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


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
        inner = image.crop((margin, margin, image.width - margin, image.height - margin))
        assert difference(inner, on_screen(app, "canvas")) < 1.5
    assert "图.png" in app.state.view.notice.text


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Poppler is not installed")
def test_a_pdf_shows_the_same_and_its_text_is_text(app, tmp_path):
    app.load(clouds())
    app.trigger("save_figure")
    answer(app, tmp_path / "all.pdf")
    subprocess.run(["pdftoppm", "-png", "-singlefile", "all.pdf", "all"], cwd=tmp_path, check=True)
    with Image.open(tmp_path / "all.png") as page:
        assert difference(page, Image.fromarray(as_pixels(Figure(app.window.plot_area.plots()).image()))) < 2
    text = subprocess.run(["pdftotext", "all.pdf", "-"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert "distribution" in text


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


@pytest.mark.parametrize(("action", "name"), [("save_figure", "a.svg"), ("record", "a.mp4")])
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
