"""`play --record` writes a file for each game of a session."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path

from sapper.cli import files
from sapper.engine.errors import InputError
from sapper.engine.formats.records import write_record
from sapper.engine.record import Record

MARK = b"sapper-game"


class RecordFile:
    def __init__(self, name: str) -> None:
        files.check_writable(name)
        self._first_path = self._path = Path(name)
        self._written: Record | None = None
        _holds_a_game(self._path)

    def write(self, record: Record, is_played: bool) -> None:
        """Write the record. A game that the player never really started replaces no other."""
        if record == self._written:  # a pipe would get it twice
            return
        if _holds_a_game(self._path) and not is_played:
            return
        files.replace(self._path, write_record(record))
        self._written = record

    def next_game(self) -> Path:
        """Move on to the next game's file and return its path.

        It is the first free name of NAME-2, NAME-3 and so on.
        """
        self._written = None
        if not files.is_stream(self._first_path):
            names = (self._first_path.with_stem(f"{self._first_path.stem}-{number}") for number in count(2))
            self._path = next(path for path in names if not os.path.lexists(path))
        return self._path


def _holds_a_game(path: Path) -> bool:
    """Return whether the file holds a record.

    Raise InputError if it holds anything else, which must not be replaced.
    """
    if files.is_stream(path) or not path.exists():
        return False
    with path.open("rb") as file:
        start = file.read(len(MARK))
    if start not in (b"", MARK):
        raise InputError(f"{path} exists and is not a recorded game, so it is not replaced")
    return start == MARK
