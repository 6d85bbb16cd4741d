"""The picture beside each derivation."""

from lrgui.drawing.live import LiveState
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.derivations.pictures.picture import Picture


def build_picture(state: LiveState, name: str) -> Picture:
    return Picture(state, DERIVATIONS[name])
