"""The solver can run out of two things: time and effort.

Running out of time raises `OutOfTime`, and ends the answer. Running out of effort raises `TooHard`, and lets another
method try.
"""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic


class OutOfTime(Exception):
    """A deadline has passed, or was cancelled."""


class TooHard(Exception):
    """A method has spent its budget. Budgets are counts, so this is the same on every machine."""


class Deadline:
    """A deadline stops the work that runs under it, a given number of seconds from now.

    To stop a worker thread, make a deadline, have the worker run `under` it, and `cancel` it.
    """

    def __init__(self, seconds: float = inf) -> None:
        self.seconds = seconds
        self.end = monotonic() + seconds
        self.cancelled = False

    def restart(self) -> None:
        """Allow the same time again, from now. This does not undo `cancel`, or move any other deadline."""
        self.end = monotonic() + self.seconds

    def cancel(self) -> None:
        """Run out at once. Any thread may call this, even before the work has begun."""
        self.cancelled = True


_in_force: ContextVar[tuple[Deadline, ...]] = ContextVar("deadlines", default=())


@contextmanager
def under(deadline: Deadline) -> Iterator[Deadline]:
    """Within this block, `tick` raises once this deadline has passed, or that of any enclosing block."""
    token = _in_force.set((*_in_force.get(), deadline))
    try:
        yield deadline
    finally:
        _in_force.reset(token)


def limit(seconds: float) -> AbstractContextManager[Deadline]:
    """Return a context in which `tick` raises after this many seconds."""
    return under(Deadline(seconds))


def tick() -> None:
    """Raise OutOfTime if a deadline has passed. Every loop that can run for long must call this."""
    for deadline in _in_force.get():
        if deadline.cancelled or monotonic() > deadline.end:
            raise OutOfTime


def seconds_left() -> float:
    return min((deadline.end for deadline in _in_force.get()), default=inf) - monotonic()


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """Pause Python's search for cycles.

    A search makes many objects and no cycles, and would lose a fifth of its time.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
