"""What has been drawn for a handout."""

import base64
import io
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from PIL import Image

from lrgui.lessons.lesson import Step

QUALITY = 78
_COMPRESSOR = ThreadPoolExecutor(2)


@dataclass(frozen=True)
class Drawing:
    alt: str
    width: int  # in the page's pixels; the image itself has more
    height: int
    webp: Future[bytes]
    svg: bytes = b""  # of a formula

    def address(self, scale: float) -> str:
        """With `scale` times as many pixels each way."""
        kind, content = ("svg+xml", self.svg) if self.svg and scale == 1 else ("webp", self.webp.result())
        if scale < 1:
            with Image.open(io.BytesIO(content)) as image:
                size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
                content = _compressed(image.resize(size, Image.Resampling.BICUBIC))
        return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def as_webp(image: Image.Image) -> Future[bytes]:
    """On another core, while the next picture is being drawn."""
    return _COMPRESSOR.submit(_compressed, image)


def _compressed(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "WEBP", quality=QUALITY, method=2)
    return file.getvalue()


@dataclass(frozen=True)
class Frame:
    pictures: tuple[Drawing, ...]  # side by side where there is room
    status: str  # such as the step of training
    values: tuple[str, ...] = ()  # of a derivation's lines
    remark: str = ""  # on how a run has ended
    ringed: str = ""  # the piece of the status that the step is about


@dataclass(frozen=True)
class Clip:
    """One frame, one for each line of a derivation, or those of a run."""

    frames: tuple[Frame, ...]
    is_run: bool = False
    at_end: bool = True  # a run is first seen finished, unless it is the reader who is to start it


@dataclass(frozen=True)
class Section:
    step: Step
    shown: Clip
    outcome: Clip | None = None
    formula: Drawing | None = None
    lines: tuple[Drawing, ...] = ()
