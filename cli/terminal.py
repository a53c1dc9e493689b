"""Results go to standard output, and notes and errors to standard error. Users' text never steers the terminal."""

from __future__ import annotations

import io
import json
import os
import re
import shlex
import shutil
import sys
import textwrap
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from decimal import Decimal
from functools import cache
from typing import Any, TextIO, TypeVar

import click

USUAL_LINES = 24
"""What is printed at once fits so many lines, even in a pipe."""
T = TypeVar("T")

WINDOWS = os.name == "nt"
VT_MODE = 4
"""Windows calls this ENABLE_VIRTUAL_TERMINAL_PROCESSING."""


def prepare() -> None:
    """Set up the standard streams, so that neither a closed one nor an unprintable character ends the program."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if name == "stdin" else "backslashreplace")
            if name == "stdin" and not stream.isatty():  # PowerShell and Notepad may put a byte order mark first
                stream.reconfigure(encoding="utf-8-sig", errors="replace")


def is_terminal(stream: TextIO) -> bool:
    """Return whether the stream is a terminal. `isatty` alone would count Windows' NUL as one."""
    return stream.isatty() and (sys.platform != "win32" or _console_mode(stream) is not None)


def is_interactive() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def must_be_interactive() -> None:
    if not is_interactive():
        raise click.UsageError("--tui needs a terminal")


def take_back_the_keyboard() -> None:
    """Once a pipe on standard input has been read, put the terminal in its place, if there is one."""
    if not is_terminal(sys.stdin):
        with suppress(OSError), open("/dev/tty", "rb") as keyboard:
            os.dup2(keyboard.fileno(), sys.stdin.fileno())


def in_colour() -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and is_terminal(sys.stdout) and _enable_escape_codes()


@cache
def _enable_escape_codes() -> bool:
    """Return whether escape codes work. Windows' old console prints them as text until its VT mode is turned on."""
    return sys.platform != "win32" or _console_mode(sys.stdout, turn_on=VT_MODE) is not None


def _console_mode(stream: TextIO, turn_on: int = 0) -> int | None:
    """Return a Windows console's mode, or None if the stream is no console or lacks what was to be turned on."""
    if sys.platform == "win32" and stream.fileno() >= 0:  # a full screen replaces the stream with one that has none
        import ctypes
        import msvcrt
        from ctypes import wintypes

        kernel = ctypes.windll.kernel32
        console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno())), wintypes.DWORD()
        is_console = kernel.GetConsoleMode(console, ctypes.byref(mode))
        if is_console and (not turn_on or kernel.SetConsoleMode(console, mode.value | turn_on)):
            return mode.value | turn_on
    return None


def width() -> int:
    return (is_terminal(sys.stdout) and shutil.get_terminal_size().columns) or 80  # Python 3.10 may say 0


def height() -> int:
    """Return the terminal's number of lines. A pipe has no limit."""
    return (shutil.get_terminal_size().lines or USUAL_LINES) if is_terminal(sys.stdout) else sys.maxsize


def can_print(character: str) -> bool:
    return bool(character.encode(sys.stdout.encoding or "ascii", "ignore"))


def visible(text: str) -> str:
    """Spell out every control character in the text, so that it cannot steer the terminal."""
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def can_quote(text: str) -> bool:
    """Return whether `shell_word` can be trusted with this text.

    Double quotes are all that cmd.exe and PowerShell share. Inside them, one or the other still acts on `%`, `!`, `$`,
    a backtick, any double quote and a last backslash; and PowerShell drops an empty word.
    """
    return not WINDOWS or (text.isprintable() and not re.search(r'^$|[%!$`"“”„]|\\$', text))


def shell_word(text: str) -> str:
    """Quote the text as one word of a command that can be pasted."""
    if WINDOWS:
        return text if re.fullmatch(r"[\w.][\w./:\\-]*|-|--[\w=-]+", text) else f'"{visible(text)}"'
    if text.isprintable():
        return shlex.quote(text)
    data = text.encode("utf-8", "surrogateescape")
    return "$'" + "".join(chr(byte) if bytes([byte]).isalnum() else f"\\x{byte:02x}" for byte in data) + "'"


def show(*blocks: str) -> None:
    """Print each block of text as it is, or with none an empty line."""
    sys.stdout.write("\n".join(blocks) + "\n")


def say(*paragraphs: str) -> None:
    show(*map(prose, paragraphs))


def prose(text: str, indent: str = "") -> str:
    """Wrap a paragraph for a terminal. In a pipe it keeps its own lines, so that grep finds whole sentences."""
    return wrapped(text, indent) if is_terminal(sys.stdout) else text.replace("\n", "\n" + indent)


def wrapped(text: str, indent: str = "") -> str:
    """Wrap a paragraph to the terminal's width. A line of its own keeps its depth."""
    first, *rest = text.split("\n")
    lines = [_filled(first, indent)]
    for line in rest:
        depth = len(line) - len(line.lstrip())
        lines.append(_filled(indent + line, indent + " " * (depth + 2) if indent or depth else ""))
    return "\n".join(lines)


def _filled(line: str, indent: str) -> str:
    return textwrap.fill(line, max(min(width(), 110) - 1, 20), subsequent_indent=indent, break_on_hyphens=False)


def table(rows: Sequence[Sequence[str]], figures: Collection[int] = ()) -> str:
    """Lay out a table. The columns in `figures` are set to the right, and by default those are all but the first."""
    sizes = [max(map(len, column)) for column in zip(*rows)]
    figures = figures or range(1, len(sizes))
    gap = "  " if sum(sizes) + 2 * (len(sizes) - 1) <= width() else " "
    padded = (
        [text.rjust(sizes[x]) if x in figures else text.ljust(sizes[x]) for x, text in enumerate(row)] for row in rows
    )
    return "\n".join(gap.join(cells).rstrip() for cells in padded)


def show_data(data: str | bytes) -> None:
    if isinstance(data, str):
        show(data)
    elif is_terminal(sys.stdout):
        raise click.UsageError("this format is binary: send it to a file with --output board.mbf, or use mbf-hex")
    else:
        sys.stdout.buffer.write(data)


def show_json(value: dict[str, Any]) -> None:
    show(_exact_json(value) if "id" in value and not isinstance(value["id"], (int, str)) else json.dumps(value))
    sys.stdout.flush()


def _exact_json(value: Any) -> str:
    """Write JSON that may hold a `Decimal`, as a program's own `id` does if it is no whole number."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)}: {_exact_json(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_exact_json, value)) + "]"
    return str(value) if isinstance(value, Decimal) else json.dumps(value)


def note(text: str) -> None:
    """Write a note to standard error. It is wrapped on a terminal, and is one line in a pipe."""
    sys.stdout.flush()
    click.echo(wrapped(visible(text)) if is_terminal(sys.stderr) else visible(text), err=True)


def error(text: str) -> None:
    """Write an error to standard error. If even that fails, the exit code is left to tell."""
    with suppress(OSError):
        click.echo(f"Error: {visible(text)}", err=True)


def progress(items: Iterable[T], length: int, wanted: bool = True) -> AbstractContextManager[Iterable[T]]:
    """Return a progress bar, which shows on standard error if that is a terminal."""
    hidden = not (wanted and is_terminal(sys.stderr))
    return click.progressbar(
        items, length, file=sys.stderr, hidden=hidden, show_pos=True, update_min_steps=1 + length // 2000
    )
