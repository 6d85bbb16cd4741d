"""Every derivation by its name, in the order of teaching."""

from lrgui.views.derivations.chapters.descent import DESCENT
from lrgui.views.derivations.derivation import Derivation

DERIVATIONS: dict[str, Derivation] = DESCENT
