"""Which language to speak, and what Qt needs for it: a typeface, and the words of its own dialogs."""

import sys
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo
from PySide6.QtWidgets import QApplication

from lrgui.core.messages import LANGUAGES, language
from lrgui.drawing.theme import faces_of, use_families

# Left to choose, the system often takes a Japanese face, in which many characters have another form.
SIMPLIFIED_FACES = (
    "PingFang SC",
    "Microsoft YaHei UI",
    "Microsoft YaHei",
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Source Han Sans CN",
    "WenQuanYi Micro Hei",
)
BROUGHT_FACE = files("lrgui_resources") / "fonts" / "wqy-microhei.ttc"  # only the Linux bundle has it
_GETTING_A_FACE = {
    "win32": "Add Chinese (Simplified) under Settings > Time & language > Language",
    "darwin": "Turn on PingFang SC in Font Book",
    "linux": "Install Noto Sans CJK SC (the package fonts-noto-cjk on Debian and Ubuntu)",
}


def no_chinese_face() -> str:
    """Never translated: it is for when Chinese cannot be drawn."""
    advice = _GETTING_A_FACE.get(sys.platform, _GETTING_A_FACE["linux"])
    return f"Chinese needs a font that is not installed. {advice}, then start lrgui again."


def system_language() -> str:
    return first_supported(QLocale.system().uiLanguages())


def first_supported(wanted: Iterable[str]) -> str:
    """Of tags such as zh-Hans-CN, in the user's order."""
    return next((code for tag in wanted if (code := tag.split("-")[0]) in LANGUAGES), "en")


@cache
def chinese_face() -> str | None:
    """Listing the fonts takes a moment, so this is asked only once Chinese is wanted."""
    faces = QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese)
    if not faces and BROUGHT_FACE.is_file():
        faces = QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(BROUGHT_FACE)))
    return next((face for face in (*SIMPLIFIED_FACES, *faces) if face in faces), None)


def can_draw(code: str) -> bool:
    return code != "zh" or chinese_face() is not None


def own_name(code: str) -> str:
    """For the menu, where someone who reads only that language must find it."""
    return LANGUAGES[code] if can_draw(code) else "Simplified Chinese"


def prepare_qt() -> None:
    """For the language now spoken."""
    if BROUGHT_FACE.is_file():
        chinese_face()  # in English too, a table may be in Chinese
    chinese = language() == "zh"
    face = chinese_face() if chinese else None
    usual = _system_font()
    # By its real name: behind an alias such as "Sans Serif", the Chinese face would take the Latin letters too.
    use_families([QFontInfo(usual).family(), *_faces_for_signs(), face] if face else usual.families())
    QApplication.removeTranslator(_qt_in_chinese())
    if chinese:
        QApplication.installTranslator(_qt_in_chinese())


@cache
def _faces_for_signs() -> list[str]:
    """Those that English takes ∂ and √ from. A Chinese face makes them as wide as a character."""
    return [face.familyName() for face in faces_of("∂√", _system_font()) if not face.supportsCharacter(ord("中"))]


@cache
def _system_font() -> QFont:
    return QApplication.font()


@cache
def _qt_in_chinese() -> QTranslator:
    translator = QTranslator(QApplication.instance())
    translator.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return translator
