from __future__ import annotations

import sys
from dataclasses import replace
from functools import partial

import click

from sapper.cli import files, options, terminal
from sapper.cli.input import asking, inputs
from sapper.cli.input.facts import Facts
from sapper.cli.input.inputs import CLIPBOARD, Input
from sapper.engine.errors import InputError
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.reading import Options
from sapper.engine.formats.writers import WRITERS, write_text
from sapper.engine.layout import Layout


@click.command()
@click.argument("file", default="-", type=click.Path(readable=False))
@click.option("--to", type=click.Choice(list(WRITERS)), default="text", help="The default is text.")
@click.option("--output", metavar="FILE", type=click.Path(readable=False), help="Replace this file with the board.")
@options.paste
@options.corrections
@options.mines
@options.whole
@click.option("--first", metavar="CELL", help="A layout's first cell.")
@options.reading
def convert(
    file: str,
    to: str,
    output: str | None,
    paste: bool,
    corrections: tuple[str, ...],
    mines: int | None,
    whole: bool,
    first: str | None,
    reading: Options,
) -> None:
    """Write a position or a layout in another format.

    FILE is anything that sapper reads, a link or a game ID too. Positions can be written as text, json or
    mine; layouts as text, json, mbf, mbf-hex, link or tatham.

    \b
    Examples:
      sapper convert screenshot.png --output position.txt
      sapper convert examples/layout.txt --to link
    """
    options.exclusive("paste", "file")
    if first is not None and not WRITERS[to].has_first_cell:
        raise click.UsageError(f"--first cannot be used with --to {to}, which holds no first cell: use text or tatham")
    source = Input(CLIPBOARD if paste else file)
    if output is not None:
        files.check_writable(output)
        files.check_not_input(output, source.name)
    facts = Facts(corrections, mines, whole)
    try:
        found = inputs.all_boards(source, reading._replace(want=WRITERS[to].holds), facts)
        written = _written([_amended(each.found, facts, first, to == "json") for each in found], to)
    except InputError as error:
        sys.exit(source.refuse(error, to == "json"))
    if output is not None:
        files.replace(output, b"".join(data if isinstance(data, bytes) else f"{data}\n".encode() for data in written))
        return
    for data in written:
        terminal.show_data(data)


def _written(boards: list[Observation | Layout], to: str) -> list[str | bytes]:
    if to == "mbf" and len(boards) > 1:
        raise InputError(f"a binary MBF file holds one board, not {len(boards)}: use mbf-hex")
    for board in boards:
        has = "layout" if isinstance(board, Layout) else "position"
        if WRITERS[to].holds not in (None, has):
            raise InputError(f"this is a {has}, and {to} holds only a {WRITERS[to].holds}")
    write = partial(write_text, among_others=len(boards) > 1) if to == "text" else WRITERS[to].write
    return list(map(write, boards))


def _amended(board: Observation | Layout, facts: Facts, first: str | None, as_json: bool) -> Observation | Layout:
    if isinstance(board, Observation):
        if first is not None:
            raise InputError("--first is for a layout, and this is a position")
        return asking.with_sure_cells(facts.applied(board, own_names=as_json), is_unattended=False)
    if facts.corrections:
        raise InputError("--set is for a position, and this is a layout")
    if facts.total not in (None, len(board.mines)):
        raise InputError(f"--mines says {facts.total}, but the layout has {len(board.mines)}")
    return board if first is None else replace(board, first=board.grid.cell(first))
