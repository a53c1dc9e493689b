"""The solver runs on a thread of its own, so that the screen never waits for it."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import inf
from typing import TypeVar

from textual.dom import DOMNode

from sapper.solver.core import clock

T = TypeVar("T")
Listener = Callable[[T], Awaitable[None] | None]
"""A listener is given each answer. If it is a coroutine, the work goes on only once it has ended."""


class SolverThread:
    """The thread works on one request at a time. A new request cancels the last, whose answers are then dropped."""

    def __init__(self, owner: DOMNode) -> None:
        self._owner = owner
        self._thread = ThreadPoolExecutor(1)
        self._deadline = clock.Deadline()
        self._done = asyncio.Event()
        self._done.set()

    def ask(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Do the work on the solver's thread, and give its result to `then` on the screen's thread."""
        self.follow((job() for job in [work]), then)

    def follow(self, answers: Iterator[T], then: Listener[T], time_limit: float = inf) -> None:
        """Pass each answer to `then` as it comes. The iterator must not begin its work until it is iterated."""
        self.cancel()
        deadline, done = clock.Deadline(time_limit), asyncio.Event()
        self._deadline, self._done = deadline, done

        async def relay() -> None:
            loop = asyncio.get_running_loop()
            try:
                while found := await loop.run_in_executor(self._thread, _next, answers, deadline):
                    if not deadline.cancelled and (pause := then(*found)):
                        await pause
            finally:
                deadline.cancel()  # if the screen has closed, the thread must not keep the program alive
                done.set()

        self._owner.run_worker(relay)  # type: ignore[arg-type]  # mypy cannot tell which of its kinds of work this is

    def cancel(self) -> None:
        self._deadline.cancel()

    async def finished(self) -> None:
        """Wait until the latest request has been answered or cancelled."""
        await self._done.wait()


def _next(answers: Iterator[T], deadline: clock.Deadline) -> tuple[T] | None:
    """Return the next answer in a tuple, since an answer may itself be None. Return None when there are no more."""
    with suppress(StopIteration, clock.OutOfTime), clock.under(deadline):
        if not deadline.cancelled:
            return (next(answers),)
    return None
