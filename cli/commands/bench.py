from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from sapper.cli import exits, options, terminal
from sapper.engine.deal import Deal
from sapper.engine.level import Level


@click.command(epilog=options.LEVELS)
@options.level
@click.option("--games", type=click.IntRange(min=1), default=1000, metavar="N", help="The default is 1000.")
@options.seed
@options.first
@options.classic
@click.option("--no-guess", is_flag=True, help="Play boards that logic alone can win, so that no loss is bad luck.")
@click.option("--bot", metavar="MODULE:FUNCTION", help="Also play each seed with this function making the guesses.")
@click.option("--player", metavar="MODULE:FUNCTION", help="Also play each seed with this function making every move.")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="J", help="Processes to use. By default, one a core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster. Needs the cluster extra.")
@click.option("--log", metavar="FILE", type=click.Path(readable=False), help="Write a JSON line for each game.")
@options.time_limit
@options.as_json
def bench(
    level: Level,
    games: int,
    seed: str | None,
    first: str | None,
    classic: bool,
    no_guess: bool,
    bot: str | None,
    player: str | None,
    jobs: int | None,
    scheduler: str | None,
    log: str | None,
    time_limit: float,
    as_json: bool,
) -> None:
    """Measure the solver's win rate over many seeds.

    The seeds count up from --seed, and each is played as solve --guess plays it. Ctrl-C prints the result
    so far. A bot's module is found from the working folder; its function gets the Position, and returns a cell.
    A --bot is asked only at a true guess. A --player gets no help, and each of its moves is judged.

    \b
    Examples:
      sapper bench expert --games 2000 --seed 1
      sapper bench expert --classic --bot examples.guesser:guess
      sapper bench easy --no-guess --player examples.player:move
      sapper bench expert --games 1000000 --scheduler tcp://127.0.0.1:8786
    """
    from sapper.cli import files, workers
    from sapper.cli.views.bench import report
    from sapper.cli.workers import bots, cluster
    from sapper.solver.benching.results import BenchResult
    from sapper.solver.benching.series import Series, play_on

    options.exclusive("scheduler", "jobs")
    options.exclusive("bot", "player")
    options.exclusive("classic", "no_guess")
    deal = Deal.seeded(level, seed, no_guess, classic=classic)
    start = options.first_cell(deal, first)
    with _bots_traceback_shown():
        name, flag = (bot, "--bot") if player is None else (player, "--player")
        packed = None if name is None else bots.pack(name, flag)
    if log is not None:
        files.check_writable(log)
        for source in packed.sources.values() if packed else ():
            files.check_not_input(log, source.path)
    series = Series(deal, games, start, time_limit, packed, bot_plays_alone=player is not None)
    tally = BenchResult(series)
    try:
        with _bots_traceback_shown(), ExitStack() as stack:
            jobs = min(jobs or os.cpu_count() or 1, games)
            pool = cluster.connected(scheduler) if scheduler else workers.local(jobs)
            executor, size = stack.enter_context(pool)
            lines = None
            for game in stack.enter_context(terminal.progress(play_on(executor, size, series), games)):
                tally.add(game)
                if log is not None:  # an older log stays until there is a game to put in its place
                    lines = lines or stack.enter_context(open(log, "w", encoding="utf-8"))
                    lines.write(json.dumps(game.to_json()) + "\n")
    finally:
        if tally.games or isinstance(sys.exc_info()[1], KeyboardInterrupt):
            if as_json:
                terminal.show_json(tally.to_json())
            else:
                terminal.show(*report(tally.to_json()))
    sys.exit(exits.UNDECIDED if tally.undecided or (tally.bot and tally.bot.undecided) else exits.DONE)


@contextmanager
def _bots_traceback_shown() -> Iterator[None]:
    from sapper.solver.benching.bot import BotError

    try:
        yield
    except BotError as error:
        for line in error.traceback.splitlines():
            terminal.note(line)
        raise
