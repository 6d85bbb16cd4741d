"""Tighter margins, for plots that share a card."""

from lrgui.drawing.plot import Plot


def stand_beside(*plots: Plot) -> None:
    """For plots of half the width, which have no title along y."""
    for plot in plots:
        px = plot.look.px
        plot.y_axis.setWidth(px(28))
        plot.setMinimumHeight(px(140))  # a short window scrolls rather than flattening them
        plot.plotItem.layout.setContentsMargins(0, px(plot.heading_height), px(8), px(19))


def stand_above(*plots: Plot) -> None:
    """For plots that leave the title along x to the one below."""
    for plot in plots:
        plot.plotItem.layout.setContentsMargins(0, plot.look.px(plot.heading_height), plot.look.px(16), 0)
