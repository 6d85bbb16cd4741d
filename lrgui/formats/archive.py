"""Reading files, arrays and zips that may be damaged: no size is trusted, and nothing is unpickled."""

import io
import os
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrgui.core.arrays import Ints
from lrgui.core.messages import InputError, tr
from lrgui.formats.atomic import reason_for

MEGABYTE = 1_000_000


def file_bytes(path: Path | str, limit: int) -> bytes | None:
    """None if there are more than `limit`."""
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # a pipe has none
            content = b"" if size > limit else file.read(size or limit + 1)
    except OSError as error:
        raise InputError(tr("Could not read {path}: {reason}.", path=path, reason=reason_for(error))) from error
    return content if max(size, len(content)) <= limit else None


@contextmanager
def reading(path: Path, limit: int) -> Iterator[bytes]:
    """The file's bytes. Whatever is found wrong with them is reported with the file's name."""
    content = file_bytes(path, limit)
    try:
        if not content:
            raise _too_large(limit) if content is None else InputError(tr("The file is empty."))
        yield content
    except InputError as error:
        raise InputError(tr("Could not open {path}. {reason}", path=path, reason=error)) from error


def array_in(content: bytes) -> NDArray[Any]:
    """A read-only view of a .npy file. Unlike `np.load`, this allocates nothing on the word of the header."""
    file, npy = io.BytesIO(content), np.lib.format
    with _parsing(), warnings.catch_warnings(action="ignore"):  # about files from Python 2
        version, _ = npy.read_magic(file)
        shape, by_column, dtype = (npy.read_array_header_1_0 if version == 1 else npy.read_array_header_2_0)(file)
        if version == 3 and dtype.names:  # it differs from 2 only in that its names are UTF-8
            dtype.names = tuple(name.encode("latin-1").decode() for name in dtype.names)
    if dtype.hasobject:
        raise InputError(tr("The array holds Python objects, and reading them could run code. Save it as numbers."))
    with _parsing():
        if min(shape, default=0) < 0 or prod(size or 1 for size in shape) > len(content):
            raise ValueError(shape)
        array = np.frombuffer(content, dtype, offset=file.tell()).reshape(shape, order="F" if by_column else "C")
        for field in [array[name] for name in dtype.names or ()] or [array]:
            if field.dtype.kind == "U":  # NumPy does not check its text
                field.astype(field.dtype.newbyteorder("<")).tobytes().decode("utf-32-le")
    return array


def damaged() -> InputError:
    return InputError(tr("The file is damaged or incomplete."))


class Archive:
    """A zip file of which at most `limit` bytes are ever unpacked."""

    def __init__(self, content: bytes, limit: int) -> None:
        with _parsing():
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in self._zip.infolist()) > limit:
            raise _too_large(limit)
        self.names = self._zip.namelist()

    def read(self, name: str, limit: int | None = None) -> bytes:
        if name not in self.names:
            raise InputError(tr("“{key}” is missing.", key=name))
        member = self._zip.getinfo(name)
        if limit and member.file_size > limit:
            raise _too_large(limit)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack without a bound
            raise InputError(tr("The file is compressed in a way that lrgui does not read."))
        with _parsing(), self._zip.open(member) as file:
            return file.read(member.file_size + 1)  # reaching the end tests the checksum

    def array(self, name: str) -> NDArray[Any]:
        if (values := array_in(self.read(name))).dtype.kind not in "bfiuU":
            raise damaged()
        return values

    def whole_numbers(self, name: str, lowest: int, highest: int) -> Ints:
        values = self.array(name)
        whole = values.ndim == 1 and values.dtype.kind in "iu"
        if not whole or (len(values) and not lowest <= int(values.min()) <= int(values.max()) <= highest):
            message = tr("“{name}” must list whole numbers from {low:,} to {high:,}.")
            raise InputError(message.format(name=name, low=lowest, high=highest))
        return values.astype(np.intp, copy=False)


def write_array(archive: zipfile.ZipFile, name: str, values: NDArray[Any], dtype: str) -> None:
    array = np.ascontiguousarray(values, dtype)
    with archive.open(name, "w") as member:  # np.save would copy the array, and hold the GIL meanwhile
        np.lib.format.write_array_header_1_0(member, np.lib.format.header_data_from_array_1_0(array))
        member.write(array.ravel().view(np.uint8).data)


def _too_large(limit: int) -> InputError:
    return InputError(tr("It holds more than {limit} MB, the limit for such a file.", limit=limit // MEGABYTE))


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # zipfile, zlib and NumPy raise a dozen kinds between them
        raise damaged() from error
