"""Getting boards from a file, standard input, a link or an ID."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from sapper.cli import asking, exits, terminal
from sapper.cli.corrections import corrected, setting_first
from sapper.engine import formats
from sapper.engine.errors import InputError
from sapper.engine.formats.decoding import check_size
from sapper.engine.formats.judge import counts_fit
from sapper.engine.formats.reading import UnsureCells
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.limits import MAX_FILE_BYTES
from sapper.engine.position import Position
from sapper.solver.core import clock
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.proof.questions import fits

CLIPBOARD = "<clipboard>"
"""Stands in place of a file's name, as `-` does for standard input."""
SECONDS_TO_SETTLE = 0.5
"""How long a rival reading is tested for; if that is not enough, it stays a rival."""


def content(source: str) -> bytes:
    """The bytes of a file, of standard input or of the clipboard."""
    try:
        if source == CLIPBOARD:
            from sapper.cli import clipboard

            data = clipboard.content()
        elif source == "-":
            if terminal.is_terminal(sys.stdin):
                keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
                terminal.note(f"Paste the board, then press {keys} on a new line.")
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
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


def placed(source: str, error: InputError) -> InputError:
    """The error with its file's name in front."""
    error.args = (f"{name_of(source)}{',' if str(error).startswith('line ') else ':'} {error}",)
    return error


def refused(source: str, error: InputError, as_json: bool) -> int:
    """Report one input that cannot be used, so that the others can still be answered. Returns the exit code."""
    message, details = str(error), {}
    if isinstance(error, UnsureCells):
        names = error.position.grid.names(error.cells)
        example = terminal.shell_word(f"{names[0]}={error.position.symbols[error.cells[0]]}")
        message += f". Say what each shows (0-8, ? or F), as in --set {example}"
        details = {"unsure": names}
        if not as_json:
            asking.show_unsure(error.position, error.cells)
    if as_json:
        terminal.show_json({"file": source, "error": message} | details)
    terminal.error(message)
    return exits.BAD_INPUT


def boards(source: str, reading: formats.Options, corrections: Sequence[str] = ()) -> list[formats.Reading]:
    """Every board in the source, with the cells that the user sets. What was assumed goes to standard error."""
    try:
        inline = not os.path.exists(source) and formats.is_one_liner(source)
        reading = reading._replace(legal=is_legal, confirm=setting_first(corrections, reading.confirm))
        readings = formats.read(source if inline else content(source), reading)
        if corrections and len(readings) > 1:
            raise InputError(f"--set corrects one position, not {len(readings)}")
        readings = [corrected(each, corrections) for each in readings]
    except InputError as error:
        raise placed(source, error) from None
    for note in dict.fromkeys(note for each in readings for note in each.notes):
        terminal.note(f"{name_of(source)}: {note}.")
    return readings


def positions(
    source: str, reading: formats.Options, corrections: Sequence[str]
) -> list[tuple[Position, formats.Reading]]:
    readings = boards(source, reading._replace(want="position"), corrections)
    found = [(each.board, each) for each in readings if isinstance(each.board, Position)]
    if len(found) < len(readings):
        meant = f"sapper solve --board {terminal.shell_word(source)}"
        meant = "sapper convert --paste | sapper solve --board -" if source == CLIPBOARD else meant
        raise placed(source, InputError(f"this is a layout, which shows every mine, not a position. Try: {meant}"))
    return found


def one_position_with_doubts(
    source: str, reading: formats.Options, corrections: Sequence[str]
) -> tuple[formats.Reading, list[Cell]]:
    """A picture's unsure cells are not asked about, but listed. They hold their likeliest symbols."""
    unsure: list[Cell] = []

    def noted(position: Position, cells: Sequence[Cell]) -> Position:
        unsure.extend(cells)
        return position

    found = positions(source, reading._replace(confirm=noted), corrections)
    if len(found) > 1:
        raise placed(source, InputError(f"--tui opens one position, not {len(found)}"))
    return found[0][1], unsure


def layouts(source: str, reading: formats.Options) -> list[Layout]:
    readings = boards(source, reading._replace(want="layout"))
    found = [each.board for each in readings if isinstance(each.board, Layout)]
    if len(found) < len(readings):
        meant = f"sapper check {terminal.shell_word(source)}"
        raise placed(source, InputError(f"this is a position, not a layout that shows every mine. Try: {meant}"))
    if any(len(layout.mines) == layout.grid.size for layout in found):
        raise placed(source, InputError("every cell of this layout is a mine"))
    return found


def is_legal(position: Position) -> bool:
    with suppress(clock.OutOfTime), clock.limit(SECONDS_TO_SETTLE):
        if not counts_fit(position):
            return False
        knowledge = Knowledge(position)
        return fits(knowledge.constraints(), knowledge.total)
    return True
