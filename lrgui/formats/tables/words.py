"""A column of labels or levels: its distinct spellings, and which of them stand for a missing value."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Flags, Ints
from lrgui.core.label_types import label_key
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import Codes, are_opposites, listed
from lrgui.formats.tables.numbers import MISSING_LABELS, Notation, unsaved_formula
from lrgui.formats.tables.plain import Bytes, Cells, texts

MAX_SPELLINGS = 2000

_COMMON = 12  # spellings
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|Err:\d+")


class TooManyValues(InputError):
    pass


class Words(NamedTuple):
    codes: Codes  # places in `spellings`, or −1 for a missing value
    spellings: list[str]  # the commonest first
    missing: Flags
    dropped: tuple[str, ...] = ()  # the words, such as NA, that were taken for a missing value

    def among(self, names: Iterable[str]) -> Flags:
        """The rows that have one of these, however it is spelt."""
        keys = set(map(label_key, names))
        return np.array([*(label_key(each) in keys for each in self.spellings), False])[self.codes]

    def rows(self, which: Ints | Flags | slice) -> "Words":
        return _commonest_first(self.codes[which], self.spellings)


class WordReader:
    """`levels` are those that the file or a model declares. They are values, whatever they look like."""

    def __init__(self, name: str, notation: Notation, levels: Sequence[str]) -> None:
        self._name, self._levels = name, set(map(label_key, levels)) - {"", "?"}
        self._codes_given = set(map(label_key, notation.missing))
        self._places: defaultdict[str, int] = defaultdict(count().__next__)
        self._blocks: list[Codes] = []

    def read(self, cells: Cells, place: int) -> None:
        padded = cells.padded(*cells.spans(place))
        codes = self._codes(*cells.block.columns([place])) if padded is None else self._codes_of_short(padded)
        if len(self._places) > MAX_SPELLINGS:
            message = tr("“{name}” has too many different values to be a category: {examples}.")
            raise TooManyValues(message.format(name=self._name, examples=listed(self._places, 4)))
        self._blocks.append(codes.astype(np.int16, copy=False))

    def _codes(self, cells: Iterable[str]) -> Codes:
        return np.fromiter(map(self._places.__getitem__, cells), np.intp)

    def _codes_of_short(self, cells: Bytes) -> Codes:
        """One comparison finds every cell with a given spelling, which pays for as long as they are common."""
        (front, *others), spellings = cells.view(np.uint64).T.copy(), texts(cells)
        turns, unseen, first, common = np.zeros(len(cells), np.uint8), np.ones(len(cells), bool), 0, list[str]()
        while unseen[first] and len(common) < _COMMON:
            common.append(spellings[first].decode())
            differs = front != front[first]
            for eight_bytes in others:
                differs |= eight_bytes != eight_bytes[first]
            unseen &= differs
            turns += unseen.view(np.uint8)
            first = int(unseen.argmax())
        codes = self._codes(common).take(turns, mode="clip")
        if unseen[first]:
            codes[unseen] = self._codes(map(bytes.decode, spellings[unseen].tolist()))
        return codes

    def finish(self) -> Words:
        spellings = [re.sub(r"^(-?\d+),(\d\d?)$", r"\1.\2", cell.strip()) for cell in self._places]
        spellings = [re.sub(r"^'(?=[-+@].)", "", each) for each in spellings]  # it only keeps them from being formulas
        keys = [label_key(spelling) for spelling in spellings]
        usual = (MISSING_LABELS if "+" in keys else MISSING_LABELS | {"-", "–", "—"}) - self._levels
        if not self._levels and _are_two_letter_codes(set(keys) - usual):
            usual -= {"na"}
        gone = np.array([key in usual or key in self._codes_given for key in keys])
        guessed = usual - self._codes_given
        dropped = (word for word, key in zip(spellings, keys, strict=True) if key in guessed and key.isalpha())
        words = _commonest_first(np.concatenate(self._blocks), spellings, gone)
        return words._replace(dropped=tuple(dict.fromkeys(dropped)))


def refuse_errors(words: Words, rows: Ints, column: str) -> None:
    for k, spelling in enumerate(words.spellings):
        if re.match(r"=[\w(].*[(\d]", spelling):
            raise unsaved_formula(spelling, rows[np.argmax(words.codes == k)], column)
        if _SPREADSHEET_ERROR.fullmatch(spelling):
            message = tr("Row {row}, column “{column}”: “{cell}” is a spreadsheet error, not a label.")
            raise InputError(message.format(row=rows[np.argmax(words.codes == k)], column=column, cell=spelling))


def _are_two_letter_codes(keys: set[str]) -> bool:
    """Beside EU and AS, NA is North America."""
    return len(keys) > 1 and all(re.fullmatch("[a-z]{2}", key) for key in keys) and not are_opposites(sorted(keys))


def _commonest_first(codes: Codes, spellings: list[str], missing: Flags | bool = False) -> Words:
    """Renumber the spellings, and drop those that are unused or stand for a missing value."""
    counts = np.where(missing, 0, np.bincount(codes, minlength=len(spellings)))
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    renumbered = np.full(len(spellings), -1, np.int16)
    renumbered[order] = range(len(order))
    codes = renumbered[codes]
    return Words(codes, [spellings[k] for k in order], codes < 0)
