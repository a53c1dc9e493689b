"""Up to Minesweeper Clone 0.96, an MVF file has an MBF board, plain samples, and a trailer with the game's time."""

from __future__ import annotations

from contextlib import suppress
from struct import Struct

from sapper.engine.errors import InputError
from sapper.engine.formats.replay.cursor import Cursor, at_byte
from sapper.engine.formats.replay.events import Replay, within_limit
from sapper.engine.formats.replay.mvf_samples import ALL_UP, Sample, changes

_SAMPLE = Struct(">BBBHHx")
_LEFT, _MIDDLE, _RIGHT = 1, 2, 4
_TIME = Struct(">HB")
_NAME_SIZE = 100
_CHECKSUM_SIZE = 22
_DIGITS_SIZE = 10
"""Up to 0.76, the checksum is this many digits."""
_MOST_STRAY_SAMPLES = 8
"""A few bytes that are no samples come before the trailer. More than this many samples' worth is damage."""


def looks_like(data: bytes) -> bool:
    """Return whether the data starts with a valid board, and has room for the shortest trailer after it."""
    cursor = Cursor(data)
    with suppress(InputError):
        cursor.layout(origin=0)
        return cursor.rest > _TIME.size + _DIGITS_SIZE
    return False


def parse(data: bytes) -> Replay:
    cursor = Cursor(data)
    layout = cursor.layout(origin=0)
    marks, _ = cursor.take(2, "header")
    trailer = _trailer(cursor)
    seconds, hundredths = _TIME.unpack_from(data, trailer)
    samples = _samples(cursor.section(trailer - cursor.offset, "events"), 1000 * seconds + 10 * hundredths)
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


def _samples(cursor: Cursor, game_time: int) -> list[Sample]:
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
