"""The words around a lesson's own."""

import math
import re
from collections.abc import Callable
from itertools import product

from lrgui.app.text import GLYPHS
from lrgui.core.messages import tr
from lrgui.lessons.course import course
from lrgui.lessons.lesson import Step, Text
from lrgui.views.derivations.options import DERIVATIONS

LONG_SIDE = 20  # characters of an equation, after which a line may end before the =
HAN = "[\u4e00-\u9fff]"


def lesson_title(name: str | None, title: Text) -> str:
    return f"{list(course()).index(name) + 1}. {title}" if name else str(title)


def step_words(step: Step) -> tuple[str, str]:
    """Its question and its text. A derivation brings its own."""
    derivation = DERIVATIONS.get(step.derivation)
    question, text = (tr(derivation.question), tr(derivation.lead)) if derivation else ("", "")
    return str(step.question) or question, str(step.text) or text


def step_title(step: Step) -> str:
    return next(filter(None, step_words(step)))


def unbroken(text: object) -> str:
    """A line should not end in the middle of “z = x + 1” or “a pass ▲”."""
    text = re.sub(r" ([=≈+−×/:]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", str(text))
    text = text.replace("/∂", "/\N{WORD JOINER}∂")
    text = re.sub(rf"(?<=ln) |(?<=[a-z]) (?=[{''.join(GLYPHS)}])", "\N{NO-BREAK SPACE}", text)
    return re.sub(rf"([!-ÿ−×]{{{LONG_SIDE}}})\N{{NO-BREAK SPACE}}=", r"\1 =", text)


def without_orphan(text: str) -> str:
    """No letter or Chinese character is alone on the last line. A short last clause of Chinese stays whole."""
    text = re.sub(r" (?=\w\W?$)", "\N{NO-BREAK SPACE}", text)
    ending = rf"(?:(?<=[，。：；？]){HAN}{{2,8}}|{HAN}{{2}})(?=(\N{{NO-BREAK SPACE}}\w)?\W*$)"
    return re.sub(ending, lambda found: "\N{WORD JOINER}".join(found[0]), text)


def two_lines(heading: str, width_of: Callable[[str], int], room: int) -> str:
    """Chinese has no spaces, so a heading that needs two lines is broken after a phrase, where one ends in time."""
    if width_of(heading) < room:
        return heading
    ends = [found.end() for pattern in ("[，：；]", "的 ?") for found in re.finditer(pattern, heading)]
    halves = ((heading[:end], heading[end:]) for end in ends)
    fitting = ("\n".join(two) for two in halves if all(room / 4 < width_of(half) < room for half in two))
    return next(fitting, without_orphan(heading))


def reply(step: Step, answer: int | None, done: bool, typed: float | None = None) -> tuple[str, str]:
    """The line under the text, and the role that styles it. A sign says what the colour says."""
    if step.task:
        return (f"✓ {unbroken(step.task.done)}", "good") if done else (f"▶ {unbroken(step.task.text)}", "accent")
    if number := step.number:
        if typed is None:
            return tr("Type a number, and press Enter."), "muted"
        hint = unbroken(number.hint) or tr("Not quite. Try again.")
        return (f"✓ {unbroken(number.reply)}", "good") if number.accepts(typed) else (f"✗ {hint}", "warning")
    if answer is None:
        return tr("Choose one.") if step.answers else "", "muted"
    chosen = step.answers[answer]
    sign, role = ("✓", "good") if chosen.right else ("✗", "warning")
    return f"{sign} {unbroken(chosen.reply)}", role


def all_replies(step: Step) -> set[str]:
    numbers = (None, step.number.value, math.inf) if step.number else (None,)
    return {reply(step, *each)[0] for each in product((None, *range(len(step.answers))), (False, True), numbers)}
