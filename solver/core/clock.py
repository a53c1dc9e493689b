"""The two ways to run out: of time, which ends the answer, and of effort, which hands it to another method."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

DEFAULT_TIME_LIMIT = 10.0

_deadline: ContextVar[float] = ContextVar("deadline", default=inf)


class OutOfTime(Exception):
    """The time limit has passed."""


class TooHard(Exception):
    """A method has spent its budget. Budgets are counts, so this is the same on every machine."""


@contextmanager
def limit(seconds: float) -> Iterator[None]:
    """Within this block, `tick` raises once the seconds have passed."""
    token = _deadline.set(monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def restart(seconds: float) -> None:
    """Give the enclosing `limit` block these seconds from now."""
    _deadline.set(monotonic() + seconds)


def tick() -> None:
    """Every loop that can run long calls this."""
    if monotonic() > _deadline.get():
        raise OutOfTime
