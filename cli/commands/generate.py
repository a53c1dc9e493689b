from __future__ import annotations

import itertools
import json
import sys
from collections.abc import Iterator
from typing import Any

import click

from sapper.cli import files, options, terminal
from sapper.engine.deal import Deal
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.writers import WRITERS
from sapper.solver import boards
from sapper.solver.autoplay import EASIEST_FIRST
from sapper.solver.boards.positions import PlayedPosition, generate_positions

Made = boards.Board | PlayedPosition


@click.command(epilog=options.LEVELS)
@options.level
@options.seed
@options.classic
@options.no_guess
@click.option(
    "--needs",
    type=click.Choice(EASIEST_FIRST),
    help="A no-guess board whose hardest step is this; with --positions, a position whose easiest safe move is.",
)
@options.hard_steps
@options.first
@click.option("--positions", is_flag=True, help="Give one position from each played game, with its forced cells.")
@click.option(
    "--count", type=click.IntRange(min=1), default=1, metavar="N", help="Make this many, counting the seed up."
)
@click.option("--format", "form", type=click.Choice(list(WRITERS)), default="text", help="The default is text.")
@click.option("--output", metavar="FILE", type=click.Path(readable=False), help="Replace this file with the boards.")
@options.time_limit
@options.as_json
def generate(
    first: str | None,
    positions: bool,
    count: int,
    form: str,
    output: str | None,
    time_limit: float,
    as_json: bool,
    **dealing: Any,
) -> None:
    """Make boards, each graded by its hardest step and its 3BV, or positions.

    play --board and solve --board read them back, and check reads positions. Exit code 4: no such board was made.

    \b
    Examples:
      sapper generate expert --no-guess --seed 7
      sapper generate beginner --needs pair --count 20 --output trainer.txt
      sapper generate 16x16/99 --no-guess --format tatham
      sapper generate expert --hard-steps 12
      sapper generate expert --positions --needs sat --count 100 --json
    """
    _check_format(form, positions, count)
    options.exclusive("classic", "no_guess", "hard_steps", *(["needs"] if not positions else []))
    if dealing["needs"] == "guess" and not positions:
        raise click.UsageError("--needs guess goes with --positions")
    if output is not None:
        files.check_writable(output)
    form = "json" if as_json else form
    made = itertools.islice(_without_end(positions, first, time_limit, dealing), count)
    with_bar = (
        count > 1 and terminal.is_terminal(sys.stderr) and (output is not None or not terminal.is_terminal(sys.stdout))
    )
    content = bytearray()
    with terminal.progress(made, count, wanted=with_bar) as shown:
        for n, each in enumerate(shown):
            written = _written(each, form, is_first=n == 0)
            if output is None:
                terminal.show_data(written)
                sys.stdout.flush()
            else:
                content += f"{written}\n".encode() if isinstance(written, str) else written
            if form not in ("text", "json") and not with_bar:  # a note would break the bar
                terminal.note(_remark(each))
    if output is not None:
        files.replace(output, bytes(content))


def _check_format(form: str, positions: bool, count: int) -> None:
    if form != "json":
        options.exclusive("as_json", "form")
    if WRITERS[form].holds not in (None, "position" if positions else "layout"):
        raise click.UsageError(f"--format {form} {'cannot be used' if positions else 'goes'} with --positions")
    if form == "mbf" and count > 1:
        raise click.UsageError("a binary MBF file holds one board: use --format mbf-hex for several")


def _without_end(positions: bool, first: str | None, time_limit: float, dealing: dict[str, Any]) -> Iterator[Made]:
    deal = Deal.seeded(**dealing | {"needs": None} if positions else dealing)
    start = options.first_cell(deal, first)
    if positions:
        return generate_positions(first=start, time_limit=time_limit, **dealing)
    return (boards.make_board(deal.nth(n), start, time_limit) for n in itertools.count())


def _written(made: Made, form: str, is_first: bool) -> str | bytes:
    if form == "json":
        return json.dumps(made.to_json())
    written = WRITERS[form].write(Observation.of(made.position) if isinstance(made, PlayedPosition) else made.layout)
    if form == "text":
        gap = "" if is_first else "\n"
        return f"{gap}{written!s}\n{_remark(made)}"
    return written


def _remark(made: Made) -> str:
    seed = terminal.visible(made.seed)
    if isinstance(made, PlayedPosition):
        return f"# Position: seed {seed}, needs {made.needs}"
    rule, steps = "classic, " if made.classic else "", f", hard steps {made.hard_steps}" if made.hard_steps else ""
    return f"# Board: {rule}seed {seed}, first {made.layout.first_name}, hardest {made.hardest}{steps}, 3BV {made.bbbv}"
