from __future__ import annotations

import sys
from datetime import datetime, timezone

import click

from sapper.cli import exits, files, inputs, options, terminal
from sapper.engine.deal import Deal
from sapper.engine.errors import SapperError
from sapper.engine.formats import Options
from sapper.engine.level import Level


@click.command(epilog=options.LEVELS)
@options.level
@options.seed
@options.classic
@options.no_guess
@options.needs
@click.option("--daily", is_flag=True, help="Today's no-guess board, the same for everyone (UTC).")
@options.board
@click.option("--resume", is_flag=True, help="Go on with the latest unfinished game.")
@click.option("--record", type=click.Path(dir_okay=False, readable=False), help="Write the game here, for review.")
@click.option("--tui", is_flag=True, help="Play full screen, with the mouse or the arrow keys.")
@options.reading
@options.time_limit
@options.as_json
def play(
    level: Level,
    seed: str | None,
    classic: bool,
    no_guess: bool,
    needs: str | None,
    daily: bool,
    board: str | None,
    resume: bool,
    record: str | None,
    tui: bool,
    reading: Options,
    time_limit: float,
    as_json: bool,
) -> None:
    """Play a game, by typed coordinates or full screen.

    Type d4 to open a cell, f d4 to flag it, and help for the rest. Moves can be piped in.

    \b
    Examples:
      sapper play beginner --seed 42
      sapper play expert --no-guess --tui
      sapper play --resume
    """
    from sapper.cli.game import typed
    from sapper.cli.game.session import Session
    from sapper.cli.store.keeper import Keeper

    options.exclusive("resume", "level", "seed", "no_guess", "needs", "daily", "board")
    options.exclusive("board", "level", "seed", "no_guess", "needs", "daily")
    options.exclusive("classic", "no_guess", "needs", "daily", "board", "resume")
    options.exclusive("daily", "seed", "needs")
    options.exclusive("tui", "as_json")
    if tui:
        terminal.must_be_interactive()

    if record is not None:
        files.check_not_input(record, board or "-")
    session = Session(time_limit, piped=as_json or not terminal.is_terminal(sys.stdin), keeper=Keeper(record))
    if resume:
        try:
            session.resume()
        except SapperError:
            typed.show_warnings(session)  # they may say why there is no game
            raise
    elif board is not None:
        session.start_boards(inputs.layouts(board, reading))
    elif daily:
        session.start(Deal.daily(level, datetime.now(timezone.utc)))
    else:
        session.start(Deal.seeded(level, seed, no_guess, needs, classic))
    if tui:
        from sapper.cli.tui import launch

        launch.play(session)
    else:
        typed.run(session, as_json)
    if session.keeper.lost_a_record:
        sys.exit(exits.BAD_INPUT)
