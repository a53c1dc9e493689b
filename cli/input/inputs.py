"""Getting boards from an input: a file, standard input, the clipboard, a link or a game ID."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import filterfalse

from sapper.cli import exits, terminal
from sapper.cli.input import asking, json_lines
from sapper.cli.input.facts import Facts
from sapper.engine import formats
from sapper.engine.errors import InputError, attempt, or_raise
from sapper.engine.formats.observation import Observation, UnsureCells
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.source import check_size
from sapper.engine.layout import Layout
from sapper.engine.limits import MAX_FILE_BYTES

CLIPBOARD = "<clipboard>"
"""A stand-in for a file's name, as `-` is for standard input."""


@dataclass(frozen=True)
class Input:
    """Something that the user named, or a file that was found inside it."""

    name: str
    held: bytes | InputError | None = None
    """The content, or the reason that it has none, if that is at hand."""
    unpack: Callable[[int], bytes] | None = None
    """For a file in a zip file, the way to read so many bytes. It works only until the search moves on."""

    @property
    def title(self) -> str:
        """What a message calls it."""
        titles = {"-": "standard input", CLIPBOARD: "the clipboard"}
        return titles.get(self.name, self.name if len(self.name) < 200 else self.name[:60] + "...")

    def start(self, size: int) -> bytes:
        if self.held is not None:
            return or_raise(self.held)[:size]
        try:
            return (self.unpack or self._read)(size)
        except OSError as error:
            cause = "is a directory" if os.path.isdir(self.name) else error.strerror  # Windows says "permission denied"
            raise InputError((cause or "cannot be read").lower()) from None

    def _read(self, size: int) -> bytes:
        if self.name == CLIPBOARD:
            from sapper.cli.input import clipboard

            return clipboard.content()[:size]
        if self.name != "-":
            with open(self.name, "rb") as file:
                return file.read(size)
        if terminal.is_terminal(sys.stdin):
            terminal.note(
                f"Paste the board, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'} on a new line."
            )
        return sys.stdin.buffer.read(size)

    def content(self, already_read: bytes = b"") -> bytes:
        data = already_read + self.start(MAX_FILE_BYTES + 1 - len(already_read))
        check_size(data)
        return data

    def loaded(self) -> Input:
        """Return an input that can be read again, or sent to another process."""
        return Input(self.name, attempt(self.content))

    def note(self, text: str) -> None:
        terminal.note(f"{self.title}: {text}.")

    def named(self, error: InputError) -> InputError:
        error.source = self.title
        return error

    @contextmanager
    def naming_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.named(error) from None

    def refuse(self, error: InputError, as_json: bool) -> int:
        """Report one board that cannot be used, so that the others can still be answered. Return the exit code."""
        message, details = str(self.named(error)), dict(error.details)
        if isinstance(error, UnsureCells):
            observation = error.observation
            names = observation.grid.names(observation.unsure)
            example = terminal.shell_word(f"{names[0]}={observation.likeliest.symbols[min(observation.unsure)]}")
            message += f". Say what each shows (0-8, ? or F), as in --set {example}"
            details["unsure"] = names
            if not as_json:
                asking.show_unsure(observation)
        if as_json:
            terminal.show_json({"file": self.name, "error": message} | details)
        terminal.error(message)
        return exits.BAD_INPUT


def each_board(source: Input, options: Options, facts: Facts, by_line: bool = False) -> Iterator[Reading | InputError]:
    """Yield each board of the input, or else the error in the board's place.

    With `by_line`, each line of JSON is yielded as soon as it has come. A note is shown only once, or a program that
    never reads the notes would be blocked by them.
    """
    said: set[str] = set()
    try:
        for each in _readings(source, facts.added_to(options), by_line):
            if isinstance(each, InputError):
                yield source.named(each)
                continue
            notes = (*each.notes, *facts.notes(each.found))
            for note in filterfalse(said.__contains__, notes):
                source.note(note)
                said.add(note)
            yield each._replace(notes=notes)
    except InputError as error:
        yield source.named(error)


def all_boards(source: Input, options: Options, facts: Facts) -> list[Reading]:
    """Return every board of the input, or raise the first error."""
    readings = list(map(or_raise, each_board(source, options, facts)))
    if facts.corrections and len(readings) > 1:
        raise source.named(InputError(f"--set corrects one position, not {len(readings)}"))
    return readings


def _readings(source: Input, options: Options, by_line: bool) -> Iterable[Reading | InputError]:
    if source.name != "-" and not os.path.exists(source.name) and formats.is_link(source.name):
        return formats.read_each(source.name, options)
    start = json_lines.start_of(sys.stdin.buffer) if by_line and source.name == "-" else b""
    if json_lines.starts_a_stream(start):
        return json_lines.read(start, sys.stdin.buffer, options)
    data = source.content(start)
    if by_line and (lines := json_lines.in_file(data, options)):
        return lines
    if source.name != CLIPBOARD or formats.is_picture(data):
        return formats.read_each(data, options)
    try:
        return formats.read(data, options)
    except InputError:  # the clipboard holds private things, and the reader's own error may quote them
        raise InputError("its text cannot be read as a board. To see why, paste it into sapper check") from None


def observation_in(source: Input, reading: Reading) -> Observation:
    if isinstance(reading.found, Observation):
        return reading.found
    meant = f"sapper solve --board {terminal.shell_word(source.name)}"
    meant = "sapper convert --paste | sapper solve --board -" if source.name == CLIPBOARD else meant
    raise InputError(f"this is a layout, which shows every mine, not a position. Try: {meant}")


def layouts(source: Input, options: Options) -> Iterator[Layout | InputError]:
    for each in each_board(source, options._replace(want="layout"), Facts()):
        if isinstance(each, InputError):
            yield each
        elif not isinstance(each.found, Layout):
            meant = f"sapper check {terminal.shell_word(source.name)}"
            yield source.named(InputError(f"this is a position, not a layout with every mine. Try: {meant}"))
        elif len(each.found.mines) == each.found.grid.size:
            yield source.named(InputError("every cell of this layout is a mine"))
        else:
            yield each.found
