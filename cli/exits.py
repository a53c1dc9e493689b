"""Exit codes. Scripts rely on them, so no failure may ever end in 1, which means a guess."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from sapper.cli import terminal
from sapper.engine.errors import SapperError
from sapper.solver.play.boards import NoBoardError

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
    except (click.UsageError, click.exceptions.Exit):
        raise
    except (KeyboardInterrupt, click.Abort):
        sys.exit(INTERRUPTED)
    except SapperError as error:
        terminal.error(str(error))
        sys.exit(UNDECIDED if isinstance(error, NoBoardError) else BAD_INPUT)
    except OSError as error:
        if error.errno != errno.EPIPE:
            terminal.error(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
        with suppress(OSError):  # or Python would try the same write again as it leaves
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(CLOSED_PIPE if error.errno == errno.EPIPE else BAD_INPUT)
    except MemoryError:
        terminal.error("out of memory")
        sys.exit(UNDECIDED)
    except Exception:
        sys.excepthook(*sys.exc_info())
        terminal.error("this is a bug in sapper; please report it, with the lines above")
        sys.exit(BUG)
