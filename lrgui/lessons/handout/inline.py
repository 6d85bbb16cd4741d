"""A run inside another page, such as a notebook.

The other page runs no script for it. The frame's height follows from its width by CSS alone, and inside it the
pictures take whatever room the words leave, so nothing ever scrolls.
"""

import io
import math
from collections.abc import Mapping
from html import escape

from PIL import Image

from lrgui.core.messages import tr
from lrgui.lessons.handout.budget import INLINE_BYTES, INLINE_FRAMES, Detail, within_budget
from lrgui.lessons.handout.contents import Clip
from lrgui.lessons.handout.page import document, figure, tag

AROUND = 100  # pixels of height for the buttons, the status and the margins
LINE, LETTERS = 24, 110  # and for each line of a remark, of about so many bytes
SIDES = 44  # of width, beside and between the pictures


def inline_frame(run: Clip, colours: Mapping[str, str]) -> str:
    pictures = [picture for frame in run.frames for picture in frame.pictures]
    across = max(len(frame.pictures) for frame in run.frames)
    shape = max(picture.height / picture.width for picture in pictures) / across
    width = across * max(picture.width for picture in pictures) + SIDES
    lines = math.ceil(max(len(frame.remark.encode()) for frame in run.frames) / LETTERS)
    fixed = AROUND + LINE * lines - round(shape * SIDES)
    title = tr("The run, step by step")

    def write(detail: Detail) -> str:
        inner = document(title, [tag("section", figure("shown", "", run, detail))], colours, "inline.css")
        return (
            f'<div style="max-width:{width}px">'
            f'<div style="position:relative;padding-top:calc({shape:.2%} + {fixed}px)">'
            f'<iframe sandbox="allow-scripts" title="{escape(title)}" '
            'style="position:absolute;top:0;left:0;width:100%;height:100%;margin:0;border:0;border-radius:8px" '
            f'srcdoc="{escape(inner)}"></iframe></div></div>'
        )

    return within_budget(write, INLINE_BYTES, INLINE_FRAMES)


def still(run: Clip) -> bytes:
    """The last frame as a small PNG."""
    pictures = run.frames[-1].pictures
    whole = Image.new("RGB", (sum(each.width for each in pictures), max(each.height for each in pictures)), "white")
    left = 0
    for picture in pictures:
        with Image.open(io.BytesIO(picture.webp.result())) as image:
            whole.paste(image.resize((picture.width, picture.height), Image.Resampling.LANCZOS), (left, 0))
        left += picture.width
    whole.quantize(128, Image.Quantize.FASTOCTREE).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
