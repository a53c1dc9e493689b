"""The answers to drills are scored, and saved for the course. No failure of the store stops a drill."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from sapper.cli.store.database import Store, StoreError
from sapper.solver.course import Progress
from sapper.solver.course.drills import Drill, DrillAnswer, Score


class DrillLog:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self.score = Score()
        """The answers of this run only."""
        self.progress: Progress | None = None
        """The answers of earlier runs too. It is None unless the player is taking the course."""
        self._store, self._warn = Store(warn), warn
        self._unsaved: list[tuple[str, bool]] = []

    def resume(self) -> Progress:
        """Return the player's progress in the course, and keep it up to date from now on."""
        try:
            self.progress = Progress(self._store.drill_answers())
        except StoreError as error:
            self._warn(f"Cannot read your earlier answers ({error}), so the course starts from the beginning.")
            self.progress = Progress()
        return self.progress

    def add(self, drill: Drill, answer: DrillAnswer, seconds: float) -> None:
        """Count an answer. If it cannot be saved now, it is saved with the next one, or on closing."""
        self.score.add(drill, answer, seconds)
        if not drill.topic:
            return
        if self.progress:
            self.progress.add(drill.topic, answer.right)
        self._unsaved.append((drill.topic, answer.right))
        with suppress(StoreError):
            self._save()

    def close(self) -> None:
        try:
            self._save()
        except StoreError as error:
            self._warn(f"Cannot save your answers ({error}), so the course will not remember them.")

    def _save(self) -> None:
        if self._unsaved:
            self._store.add_drill_answers(self._unsaved)
            self._unsaved = []
