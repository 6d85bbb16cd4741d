"""The HTML. It is built as a tree, so text is only ever text. Without its script, it shows everything, as in print."""

import base64
import hashlib
import json
from collections.abc import Mapping, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from lrgui.core.messages import language, tr
from lrgui.lessons.handout.budget import Detail, thinned, within_budget
from lrgui.lessons.handout.contents import Clip, Drawing, Frame, Section
from lrgui.lessons.lesson import Step
from lrgui.lessons.wording import reply, step_words, unbroken

Child = Element | None


def page(title: str, sections: Sequence[Section], colours: Mapping[str, str]) -> str:
    """`colours` are the style sheet's variables."""
    tasks = tr("▶ marks a task to try in lrgui itself.") * any(each.step.task for each in sections)

    def write(detail: Detail) -> str:
        steps = [_section(each, at, len(sections), detail) for at, each in enumerate(sections, 1)]
        heading = tag("h1", text=title) if title else None
        footer = tag("footer", text=tr("Drawn by lrgui"))
        return document(title, [heading, _words("p.lead", tasks), *steps, footer], colours)

    return within_budget(write)


def document(title: str, contents: Sequence[Child], colours: Mapping[str, str], *more_style: str) -> str:
    """`more_style` names style sheets in this folder."""
    folder = files("lrgui.lessons.handout")
    variables = "".join(f"--{name}: {colour}; " for name, colour in colours.items())
    sheets = ((folder / name).read_text("utf-8") for name in ("page.css", *more_style))
    style, script = f":root {{ {variables}}}\n" + "".join(sheets), (folder / "page.js").read_text("utf-8")
    policy = f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}; "
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy + "base-uri 'none'; form-action 'none'"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", text=title or "lrgui"),
        tag("link", rel="icon", href="data:,"),  # or the browser asks the server for one
        tag("style", text=style),
    )
    body = tag("body", tag("main", *contents), tag("script", text=script))
    root = tag("html", head, body, lang={"zh": "zh-Hans"}.get(language(), language()))
    html = tostring(root, "unicode", method="html")
    return f"<!doctype html>\n{html}\n".encode(errors="replace").decode()  # a file's name may not be Unicode


def tag(spec: str, /, *children: Child, text: str = "", **attributes: object) -> Element:
    """`spec` is the name and the classes, as in "p.reply.good"."""
    name, *classes = filter(None, spec.split("."))
    given = {"class": " ".join(classes) or None} | attributes
    element = Element(name, {key.replace("_", "-"): str(value) for key, value in given.items() if value is not None})
    element.text = text
    element.extend(child for child in children if child is not None)
    return element


def _words(spec: str, text: object) -> Child:
    return tag(spec, text=unbroken(text)) if str(text) else None


def _button(classes: str, text: str, **attributes: object) -> Element:
    return tag(f"button.{classes}", text=text, type="button", **attributes)


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _section(section: Section, number: int, count: int, detail: Detail) -> Element:
    step, (question, text) = section.step, step_words(section.step)
    formula = tag("p.formula", _image(section.formula, detail)) if section.formula else None
    place = _words("p.place", f"{number} / {count}" * (count > 1))
    shown, outcome = section.shown, section.outcome
    figures = [figure("shown", tr("At first") if outcome else "", shown, detail, step.setup and step.setup.highlight)]
    figures += [figure("outcome", tr("What happens"), outcome, detail)] if outcome else []
    widest = max(len(frame.pictures) for clip in (shown, outcome) if clip for frame in clip.frames)
    layout = {0: "bare", 1: "beside"}.get(widest, "below")
    parts = [
        _unless_empty("div.work", _lines(section, detail), _asking(step)),
        tag("div.figures", *figures, _words("p.caption", step.caption)) if widest else None,
    ]
    return tag(
        f"section.{layout}.{'derives' * bool(section.lines)}",
        _unless_empty("div.intro", place, _words("h2", question), _words("p", text), formula),
        *(reversed(parts) if section.lines else parts),  # on a phone, a picture is next to what changes it
        id=f"step-{number}",
    )


def _unless_empty(spec: str, *children: Child) -> Child:
    return element if len(element := tag(spec, *children)) else None


