import pytest
from driver import LEFT, clouds, spin
from page_driver import show
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sweep import thorough

from lrgui.drawing.plot import Plot
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.tabs import TABS


def layout(app):
    app.settle()
    shown = [plot for plot in app.window.findChildren(Plot) if not plot.viewport().visibleRegion().isEmpty()]
    return {plot.objectName(): (plot.mapTo(app.window, QPoint()), plot.size()) for plot in shown}


def fills(app, name):
    places = layout(app)
    return list(places) == [name] and places[name][1].width() > 0.95 * app.window.width()


def point_at(app, widget):
    for shift in (1, 0):
        QTest.mouseMove(app.window.windowHandle(), widget.mapTo(app.window, widget.rect().center() + QPoint(shift, 0)))
        spin()


@pytest.mark.parametrize("tab", ["training", "decision", *thorough(*sorted(TABS.keys() - {"training", "decision"}))])
def test_every_plot_fills_the_window_and_goes_back(app, tab):
    app.load(clouds(), optimizer="newton", holdout=0.25)
    app.state.view.tab = tab
    app.settle()
    for page in TABS[tab].pages:
        show(app, page)
        before = layout(app)
        for plot in app.window.plot_area.plots():
            app.keys("Shift+Z")
            assert fills(app, plot.objectName())
            assert plot.height() >= min(0.7 * app.window.height(), plot.maximumHeight())
        app.keys("Esc")
        assert layout(app) == before


def test_by_the_button_in_the_corner(app):
    before, corner = layout(app), app.find("enlarge_plot")
    for filled in (True, False):
        point_at(app, app.find("sigmoid"))
        point_at(app, corner)
        assert app.find("sigmoid").rect().contains(app.find("sigmoid").mapFromGlobal(corner.mapToGlobal(QPoint())))
        assert corner.isVisible()
        QTest.mouseClick(corner, LEFT)
        assert fills(app, "sigmoid") if filled else layout(app) == before
    point_at(app, app.find("pace"))
    assert not corner.isVisible()


def test_a_right_click_opens_a_menu_except_on_the_canvas(app):
    for name in ("canvas", "loss"):
        assert QApplication.activePopupWidget() is None
        viewport, at = app.find(name).viewport(), QPoint(100, 60)
        QApplication.sendEvent(
            viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, viewport.mapToGlobal(at))
        )
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    assert fills(app, "loss")


def test_it_stays_live_through_a_rebuild_and_gives_way_to_another_tab(app):
    app.load(clouds(), playing=False)
    app.window.plot_area.enlarge(app.find("loss"))
    app.trigger("theme_dark")
    assert fills(app, "loss")
    caption = app.find("loss").caption
    app.keys("Right")
    app.settle()
    assert app.find("loss").caption != caption
    app.keys("Ctrl+2")
    assert "canvas" in layout(app)
    app.keys("Ctrl+1")
    assert set(layout(app)) == {"canvas", "loss", "sigmoid", "distribution"}


def test_the_corner_buttons_go_with_their_plot(app):
    app.load(clouds())
    point_at(app, app.find("loss"))
    assert app.window.plot_tools.isVisible()
    app.keys("Ctrl+2")
    app.settle()
    assert app.window.plot_tools.isHidden() or app.window.plot_tools.plot.isVisible()


def test_they_outlast_a_plot_that_is_deleted_under_the_pointer(app):
    app.load(clouds())
    app.window.lessons.derive(next(iter(DERIVATIONS)))
    app.settle()
    point_at(app, plot := app.window.plot_area.plots()[-1])
    assert app.window.plot_tools.plot is plot
    plot.deleteLater()
    QApplication.sendPostedEvents(plot, QEvent.Type.DeferredDelete)
    assert app.window.plot_tools.plot is None
