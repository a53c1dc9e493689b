"""The answers to drills are scored, and saved for the course. No failure of the store stops a drill."""

from __future__ import annotations

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from sapper.cli.store.database import Store, StoreError
from sapper.engine.position import CLOSED, FLAG
from sapper.solver.course import Progress, Schedule
from sapper.solver.course.drill_search import mistakes
from sapper.solver.course.drills import Drill, DrillAnswer, Score


class DrillLog:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self.score = Score()
        """The answers of this run only."""
        self.progress: Progress | None = None
        """The answers of earlier runs too. It is None unless the player is taking the course."""
        self._store, self._warn = Store(warn), warn
        self._unsaved: list[tuple[str, dict[str, object]]] = []
        self._schedule = Schedule()

    def resume(self) -> Progress:
        """Return the player's progress in the course, and keep it up to date from now on."""
        try:
            self.progress = Progress(self._store.drill_answers())
        except StoreError as error:
            self._warn(f"Cannot read your earlier answers ({error}), so the course starts from the beginning.")
            self.progress = Progress()
        return self.progress

    def due_mistakes(self, time_limit: float) -> Iterator[Drill]:
        """Yield the player's own mistakes, but for those that were answered rightly and are not yet due again."""
        self._schedule = saved_schedule(self._store)
        drills = mistakes(self._store.finished(), time_limit)
        return (drill for drill in drills if self._schedule.is_due(_digest(drill), time.time()))

    def add(self, drill: Drill, answer: DrillAnswer, seconds: float) -> None:
        """Count an answer. If it cannot be saved now, it is saved with the next one, or on closing."""
        self.score.add(drill, answer, seconds)
        if drill.topic:
            if self.progress:
                self.progress.add(drill.topic, answer.right)
            self._unsaved.append(("drills", {"pattern": drill.topic, "is_right": answer.right}))
        else:
            position, now = _digest(drill), time.time()
            self._schedule.add(position, answer.right, now)
            self._unsaved.append(("mistakes", {"position": position, "is_right": answer.right, "answered_at": now}))
        with suppress(StoreError):
            self._save()

    def close(self) -> None:
        try:
            self._save()
        except StoreError as error:
            self._warn(f"Cannot save your answers ({error}), so the course will not remember them.")

    def _save(self) -> None:
        if self._unsaved:
            self._store.add_rows(self._unsaved)
            self._unsaved = []


def saved_schedule(store: Store) -> Schedule:
    schedule = Schedule()
    for position, is_right, answered_at in store.rows_of("mistakes", "position, is_right, CAST(answered_at AS REAL)"):
        schedule.add(position, is_right == 1, answered_at)
    return schedule


def _digest(drill: Drill) -> str:
    return hashlib.sha256(str(drill.position).replace(FLAG, CLOSED).encode()).hexdigest()
