from __future__ import annotations

import sys

import click

from sapper.cli import options, terminal
from sapper.engine.formats import FORMATS
from sapper.engine.level import Level
from sapper.engine.seeds import fresh_seed, nth_seed
from sapper.solver.play import boards

WRITERS = {name: each.write for name, each in FORMATS.items() if each.write and each.holds != "position"}


@click.command(epilog=options.LEVELS)
@options.level
@options.seed
@options.first
@options.no_guess
@options.needs
@click.option(
    "--count", type=click.IntRange(min=1), default=1, metavar="N", help="Make this many, counting the seed up."
)
@click.option("--format", "form", type=click.Choice(list(WRITERS)), default="text", help="The default is text.")
@options.time_limit
@options.as_json
def generate(
    level: Level,
    seed: str | None,
    first: str | None,
    no_guess: bool,
    needs: str | None,
    count: int,
    form: str,
    time_limit: float,
    as_json: bool,
) -> None:
    """Make boards, each graded by its hardest step and its 3BV.

    play --board and solve --board read them back. Exit code 4: no such board was made.

    \b
    Examples:
      sapper generate expert --no-guess --seed 7
      sapper generate beginner --needs pair --count 20 > trainer.txt
      sapper generate 16x16/99 --no-guess --format tatham
    """
    if as_json and form not in ("text", "json"):
        raise click.UsageError(f"--json cannot be used with --format {form}")
    if form == "mbf" and count > 1:
        raise click.UsageError("a binary MBF file holds one board: use --format mbf-hex for several")
    seed = fresh_seed() if seed is None else seed
    start = options.first_cell(level.grid, first)
    with terminal.progress(range(count), count, wanted=count > 1 and not sys.stdout.isatty()) as numbers:
        for n in numbers:
            board = boards.generate(
                level, nth_seed(seed, n), first=start, no_guess=no_guess, needs=needs, time_limit=time_limit
            )
            if as_json or form == "json":
                terminal.show_json(board.to_json())
                continue
            written = WRITERS[form](board.layout)
            grade = f"seed {terminal.visible(board.seed)}, first {board.layout.first_name}, "
            grade = f"# Board: {grade}hardest {board.hardest}, 3BV {board.bbbv}"
            if form == "text":
                terminal.show("\n" * (n > 0) + f"{written!s}\n{grade}")
            else:
                terminal.show_data(written)
                if count == 1 or not sys.stderr.isatty() or sys.stdout.isatty():  # or it would break the bar
                    terminal.note(grade)
            sys.stdout.flush()
