"""The solver on a thread of its own, so that the screen never waits for it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import inf
from typing import TypeVar

from textual.dom import DOMNode

from sapper.solver.core import clock

T = TypeVar("T")


class Thinker:
    """It works on one request at a time. A new one cancels the last, whose answers are then never heard."""

    def __init__(self, owner: DOMNode) -> None:
        self._owner = owner
        self._thread = ThreadPoolExecutor(1)
        self._deadline = clock.Deadline()

    def ask(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """`then` is called on the screen's own thread."""
        self.follow((job() for job in [work]), then)

    def follow(self, answers: Iterator[T], then: Callable[[T], None], time_limit: float = inf) -> None:
        """The same for work that yields one answer after another. It must not begin until it is iterated."""
        self.cancel()
        self._deadline = clock.Deadline(time_limit)
        self._owner.run_worker(self._relay(answers, then, self._deadline))

    def cancel(self) -> None:
        self._deadline.cancel()

    async def _relay(self, answers: Iterator[T], then: Callable[[T], None], deadline: clock.Deadline) -> None:
        loop = asyncio.get_running_loop()
        try:
            while found := await loop.run_in_executor(self._thread, _next, answers, deadline):
                if not deadline.cancelled:
                    then(*found)
        finally:
            deadline.cancel()  # if the screen has closed, the thread must not keep the program alive


def _next(answers: Iterator[T], deadline: clock.Deadline) -> tuple[T] | None:
    with suppress(StopIteration, clock.OutOfTime), clock.under(deadline):
        if not deadline.cancelled:
            return (next(answers),)
    return None
