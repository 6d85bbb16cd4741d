"""What the canvas and the first tab draw besides the points. A lesson leaves out what it has not yet introduced."""

from lrgui.app.view import Option, View
from lrgui.core.messages import phrase
from lrgui.core.validation import listing, one_of

TITLES = {
    "equation": phrase("Equation of the probability"),
    "score": phrase("Equation of the score"),
    "readout": phrase("Numbers under the pointer"),
    "odds": phrase("Odds under the pointer"),
    "sides": phrase("Each side in one colour"),
    "shading": phrase("Shading by probability"),
    "boundary": phrase("Decision boundary"),
    "contours": phrase("Lines at p = 0.1 and 0.9"),
    "arrow": phrase("The arrow w"),
    "trail": phrase("Earlier steps"),
    "rings": phrase("Rings on mistakes"),
    "curve": phrase("Curve of the probability"),
    "half": phrase("Line at the threshold"),
    "least_squares": phrase("Least-squares line"),
    "residuals": phrase("Residual sticks"),
    "lowest": phrase("Lowest possible loss"),
}
CLASSIC = ("least_squares", "residuals")  # additions to the usual picture
USUAL = frozenset(TITLES) - {"score", "sides", *CLASSIC}
RIVALS = ({"equation", "score"}, {"shading", "sides"})  # they take the same place
LAYERS = Option[list[str] | None](
    "layers", listing(one_of(*TITLES), 0, len(TITLES)), None, "All that is drawn besides the points"
)

Layers = frozenset[str]


def drawn(view: View) -> Layers:
    chosen = view[LAYERS]
    return USUAL if chosen is None else frozenset(chosen)


def choose_layers(view: View, layers: Layers) -> None:
    view.choose(LAYERS, None if layers == USUAL else [name for name in TITLES if name in layers])


def toggle_layer(view: View, name: str) -> None:
    layers, rivals = drawn(view), next((each for each in RIVALS if name in each), set())
    choose_layers(view, layers - {name} if name in layers else layers - rivals | {name})


def with_nothing_left_out(view: View) -> Layers:
    return USUAL | drawn(view).intersection(CLASSIC)


def line_stands_alone(layers: Layers) -> bool:
    """The least-squares line is then the model that the equation, the rings and the sticks speak of."""
    return "least_squares" in layers and not layers & {"curve", "boundary", "shading", "sides"}
