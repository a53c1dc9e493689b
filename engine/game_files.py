"""This module reads a game from one of sapper's records or another program's replay, telling them apart by content."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from sapper.engine.deal import Deal
from sapper.engine.errors import InputError, wrong_type
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.records import is_record, read_record
from sapper.engine.formats.table import FORMATS
from sapper.engine.record import Record

if TYPE_CHECKING:
    from sapper.engine.formats.replay.events import Replay

REPLAY_SUFFIXES = (".avf", ".rmv", ".evf", ".mvf", ".rawvf")


def read_game(data: bytes | str) -> Record:
    """Return the game in a file's content. Every move of it can be made, and changes the board."""
    if not isinstance(data, (bytes, bytearray, memoryview, str)):
        raise wrong_type("text or bytes", data)
    source = Source(data if isinstance(data, str) else bytes(data))
    if not source.text.strip():
        raise InputError("no game found: the input is empty")
    if is_record(source.text):
        return read_record(source.text)
    for each in FORMATS.values():
        if each.replay and each.recognises(source):
            return _from_replay(each.replay(source))
    raise InputError(
        "this is not a recorded game, which starts with 'sapper-game 1', "
        "nor an AVF, RMV, EVF, MVF or RAWVF replay with a sound header"
    )


def starts_like_a_game(start: bytes) -> bool:
    """Return whether a file with this start is meant as a game, though `read_game` may yet find it damaged."""
    source = Source(start)
    with suppress(InputError):
        return any(each.replay and each.recognises(source) for each in FORMATS.values()) or is_record(source.text)
    return False


def _from_replay(replay: Replay) -> Record:
    from sapper.engine.formats.replay import playing

    played = playing.play(replay)
    return Record(
        Deal.ready_made(played.layout),
        played.layout,
        played.moves,
        mouse_clicks=played.clicks,
        moves_mines=replay.moves_mines,
        notes=played.notes,
    )
