"""While another program has the database locked, games wait in files beside it.

So a move need not wait, and a game is safe even if the lock outlasts it. Whichever sapper next gets the lock merges
them in, maybe while their games go on. A row made so has the entry's `waiting_since` as its `played_at`. By that the
entry finds its row again, and a file that is merged twice makes only one row.
"""

from __future__ import annotations

import json
import os
import time
from contextlib import suppress
from pathlib import Path

from sapper.cli import files
from sapper.cli.store.entry import Entry, check_columns
from sapper.engine.formats.records import parse_record, write_record


class WaitingGames:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._written: dict[float | None, Path] = {}
        """The latest file of each game that this process has left here, by its `waiting_since`."""

    def add(self, entry: Entry) -> None:
        """Write the entry to a new file.

        It never reuses a name, so a sapper that merges its last file cannot remove this one.
        """
        entry.waiting_since = entry.waiting_since or time.time()
        path = self.folder / f"{time.time_ns()}-{os.urandom(4).hex()}.json"
        self.folder.mkdir(exist_ok=True)
        files.replace(path, json.dumps(vars(entry) | {"record": write_record(entry.record)}))
        if earlier := self._written.get(entry.waiting_since):
            self.remove([earlier])
        self._written[entry.waiting_since] = path

    def paths(self) -> list[Path]:
        """Return the files that wait, oldest first."""
        return sorted(self.folder.glob("*.json"))

    def read(self, path: Path) -> Entry | None:
        """Return a file's entry, or None if the file is damaged or has just been replaced by a later one."""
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
