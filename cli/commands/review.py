from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from sapper.cli import exits, inputs, options, terminal
from sapper.cli.render import close_up, draw, glyphs
from sapper.engine.errors import InputError
from sapper.solver.words.phrases import percent, plural

if TYPE_CHECKING:
    from sapper.solver.play.review import Review

NAMES = {
    "forced-guess": "forced guess",
    "needless-guess": "needless guess",
    "blunder": "blunder",
    "undecided": "undecided",
}


@click.command()
@click.argument("file", required=False, type=click.Path(readable=False))
@options.time_limit
@options.as_json
def review(file: str | None, time_limit: float, as_json: bool) -> None:
    """Go through a game's guesses, needless or forced.

    FILE is a game written by play --record. Without it, the last finished game is taken.

    \b
    Examples:
      sapper review
      sapper review examples/lost-game.txt
    """
    from sapper.cli.store.database import Store
    from sapper.engine.record import read_record
    from sapper.solver.play import review as judging

    if file is None:
        record = Store(terminal.note).last_finished()
        if record is None:
            raise InputError("there is no finished game to review: play one first")
    else:
        try:
            record = read_record(inputs.content(file))
        except InputError as error:
            sys.exit(inputs.refused(file, inputs.placed(file, error), as_json))
    result = judging.review(record, time_limit)
    if as_json:
        terminal.show_json(result.to_json())
    else:
        _show(result)
    sys.exit(exits.UNDECIDED if any(move.kind == "undecided" for move in result.moves) else exits.DONE)


def _show(result: Review) -> None:
    game, grid = result.game, result.game.grid
    position, cells = game.position, glyphs.plain(game.position)
    if game.layout and game.exploded:
        cells = glyphs.lost(position, game.layout.mines, game.exploded)
    seed = "" if game.seed is None else f"  seed {terminal.visible(game.seed)}"
    terminal.show(draw.board(position.heading + seed, grid, cells) + "\n")
    terminal.show(
        f"{result.result.capitalize()} after {plural(len(result.moves), 'move')} and {draw.clock(game.seconds)}."
    )
    risks = [(number, move) for number, move in enumerate(result.moves, 1) if move.kind in NAMES]
    for number, move in risks:
        odds = "" if move.mine_odds is None else f" ({percent(move.mine_odds)})"
        terminal.say(f"  Move {number}, {grid.name(move.cell)}: {NAMES[move.kind]}{odds}. {move.text}".rstrip(), "    ")
        if move.lesson:
            close_up.show(move.lesson)
            terminal.show()
    if any(move.mine_odds for move in result.moves):
        terminal.show(f"The chance of surviving all of those was {percent(result.survival_odds)}.")
    elif result.moves and not risks:
        terminal.show("Every move was provably safe.")
    if result.ending in ("mistake", "bad-luck"):
        terminal.say("The last move was a mistake." if result.ending == "mistake" else result.verdict)
