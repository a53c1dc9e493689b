"""This module reads the files in a zip file, without unpacking them to the disk."""

from __future__ import annotations

import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from sapper.engine.errors import InputError
from sapper.engine.limits import MAX_FILE_BYTES, MAX_PACKED_FILES

_ENCRYPTED = 1
"""This is a bit of an entry's flags."""
_DAMAGE = (BadZipFile, EOFError, OSError, ValueError, NotImplementedError, zlib.error, lzma.LZMAError)
"""The library raises any of these, depending on where the damage is."""


class Entry(NamedTuple):
    name: str
    size: int
    read: Callable[[int], bytes]
    """This returns up to so many bytes from the start, or raises InputError."""


def entries(source: str | bytes) -> Iterator[Entry]:
    """Take a zip file's path or its content, and yield its files in the order of their paths."""
    try:
        archive = ZipFile(source if isinstance(source, str) else io.BytesIO(source))
    except PermissionError:
        raise InputError("permission denied") from None
    except _DAMAGE:
        raise InputError("this zip file is damaged or cut short") from None
    with archive:
        files = [info for info in archive.infolist() if not _name(info).endswith("/")]
        if len(files) > MAX_PACKED_FILES:
            raise InputError(f"this zip file holds too many files: the limit is {MAX_PACKED_FILES:,}")
        for info in sorted(files, key=lambda info: _name(info).split("/")):
            yield Entry(_name(info), info.file_size, partial(_read, archive, info))


def _name(info: ZipInfo) -> str:
    """Windows PowerShell writes backslashes between folders."""
    return info.filename.replace("\\", "/")


def _read(archive: ZipFile, info: ZipInfo, size: int) -> bytes:
    if info.flag_bits & _ENCRYPTED:
        raise InputError("this file needs a password: unpack the zip file first")
    if info.file_size > MAX_FILE_BYTES:
        raise InputError(f"this file is too large when unpacked: the limit is {MAX_FILE_BYTES >> 20} MB")
    try:
        with archive.open(info) as file:
            return file.read(min(size, info.file_size))
    except NotImplementedError:
        raise InputError("this file is packed in a way that sapper cannot read: unpack the zip file first") from None
    except _DAMAGE:
        raise InputError("this part of the zip file is damaged") from None
