"""Formats that are recognised but not read, each with the line that converts it."""

import bz2
import json
import lzma
import re
import zlib
from contextlib import suppress

from lrgui.core.messages import InputError, tr

_LIBSVM_ROW = re.compile(rb"[-+]?[\d.]+(?:[ \t]+(?:\d+|qid):[-+\d.eE]++)*+\s*+(?:#.*)?")
_LIBSVM_PAIR = re.compile(rb"\s(?!\d\d?:[0-5]\d(?!\S))\d+:")  # but no time of day


def refuse_foreign(data: bytes, name: str) -> None:
    start, file = _unpacked_start(data), json.dumps(name, ensure_ascii=False)
    if re.match(rb"RD[XAB][23]\r?\n", start):
        kind, program, line = "R (.rda)", "R", f'write.csv(get(load({file})[1]), "table.csv", row.names = FALSE)'
    elif start.startswith(b"X\n\0\0\0"):
        kind, program, line = "R (.rds)", "R", f'write.csv(readRDS({file}), "table.csv", row.names = FALSE)'
    elif re.match(rb"MATLAB \d\.\d MAT-file", start):
        kind, program, line = "MATLAB (.mat)", "MATLAB", f'load({file}); writematrix([X y], "table.csv")'
    elif _is_libsvm(start):
        kind, program = "libsvm", "Python"
        line = (
            f"import numpy, sklearn.datasets; X, y = sklearn.datasets.load_svmlight_file({file}); "
            'numpy.save("table.npy", numpy.c_[X.toarray(), y])'
        )
    else:
        return
    message = tr("lrgui does not read {kind} files. To convert this one, run in {program}: {line}")
    raise InputError(message.format(kind=kind, program=program, line=line))


def _unpacked_start(data: bytes, size: int = 4096) -> bytes:
    with suppress(OSError, zlib.error, lzma.LZMAError):
        if data.startswith(b"\x1f\x8b"):
            return zlib.decompressobj(wbits=31).decompress(data, size)
        if data.startswith(b"BZh"):
            return bz2.BZ2Decompressor().decompress(data, size)
        if data.startswith(b"\xfd7zXZ"):
            return lzma.LZMADecompressor(memlimit=1 << 28).decompress(data, size)
    return data[:size]


def _is_libsvm(start: bytes) -> bool:
    """Rows such as `+1 1:0.7 3:1`. The last may have been cut anywhere."""
    whole = re.sub(rb"\S{1,40}\Z", b"", start[-40:])
    rows = [row for row in (start[:-40] + whole).splitlines() if row.strip() and not row.startswith(b"#")]
    return all(map(_LIBSVM_ROW.fullmatch, rows)) and any(map(_LIBSVM_PAIR.search, rows))
