"""What keeps a step from being played, in the editor's words rather than the file's."""

import re
from contextlib import suppress

from lrgui.core.messages import InputError, tr
from lrgui.core.validation import Keys, Mistake
from lrgui.lessons.reader import checked_formula
from lrgui.ui.authoring.draft import Draft


def problem(draft: Draft, step: Keys) -> str:
    try:
        draft.read(step)
    except Mistake as mistake:
        return _reworded(mistake)
    return ""


def _reworded(mistake: Mistake) -> str:
    place, missing = mistake.place, mistake.reason == tr("It is missing.")
    if found := re.fullmatch(r"answer\.(\d)\.(text|reply)", place):
        wanted = tr("Write answer {number}.") if found[2] == "text" else tr("Write the reply to answer {number}.")
        return wanted.format(number=found[1]) if missing else str(mistake)
    to_do = {
        "text": tr("Write a question or some text."),
        "number.value": tr("Type the right number."),
        "number.reply": tr("Write the reply to the right number."),
        "try.text": tr("Write the task."),
        "try.done": tr("Write what is said once the task is done."),
    }
    if missing and place in to_do:
        return to_do[place]
    if place == "answer":
        return tr("Tick the right answer.")
    if place.startswith("then."):
        return tr("What the answer reveals no longer suits this view. Set it again, or remove it.")
    names = {"text": tr("Text"), "formula": tr("Formula")}
    name = names.get(place.split(".")[0])
    return tr("“{key}”: {reason}", key=name, reason=mistake.reason) if name else str(mistake)


def formula_fits(latex: str) -> bool:
    with suppress(InputError):
        checked_formula(latex)
        return True
    return False
