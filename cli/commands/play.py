from __future__ import annotations

import sys
from datetime import datetime, timezone

import click

from sapper.cli import exits, files, options, terminal
from sapper.cli.input import inputs
from sapper.cli.input.inputs import Input
from sapper.engine.deal import Deal
from sapper.engine.errors import SapperError, or_raise
from sapper.engine.formats.reading import Options


@click.command(cls=options.BoardCommand, epilog=options.LEVELS)
@options.deal
@click.option("--daily", is_flag=True, help="Today's no-guess board, the same for everyone (UTC).")
@options.board
@click.option("--resume", is_flag=True, help="Go on with the latest unfinished game.")
@click.option("--record", type=click.Path(dir_okay=False, readable=False), help="Write the game here, for review.")
@click.option("--tui", is_flag=True, help="Play full screen, with the mouse or the arrow keys.")
@options.reading
@options.time_limit
@options.as_json
def play(
    deal: Deal,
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
    from sapper.cli.session import Session
    from sapper.cli.store.autosave import Autosave
    from sapper.cli.typed import play as typed

    options.exclusive("resume", *options.DEAL, "daily", "board")
    options.exclusive("board", *options.DEAL, "daily")
    options.exclusive("daily", "seed", "needs", "hard_steps", "classic")
    options.exclusive("tui", "as_json")
    if tui:
        terminal.must_be_interactive()

    if record is not None:
        files.check_not_input(record, board or "-")
    session = Session(time_limit, piped=as_json or not terminal.is_terminal(sys.stdin), autosave=Autosave(record))
    if resume:
        try:
            session.resume()
        except SapperError:
            typed.show_warnings(session)  # they may say why there is no game
            raise
    elif board is not None:
        session.start_boards(list(map(or_raise, inputs.layouts(Input(board), reading))))
    elif daily:
        session.start(Deal.daily(deal.level, datetime.now(timezone.utc)))
    else:
        session.start(deal)
    if tui:
        from sapper.cli.tui import launch

        launch.play(session)
    else:
        typed.run(session, as_json)
    if session.autosave.lost_a_record:
        sys.exit(exits.BAD_INPUT)
