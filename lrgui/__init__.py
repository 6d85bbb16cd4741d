"""See and teach logistic regression.

model = lrgui.fit(X, y)
model.coef, model.intercept, model.status, model.predict_proba(X)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lrgui.api import check, fit, load, save
    from lrgui.core.messages import InputError, set_language
    from lrgui.core.model import FittedModel
    from lrgui.showing import show

    __version__: str

__all__ = ["FittedModel", "InputError", "check", "fit", "load", "save", "set_language", "show"]

# Each name is imported when first used, so that `import lrgui` does not wait for NumPy.
_HOMES = {
    "check": "api",
    "fit": "api",
    "load": "api",
    "save": "api",
    "set_language": "core.messages",
    "show": "showing",
    "InputError": "core.messages",
    "FittedModel": "core.model",
}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals().setdefault(name, getattr(import_module(f"{__name__}.{_HOMES[name]}"), name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, "__version__"})
