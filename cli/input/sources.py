"""This module gets boards from a source: a file, standard input, the clipboard, a link or a game ID."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sapper.cli import exits, terminal
from sapper.cli.input import asking, json_lines
from sapper.cli.input.facts import Facts
from sapper.engine import formats
from sapper.engine.errors import InputError, or_raise
from sapper.engine.formats import Options, Reading
from sapper.engine.formats.decoding import check_size
from sapper.engine.layout import Layout
from sapper.engine.limits import MAX_FILE_BYTES
from sapper.engine.observation import Observation, UnsureCells

CLIPBOARD = "<clipboard>"
"""This stands in place of a file's name, as `-` does for standard input."""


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
    error.source = name_of(source)
    return error


def report_refusal(source: str, error: InputError, as_json: bool) -> int:
    """Report one input that cannot be used, so that the others can still be answered. Return the exit code."""
    message, details = str(error), dict(error.details)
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


def each_board(
    source: str, options: Options, facts: Facts, data: bytes | None = None, by_line: bool = False
) -> Iterator[Reading | InputError]:
    """Yield each board of the source, or of its `data` if that is at hand, or else the error in the board's place.

    With `by_line`, each line of JSON is yielded as soon as it has come. A note is shown only once, or a program that
    never reads the notes would be blocked by them.
    """
    said: set[str] = set()
    try:
        for each in _readings(source, facts.added_to(options), data, by_line):
            if isinstance(each, InputError):
                yield with_source(source, each)
                continue
            notes = (*each.notes, *facts.notes(each.found))
            for note in notes:
                if note not in said:
                    terminal.note(f"{name_of(source)}: {note}.")
                    said.add(note)
            yield each._replace(notes=notes)
    except InputError as error:
        yield with_source(source, error)


def all_boards(source: str, options: Options, facts: Facts) -> list[Reading]:
    """Return every board of the source, or raise the first error."""
    readings = list(map(or_raise, each_board(source, options, facts)))
    if facts.corrections and len(readings) > 1:
        raise with_source(source, InputError(f"--set corrects one position, not {len(readings)}"))
    return readings


def _readings(source: str, options: Options, data: bytes | None, by_line: bool) -> Iterable[Reading | InputError]:
    if data is None and not os.path.exists(source) and formats.is_one_liner(source):
        return formats.read_each(source, options)
    if data is None:
        start = json_lines.start_of(sys.stdin.buffer) if by_line and source == "-" else b""
        if json_lines.starts_a_stream(start):
            return json_lines.read(start, sys.stdin.buffer, options)
        data = content(source, start)
    if by_line and (lines := json_lines.in_file(data, options)):
        return lines
    if source != CLIPBOARD or formats.is_picture(data):
        return formats.read_each(data, options)
    try:
        return formats.read(data, options)
    except InputError:  # the clipboard holds private things, and the reader's own error may quote them
        raise InputError("its text cannot be read as a board. To see why, paste it into sapper check") from None


def as_position(source: str, reading: Reading) -> Observation:
    if isinstance(reading.found, Observation):
        return reading.found
    meant = f"sapper solve --board {terminal.shell_word(source)}"
    meant = "sapper convert --paste | sapper solve --board -" if source == CLIPBOARD else meant
    raise InputError(f"this is a layout, which shows every mine, not a position. Try: {meant}")


def layouts(source: str, options: Options) -> Iterator[Layout | InputError]:
    for each in each_board(source, options._replace(want="layout"), Facts()):
        if isinstance(each, InputError):
            yield each
        elif not isinstance(each.found, Layout):
            meant = f"sapper check {terminal.shell_word(source)}"
            yield with_source(source, InputError(f"this is a position, not a layout with every mine. Try: {meant}"))
        elif len(each.found.mines) == each.found.grid.size:
            yield with_source(source, InputError("every cell of this layout is a mine"))
        else:
            yield each.found
