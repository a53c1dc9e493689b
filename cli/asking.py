"""Answering a reader's question: by `--reading N`, or at a terminal by showing the readings to pick from."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial

import click

from sapper.cli import terminal
from sapper.engine.errors import InputError
from sapper.engine.formats.reading import Question, Reading
from sapper.engine.position import KNOWN_MINE, Position


def answerer(number: int | None, may_prompt: bool) -> Callable[[Question], Reading | None] | None:
    """None where nobody is there to ask. A script's standard input is no terminal, so it never waits."""
    if number is not None:
        return partial(_numbered, number)
    return _prompted if may_prompt and terminal.is_terminal(sys.stdin) and terminal.is_terminal(sys.stderr) else None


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
        click.echo(f"\nWhich is your board? Type {' or '.join(numbers)}, or just Enter for none: ", nl=False, err=True)
        answer = sys.stdin.readline().strip()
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
