"""Colours, type and the style sheet."""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPalette, QRawFont, QTextLayout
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


_ZEROS = str.maketrans("123456789", "0" * 9)  # digits are equally wide, so few texts need measuring
_ON_LIGHT = ("#0072b2", "#d97400", "#009e73", "#c2569b", "#6f58c9", "#8c564b", "#8f8a00", "#52606d")
_ON_DARK = ("#56b4e9", "#f5a03c", "#35cfa0", "#e78ac3", "#a996ff", "#d2a18c", "#e5dc4f", "#b4bec9")

# fmt: off
THEMES = {
    "light": Theme(phrase("Light"), "#f2f3f7", "#ffffff", "#d9dce5", "#1b2130", "#535c6e", "#5646d6", "#e9e6fc",
                   "#ffffff", "#0a6e4b", "#a83a08", _ON_LIGHT, 0.30),
    "dark": Theme(phrase("Dark"), "#14161c", "#1e212a", "#383d4b", "#eceef4", "#aab1c2", "#b0a6ff", "#332e5c",
                  "#14161c", "#5fd9a8", "#ffab76", _ON_DARK, 0.30),
    "contrast": Theme(phrase("High contrast"), "#ffffff", "#ffffff", "#000000", "#000000", "#000000", "#2a12b8",
                      "#dfdaff", "#ffffff", "#004d2f", "#821a00",
                      ("#004f8f", "#b85400", "#006b4b", "#9c1f72", "#4a2fb0", "#5e2f24", "#5f5c00", "#22292f"), 0.26),
}
# fmt: on


@dataclass(frozen=True)
class Look:
    theme: Theme = THEMES["light"]
    scale: float = 1.0
    presenting: bool = False  # only the essential controls

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float = 14, *, bold: bool = False) -> QFont:
        return _font(self.px(size), bold)

    def measure(self, text: str, size: float = 14, *, bold: bool = False) -> QSizeF:
        return _measure(text.translate(_ZEROS), self.px(size), bold)


@cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(QApplication.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setFeature(QFont.Tag("tnum"), 1)  # digits of equal width, so that live numbers hold still
    return font


@lru_cache(4096)
def _measure(text: str, pixels: int, bold: bool) -> QSizeF:
    return QFontMetricsF(_font(pixels, bold)).size(0, text)


def faces_of(text: str, font: QFont) -> list[QRawFont]:
    """Those that Qt draws it with. It takes from others what the font's own lacks."""
    layout = QTextLayout(text, font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return [run.rawFont() for run in layout.glyphRuns()]


def use_families(families: list[str]) -> None:
    """The typefaces of all text: each character comes from the first that has it."""
    font = QApplication.font()
    if font.families() != families:
        font.setFamilies(families)
        QApplication.setFont(font)
        _font.cache_clear()
        _measure.cache_clear()


def icon_file(name: str, colour: str = "") -> str:
    """A symbol comes in black and in white; this picks the one nearer to `colour`."""
    shade = ("-black" if is_dark(colour) else "-white") if colour else ""
    return str(files("lrgui_resources") / "icons" / f"{name}{shade}.svg").replace("\\", "/")


def is_dark(colour: str) -> bool:
    return QColor(colour).lightnessF() < 0.5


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


def style_sheet(look: Look, *, touch: bool = False) -> str:
    return _usual_sheet(look) + _touch_sheet(look) * touch


def _touch_sheet(look: Look) -> str:
    """Taller, but no wider, so that every row still holds all its controls."""
    px = look.px
    return f"""
    QPushButton {{ padding-top: {px(10)}px; padding-bottom: {px(10)}px; }}
    QPushButton:focus {{ padding-top: {px(10) - 1}px; padding-bottom: {px(10) - 1}px; }}
    QPushButton[role=page], QComboBox, QTabBar::tab {{ padding-top: {px(8)}px; padding-bottom: {px(8)}px; }}
    QComboBox:focus {{ padding-top: {px(8) - 1}px; padding-bottom: {px(8) - 1}px; }}
    QMenu::item, QMenuBar::item {{ padding-top: {px(8)}px; padding-bottom: {px(8)}px; }}
    TouchButtons QPushButton {{ padding: 0; }}
    Script QPushButton, Script QPushButton:focus {{ padding-top: 0; padding-bottom: 0; }}
    QCheckBox::indicator, QAbstractItemView::indicator {{ width: {px(20)}px; height: {px(20)}px; }}
    QSlider {{ min-height: {px(34)}px; }}
    QSlider::handle:horizontal {{ width: {px(4) + 2 * px(10)}px; margin: -{px(10)}px 0;
                                  border-radius: {px(4) // 2 + px(10)}px; }}
    QScrollBar:vertical {{ width: {px(22)}px; }}
    QScrollBar:horizontal {{ height: {px(22)}px; }}
    """


def _usual_sheet(look: Look) -> str:
    """Widgets pick a variant with the property `role`."""
    t, px = look.theme, look.px
    track, dim, thumb = (faded(t.muted, opacity).name(QColor.NameFormat.HexArgb) for opacity in (0.25, 0.55, 0.7))
    return f"""
    QWidget {{ font-size: {px(14)}px; }}
    QFrame[role=card] {{ background: {t.card}; border: 1px solid {t.border}; border-radius: {px(8)}px; }}
    QFrame[role=popover] {{ background: {t.card}; border: 1px solid {t.muted}; }}
    QLabel[role=hint] {{ background: {t.ink}; color: {t.card}; font-size: {px(13)}px; padding: {px(4)}px {px(8)}px;
                         border-radius: {px(4)}px; }}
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
    QPushButton[role=corner] {{ padding: 0; border-radius: {px(4)}px; }}
    PointEditor ButtonRow QPushButton {{ padding-left: 0; padding-right: 0; width: {px(30)}px; }}
    QPushButton:disabled {{ color: {dim}; border-color: {t.border}; }}
    QPushButton::menu-indicator {{ width: 0; image: none; }}
    QLineEdit {{ background: {t.card}; border: 1px solid {t.border}; border-radius: {px(6)}px;
                 padding: {px(4)}px {px(3)}px; }}
    QLineEdit:focus {{ border: 2px solid {t.ink}; padding: {px(4) - 1}px {px(3) - 1}px; }}
    QAbstractSpinBox QLineEdit, QComboBox QLineEdit, QAbstractItemView QLineEdit {{ padding: 0; border-radius: 0; }}
    QComboBox {{ background: {t.card}; color: {t.ink}; border: 1px solid {t.border}; border-radius: {px(6)}px;
                 padding: {px(4)}px {px(8)}px; combobox-popup: 0; }}
    QComboBox:hover {{ border-color: {t.accent}; }}
    QComboBox:focus {{ border: 2px solid {t.ink}; padding: {px(4) - 1}px {px(8) - 1}px; }}
    QComboBox:disabled {{ color: {dim}; }}
    QComboBox::drop-down {{ border: none; width: {px(22)}px; }}
    QComboBox::down-arrow {{ image: url("{icon_file("down", t.ink)}"); width: {px(11)}px; height: {px(11)}px; }}
    QComboBox QAbstractItemView {{ background: {t.card}; border: 1px solid {t.muted}; outline: none;
                                   selection-background-color: {t.accent}; selection-color: {t.on_accent}; }}
    QCheckBox {{ spacing: {px(7)}px; outline: none; }}
    QCheckBox::indicator, QAbstractItemView::indicator {{ width: {px(14)}px; height: {px(14)}px; background: {t.card};
                                                          border: 2px solid {t.muted}; border-radius: {px(4)}px; }}
    QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
        background: {t.accent}; border-color: {t.accent}; image: url("{icon_file("tick", t.on_accent)}"); }}
    QCheckBox:focus {{ background: {t.accent_soft}; }}
    QCheckBox::indicator:focus {{ border-color: {t.ink}; }}
    QCheckBox::indicator:disabled {{ border-color: {t.border}; }}
    QFileDialog QToolButton {{ background: {THEMES["light"].window}; border-radius: {px(4)}px; padding: {px(3)}px; }}
    QTableView {{ gridline-color: {t.border}; }}
    QHeaderView {{ background: {t.window}; }}
    QHeaderView::section, QTableCornerButton::section {{ background: {t.window}; color: {t.muted}; border: none;
        border-bottom: 1px solid {t.border}; padding: {px(2)}px {px(5)}px; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: {px(12)}px; }}
    QScrollBar:horizontal {{ height: {px(12)}px; }}
    QScrollBar::handle {{ background: {thumb}; margin: {px(3)}px; border-radius: {px(12) // 2 - px(3)}px; }}
    QScrollBar::handle:vertical {{ min-height: {px(28)}px; }}
    QScrollBar::handle:horizontal {{ min-width: {px(28)}px; }}
    QScrollBar::handle:hover {{ background: {t.accent}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QProgressBar {{ background: {t.card}; color: {t.ink}; border: 1px solid {t.muted}; text-align: center; }}
    QProgressBar::chunk {{ background: {faded(t.accent, 0.4).name(QColor.NameFormat.HexArgb)}; }}
    QMenu {{ background: {t.card}; color: {t.ink}; border: 1px solid {t.muted}; padding: {px(4)}px;
             menu-scrollable: 1; }}
    QMenu::item {{ padding: {px(3)}px {px(20)}px {px(3)}px {px(8)}px; border-radius: {px(4)}px; }}
    QMenu::item:selected {{ background: {t.accent_soft}; }}
    QMenu::item:disabled {{ color: {dim}; }}
    QMenu::separator {{ height: 1px; background: {t.border}; margin: {px(4)}px; }}
    QMenu::indicator {{ width: {px(14)}px; height: {px(14)}px; left: {px(4)}px; }}
    QMenu::indicator:checked {{ image: url("{icon_file("tick", t.ink)}"); }}
    QSlider {{ min-height: {px(22)}px; }}
    QSlider::groove:horizontal {{ height: {px(4)}px; background: {track}; border-radius: {px(2)}px; }}
    QSlider::sub-page:horizontal {{ background: {t.accent}; border-radius: {px(2)}px; }}
    QSlider::handle:horizontal {{ background: {t.accent}; width: {px(4) + 2 * px(5)}px; margin: -{px(5)}px 0;
                                  border-radius: {px(4) // 2 + px(5)}px; }}
    QSlider::handle:horizontal:focus {{ background: {t.ink}; }}
    QSlider:focus {{ background: {t.accent_soft}; border-radius: {px(4)}px; }}
    QSlider::sub-page:horizontal:disabled, QSlider::handle:horizontal:disabled {{ background: {track}; }}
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
    QSplitter::handle:hover {{ background: {t.accent_soft}; }}
    QToolTip {{ font-size: {px(13)}px; background: {t.ink}; color: {t.card}; border: none; padding: {px(4)}px; }}
    """
