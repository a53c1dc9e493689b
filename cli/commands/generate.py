from __future__ import annotations

import json
import sys

import click

from sapper.cli import files, options, terminal
from sapper.engine.deal import Deal
from sapper.engine.formats import FORMATS
from sapper.solver.play import boards

WRITERS = {name: each.write for name, each in FORMATS.items() if each.write and each.holds != "position"}


@click.command(epilog=options.LEVELS)
@options.deal
@options.first
@click.option(
    "--count", type=click.IntRange(min=1), default=1, metavar="N", help="Make this many, counting the seed up."
)
@click.option("--format", "form", type=click.Choice(list(WRITERS)), default="text", help="The default is text.")
@click.option("--output", metavar="FILE", type=click.Path(readable=False), help="Replace this file with the boards.")
@options.time_limit
@options.as_json
def generate(
    deal: Deal,
    first: str | None,
    count: int,
    form: str,
    output: str | None,
    time_limit: float,
    as_json: bool,
) -> None:
    """Make boards, each graded by its hardest step and its 3BV.

    play --board and solve --board read them back. Exit code 4: no such board was made.

    \b
    Examples:
      sapper generate expert --no-guess --seed 7
      sapper generate beginner --needs pair --count 20 --output trainer.txt
      sapper generate 16x16/99 --no-guess --format tatham
    """
    if as_json and form not in ("text", "json"):
        raise click.UsageError(f"--json cannot be used with --format {form}")
    if form == "mbf" and count > 1:
        raise click.UsageError("a binary MBF file holds one board: use --format mbf-hex for several")
    if output is not None:
        files.check_writable(output)
    form = "json" if as_json else form
    start = options.first_cell(deal, first)
    with_bar = (
        count > 1 and terminal.is_terminal(sys.stderr) and (output is not None or not terminal.is_terminal(sys.stdout))
    )
    content = bytearray()
    with terminal.progress(range(count), count, wanted=with_bar) as numbers:
        for n in numbers:
            board = boards.make_board(deal.nth(n), start, time_limit)
            written = _written(board, form, is_first=n == 0)
            if output is None:
                terminal.show_data(written)
                sys.stdout.flush()
            else:
                content += f"{written}\n".encode() if isinstance(written, str) else written
            if form not in ("text", "json") and not with_bar:  # a note would break the bar
                terminal.note(_grade(board))
    if output is not None:
        files.replace(output, bytes(content))


def _written(board: boards.Board, form: str, is_first: bool) -> str | bytes:
    if form == "json":
        return json.dumps(board.to_json())
    written = WRITERS[form](board.layout)
    if form == "text":
        gap = "" if is_first else "\n"
        return f"{gap}{written!s}\n{_grade(board)}"
    return written


def _grade(board: boards.Board) -> str:
    seed = terminal.visible(board.seed)
    rule = "classic, " * board.classic
    return f"# Board: {rule}seed {seed}, first {board.layout.first_name}, hardest {board.hardest}, 3BV {board.bbbv}"
