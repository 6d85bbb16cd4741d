"""Bring the Chinese catalogue in line with the source, compile it, and list what is still to be translated.

Run `python resources/translate.py`, fill in the empty entries of lrgui.po, and run it again.
"""

import sys
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).parents[1] / "lrgui"
PO = Path(__file__).parent / "lrgui_resources" / "translations" / "zh" / "LC_MESSAGES" / "lrgui.po"
MO = PO.with_suffix(".mo")


class Chinese(Catalog):
    """Without Babel's dates and placeholder authors, so that the same texts always give the same bytes."""

    mime_headers = (("Language", "zh"), ("Content-Type", "text/plain; charset=utf-8"))


def catalogue() -> Catalog:
    """Every literal given to `tr` or `phrase`, with the files that use it and its translation so far."""
    known = {message.id: message.string for message in read_po(BytesIO(PO.read_bytes()))}
    result = Chinese(header_comment="", fuzzy=False)
    for file, _, text, _, _ in extract_from_dir(SOURCE, keywords={"tr": None, "phrase": None}):
        result.add(text, known.get(text, ""), [(Path(file).as_posix(), None)]).flags.clear()
    return result


def untranslated(texts: Catalog) -> list[str]:
    return [message.id for message in texts if not message.string]


def compiled(texts: Catalog) -> bytes:
    write_mo(file := BytesIO(), texts)
    return file.getvalue()


def main() -> int:
    texts = catalogue()
    write_po(file := BytesIO(), texts, width=0, sort_by_file=True)
    PO.write_bytes(file.getvalue())
    MO.write_bytes(compiled(texts))
    missing = untranslated(texts)
    print(*missing, f"Untranslated: {len(missing)} of {len(texts)}", sep="\n")
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main())
