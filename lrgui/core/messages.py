"""Text for people: its translation, and the error that carries it."""

import gettext

LANGUAGES = {"en": "English", "zh": "简体中文"}

_language = "en"
_catalogue = gettext.NullTranslations()


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is shown as it is."""


def language() -> str:
    return _language


def set_language(code: str) -> None:
    """The language of all that lrgui says from now on: en or zh."""
    global _language, _catalogue
    if code not in LANGUAGES:
        message = tr("{name} must be {wanted}, not {value}.")
        raise InputError(message.format(name="code", wanted=" / ".join(LANGUAGES), value=repr(code)))
    _language, _catalogue = code, gettext.NullTranslations()
    if code != "en":
        from importlib.resources import files  # slow to import, and English needs none of it

        _catalogue = gettext.translation("lrgui", str(files("lrgui_resources") / "translations"), [code])


def tr(text: str, /, **values: object) -> str:
    """Translate a literal English `text`, then fill in its {placeholders}.

    A word with two senses is told apart by a hint that is never shown, as in "Training##tab".
    """
    translated = _catalogue.gettext(text).partition("##")[0]
    return translated.format(**values) if values else translated


def phrase(text: str) -> str:
    """Mark text in a table for the catalogue; `tr` translates it when it is shown."""
    return text
