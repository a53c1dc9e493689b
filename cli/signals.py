"""This module handles the signals that stop a program, which come from `kill` or from a terminal that closes."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK") if hasattr(signal, name)]


class _Stopped(SystemExit):
    """A signal to stop has come. The code is the one that a shell gives for it."""


@contextmanager
def closing_on_stop(close: Callable[[], None]) -> Iterator[None]:
    """On a signal to stop, unwind, call `close` and exit.

    The signal may cut short a `close` that was under way, as a closing terminal also ends the input. So it is
    called here in any case, and must bear being called twice.
    """

    def stop(number: int, _: object) -> None:
        for each in before:  # the terminal and the shell each send a hang-up
            signal.signal(each, signal.SIG_IGN)
        raise _Stopped(128 + number)

    # A signal that is ignored, as under nohup, stays so.
    before = {number: signal.getsignal(number) for number in STOPS if signal.getsignal(number) != signal.SIG_IGN}
    try:
        for number in before:
            signal.signal(number, stop)
        yield
    except _Stopped:
        close()
        raise
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def held() -> Iterator[None]:
    """Put off Ctrl-C and the signals to stop until this short step is whole.

    Windows cannot block a signal, so each is noted, and raised again afterwards.
    """
    if sys.platform == "win32":
        came: list[int] = []
        before = {each: signal.signal(each, lambda number, _: came.append(number)) for each in (signal.SIGINT, *STOPS)}
        try:
            yield
        finally:
            for each, handler in before.items():
                signal.signal(each, handler)
            for number in came:
                signal.raise_signal(number)
    else:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, *STOPS])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
