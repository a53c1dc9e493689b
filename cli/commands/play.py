from __future__ import annotations

import sys
from datetime import datetime, timezone
from pathlib import Path

import click

from sapper.cli import inputs, options
from sapper.engine.formats import Options
from sapper.engine.level import Level


@click.command(epilog=options.LEVELS)
@options.level
@options.seed
@options.no_guess
@options.needs
@click.option("--daily", is_flag=True, help="Today's no-guess board, the same for everyone (UTC).")
@options.board
@click.option("--resume", is_flag=True, help="Go on with the latest unfinished game.")
@click.option("--record", type=click.Path(dir_okay=False, path_type=Path), help="Write the game here, for review.")
@click.option("--tui", is_flag=True, help="Play full screen, with the mouse or the arrow keys.")
@options.reading
@options.time_limit
@options.as_json
def play(
    level: Level,
    seed: str | None,
    no_guess: bool,
    needs: str | None,
    daily: bool,
    board: str | None,
    resume: bool,
    record: Path | None,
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
    from sapper.cli.game.session import Session

    options.exclusive("resume", "level", "seed", "no_guess", "needs", "daily", "board")
    options.exclusive("board", "level", "seed", "no_guess", "needs", "daily")
    options.exclusive("daily", "seed", "needs")
    options.exclusive("tui", "as_json")
    if tui and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError("--tui needs a terminal")

    session = Session(time_limit, piped=as_json or not sys.stdin.isatty(), record_path=record)
    if resume:
        session.resume()
    elif board is not None:
        session.start_on(inputs.layouts(board, reading)[0])
    elif daily:
        session.start(level, "daily", f"daily-{datetime.now(timezone.utc):%Y-%m-%d}")
    else:
        session.start(level, needs or ("no-guess" if no_guess else "plain"), seed)
    if tui:
        from sapper.cli.tui import fullscreen

        fullscreen.run(session)
    else:
        from sapper.cli.game import typed

        typed.run(session, as_json)