def _image(drawing: Drawing, detail: Detail) -> Element:
    alt = drawing.alt[: round(30 + 1000 * detail.scale)]
    return tag("img", alt=alt, width=drawing.width, height=drawing.height, src=drawing.address(detail.scale))


def figure(kind: str, label: str, clip: Clip, detail: Detail, highlight: object = None) -> Element:
    frames = thinned(clip.frames, detail.frames) if clip.is_run else clip.frames
    by_line = len(frames) > 1 and not clip.is_run
    labels = [tr("Line {number}", number=at + 1) if by_line else label for at in range(len(frames))]
    return tag(
        f"figure.{kind}.{'run' * clip.is_run}",
        _player(len(frames), highlight, at_end=clip.at_end) if clip.is_run else None,
        tag("div.frames", *(_frame(*each, detail) for each in zip(frames, labels, strict=True))),
    )


def _frame(frame: Frame, label: str, detail: Detail) -> Element:
    return tag(
        "div.frame",
        _words("p.label", label),
        _status(frame),
        tag("div.pictures", *(_image(picture, detail) for picture in frame.pictures)),
        _words("p.remark", frame.remark),
        data_values=json.dumps(frame.values, ensure_ascii=False) if frame.values else None,
    )


def _status(frame: Frame) -> Child:
    if not frame.ringed:
        return _words("p.status", frame.status)
    before, _, after = frame.status.partition(frame.ringed)
    ringed = tag("span.ringed", text=unbroken(frame.ringed))
    ringed.tail = unbroken(after)
    return tag("p.status", ringed, text=unbroken(before))


def _player(count: int, highlight: object, *, at_end: bool) -> Element:
    play, timeline = (".ringed" * (highlight in parts) for parts in (("play",), ("timeline", "step")))
    button = _button(f"play.primary{play}", tr("Play"), data_play=tr("Play"), data_pause=tr("Pause"))
    last = count - 1
    slider = tag(f"input{timeline}", type="range", min=0, max=last, value=last * at_end, aria_label=tr("Timeline"))
    return tag("div.player.control", button, slider)


def _lines(section: Section, detail: Detail) -> Child:
    if not section.lines:
        return None
    lines, rows = section.step.lines, []
    values = section.shown.frames[-1].values or [""] * len(lines)
    for line, drawing, value in zip(lines, section.lines, values, strict=True):
        parts = _image(drawing, detail), tag("span.value", text=value), tag("span.reason", text=tr(line.reason))
        rows.append(tag("li", tag(f"button.line.{'goes-on' * line.latex.startswith('=')}", *parts, type="button")))
    buttons = _button("next.primary", tr("Next line")), _button("all", tr("Show all lines"))
    return tag("div.derivation", tag("ol", *rows), tag("p.buttons.control", *buttons))


def _asking(step: Step) -> Child:
    """What is `said` appears when the button before it is pressed."""

    def said(classes: str, answer: int | None = None, typed: float | None = None, *, done: bool = False) -> Element:
        text, role = reply(step, answer, done, typed)
        return tag(f"p.{classes}.{role}", text=text)

    if step.answers:
        choices = (
            tag(f"li.{'right' * answer.right}", _button("answer", str(answer.text)), said("said", at))
            for at, answer in enumerate(step.answers)
        )
        return tag("ul.asking.answers", *choices, aria_live="polite")
    if number := step.number:
        low, high = number.accepted
        name = tr("Your answer")
        field = tag("input", type="text", aria_label=name, placeholder=name, autocomplete="off")
        buttons = _button("check.primary", tr("Check##answer")), _button("solve", tr("Show the answer"))
        value = f"{number.value:.12g}".replace("-", "−")
        return tag(
            "div.asking.number",
            tag("p.buttons.control", field, *buttons),
            tag("p.key", text=tr("Answer: {value}", value=value)),
            said("said.right", typed=number.value),
            said("said.wrong.control", typed=float("inf")),
            tag("p.said.unread.control.muted", text=tr("Type a number, such as 0.25 or −3.")),
            aria_live="polite",
            data_low=low,
            data_high=high,
            data_value=value,
        )
    if step.task:
        solve = tag("p.buttons.control", _button("solve", tr("Show the solution")))
        return tag("div.asking.task", said("goal"), solve, said("said.right", done=True), aria_live="polite")
    return None
