"""Every derivation by its name, in the order of teaching."""

from lrgui.views.derivations.chapters.curvature import CURVATURE
from lrgui.views.derivations.chapters.descent import DESCENT
from lrgui.views.derivations.chapters.likelihood import LIKELIHOOD
from lrgui.views.derivations.chapters.model import MODEL
from lrgui.views.derivations.chapters.theory import THEORY
from lrgui.views.derivations.derivation import Derivation

DERIVATIONS: dict[str, Derivation] = MODEL | LIKELIHOOD | DESCENT | CURVATURE | THEORY
