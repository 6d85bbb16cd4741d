"""Colours, type and the style sheet."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from lrgui.core.messages import phrase


@dataclass(frozen=True)
class Theme:
    title: str
    window: str
    card: str
    border: str
    ink: str
    muted: str
    accent: str
    accent_soft: str
    on_accent: str
    good: str
    warning: str
    classes: tuple[str, ...]  # safe for colour-blind eyes; shapes tell the classes apart as well
    shading: float  # how much of a class's colour the surest region gets


_ON_LIGHT = ("#0072b2", "#d97400", "#009e73", "#c2569b", "#6f58c9", "#8c564b", "#8f8a00", "#52606d")
_ON_DARK = ("#56b4e9", "#f5a03c", "#35cfa0", "#e78ac3", "#a996ff", "#d2a18c", "#e5dc4f", "#b4bec9")

# fmt: off
THEMES = {
    "light": Theme(phrase("Light"), "#f2f3f7", "#ffffff", "#d9dce5", "#1b2130", "#535c6e", "#5646d6", "#e9e6fc",
                   "#ffffff", "#0a6e4b", "#a83a08", _ON_LIGHT, 0.30),
    "dark": Theme(phrase("Dark"), "#14161c", "#1e212a", "#383d4b", "#eceef4", "#aab1c2", "#b0a6ff", "#332e5c",
                  "#14161c", "#5fd9a8", "#ffab76", _ON_DARK, 0.30),
    "contrast": Theme(phrase("High contrast"), "#ffffff", "#ffffff", "#000000", "#000000", "#000000", "#2a12b8",
                      "#dfdaff", "#ffffff", "#005232", "#8f1d00",
                      ("#004f8f", "#b85400", "#006b4b", "#9c1f72", "#4a2fb0", "#5e2f24", "#5f5c00", "#22292f"), 0.26),
}
# fmt: on


@dataclass(frozen=True)
class Look:
    theme: Theme = THEMES["light"]
    scale: float = 1.0

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float = 14, *, bold: bool = False) -> QFont:
        return _font(self.px(size), bold)


@cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(QApplication.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setFeature(QFont.Tag("tnum"), 1)  # digits of equal width, so that live numbers hold still
    return font


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def palette(theme: Theme) -> QPalette:
    result, role = QPalette(QColor(theme.card), QColor(theme.window)), QPalette.ColorRole
    for colour, roles in (
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.card, (role.Base, role.Button, role.ToolTipBase)),
        (theme.window, (role.Window, role.AlternateBase)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            result.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        result.setColor(QPalette.ColorGroup.Disabled, each, faded(theme.muted, 0.55))
    return result


def style_sheet(look: Look) -> str:
    """Widgets pick a variant with the property `role`."""
    t, px = look.theme, look.px
    dim = faded(t.muted, 0.55).name(QColor.NameFormat.HexArgb)
    return f"""
    QWidget {{ font-size: {px(14)}px; }}
    QFrame[role=card] {{ background: {t.card}; border: 1px solid {t.border}; border-radius: {px(8)}px; }}
    QFrame[role=popover] {{ background: {t.card}; border: 1px solid {t.muted}; }}
    QLabel[role=muted] {{ color: {t.muted}; }}
    QLabel[role=strong] {{ font-weight: bold; }}
    QLabel[role=accent] {{ color: {t.accent}; font-weight: bold; }}
    QLabel[role=good] {{ color: {t.good}; font-weight: bold; }}
    QLabel[role=alert] {{ color: {t.warning}; }}
    QLabel[role=warning] {{ color: {t.warning}; font-weight: bold; }}
    QPushButton {{ background: {t.card}; color: {t.ink}; border: 1px solid {t.border}; border-radius: {px(6)}px;
                   padding: {px(5)}px {px(10)}px; outline: none; }}
    QPushButton:hover {{ border-color: {t.accent}; }}
    QPushButton:checked, QPushButton:pressed {{ background: {t.accent_soft}; border-color: {t.accent}; }}
    QPushButton:focus {{ border: 2px solid {t.ink}; padding: {px(5) - 1}px {px(10) - 1}px; }}
    QPushButton[role=primary] {{ background: {t.accent}; color: {t.on_accent}; font-weight: bold; }}
    QPushButton[role=remedy] {{ color: {t.accent}; border-color: {t.accent}; }}
    QPushButton[role=page] {{ padding: {px(3)}px {px(2)}px; font-size: {px(13)}px; }}
    QPushButton:disabled {{ color: {dim}; border-color: {t.border}; }}
    QPushButton::menu-indicator {{ width: 0; image: none; }}
    QLineEdit[role=number] {{ background: {t.card}; border: 1px solid {t.border}; border-radius: {px(6)}px;
                              padding: {px(4)}px {px(3)}px; }}
    QLineEdit[role=number]:focus {{ border-color: {t.accent}; }}
    QSlider {{ min-height: {px(22)}px; }}
    QSlider::groove:horizontal {{ height: {px(4)}px; background: {t.border}; border-radius: {px(2)}px; }}
    QSlider::sub-page:horizontal {{ background: {t.accent}; border-radius: {px(2)}px; }}
    QSlider::handle:horizontal {{ background: {t.accent}; width: {px(4) + 2 * px(5)}px; margin: -{px(5)}px 0;
                                  border-radius: {px(4) // 2 + px(5)}px; }}
    QSlider::handle:horizontal:focus {{ background: {t.ink}; }}
    QSlider::sub-page:horizontal:disabled, QSlider::handle:horizontal:disabled {{ background: {t.border}; }}
    QTabWidget::pane {{ border: none; }}
    QTabBar {{ outline: none; }}
    QTabBar::tab {{ color: {t.muted}; background: transparent; padding: {px(6)}px {px(4)}px;
                    margin-bottom: {px(8)}px; border-bottom: {px(2)}px solid transparent; }}
    QTabBar::tab:hover {{ color: {t.ink}; }}
    QTabBar::tab:selected {{ color: {t.accent}; border-bottom-color: {t.accent}; }}
    QTabBar::tab:selected:focus {{ background: {t.accent_soft}; }}
    QMenuBar {{ background: {t.window}; border: none; }}
    QMenuBar::item {{ padding: {px(3)}px {px(10)}px; background: transparent; }}
    QMenuBar::item:selected {{ background: {t.accent_soft}; color: {t.ink}; }}
    QSplitter::handle {{ background: transparent; }}
    QToolTip {{ background: {t.ink}; color: {t.card}; border: none; padding: {px(4)}px; }}
    """
