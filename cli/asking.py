"""Answering a reader's question: by `--reading N`, or at a terminal, where a picture's doubts are asked too."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from functools import partial

import click

from sapper.cli import terminal
from sapper.engine.errors import InputError
from sapper.engine.formats.reading import Confirm, Question, Reading, only_if_sure
from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, KNOWN_MINE, NUMBERS, SYMBOLS, Position, changed

_AS_DRAWN = {"#": CLOSED, ".": "0"}


def can_ask(as_json: bool) -> bool:
    """A script's standard input is no terminal, so it never waits."""
    return not as_json and terminal.is_terminal(sys.stdin) and terminal.is_terminal(sys.stderr)


def answerer(number: int | None, as_json: bool) -> Callable[[Question], Reading | None] | None:
    """None where nobody is there to ask."""
    if number is not None:
        return partial(_numbered, number)
    return _prompted if can_ask(as_json) else None


def confirmer(as_json: bool) -> Confirm:
    return _confirmed if can_ask(as_json) else only_if_sure


def show_unsure(position: Position, unsure: Sequence[Cell]) -> None:
    from sapper.cli.render import draw, glyphs

    click.echo(draw.board(position.heading, position.grid, glyphs.doubted(position, unsure)), err=True)


def total(position: Position) -> int | None:
    """The mine total, for a position that some totals would settle. None if the user does not know it."""
    terminal.note("Without the mine total no cell is safe, but with some totals one is.")
    most = position.grid.size - len(position.cells(NUMBERS))
    while answer := _answer("How many mines has the whole board, flagged ones too? Just Enter if you do not know"):
        if answer.isdecimal() and len(answer) <= len(str(most)) and int(answer) <= most:
            return int(answer)
        terminal.note(f"Type a number up to {most}, the cells that are not open.")
    return None


def _answer(question: str) -> str | None:
    """None at the end of input."""
    click.echo(f"{question}: ", nl=False, err=True)
    line = sys.stdin.readline()
    if not line:
        terminal.note("")
    return line.strip() if line else None


def _confirmed(position: Position, unsure: Sequence[Cell]) -> Position:
    if not unsure:
        return position
    show_unsure(position, unsure)
    terminal.note("Look at the marked cells in your picture. Type 0-8, ? for closed or F for a flag, or q to stop.")
    for index, cell in enumerate(unsure):
        likeliest, symbol = position.symbols[cell], None
        while symbol not in list(SYMBOLS):
            answer = _answer(f"{position.grid.name(cell)} (Enter for {likeliest})")
            if answer is None or answer.lower() == "q":
                return only_if_sure(position, unsure[index:])
            symbol = _AS_DRAWN.get(answer, answer.upper()) or likeliest
            if symbol not in list(SYMBOLS):
                terminal.note("Type one of 0-8, ? or F, or q to stop.")
        position = changed(position, {cell: str(symbol)})
    return position


def _numbered(number: int, question: Question) -> Reading:
    if number > len(question.readings):
        raise InputError(f"--reading {number}: there are only {len(question.readings)} to pick from")
    return question.readings[number - 1]


def _prompted(question: Question) -> Reading | None:
    terminal.note(f"{question.cause[0].upper()}{question.cause[1:]}.")
    for number, reading in enumerate(question.readings, 1):
        terminal.note("")
        terminal.note(f"Reading {number}: {'; '.join(reading.notes) or 'as it is written'}.")
        click.echo(_drawn(reading), err=True)
    numbers = [str(number) for number in range(1, len(question.readings) + 1)]
    while True:
        answer = _answer(f"\nWhich is your board? Type {' or '.join(numbers)}, or just Enter for none") or ""
        if answer in numbers:
            return question.readings[int(answer) - 1]
        if answer.lower() in ("", "n", "no", "none", "q"):
            return None


def _drawn(reading: Reading) -> str:
    from sapper.cli.render import draw, glyphs

    board = reading.board
    if not isinstance(board, Position):
        board = Position([row.replace(".", "0") for row in board.rows], "".join(board.rows).count(KNOWN_MINE))
    return draw.board(f"{board.heading}  (# closed, . an open 0)", board.grid, glyphs.plain(board))
