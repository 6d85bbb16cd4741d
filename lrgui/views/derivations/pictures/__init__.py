"""The picture beside each derivation."""

from lrgui.drawing.live import LiveState
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.derivations.pictures.curve import CurvePicture
from lrgui.views.derivations.pictures.picture import Picture

_KINDS: dict[str, type[Picture]] = {
    "curve": CurvePicture,
}


def build_picture(state: LiveState, name: str) -> Picture:
    derivation = DERIVATIONS[name]
    return _KINDS[derivation.picture](state, derivation)
