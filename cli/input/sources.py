"""This module gets boards from a source: a file, standard input, the clipboard, a link or a game ID."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from typing import Any

from sapper.cli import exits, terminal
from sapper.cli.input import asking
from sapper.cli.input.facts import Facts
from sapper.engine import formats
from sapper.engine.errors import InputError
from sapper.engine.formats.decoding import check_size
from sapper.engine.layout import Layout
from sapper.engine.limits import MAX_FILE_BYTES
from sapper.engine.observation import Observation, UnsureCells

CLIPBOARD = "<clipboard>"
"""This stands in place of a file's name, as `-` does for standard input."""
Data = bytes | Callable[[formats.Options], list[formats.Reading]]
"""This is content that is already at hand, or a function that reads it."""


def content(source: str, start: bytes = b"") -> bytes:
    """Return the bytes of a file, of the clipboard, or of standard input, whose `start` may have been read already."""
    try:
        if source == CLIPBOARD:
            from sapper.cli.input import clipboard

            data = clipboard.content()
        elif source == "-":
            if terminal.is_terminal(sys.stdin):
                keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
                terminal.note(f"Paste the board, then press {keys} on a new line.")
            data = start + sys.stdin.buffer.read(MAX_FILE_BYTES + 1 - len(start))
        else:
            with open(source, "rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        cause = "is a directory" if os.path.isdir(source) else error.strerror  # Windows says "permission denied"
        raise InputError((cause or "cannot be read").lower()) from None
    check_size(data)
    return data


def name_of(source: str) -> str:
    names = {"-": "standard input", CLIPBOARD: "the clipboard"}
    return names.get(source, source if len(source) < 200 else source[:60] + "...")


def with_source(source: str, error: InputError) -> InputError:
    """Put the source's name in front of the error's message, and return the error."""
    error.args = (f"{name_of(source)}{',' if str(error).startswith('line ') else ':'} {error}",)
    return error


def report_refusal(source: str, error: InputError, as_json: bool, **details: Any) -> int:
    """Report one input that cannot be used, so that the others can still be answered. Return the exit code."""
    message = str(error)
    if isinstance(error, UnsureCells):
        observation = error.observation
        names = observation.grid.names(observation.unsure)
        example = terminal.shell_word(f"{names[0]}={observation.likeliest.symbols[min(observation.unsure)]}")
        message += f". Say what each shows (0-8, ? or F), as in --set {example}"
        details["unsure"] = names
        if not as_json:
            asking.show_unsure(observation)
    if as_json:
        terminal.show_json({"file": source, "error": message} | details)
    terminal.error(message)
    return exits.BAD_INPUT


@contextmanager
def naming_source(source: str) -> Iterator[None]:
    """Put the file's name in front of any InputError that is raised inside."""
    try:
        yield
    except InputError as error:
        raise with_source(source, error) from None


def boards(
    source: str,
    reading: formats.Options,
    facts: Facts | None = None,
    keep_note: Callable[[str], None] | None = None,
    data: Data | None = None,
    said: Container[str] = (),
) -> list[Observation | Layout]:
    """Read every board in the source, or in `data` if its content is already at hand.

    The notes on how it was read go to standard error, unless they were `said` before, and to `keep_note`.
    """
    facts = facts or Facts()
    with naming_source(source):
        readings = _readings(source, facts.added_to(reading), data)
        if facts.corrections and len(readings) > 1:
            raise InputError(f"--set corrects one position, not {len(readings)}")
    for note in dict.fromkeys(note for each in readings for note in (*each.notes, *facts.notes(each.found))):
        if note not in said:
            terminal.note(f"{name_of(source)}: {note}.")
        if keep_note:
            keep_note(note)
    return [each.found for each in readings]


def _readings(source: str, reading: formats.Options, data: Data | None) -> list[formats.Reading]:
    if callable(data):
        return data(reading)
    if data is None and not os.path.exists(source) and formats.is_one_liner(source):
        return formats.read(source, reading)
    data = content(source) if data is None else data
    try:
        return formats.read(data, reading)
    except InputError:
        if source != CLIPBOARD or formats.is_picture(data):
            raise
        # The clipboard holds private things, and the reader's own error may quote them.
        raise InputError(
            "its text cannot be read as a board. To see why, run sapper with no file and paste it"
        ) from None


def observations(
    source: str,
    reading: formats.Options,
    facts: Facts,
    keep_note: Callable[[str], None] | None = None,
    data: Data | None = None,
    said: Container[str] = (),
) -> list[Observation]:
    read = boards(source, reading._replace(want="position"), facts, keep_note, data, said)
    found = [each for each in read if isinstance(each, Observation)]
    if len(found) < len(read):
        meant = f"sapper solve --board {terminal.shell_word(source)}"
        meant = "sapper convert --paste | sapper solve --board -" if source == CLIPBOARD else meant
        raise with_source(source, InputError(f"this is a layout, which shows every mine, not a position. Try: {meant}"))
    return found


def layouts(source: str, reading: formats.Options) -> list[Layout]:
    readings = boards(source, reading._replace(want="layout"))
    found = [each for each in readings if isinstance(each, Layout)]
    if len(found) < len(readings):
        meant = f"sapper check {terminal.shell_word(source)}"
        raise with_source(source, InputError(f"this is a position, not a layout that shows every mine. Try: {meant}"))
    if any(len(layout.mines) == layout.grid.size for layout in found):
        raise with_source(source, InputError("every cell of this layout is a mine"))
    return found
