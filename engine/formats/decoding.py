"""Turning a file's bytes into text."""

from __future__ import annotations

from functools import cached_property

from sapper.engine.errors import InputError
from sapper.engine.formats.lines import tidy_lines
from sapper.engine.formats.reading import Line
from sapper.engine.limits import MAX_FILE_BYTES

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
"""A board is too short to tell one code page from another, so the first of these that fits is taken.

The last takes any byte, as a player's name in a RAWVF replay needs."""


class Source:
    """A file's content, in each form that a format may want it."""

    def __init__(self, data: bytes | str) -> None:
        check_size(data)
        self.data = data

    @property
    def binary(self) -> bytes:
        return self.data.encode("utf-8", "replace") if isinstance(self.data, str) else self.data

    @cached_property
    def text(self) -> str:
        return self.data if isinstance(self.data, str) else decode(self.data)

    @cached_property
    def lines(self) -> list[Line]:
        return tidy_lines(self.text)


def check_size(data: bytes | str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"the input is too large: the limit is {MAX_FILE_BYTES >> 20} MB")


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=100.0)
    if not matches:
        raise InputError("this is not text, a picture, an MBF board, or a replay with a sound header")
    # The library's own `best` looks for prose, and so takes some boards of UTF-8 symbols for Windows-1252.
    return str(min(matches, key=lambda match: ENCODINGS.index(match.encoding)))
