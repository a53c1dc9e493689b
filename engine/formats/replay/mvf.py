"""Minesweeper Clone writes MVF. It has a header, the mines, and then samples whose bits are shuffled by a key.

That is its form from 0.97 on. Up to 0.96, a file has an MBF board, plain samples, and a trailer with the game's time.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import cos, sin, sqrt
from struct import Struct
from typing import NamedTuple

from sapper.engine.errors import InputError
from sapper.engine.formats.replay.cursor import Cursor, at_byte
from sapper.engine.formats.replay.events import Event, Mouse, Replay, other_rules, within_limit
from sapper.engine.formats.source import Source

ALL_UP = (0, 0, 0)
_PRESSES = (Mouse.LEFT_DOWN, Mouse.RIGHT_DOWN, Mouse.MIDDLE_DOWN)
_RELEASES = (Mouse.LEFT_UP, Mouse.RIGHT_UP, Mouse.MIDDLE_UP)


class Sample(NamedTuple):
    down: tuple[int, int, int]
    """The left, right and middle buttons, with 0 for one that is up."""
    milliseconds: int
    x: int
    y: int


def changes(samples: Iterable[Sample]) -> Iterator[Event]:
    before = ALL_UP
    for down, milliseconds, x, y in samples:
        presses = [mouse for mouse, was, now in zip(_PRESSES, before, down) if now and not was]
        releases = [mouse for mouse, was, now in zip(_RELEASES, before, down) if was and not now]
        for mouse in presses + releases:
            yield Event(mouse, milliseconds, x, y)
        before = down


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
    """The mode and the question marks, among a date and the game's figures."""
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
    return data.startswith(_MAGIC) or _looks_old(data)


def parse(source: Source) -> Replay:
    data = source.binary
    if data.startswith(_ERASED_MAGIC):
        return _parse(data, _ALTERED_097)
    if not data.startswith(_MAGIC):
        return _parse_old(data)
    year = Cursor(data, _YEAR_AT).take(1, "header")
    if year not in _BY_YEAR:
        raise at_byte(_YEAR_AT, "this is no release of Minesweeper Clone that sapper knows")
    return _parse(data, _BY_YEAR[year])


def _parse(data: bytes, release: _Release) -> Replay:
    cursor = Cursor(data, release.start)
    mode, marks = cursor.fields(release.header, "header")
    layout = cursor.layout(origin=1)
    if mode == _CHEAT:
        raise other_rules("cheat mode")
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


# Up to version 0.96

_SAMPLE = Struct(">BBBHHx")
_LEFT, _MIDDLE, _RIGHT = 1, 2, 4
_TIME = Struct(">HB")
_NAME_SIZE = 100
_CHECKSUM_SIZE = 22
_DIGITS_SIZE = 10
"""Up to 0.76, the checksum is this many digits."""
_MOST_STRAY_SAMPLES = 8
"""A few bytes that are no samples come before the trailer. More than this many samples' worth is damage."""


def _looks_old(data: bytes) -> bool:
    """Return whether the data starts with a valid board, and has room for the shortest trailer after it."""
    cursor = Cursor(data)
    with suppress(InputError):
        cursor.layout(origin=0)
        return cursor.rest > _TIME.size + _DIGITS_SIZE
    return False


def _parse_old(data: bytes) -> Replay:
    cursor = Cursor(data)
    layout = cursor.layout(origin=0)
    marks, _ = cursor.take(2, "header")
    trailer = _trailer(cursor)
    seconds, hundredths = _TIME.unpack_from(data, trailer)
    samples = _old_samples(cursor.section(trailer - cursor.offset, "events"), 1000 * seconds + 10 * hundredths)
    last_release = [sample._replace(down=ALL_UP) for sample in samples[-1:]]  # the game may end before it is sampled
    return Replay(layout, list(changes(samples + last_release)), question_marks=bool(marks))


def _trailer(cursor: Cursor) -> int:
    """Find where the trailer starts. It has the time, from 0.76 on a name padded with spaces, and a checksum."""
    data = cursor.data
    if not (data[-1:].isdigit() or data[-_CHECKSUM_SIZE:][:1].isdigit()):
        text_size, checksum_size = _NAME_SIZE, _CHECKSUM_SIZE
    elif data[:-_DIGITS_SIZE].endswith(b"   "):
        text_size, checksum_size = _NAME_SIZE + _DIGITS_SIZE, 0
    else:
        text_size, checksum_size = _DIGITS_SIZE, 0
    text = len(data) - checksum_size - text_size
    # A file that is cut short has samples where the text belongs, and they have zero bytes.
    if text - _TIME.size < cursor.offset or 0 in data[text : text + text_size]:
        raise at_byte(len(data), "the replay is cut short before the end of its trailer")
    return text - _TIME.size


def _old_samples(cursor: Cursor, game_time: int) -> list[Sample]:
    """Read the samples. Nothing counts them, so they end where the time goes back, or passes the game's."""
    samples = []
    before = 0
    for left_to_read in within_limit(range(cursor.rest // _SAMPLE.size, 0, -1)):
        seconds, hundredths, buttons, x, y = cursor.fields(_SAMPLE, "events")
        milliseconds = 1000 * seconds + 10 * hundredths
        if not before <= milliseconds <= game_time:
            if left_to_read > _MOST_STRAY_SAMPLES:
                raise at_byte(cursor.offset - _SAMPLE.size, "this event's time is out of order; the replay is damaged")
            break
        samples.append(Sample((buttons & _LEFT, buttons & _RIGHT, buttons & _MIDDLE), milliseconds, x, y))
        before = milliseconds
    return samples
