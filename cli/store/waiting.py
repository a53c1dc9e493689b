"""Games that wait in files beside the database, because another program has it locked.

So a move need not wait, and a game is safe even if the lock outlasts it. Whichever sapper next gets the lock takes
them in, maybe while their games go on. A row made so has the entry's `waiting_since` as its `played_at`, by which
the entry finds it again, and a file that is taken in twice makes one row.
"""

from __future__ import annotations

import json
import os
import time
from contextlib import suppress
from pathlib import Path

from sapper.cli import files
from sapper.cli.store.entry import Entry, check_columns
from sapper.engine.record import parse_record


class WaitingRoom:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._written: dict[float | None, Path] = {}
        """The latest file of each game that this process has left here, by its `waiting_since`."""

    def add(self, entry: Entry) -> None:
        """Each state of a game has a new name, so that whoever takes in the last one cannot remove this one."""
        entry.waiting_since = entry.waiting_since or time.time()
        path = self.folder / f"{time.time_ns()}-{os.urandom(4).hex()}.json"
        self.folder.mkdir(exist_ok=True)
        files.replace(path, json.dumps(vars(entry) | {"record": entry.record.text()}))
        if earlier := self._written.get(entry.waiting_since):
            self.remove([earlier])
        self._written[entry.waiting_since] = path

    def paths(self) -> list[Path]:
        """Oldest first."""
        return sorted(self.folder.glob("*.json"))

    def read(self, path: Path) -> Entry | None:
        """None if a later state has just replaced the file, or if it is damaged."""
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
            fields = json.loads(path.read_bytes())
            entry = Entry(**fields | {"record": parse_record(fields["record"])})
            check_columns(seconds=entry.seconds, practice=entry.practice, board=entry.board)
            if entry.ending is not None:
                check_columns(ending=entry.ending, bbbv=entry.bbbv)
            if isinstance(entry.row, int | None) and entry.saved_moves >= 0 and isinstance(entry.waiting_since, float):
                return entry
        return None

    def remove(self, paths: list[Path]) -> None:
        for path in paths:
            with suppress(OSError):  # another sapper may have been quicker
                path.unlink()
