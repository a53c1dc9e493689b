from __future__ import annotations

import sys
from dataclasses import replace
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
@click.option("--fair", is_flag=True, help="No luck: a guess that is forced is safe, and a needless one is a mine.")
@click.option("--auto", is_flag=True, help="After each move, sapper makes every move that one number proves.")
@click.option("--auto-flag", is_flag=True, help="The same, but it only flags.")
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
    fair: bool,
    auto: bool,
    auto_flag: bool,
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
      sapper play expert --fair --auto
      sapper play --resume
    """
    from sapper.cli.session import Session
    from sapper.cli.store.autosave import Autosave
    from sapper.cli.typed import play as typed

    options.exclusive("resume", *options.DEAL, "daily", "board", "fair")
    options.exclusive("auto", "auto_flag")
    options.exclusive("board", *options.DEAL, "daily")
    options.exclusive("daily", "seed", "needs", "hard_steps", "classic")
    options.exclusive("tui", "as_json")
    if tui:
        terminal.must_be_interactive()

    if record is not None:
        files.check_not_input(record, board or "-")
    piped = as_json or not terminal.is_terminal(sys.stdin)
    session = Session(time_limit, piped, Autosave(record), "auto" if auto else "auto-flag" if auto_flag else "")
    if resume:
        try:
            session.resume()
        except SapperError:
            typed.show_warnings(session)  # they may say why there is no game
            raise
    elif board is not None:
        session.start_boards(list(map(or_raise, inputs.layouts(Input(board), reading))), fair)
    else:
        session.start(replace(Deal.daily(deal.level, datetime.now(timezone.utc)) if daily else deal, fair=fair))
    if tui:
        from sapper.cli.tui import launch

        launch.play(session)
    else:
        typed.run(session, as_json)
    if session.autosave.lost_a_record:
        sys.exit(exits.BAD_INPUT)
