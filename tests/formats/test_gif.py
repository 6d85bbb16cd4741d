import numpy as np
import pytest
from PIL import Image, ImageSequence

from lrgui.formats.gif import write_gif


def read(path):
    with Image.open(path) as image:
        return [(np.array(frame.convert("RGB")), frame.info["duration"]) for frame in ImageSequence.Iterator(image)]


def test_few_colours_come_back_exactly(tmp_path):
    frames = list(np.random.default_rng(0).choice(np.array([0, 3, 128, 252, 255], np.uint8), (3, 20, 31, 3)))
    write_gif(tmp_path / "a.gif", frames, [100, 50, 2000])
    pixels, durations = zip(*read(tmp_path / "a.gif"), strict=True)
    assert np.array_equal(pixels, frames)
    assert durations == (100, 50, 2000)


def test_many_colours_stay_close_and_white_stays_white(tmp_path):
    frames = np.full((2, 90, 120, 3), 255, np.uint8)
    frames[:, :45, :, 0] = np.arange(120) + 100
    frames[:, :45, :, 1] = np.arange(45)[:, None] + 150
    frames[1, :45, :, 2] = 240
    write_gif(tmp_path / "a.gif", list(frames), [100, 100])
    pixels = np.array([frame for frame, _ in read(tmp_path / "a.gif")])
    assert (pixels[:, 45:] == 255).all()
    assert np.abs(pixels.astype(int) - frames).max() <= 10


def test_giving_up_at_the_last_moment_keeps_the_old_file(tmp_path):
    def progress(share):
        if share == 1:
            raise KeyboardInterrupt

    (path := tmp_path / "a.gif").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_gif(path, [np.zeros((4, 4, 3), np.uint8)], [100], progress)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
