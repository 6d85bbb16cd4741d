"""The words around a lesson's own."""

import re

from lrgui.core.messages import tr
from lrgui.lessons.course import course
from lrgui.lessons.lesson import Step, Text


def lesson_title(name: str | None, title: Text) -> str:
    return f"{list(course()).index(name) + 1}. {title}" if name else str(title)


def unbroken(text: object) -> str:
    """A line should not end in the middle of “z = x + 1”."""
    return re.sub(r" ([=≈+−×/:]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", str(text))


def reply(step: Step, answer: int | None, done: bool) -> tuple[str, str]:
    """The line under the text, and the role that styles it. A sign says what the colour says."""
    if step.task:
        return (f"✓ {unbroken(step.task.done)}", "good") if done else (f"▶ {unbroken(step.task.text)}", "accent")
    if answer is None:
        return tr("Choose one.") if step.answers else "", "muted"
    chosen = step.answers[answer]
    sign, role = ("✓", "good") if chosen.right else ("✗", "warning")
    return f"{sign} {unbroken(chosen.reply)}", role


def all_replies(step: Step) -> set[str]:
    return {reply(step, answer, done)[0] for answer in (None, *range(len(step.answers))) for done in (False, True)}
