"""The question to ask where a few labels or levels are all that there was to tell a file's encoding by."""

from collections.abc import Sequence

from lrgui.core.messages import tr
from lrgui.data.labels import are_opposites, listed
from lrgui.formats.tables.questions import UnclearEncoding
from lrgui.formats.tables.table import Table

# Köln and 25–34 read the same in either Latin code page, but très and Plzeň do not. Other signs may be half of 臺.
_LATIN = [bytes(range(256)).decode(name, "replace") for name in ("cp1250", "cp1252")]
_SHARED = (central for central, western in zip(*_LATIN, strict=True) if central == western)
_BEYOND_DOUBT = {each for each in _SHARED if each.isascii() or each.isalpha() or each in "–—’€°"}


def check_encoding(table: Table, column: str, words: Sequence[str]) -> None:
    if table.encoding_in_doubt and not (_BEYOND_DOUBT.issuperset("".join(words)) or are_opposites(words)):
        message = tr(
            "In {name} the column “{column}” reads {words}, but so few words may be in another encoding. Choose it."
        )
        raise UnclearEncoding(message.format(name=str(table.encoding).upper(), column=column, words=listed(words)))
