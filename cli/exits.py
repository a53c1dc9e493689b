"""How a command ends: its exit code, and the signals that stop it.

Scripts rely on the codes, so no failure may ever end in 1, which means a guess.
"""

from __future__ import annotations

import errno
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import click

from sapper.cli import terminal
from sapper.engine.errors import NoBoardError, SapperError

DONE, GUESS, BAD_INPUT, IMPOSSIBLE, UNDECIDED = range(5)
BUG, INTERRUPTED, CLOSED_PIPE = 70, 130, 141


@contextmanager
def reported() -> Iterator[None]:
    """Turn whatever ends a command into one line and an exit code, before Click makes it a 1."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (click.exceptions.Exit, SystemExit):
        _drop_unwritten()
        raise
    except click.UsageError as error:
        _show_usage_error(error)
        _leave(BAD_INPUT)
    except (KeyboardInterrupt, click.Abort):
        _leave(INTERRUPTED)
    except NoBoardError as error:
        terminal.error(str(error).replace("time limit", "--time-limit"))
        _leave(UNDECIDED)
    except SapperError as error:
        terminal.error(str(error))
        _leave(BAD_INPUT)
    except OSError as error:
        if _is_closed_pipe(error):
            _leave(CLOSED_PIPE)
        terminal.error(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
        _leave(BAD_INPUT)
    except MemoryError:
        terminal.error("out of memory")
        _leave(UNDECIDED)
    except Exception:
        sys.excepthook(*sys.exc_info())
        terminal.error("this is a bug in sapper; please report it, with the lines above")
        _leave(BUG)


def _show_usage_error(error: click.UsageError) -> None:
    if not isinstance(error, click.exceptions.NoArgsIsHelpError):  # whose message is the help page
        error.message = terminal.visible(error.message)  # type: ignore[misc]
    with suppress(OSError):
        error.show()


def _is_closed_pipe(error: OSError) -> bool:
    """Return whether the reader of our output has gone.

    Windows reports that as an invalid argument. It reports a bad file name in the same way, but that error has the
    name.
    """
    return error.errno == errno.EPIPE or (terminal.WINDOWS and error.errno == errno.EINVAL and not error.filename)


def _leave(code: int) -> NoReturn:
    _drop_unwritten()
    sys.exit(code)


def _drop_unwritten() -> None:
    """Drop what cannot be written, or Python would try it again on its way out, and exit with a code of its own."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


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
