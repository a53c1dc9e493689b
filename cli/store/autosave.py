"""The current game is saved after every move, and written to the --record file. No failure of either stops the play."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from itertools import count
from pathlib import Path

from sapper.cli import exits, files
from sapper.cli.store.database import Store, StoreError
from sapper.cli.store.entry import Entry, Result
from sapper.engine.errors import InputError
from sapper.engine.field import bbbv
from sapper.engine.formats.records import is_record_file, write_record
from sapper.engine.game import Game
from sapper.engine.record import Record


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
    if files.is_stream(path) or not path.exists() or path.stat().st_size == 0:
        return False
    if not is_record_file(path):
        raise InputError(f"{path} exists and is not a recorded game, so it is not replaced")
    return True


class Autosave:
    def __init__(self, record_name: str | None = None) -> None:
        self.warnings: list[str] = []
        """Words for the player. Whoever shows them empties the list."""
        self.is_saved = False
        self._warned: set[str] = set()
        self._store = Store(self.warnings.append)
        self._record_file = None if record_name is None else RecordFile(record_name)
        self._has_moves = False

    def begin(self, game: Game) -> None:
        """Save this new game from now on."""
        if self._record_file and self._has_moves:
            self.warnings.append(f"This game is recorded in {self._record_file.next_game()}.")
        self._game, self._entry = game, Entry(Record.of(game))
        self._has_moves = self.is_saved = False
        self._moves_resumed = 0

    def resume(self, row: int | None = None) -> Game:
        """Return an unfinished game, by default the latest, with its clock running, and save it from now on."""
        entry = self._store.last_unfinished(row)
        if entry is None:
            raise InputError("there is no unfinished game to resume")
        self._game, self._entry = entry.record.played(), entry
        self._game.seconds = entry.seconds
        self._moves_resumed = len(self._game.moves)
        return self._game

    def mark_practice(self, reason: str, replace: bool = False) -> None:
        """Make the game practice. This is saved at once, so that a kill cannot wipe it out."""
        if self._entry.practice != reason and (replace or not self._entry.practice):
            self._entry.practice = reason
            self.save()

    def save(self, ending: str | None = None) -> None:
        """Save the game. A lost game is `undecided` until it is saved with its ending."""
        game, entry = self._game, self._entry
        if not game.moves:
            return
        self._has_moves = True
        entry.record, entry.seconds = Record.of(game), game.seconds
        if game.hidden_layout and not entry.board:
            entry.board = hashlib.sha256("/".join(game.hidden_layout.rows).encode()).hexdigest()
        if game.layout and not entry.ending:
            entry.bbbv = bbbv(game.layout)
            entry.ending = "won" if game.state == "won" else "undecided"
        entry.ending = ending or entry.ending
        self.is_saved = False
        try:
            with exits.held():  # or the entry might not learn of its row, and be saved again as another game
                self._store.save(entry)
                self.is_saved = True
        except StoreError as error:
            self._warn("store", f"Cannot save games ({error}). You can still play.")

    def ending_saver(self) -> Callable[[str], None]:
        """Return a function that saves the current game with its ending, even after another game has begun."""
        return copy(self).save

    def close(self) -> None:
        """Leave nothing unwritten. It may be called again."""
        is_unchanged = (self._entry.seconds, self._entry.saved_moves) == (self._game.seconds, len(self._game.moves))
        if not (self.is_saved and (is_unchanged or (self._game.over and self._entry.ending))):
            self.save()
        if self._record_file:
            try:
                is_played = _is_played(self._game) and len(self._game.moves) > self._moves_resumed
                self._record_file.write(Record.of(self._game), is_played)
            except (OSError, InputError) as error:
                self._warn("record", f"Cannot write the record: {error}.")

    def leave(self) -> None:
        """Save the game that the player is leaving for a new one."""
        self.close()
        if self._game.state == "playing" and _is_played(self._game) and self.is_saved:
            self._store.note_abandoned()
            cost = "" if self.practice else " Leaving it ends a streak."
            self.warnings.append(f"The last game is saved, for sapper play --resume.{cost}")

    @property
    def practice(self) -> str:
        """Why the game cannot set a best time or a streak. It is empty if it can."""
        return self._entry.practice

    def results(self) -> list[Result]:
        """Return the results in the store, with the current game's last.

        Return none if that one has not been stored.
        """
        results: list[Result] = []
        if self.is_saved and not self._entry.waiting_since:
            with suppress(StoreError):
                results = self._store.results()
        ours = [result for result in results if result.row == self._entry.row]
        return [result for result in results if result.row != self._entry.row] + ours if ours else []

    @property
    def lost_a_record(self) -> bool:
        return "record" in self._warned

    def _warn(self, about: str, warning: str) -> None:
        if about not in self._warned:
            self._warned.add(about)
            self.warnings.append(warning)


def _is_played(game: Game) -> bool:
    """Return whether the player has really started.

    Early flags, or a first cell that was opened for them, do not count.
    """
    if game.state != "playing":
        return game.over
    return len(game.moves) > 1 or game.deal.given_cell(game.hidden_layout) is None
