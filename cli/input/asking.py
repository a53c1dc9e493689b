"""At a terminal, sapper asks which reading of a text is meant, and whatever else an answer depends on."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from sapper.cli import terminal
from sapper.cli.views import conditions, text
from sapper.cli.views.scene import Scene
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.reading import Question, Reading
from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, KNOWN_MINE, NUMBERS, SYMBOLS, Position
from sapper.solver.words import phrases

if TYPE_CHECKING:
    from sapper.solver.analysis.answer import Answer

_AS_DRAWN = {"#": CLOSED, ".": "0"}


def can_ask(is_unattended: bool) -> bool:
    """Return whether a person is there to ask. A script's standard input is no terminal, so it never waits."""
    return not is_unattended and terminal.is_terminal(sys.stdin) and terminal.is_terminal(sys.stderr)


def show_unsure(observation: Observation) -> None:
    click.echo(text.board(Scene.as_read(observation)), err=True)


def with_sure_cells(observation: Observation, is_unattended: bool) -> Observation:
    """Ask what each unsure cell shows. Raise UnsureCells if nobody is there to say, or if the user stops."""
    if observation.unsure and observation.is_picture and can_ask(is_unattended):
        show_unsure(observation)
        terminal.note("Look at the marked cells in your picture. Type 0-8, ? for closed or F for a flag, or q to stop.")
        for cell in sorted(observation.unsure):
            if (symbol := _symbol_in(observation, cell)) is None:
                break
            observation = observation.narrowed({cell: symbol})
    observation.sure_position()
    return observation


def about_total(answer: Answer, is_unattended: bool) -> Observation:
    """Ask for the total, if it was read in two ways, or if a picture has none and it may well decide the move."""
    observation = answer.observation
    totals = observation.possible_totals
    if not can_ask(is_unattended) or observation.unsure or answer.assumes_whole:
        return observation
    if len(totals) <= 1:
        if not (observation.is_picture and conditions.needs_total(answer)):
            return observation
        gain = "give a safe cell" if conditions.as_typed(answer).settling_totals else "change the best guess"
        terminal.note(f"The numbers alone give no safe cell, but few cells are left, and the mine total could {gain}.")
    terminal.note("How many mines has the whole board, flagged ones too?")
    choices = phrases.joined([str(total) for total in totals], "or") if totals else "the number"
    most = observation.grid.size - len(observation.position.cells(NUMBERS))
    while reply := _answer(f"Type {choices}, or just Enter if you do not know"):
        if reply.isdecimal() and len(reply) <= len(str(most)) and int(reply) <= most:
            return observation.narrowed(total=int(reply))
        terminal.note(f"Type a number up to {most}, the cells that are not open.")
    return observation


def _answer(question: str) -> str | None:
    """Ask a question and return the reply, or None at the end of input."""
    click.echo(f"{question}: ", nl=False, err=True)
    line = sys.stdin.readline()
    if not line:
        terminal.note("")
    return line.strip() if line else None


def _symbol_in(observation: Observation, cell: Cell) -> str | None:
    """Ask what one cell shows. Return None if the user stops."""
    likeliest = observation.likeliest.symbols[cell]
    while (reply := _answer(f"{observation.grid.name(cell)} (Enter for {likeliest})")) not in (None, "q", "Q"):
        symbol = _AS_DRAWN.get(reply or "", (reply or likeliest).upper())
        if symbol in list(SYMBOLS):
            return symbol
        terminal.note("Type one of 0-8, ? or F, or q to stop.")
    return None


def which_reading(question: Question) -> int | None:
    terminal.note(phrases.sentence(question.cause))
    for number, reading in enumerate(question.readings, 1):
        terminal.note("")
        terminal.note(f"Reading {number}: {'; '.join(reading.notes) or 'as it is written'}.")
        click.echo(_drawn(reading), err=True)
    numbers = [str(number) for number in range(1, len(question.readings) + 1)]
    while True:
        answer = _answer(f"\nWhich is your board? Type {' or '.join(numbers)}, or just Enter for none") or ""
        if answer in numbers:
            return int(answer)
        if answer.lower() in ("", "n", "no", "none", "q"):
            return None


def _drawn(reading: Reading) -> str:

    board = reading.board
    if not isinstance(board, Position):
        board = Position([row.replace(".", "0") for row in board.rows], "".join(board.rows).count(KNOWN_MINE))
    return text.board(Scene(board), f"{board.heading}  (# closed, . an open 0)")
