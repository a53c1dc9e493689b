"""Keeping a game safe as it is played: in the store, and in the --record file. Neither may stop the play."""

from __future__ import annotations

import hashlib
from pathlib import Path

from sapper.cli.store.database import Entry, Store, StoreError
from sapper.engine.errors import InputError


class Keeper:
    def __init__(self, record_path: Path | None) -> None:
        self.store = Store()
        self.warnings: list[str] = []
        """For the player; whoever shows them empties the list."""
        self._warned: set[str] = set()
        self._first_path = self._path = record_path
        self._recorded = 0
        if record_path:
            _check_replaceable(record_path)

    def save(self, entry: Entry) -> None:
        layout = entry.record.layout
        if layout and not entry.board:
            entry.board = hashlib.sha256("/".join(layout.rows).encode()).hexdigest()
        try:
            self.store.save(entry)
        except StoreError as error:
            self._warn("store", f"Cannot save games ({error}). You can still play.")

    def write_record(self, entry: Entry) -> None:
        try:
            if self._path:
                _check_replaceable(self._path)
                self._path.write_text(entry.record.text(), encoding="utf-8")
        except (OSError, InputError) as error:
            self._warn("record", f"Cannot write the record: {error}.")

    def next_record(self) -> None:
        """Later games go beside the first one's file, as NAME-2, NAME-3 and so on."""
        self._recorded += 1
        if self._first_path:
            self._path = self._first_path.with_stem(f"{self._first_path.stem}-{self._recorded + 1}")

    def _warn(self, about: str, warning: str) -> None:
        if about not in self._warned:
            self._warned.add(about)
            self.warnings.append(warning)


def _check_replaceable(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no such folder")
    if path.is_file():
        with path.open("rb") as file:
            if file.read(11) not in (b"", b"sapper-game"):
                raise InputError(f"{path} exists and is not a recorded game, so it is not replaced")
