"""What calamine does not report of a sheet: formulas with no stored value, and the merged cells of an .ods."""

import html
import re
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

Place = tuple[int, int]  # row and column, from 0

_TABLE, _OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office"))
# A formula that gives the empty text has t="str", and an empty value too.
_UNSAVED = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,9})"(?![^<>]*t="str")[^<>]*><f\b[^<>]*>(?:([^<]*)</f>)?(?:<v ?/>|<v></v>)?</c>'
)


class Extras(NamedTuple):
    formulas: dict[Place, str]
    merged: list[tuple[Place, Place]]  # the first and the last cell of each range


def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * int(26**k) for k, letter in enumerate(reversed(letters)))


def read_extras(archive: ZipFile, sheet: str) -> Extras:
    if "content.xml" in archive.namelist():
        return _of_ods(archive.read("content.xml"), sheet)
    return Extras(_xlsx_formulas(archive, sheet) if "xl/workbook.xml" in archive.namelist() else {}, [])


def _xlsx_formulas(archive: ZipFile, name: str) -> dict[Place, str]:
    book, links = (
        ElementTree.fromstring(archive.read(f"xl/{part}")) for part in ("workbook.xml", "_rels/workbook.xml.rels")
    )
    sheet = next(sheet for sheet in book.iterfind(".//{*}sheet") if sheet.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    xml = archive.read("xl/" + target.removeprefix("/").removeprefix("xl/"))
    cells = _UNSAVED.findall(xml) if b"</f>" in xml else []
    return {
        (int(row) - 1, column_number(column) - 1): "=" + html.unescape(text.decode()) for column, row, text in cells
    }


def _of_ods(xml: bytes, name: str) -> Extras:
    extras, row = Extras({}, []), 0
    if b"rows-spanned" not in xml and b":formula=" not in xml:
        return extras
    sheet = next(
        each for each in ElementTree.fromstring(xml).iter(_TABLE + "table") if each.get(_TABLE + "name") == name
    )
    for cells in sheet.iter(_TABLE + "table-row"):
        column = 0
        for cell in cells:
            height, width = (int(cell.get(f"{_TABLE}number-{way}-spanned", 1)) for way in ("rows", "columns"))
            if height > 1:
                extras.merged.append(((row, column), (row + height - 1, column + width - 1)))
            if (formula := cell.get(_TABLE + "formula")) and not len(cell) and not cell.get(_OFFICE + "value-type"):
                extras.formulas[row, column] = "=" + formula.split("=", 1)[-1]
            column += int(cell.get(_TABLE + "number-columns-repeated", 1))
        row += int(cells.get(_TABLE + "number-rows-repeated", 1))
    return extras
