"""An animated GIF."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lrgui.formats.atomic import atomic_write

Pixels = NDArray[np.uint8]  # [rows, columns, 3]

COLOURS = 255  # one more is kept for "as in the frame before", which is what makes the file small
SAMPLED_FRAMES = 12


def write_gif(
    path: Path,
    frames: Sequence[Pixels],
    milliseconds: Sequence[int],
    progress: Callable[[float], None] = lambda share: None,
    colours: int = COLOURS,
) -> None:
    """It loops. All frames share one palette and are not dithered, so what stands still does not shimmer."""
    from PIL import Image

    palette = _palette(frames, colours)
    lookup = _Lookup(palette)
    images: list[Image.Image] = []
    for frame in frames:
        progress(0.8 * len(images) / len(frames))
        images.append(Image.fromarray(lookup.indices(frame)))
        images[-1].putpalette(palette.tobytes())
    with atomic_write(path) as file:
        images[0].save(file, "GIF", save_all=True, append_images=images[1:], duration=list(milliseconds), loop=0)
        progress(1)  # the last chance to cancel


def _codes(frame: Pixels) -> NDArray[np.int32]:
    """One number for each pixel's colour."""
    return frame[..., 0].astype(np.int32) << 16 | frame[..., 1].astype(np.int32) << 8 | frame[..., 2]


def _colours(codes: NDArray[np.integer]) -> Pixels:
    return np.stack([codes >> 16, codes >> 8 & 255, codes & 255], axis=-1).astype(np.uint8)


def _palette(frames: Sequence[Pixels], size: int) -> Pixels:
    """Again and again, the colour that is worst served so far, by its error and its area. Flat areas come out exact."""
    sampled = np.unique(np.linspace(0, len(frames) - 1, SAMPLED_FRAMES).astype(int))
    codes, counts = np.unique([_codes(frames[at]) for at in sampled], return_counts=True)
    colours = _colours(codes)
    channels, errors = colours.T.astype(np.float32, order="C"), np.full(len(codes), 1e6)
    chosen: list[int] = []
    while len(chosen) < min(size, len(codes)):
        chosen.append(int((errors * counts).argmax()))
        errors = np.minimum(errors, ((channels - channels[:, chosen[-1:]]) ** 2).sum(axis=0))
    return colours[chosen]


class _Lookup:
    """The nearest palette entry of each colour met. Pillow's own is so coarse that white comes out grey."""

    def __init__(self, palette: Pixels) -> None:
        self._palette = palette.astype(np.float32)
        self._table = np.full(1 << 24, COLOURS, np.uint8)

    def indices(self, frame: Pixels) -> NDArray[np.uint8]:
        codes = _codes(frame)
        new = np.unique(codes[self._table[codes] == COLOURS])
        distances = (self._palette**2).sum(axis=1) - 2 * _colours(new).astype(np.float32) @ self._palette.T
        self._table[new] = distances.argmin(axis=1)
        return self._table[codes]
