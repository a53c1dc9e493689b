"""Minesweeper Clone writes MVF. It has a header, the mines, and then samples whose bits are shuffled by a key.

That is its form from 0.97 on. Files with no header go to `mvf_old`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import cos, sin, sqrt
from struct import Struct
from typing import NamedTuple

from sapper.engine.errors import InputError
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.replay import modes, mvf_old
from sapper.engine.formats.replay.cursor import Cursor, at_byte
from sapper.engine.formats.replay.events import Replay, within_limit
from sapper.engine.formats.replay.mvf_samples import Sample, changes

_MAGIC = b"\x11Minesweeper Clone"
_ERASED_MAGIC = b"\0\0"
"""An altered 0.97 writes this, and a shorter header too."""
_YEAR_AT = 27
"""The last digit of the copyright's year stands here, and tells the releases apart."""
_CHEAT = 4
_BUTTON_BITS = 3
_MARGIN = 32
"""From 2006 on, this many pixels are added to x and y, so that they can be off the board."""


def _bits(value: int, first: int, count: int) -> int:
    return value >> first & (1 << count) - 1


def _buttons(value: int) -> tuple[int, int, int]:
    right, middle, left = (_bits(value, index, 1) for index in range(_BUTTON_BITS))
    return left, right, middle


def _sample_of_097(value: int) -> Sample:
    milliseconds = 1000 * _bits(value, 28, 10) + 10 * _bits(value, 21, 7)
    return Sample(_buttons(value), milliseconds, x=_bits(value, 12, 9), y=_bits(value, 3, 9))


def _sample_of_2006(value: int) -> Sample:
    x, y = _bits(value, 14, 11) - _MARGIN, _bits(value, 3, 11) - _MARGIN
    return Sample(_buttons(value), _bits(value, 25, 22), x, y)


class _Release(NamedTuple):
    start: int
    header: Struct
    """This unpacks the mode and the question marks from among a date and the game's figures."""
    sample_size: int
    sample: Callable[[int], Sample]


_097 = _Release(74, Struct("8xB13xB"), 5, _sample_of_097)
_2006 = _Release(71, Struct("8xB3xB"), 6, _sample_of_2006)
_BY_YEAR = {b"5": _097, b"6": _2006, b"7": _2006, b"8": _097}
_ALTERED_097 = _097._replace(start=7)


def recognises(source: Source) -> bool:
    data = source.binary
    if data.startswith(_ERASED_MAGIC):
        with suppress(InputError):  # two zeros prove little, so there must be a sound board too
            Cursor(data, _ALTERED_097.start + _ALTERED_097.header.size).layout(origin=1)
            return True
    return data.startswith(_MAGIC) or mvf_old.looks_like(data)


def parse(source: Source) -> Replay:
    data = source.binary
    if data.startswith(_ERASED_MAGIC):
        return _parse(data, _ALTERED_097)
    if not data.startswith(_MAGIC):
        return mvf_old.parse(data)
    year = Cursor(data, _YEAR_AT).take(1, "header")
    if year not in _BY_YEAR:
        raise at_byte(_YEAR_AT, "this is no release of Minesweeper Clone that sapper knows")
    return _parse(data, _BY_YEAR[year])


def _parse(data: bytes, release: _Release) -> Replay:
    cursor = Cursor(data, release.start)
    mode, marks = cursor.fields(release.header, "header")
    layout = cursor.layout(origin=1)
    if mode == _CHEAT:
        raise modes.other_rules("cheat mode")
    cursor.take(cursor.number(1, "player"), "player")
    return Replay(layout, list(changes(_samples(cursor, release))), question_marks=bool(marks))


def _samples(cursor: Cursor, release: _Release) -> Iterator[Sample]:
    """Decode only the samples in which a button changed, since putting the bits in order is slow."""
    size = release.sample_size
    places = _places(cursor.number(2, "events"), size)
    data = cursor.take(size * cursor.number(3, "events"), "events")
    button_mask = sum(1 << place for place in places[:_BUTTON_BITS])
    before = 0
    for start in within_limit(range(0, len(data), size)):
        shuffled = int.from_bytes(data[start : start + size], "little")
        if (shuffled ^ before) & button_mask:
            yield release.sample(sum((shuffled >> place & 1) << index for index, place in enumerate(places)))
        before = shuffled


def _places(key: int, sample_size: int) -> list[int]:
    """Return where each bit of a sample is stored.

    The key gives a digit for each place, and the places are sorted by it.
    """
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    waves = (cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d))
    digits = "".join(f"{round(abs(wave) * 10**8):08}"[-8:] for wave in waves)
    return sorted(range(8 * sample_size), key=digits.__getitem__)
