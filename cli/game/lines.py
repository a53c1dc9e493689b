"""The lines that a player types, or that are piped in."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

from sapper.cli import terminal
from sapper.engine.errors import InputError
from sapper.engine.limits import MAX_LINE_LENGTH


def typed_lines(prompt: Callable[[], str] | None) -> Iterator[str]:
    """Up to the end of input. The prompt, if there is one, is shown only on a terminal."""
    if prompt and terminal.is_interactive():
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives input() editing and history)
        with suppress(EOFError):
            while True:
                yield input(prompt())
        terminal.show()
        return
    while line := sys.stdin.readline(MAX_LINE_LENGTH + 2):
        if len(line) > MAX_LINE_LENGTH and not line.endswith("\n"):
            _skip_rest_of_line()
        yield line


def _skip_rest_of_line() -> None:
    """So that an overlong line is refused once, and its tail is not taken for another."""
    for _ in range(100):
        piece = sys.stdin.readline(MAX_LINE_LENGTH)
        if not piece or piece.endswith("\n"):
            return
    raise InputError(f"a line of input does not end: the limit is {MAX_LINE_LENGTH:,} characters")
