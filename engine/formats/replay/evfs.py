"""Metasweeper writes a sitting's games as an EVFS set. Each game has a name, a size, an EVF file and a checksum."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from sapper.engine.errors import InputError
from sapper.engine.formats.replay import evf
from sapper.engine.formats.replay.cursor import Cursor, at_byte
from sapper.engine.formats.source import Source
from sapper.engine.limits import MAX_PACKED_FILES

_VERSION = 0


def recognises(start: bytes) -> bool:
    # There is no magic number, so an EVF header must stand where the first game would.
    cursor = Cursor(start)
    with suppress(InputError):
        _header(cursor)
        _game_size(cursor)
        return evf.recognises(Source(start[cursor.offset :]))
    return False


def games(data: bytes) -> Iterator[bytes]:
    """Yield the EVF file of each game. If the set is damaged, the games before that place come before the error."""
    cursor = Cursor(data)
    checksum_size = _header(cursor)
    for _ in range(MAX_PACKED_FILES):
        if not cursor.rest:
            return
        yield cursor.take(_game_size(cursor), "last game")
        cursor.take(checksum_size, "last checksum")
    if cursor.rest:
        raise InputError(f"the set has too many games: only the first {MAX_PACKED_FILES:,} are read")


def _header(cursor: Cursor) -> int:
    """Return the size of each game's checksum."""
    if (version := cursor.number(1, "header")) != _VERSION:
        raise at_byte(0, f"this would be version {version} of EVFS, and sapper reads only {_VERSION}")
    return cursor.number(2, "header")


def _game_size(cursor: Cursor) -> int:
    cursor.skip_strings(1, "last game")  # the file's name, which has the player's name in it
    return cursor.number(4, "last game")
